package ocr

import (
	"image"
	"slices"
	"unicode"

	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
)

// Microsoft Print to PDF leaves a table's text transparent, and shows a picture of it instead. Nothing makes the
// two agree, so each hidden glyph is drawn in its own font and believed only if the picture has the same ink there.

// witness compares hidden glyphs with the picture.
type witness struct {
	// shown is the picture, unruled the same less whatever is near a rule or a strike, and claimed the hidden text.
	shown, unruled, claimed plane
	// offset is where the last glyph was found from its own place.
	offset image.Point
}

func (u upright) witness(shown plane) *witness {
	w := &witness{shown: shown, unruled: shown.cloned(), claimed: u.lettering}
	for _, b := range slices.Concat(u.horizontals, u.strikes) {
		y := int(b.middle())
		w.unruled.erase(image.Rect(b.area.Min.X, y, b.area.Max.X, y+1).Inset(-4))
	}
	for _, b := range u.verticals {
		w.unruled.erase(flip(b.area).Inset(-3))
	}
	return w
}

// placeOf returns the pixels that are a glyph's alone.
func placeOf(g pdfpage.Glyph, scale float64) image.Rectangle {
	const ascent, descent = 0.86, 0.22
	px := func(points float64) int { return int(points*scale + 0.5) }
	return image.Rect(px(g.Left), px(g.Baseline-ascent*g.Size), px(g.Right), px(g.Baseline+descent*g.Size))
}

// bearsOut reports whether the picture shows what is claimed in an area, within two pixels of its place.
func (w *witness) bearsOut(area image.Rectangle) bool {
	const reach = 2
	if w.agrees(area, w.offset) {
		return true
	}
	for i := range (2*reach + 1) * (2*reach + 1) {
		if offset := image.Pt(i%(2*reach+1)-reach, i/(2*reach+1)-reach); w.agrees(area, offset) {
			w.offset = offset
			return true
		}
	}
	return false
}

// agrees reports whether the solid ink of each side has some ink of the other within a pixel. Two printers weigh a
// stroke differently, but only another character has a stroke more.
func (w *witness) agrees(area image.Rectangle, offset image.Point) bool {
	const solid, slips = 170, 2
	missed := 0
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if w.claimed.at(x, y) >= solid && !w.shown.inkedNear(x+offset.X, y+offset.Y) ||
				w.unruled.at(x+offset.X, y+offset.Y) >= solid && !w.claimed.inkedNear(x, y) {
				if missed++; missed > slips {
					return false
				}
			}
		}
	}
	return true
}

func (p plane) inkedNear(x, y int) bool {
	const faint = 30
	for i := range 9 {
		if p.at(x+i%3-1, y+i/3-1) >= faint {
			return true
		}
	}
	return false
}

// vouch adds to a page the hidden glyphs that its picture bears out and wipes them from the picture. The rest stay
// in Hidden, or are an alteration where the picture is blank.
func (u upright) vouch(page *pdfpage.Page, shown plane, scale float64) {
	w := u.witness(shown)
	// A picture may repeat a part of the text that is shown.
	for _, g := range page.Glyphs {
		area := placeOf(g, scale).Inset(-1).Intersect(w.shown.bounds())
		for y := area.Min.Y; y < area.Max.Y && g.IsType(); y++ {
			for x := area.Min.X; x < area.Max.X; x++ {
				if u.dark.at(x, y) > 0 && w.claimed.inkedNear(x, y) {
					u.dark.row(y)[x] = 0
				}
			}
		}
	}
	hidden := page.Hidden
	page.Hidden = nil
	for _, g := range hidden {
		switch area := placeOf(g, scale).Intersect(w.shown.bounds()); {
		case !g.IsType():
			page.Glyphs = append(page.Glyphs, g)
		case w.claimed.pix != nil && w.bearsOut(area):
			page.Glyphs = append(page.Glyphs, g)
			u.dark.erase(area.Add(w.offset).Inset(-1))
		case inkBounds(w.shown, area).Empty() && !inkBounds(w.claimed, area).Empty():
			page.Altered = append(page.Altered, g.Area())
		default:
			page.Hidden = append(page.Hidden, g)
		}
	}
}

// reconcile adds what OCR read on a page of live text. Two accounts of one character that agree are sure; a digit
// that is surely another is an alteration.
func reconcile(page *pdfpage.Page, read []pdfpage.Glyph) {
	unread := page.Hidden
	for _, g := range read {
		middle := (g.Left + g.Right) / 2
		here := func(other pdfpage.Glyph) bool {
			return other.IsType() && other.Left < middle && middle < other.Right && other.Area().Overlaps(g.Area())
		}
		if i := slices.IndexFunc(unread, here); i >= 0 {
			claim := unread[i]
			unread = slices.Delete(unread, i, i+1)
			if claim.Char != g.Char {
				if !g.Unsure && unicode.IsDigit(g.Char) && unicode.IsDigit(claim.Char) {
					page.Altered = append(page.Altered, g.Area())
				}
				claim.Char, claim.Unsure = g.Char, true
			}
			g = claim
		}
		page.Glyphs = append(page.Glyphs, g)
	}
	for _, claim := range unread {
		claim.Unsure = true
		page.Glyphs = append(page.Glyphs, claim)
	}
	page.Hidden = nil
}
