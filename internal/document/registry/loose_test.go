package registry_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

func photographed(t *testing.T, printed specimen.Registry) []pdfpage.Page {
	pages := asIfRecognised(t, printed)
	for i := range pages {
		pages[i].Loose = true
	}
	return pages
}

func TestLoosePagesComeInAnyOrderAndTwice(t *testing.T) {
	villa, flat := photographed(t, specimen.RiskyVilla()), photographed(t, specimen.MortgagedApartment())
	want := []string{rightsIn(readOne(t, villa)), rightsIn(readOne(t, flat))}
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		pages := slices.Concat(villa, flat, []pdfpage.Page{villa[random.IntN(len(villa))]})
		random.Shuffle(len(pages), func(i, j int) { pages[i], pages[j] = pages[j], pages[i] })
		var got []string
		for _, reading := range registry.LayOut(pages).Read() {
			require.Empty(t, doubtsIn(reading), "seed %d", seed)
			got = append(got, rightsIn(reading))
			for _, e := range reading.Entries {
				assert.NotEmpty(t, pages[reading.PageOffset+e.Page-1].Strokes)
				assert.Positive(t, e.Page)
			}
		}
		require.ElementsMatch(t, want, got, "seed %d", seed)
	}
}

func TestAPageOfALaterCopyIsNoRetake(t *testing.T) {
	before := photographed(t, apartment(nil, rows{mortgage("1", oneEok)}))
	after := photographed(t, apartment(nil, rows{mortgage("1", oneEok), mortgage("2", oneEok)}))
	assert.Contains(t, doubtsIn(readOne(t, append(before, after[len(after)-1]))), "PAGE_REPEATED")
}

func TestARowWithNothingInItIsDoubted(t *testing.T) {
	printed := apartment(nil, rows{mortgage("1", oneEok), {Details: " \n \n "}})
	assert.Equal(t, "ROW_UNREAD", doubtsIn(readPrinted(t, printed)))
}

func TestAnAlterationCountsOnlyOverTheTablesOrTheText(t *testing.T) {
	for area, want := range map[pdfpage.Area]string{
		{X0: 400, Y0: 120, X1: 450, Y1: 130}: "PAGE_ALTERED",
		{X0: 400, Y0: 5, X1: 450, Y1: 15}:    "",
	} {
		pages := pagesOf(t, specimen.RiskyVilla().PDF())
		pages[1].Altered = []pdfpage.Area{area}
		assert.Equal(t, want, doubtsIn(readOne(t, pages)))
	}
}
