package ocr

import (
	"image"
	"slices"

	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
)

// Sheet is one page: a picture at any resolution and in any pose, or else what Paint made.
type Sheet struct {
	// Picture is all of the page but for Text.
	Picture *image.RGBA
	// Text is the lettering, if it could be drawn apart.
	Text *image.Gray

	painted *upright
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
	// noise is set if it cannot be a page of text.
	noise bool
	// span is how many pixels the picture had across the page in its pose, and light how bright the paper was.
	pose  Pose
	span  float64
	light uint8
	// ruling is set once the lines have been found, and wiped from dark.
	ruling
}

// Pose judges how the page lies from its picture alone, so that it can be shown as it was read.
func (s Sheet) Pose() Pose {
	u, around := s.inked()
	return u.findPose(around)
}

// inked returns the sheet's ink, not yet straightened, and what is behind it.
func (s Sheet) inked() (u upright, around backdrop) {
	around = backdropOf(s.Picture)
	if u.dark, u.red = around.inks(s.Picture); u.red.isBlank(redInk) {
		u.red = plane{}
	}
	// A scanner's own invisible text draws nothing.
	if s.Text != nil {
		if u.lettering = darknessOfGrey(s.Text); u.lettering.isBlank(textInk) {
			u.lettering = plane{}
		}
	}
	return u, around
}

func (u upright) findPose(around backdrop) Pose {
	if u.lettering.pix == nil {
		return findPose(u.dark, around)
	}
	// A page with lettering of its own was printed, and is straight.
	flat := Turned(u.lettering.bounds().Size(), 0)
	both := flat.straighten(u.dark, poseSide).cloned()
	both.overlay(flat.straighten(u.lettering, poseSide), image.Point{})
	return flat.turned(findTurns(both))
}

// straightened sets the sheet as the page's live text is, or else in the pose that it finds.
func (s Sheet) straightened(page pdfpage.Page) upright {
	if s.painted != nil {
		return *s.painted
	}
	u, around := s.inked()
	pose := Turned(u.dark.bounds().Size(), page.Turns)
	if page.NeedsOCR != pdfpage.PartlyPicture {
		pose = u.findPose(around)
	}
	u.pose, u.span = pose, pose.span(u.dark.bounds().Size())
	u.light = around.lightAt(pose.source(point{pose.size.x / 2, pose.size.y / 2}))
	for _, p := range []*plane{&u.dark, &u.red, &u.lettering} {
		if p.pix != nil {
			*p = pose.straighten(*p, sheetSide)
		}
	}
	u.noise = u.isNoise()
	return u
}

func (u upright) isNoise() bool {
	count, inked := 0, 0
	for _, p := range []plane{u.dark, u.red} {
		for y := range p.height {
			for _, r := range runs(p.row(y), lineInk, 1) {
				count, inked = count+1, inked+r.to-r.from
			}
		}
	}
	return count > maxPageRuns || 3*inked > len(u.dark.pix)
}

// watermarkInk is just darker than the watermark.
const watermarkInk = 50

// black returns the darkness of the darkest tenth of the picture's ink, or 0 if it has none.
func (u upright) black() int {
	var counts [256]int
	inked := 0
	for y := range u.dark.height {
		row := u.dark.row(y)
		for _, r := range runs(row, watermarkInk, 1) {
			for _, v := range row[r.from:r.to] {
				counts[v]++
			}
			inked += r.to - r.from
		}
	}
	black := 255
	for darker := counts[black]; darker <= inked/10 && black > 0; darker += counts[black] {
		black--
	}
	return black
}

// develop takes the watermark out of the picture, and brings a faint or blurred one up to black.
func develop(dark plane, black int) {
	var levels [256]uint8
	for v := watermarkInk; v < len(levels); v++ {
		levels[v] = uint8(min(255, (v-watermarkInk)*255/(max(black, 150)-watermarkInk)))
	}
	for y := range dark.height {
		row := dark.row(y)
		for _, r := range runs(row, 1, 1) {
			for x := r.from; x < r.to; x++ {
				row[x] = levels[row[x]]
			}
		}
	}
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
