package ocr

import (
	"context"
	"image"
	"slices"
	"unicode/utf8"

	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
)

// How far apart, in darkness, two figures of one shape may be.
const (
	drawnTolerance   = 34
	scannedTolerance = 44
)

// survey is all that can be told of a page without knowing its characters.
type survey struct {
	// page lacks the glyphs that are in lines. gap is why it needed OCR.
	page      pdfpage.Page
	gap       pdfpage.Gap
	lines     [][]glyph
	tolerance int
	flaw      Flaw
}

// glyph is one sighting of a shape.
type glyph struct {
	pdfpage.Glyph         // all but the character
	figure        *figure // until its shape is known
	shape         *shape
	spaced        bool // there is a gap before it
}

func surveyOf(ctx context.Context, page pdfpage.Page, sheet Sheet) *survey {
	s := &survey{page: page, gap: page.NeedsOCR, tolerance: scannedTolerance}
	if page.NeedsOCR == pdfpage.PartlyPicture {
		s.addPictures(ctx, sheet.straightened(page))
	} else {
		s.replace(ctx, sheet.straightened(page))
	}
	return s
}

// replace takes the whole page from its picture.
func (s *survey) replace(ctx context.Context, u upright) {
	altered := len(s.page.Altered) > 0
	s.page = pdfpage.Page{
		Width: float64(u.dark.width) / pixelsPerPoint, Height: float64(u.dark.height) / pixelsPerPoint, NeedsOCR: s.gap,
	}
	if altered { // somewhere on the page, which has since been turned
		s.page.Altered = []pdfpage.Area{{X1: s.page.Width, Y1: s.page.Height}}
	}
	if !u.noise && ctx.Err() == nil {
		u.ruling = findRuling(u.dark, u.red, u.lettering)
	}
	black := u.black()
	if s.flaw = u.flaw(black); u.noise || ctx.Err() != nil {
		return
	}
	if u.lettering.pix != nil {
		s.tolerance = drawnTolerance
	}
	develop(u.dark, black)
	if found, ok := findLines(u.text(), u.ruling); ok && s.cut(u, found, pixelsPerPoint) {
		s.page.Strokes, s.page.NeedsOCR, s.page.OCR, s.page.PixelStrokes = u.strokes(1/pixelsPerPoint), "", true, true
	}
}

// addPictures adds what a page of live text shows besides: lines, hidden text, and text that is only a picture.
func (s *survey) addPictures(ctx context.Context, u upright) {
	if u.noise || ctx.Err() != nil {
		return
	}
	scale, shown := float64(u.dark.width)/s.page.Width, u.dark.cloned()
	u.ruling = findRuling(u.dark, u.red, u.lettering)
	black := u.black()
	develop(u.dark, black)
	develop(shown, black)
	// Under live text all that the picture has is what is left of a strike.
	for _, strike := range u.strikes {
		if slices.ContainsFunc(s.page.Glyphs, func(g pdfpage.Glyph) bool {
			return g.IsType() && placeOf(g, scale).Overlaps(strike.area)
		}) {
			u.dark.erase(strike.area.Inset(-6))
		}
	}
	u.vouch(&s.page, shown, scale)
	u.lettering = plane{}
	found, ok := findLines(u.dark, u.ruling)
	if !ok {
		return
	}
	s.page.Strokes, s.page.PixelStrokes = u.strokes(1/scale), true
	// The logo and the barcodes are pictures too, but lie away from the tables.
	near := u.tables()
	near.Max.Y += 2 * found.height
	if len(s.page.Hidden) == 0 && !slices.ContainsFunc(slices.Concat(found.lines, found.stains), near.Overlaps) {
		s.page.NeedsOCR = ""
	} else if s.cut(u, found, scale) {
		s.page.NeedsOCR, s.page.OCR = "", true
	}
}

// cut finds the figures in a sheet's lines, and reports false if there are too many.
func (s *survey) cut(u upright, found layout, scale float64) bool {
	lines, total := found.slots(u.dark, u.outlines), 0
	for _, slots := range lines {
		if total += len(slots); total > maxPageGlyphs {
			return false
		}
	}
	for _, stain := range found.stains {
		s.page.Glyphs = append(s.page.Glyphs, unreadable(stain, scale))
	}
	for _, slots := range lines {
		if slots = u.markMended(slots); len(slots) > 0 {
			s.lines = append(s.lines, sight(u.dark, slots, scale))
		}
	}
	return true
}

func unreadable(area image.Rectangle, scale float64) pdfpage.Glyph {
	const size = 10
	left := float64(area.Min.X) / scale
	return pdfpage.Glyph{
		Char: utf8.RuneError, Unsure: true, Size: size,
		Left: left, Right: left + size/2, Baseline: float64(area.Min.Y)/scale + size,
	}
}

func sight(text plane, slots []slot, scale float64) []glyph {
	const middleToBaseline = 0.32 // in ems
	middle, em := middleOf(slots)
	line := make([]glyph, len(slots))
	for i, s := range slots {
		line[i] = glyph{
			Glyph: pdfpage.Glyph{
				Left: s.left / scale, Right: s.right / scale, Baseline: (middle + middleToBaseline*em) / scale,
				Size: s.em / scale,
			},
			figure: figureOf(text, s, middle),
			spaced: i == 0 || s.left-slots[i-1].right > s.em/4,
		}
	}
	return line
}

// middleOf returns the height of the middle of a line, from its taller glyphs, and their size.
func middleOf(slots []slot) (y, em float64) {
	var weights float64
	for _, s := range slots {
		height := float64(s.ink.Dy())
		weight := height * height * height * height
		y, em, weights = y+weight*(float64(s.ink.Min.Y)+height/2), em+weight*s.em, weights+weight
	}
	return y / weights, em / weights
}

// finished returns the page once its shapes are settled.
func (s *survey) finished() pdfpage.Page {
	var read []pdfpage.Glyph
	for _, line := range s.lines {
		read = appendLine(read, line)
	}
	if s.gap == pdfpage.PartlyPicture {
		reconcile(&s.page, read)
	} else {
		s.page.Glyphs = append(s.page.Glyphs, read...)
	}
	// Blur is known best by what it does: the lines are there, and the letters are not.
	if s.flaw == "" && len(s.page.Strokes) > 0 && s.page.IsIllegible() {
		s.flaw = Blurred
	}
	return s.page
}
