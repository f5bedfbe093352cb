package assess_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

func readPDF(t testing.TB, pdf []byte) []registry.Reading {
	t.Helper()
	pages, err := pdfpage.Extract(t.Context(), pdf)
	require.NoError(t, err)
	all := registry.LayOut(pages).Read()
	require.NotEmpty(t, all)
	require.NoError(t, property.CheckOneProperty(factsIn(all).Readings))
	return all
}

func printed(t testing.TB, registries ...specimen.Registry) []registry.Reading {
	return readPDF(t, specimen.File{Registries: registries}.PDF())
}

func findingIDs(report Report) []string {
	ids := []string{}
	for _, f := range report.Findings {
		ids = append(ids, f.ID)
	}
	return ids
}

func TestPrintedRegistriesGetTheirVerdicts(t *testing.T) {
	building, plot := specimen.MultiHousehold()
	for name, c := range map[string]struct {
		registries []specimen.Registry
		want       SafetyLevel
		findings   []string
	}{
		"clean":     {[]specimen.Registry{specimen.CleanApartment()}, Safe, []string{}},
		"mortgaged": {[]specimen.Registry{specimen.MortgagedApartment()}, Safe, []string{"mortgage"}},
		"seized": {
			[]specimen.Registry{specimen.SeizedApartment()}, Danger,
			[]string{"auction_started", "seizure", "mortgage", "guarantee_ineligible"},
		},
		"다가구": {
			[]specimen.Registry{building, plot}, Caution,
			[]string{"multi_tenant_building", "mortgage", "joint_collateral"},
		},
	} {
		report := assessedReadings(t, modest(official(7*eok)), printed(t, c.registries...))
		assert.Equal(t, c.want, report.SafetyLevel, name)
		assert.Equal(t, c.findings, findingIDs(report), name)
	}
}

func TestAPrintedJointMortgageAndAnotherOfTheSameSumMakeTwo(t *testing.T) {
	building, plot := specimen.NewHistory(specimen.House()), specimen.NewHistory(specimen.Lot())
	for h, other := range map[*specimen.History]string{building: "토지 " + plot.Base.Address,
		plot: "건물 " + building.Base.Address} {
		h.On("2018-03-02").Preserve(landlord)
		h.On("2020-01-06").Mortgage(bank, 3*eok, other)
	}
	building.On("2021-01-06").Mortgage(bank, 3*eok)
	for _, all := range [][]registry.Reading{
		printed(t, building.Registry(), plot.Registry()),
		append(printed(t, plot.Registry()), printed(t, building.Registry())...),
	} {
		assert.EqualValues(t, 600_000_000, assessedReadings(t, modest(), all).Deposit.SeniorClaims)
	}
}

func TestAPrintedTrustIsLiveUntilItsSubRowIsStruck(t *testing.T) {
	h := specimen.NewHistory(specimen.Apartment())
	h.On("2018-03-02").Preserve(landlord)
	trust := h.On("2019-01-07").Entrust("가상신탁주식회사")
	held := printed(t, h.Registry())
	assert.Subset(t, findingIDs(assessedReadings(t, modest(signedBy(landlord)), held)),
		[]string{"trust", "owner_mismatch"})

	h.On("2020-01-06").EndTrust(trust, landlord)
	returned := printed(t, h.Registry())
	report := assessedReadings(t, modest(signedBy(landlord), official(7*eok)), returned)
	assert.Equal(t, Safe, report.SafetyLevel)
	require.Len(t, report.Cancelled, 1)
	assert.Equal(t, "갑구 2번 신탁", report.Cancelled[0].Label)
	assert.Equal(t, "3", report.Cancelled[0].CancelledBy.Rank)
	assert.Equal(t, []string{"stop new_owner  outranks=true", "info cancelled trust outranks=true"},
		outline(compared(t, modest(), held, returned)))
}

func TestAPrintedCopyWithAPageMissingIsNeverSafe(t *testing.T) {
	pdf := specimen.File{Registries: []specimen.Registry{specimen.MortgagedApartment()}, DropPages: []int{2}}.PDF()
	assert.Equal(t, Unknown, assessedReadings(t, modest(), readPDF(t, pdf)).SafetyLevel)
}

// requireSound holds for any registry: every live right is ranked and cited, and only a mortgage can leave it SAFE.
func requireSound(t *testing.T, all []registry.Reading) {
	t.Helper()
	given := modest()
	given.AsOf = property.Record{Reading: &all[0]}.ViewedOn()
	report := assessedReadings(t, given, all)
	require.Len(t, report.Rights, len(all[0].Rights))
	var mortgages int64
	for _, line := range report.Deposit.Payout {
		if line.Kind == string(registry.Mortgage) {
			mortgages += line.Claim
		}
	}
	require.Equal(t, all[0].MortgageTotal, mortgages)
	for _, right := range report.Rights {
		require.True(t, report.SafetyLevel != Safe || right.Kind == registry.Mortgage)
		require.Positive(t, right.Evidence[0].Box.Height)
	}
	require.Empty(t, compared(t, given, all, all).Items)
}

func TestRandomPrintedRegistriesGiveSoundReports(t *testing.T) {
	for seed := range uint64(40) {
		r, _ := specimen.Random(seed)
		r.Closed, r.PendingFiling = false, false
		requireSound(t, printed(t, r))
	}
}

func TestRealRegistriesGiveSoundReports(t *testing.T) {
	files, err := filepath.Glob(filepath.Join(needs.Shared(t, "corpus/registries"), "*.pdf"))
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		pdf, err := os.ReadFile(file)
		require.NoError(t, err)
		requireSound(t, readPDF(t, pdf))
	}
}

func TestARealCleanApartmentIsSafeUpToSeventyPercent(t *testing.T) {
	all := realRegistry(t, "apartment-clean")
	onItsDay := func(t *terms.Options) { t.AsOf = property.Record{Reading: &all[0]}.ViewedOn() }
	for _, price := range []int64{3 * eok, 10 * eok, 25 * eok} {
		for deposit, want := range map[int64]SafetyLevel{
			1000 * man: Safe, price / 2: Safe, price / 10 * 7: Safe, price/10*7 + 1: Caution, price / 10 * 8: Caution,
			price/10*9 + 1: Danger,
		} {
			report := assessedReadings(t, lease(deposit, price, official(price), onItsDay), all)
			assert.Equal(t, want, report.SafetyLevel, "%d of %d", deposit, price)
			assert.Equal(t, price/1000*963, report.Deposit.SalePrice)
			assert.Equal(t, deposit, report.Deposit.ExpectedRecovery)
			assert.Equal(t, price/10*7, report.Deposit.MaxSafeDeposit)
			assert.Equal(t, (deposit*100+97)/98, report.Deposit.BreakEvenPrice)
		}
	}
}

func BenchmarkAssess(b *testing.B) {
	for name, r := range map[string]specimen.Registry{"clean": specimen.CleanApartment(),
		"risky": specimen.RiskyVilla()} {
		all := printed(b, r)
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				Assess(factsIn(all), lease(2*eok, 3*eok))
			}
		})
	}
}

// The time should grow in step with the rights, and so the time for each should stay level.
func BenchmarkAssessManyRights(b *testing.B) {
	for _, count := range []int{100, 400, 1000, 4000} {
		for name, kinds := range map[string][]registry.RightKind{
			"mortgages": {registry.Mortgage},
			"mixed": {
				registry.Mortgage, registry.ProvisionalSeizure, registry.LeaseRegistration, registry.Injunction,
			},
		} {
			building, plot := house(), land()
			for n := range count {
				on := day("2016-01-04").AddDays(n % 3000).String()
				building.right(kinds[n%len(kinds)], on, 100*man)
				plot.right(kinds[n%len(kinds)], on, 100*man)
			}
			facts := factsOf(building, plot)
			b.Run(fmt.Sprint(name, "/", count), func(b *testing.B) {
				for b.Loop() {
					Assess(facts, lease(5000*man, 100*eok))
				}
				b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*count), "µs/right")
			})
		}
	}
}
