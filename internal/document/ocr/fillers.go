package ocr

import (
	"cmp"
	"image"
	"slices"
)

// maxDot is the largest size of a dot, and of the gap after it.
const maxDot = 16

// fillers returns the marks that underline a blank, or are dots of a line. Forms have them round and under their text.
func fillers(marks []image.Rectangle) map[image.Rectangle]bool {
	// A row of stars is longer than any column of small marks that text has.
	const shortestBlank, fewestAcross, fewestDown = 60, 20, 10
	found := map[image.Rectangle]bool{}
	var small, flipped []image.Rectangle
	for _, mark := range marks {
		if max(mark.Dx(), mark.Dy()) <= maxDot {
			small, flipped = append(small, mark), append(flipped, flip(mark))
		} else if mark.Dx() >= shortestBlank && mark.Dy() <= maxDot/2 {
			found[mark] = true
		}
	}
	for dot := range dotsAcross(small, fewestAcross) {
		found[dot] = true
	}
	for dot := range dotsAcross(flipped, fewestDown) {
		found[flip(dot)] = true
	}
	return found
}

// dotsAcross returns those of some small marks that are in a level chain of at least so many.
func dotsAcross(marks []image.Rectangle, fewest int) map[image.Rectangle]bool {
	slices.SortFunc(marks, func(a, b image.Rectangle) int { return cmp.Or(a.Min.X-b.Min.X, a.Min.Y-b.Min.Y) })
	// chains are kept by the row of their last dot's middle.
	dots, chains := map[image.Rectangle]bool{}, map[int][]image.Rectangle{}
	for _, mark := range marks {
		middle := (mark.Min.Y + mark.Max.Y) / 2
		var chain []image.Rectangle
		for y := middle - 2; y <= middle+2; y++ {
			if c := chains[y]; len(c) > len(chain) && mark.Min.X-c[len(c)-1].Max.X <= maxDot {
				chain = c
			}
		}
		chain = append(slices.Clip(chain), mark)
		chains[middle] = chain[max(0, len(chain)-fewest):]
		if len(chain) >= fewest {
			for _, dot := range chain {
				dots[dot] = true
			}
		}
	}
	return dots
}
