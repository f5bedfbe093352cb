package specimen_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

func read(t *testing.T, pdf []byte) []registry.Reading {
	t.Helper()
	pages, err := pdfpage.Extract(t.Context(), pdf)
	require.NoError(t, err)
	for _, page := range pages {
		require.Empty(t, page.NeedsOCR)
	}
	readings := registry.LayOut(pages).Read()
	return readings
}

func factsOf(reading registry.Reading) specimen.Facts {
	facts := specimen.Facts{MortgageTotal: reading.MortgageTotal}
	for _, e := range reading.Entries {
		facts.Entries = append(facts.Entries,
			specimen.EntryFact{Section: string(e.Section), Rank: e.Rank, Purpose: e.Purpose, Cancelled: e.Cancelled})
	}
	for _, owner := range reading.Owners {
		facts.Owners = append(facts.Owners, specimen.OwnerFact{Name: owner.Name, Share: owner.Share})
	}
	slices.SortFunc(facts.Owners, func(a, b specimen.OwnerFact) int { return strings.Compare(a.Name, b.Name) })
	for _, r := range reading.Rights {
		right := specimen.RightFact{
			Section: string(r.Section), Rank: r.Rank, Kind: string(r.Kind), ReceivedOn: r.ReceivedOn.String(),
			Holder: r.Holder,
		}
		if r.Amount != nil {
			right.Amount = *r.Amount
		}
		facts.Rights = append(facts.Rights, right)
	}
	return facts
}

func TestARandomHistoryIsReadBackExactly(t *testing.T) {
	for seed := range uint64(150) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			printed, want := specimen.Random(seed)
			readings := read(t,
				specimen.File{Registries: []specimen.Registry{printed}, BlackAndWhite: seed%2 == 0}.PDF())
			require.Len(t, readings, 1)
			got := readings[0]
			assert.Equal(t, want, factsOf(got))
			assert.Empty(t, got.Doubts)
			assert.Equal(t, registry.Property{Kind: registry.PropertyKind(printed.Kind),
				UniqueNumber: printed.UniqueNumber, Address: printed.Address}, got.Property)
			assert.Equal(t, registry.Copy{Issued: printed.Issued, CurrentOnly: printed.CurrentOnly,
				HasSummary: printed.Summary != nil}, got.Copy)
			assert.Equal(t, printed.ViewedAt.YearDay(), got.ViewedAt.YearDay())
		})
	}
}

func TestLosingAPageOfTheBodyNeverGoesUnnoticed(t *testing.T) {
	for seed := range uint64(20) {
		printed, _ := specimen.Random(seed)
		printed.Summary = nil
		file := specimen.File{Registries: []specimen.Registry{printed}}
		for lost := range read(t, file.PDF())[0].Pages {
			file.DropPages = []int{lost + 1}
			pages, err := pdfpage.Extract(t.Context(), file.PDF())
			require.NoError(t, err)
			if readings := registry.LayOut(pages).Read(); len(readings) > 0 {
				assert.NotEmpty(t, readings[0].Doubts, "seed %d without page %d", seed, lost+1)
			}
		}
	}
}

func TestTheReadyMadeRegistriesAreAsDescribed(t *testing.T) {
	building, land := specimen.MultiHousehold()
	readings := read(t, specimen.File{Registries: []specimen.Registry{
		specimen.CleanApartment(), specimen.MortgagedApartment(), specimen.SeizedApartment(),
		specimen.RiskyVilla(), building, land,
	}}.PDF())
	var got []string
	for _, reading := range readings {
		assert.Empty(t, reading.Doubts)
		described := fmt.Sprintf("%s %g㎡", reading.Owners[0].Name, reading.Title.FloorArea)
		for _, right := range factsOf(reading).Rights {
			described += fmt.Sprintf(", %s %s %s %d", right.Section, right.Rank, right.Kind, right.Amount)
		}
		for _, sale := range reading.Sales {
			described += fmt.Sprintf(", %d for %d", len(sale.Properties), *sale.Price)
		}
		got = append(got, described)
	}
	assert.Equal(t, []string{
		"김가상 84.97㎡",
		"김가상 84.97㎡, 을구 1 mortgage 240000000",
		"김가상 84.97㎡, 갑구 3 seizure 0, 갑구 4 auction 0, 을구 1 mortgage 240000000",
		"박보기 42.6㎡, 갑구 6 provisional_seizure 38000000, 을구 3 mortgage 156000000",
		"최견본 330㎡, 을구 1 mortgage 480000000, 2 for 1500000000",
		"최견본 198.4㎡, 을구 1 mortgage 480000000, 2 for 1500000000",
	}, got)
}

func TestACollateralListAndTheCopysMarksAreRead(t *testing.T) {
	printed := specimen.MortgagedApartment()
	printed.Closed, printed.PendingFiling = true, true
	printed.CollateralLists = []specimen.CollateralList{{Number: "2016-77", Rows: []specimen.Row{
		{"1", "[건물] 가상동 100 제502호", "가상지방법원 등기국", "1", "2016년5월20일\n설정계약으로 인하여"},
		{"~~2~~", "~~[건물] 가상동 100 제503호~~", "~~가상지방법원 등기국~~", "~~1~~", "~~2016년5월20일~~", "2018년1월2일\n일부포기"},
	}}}
	got := read(t, printed.PDF())[0]
	assert.Equal(t, registry.Copy{Closed: true, PendingFiling: true, HasSummary: true}, got.Copy)
	assert.Equal(t, []registry.CollateralList{{Number: "2016-77", Properties: []string{"[건물] 가상동 100 제502호"}}},
		got.CollateralLists)
}
