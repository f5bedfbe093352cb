package ocr

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/document/pdfium"
	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

// printedOver returns a page whose hidden text has one entry, and whose picture shows another.
func printedOver(t *testing.T, hidden, shown string) (pdfpage.Page, Sheet) {
	font, err := specimen.LoadFont(specimen.NanumMyeongjo)
	if err != nil {
		needs.Missing(t, "the Nanum fonts")
	}
	saying := func(details string) []byte {
		registry := specimen.Apartment()
		registry.Ownership = []specimen.Entry{{Rank: "1", Purpose: "소유권보존", Details: details}}
		return specimen.File{Registries: []specimen.Registry{registry}, Font: font}.PDF()
	}
	const index = 1
	pages, err := pdfpage.Extract(t.Context(), saying(hidden))
	require.NoError(t, err)
	text, err := pdfium.Text(t.Context(), saying(hidden), index)
	require.NoError(t, err)
	picture, err := pdfium.Render(t.Context(), saying(shown), index, 2300)
	require.NoError(t, err)
	page := pages[index]
	page.Glyphs, page.Hidden, page.Strokes, page.NeedsOCR = nil, page.Glyphs, nil, pdfpage.PartlyPicture
	return page, Sheet{Picture: picture, Text: text}
}

func TestHiddenTextThatThePictureShowsNeedsNoOCR(t *testing.T) {
	page, sheet := printedOver(t, "금156,000원 똠방각", "금156,000원 똠방각")
	found := readSheet(t, page, sheet)
	assert.Equal(t, page.Hidden, found.Glyphs)
	assert.False(t, found.OCR)
	assert.Empty(t, found.NeedsOCR)
}

func TestNoDigitPassesForAnother(t *testing.T) {
	var hidden, shown string
	for i := range 100 {
		if i/10 != i%10 {
			hidden, shown = hidden+fmt.Sprint(i/10, " "), shown+fmt.Sprint(i%10, " ")
		}
	}
	page, sheet := printedOver(t, hidden+"겸민", shown+"겹빈")
	u := sheet.straightened(page)
	shownInk := u.dark.cloned()
	develop(shownInk, u.black())
	u.ruling = findRuling(u.dark, u.red, u.lettering)
	u.vouch(&page, shownInk, float64(u.dark.width)/page.Width)
	assert.Len(t, page.Hidden, 90+2, charsOf(page.Hidden))
}

func readOver(t *testing.T, hidden, shown string) pdfpage.Page {
	page, sheet := printedOver(t, hidden, shown)
	return readSheet(t, page, sheet)
}

func TestThePictureWinsOverHiddenText(t *testing.T) {
	t.Run("another sum", func(t *testing.T) {
		read := readOver(t, "금156,156,156원 제777호", "금356,356,356원 제333호")
		assert.NotContains(t, charsOf(read.Glyphs), "금156")
		assert.True(t, len(read.Altered) > 0 || slices.ContainsFunc(read.Glyphs,
			func(g pdfpage.Glyph) bool { return g.Unsure }))
	})
	t.Run("a line that is only in the picture", func(t *testing.T) {
		read := readOver(t, "소유자", "소유자\n채권최고액 금600,000,000원")
		assert.Contains(t, charsOf(read.Glyphs), "채권최고액 금600,000,000원")
	})
	t.Run("a line that is only in the text", func(t *testing.T) {
		read := readOver(t, "소유자\n말소", "소유자\n ")
		assert.Len(t, read.Altered, 2)
	})
}
