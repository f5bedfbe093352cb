package ocr

import (
	"context"
	"image"
	"slices"

	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
)

func readPage(ctx context.Context, page pdfpage.Page, sheet Sheet) (pdfpage.Page, Flaw) {
	u := sheet.straightened(page)
	if page.NeedsOCR == pdfpage.PartlyPicture {
		return u.addTo(ctx, page), ""
	}
	return u.replace(ctx, page)
}

// replace takes the whole page from its picture.
func (u upright) replace(ctx context.Context, old pdfpage.Page) (pdfpage.Page, Flaw) {
	page := pdfpage.Page{
		Width: float64(u.dark.width) / pixelsPerPoint, Height: float64(u.dark.height) / pixelsPerPoint,
		NeedsOCR: old.NeedsOCR,
	}
	if len(old.Altered) > 0 { // somewhere on the page, which has since been turned
		page.Altered = []pdfpage.Area{{X1: page.Width, Y1: page.Height}}
	}
	if !u.noise && ctx.Err() == nil {
		u.ruling = findRuling(u.dark, u.red, u.lettering)
	}
	black := u.black()
	flaw := u.flaw(black)
	if u.noise || ctx.Err() != nil {
		return page, flaw
	}
	if found, ok := findLines(u.text(), u.ruling, black); ok {
		page.Glyphs = u.read(ctx, found, pixelsPerPoint)
		page.Strokes = u.strokes(1 / pixelsPerPoint)
		page.NeedsOCR, page.OCR, page.PixelStrokes = "", true, true
	}
	// Blur is known best by what it does: the lines are there, and the letters are not.
	if flaw == "" && len(page.Strokes) > 0 && page.IsIllegible() {
		flaw = Blurred
	}
	return page, flaw
}

// addTo adds to a page of live text what it shows besides: lines, hidden text, and text that is only a picture.
func (u upright) addTo(ctx context.Context, page pdfpage.Page) pdfpage.Page {
	if u.noise || ctx.Err() != nil {
		return page
	}
	scale, shown := float64(u.dark.width)/page.Width, u.dark.cloned()
	u.ruling = findRuling(u.dark, u.red, u.lettering)
	black := u.black()
	develop(u.dark, black)
	develop(shown, black)
	hyphens := slices.DeleteFunc(slices.Concat(page.Glyphs, page.Hidden),
		func(g pdfpage.Glyph) bool { return g.Char != '-' })
	u.strikes = slices.DeleteFunc(u.strikes, func(strike blot) bool {
		return slices.ContainsFunc(hyphens,
			func(g pdfpage.Glyph) bool { return strike.area.In(placeOf(g, scale).Inset(-2)) })
	})
	// Under live text all that the picture has is a strike.
	for _, strike := range u.strikes {
		if slices.ContainsFunc(page.Glyphs, func(g pdfpage.Glyph) bool {
			return g.IsType() && placeOf(g, scale).Overlaps(strike.area)
		}) {
			u.dark.erase(strike.area.Inset(-6))
		}
	}
	u.vouch(&page, shown, scale)
	found, ok := findLines(u.dark, u.ruling, 0)
	if !ok {
		return page
	}
	// The logo and the barcodes are pictures too, but lie away from the tables.
	near := u.tables()
	near.Max.Y += 2 * found.height
	if len(page.Hidden) > 0 || slices.ContainsFunc(slices.Concat(found.lines, found.stains), near.Overlaps) {
		reconcile(&page, u.read(ctx, found, scale))
		page.OCR = true
	}
	page.Strokes, page.PixelStrokes, page.NeedsOCR = u.strokes(1/scale), true, ""
	return page
}

// text returns the lettering and whatever else the picture has. It spends u.dark.
func (u upright) text() plane {
	// Where the lettering is apart, all that the picture has near a strike is the strike.
	for _, strike := range u.strikes {
		if crosses(strike, u.lettering) {
			u.dark.erase(strike.area.Inset(-6))
		}
	}
	u.dark.overlay(u.lettering, image.Point{})
	return u.dark
}
