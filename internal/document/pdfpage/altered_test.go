package pdfpage_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
)

// altersTheSum reports whether a page is altered where it says sum, and nowhere far from it.
func altersTheSum(t *testing.T, page pdfpage.Page) bool {
	for _, area := range page.Altered {
		assert.True(t, area.Overlaps(pdfpage.Area{X0: 90, Y0: 80, X1: 200, Y1: 110}), "%v", area)
	}
	return len(page.Altered) > 0
}

var sum = say(100, 700, "금156,000원")

func TestPaintOverTextAndTextThatIsNotShownAreAlterations(t *testing.T) {
	for content, want := range map[string]bool{
		sum + "1 g 100 698 60 12 re f":                             true,
		sum + "1 G 12 w 100 703 m 160 703 l S":                     true,
		"1 g " + sum:                                               true,
		"3 Tr " + sum:                                              true,
		"/Clear gs " + sum:                                         true,
		"0.9 g 100 698 60 12 re f 0 g " + sum:                      false, // shading beneath
		sum + "/Marker gs 1 1 0 rg 100 698 60 12 re f":             false,
		sum + "50 650 200 100 re 60 660 180 80 re f*":              false, // a frame
		sum + "1 0 0 rg 100 702.8 60 0.4 re f":                     false, // a strike
		"/Span << /ActualText (x) >> BDC " + sum + " EMC EMC EMC ": false,
	} {
		assert.Equal(t, want, altersTheSum(t, sheet{content: content}.extract(t)), content)
	}
}

func TestAnAnnotationIsAnAlterationUnlessItOnlyPoints(t *testing.T) {
	const place = "/Rect [100 698 160 710] "
	for name, c := range map[string]struct {
		entries, look string
		want          bool
	}{
		"a stamp with other text":       {"/Subtype /Stamp", say(0, 2, "금356"), true},
		"a stamp that is a picture":     {"/Subtype /Stamp", "60 0 0 12 0 0 cm /I Do", true},
		"a filled box":                  {"/Subtype /Square", "1 g 0 0 60 12 re f", true},
		"a drawn strike":                {"/Subtype /Ink", "0 6 m 60 6 l S", true},
		"a highlight that is not one":   {"/Subtype /Highlight", "1 g 0 0 60 12 re f", true},
		"typed text with no appearance": {"/Subtype /FreeText", "", true},
		"a highlight":                   {"/Subtype /Highlight", "/Marker gs 1 1 0 rg 0 0 60 12 re f", false},
		"a frame":                       {"/Subtype /Square", "0 0 60 12 re S", false},
		"a link":                        {"/Subtype /Link", "", false},
		"a stamp that is not displayed": {"/Subtype /Stamp /F 2", say(0, 2, "금356"), false},
	} {
		if c.look != "" {
			c.entries += " /AP << /N 8 0 R >>"
		}
		page := sheet{
			content: sum, page: "/Annots [<< " + place + c.entries + " >>]",
			more: []string{stream("/Subtype /Form /BBox [0 0 60 12]", c.look)},
		}.extract(t)
		assert.Equal(t, c.want, altersTheSum(t, page), name)
		assert.Equal(t, "금156,000원", textOf(page), name)
	}
}

func TestALayerThatIsOffIsNotReadAndIsAnAlteration(t *testing.T) {
	for name, c := range map[string]struct {
		content, view string
		hidden        bool
	}{
		"listed as off":       {"/OC /Layer BDC " + sum + "EMC", "/OFF [8 0 R]", true},
		"off unless listed":   {"/OC /Layer BDC " + sum + "EMC", "/BaseState /OFF", true},
		"by a rule":           {"/OC /Rule BDC " + sum + "EMC", "/OFF [8 0 R]", true},
		"in a marked span":    {"/OC /Layer BDC /Span BMC EMC " + sum + "EMC", "/OFF [8 0 R]", true},
		"a form of its own":   {"/Layered Do", "/OFF [8 0 R]", true},
		"on":                  {"/OC /Rule BDC " + sum + "EMC", "/OFF []", false},
		"on because listed":   {"/Layered Do", "/BaseState /OFF /ON [8 0 R]", false},
		"after one that ends": {"/OC /Layer BDC EMC " + sum, "/OFF [8 0 R]", false},
	} {
		page := sheet{
			content: c.content, catalogue: "/OCProperties << /D << " + c.view + " >> >>", xObjects: "/Layered 9 0 R",
			more: []string{"<< /Type /OCG >>", stream("/Subtype /Form /OC 8 0 R", sum)},
		}.extract(t)
		assert.Equal(t, c.hidden, altersTheSum(t, page), name)
		assert.Equal(t, c.hidden, textOf(page) == "", name)
	}
}

func TestTextUnderAPictureIsSetAsideToBeChecked(t *testing.T) {
	heading, band := say(30, 760, strings.Repeat("집합건물", 6)), "q 550 0 0 130 25 600 cm /I Do Q "
	for _, hidden := range []string{sum + band, "q /Clear gs " + sum + "Q " + band} {
		page := sheet{content: heading + hidden}.extract(t)
		assert.Equal(t, pdfpage.PartlyPicture, page.NeedsOCR)
		assert.Equal(t, "금156,000원", textOf(pdfpage.Page{Glyphs: page.Hidden}))
		assert.False(t, slices.ContainsFunc(page.Glyphs, func(g pdfpage.Glyph) bool { return g.Char == '금' }))
	}
}
