package ocr

import (
	"image"
	"math"
	"math/cmplx"
	"slices"
)

// slot is the place of one glyph.
type slot struct {
	ink         image.Rectangle
	left, right float64 // the advance
	em          float64
	wide        bool // a syllable, which takes an em, rather than ASCII, which takes half
	repaired    bool // a strike was lifted off it, which may have taken a stroke along
}

// profile is a stretch of a line, column by column.
type profile struct {
	text    plane
	area    image.Rectangle
	columns []column
	// barred counts, for each row, the columns before each that have ink in it or just beside it.
	barred [][]uint16
}

// column is the ink in one column of pixels; top equals bottom where there is none.
type column struct {
	top, bottom int
	weight      float64 // in pixels of full black
}

func profileOf(text plane, area image.Rectangle) profile {
	p := profile{text: text, area: area, columns: make([]column, area.Dx())}
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x, v := range text.row(y)[area.Min.X:area.Max.X] {
			if c := &p.columns[x]; v >= textInk {
				if c.weight == 0 {
					c.top = y
				}
				c.bottom, c.weight = y+1, c.weight+float64(v)/255
			}
		}
	}
	return p
}

// weight is the ink in a column, counted from the start of the profile.
func (p profile) weight(x int) float64 {
	if x < 0 || x >= len(p.columns) {
		return 0
	}
	return p.columns[x].weight
}

// ink returns the bounds on the sheet of the ink in some columns.
func (p profile) ink(from, to int) image.Rectangle {
	var bounds image.Rectangle
	for x := max(from, 0); x < min(to, len(p.columns)); x++ {
		switch c := p.columns[x]; {
		case c.weight == 0:
		case bounds.Max.X == 0:
			bounds = image.Rect(p.area.Min.X+x, c.top, p.area.Min.X+x+1, c.bottom)
		default:
			bounds.Min.Y, bounds.Max.Y, bounds.Max.X = min(bounds.Min.Y, c.top),
				max(bounds.Max.Y, c.bottom), p.area.Min.X+x+1
		}
	}
	return bounds
}

// phrases cuts a line at its wide gaps, where the size of the type may change.
func phrases(text plane, line image.Rectangle, minGap int) []profile {
	whole := profileOf(text, line)
	inked := make([]uint8, len(whole.columns))
	for x, c := range whole.columns {
		inked[x] = uint8(min(c.bottom, 1))
	}
	var found []profile
	for _, r := range bridged(runs(inked, 1, 1), minGap) {
		found = append(found, profile{text: text, area: whole.ink(r.from, r.to), columns: whole.columns[r.from:r.to]})
	}
	return found
}

// isBarcode reports whether most columns are solid from top to bottom.
func (p profile) isBarcode() bool {
	solid, inked := 0, 0
	for _, c := range p.columns {
		if c.weight > 0 {
			inked++
		}
		if c.weight > 0.3*float64(p.area.Dy()) && 10*(c.bottom-c.top) > 9*p.area.Dy() {
			solid++
		}
	}
	return p.area.Dx() > 3*p.area.Dy() && 2*solid > inked
}

// rhythm measures how regularly gaps come at every em and half em.
func (p profile) rhythm(em float64) float64 {
	step, phase := cmplx.Rect(1, 2*math.Pi/em), complex(1, 0)
	var whole, half complex128
	for _, c := range p.columns {
		if c.weight == 0 {
			whole, half = whole+phase, half+phase*phase
		}
		phase *= step
	}
	return cmplx.Abs(whole)/2 + cmplx.Abs(half)
}

// findEm returns the em within a range that best fits some phrases.
func findEm(phrases []profile, least, most float64) (em, rhythm float64) {
	em = (least + most) / 2
	for try := least; try <= most; try *= 1.004 {
		sum := 0.0
		for _, p := range phrases {
			sum += p.rhythm(try)
		}
		if sum > rhythm {
			em, rhythm = try, sum
		}
	}
	return em, rhythm
}

// em returns the size of a phrase's type. A short phrase is taken for body text unless its line is too tall.
func (p profile) em(bodyEm float64, bodyHeight, lineHeight int) float64 {
	perPixel := bodyEm / float64(bodyHeight)
	byHeight := perPixel * float64(p.area.Dy())
	if isShort := float64(p.area.Dx()) < 5*max(byHeight, 0.7*bodyEm); isShort || byHeight < 0.6*bodyEm {
		if byLine := perPixel * float64(lineHeight); byLine > 1.25*bodyEm && byHeight > 0.7*byLine {
			return byLine
		}
		return bodyEm
	}
	em, rhythm := findEm([]profile{p}, 0.86*byHeight, 1.12*byHeight)
	if byHeight > 1.2*bodyEm || rhythm > 1.5*p.rhythm(bodyEm) {
		return em
	}
	return bodyEm
}

// isFolio reports whether a phrase is where the page number is, and as short. Its bold figures run together.
func (p profile) isFolio(em float64) bool {
	return 5*p.area.Min.Y > 4*p.text.height && 10*abs(p.area.Min.X-p.text.width/2) < p.text.width &&
		float64(p.area.Dx()) < 3*em
}

// slotsByPitch cuts a phrase into halves and wholes of an em, by the cheapest path along it.
func (p profile) slotsByPitch(em float64, allHalves bool) []slot {
	p = p.withBars()
	pitches := []float64{em / 2, em}
	if allHalves {
		pitches = pitches[:1]
	}
	type step struct {
		cost float64
		from int
	}
	// Positions are counted from a margin before the ink, in which the first slot may begin.
	margin := int(em * 0.6)
	best := make([]step, len(p.columns)+2*margin)
	for x := margin + 1; x < len(best); x++ {
		best[x].cost = math.Inf(1)
		for _, pitch := range pitches {
			for width := int(pitch) - 1; width <= int(pitch)+2 && width <= x; width++ {
				drift := float64(width) - pitch
				cost := best[x-width].cost + 0.12*drift*drift + p.slotCost(x-width-margin, x-margin, pitch == em, em)
				if cost < best[x].cost {
					best[x] = step{cost, x - width}
				}
			}
		}
	}
	end := margin + len(p.columns)
	for x := end; x < len(best); x++ {
		if best[x].cost < best[end].cost {
			end = x
		}
	}
	var slots []slot
	for x := end; x > margin; x = best[x].from {
		from, to := best[x].from-margin, x-margin
		if ink := p.ink(from, to); !ink.Empty() {
			slots = append(slots, slot{
				ink: ink, left: float64(p.area.Min.X + from), right: float64(p.area.Min.X + to), em: em,
				wide: float64(ink.Dx()) > 0.53*em && float64(to-from) > 0.75*em,
			})
		}
	}
	slices.Reverse(slots)
	return slots
}

// slotCost says how unlike one glyph, or one space, some columns are.
func (p profile) slotCost(from, to int, whole bool, em float64) float64 {
	const syllableHeight = 0.845
	cost := min(p.weight(to-1), p.weight(to), 6)
	ink := p.ink(from, to)
	if ink.Empty() {
		return cost
	}
	height, width := float64(ink.Dy())/em, float64(ink.Dx())/em
	offCentre := math.Abs(float64(ink.Min.X+ink.Max.X-2*p.area.Min.X-from-to)) / 2 / em
	switch {
	case whole && (width < 0.53 || height < 0.52):
		return cost + 1.5
	case whole && (height < syllableHeight || 10*ink.Dy() < 9*p.area.Dy()) && p.isTwoDigits(ink):
		return cost + 8 // more than cutting them apart where they touch
	case whole:
		return cost + 0.5 + 4*offCentre
	case height > syllableHeight && !p.isBracket(ink):
		return cost + 2 // the vowel of a syllable such as 이
	case height > 0.62:
		return cost + 2*offCentre
	case height > 0.38:
		return cost + 0.6 // a star, or else the consonant of such a syllable
	}
	return cost + 0.2
}

// isTwoDigits tells low ink that is as tall in each half from a low syllable such as 호 or 등, which has a bar
// right across it.
func (p profile) isTwoDigits(ink image.Rectangle) bool {
	from, to := ink.Min.X-p.area.Min.X, ink.Max.X-p.area.Min.X
	isTall := func(from, to int) bool { return 10*p.ink(from, to).Dy() >= 9*ink.Dy() }
	if middle := (from + to) / 2; !isTall(from, middle-2) || !isTall(middle+2, to) {
		return false
	}
	for y := ink.Min.Y; y < ink.Max.Y; y++ {
		if before := p.barred[y-p.area.Min.Y]; 20*int(before[to]-before[from]) >= 19*ink.Dx() {
			return false
		}
	}
	return true
}

// withBars returns the profile with barred filled in.
func (p profile) withBars() profile {
	for y := p.area.Min.Y; y < p.area.Max.Y; y++ {
		rows := [3][]uint8{}
		for i := range rows {
			rows[i] = p.text.row(min(max(y+i-1, 0), p.text.height-1))[p.area.Min.X:]
		}
		before := make([]uint16, len(p.columns)+1)
		for x := range p.columns {
			if before[x+1] = before[x]; max(rows[0][x], rows[1][x], rows[2][x]) >= textInk {
				before[x+1]++
			}
		}
		p.barred = append(p.barred, before)
	}
	return p
}

// isBracket reports whether tall ink is narrow, and curved or slanting.
func (p profile) isBracket(ink image.Rectangle) bool {
	heaviest := 0.0
	for _, c := range p.columns[ink.Min.X-p.area.Min.X : ink.Max.X-p.area.Min.X] {
		heaviest = max(heaviest, c.weight)
	}
	return heaviest < 0.62*float64(ink.Dy()) && 8*ink.Dx() < 5*ink.Dy()
}
