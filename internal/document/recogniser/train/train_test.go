package main

import (
	"bytes"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/document/recogniser"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

func nanumPress(t *testing.T, seed uint64) *press {
	fonts := []string{specimen.NanumMyeongjo}
	nanum, err := loadFamily("/", fonts, fonts)
	if err != nil {
		needs.Missing(t, "the Nanum fonts")
	}
	return &press{dice: newDice(seed, 0), serif: nanum, gothic: nanum, pixel: nanum}
}

func TestTheSeedDecidesTheWeights(t *testing.T) {
	trained := func(seed uint64) []byte { return train(nanumPress(t, seed), seed, 2, 300).Bytes() }
	first := trained(1)
	assert.True(t, bytes.Equal(first, trained(1)))
	assert.False(t, bytes.Equal(first, trained(2)))
}

func TestANetworkLearnsWhatItIsShown(t *testing.T) {
	cuts := nanumPress(t, 1).lesson(3000).cuts
	p := newPupil(newDice(1, 1), func() recogniser.Network { return recogniser.NewModel().Cutter },
		[]int{0, recogniser.CutKinds})
	require.Greater(t, p.study(cuts, 0), 0.3)
	for range 20 {
		p.study(cuts, 0.003)
	}
	assert.Less(t, p.study(cuts, 0), 0.1)
}

// The built-in weights are of no use once the features or the alphabet change.
func TestTheBuiltInWeightsKnowTodaysLessons(t *testing.T) {
	l, m := nanumPress(t, 2).lesson(2000), recogniser.Trained()
	mistakes := func(n recogniser.Network, heads []int, examples []example) float64 {
		levels, wrong := n.Levels(), 0
		for _, e := range examples {
			if scores := n.Run(levels, e.features)[:heads[1]]; scores[e.choices[0]] < slices.Max(scores) {
				wrong++
			}
		}
		return float64(wrong) / float64(len(examples))
	}
	assert.Less(t, mistakes(m.Cutter, []int{0, recogniser.CutKinds}, l.cuts), 0.02)
	assert.Less(t, mistakes(m.Namer, recogniser.Heads, l.chars), 0.02)
}
