package ocr

import (
	"image"
	"slices"
	"strings"

	"github.com/deedcheck/deedcheck/internal/document/recogniser"
)

// findTurns returns the clockwise quarter turns that bring a level page upright, which is the way up that reads best.
// Lengths here are in pixels at poseSide, where body text is about 21 to the em.
func findTurns(dark plane) int {
	const minRule, samples, clearLead = 60, 40, 8
	unruled, views := dark.cloned(), [2]plane{dark, dark.transposed()}
	ruling{horizontals: bars(dark, faintInk, minRule, 0), verticals: bars(views[1], faintInk, minRule, 0)}.
		wipe(unruled, 1)
	lines := [2][]image.Rectangle{textRuns(unruled), textRuns(unruled.transposed())}
	reader := recogniser.NewReader(recogniser.Trained())
	// A few syllables read well any way up, and struck ones no way up, so it reads on until one way leads.
	var legible [4]int
	for i := range samples {
		for turns := range legible {
			if i >= len(lines[turns%2]) {
				continue
			}
			line := lines[turns%2][i]
			line.Max.X = min(line.Max.X, line.Min.X+12*line.Dy())
			// Transposing is a turn and a mirroring.
			part := views[turns%2].mirrored(line, turns == 1 || turns == 2, turns >= 2)
			for _, c := range reader.Read(recogniser.NewLine(part.alpha(), part.bounds())) {
				if c.Chance > recogniser.Sure && strings.ContainsRune(telling, c.Char) {
					legible[turns]++
				}
			}
		}
		if ranked := slices.Sorted(slices.Values(legible[:])); ranked[3] >= 2*ranked[2]+clearLead {
			break
		}
	}
	return slices.Index(legible[:], slices.Max(legible[:]))
}

// telling are the everyday characters that do not look like one when upside down.
const telling = recogniser.Frequent + "23457"

// textRuns returns the stretches of level text, largest first: glyphs that are close together and one line high.
func textRuns(dark plane) []image.Rectangle {
	const maxGap, maxHeight = 14, 32
	// Closing the gaps inside a syllable, but not those between lines, makes each word one blot.
	thick := newPlane(dark.width, dark.height)
	for i := dark.width; i < len(dark.pix)-dark.width; i++ {
		thick.pix[i] = max(dark.pix[i-dark.width], dark.pix[i], dark.pix[i+dark.width])
	}
	var found []image.Rectangle
	for _, b := range blots(thick, func(row []uint8) []run { return bridged(runs(row, faintInk, 1), maxGap) }) {
		if size := b.area.Size(); size.Y <= maxHeight && size.Y >= maxHeight/3 && size.X >= 2*size.Y {
			found = append(found, b.area.Inset(-1).Intersect(dark.bounds()))
		}
	}
	slices.SortStableFunc(found, func(a, b image.Rectangle) int { return b.Dx()*b.Dy() - a.Dx()*a.Dy() })
	return found
}

func length(lines []image.Rectangle) (total int) {
	for _, line := range lines {
		total += line.Dx()
	}
	return total
}

func abs(n int) int { return max(n, -n) }
