package pdfpage_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

func TestAPageSaysWhenItsTextLayerIsNotEnough(t *testing.T) {
	place := func(name string, x, y, width, height float64) string {
		return fmt.Sprintf("q %g 0 0 %g %g %g cm /%s Do Q\n", width, height, x, y, name)
	}
	var korean, english, rules string
	for y := 100.0; y <= 700; y += 200 {
		korean += say(80, y, strings.Repeat("근저당권설정", 4))
		english += say(80, y, strings.Repeat("The café is open on Sundays at ten. ", 2))
	}
	for x := 25; x < 600; x += 110 {
		rules += fmt.Sprintf("%[1]d 50 m %[1]d 750 l S\n", x)
	}
	wholePage := place("I", 0, 0, 600, 800)
	bands := place("I", 0, 0, 600, 200) + place("A", 0, 200, 600, 200) + place("B", 0, 400, 600, 400)
	for name, c := range map[string]struct {
		content string
		want    pdfpage.Gap
	}{
		"blank":                  {"", ""},
		"ruled Korean":           {korean + rules, ""},
		"English":                {english, ""},
		"English over a picture": {wholePage + english, ""},
		"logo and barcode": {
			place("I", 20, 740, 40, 40) + place("I", 400, 20, 150, 20) + korean + outlines(30), "",
		},
		"a picture behind one page":      {wholePage + korean + rules, pdfpage.PartlyPicture},
		"a picture in one row":           {korean + rules + place("I", 30, 150, 100, 40), pdfpage.PartlyPicture},
		"a wide picture below the table": {korean + place("I", 25, 110, 550, 40), pdfpage.PartlyPicture},
		"a patch over a word":            {korean + place("I", 80, 98, 30, 12), pdfpage.PartlyPicture},
		"a word of outlines in a table": {korean + rules + "1 0 0 1 100 150 cm " + outlines(6),
			pdfpage.PartlyPicture},
		"one unknown character":           {korean + say(80, 50, "\ue000"), ""},
		"scan":                            {wholePage, pdfpage.NoText},
		"scan in an inline image":         {"600 0 0 800 0 0 cm BI /W 1 /H 1 ID x EI", pdfpage.NoText},
		"scan with another's OCR":         {wholePage + "3 Tr " + korean, pdfpage.NoText},
		"scan over another's OCR":         {korean + wholePage, pdfpage.NoText},
		"a picture over all else":         {korean + rules + wholePage, pdfpage.NoText},
		"glyph numbers taken for Unicode": {say(80, 100, "\u06da\u074e\u1616\u24ab 12"), pdfpage.GarbledText},
		"scan with the scanner's stamp":   {wholePage + say(20, 20, "Scanned by a phone"), pdfpage.NoText},
		"outlined glyphs":                 {outlines(900) + rules, pdfpage.NoText},
		"outlined Hangul, live digits":    {outlines(900) + rules + say(80, 100, "2024 1 15"), pdfpage.NoText},
		"Hangul cut to one byte":          {say(80, 100, "[Ùþü¿] ÝþûüÞ 16-1"), pdfpage.GarbledText},
		"no character map":                {say(80, 100, "\x01\x02\x03\x04"), pdfpage.GarbledText},
		"text over one picture of rules":  {wholePage + korean, pdfpage.PartlyPicture},
		"the same in a frame":             {wholePage + korean + "10 10 580 780 re S", pdfpage.PartlyPicture},
		"text over bands":                 {bands + korean, pdfpage.PartlyPicture},
		"bands with some vector rules":    {bands + korean + rules, pdfpage.PartlyPicture},
		"a strike that is an image":       {korean + rules + place("I", 80, 103, 10, 0.5), pdfpage.PartlyPicture},
	} {
		page := sheet{content: c.content, xObjects: "/A 8 0 R /B 9 0 R",
			more: []string{stream(image, "a"), stream(image, "b")}}.extract(t)
		assert.Equal(t, c.want, page.NeedsOCR, name)
	}
}

func TestAnIssuedCopysPatternIsKnownFromItsOtherPages(t *testing.T) {
	registry := specimen.CleanApartment()
	registry.Issued = true
	registry.Rights[1].Details = strings.Repeat("긴 설명\n", 14) // leaves no room for the closing words
	pages := extract(t, registry.PDF())
	assert.Empty(t, pages[2].Strokes, "the closing page has text over the pattern, and no rules")
	for _, page := range pages {
		assert.Empty(t, page.NeedsOCR)
	}
}

func TestOnlyPlainInkIsDrawnWithoutPDFium(t *testing.T) {
	var line string
	for x := 30; x < 500; x += 10 {
		line += fmt.Sprintf("%[1]d 700 m %[2]d 700 l %[1]d 708 l h f ", x, x+8)
	}
	for content, want := range map[string]bool{
		line:                                 true,
		"1 g 0 0 600 800 re f 0 g " + line:   true,
		line + "1 g 30 600 100 20 re f":      true,
		line + "1 g 30 690 100 20 re f":      false,
		line + "550 0 0 100 25 500 cm /I Do": false,
		"0 0 m 600 0 l 0 1600 l W n " + line: false,
		"-1 0 0 -1 600 800 cm " + line:       true,
	} {
		page := sheet{content: content}.extract(t)
		assert.Equal(t, pdfpage.NoText, page.NeedsOCR)
		assert.Equal(t, want, page.Drawable, strings.Replace(content, line, "… ", 1))
	}
}
