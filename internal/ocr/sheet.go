package ocr

import (
	"image"
	"slices"

	"github.com/deedcheck/deedcheck/internal/pdfpage"
)

// Sheet is a picture of one page, at any resolution and in any pose.
type Sheet struct {
	// Picture is all of the page but for Text.
	Picture *image.RGBA
	// Text is the lettering, if it could be drawn apart, and Outlines the places in it of single glyphs.
	Text     *image.Gray
	Outlines []image.Rectangle
}

// Every sheet is straightened to the size of A4 at 300 dpi, and measured as if it were A4.
const (
	sheetSide      = 2480
	pixelsPerPoint = sheetSide / 595.0
)

// upright is a sheet set straight.
type upright struct {
	// dark and red are the picture, and lettering the text that was drawn apart, if any.
	dark, red, lettering plane
	outlines             []image.Rectangle
	// ruling is set once the lines have been found, and wiped from dark.
	ruling
}

// straightened sets the sheet in pose, or if that is nil in the pose that it finds.
func (s Sheet) straightened(pose *Pose) upright {
	dark, red := inks(s.Picture)
	var lettering plane
	// A scanner's own invisible text draws nothing.
	if s.Text != nil {
		if lettering = darknessOfGrey(s.Text); slices.Max(lettering.pix) < textInk {
			lettering = plane{}
		}
	}
	if pose == nil {
		found := findPose(overlaid(dark, lettering))
		pose = &found
	}
	size := pose.size(dark.bounds().Size(), sheetSide)
	var u upright
	if lettering.pix != nil {
		size = pose.size(lettering.bounds().Size(), sheetSide)
		u.lettering = pose.straighten(lettering, size)
		for _, outline := range s.Outlines {
			u.outlines = append(u.outlines, pose.pixelsOf(outline, lettering.bounds().Size(), size))
		}
	}
	u.dark = pose.straighten(dark, size)
	if slices.Max(red.pix) >= redInk {
		u.red = pose.straighten(red, size)
	}
	return u
}

func (u upright) isNoise() bool {
	count := 0
	for _, p := range []plane{u.dark, u.red, u.lettering} {
		for y := range p.height {
			count += len(runs(p.row(y), lineInk, 1))
		}
	}
	return count > maxPageRuns
}

// overlaid returns both layers in one, at the resolution at which a pose is found.
func overlaid(dark, lettering plane) plane {
	if lettering.pix == nil {
		return dark
	}
	size := Pose{}.size(dark.bounds().Size(), PoseSide)
	both := newPlane(size.X, size.Y)
	for _, layer := range []plane{dark, lettering} {
		for i, v := range (Pose{}).straighten(layer, size).pix {
			both.pix[i] = max(both.pix[i], v)
		}
	}
	return both
}

// text returns the lettering and whatever else is darker than the watermark. It spends u.dark.
func (u upright) text() plane {
	const watermark = 50
	var counts [256]int
	for _, v := range u.dark.pix {
		counts[v]++
	}
	// A faint or blurred scan is brought up until the darkest tenth of its ink is black.
	inked, black := 0, 255
	for _, count := range counts[2*watermark:] {
		inked += count
	}
	for darker := counts[black]; darker < inked/10; darker += counts[black] {
		black--
	}
	var levels [256]uint8
	for v := watermark; v < len(levels); v++ {
		levels[v] = uint8(min(255, (v-watermark)*255/(max(black, 150)-watermark)))
	}
	for i, v := range u.dark.pix {
		u.dark.pix[i] = levels[v]
	}
	// Where the lettering is apart, all that the picture has near a strike is what is left of the strike.
	for _, strike := range u.strikes {
		if crosses(strike, u.lettering) {
			u.dark.erase(strike.area.Inset(-6))
		}
	}
	for i, v := range u.lettering.pix {
		u.dark.pix[i] = max(u.dark.pix[i], v)
	}
	return u.dark
}

// markMended marks the slots that a strike was lifted off, and drops those that are only its shreds.
func (u upright) markMended(slots []slot) []slot {
	for _, strike := range u.strikes {
		for i, s := range slots {
			if strike.area.Overlaps(s.ink.Inset(-2)) && inkBounds(u.lettering, s.ink).Empty() {
				slots[i].repaired = true
			}
		}
	}
	return slices.DeleteFunc(slots, func(s slot) bool { return s.repaired && float64(s.ink.Dy()) < s.em/5 })
}

// strokes returns the lines in points.
func (r ruling) strokes(scale float64) []pdfpage.Stroke {
	var strokes []pdfpage.Stroke
	for _, b := range slices.Concat(r.horizontals, r.strikes) {
		y := b.middle() * scale
		strokes = append(strokes,
			pdfpage.Stroke{X0: float64(b.area.Min.X) * scale, Y0: y, X1: float64(b.area.Max.X) * scale, Y1: y})
	}
	for _, b := range r.verticals {
		x := b.middle() * scale
		strokes = append(strokes,
			pdfpage.Stroke{X0: x, Y0: float64(b.area.Min.X) * scale, X1: x, Y1: float64(b.area.Max.X) * scale})
	}
	return strokes
}

// WithStrokes returns a page of live text with its rules and strikes taken from a picture of it.
func WithStrokes(page pdfpage.Page, sheet Sheet) pdfpage.Page {
	u := sheet.straightened(&Pose{Turns: page.Turns})
	if u.isNoise() {
		return page
	}
	page.Strokes = findRuling(u.dark, u.red, u.lettering).strokes(page.Width / float64(u.dark.width))
	page.NeedsOCR, page.PixelStrokes = "", true
	return page
}
