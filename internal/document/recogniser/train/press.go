package main

import (
	"cmp"
	"image"
	"math"
	"slices"
	"strings"

	"golang.org/x/image/vector"

	"github.com/deedcheck/deedcheck/internal/document/recogniser"
)

// press prints lines, each in a font of its own that it derives from a real one.
type press struct {
	dice
	serif, gothic, pixel family
	vector.Rasterizer
}

// letter is a character as it was set.
type letter struct {
	char     rune
	min, max point
	spaced   bool
	struck   bool
}

// lookalikes are read as the commoner character.
var lookalikes = map[rune]rune{'‘': '\'', '’': '\'', '“': '"', '”': '"', '–': '-', '∼': '~', 'l': '1'}

// style is how one line is set. Lengths are in ems.
type style struct {
	korean, latin    *face
	fixed, pixelated bool
	tracking, space  float64
	// weight thickens upright and level strokes.
	weight             point
	narrow, latinScale float64
	latinRise          float64
	slant, tilt        float64
}

func (p *press) style() style {
	from, s := p.serif, style{fixed: p.chance(0.85)}
	if s.pixelated = p.chance(0.07); s.pixelated {
		from, s.fixed = p.pixel, p.chance(0.2)
	} else if p.chance(0.33) {
		from, s.fixed = p.gothic, p.chance(0.2)
	}
	if s.korean = pick(p.dice, from.korean); p.chance(0.5) {
		s.latin = s.korean
	} else {
		s.latin = pick(p.dice, from.latin)
	}
	s.space, s.narrow = 0.5, p.between(0.92, 1.08)
	if !s.fixed {
		s.tracking, s.space, s.narrow = p.between(-0.13, 0.06), p.between(0.25, 0.45), p.between(0.85, 1.05)
	}
	weight := p.between(-0.007, 0.005)
	if p.chance(0.15) {
		weight = p.between(0.005, 0.022) // the registry makes bold by stroking its outlines
	}
	s.weight = point{weight + p.between(-0.004, 0.002), weight + p.between(0, 0.006)}
	s.latinScale, s.latinRise = p.between(0.92, 1.12), p.between(-0.03, 0.05)
	s.slant, s.tilt = 0.015*p.NormFloat64(), 0.003*p.NormFloat64()
	return s
}

// set returns the polygons of a line in ems, and where each letter is.
func (p *press) set(text []rune, s style) (polygons [][]point, letters []letter) {
	pen, spaced := 0.0, false
	for _, char := range text {
		if char == ' ' {
			pen, spaced = pen+s.space, true
			continue
		}
		o, size, rise, pitch := s.korean.outline(char), point{s.narrow, 1}, 0.0, 1.0
		if char < 128 {
			o, size, rise, pitch = s.latin.outline(char), point{s.narrow * s.latinScale, s.latinScale}, s.latinRise, 0.5
		}
		if o == nil {
			continue
		}
		// Fonts differ most in how high they set these.
		if char == '*' || char == '-' || char == '~' {
			rise = rise + p.between(-0.02, 0.02) - (o.middle()+0.36)*-size.y*p.Float64()
		}
		advance := o.advance*size.x + s.tracking*pitch
		if s.fixed {
			if advance = pitch; o.advance*size.x > pitch && char < 128 {
				size.x = pitch / o.advance * p.between(0.97, 1.1)
			}
		}
		l := letter{char: char, min: point{math.Inf(1), math.Inf(1)}, max: point{math.Inf(-1), math.Inf(-1)},
			spaced: spaced}
		if !recogniser.IsSyllable(char) && !strings.ContainsRune(recogniser.Symbols, char) {
			l.char = cmp.Or(lookalikes[char], recogniser.Unknown)
		}
		left, bend := pen+(advance-o.advance*size.x)*p.between(0.2, 0.7), p.bend()
		for _, contour := range o.contours {
			polygon := make([]point, len(contour))
			for i, c := range contour {
				at := bend(c.at)
				at = point{left + at.x*size.x + c.out.x*s.weight.x, at.y*size.y - rise + c.out.y*s.weight.y}
				at = point{at.x + s.slant*at.y, at.y + s.tilt*at.x}
				polygon[i] = at
				l.min = point{min(l.min.x, at.x), min(l.min.y, at.y)}
				l.max = point{max(l.max.x, at.x), max(l.max.y, at.y)}
			}
			polygons = append(polygons, polygon)
		}
		letters, pen, spaced = append(letters, l), pen+advance, false
	}
	return polygons, letters
}

// middle is halfway up the glyph's ink.
func (o *outline) middle() float64 {
	top, bottom := math.Inf(1), math.Inf(-1)
	for _, c := range slices.Concat(o.contours...) {
		top, bottom = min(top, c.at.y), max(bottom, c.at.y)
	}
	return (top + bottom) / 2
}

// bend returns a smooth distortion, which moves the parts of a syllable as another designer might.
func (p *press) bend() func(point) point {
	var k [16]float64
	for i, strength := 0, p.between(0.006, 0.024); i < len(k); i++ {
		k[i] = strength * p.NormFloat64()
	}
	// wave is a triangular one from -1 to 1, which is much quicker than a sine.
	wave := func(t float64) float64 { return 4*math.Abs(t-math.Floor(t)-0.5) - 1 }
	phase := point{p.Float64(), p.Float64()}
	return func(at point) point {
		x, y := 2*at.x-1, 2*at.y+0.7
		return point{
			at.x + k[0]*x + k[1]*(1-x*x) + k[2]*x*y + k[3]*y*(1-x*x) + k[4]*wave(0.7*x+phase.x)/2 + k[5]*y/2,
			at.y + k[6]*y + k[7]*(1-y*y) + k[8]*x*y + k[9]*x*(1-y*y) + k[10]*wave(0.7*y+phase.y)/2 + k[11]*x/2 +
				k[12]/2,
		}
	}
}

// print returns a made-up line as a picture of it would be, with its letters in the line's columns.
func (p *press) print() (*recogniser.Line, []letter) {
	s := p.style()
	polygons, letters := p.set(p.text(), s)
	if len(letters) == 0 {
		return p.print()
	}
	top, bottom, left, right := math.Inf(1), math.Inf(-1), letters[0].min.x, letters[len(letters)-1].max.x
	for _, l := range letters {
		top, bottom = min(top, l.min.y), max(bottom, l.max.y)
	}
	if p.chance(0.08) { // lines set so close that the next one shows
		others, _ := p.set(p.text(), s)
		lead := p.between(0.93, 1.1) * pick(p.dice, []float64{-1, 1})
		for _, polygon := range others {
			for i := range polygon {
				polygon[i].y += lead
			}
		}
		polygons = append(polygons, others...)
	}
	if p.chance(0.04) { // the blank of a form
		from, y := p.between(left-1, right), bottom+p.between(0, 0.1)
		to := from + p.between(1, 8)
		polygons, bottom = append(polygons, []point{{from, y}, {from, y + 0.05}, {to, y + 0.05}, {to, y}}), y+0.05
	}
	// The reader's idea of a line's ink is a little off, takes in dirt, and is never much lower than body text.
	short := max(0, p.between(0.6, 0.8)-(bottom-top)) / 2
	top, bottom = top-short+p.between(-0.04, 0.02), bottom+short+p.between(-0.02, 0.04)
	if p.chance(0.1) {
		top, bottom = top-p.between(0, 0.2), bottom+p.between(0, 0.2)
	}
	struck := p.chance(0.2) || len(letters) < 4 && p.chance(0.3)
	if struck {
		left, right = left-0.2, right+0.2
	}
	if left, right = left-p.between(0, 0.05), right+p.between(0, 0.05); p.chance(0.15) {
		left, right = left-p.between(0, 0.6), right+p.between(0, 0.6)
	}

	// Screenshots have about 18 pixels to the em, and prints are drawn at 42.
	const rim = 0.25
	em := pick(p.dice, []float64{p.between(14, 20), p.between(17, 23), p.between(20, 32), p.between(28, 44)})
	if s.pixelated {
		em = p.between(22, 36) // enough to show its pixels
	}
	place := func(at point) point { return point{(at.x - left + rim) * em, (at.y - top + rim) * em} }
	corner, far := place(point{left, top}), place(point{right, bottom})
	paper := p.fill(polygons, place, image.Pt(int(far.x+rim*em)+1, int(far.y+rim*em)+1))
	if struck {
		p.strike(paper, letters, s, place, em)
	}
	line := recogniser.NewLine(p.spoil(paper, em),
		image.Rect(int(corner.x+0.5), int(corner.y+0.5), int(far.x+0.5)+1, int(far.y+0.5)))
	for i, l := range letters {
		letters[i].min.x, letters[i].max.x = line.Column(place(l.min).x), line.Column(place(l.max).x)
	}
	return line, letters
}

func (p *press) fill(polygons [][]point, place func(point) point, size image.Point) *image.Alpha {
	p.Reset(size.X, size.Y)
	for _, polygon := range polygons {
		for i, at := range polygon {
			if at = place(at); i == 0 {
				p.MoveTo(float32(at.x), float32(at.y))
			} else {
				p.LineTo(float32(at.x), float32(at.y))
			}
		}
		p.ClosePath()
	}
	paper := image.NewAlpha(p.Bounds())
	p.Draw(paper, paper.Rect, image.Opaque, image.Point{})
	return paper
}

// strike rules through some or all of the words. A red strike is paler than the ink that it covers.
func (p *press) strike(paper *image.Alpha, letters []letter, s style, place func(point) point, em float64) {
	height, half := p.between(-0.42, -0.22), max(p.between(0.012, 0.04), p.between(0, 0.55)/em)
	ink := p.between(110, 255)
	var bars [][]point
	byWord, struck := p.chance(0.5), true
	for i := range letters {
		l := &letters[i]
		if struck = struck != (l.spaced && p.chance(0.15)); !struck {
			continue
		}
		// A strike is as long as the advance, which leaves a narrow digit well inside it.
		beyond := max(0, 0.5-l.max.x+l.min.x) / 2 * p.between(0.6, 1.2)
		from, to := l.min.x-beyond-p.between(0, 0.08), l.max.x+beyond+p.between(0, 0.08)
		if l.struck = true; i > 0 && letters[i-1].struck && (!l.spaced || !byWord) {
			from, bars = bars[len(bars)-1][0].x, bars[:len(bars)-1]
		}
		a, b := height+s.tilt*from, height+s.tilt*to
		bars = append(bars, []point{{from, a - half}, {to, b - half}, {to, b + half}, {from, a + half}})
	}
	for i, cover := range p.fill(bars, place, paper.Rect.Size()).Pix {
		paper.Pix[i] = uint8(float64(paper.Pix[i]) + (ink-float64(paper.Pix[i]))*float64(cover)/255)
	}
}
