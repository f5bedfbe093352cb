package main

import (
	"math"

	"github.com/deedcheck/deedcheck/internal/document/recogniser"
)

// example is some features, and what each of a network's heads should choose for them.
type example struct {
	features []uint8
	choices  []int
}

// lesson is examples for both networks.
type lesson struct{ cuts, chars []example }

// lesson prints lines until it has so many examples of characters.
func (p *press) lesson(size int) (l lesson) {
	for len(l.chars) < size {
		l.add(p.dice, p.print)
	}
	return l
}

// Distances in columns: a cut this close to a gap is at it, and one this far is plainly wrong.
const near, far = 1.6, 3.5

func (l *lesson) add(d dice, printLine func() (*recogniser.Line, []letter)) {
	line, letters := printLine()
	// gaps has the letter that follows each cut, and misses how far the cut is from the gap before that letter.
	gaps, misses := make([]int, len(line.Cuts)), make([]float64, len(line.Cuts))
	nearest := make([]float64, len(letters)+1)
	for gap := range nearest {
		nearest[gap] = far
	}
	for i, cut := range line.Cuts {
		misses[i] = math.Inf(1)
		for gap := range nearest {
			left, right := math.Inf(-1), math.Inf(1)
			if gap > 0 {
				left = letters[gap-1].max.x
			}
			if gap < len(letters) {
				right = letters[gap].min.x
			}
			if miss := max(0, min(left, right)-float64(cut.To), float64(cut.From)-max(left, right)); miss < misses[i] {
				gaps[i], misses[i] = gap, miss
			}
		}
		nearest[gaps[i]] = min(nearest[gaps[i]], misses[i])
	}
	parts := func(i int) bool { return misses[i] < far && misses[i] <= max(near/2, nearest[gaps[i]]) }
	for i := range line.Cuts {
		kind := recogniser.Inside
		if parts(i) {
			if kind = recogniser.Between; gaps[i] < len(letters) && letters[gaps[i]].spaced {
				kind = recogniser.AtSpace
			}
		}
		if i > 0 && i < len(line.Cuts)-1 && (parts(i) || misses[i] > near) && d.chance(0.3) {
			l.cuts = append(l.cuts, example{line.CutFeatures(make([]uint8, 0, recogniser.CutInputs), i), []int{kind}})
		}
		for j := i + 1; j < len(line.Cuts) && line.Cuts[j].From-line.Cuts[i].To <= recogniser.MaxWidth; j++ {
			char, share := recogniser.Miscut, 0.0
			switch count := gaps[j] - gaps[i]; {
			case parts(i) && parts(j) && count == 1:
				// Under a strike a gap has several cuts, and each letter should count about once.
				if char, share = letters[gaps[i]].char, 1; gaps[i+1] == gaps[i] && parts(i+1) ||
					gaps[j-1] == gaps[j] && parts(j-1) {
					share = 0.3
				}
			case parts(i) && parts(j) && count == 0:
				char, share = recogniser.Nothing, 0.3
			case parts(i) && parts(j):
				share = 0.08
			case max(misses[i], misses[j]) >= far && (parts(i) || parts(j)):
				share = 0.04
			case max(misses[i], misses[j]) >= far:
				share = 0.006
			}
			if d.chance(share) {
				features := line.CharFeatures(make([]uint8, 0, recogniser.CharInputs), line.Ink(i, j))
				l.chars = append(l.chars, example{features,
					recogniser.Choices(char, letters[min(gaps[i], len(letters)-1)].struck)})
			}
		}
	}
}
