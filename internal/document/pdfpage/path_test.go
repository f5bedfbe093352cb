package pdfpage_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
)

func TestLinesAreFoundHoweverTheyAreDrawn(t *testing.T) {
	want := []pdfpage.Stroke{{X0: 100, Y0: 100, X1: 200, Y1: 100}}
	for name, content := range map[string]string{
		"stroked":          "100 700 m 200 700 l S",
		"red in Lab":       "/Lab CS 54 80 70 SC 100 700 m 200 700 l S",
		"right to left":    "200 700 m 100 700 l S",
		"scaled":           "0.5 0 0 0.5 0 0 cm 5 w 200 1400 m 400 1400 l S",
		"filled rectangle": "100 699.75 100 0.5 re f",
		"filled polygon":   "100 699.5 m 200 699.5 l 200 700.5 l 100 700.5 l h f*",
		"clipped":          "100.5 0 99 800 re W n 0 700 m 600 700 l S",
		"fill in a clip":   "100 699.5 100 1 re W n 0 0 600 800 re f",
	} {
		assert.Equal(t, want, sheet{content: content}.extract(t).Strokes, name)
	}
}

func TestAStrokedRectangleIsFourLines(t *testing.T) {
	assert.ElementsMatch(t, []pdfpage.Stroke{
		{X0: 10, Y0: 50, X1: 90, Y1: 50}, {X0: 10, Y0: 100, X1: 90, Y1: 100},
		{X0: 10, Y0: 50, X1: 10, Y1: 100}, {X0: 90, Y0: 50, X1: 90, Y1: 100},
	}, sheet{content: "10 700 80 50 re S"}.extract(t).Strokes)
}

func TestOtherShapesAreNotLines(t *testing.T) {
	for name, content := range map[string]string{
		"shading":     "10 700 500 25 re f",
		"slanting":    "10 10 m 200 200 l S",
		"curved":      "10 10 m 50 90 90 90 200 10 c S",
		"white":       "1 G 100 700 m 200 700 l S 0 0 0 0 k 100 600 100 1 re f",
		"transparent": "/Clear gs 100 700 m 200 700 l S",
		"highlighter": "1 1 0 RG 12 w 100 700 m 200 700 l S",
		"not painted": "100 700 m 200 700 l n",
	} {
		assert.Empty(t, sheet{content: content}.extract(t).Strokes, name)
	}
}

// outlines draws n small curved shapes, as a print with no fonts does for glyphs.
func outlines(n int) string {
	return strings.Repeat("300 300 m 305 300 l 305 303 304 306 300 308 c h f\n", n)
}

func TestAnOutlinedHyphenIsNotAStrike(t *testing.T) {
	const bar = "47 700 5 0.5 re f "
	assert.Len(t, sheet{content: bar + say(47, 697, "1")}.extract(t).Strokes, 1, "among live text it is a strike")
	assert.Empty(t, sheet{content: bar + outlines(200)}.extract(t).Strokes)
	assert.Len(t, sheet{content: outlines(200) + "1 0 0 rg " + bar}.extract(t).Strokes, 1, "a red one is a strike")
}
