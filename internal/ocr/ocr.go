// Package ocr reads pictures of registry pages into the same glyphs and strokes as a text layer gives.
//
// Tesseract alone drops, doubles and misreads too many characters for sums of money. But a registry
// is set in one fixed-pitch font, so this package does all else itself and asks Tesseract only for votes:
//
//  1. pose.go and turns.go set the page upright; strokes.go and strikes.go find its lines and wipe them.
//  2. lines.go cuts each column of cells into lines, and pitch.go cuts each line into glyphs.
//  3. shapes.go gathers the glyphs that look alike, across all pages, into shapes.
//  4. strip.go sets lines afresh from those shapes, and tesseract.go has them read.
//  5. vote.go settles each shape from all of its readings. What it cannot settle is marked unsure.
//
// Not handled: perspective and curl, as in a photograph; two pages on one sheet; handwriting.
package ocr

import (
	"context"
	"image"
	"slices"
	"unicode/utf8"

	"github.com/deedcheck/deedcheck/internal/pdfpage"
)

// A page past these limits is a photograph or noise, and is left unread.
const (
	maxPageRuns   = 1_000_000 // stretches of ink along a row of pixels
	maxPageBlots  = 30_000
	maxPageGlyphs = 6000
	maxShapes     = 30_000 // in the whole document
)

// How far apart, in darkness, two figures of one shape may be.
const (
	drawnTolerance   = 34
	scannedTolerance = 44
)

// Reader reads the pages of one document, so that each page helps to settle the others.
type Reader struct {
	tesseract string
	shapes    shapeSet
	strips    []*strip
	pages     []page
}

type page struct {
	pdfpage.Page // all but the glyphs
	lines        [][]glyph
}

// glyph is one sighting of a shape.
type glyph struct {
	pdfpage.Glyph // all but the character
	shape         *shape
	spaced        bool // there is a gap before it
}

// NewReader returns a reader for one document, or ErrUnavailable.
func NewReader(ctx context.Context) (*Reader, error) {
	path, err := findTesseract(ctx)
	if err != nil {
		return nil, err
	}
	return &Reader{tesseract: path}, nil
}

// Add reads the next page, and keeps nothing of the sheet. A page that cannot be text keeps its NeedsOCR.
func (r *Reader) Add(ctx context.Context, sheet Sheet) error {
	u := sheet.straightened(nil)
	p := page{Page: pdfpage.Page{
		Width: float64(u.dark.width) / pixelsPerPoint, Height: float64(u.dark.height) / pixelsPerPoint,
		NeedsOCR: pdfpage.NoText,
	}}
	if ctx.Err() == nil && !u.isNoise() && len(r.shapes.all) < maxShapes {
		p = r.survey(ctx, u, p)
	}
	r.pages = append(r.pages, p)
	return r.read(ctx, p.lines, settings[0], func(s *shape) bool { return s.shown < s.quorum() })
}

// survey returns the page with its strokes and its sightings of shapes, or as it was if there are too many.
func (r *Reader) survey(ctx context.Context, u upright, p page) page {
	u.ruling = findRuling(u.dark, u.red, u.lettering)
	text := u.text()
	layout, ok := findLines(text, u.ruling)
	if !ok || ctx.Err() != nil {
		return p
	}
	lines, total := layout.slots(text, u.outlines), 0
	for _, slots := range lines {
		if total += len(slots); total > maxPageGlyphs {
			return p
		}
	}
	p.Strokes, p.NeedsOCR, p.OCR, p.PixelStrokes = u.strokes(1/pixelsPerPoint), "", true, true
	for _, stain := range layout.stains {
		p.Glyphs = append(p.Glyphs, unreadable(stain))
	}
	tolerance := scannedTolerance
	if u.lettering.pix != nil {
		tolerance = drawnTolerance
	}
	for _, slots := range lines {
		if slots = u.markMended(slots); len(slots) > 0 && ctx.Err() == nil {
			p.lines = append(p.lines, r.sight(text, slots, tolerance))
		}
	}
	return p
}

func unreadable(area image.Rectangle) pdfpage.Glyph {
	const size = 10
	left := float64(area.Min.X) / pixelsPerPoint
	return pdfpage.Glyph{
		Char: utf8.RuneError, Unsure: true, Size: size,
		Left: left, Right: left + size/2, Baseline: float64(area.Min.Y)/pixelsPerPoint + size,
	}
}

// sight turns a line's slots into sightings of shapes.
func (r *Reader) sight(text plane, slots []slot, tolerance int) []glyph {
	const middleToBaseline = 0.32 // in ems
	middle, em := middleOf(slots)
	line := make([]glyph, len(slots))
	for i, s := range slots {
		line[i] = glyph{
			Glyph: pdfpage.Glyph{
				Left: s.left / pixelsPerPoint, Right: s.right / pixelsPerPoint,
				Baseline: (middle + middleToBaseline*em) / pixelsPerPoint, Size: s.em / pixelsPerPoint,
			},
			shape:  r.shapes.add(figureOf(text, s, middle), tolerance),
			spaced: i == 0 || s.left-slots[i-1].right > s.em/4,
		}
		if i > 0 && !slots[i-1].wide {
			line[i].shape.afterDigit++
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

// read has Tesseract read those words that hold a wanted shape.
func (r *Reader) read(ctx context.Context, lines [][]glyph, set setting, wanted func(*shape) bool) error {
	const lookBack = 200
	var chosen [][]glyph
	for _, line := range lines {
		for _, word := range words(line) {
			isWanted := slices.ContainsFunc(word, func(g glyph) bool {
				return wanted(g.shape) && g.shape.symbol() == 0
			})
			// The same word set the same way would only be misread the same way, and count twice.
			if isWanted && !slices.ContainsFunc(chosen[max(0, len(chosen)-lookBack):],
				func(other []glyph) bool { return sameShapes(word, other) }) {
				chosen = append(chosen, word)
				for _, g := range word {
					g.shape.shown++
				}
			}
		}
	}
	const batchSize = 500
	for strips := range slices.Chunk(pack(chosen), batchSize) {
		pictures := make([]plane, len(strips))
		for i, s := range strips {
			pictures[i] = s.draw(set)
		}
		read, err := recognise(ctx, r.tesseract, pictures)
		if err != nil {
			return err
		}
		for i, s := range strips {
			s.read = read[i]
		}
		r.strips = append(r.strips, strips...)
	}
	return ctx.Err()
}

// Pages reads the unsettled shapes again in other settings, and returns the pages that were added.
func (r *Reader) Pages(ctx context.Context) ([]pdfpage.Page, error) {
	r.shapes.count(r.strips)
	for _, set := range settings[1:] {
		var lines [][]glyph
		for _, p := range r.pages {
			lines = append(lines, p.lines...)
		}
		before := map[*shape]int{}
		for _, s := range r.shapes.all {
			before[s] = s.shown
		}
		if err := r.read(ctx, lines, set, func(s *shape) bool { return !s.sure && s.shown < before[s]+2 }); err != nil {
			return nil, err
		}
		r.shapes.count(r.strips)
	}
	r.shapes.nameByResemblance()
	pages := make([]pdfpage.Page, len(r.pages))
	for i, p := range r.pages {
		pages[i] = p.Page
		for _, line := range p.lines {
			pages[i].Glyphs = appendLine(pages[i].Glyphs, line)
		}
	}
	return pages, nil
}
