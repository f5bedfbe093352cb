package registry_test

import (
	"encoding/json"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

// cutMortgage has a mortgage whose amount ends one page and whose holder begins the next.
func cutMortgage() specimen.Registry {
	cut := mortgage("1", oneEok)
	cut.BreakAfter = 1
	return apartment(nil, rows{cut})
}

func TestEntryGoesOnOverAPageBreak(t *testing.T) {
	reading := readPrinted(t, cutMortgage())
	require.Empty(t, reading.Doubts)
	require.Len(t, reading.Entries, 2)
	e := reading.Entries[1]
	assert.Equal(t, e.Page+1, e.Continued[0].Page)
	assert.Equal(t, "주식회사가상은행", reading.Rights[0].Holder)
	assert.Equal(t, 1234, e.ReceiptNumber)
}

func TestEntryWhoseLastPageIsMissingIsDoubted(t *testing.T) {
	pages := pagesOf(t, cutMortgage().PDF())
	reading := readOne(t, pages[:len(pages)-1])
	assert.Equal(t, "PAGE_MISSING; END_MISSING", doubtsIn(reading))
	assert.EqualValues(t, 100_000_000, reading.MortgageTotal)
}

func TestPagesOutOfPlaceAreDoubted(t *testing.T) {
	villa, other := pagesOf(t, specimen.RiskyVilla().PDF()), pagesOf(t, specimen.SeizedApartment().PDF())
	whole := readOne(t, villa)
	later := specimen.RiskyVilla()
	later.ViewedAt = later.ViewedAt.Add(time.Hour)
	last := len(villa) - 1
	for name, c := range map[string]struct {
		pages  []pdfpage.Page
		doubts string
	}{
		"shuffled":            {slices.Concat(villa[1:2], villa[:1], villa[2:]), "PAGES_SHUFFLED"},
		"repeated":            {slices.Concat(villa[:2], villa[1:]), "PAGE_REPEATED"},
		"first page repeated": {slices.Concat(villa[:1], villa), "PAGE_REPEATED"},
		"another property's":  {slices.Concat(villa[:2], other[1:2], villa[2:]), "PAGES_MIXED"},
		"another printing's": {
			slices.Concat(villa[:last], pagesOf(t, later.PDF())[1:2], villa[last:]), "PAGES_MIXED",
		},
		"another's summary": {slices.Concat(villa[:last], other[len(other)-1:]), "PAGES_MIXED"},
		"something else between": {
			slices.Concat(villa[:1], []pdfpage.Page{pageSaying("메모")}, villa[1:]), "FOREIGN_PAGE",
		},
		"an unread page after": {append(slices.Clone(villa), pdfpage.Page{NeedsOCR: pdfpage.NoText}), "PAGE_UNREAD"},
		"a cover and a blank":  {slices.Concat([]pdfpage.Page{pageSaying("중개 자료")}, villa, []pdfpage.Page{{}}), ""},
	} {
		t.Run(name, func(t *testing.T) {
			reading := readOne(t, c.pages)
			assert.Equal(t, c.doubts, doubtsIn(reading))
			assert.Equal(t, whole.Rights, reading.Rights)
		})
	}
	for missing := range last {
		assert.Contains(t, doubtsIn(readOne(t, slices.Delete(slices.Clone(villa), missing, missing+1))), "PAGE_MISSING")
	}
}

func TestRegistriesInOneFileAreReadApart(t *testing.T) {
	first, second := pagesOf(t, specimen.CleanApartment().PDF()), pagesOf(t, specimen.RiskyVilla().PDF())
	want := []registry.Reading{readOne(t, first), readOne(t, second)}
	want[1].PageOffset = len(first)
	readings := registry.LayOut(slices.Concat(first, second)).Read()
	assert.Equal(t, want, readings)

	a, b := len(first)-1, len(second)-1
	readings = registry.LayOut(slices.Concat(first[:a], second[:b], first[a:], second[b:])).Read()
	for _, reading := range readings {
		assert.True(t, reading.Copy.HasSummary, "each summary goes to the registry that it names")
		assert.Empty(t, reading.Doubts)
	}
}

func TestKindsOfCopy(t *testing.T) {
	for want, change := range map[registry.Copy]func(*specimen.Registry){
		{}:                    func(r *specimen.Registry) { r.OldLayout = true },
		{Issued: true}:        func(r *specimen.Registry) { r.Issued = true },
		{CurrentOnly: true}:   func(r *specimen.Registry) { r.CurrentOnly = true },
		{Closed: true}:        func(r *specimen.Registry) { r.Closed = true },
		{PendingFiling: true}: func(r *specimen.Registry) { r.PendingFiling = true },
	} {
		printed := apartment(nil, nil)
		change(&printed)
		reading := readPrinted(t, printed)
		assert.Equal(t, want, reading.Copy)
		assert.Empty(t, reading.Doubts, "%+v", want)
		assert.Equal(t, registry.Property{Kind: registry.Unit, UniqueNumber: printed.UniqueNumber,
			Address: printed.Address}, reading.Property)
		assert.Equal(t, "2026-09-14", reading.ViewedAt.In(locale.Seoul).Format(time.DateOnly))
	}
}

func TestDamagedFurnitureIsDoubted(t *testing.T) {
	for doubts, change := range map[string][2]string{
		"PARTIAL_CERTIFICATE": {"전부증명서", "일부증명서"},
		"HEADING_UNREAD":      {"0000-2012-000101", "0000-2012-      "},
		"PAGE_UNNUMBERED":     {"1/2", "   "},
	} {
		pages := pagesOf(t, apartment(nil, nil).PDF())
		retype(t, pages, change[0], change[1])
		assert.Equal(t, doubts, doubtsIn(readOne(t, pages)))
	}
	pages := pagesOf(t, apartment(nil, nil).PDF())
	for range pages {
		retype(t, pages, "2026년09월", "2026년99월")
	}
	assert.Equal(t, "DATE_UNREAD", doubtsIn(readOne(t, pages)))
}

func TestEmptyListsAreNotNull(t *testing.T) {
	encoded, err := json.Marshal(readPrinted(t, apartment(nil, nil)))
	require.NoError(t, err)
	assert.Contains(t, string(encoded), `"rights":[]`)
	assert.Contains(t, string(encoded), `"doubts":[]`)
}

func TestPageMayBreakAfterAnyLine(t *testing.T) {
	trust := specimen.Entry{Purpose: "신탁", Details: "신탁원부  제2020-1호"}
	printed := apartment(rows{
		withSubRows(row("1\n(전 12)", "소유권보존", company("수탁자", "가상보기견본모형부동산신탁주식회사")), struck(trust)),
		withSubRows(row("2", "소유권이전", coOwners("2분의 1", "김가상", "2분의 1", "이예시")),
			specimen.Entry{Purpose: "1번 신탁등기말소", Cause: "신탁재산의귀속"}),
		withSubRows(row("3", "2번이예시지분전부이전청구권가등기", person("가등기권자", "박보기")),
			row("", "2번이예시지분전부이전", coOwners("2분의 1", "박보기"))),
	}, rows{
		struck(mortgage("1", oneEok)), struck(mortgage("2", oneEok)), row("3", "1번근저당권설정, 2번근저당권설정등기말소", ""),
		mortgage("4", oneEok),
	})
	for _, section := range []rows{printed.Ownership, printed.Rights} {
		for i := range section {
			for lines := range 9 {
				section[i].BreakAfter = lines
				reading := readPrinted(t, printed)
				require.Equal(t, "김가상 1/2; 박보기 1/2", ownersIn(reading), "rank %s after %d lines",
					section[i].Rank, lines)
				require.Equal(t, "을구 4 mortgage 100000000", rightsIn(reading), "rank %s after %d lines",
					section[i].Rank, lines)
				require.Empty(t, doubtsIn(reading), "rank %s after %d lines", section[i].Rank, lines)
			}
			section[i].BreakAfter = 0
		}
	}
}
