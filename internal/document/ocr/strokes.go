package ocr

import (
	"image"
	"slices"
)

// Lengths are in pixels of the straightened sheet, where body text is about 42 to the em.
const (
	lineInk      = 60  // the least darkness of a rule or strike
	hairlineInk  = 27  // that of a rule which a coarse scan has all but lost
	minHairline  = 260 // longer than any stroke of the watermark, which is as dark
	redInk       = 16
	maxBarWidth  = 13
	minRuleSide  = 58   // the height of the lowest row
	minLongBar   = 92   // longer than any two syllables whose bars happen to touch
	minShortBar  = 13   // the strike on one digit
	ruleReach    = 12   // how near a rule's end comes to the rule that it meets
	minLoneRule  = 1100 // longer than the widest cell
	maxRedGap    = 14   // black text on top of a strike interrupts it
	maxRuleBreak = 16
)

// run is a stretch of one row: from is inside it and to is not.
type run struct{ from, to int }

// runs returns the stretches of at least minLength values that are all at least level.
func runs(row []uint8, level uint8, minLength int) []run {
	var found []run
	for x := nextInk(row, 0); x < len(row); x = nextInk(row, x+1) {
		if row[x] < level {
			continue
		}
		from := x
		for x < len(row) && row[x] >= level {
			x++
		}
		if x-from >= minLength {
			found = append(found, run{from, x})
		}
	}
	return found
}

// bridged joins runs that are at most gap apart.
func bridged(found []run, gap int) []run {
	var joined []run
	for _, r := range found {
		if last := len(joined) - 1; last >= 0 && r.from-joined[last].to <= gap {
			joined[last].to = max(joined[last].to, r.to)
		} else {
			joined = append(joined, r)
		}
	}
	return joined
}

// blot is a set of runs that touch from row to row.
type blot struct {
	area   image.Rectangle
	pixels int
	rows   []image.Rectangle
}

// middle is the blot's mean row.
func (b blot) middle() float64 {
	sum := 0
	for _, r := range b.rows {
		sum += r.Min.Y * r.Dx()
	}
	return float64(sum)/float64(b.pixels) + 0.5
}

// blots gathers the runs that pick finds in each row.
func blots(p plane, pick func(row []uint8) []run) []blot {
	var rows []image.Rectangle
	var parent []int
	root := func(i int) int {
		for parent[i] != i {
			parent[i] = parent[parent[i]]
			i = parent[i]
		}
		return i
	}
	above := 0
	for y := range p.height {
		first := len(rows)
		for _, r := range pick(p.row(y)) {
			rows, parent = append(rows, image.Rect(r.from, y, r.to, y+1)), append(parent, len(rows))
			for above < first && rows[above].Max.X < r.from {
				above++
			}
			for i := above; i < first && rows[i].Min.X <= r.to; i++ {
				parent[root(i)] = root(len(rows) - 1)
			}
		}
		above = first
	}
	var found []blot
	numbers := make([]int, len(rows)) // from 1, by root
	for i, r := range rows {
		number := &numbers[root(i)]
		if *number == 0 {
			found = append(found, blot{})
			*number = len(found)
		}
		b := &found[*number-1]
		b.area, b.pixels, b.rows = b.area.Union(r), b.pixels+r.Dx(), append(b.rows, r)
	}
	return found
}

// bars returns the thin level blots of at least minLength, allowing gaps.
func bars(p plane, level uint8, minLength, gap int) []blot {
	found := blots(p, func(row []uint8) []run {
		if gap == 0 {
			return runs(row, level, minLength)
		}
		return slices.DeleteFunc(bridged(runs(row, level, 1), gap), func(r run) bool { return r.to-r.from < minLength })
	})
	found = slices.DeleteFunc(found, func(b blot) bool { return b.pixels > maxBarWidth*b.area.Dx() })
	return found[:min(len(found), maxBars)]
}

// hairlines returns the faint bars that stand out on both sides nearly all along. Shading is as dark.
func hairlines(dark plane, minLength int) []blot {
	const aside, contrast = 7, 12
	return slices.DeleteFunc(bars(dark, hairlineInk, minLength, 2), func(b blot) bool {
		y, distinct := int(b.middle()), 0
		for x := b.area.Min.X; x < b.area.Max.X; x++ {
			if int(max(dark.at(x, y-1), dark.at(x, y), dark.at(x, y+1))) >= contrast+
				int(max(dark.at(x, y-aside), dark.at(x, y+aside))) {
				distinct++
			}
		}
		return 4*distinct < 3*b.area.Dx()
	})
}

// maxBars bounds the work on a picture that is no registry.
const maxBars = 3000

// joinPieces joins bars that are pieces of one line: they nearly touch, or the watermark or a glyph
// covers the gap.
func joinPieces(pieces []blot, dark plane) []blot {
	const maxCovered, covering = 200, 25
	continues := func(b, piece blot) bool {
		gap := piece.area.Min.X - b.area.Max.X
		if gap > maxCovered || piece.area.Min.Y > b.area.Max.Y || b.area.Min.Y > piece.area.Max.Y {
			return false
		}
		return gap <= maxRuleBreak ||
			slices.Min(dark.row(int(piece.middle()))[b.area.Max.X:piece.area.Min.X]) >= covering
	}
	slices.SortFunc(pieces, func(a, b blot) int { return a.area.Min.X - b.area.Min.X })
	var whole []blot
	for _, piece := range pieces {
		i := slices.IndexFunc(whole, func(b blot) bool { return continues(b, piece) })
		if i < 0 {
			whole = append(whole, piece)
			continue
		}
		b := &whole[i]
		if b.area.Max.X < piece.area.Min.X {
			y := int(piece.middle())
			piece.rows = append(piece.rows, image.Rect(b.area.Max.X, y, piece.area.Min.X, y+1))
			piece.pixels += piece.area.Min.X - b.area.Max.X
		}
		b.area, b.pixels, b.rows = b.area.Union(piece.area), b.pixels+piece.pixels, append(b.rows, piece.rows...)
	}
	return whole
}

func flip(r image.Rectangle) image.Rectangle { return image.Rect(r.Min.Y, r.Min.X, r.Max.Y, r.Max.X) }

// ruling is the straight lines of a sheet. Verticals have x and y exchanged.
type ruling struct {
	horizontals, verticals, strikes []blot
}

// tables returns the box round all the rules.
func (r ruling) tables() (all image.Rectangle) {
	for _, h := range r.horizontals {
		all = all.Union(h.area)
	}
	return all
}

// wipe erases the rules from dark, and so many pixels around them.
func (r ruling) wipe(dark plane, margin int) {
	for _, v := range r.verticals {
		for _, row := range v.rows {
			dark.erase(flip(row).Inset(-margin))
		}
	}
	for _, h := range r.horizontals {
		for _, row := range h.rows {
			dark.erase(row.Inset(-margin))
		}
	}
}

// findRuling finds the rules and strikes in dark and wipes the rules from it. lettering is the page's
// text where that was drawn apart, and empty where dark is all there is.
func findRuling(dark, red, lettering plane) ruling {
	var r ruling
	level, turned := joinPieces(append(bars(dark, lineInk, minLongBar, 0), hairlines(dark, minHairline)...), dark),
		dark.transposed()
	plumb := slices.DeleteFunc(hairlines(turned, minRuleSide), func(v blot) bool {
		return v.area.Dx() < minHairline && !meets(flip(v.area), level)
	})
	r.verticals = slices.DeleteFunc(joinPieces(append(bars(turned, lineInk, minRuleSide, 0), plumb...), turned),
		func(v blot) bool {
			return v.area.Dx() < 2*minRuleSide && !meets(flip(v.area), level)
		})
	for _, bar := range level {
		if (bar.area.Dx() >= minLoneRule || r.standsBetweenVerticals(bar)) && !isRed(bar, red) {
			r.horizontals = append(r.horizontals, bar)
		}
	}
	r.wipe(dark, 2)
	r.strikes = findStrikes(dark, red, lettering)
	return r
}

// meets reports whether both ends of a vertical are at horizontals.
func meets(vertical image.Rectangle, horizontals []blot) bool {
	at := func(y int) bool {
		return slices.ContainsFunc(horizontals, func(h blot) bool {
			return image.Pt(vertical.Min.X, y).In(h.area.Inset(-ruleReach))
		})
	}
	return at(vertical.Min.Y) && at(vertical.Max.Y)
}

func (r ruling) standsBetweenVerticals(bar blot) bool {
	at := func(x int) bool {
		return slices.ContainsFunc(r.verticals, func(v blot) bool {
			return image.Pt(int(bar.middle()), x).In(v.area.Inset(-ruleReach / 2))
		})
	}
	return at(bar.area.Min.X) && at(bar.area.Max.X)
}

func isRed(bar blot, red plane) bool {
	y, count := int(bar.middle()), 0
	for x := bar.area.Min.X; x < bar.area.Max.X; x++ {
		if red.at(x, y) >= redInk {
			count++
		}
	}
	return 2*count > bar.area.Dx()
}
