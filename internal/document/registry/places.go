package registry

import (
	"math"
	"slices"

	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
)

// Where things are printed, so that a viewer can open on them.

// readPlaces is for a reading whose furniture has been read.
func (r *reader) readPlaces(first *sheet) {
	r.Places = map[Printed]Part{}
	note := func(what Printed, applies bool, spellings ...string) {
		for i := 0; applies && i < len(spellings); i++ {
			if area, found := findWords(first.page.Glyphs, []rune(spellings[i])); found {
				r.Places[what] = first.place(area)
				return
			}
		}
	}
	note(AddressPrinted, true, "["+string(r.Property.Kind), string(r.Property.Kind)+"]")
	note(DatePrinted, true, "열람일시", "발행일2", "발행일:")
	note(CurrentOnlyPrinted, r.Copy.CurrentOnly, "현재유효사항", "유효사항")
	note(ClosedPrinted, r.Copy.Closed, "폐쇄")
	note(PendingPrinted, r.Copy.PendingFiling, "신청사건", "처리중")
}

// findWords returns the area from where some characters are first drawn to the end of their run of text.
func findWords(glyphs []pdfpage.Glyph, chars []rune) (area pdfpage.Area, found bool) {
	for start := range glyphs {
		if glyphs[start].Char != chars[0] {
			continue
		}
		first := glyphs[start]
		area = first.Area()
		var run []rune
		for _, g := range glyphs[start:] {
			apart := math.Abs(g.Baseline-first.Baseline) > first.Size/2 || g.Left-area.X1 > 2*first.Size
			if apart || len(run) == len(chars) && !slices.Equal(run, chars) {
				break
			}
			if g.Char != ' ' {
				run, area.X1 = append(run, g.Char), max(area.X1, g.Right)
			}
		}
		if len(run) >= len(chars) && slices.Equal(run[:len(chars)], chars) {
			pad := first.Size / 2
			return pdfpage.Area{X0: area.X0 - pad, Y0: area.Y0 - pad, X1: area.X1 + pad, Y1: area.Y1 + pad}, true
		}
	}
	return area, false
}

// area is that of a band's cells from first to last.
func (b band) area(first, last int) pdfpage.Area {
	return pdfpage.Area{X0: b.edges[first], Y0: b.top, X1: b.edges[last+1], Y1: b.bottom}
}

func (s *sheet) place(area pdfpage.Area) Part {
	width, height := s.page.Width, s.page.Height
	if !(width > 0 && height > 0) {
		return Part{Page: s.number}
	}
	return Part{s.number, Box{
		rounded(area.X0 / width), rounded(area.Y0 / height),
		rounded((area.X1 - area.X0) / width), rounded((area.Y1 - area.Y0) / height),
	}}
}

// placeOf returns where a row's cells from first to last are, in the first band in which the last says anything.
func (r *row) placeOf(first, last int) Part {
	for _, on := range r.bands {
		if last < len(on.cells) && len(on.cells[last].prose().live().s) > 0 {
			return on.sheet.place(on.area(first, last))
		}
	}
	return r.parts[0]
}

// BoxRound returns the box a little outside some glyphs of a page, of which there must be one.
func BoxRound(glyphs []pdfpage.Glyph, page pdfpage.Page) Box {
	const margin = 4
	ink := glyphs[0].Area()
	for _, g := range glyphs {
		a := g.Area()
		ink = pdfpage.Area{X0: min(ink.X0, a.X0), Y0: min(ink.Y0, a.Y0), X1: max(ink.X1, a.X1), Y1: max(ink.Y1, a.Y1)}
	}
	share := func(length, of float64) float64 { return max(0, rounded(length/of)) }
	return Box{
		X: share(ink.X0-margin, page.Width), Width: share(ink.X1-ink.X0+2*margin, page.Width),
		Y: share(ink.Y0-margin, page.Height), Height: share(ink.Y1-ink.Y0+2*margin, page.Height),
	}
}
