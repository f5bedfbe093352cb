package pdfpage

import (
	"math"
	"unicode/utf8"
)

// textStyle is the part of the text state that outlives a text object.
type textStyle struct {
	font                                                   *font
	size, charSpacing, wordSpacing, stretch, leading, rise float64
	renderMode                                             int
}

// textPosition is where the next glyph goes, and where its line began.
type textPosition struct{ next, line matrix }

func (t *textPosition) set(m matrix) { t.next, t.line = m, m }

func (in *interpreter) executeText(operator []byte, args *operands, scope *scope) {
	style, n := &in.state.textStyle, args.numbers
	var last float64
	if len(n) > 0 {
		last = n[len(n)-1]
	}
	switch string(operator) {
	case "BT":
		in.text.set(identity)
	case "Tc":
		style.charSpacing = last
	case "Tw":
		style.wordSpacing = last
	case "Tz":
		style.stretch = last / 100
	case "TL":
		style.leading = last
	case "Tr":
		style.renderMode = int(last)
	case "Ts":
		style.rise = last
	case "Tf":
		style.font, style.size = in.namedFont(scope, args.name), last
	case "TD":
		style.leading = -last
		fallthrough
	case "Td":
		if len(n) == 2 {
			in.text.set(in.text.line.moved(n[0], n[1]))
		}
	case "Tm":
		if len(n) == 6 {
			in.text.set(matrix{n[0], n[1], n[2], n[3], n[4], n[5]})
		}
	case `"`:
		if len(n) == 2 {
			style.wordSpacing, style.charSpacing = n[0], n[1]
		}
		fallthrough
	case "T*", "'":
		in.text.set(in.text.line.moved(0, -style.leading))
		fallthrough
	case "Tj":
		for _, s := range args.strings {
			in.show(s.codes)
		}
	case "TJ":
		done := 0
		for _, s := range args.strings {
			in.kern(n[done:s.after])
			in.show(s.codes)
			done = s.after
		}
		in.kern(n[done:])
	}
}

func (in *interpreter) namedFont(scope *scope, name []byte) *font {
	font := scope.fonts[string(name)]
	if font == nil {
		font = in.font(in.resource(scope, "Font", name))
		scope.fonts[string(name)] = font
	}
	return font
}

func (in *interpreter) kern(thousandths []float64) {
	for _, back := range thousandths {
		in.text.next = in.text.next.moved(-back/1000*in.state.size*in.state.stretch, 0)
	}
}

// show records the glyphs of a string that are upright, and moves past them all.
func (in *interpreter) show(codes []byte) {
	style := &in.state.textStyle
	if style.font == nil {
		panic(broken())
	}
	step := 1
	if style.font.composite {
		step = 2
	}
	in.spendMarks(len(codes) / step)
	m := in.text.next.then(in.state.toDisplay).moved(0, style.rise)
	turns, level := facing(m.a*style.size*style.stretch, m.b*style.size*style.stretch)
	in.evidence.namedEncoding = in.evidence.namedEncoding || style.font.named
	list := in.listForText()
	if level && list != &in.evidence.unseen {
		in.facing[turns] += len(codes) / step
	}
	size := math.Abs(style.size * m.d)
	upright := level && turns == 0 && size > 0 && size < maxSide
	// A glyph counts if any part of it may show, so the clip is tested against its start alone, grown by an em.
	clip := in.state.clip
	reach := box{clip.x0 - size, clip.y0, clip.x1, clip.y1 + size}
	var x float64
	for ; len(codes) >= step; codes = codes[step:] {
		code := codeOf(codes[:step])
		glyph := style.font.glyph(code)
		advance := glyph.width * style.size * style.stretch
		origin, width := m.apply(x, 0), advance*m.a
		switch {
		case in.isForeign():
			if glyph.char != ' ' && style.size*m.scale() < MaxTypeSize {
				in.alter(m.bounds(box{x, 0, x + advance, 0.75 * style.size}))
			}
		case upright && reach.contains(origin) && width >= 0 && width < maxSide:
			*list = append(*list, Glyph{
				Char: glyph.char, Left: origin.x, Right: origin.x + width, Baseline: origin.y, Size: size,
				Unsure: glyph.char == utf8.RuneError, Shapeless: style.font.absent,
			})
		case list == &in.glyphs && !level:
			in.aslant = append(in.aslant, glyph.char)
		}
		x += advance + style.charSpacing*style.stretch
		if code == ' ' && step == 1 {
			x += style.wordSpacing * style.stretch
		}
	}
	in.text.next = in.text.next.moved(x, 0)
}

// maxSide is the side of the largest page that PDF allows. It keeps infinities out of the result.
const maxSide = 14400

// listForText returns where glyphs in the present style belong.
func (in *interpreter) listForText() *[]Glyph {
	fill, stroke, mode := in.state.fill, in.state.stroke, in.state.renderMode%4
	switch {
	case in.isForeign(), mode == 3: // OCR programs lay such text over a scan, and nobody vouches for it
	case mode != 1 && fill.shows(), mode != 0 && stroke.shows():
		return &in.glyphs
	case fill.transparent:
		return &in.evidence.transparent
	}
	return &in.evidence.unseen
}

// facing returns the clockwise quarter turns that bring a writing direction upright. It is not level
// if it runs aslant, as a stamp may.
func facing(dx, dy float64) (turns int, level bool) {
	const slope = 0.1
	switch {
	case math.Abs(dy) < slope*dx:
		return 0, true
	case math.Abs(dx) < slope*-dy:
		return 1, true
	case math.Abs(dy) < slope*-dx:
		return 2, true
	}
	return 3, math.Abs(dx) < slope*dy
}
