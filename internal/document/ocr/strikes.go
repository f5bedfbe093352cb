package ocr

import (
	"image"
	"slices"
)

// findStrikes returns the strikes on a sheet whose rules have been wiped. Where the text is in the picture alone, it
// finds only red ones, since the recogniser tells a black one better from a syllable's own bar.
func findStrikes(dark, red, lettering plane) []blot {
	strikes := joinPieces(slices.DeleteFunc(bars(red, redInk, minShortBar, maxRedGap), func(b blot) bool {
		return b.area.Dx() <= b.area.Dy() || b.area.Dy() > 2*maxBarWidth
	}), dark)
	if lettering.pix == nil {
		return strikes
	}
	add := func(bar blot) {
		if !slices.ContainsFunc(strikes, func(b blot) bool { return b.area.Overlaps(bar.area) }) {
			strikes = append(strikes, bar)
		}
	}
	// The copy may have no colour.
	for _, bar := range bars(dark, lineInk, minShortBar, 0) {
		if crosses(bar, lettering) && standsClear(bar, dark) {
			add(bar)
		}
	}
	for _, bar := range bars(dark, lineInk, minLongBar, 0) {
		if isEven(dark, bar) || standsClear(bar, dark) {
			add(bar)
		}
	}
	for _, strike := range strikes {
		if strike.area.Dx() >= minLongBar {
			for _, word := range struckWords(dark, strike) {
				add(word)
			}
		}
	}
	return strikes
}

// crosses reports whether a bar has lettering just above and just below it.
func crosses(bar blot, lettering plane) bool {
	const reach = 10
	y := int(bar.middle())
	inked := func(top, bottom int) bool {
		return !inkBounds(lettering, image.Rect(bar.area.Min.X, top, bar.area.Max.X, bottom)).Empty()
	}
	return inked(y-reach, y) && inked(y, y+reach)
}

// standsClear reports whether a bar is alone in the picture, as the bar of a glyph is not.
func standsClear(bar blot, dark plane) bool {
	const near, far = 5, 14
	y, x0, x1 := int(bar.middle()), bar.area.Min.X, bar.area.Max.X
	return inkBounds(dark, image.Rect(x0, y-far, x1, y-near)).Empty() &&
		inkBounds(dark, image.Rect(x0, y+near, x1, y+far)).Empty()
}

// isEven tells a strike from the bars of neighbouring syllables that have run together, as in 구로구:
// those fade where one glyph ends and the next begins.
func isEven(dark plane, bar blot) bool {
	const end, solid, fiveSyllables = 4, 200, 210
	y := int(bar.middle())
	var levels []int
	for x := bar.area.Min.X + end; x < bar.area.Max.X-end; x++ {
		levels = append(levels, int(dark.at(x, y-1))+int(dark.at(x, y))+int(dark.at(x, y+1)))
	}
	slices.Sort(levels)
	faintest := levels[len(levels)/100]
	return bar.area.Dx() >= fiveSyllables || faintest >= solid || 10*faintest >= 7*levels[len(levels)/5]
}

// struckWords finds the strikes that are too short to tell from a glyph's own bar, such as the one
// on a rank. They are level with a long strike, and reach both ends of their word.
func struckWords(dark plane, long blot) []blot {
	const reach, margin, minLength = 5, 7, 16
	var found []blot
	middle := int(long.middle())
	for i := range 2*reach + 1 {
		y := middle + (i+1)/2*(1-i%2*2) // nearest rows first
		if y < 0 || y >= dark.height {
			continue
		}
		for _, r := range runs(dark.row(y), lineInk, minLength) {
			area := image.Rect(r.from, y, r.to, y+1)
			word := inkBounds(dark, image.Rect(r.from-margin, y-16, r.to+margin, y+16))
			bar := blot{area: area.Inset(-1), pixels: area.Dx(), rows: []image.Rectangle{area}}
			if word.Min.X >= r.from-1 && word.Max.X <= r.to+1 && word.Min.Y < y-margin && word.Max.Y > y+margin &&
				isEven(dark, bar) {
				found = append(found, bar)
			}
		}
	}
	return found
}
