package pdfpage_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
)

func TestGlyphsArePlacedAsAViewerShowsThem(t *testing.T) {
	const at = "BT /L 10 Tf 100 700 Td "
	for name, c := range map[string]struct {
		sheet
		want string
	}{
		"composite widths": {sheet{content: say(100, 700, "갑1")}, "갑 100-110 100, 1 110-115 100"},
		"simple widths":    {sheet{content: at + "(AB) Tj (C) Tj"}, "A 100-106 100, B 106-113 100, C 113-121 100"},
		"kerning": {
			sheet{content: at + "[-100 (A) -500 (B) 200] TJ (C) Tj"}, "A 101-107 100, B 112-119 100, C 117-125 100",
		},
		"spacing": {
			sheet{content: at + "1 Tc 2 Tw (A B) Tj"}, "A 100-106 100,   107-112 100, B 115-122 100",
		},
		"stretch and rise": {sheet{content: at + "50 Tz 3 Ts (AB) Tj"}, "A 100-103 97, B 103-106.5 97"},
		"new lines": {
			sheet{content: at + `5 -12 TD (A) Tj T* (B) Tj 20 TL (C) ' 0 0 (A) "`},
			"A 105-111 112, B 105-112 124, C 105-113 144, A 105-111 164",
		},
		"size in the matrix": {
			sheet{content: "1 0 0 -1 0 800 cm BT /L 1 Tf 10 0 0 -10 100 100 Tm (A) Tj"}, "A 100-106 100",
		},
		"restored state": {sheet{content: "q 2 0 0 2 0 0 cm Q Q " + at + "(A) Tj"}, "A 100-106 100"},
		"escapes": {
			sheet{content: at + "% (B) Tj\n(\\101\\\n) Tj <4 2> Tj"}, "A 100-106 100, B 106-113 100",
		},
		"escaped font name": {sheet{content: "BT /#4c 10 Tf 100 700 Td (A) Tj"}, "A 100-106 100"},
		"marked content": {
			sheet{content: at + "/Span << /ActualText (B) /MCID 3 >> BDC (A) Tj EMC"}, "A 100-106 100",
		},
		"media box offset": {sheet{content: at + "(A) Tj", page: "/MediaBox [-10 -20 590 780]"}, "A 110-116 80"},
		"crop box": {
			sheet{content: at + "(A) Tj -90 0 Td (B) Tj", page: "/CropBox [50 50 550 750]"}, "A 50-56 50",
		},
		"rotated page": {
			sheet{content: "BT /L 10 Tf 0 1 -1 0 100 30 Tm (A) Tj", page: "/Rotate 90"}, "A 30-36 100",
		},
		"rotated back": {
			sheet{content: "BT /L 10 Tf 0 -1 1 0 500 770 Tm (A) Tj", page: "/Rotate -90"}, "A 30-36 100",
		},
		"inline image": {
			sheet{content: "BI /W 9 /H 1 ID (B EI \x00\xff EIx\nEI " + at + "(A) Tj"}, "A 100-106 100",
		},
		"split content": {
			sheet{
				page: "/Contents [4 0 R 8 0 R]", content: "BT /L 10 Tf 100 700",
				more: []string{deflated("", "Td (A) Tj", 1)},
			},
			"A 100-106 100",
		},
		"content in ASCII85": {sheet{raw: stream("/Filter /ASCII85Decode", ascii85Of(at+"(A) Tj"))}, "A 100-106 100"},
		"form with its own fonts": {
			sheet{content: "1 0 0 1 5 0 cm /F Do " + at + "(A) Tj", xObjects: "/F 8 0 R", more: []string{stream(
				"/Subtype /Form /Matrix [1 0 0 1 0 -50] /BBox [0 0 200 800] /Resources << /Font << /L 5 0 R >> >>",
				"Q "+at+"<ac11> Tj 300 0 Td <ac12> Tj q")}},
			"갑 105-115 150, A 105-111 100",
		},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, c.want, places(c.extract(t))) })
	}
}

func TestTextThatNobodySeesIsLeftOut(t *testing.T) {
	for name, hide := range map[string]string{
		"invisible":    "3 Tr",
		"white":        "1 1 1 rg",
		"transparent":  "/Clear gs /Plain gs",
		"clipped":      "0 0 50 50 re W n",
		"off the page": "1 0 0 1 900 0 cm",
		"aslant":       "0.9 0.3 -0.3 0.9 100 0 cm",
	} {
		t.Run(name, func(t *testing.T) {
			page := sheet{content: "q " + hide + " " + say(100, 700, "말소") + "Q " + say(100, 600, "압류")}.extract(t)
			assert.Equal(t, "압류", textOf(page))
		})
	}
}

func TestSidewaysContentIsTurnedUpright(t *testing.T) {
	content := say(20, 500, strings.Repeat("등기", 15)) + "20 503 m 40 503 l S"
	for turns, turn := range []string{"", "0 1 -1 0 600 0 cm ", "-1 0 0 -1 600 600 cm ", "0 -1 1 0 0 600 cm "} {
		page := sheet{content: turn + content, page: "/MediaBox [0 0 600 600]"}.extract(t)
		assert.Equal(t, turns, page.Turns)
		want := pdfpage.Glyph{Char: '등', Shapeless: true, Left: 20, Right: 30, Baseline: 100, Size: 10}
		assert.Equal(t, want, page.Glyphs[0])
		assert.Equal(t, []pdfpage.Stroke{{X0: 20, Y0: 97, X1: 40, Y1: 97}}, page.Strokes)
	}
}

func TestCodesAreMappedToCharacters(t *testing.T) {
	for name, c := range map[string]struct{ cmap, codes, want string }{
		"range that carries": {"beginbfrange <204E><208E><ADF8> endbfrange", "204E 2086", "그기"},
		"single codes":       {"beginbfchar <0001> <AC11> <0002> <D840DC00> endbfchar", "0001 0002", "갑\U00020000"},
		"range of listed codes": {
			"beginbfrange <0001> <0002> [<C744> <AD6C>] <0005> <0006> <0031> endbfrange", "0001 0002 0006", "을구2",
		},
		"code inside a range": {
			"beginbfrange <0001><0009><0031> endbfrange beginbfchar <0002><AC11> endbfchar", "0001 0002 0003", "1갑3",
		},
		"spaces and hyphens":   {"beginbfchar <01><00A0> <02><3000> <03><00AD> endbfchar", "0001 0002 0003", "  -"},
		"unmapped and private": {"beginbfchar <0001><E000> endbfchar", "0001 0002", "\ufffd\ufffd"},
	} {
		t.Run(name, func(t *testing.T) {
			page := sheet{
				content: "BT /M 10 Tf 100 700 Td <" + c.codes + "> Tj",
				fonts:   "/M << /Subtype /Type0 /ToUnicode 8 0 R >>", more: []string{stream("", c.cmap)},
			}.extract(t)
			assert.Equal(t, c.want, textOf(page))
			assert.Equal(t, page.Glyphs[0].Char == '\ufffd', page.Glyphs[0].Unsure)
		})
	}
}

func TestFontsOfEveryKindGiveWidthsAndCharacters(t *testing.T) {
	for font, want := range map[string]string{
		"/Subtype /Type0 /ToUnicode 6 0 R " +
			"/DescendantFonts [<< /DW 900 /W [16705 [400 300]] >>]": "䅂 0-3 800",
		"/Subtype /Type1 /FirstChar 65 /Widths [500 900] " +
			"/Encoding << /Differences [65 /seven /uniAC11] >>": "7 0-5 800, 갑 5-14 800",
		"/Subtype /Type3 /FontMatrix [0.01 0 0 0.01 0 0] /FirstChar 65 /Widths [50 100] " +
			"/Encoding << /Differences [66 /x] >>": "A 0-5 800, x 5-15 800",
	} {
		assert.Equal(t, want, places(sheet{content: "BT /M 10 Tf (AB) Tj", fonts: "/M << " + font + " >>"}.extract(t)))
	}
}

func TestSlantingTextIsKeptApart(t *testing.T) {
	page := sheet{content: "q 0.9 0.3 -0.3 0.9 100 0 cm " + say(100, 400, "말소") + "Q " + say(100, 600, "압류")}.extract(t)
	assert.Equal(t, "압류", textOf(page))
	assert.Equal(t, "말소", page.Aslant)
}
