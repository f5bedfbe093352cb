package registry_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

func TestACitationIsOfItsWordsAndLittleElse(t *testing.T) {
	pages := pagesOf(t, specimen.RiskyVilla().PDF())
	reading := readOne(t, pages)
	printedIn := func(at registry.Part) string {
		var text strings.Builder
		page := pages[at.Page-1]
		for _, g := range page.Glyphs {
			x, y := g.Left/page.Width-at.Box.X, g.Baseline/page.Height-at.Box.Y
			if x >= 0 && x <= at.Box.Width && y >= 0 && y <= at.Box.Height {
				text.WriteRune(g.Char)
			}
		}
		return registry.Compact(text.String())
	}
	assert.Equal(t, registry.Compact("[집합건물]"+reading.Property.Address),
		printedIn(reading.Places[registry.AddressPrinted]))
	assert.Regexp(t, `^열람일시:2026년09월14일[\d시분초]+$`, printedIn(reading.Places[registry.DatePrinted]))
	use := reading.Title.Building
	// Its two cells are printed a line of each at a time.
	assert.ElementsMatch(t, []rune(registry.Compact(use.Quote)),
		[]rune(printedIn(registry.Part{Page: use.Page, Box: use.Box})))
}
