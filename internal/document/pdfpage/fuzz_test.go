package pdfpage

import (
	"math"
	"testing"
	"unicode/utf8"

	"github.com/ledongthuc/pdf"
	"github.com/stretchr/testify/require"
)

// allowRefusal lets a refusal through and nothing else. Extract would report any other panic as a
// broken file, which would hide a fault of this package.
func allowRefusal() {
	if fault := recover(); fault != nil {
		if _, refused := fault.(abort); !refused {
			panic(fault)
		}
	}
}

func FuzzContent(f *testing.F) {
	for _, seed := range []string{
		"q BT /K 10 Tf 2 Tr 24.3 754.5 Td <00a224ab> Tj ET Q 0.4 w 24 745 m 573 745 l S",
		`BT /L 1 Tf 9 0 0 9 50 50 Tm 1 Tc 2 Tw 90 Tz 3 Ts [(a\051) -20 (b)] TJ 0 -9 TD (c) ' 1 2 (d) " T*`,
		"1 0 0 rg 0 1 -1 0 600 0 cm 9 9 99 1 re W f 5 5 m 1 2 3 4 5 6 c 9 9 l h b* /F Do /I Do",
		"BI /W 1 ID \x00EI EI % comment\n/#4 ((\\",
		"ID",
		"99999999999999999999 0 0 99999999999999999999 0 0 cm /F Do /F Do",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		defer allowRefusal()
		in := &interpreter{file: newFile(t.Context()), content: content}
		scope := newScope(pdf.Value{})
		scope.fonts["K"] = &font{composite: true, defaultWidth: 1}
		scope.xObjects["I"] = &xObject{image: &embedded{bytes: 1}}
		scope.xObjects["F"] = &xObject{
			content: []byte("Q 0 0 m 9 0 l S q"), matrix: matrix{a: 1e200, d: 1e200}, scope: scope,
		}
		area := in.draw(leaf{}, scope, 0).grown(1)
		for _, g := range in.glyphs {
			require.True(t, g.Left <= g.Right && g.Size > 0 &&
				math.Abs(g.Left+g.Right+g.Baseline+g.Size) < 1e6, "%+v", g)
		}
		for _, s := range append(in.strokes, in.dashes...) {
			require.True(t, area.contains(point{s.X0, s.Y0}) && area.contains(point{s.X1, s.Y1}), "%+v", s)
			require.True(t, s.X0 < s.X1 && s.Y0 == s.Y1 || s.Y0 < s.Y1 && s.X0 == s.X1, "%+v", s)
		}
	})
}

func FuzzToUnicode(f *testing.F) {
	f.Add([]byte("2 beginbfchar <0EC9><33A1> <01><D840DC00> endbfchar"), uint16(1))
	f.Add([]byte("beginbfrange <204E><208E><ADF8> <01><02>[<41><>] <FFFF><0><D8> endbfrange"), uint16(0x2086))
	f.Add([]byte("beginbfrange <0000><FFFF><DBFFDFFF>"), uint16(0xffff))
	f.Fuzz(func(t *testing.T, cmap []byte, code uint16) {
		defer allowRefusal()
		font := font{chars: parseToUnicode(cmap, &allowance{MaxFontEntries, "fonts"})}
		char := font.glyph(code).char
		require.True(t, utf8.ValidRune(char) && char >= ' ', "%U", char)
		require.LessOrEqual(t, len(font.chars), len(cmap))
	})
}

func FuzzIndex(f *testing.F) {
	f.Add([]byte("xref 0 2 0 65535 f 9 0 n trailer <</Root 1 0 R/Prev 0>> startxref 0"))
	const objectStream = "2 0 obj<</First 4>>stream\n1 0 <<>>endstream "
	f.Add([]byte(objectStream +
		"3 0 obj<</W[1 1 0]/Index[1 2]/Root 1 0 R>>stream\n\x02\x02\x01\x00endstream startxref 44"))
	f.Add(
		[]byte(objectStream +
			"3 0 obj<</W[1 1 0]/Predictor 12/Root 1 0 R>>stream\n\x00\x00\x00\x02\x02\x02\x02\xff\xfeendstream " +
			"startxref 44"))
	f.Fuzz(func(t *testing.T, source []byte) {
		defer allowRefusal()
		view := newFile(t.Context()).plainView(source)
		require.Equal(t, string(source), string(view[len(viewHeader):][:len(source)]), "objects keep their offsets")
	})
}
