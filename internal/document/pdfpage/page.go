package pdfpage

import (
	"slices"
	"unicode/utf8"
)

// Page is what is drawn on one page. Positions are in points on the page as a viewer displays it,
// from the top left corner, with y growing downwards.
type Page struct {
	Width, Height float64
	// Turns is how many clockwise quarter turns were added to the viewer's display to bring sideways
	// text upright. Width, Height and every position are after them; a rendering must be turned alike.
	Turns  int
	Glyphs []Glyph
	// Hidden is the text that is transparent, or under a picture, on a page that is PartlyPicture. It is not in
	// Glyphs, and is true only where the picture shows the same.
	Hidden []Glyph
	// Altered are the places where a viewer shows something else than the page's own text: an annotation, paint
	// over the text, or text that is there but not shown.
	Altered []Area
	// Pictures are where a page of live text has images, or shapes that may be letters.
	Pictures []Area
	// Aslant is the text that runs at an angle to the page, as a stamp may, in the order drawn. It is not in Glyphs.
	Aslant string
	// Strokes are the straight lines: table rules and strikes alike. Only position tells them apart.
	Strokes []Stroke
	// NeedsOCR says why Glyphs or Strokes do not show all that a person would see; empty if they do.
	NeedsOCR Gap
	// Drawable is set on a page that needs OCR, if Draw gives all of it but its live text.
	Drawable bool
	// Loose is set on a page that was scanned or sent by itself, and so may be out of order or come twice.
	Loose bool
	// OCR is set when the glyphs were recognised from an image of the page.
	OCR bool
	// PixelStrokes is set when the strokes were found in an image of the page.
	PixelStrokes bool
}

// Gap is a reason why a page cannot be read from its text layer alone.
type Gap string

// The gaps.
const (
	NoText        Gap = "no_text"        // a scan, or glyphs drawn as outlines
	GarbledText   Gap = "garbled_text"   // the fonts do not say which characters they draw
	PartlyPicture Gap = "partly_picture" // there is live text, but rules, strikes or more text may be pixels or shapes
)

// Glyph is one character. Spaces may or may not be present: some writers leave a gap instead.
type Glyph struct {
	Char rune
	// Unsure is set on a character that OCR could not settle, or that its font does not name (U+FFFD).
	Unsure bool
	// Shapeless is set where the file names a font of many characters without including it.
	Shapeless   bool
	Left, Right float64 // the advance, not the ink
	Baseline    float64
	Size        float64
}

// Unread is how a reading writes a character that is not known. U+FFFD would look like broken text.
const Unread = '□'

// MarkUnread returns the page with Unread for each such character.
func (p Page) MarkUnread() Page {
	unknown := func(g Glyph) bool { return g.Char == utf8.RuneError }
	if !slices.ContainsFunc(p.Glyphs, unknown) {
		return p
	}
	p.Glyphs = slices.Clone(p.Glyphs)
	for i, g := range p.Glyphs {
		if unknown(g) {
			p.Glyphs[i].Char = Unread
		}
	}
	return p
}

// Stroke is a horizontal or vertical line, with X0 <= X1 and Y0 <= Y1.
type Stroke struct {
	X0, Y0, X1, Y1 float64
}

// Area is a rectangle, with X0 <= X1 and Y0 <= Y1.
type Area struct {
	X0, Y0, X1, Y1 float64
}

// Overlaps reports whether two areas share any of their insides.
func (a Area) Overlaps(b Area) bool { return a.X0 < b.X1 && b.X0 < a.X1 && a.Y0 < b.Y1 && b.Y0 < a.Y1 }

// Area is where most of the glyph's ink is.
func (g Glyph) Area() Area { return Area{g.Left, g.Baseline - 0.75*g.Size, g.Right, g.Baseline} }

func (g Glyph) middle() point { return point{(g.Left + g.Right) / 2, g.Baseline - 0.3*g.Size} }

// MaxTypeSize is the size in points beyond which text is a watermark or a stamp. The title is 18, the watermark 52.
const MaxTypeSize = 26

// IsType reports whether the glyph is a character of the page's text, rather than a space or a watermark.
func (g Glyph) IsType() bool { return g.Char != ' ' && g.Size < MaxTypeSize }

// UnsureShare returns how much of the page's text is unsure.
func (p Page) UnsureShare() float64 {
	unsure := 0
	for _, g := range p.Glyphs {
		if g.Unsure {
			unsure++
		}
	}
	return float64(unsure) / float64(max(1, len(p.Glyphs)))
}

// IsIllegible reports whether too much is unsure for the rest to be of use. Struck text alone can make a third so.
func (p Page) IsIllegible() bool { return p.UnsureShare() > 0.45 }
