package ocr

import (
	"math"
	"slices"
)

// A glyph is compared, and shown to Tesseract, as a square patch in which an em is patchEm pixels.
const (
	patchEm   = 32
	patchSide = 44
)

type patch [patchSide * patchSide]uint8

// figure is a glyph scaled to a patch and centred on its centre of mass, which is exact to a fraction of a pixel.
type figure struct {
	sharp, soft patch
	mass        float64
	em          float64 // on the sheet
	// The ink's bounds from the centre of mass, and that centre's drop below the middle of the line, in ems.
	left, right, top, bottom, drop float64
	wide, repaired                 bool
}

func (f *figure) width() float64  { return f.right - f.left }
func (f *figure) height() float64 { return f.bottom - f.top }

func figureOf(text plane, s slot, lineMiddle float64) *figure {
	area := s.ink.Inset(-1).Intersect(text.bounds())
	ink := newPlane(area.Dx(), area.Dy())
	var mass, sumX, sumY float64
	for y := range ink.height {
		copy(ink.row(y), text.row(area.Min.Y + y)[area.Min.X:])
		for x, v := range ink.row(y) {
			mass, sumX, sumY = mass+float64(v), sumX+float64(v)*float64(x), sumY+float64(v)*float64(y)
		}
	}
	scale := s.em / patchEm
	x, y := sumX/mass, sumY/mass
	centreX, centreY := float64(area.Min.X)+x+0.5, float64(area.Min.Y)+y+0.5
	f := &figure{
		mass: mass / scale / scale, em: s.em, wide: s.wide, repaired: s.repaired, drop: (centreY - lineMiddle) / s.em,
		left: (float64(s.ink.Min.X) - centreX) / s.em, right: (float64(s.ink.Max.X) - centreX) / s.em,
		top: (float64(s.ink.Min.Y) - centreY) / s.em, bottom: (float64(s.ink.Max.Y) - centreY) / s.em,
	}
	for i := range f.sharp {
		u, v := x+float64(i%patchSide-patchSide/2)*scale, y+float64(i/patchSide-patchSide/2)*scale
		f.sharp[i] = ink.sample(u, v)
	}
	for i := patchSide + 1; i < len(f.soft)-patchSide-1; i++ {
		sum := 0
		for _, row := range [...]int{i - patchSide, i, i + patchSide} {
			sum += int(f.sharp[row-1]) + int(f.sharp[row]) + int(f.sharp[row+1])
		}
		f.soft[i] = uint8(sum / 9)
	}
	return f
}

// sample interpolates between pixels.
func (p plane) sample(u, v float64) uint8 {
	if u < -1 || v < -1 || u > float64(p.width) || v > float64(p.height) {
		return 0
	}
	x, y := int(u+1)-1, int(v+1)-1
	fx, fy := u-float64(x), v-float64(y)
	return uint8((float64(p.at(x, y))*(1-fx)+float64(p.at(x+1, y))*fx)*(1-fy) +
		(float64(p.at(x, y+1))*(1-fx)+float64(p.at(x+1, y+1))*fx)*fy)
}

// distance is the difference of two figures that agree in size, place and weight, and limit for any others.
func (f *figure) distance(g *figure, limit int) int {
	if f.wide != g.wide || f.repaired != g.repaired || math.Abs(f.width()-g.width()) > 0.12 ||
		math.Abs(f.height()-g.height()) > 0.12 ||
		math.Abs(f.drop-g.drop) > 0.18 || math.Abs(f.mass-g.mass) > 0.3*f.mass {
		return limit
	}
	return f.difference(g, limit)
}

// isSetLike reports whether two figures are in type of one size and weight.
func (f *figure) isSetLike(g *figure) bool {
	return math.Abs(f.em-g.em) < 0.03*f.em && math.Abs(f.height()-g.height()) < 0.04 &&
		math.Abs(f.mass-g.mass) < 0.2*g.mass
}

// difference is the greatest local difference in darkness, or limit if that is less. Syllables such as
// 을 and 올 differ in one short stroke, which an average over the patch would hide.
func (f *figure) difference(g *figure, limit int) int {
	// The same glyph prints heavier in one place than in another.
	gain, worst := int(256*f.mass/g.mass), 0
	for i := range f.soft {
		i = (i + len(f.soft)*2/5) % len(f.soft) // from near the middle, where a difference shows soonest
		d := int(f.soft[i]) - int(g.soft[i])*gain>>8
		if worst = max(worst, d, -d); worst >= limit {
			return limit
		}
	}
	return worst
}

// shape is one glyph of the document's font, however often it is printed.
type shape struct {
	*figure
	tolerance int
	// sightings counts where it is printed, and afterDigit those of them that follow what may be a digit.
	sightings, afterDigit int
	// beforeSyllable counts those that a syllable follows closely, as one does the figures of a date or a sum.
	beforeSyllable int
	// shown counts its appearances in strips, wanted those still to come, and votes what Tesseract made of them.
	shown, wanted int
	votes         map[rune]tally
	verdict
}

// shapeSet gathers the figures that look alike.
type shapeSet struct {
	all []*shape
}

// maxCompared bounds the work for each glyph of a noisy scan, where few figures repeat. The common
// glyphs are among the first.
const maxCompared = 4000

func (set *shapeSet) add(f *figure, tolerance int) *shape {
	var nearest *shape
	least := tolerance
	for _, s := range set.all[:min(len(set.all), maxCompared)] {
		if d := s.distance(f, least); d < least {
			nearest, least = s, d
		}
	}
	if nearest == nil {
		nearest = &shape{figure: f, tolerance: tolerance}
		set.all = append(set.all, nearest)
	}
	nearest.absorb(f)
	return nearest
}

// absorb keeps a running mean, in which a scan's noise cancels out.
func (s *shape) absorb(f *figure) {
	const enough = 8
	if s.sightings++; s.sightings == 1 || s.sightings > enough {
		return
	}
	n := s.sightings
	for i := range s.sharp {
		s.sharp[i] = uint8((int(s.sharp[i])*(n-1) + int(f.sharp[i]) + n/2) / n)
		s.soft[i] = uint8((int(s.soft[i])*(n-1) + int(f.soft[i]) + n/2) / n)
	}
	s.mass += (f.mass - s.mass) / float64(n)
	s.drop += (f.drop - s.drop) / float64(n)
}

// patchEdge returns the pixel boundary of a patch that lies so many ems from its centre.
func patchEdge(ems float64) int {
	return min(max(patchSide/2+int(math.Round(ems*patchEm)), 0), patchSide)
}

// inked returns the share of a part of the ink's bounds that is dark. The part is in hundredths.
func (f *figure) inked(x0, y0, x1, y1 int) float64 {
	x := func(percent int) int { return patchEdge(f.left + f.width()*float64(percent)/100) }
	y := func(percent int) int { return patchEdge(f.top + f.height()*float64(percent)/100) }
	sum, count := 0, 0
	for row := y(y0); row < y(y1); row++ {
		for column := x(x0); column < x(x1); column++ {
			sum, count = sum+int(f.sharp[row*patchSide+column]), count+1
		}
	}
	return float64(sum) / 255 / float64(max(count, 1))
}

// isSquareMetre reports whether the figure could be ㎡, which Tesseract does not know: three stems
// that stop short of the top, and a mark above the last.
func (f *figure) isSquareMetre() bool {
	stems := func(down float64) int {
		y := min(max(patchSide/2+int((f.top+down*f.height())*patchEm), 0), patchSide-1)
		row := f.sharp[y*patchSide : (y+1)*patchSide]
		return len(runs(row, slices.Max(row)/2+1, 1))
	}
	return f.wide && !f.repaired && stems(0.6) == 3 && stems(0.78) == 3 &&
		f.inked(0, 0, 40, 12) < 0.1 && f.inked(65, 0, 100, 25) > 0.04
}

// isStar reports whether the ink is solid at its centre and alike on either side.
func (f *figure) isStar() bool {
	return f.inked(38, 38, 62, 62) > 0.4 && math.Abs(f.left+f.right) < 0.05 &&
		math.Abs(f.top+f.bottom) < 0.06
}

// symbol names the marks that Tesseract's Korean model lacks or drops, from their geometry; 0 if it is none.
func (f *figure) symbol() rune {
	width, height := f.width(), f.height()
	middle := f.drop + (f.top+f.bottom)/2
	switch {
	case f.wide:
		return 0
	case height < 0.17 && width > 0.22 && width > 2*height && math.Abs(middle) < 0.17:
		return '-'
	case width < 0.26 && height < 0.42 && middle > 0.2:
		if height > 1.3*width && height > 0.19 {
			return ','
		}
		return '.'
	case height > 0.28 && height < 0.55 && width > 0.23 && width > 0.6*height && middle < 0.12 && f.isStar():
		return '*'
	case height > 0.65 && width > 0.2:
		return f.tallSymbol()
	}
	return 0
}

func (f *figure) tallSymbol() rune {
	isHeavy := f.width() > 0.27 && f.mass/255 > 0.09*patchEm*patchEm && f.inked(0, 0, 100, 12) > 0.45 &&
		f.inked(0, 88, 100, 100) > 0.45
	// A bold 3 is as heavy as a bracket, but has a waist, so three strokes cross its middle.
	isHeavy = isHeavy && f.crossings(0.45) < 3
	switch {
	case isHeavy && f.inked(8, 10, 35, 90) > 0.75 && f.inked(70, 30, 100, 70) < 0.1:
		return '【'
	case isHeavy && f.inked(65, 10, 92, 90) > 0.75 && f.inked(0, 30, 30, 70) < 0.1:
		return '】'
	case f.inked(0, 0, 45, 30) < 0.02 && f.inked(55, 70, 100, 100) < 0.02 && f.inked(0, 35, 20, 50) < 0.02 &&
		f.inked(80, 50, 100, 65) < 0.02 &&
		f.inked(70, 0, 100, 15) > 0.2 && f.inked(0, 85, 30, 100) > 0.2:
		return '/'
	}
	return 0
}

// crossings counts the strokes that a vertical line meets, at a share of the way across the ink.
func (f *figure) crossings(across float64) int {
	x := min(patchEdge(f.left+across*f.width()), patchSide-1)
	column := make([]uint8, patchSide)
	for y := range column {
		column[y] = f.sharp[y*patchSide+x]
	}
	return len(runs(column, slices.Max(column)/2+1, 1))
}
