package registry

import (
	"cmp"
	"math"
	"slices"
	"unicode"

	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
)

// glyph is a character on its way into a line.
type glyph struct {
	left, right, baseline, size float64
	char                        rune
	mark                        mark
}

// stampSize is the size, in ems, from which text is a watermark or a stamp and belongs to no cell.
const stampSize = 2.6

// largeSize is the size from which text is a title or, where it lies over a table's rows, a smaller stamp.
const largeSize = 1.5

// emOf returns the size of the page's ordinary type, the unit of every distance that the reader uses.
func emOf(glyphs []pdfpage.Glyph) float64 {
	const samples = 64
	sizes := make([]float64, 0, samples)
	for i := 0; i < len(glyphs); i += len(glyphs)/samples + 1 {
		if size := glyphs[i].Size; size > 0 && finite(size) {
			sizes = append(sizes, size)
		}
	}
	if len(sizes) == 0 {
		return 1
	}
	slices.Sort(sizes)
	return sizes[(len(sizes)-1)/2]
}

// sortOutGlyphs appends the ordinary characters to glyphs, and returns the oversized ones as stamp.
func sortOutGlyphs(glyphs []glyph, drawn []pdfpage.Glyph, em float64) (_ []glyph, stamp string) {
	var large []rune
	for _, g := range drawn {
		char := plain(g.Char)
		switch {
		case !finite(g.Left + g.Right + g.Baseline + g.Size):
		case g.Size >= stampSize*em:
			large = append(large, char)
		default:
			var m mark
			if g.Unsure {
				m = markUnsure
			}
			glyphs = append(glyphs, glyph{g.Left, g.Right, g.Baseline, g.Size, char, m})
		}
	}
	return glyphs, squeeze(string(large))
}

// plain folds the look-alikes that fonts and printer drivers put in place of ASCII.
func plain(char rune) rune {
	switch {
	case isHangul(char) || '!' <= char && char <= '~':
		return char
	case '！' <= char && char <= '～':
		return char - '！' + '!'
	case '‐' <= char && char <= '―' || char == '−' || char == '\u00ad':
		return '-'
	case unicode.IsSpace(char) || unicode.IsControl(char):
		return ' '
	}
	return char
}

// typesetter turns a page's glyphs into lines. All of them share one string and one slice.
type typesetter struct {
	em float64
	// wordGap is the share of the type size from which a gap is a space.
	wordGap float64
	built   textBuilder
	lines   []line
	ends    []int
}

// set adds the lines of one cell, whose rules stand at left and right.
func (t *typesetter) set(glyphs []glyph, left, right float64) {
	sortGlyphs(glyphs, func(a, b glyph) int { return cmp.Compare(a.baseline, b.baseline) })
	for len(glyphs) > 0 {
		count := 1
		for count < len(glyphs) && glyphs[count].baseline-glyphs[0].baseline < t.em/2 {
			count++
		}
		t.setLine(glyphs[:count], left, right)
		glyphs = glyphs[count:]
	}
}

func (t *typesetter) setLine(glyphs []glyph, left, right float64) {
	sortGlyphs(glyphs, func(a, b glyph) int { return cmp.Compare(a.left, b.left) })
	var first, last *glyph
	spaced := false
	for i := range glyphs {
		g := &glyphs[i]
		switch {
		case g.char == ' ':
			spaced = true
			continue
		case last == nil:
			first = g
		case g.char == last.char && g.left-last.left < (last.right-last.left)/4:
			continue // Some printers make bold by drawing a character again.
		case spaced || g.left-last.right > t.wordGap*g.size:
			t.built.addRune(' ', g.mark&last.mark)
		}
		t.built.addRune(g.char, g.mark)
		last, spaced = g, false
	}
	if first != nil {
		t.lines = append(t.lines,
			line{indent: (first.left - left) / t.em, full: right-last.right < 1.6*t.em, baseline: first.baseline})
		t.ends = append(t.ends, len(t.built.bytes))
	}
}

// finish gives every line its text.
func (t *typesetter) finish() []line {
	all, start := t.built.text(), 0
	for i, end := range t.ends {
		t.lines[i].text, start = all.slice(start, end), end
	}
	return t.lines
}

// Lines sets glyphs as lines of text, for the reader of a document whose spaces are narrower.
func Lines(drawn []pdfpage.Glyph) []string {
	glyphs, _ := sortOutGlyphs(nil, drawn, math.Inf(1))
	setter := typesetter{em: emOf(drawn), wordGap: 0.15}
	setter.set(glyphs, 0, math.Inf(1))
	var lines []string
	for _, l := range setter.finish() {
		lines = append(lines, l.s)
	}
	return lines
}

// sortGlyphs is quick for glyphs drawn in reading order, as nearly all are.
func sortGlyphs(glyphs []glyph, compare func(a, b glyph) int) {
	if !slices.IsSortedFunc(glyphs, compare) {
		slices.SortStableFunc(glyphs, compare)
	}
}
