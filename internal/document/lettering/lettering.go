// Package lettering tells the glyphs of a page from its rules, strikes and pictures by their size, where a
// printer driver has made them all alike.
package lettering

import (
	"image"
	"slices"
)

// Mark is one thing that a page draws.
type Mark struct {
	Kind Kind
	// Area is in pixels.
	Area image.Rectangle
}

// Kind is what a mark is made of.
type Kind int

// The kinds.
const (
	Other Kind = iota
	Text
	Image
	BlackFill
	OtherPath
)

// Sizes in points on A4.
const (
	a4Width        = 595
	maxGlyphSize   = 26 // the title is 18, the watermark 52
	maxBarWidth    = 2.2
	maxStrokeWidth = 4 // PDFium gives a stroked line twice its width
	maxDashLength  = 11
)

// Pick says of each mark, in the order drawn on a page of some size, whether it is a glyph.
func Pick(marks []Mark, page image.Point) []bool {
	point := float64(min(page.X, page.Y)) / a4Width
	picked := make([]bool, len(marks))
	var solid, dashes []int
	for i, m := range marks {
		short, long := float64(min(m.Area.Dx(), m.Area.Dy()))/point, float64(max(m.Area.Dx(), m.Area.Dy()))/point
		switch {
		case m.Kind == Image && float64(m.Area.Dx())*float64(m.Area.Dy()) > 0.6*float64(page.X*page.Y):
			// Some scanners hide their own guess at the text under the picture.
			solid, dashes = nil, nil
		case m.Kind == Text && short < maxGlyphSize,
			m.Kind == OtherPath && long < maxGlyphSize && short > maxStrokeWidth,
			m.Kind == BlackFill && long < maxGlyphSize && short > maxBarWidth:
			solid = append(solid, i)
		case m.Kind == BlackFill && long < maxDashLength:
			dashes = append(dashes, i)
		}
	}
	for _, i := range solid {
		picked[i] = true
	}
	// A hyphen stands alone. The same bar across a glyph is the strike on a one-digit rank.
	for _, i := range dashes {
		dash := marks[i].Area
		middle := dash.Min.Add(dash.Max).Div(2)
		picked[i] = dash.Dx() <= 2*dash.Dy() || !slices.ContainsFunc(solid,
			func(j int) bool { return middle.In(marks[j].Area) })
	}
	return picked
}
