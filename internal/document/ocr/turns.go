package ocr

import (
	"image"
	"slices"
)

// findTurns returns the clockwise quarter turns that bring a level page upright. Lengths here are in
// pixels at poseSide, where body text is about 21 to the em.
func findTurns(dark plane) int {
	const minRule = 60
	dark = dark.cloned()
	turned := dark.transposed()
	level, plumb := bars(dark, faintInk, minRule, 0), bars(turned, faintInk, minRule, 0)
	ruling{horizontals: level, verticals: plumb}.wipe(dark, 1)
	turned = dark.transposed()
	across, down := textRuns(dark), textRuns(turned)
	// A registry is printed in portrait, so the page's own proportions count for something.
	evidence, against := length(down)*dark.width, length(across)*dark.height
	switch {
	case evidence <= against && isUpsideDown(across, plumb, stemLead(dark, across)):
		return 2
	case evidence <= against:
		return 0
	}
	lead := stemLead(turned, down)
	// Transposing mirrors the page. Mirrored again, top to bottom, it has been turned three times.
	for i, r := range down {
		down[i] = image.Rect(r.Min.X, dark.width-r.Max.Y, r.Max.X, dark.width-r.Min.Y)
	}
	for i, bar := range level {
		r := bar.area
		level[i].area = image.Rect(dark.width-r.Max.X, r.Min.Y, dark.width-r.Min.X, r.Max.Y)
	}
	if isUpsideDown(down, level, lead) {
		return 1
	}
	return 3
}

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
			found = append(found, b.area)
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

// isUpsideDown weighs the signs that text is set flush left: lines start, more often than they end,
// beside a rule, at the margin, or level with a neighbour. Verticals have x and y exchanged.
func isUpsideDown(lines []image.Rectangle, verticals []blot, stemLead int) bool {
	const padding, slack, nextLines = 16, 2, 60
	var all image.Rectangle
	for _, line := range lines {
		all = all.Union(line)
	}
	signs := func(edge func(image.Rectangle) int) (count int) {
		for _, line := range lines {
			at := image.Pt((line.Min.Y+line.Max.Y)/2, edge(line))
			if slices.ContainsFunc(verticals, func(v blot) bool { return at.In(v.area.Inset(-padding)) }) {
				count++
			}
			if abs(edge(line)-edge(all)) < padding {
				count++
			}
			if slices.ContainsFunc(lines, func(other image.Rectangle) bool {
				return other != line && abs(other.Min.Y-line.Min.Y) < nextLines && abs(edge(other)-edge(line)) <= slack
			}) {
				count++
			}
		}
		return count
	}
	starts, ends := signs(func(r image.Rectangle) int { return r.Min.X }),
		signs(func(r image.Rectangle) int { return r.Max.X })
	return starts-ends+stemLead < 0
}

// stemLead returns how many more words end in a tall stem than begin with one. The stem of a syllable such as 이
// is on its right, and no syllable has one on its left.
func stemLead(dark plane, lines []image.Rectangle) (lead int) {
	const wordGap, edge, stem = 5, 6, 12
	for _, line := range lines {
		tallest := make([]uint8, line.Dx())
		for x := range tallest {
			var height uint8
			for y := line.Min.Y; y < line.Max.Y; y++ {
				if height++; dark.at(line.Min.X+x, y) < faintInk {
					height = 0
				}
				tallest[x] = max(tallest[x], height)
			}
		}
		for _, word := range bridged(runs(tallest, 1, 1), wordGap) {
			if word.to-word.from > 2*edge {
				lead += min(1, int(slices.Max(tallest[word.to-edge:word.to]))/stem) -
					min(1, int(slices.Max(tallest[word.from:word.from+edge]))/stem)
			}
		}
	}
	return lead
}

func abs(n int) int { return max(n, -n) }
