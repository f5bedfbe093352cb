package ocr

import "slices"

// Flaw is the likeliest reason why a picture could not be read, should it turn out so.
type Flaw string

// The flaws. A picture with none may still be of something else.
const (
	TooFar  Flaw = "picture_too_far"
	TooDark Flaw = "picture_too_dark"
	Blurred Flaw = "picture_blurred"
	CutOff  Flaw = "picture_cut_off"
)

// flaw judges a sheet whose darkest ink is black.
func (u upright) flaw(black int) Flaw {
	const fewestPixels, dimmest, faintest = 900, 70, 110
	switch {
	case u.lettering.pix != nil:
		return ""
	case u.light < dimmest:
		return TooDark
	case u.span < fewestPixels:
		return TooFar
	case black < faintest && !u.dark.isBlank(hairlineInk):
		return Blurred
	case u.runsOut():
		return CutOff
	}
	return ""
}

// runsOut reports whether a table's rules reach the edge of the picture.
func (u upright) runsOut() bool {
	const edge = 0.006
	var ends []point
	for _, b := range u.horizontals {
		ends = append(ends, point{float64(b.area.Min.X), b.middle()}, point{float64(b.area.Max.X), b.middle()})
	}
	for _, b := range u.verticals {
		ends = append(ends, point{b.middle(), float64(b.area.Min.X)}, point{b.middle(), float64(b.area.Max.X)})
	}
	return len(slices.DeleteFunc(ends, func(end point) bool {
		at := u.pose.source(point{end.x * poseSide / sheetSide, end.y * poseSide / sheetSide})
		return min(at.x, at.y, 1-at.x, 1-at.y) > edge
	})) >= 2
}
