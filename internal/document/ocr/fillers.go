package ocr

import (
	"cmp"
	"image"
	"slices"
)

// fillers returns the marks that underline a blank, or are dots of a line. Forms have them round and under their text.
func fillers(marks []image.Rectangle) map[image.Rectangle]bool {
	const largest, shortestBlank = 16, 60
	found := map[image.Rectangle]bool{}
	var small []image.Rectangle
	for _, mark := range marks {
		if max(mark.Dx(), mark.Dy()) <= largest {
			small = append(small, mark)
		} else if mark.Dx() >= shortestBlank && mark.Dy() <= largest/2 {
			found[mark] = true
		}
	}
	// A row of stars is longer than any column of small marks that text has.
	for fewest, turn := range map[int]func(image.Rectangle) image.Rectangle{20: image.Rectangle.Canon, 10: flip} {
		slices.SortFunc(small, func(a, b image.Rectangle) int {
			return cmp.Or(turn(a).Min.X-turn(b).Min.X, turn(a).Min.Y-turn(b).Min.Y)
		})
		// chains are kept by the row of their last dot's middle.
		chains := map[int][]image.Rectangle{}
		for _, mark := range small {
			at := turn(mark)
			middle := (at.Min.Y + at.Max.Y) / 2
			var chain []image.Rectangle
			for y := middle - 2; y <= middle+2; y++ {
				if c := chains[y]; len(c) > len(chain) && at.Min.X-turn(c[len(c)-1]).Max.X <= largest {
					chain = c
				}
			}
			chain = append(slices.Clip(chain), mark)
			chains[middle] = chain[max(0, len(chain)-fewest):]
			for i := 0; len(chain) >= fewest && i < len(chain); i++ {
				found[chain[i]] = true
			}
		}
	}
	return found
}
