package ocr

import (
	"image"
	"slices"
	"strings"

	"github.com/deedcheck/deedcheck/internal/document/recogniser"
)

// findTurns returns the clockwise quarter turns that bring a level page upright, which is the way up that reads best.
// Lengths here are in pixels at poseSide, where body text is about 21 to the em.
func findTurns(dark plane) (best int) {
	const minRule, samples, plain = 60, 6, 0.6
	unruled := dark.cloned()
	ruling{horizontals: bars(dark, faintInk, minRule, 0), verticals: bars(dark.transposed(), faintInk, minRule, 0)}.
		wipe(unruled, 1)
	reader, most := recogniser.NewReader(recogniser.Trained()), 0.0
	for sideways := range 2 {
		if sideways == 1 {
			dark, unruled = dark.transposed(), unruled.transposed()
		}
		lines := textRuns(unruled)
		slices.SortStableFunc(lines, func(a, b image.Rectangle) int { return b.Dx() - a.Dx() })
		for turns := sideways; turns < 4; turns += 2 {
			// A few syllables read well any way up, so the count starts with some misses.
			legible, all := 0.0, 8.0
			for _, line := range lines[:min(len(lines), samples)] {
				line.Max.X = min(line.Max.X, line.Min.X+12*line.Dy())
				// Transposing is a turn and a mirroring.
				part := dark.mirrored(line, turns == 1 || turns == 2, turns >= 2)
				for _, c := range reader.Read(recogniser.NewLine(part.alpha(), part.bounds())) {
					if all++; c.Chance > recogniser.Sure && strings.ContainsRune(telling, c.Char) {
						legible++
					}
				}
				if legible > plain*all {
					return turns
				}
			}
			if legible > most*all {
				best, most = turns, legible/all
			}
		}
	}
	return best
}

// telling are the everyday characters that do not look like one when upside down.
const telling = recogniser.Frequent + "23457"

// textRuns returns the stretches of level text: glyphs that follow each other closely and are one line high.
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
	return found[:min(len(found), maxBars)]
}

func length(lines []image.Rectangle) (total int) {
	for _, line := range lines {
		total += line.Dx()
	}
	return total
}

func abs(n int) int { return max(n, -n) }
