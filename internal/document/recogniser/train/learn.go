package main

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas/gonum"

	"github.com/deedcheck/deedcheck/internal/document/recogniser"
)

var algebra gonum.Implementation

// pupil fits a network by AdamW on the cross-entropy of its heads.
type pupil struct {
	dice
	network recogniser.Network
	heads   []int
	// slope is that of the loss, and mean and square are its running moments.
	slope, mean, square recogniser.Network
	levels, blame       [][]float32
	steps               int
}

func newPupil(d dice, blank func() recogniser.Network, heads []int) *pupil {
	p := &pupil{dice: d, network: blank(), heads: heads, slope: blank(), mean: blank(), square: blank()}
	p.levels, p.blame = p.network.Levels(), p.network.Levels()
	for i, layer := range p.network {
		for w := range len(p.levels[i]) * layer.Outputs {
			layer.Weights[w] = float32(d.NormFloat64() * math.Sqrt(2/float64(len(p.levels[i]))))
		}
	}
	return p
}

// study goes once through some examples, and returns the share that it got wrong.
func (p *pupil) study(examples []example, rate float64) float64 {
	const batch = 256
	p.Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
	wrong := 0
	for some := range slices.Chunk(examples, batch) {
		for _, e := range some {
			if !p.try(e) {
				wrong++
			}
		}
		p.step(rate)
	}
	return float64(wrong) / float64(len(examples))
}

// try adds an example to the slope, and reports whether the network had it right.
func (p *pupil) try(e example) (right bool) {
	const learnt = 0.02
	scores, blame := p.network.Run(p.levels, e.features), p.blame[len(p.network)]
	clear(blame)
	miss := float32(0)
	for head, choice := range e.choices {
		chances := blame[p.heads[head]:p.heads[head+1]]
		copy(chances, scores[p.heads[head]:])
		recogniser.Softmax(chances)[choice]--
		miss = max(miss, -chances[choice])
	}
	// Most examples soon teach next to nothing, so a few of those stand for all.
	if miss < learnt {
		if !p.chance(0.1) {
			return true
		}
		algebra.Sscal(len(blame), 10, blame, 1)
	}
	for i, layer := range slices.Backward(p.network) {
		blame := p.blame[i+1]
		algebra.Saxpy(len(blame), 1, blame, 1, p.slope[i].Row(len(p.levels[i])), 1)
		clear(p.blame[i])
		for input, v := range p.levels[i] {
			if v <= 0 {
				continue
			}
			if algebra.Saxpy(len(blame), v, blame, 1, p.slope[i].Row(input), 1); i > 0 {
				p.blame[i][input] = algebra.Sdot(len(blame), blame, 1, layer.Row(input), 1)
			}
		}
	}
	return miss < 0.5
}

func (p *pupil) step(rate float64) {
	// tiny keeps the moments out of the subnormal numbers, which are slow.
	const keepMean, keepSquare, decay, warming, tiny = 0.9, 0.995, 0.05, 200, 1e-12
	p.steps++
	rate *= min(1, float64(p.steps)/warming)
	stride := float32(rate * math.Sqrt(1-math.Pow(keepSquare, float64(p.steps))))
	kept := float32(1 - rate*decay)
	for i, layer := range p.network {
		slope, mean, square := p.slope[i].Weights, p.mean[i].Weights, p.square[i].Weights
		for w, weight := range layer.Weights {
			mean[w] = keepMean*mean[w] + (1-keepMean)*slope[w] + tiny
			square[w] = keepSquare*square[w] + (1-keepSquare)*slope[w]*slope[w] + tiny
			layer.Weights[w] = kept*weight - stride*mean[w]/float32(math.Sqrt(float64(square[w])))
		}
		clear(slope)
	}
}
