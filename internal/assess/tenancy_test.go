package assess_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/terms"
)

var (
	since2023 = movedIn("2023-03-02")
	asCompany = typed("tenantKind", "company")
)

func inTrust() *deed { return apartment().entrusted("2022-01-05") }

// leaseRegistered has, at 을구 1, the 임차권등기 of a tenant who moved in on 2023-03-02 with 2억.
func leaseRegistered() *deed {
	return apartment().right(registry.LeaseRegistration, "2025-06-02", 2*eok, func(r *registry.Right) {
		r.MovedInOn, r.FixedDateOn = day("2023-03-02"), day("2023-02-01")
	})
}

func tenantCases() []checkCase {
	auctioned := func(mortgaged string) []*deed {
		return on(apartment().mortgage(mortgaged, eok).auctioned("2025-01-06", "성춘향"))
	}
	sold := func(day string, price int64) []*deed { return on(apartment().sold(day, "성춘향", price)) }
	jeonse := on(apartment().right(registry.JeonseRight, "2023-03-02", 2*eok))
	return []checkCase{
		{"lease_extinguished", "behind a mortgage", Stop, modest(since2023), auctioned("2023-03-02")},
		{"lease_extinguished", "ahead of it", silent, modest(since2023), auctioned("2023-03-03")},
		{"lease_extinguished", "behind one that was repaid first", silent, modest(since2023),
			on(apartment().mortgage("2020-01-06", eok).cancel("2023-06-01").auctioned("2025-01-06", "성춘향"))},
		{"lease_extinguished", "moved in afterwards", silent, modest(movedIn("2025-06-02")), auctioned("2020-01-06")},
		{"sold_at_auction", "ahead of every right", Warn, modest(since2023), auctioned("2023-03-03")},
		{"lease_without_authority", "still in trust", Stop, modest(since2023), on(inTrust())},
		{"lease_without_authority", "sold by the trustee", Stop, modest(since2023),
			on(inTrust().released("2024-01-05", "성춘향"))},
		{"lease_without_authority", "let by the trustee", silent, modest(since2023, signedBy(trustee)), on(inTrust())},
		{"lease_without_authority", "let by the trustee's buyer", Warn, modest(since2023, signedBy("성춘향")),
			on(inTrust().released("2023-03-10", "성춘향"))},
		{"lease_without_authority", "ended before", silent, modest(since2023),
			on(inTrust().released("2023-01-05", "성춘향"))},
		{"lease_without_authority", "given back", silent, modest(since2023),
			on(inTrust().released("2024-01-05", landlord))},
		{"late_protection", "given back", Info, modest(since2023), on(inTrust().released("2024-01-05", landlord))},
		{"trust", "after the tenant", Warn, modest(movedIn("2021-01-04")), on(inTrust())},
		{"sold_for_the_deposit", "days later", Warn, modest(since2023), sold("2023-03-11", 2*eok)},
		{"sold_for_the_deposit", "for little more", Warn, modest(since2023), sold("2023-03-02", 205*eok/100)},
		{"sold_for_the_deposit", "for much more", silent, modest(since2023), sold("2023-03-11", 3*eok)},
		{"sold_for_the_deposit", "years before", silent, modest(since2023), sold("2019-03-11", 2*eok)},
		{"owner_changed", "the landlord has sold", Info, modest(since2023, signedBy(landlord)), sold("2024-03-11", 0)},
		{"owner_mismatch", "the landlord has sold", silent, modest(since2023, signedBy(landlord)),
			sold("2024-03-11", 0)},
		{"owner_mismatch", "the landlord had sold before", Stop, modest(since2023, signedBy(landlord)),
			sold("2022-03-11", 0)},
		{"other_tenant", "a total", Stop, modest(seniors(eok)), on(apartment())},
		{"other_tenant", "a list", Stop, modest(typed("otherTenants", `[{"deposit":"1억"}]`)), on(apartment())},
		{"other_tenant", "none", silent, modest(seniors(0)), on(apartment())},
		{"other_tenant", "in a 다가구", silent, modest(seniors(eok)), on(house())},
		{"tax_arrears", "a total", Warn, modest(arrears(eok)), on(apartment())},
		{"tax_arrears", "a list", Warn, modest(typed("taxes", `[{"amount":"1억"}]`)), on(apartment())},
		{"tax_arrears", "none", silent, modest(typed("taxes", `[]`)), on(apartment())},
		{"deposit_overdue", "ended and unpaid", Warn, modest(since2023, at(terms.Overdue)), on(apartment())},
		{"deposit_overdue", "shown by their own 임차권등기", Warn, modest(owning("을구 1")), on(leaseRegistered())},
		{"lease_registration", "their own", silent, modest(owning("을구 1")), on(leaseRegistered())},
		{"senior_jeonse_right", "their own", silent, modest(since2023, owning("을구 1")), jeonse},
		{"no_fixed_date", "none", Warn, modest(since2023, typed("fixedDate", "none")), on(apartment())},
		{"no_fixed_date", "none for a raise", Warn, modest(since2023, typed("raises", `[{"amount":"1천만"}]`)),
			on(apartment())},
		{"no_fixed_date", "a 전세권 instead", silent, modest(since2023, owning("을구 1"), typed("fixedDate", "none")),
			jeonse},
		{"company_tenant", "unprotected", Warn, modest(asCompany), on(apartment())},
		{"company_tenant", "with a 전세권", Info, modest(asCompany, since2023, owning("을구 1")), jeonse},
		{"foreign_tenant", "a foreigner", Info, modest(typed("tenantKind", "foreigner")), on(apartment())},
	}
}

func TestTheTenantsOwnDatesSetWhatComesBack(t *testing.T) {
	// 4억 9,000만 is left after costs.
	given := func(edits ...func(*terms.Options)) terms.Options {
		return lease(3*eok, 5*eok, append(edits, rate(1))...)
	}
	mortgaged := on(apartment().mortgage("2024-01-05", 4*eok))
	taxed := func(tax string) func(*terms.Options) { return typed("taxes", `[{"amount":"4억",`+tax+`}]`) }
	for name, c := range map[string]struct {
		given    terms.Options
		deeds    []*deed
		want     int64
		survives bool
	}{
		"first":                     {given(since2023), mortgaged, 3 * eok, true},
		"a 확정일자 after the mortgage": {given(since2023, typed("fixedDate", "2024-01-06")), mortgaged, 9000 * man, true},
		"a 확정일자 on its day":         {given(since2023, typed("fixedDate", "2024-01-05")), mortgaged, 21000 * man, true},
		"no 확정일자":                   {given(since2023, typed("fixedDate", "none")), mortgaged, 9000 * man, true},
		"a raise behind it": {
			given(since2023, typed("raises", `[{"amount":"1억","fixedDate":"2025-03-02"}]`)), mortgaged, 2 * eok, true,
		},
		"a company":         {given(since2023, asCompany), mortgaged, 9000 * man, false},
		"a later tax":       {given(since2023, taxed(`"dueDate":"2023-03-04"`)), on(apartment()), 3 * eok, true},
		"a tax of that day": {given(since2023, taxed(`"dueDate":"2023-03-03"`)), on(apartment()), 9000 * man, true},
		"an undated tax":    {given(since2023, taxed(`"onThisHome":false`)), on(apartment()), 9000 * man, true},
		"a later 당해세": {
			given(since2023, taxed(`"dueDate":"2025-06-01","onThisHome":true`)), on(apartment()), 3 * eok, true,
		},
		"the dates in their own 임차권등기, which covers the deposit": {
			lease(0, 5*eok, rate(1), owning("을구 1")),
			on(leaseRegistered().mortgage("2024-01-05", 4*eok)), 2 * eok, true,
		},
		"a 전세권 does not wait a day": {
			given(since2023, owning("을구 1")),
			on(apartment().right(registry.JeonseRight, "2023-03-02", 3*eok).mortgage("2023-03-02", 4*eok)),
			3 * eok, true,
		},
		"title came back before a mortgage of that day": {
			given(since2023),
			on(inTrust().released("2024-01-05", landlord).mortgage("2024-01-05", 4*eok)), 3 * eok, true,
		},
		"a mortgage while in trust": {
			given(since2023),
			on(inTrust().mortgage("2023-06-01", 4*eok).released("2024-01-05", landlord)), 9000 * man, false,
		},
		"sold by the trustee": {given(since2023), on(inTrust().released("2024-01-05", "성춘향")), 0, false},
	} {
		d := assessed(t, c.given, c.deeds...).Deposit
		assert.Equal(t, c.want, d.ExpectedRecovery, name)
		assert.Equal(t, c.survives, d.Protection.SurvivesAuction, name)
	}
}

func TestOtherTenantsRankByTheirOwnDates(t *testing.T) {
	for others, want := range map[string]int64{
		`[{"deposit":"4억"}]`:                                                    9000 * man,
		`[{"deposit":"4억","moveInDate":"2022-01-03"}]`:                          9000 * man,
		`[{"deposit":"4억","moveInDate":"2022-01-03","fixedDate":"2024-01-03"}]`: 3 * eok,
		`[{"deposit":"4억","moveInDate":"2022-01-03","fixedDate":"none"}]`:       3 * eok,
		`[{"deposit":"4억","moveInDate":"2024-01-03"}]`:                          3 * eok,
		// Small tenants are paid first however late they came, up to half of the pool.
		`[` + small + `,` + small + `,` + small + `,` + small + `]`: 29000 * man,
	} {
		given := lease(3*eok, 5*eok, rate(1), since2023, typed("otherTenants", others))
		assert.Equal(t, want, assessed(t, given, house(), land()).Deposit.ExpectedRecovery, others)
	}
}

const small = `{"deposit":"5천만","moveInDate":"2025-01-03"}`

func TestASittingTenantsLimitKnowsThatARaiseRanksLast(t *testing.T) {
	given := lease(5*eok, 10*eok, rate(0.9), since2023)
	for mortgage, want := range map[int64]int64{0: 7 * eok, eok: 51740 * man, 5 * eok: 5 * eok} {
		home := apartment()
		if mortgage > 0 {
			home.mortgage("2025-01-06", mortgage)
		}
		assert.Equal(t, want, assessed(t, given, home).Deposit.MaxSafeDeposit, mortgage)
		raised := given.WithDeposit(want, terms.DayOrNone{Day: today})
		assert.Equal(t, Safe, assessed(t, raised, home).SafetyLevel, mortgage)
	}
}

func TestRealVictimsWhoRankFirstAreToldSo(t *testing.T) {
	for name, entry := range map[string]terms.Entry{
		"apartment-lease-seizures": "을구 5", "studio-cancelled-trust": "을구 3",
	} {
		all := realRegistry(t, name)
		n := slices.IndexFunc(all[0].Rights, func(r registry.Right) bool {
			return r.Kind == registry.LeaseRegistration
		})
		deposit := *all[0].Rights[n].Amount
		report := assessedReadings(t, lease(0, deposit*3/2, rate(0.8), owning(entry)), all)
		require.NotNil(t, report.Deposit, name)
		assert.Equal(t, terms.Overdue, report.Stage, name)
		assert.Equal(t, deposit, report.Deposit.ExpectedRecovery, name)
		assert.Zero(t, report.Deposit.SeniorClaims, name)
		assert.True(t, report.Deposit.UpperBound, "%s: the seized taxes are not known", name)
		assert.Empty(t, finding(report, "lease_registration"), name)
	}
}
