package assess_test

import (
	"math"
	"slices"
	"testing"

	"cloud.google.com/go/civil"
	"github.com/stretchr/testify/assert"

	. "github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/law"
	"github.com/deedcheck/deedcheck/internal/assess/wording"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/terms"
)

type paid struct {
	kind   string
	amount int64
}

func payments(d *Deposit) []paid {
	var lines []paid
	for _, line := range d.Payout {
		lines = append(lines, paid{line.Kind, line.Paid})
	}
	return lines
}

func TestTheFiguresOfAMortgagedHome(t *testing.T) {
	d := assessed(t, lease(3*eok, 6*eok, rate(0.8)), apartment().mortgage("2020-01-06", 24000*man)).Deposit
	assert.Equal(t, []paid{{"costs", 960 * man}, {"mortgage", 24000 * man}, {"tenant", 23040 * man}}, payments(d))
	assert.EqualValues(t, 48000*man, d.SalePrice)
	assert.EqualValues(t, 6960*man, d.Shortfall)
	assert.InDelta(t, 0.9, d.DebtRatio, 1e-12)
	assert.EqualValues(t, 8928*man, d.MaxSafeDeposit, "what is left after a fall of 30%")
	assert.EqualValues(t, 551_020_409, d.BreakEvenPrice) // 5억 4,000만 / 0.98, rounded up
	assert.Equal(t, []Scenario{
		{0.1, 54000 * man, 43200 * man, 18336 * man, 11664 * man, false},
		{0.2, 48000 * man, 38400 * man, 13632 * man, 16368 * man, false},
		{0.3, 42000 * man, 33600 * man, 8928 * man, 21072 * man, false},
	}, d.Scenarios)
	assert.False(t, d.UpperBound)
	assert.False(t, d.Protection.SurvivesAuction)
}

func TestEveryKindOfClaimIsPaidInItsOrder(t *testing.T) {
	home := house().right(registry.ProvisionalSeizure, "2023-03-02", 5000*man).mortgage("2020-01-06", 2*eok).
		right(registry.JeonseRight, "2022-01-05", eok)
	d := assessed(t, lease(eok, 10*eok, rate(1), arrears(1000*man), seniors(15000*man)), home).Deposit
	assert.Equal(t, []paid{
		{"costs", 2000 * man}, {"small_deposit", 3700 * man}, {"tax", 1000 * man}, {"mortgage", 2 * eok},
		{"small_deposit", 1300 * man}, {"jeonse_right", eok}, {"small_deposit", 500 * man},
		{"provisional_seizure", 5000 * man}, {"senior_deposits", 15000 * man}, {"unknown", 0}, {"unknown", 0},
		{"tenant", 4500 * man}, {"owner", 37000 * man},
	}, payments(d))
	assert.EqualValues(t, 51000*man, d.SeniorClaims)
	assert.EqualValues(t, 5500*man, d.SmallDeposit.Paid)
	assert.Equal(t, day("2020-01-06"), d.SmallDeposit.ReferenceDate)
}

func TestTheOfficialPriceStandsInAndSaysSo(t *testing.T) {
	d := assessed(t, lease(eok, 0, official(2*eok)), apartment()).Deposit
	assert.EqualValues(t, 28000*man, d.Price)
	assert.Equal(t, "officialPrice", d.PriceSource)
	assert.Contains(t, d.Assumptions[0], "공시가격 2억원의 140%")
	assert.EqualValues(t, 3*eok, assessed(t, lease(eok, 3*eok, official(2*eok)), apartment()).Deposit.Price)
	assert.EqualValues(t, 28000*man, assessed(t, lease(eok, 4*eok, official(2*eok)), villa()).Deposit.Price)
}

func TestTheLastSaleIsNeverThePrice(t *testing.T) {
	report := assessed(t, lease(eok, 0), apartment().sold("2018-01-02", "성춘향", 4*eok).sold("2020-01-02", "임꺽정", 5*eok))
	assert.EqualValues(t, 5*eok, report.LastSale.Price)
	assert.Nil(t, report.Deposit)
}

func TestTheDefaultRateFollowsTheKindOfHome(t *testing.T) {
	for building, want := range map[string]float64{
		"15층 아파트": 0.963, "12층 공동주택": 0.963, "4층 다세대 주택": 0.754, "20층 업무시설(오피스텔)": 0.722, "4층 공동주택": 0.754,
		"4층 주택": 0.709, "4층 공동주택 외1 1층 80㎡": 0.754,
		"20층 오피스텔, 아파트 2층 300㎡ 오피스텔 3층~20층 각 300㎡ 아파트": 0.963,
	} {
		assert.Equal(t, want, assessed(t, modest(), usedAs(building)).Deposit.AuctionRate, building)
	}
}

func TestSmallDepositPriorityCanBeBarred(t *testing.T) {
	for name, c := range map[string]struct {
		deeds []*deed
		given terms.Options
		want  int64
	}{
		"no bar": {on(apartment()), lease(5000*man, 10*eok), 5000 * man},
		"an auction": {
			on(apartment().right(registry.Auction, "2026-01-05", 0)), lease(5000*man, 10*eok), 0,
		},
		"an auction after move-in": {
			on(apartment().right(registry.Auction, "2026-01-05", 0)), lease(5000*man, 10*eok, movedIn("2025-01-02")),
			5000 * man,
		},
		"a lease registration": {
			on(apartment().right(registry.LeaseRegistration, "2026-01-05", 2*eok)), lease(5000*man, 10*eok), 0,
		},
		"land mortgaged when bare": {on(house(), land().mortgage("2002-01-07", eok)), lease(1000*man, 10*eok), 0},
		"land mortgaged when built": {
			on(house(), land().mortgage("2003-02-07", eok)), lease(1000*man, 10*eok), 1000 * man,
		},
	} {
		small := assessed(t, c.given, c.deeds...).Deposit.SmallDeposit
		assert.Equal(t, c.want, small.Paid, name)
		assert.Equal(t, c.want > 0, small.Eligible, name)
	}
}

func TestALowerDepositIsNotAdvisedWhereItWouldGainNoPriority(t *testing.T) {
	mortgaged := func() *deed { return apartment().mortgage("2020-01-06", 6*eok) }
	assert.Contains(t, finding(assessed(t, lease(15000*man, 10*eok), mortgaged()), "small_deposit_lost").Action,
		"1억 1,000만원 이하로")
	barred := finding(assessed(t, lease(15000*man, 10*eok), mortgaged().right(registry.Auction, "2026-01-05", 0)),
		"small_deposit_lost")
	assert.Contains(t, barred.Action, "낮춰도")
}

func TestOnlyAFormerOwnersProvisionalSeizureIsPaidInFull(t *testing.T) {
	// 3억 is seized, and 2억 9,400만 is left after costs: a deposit of 2억 gets 2/5 of that, or nothing.
	const proRata = 11760 * man
	onShareOf := func(name string) *deed {
		d := apartment().right(registry.ProvisionalSeizure, "2020-01-06", 3*eok,
			func(r *registry.Right) { r.OnShare = true })
		d.last().Purpose = "2번" + name + "지분가압류"
		d.ownedBy(landlord, "1/2", "성춘향", "1/2").Owners[1].Since = day("2022-01-05")
		return d
	}
	seized := func() *deed { return apartment().right(registry.ProvisionalSeizure, "2020-01-06", 3*eok) }
	for name, c := range map[string]struct {
		home *deed
		want int64
	}{
		"this owner":          {seized(), proRata},
		"sold later":          {seized().sold("2022-01-05", "성춘향", 0), 0},
		"sold later that day": {seized().sold("2020-01-06", "성춘향", 0), 0},
		"bought earlier that day": {
			apartment().sold("2020-01-06", "성춘향", 0).right(registry.ProvisionalSeizure, "2020-01-06", 3*eok), proRata,
		},
		"the share that was sold":     {onShareOf("임꺽정"), 0},
		"a share that its owner kept": {onShareOf(landlord), proRata},
	} {
		assert.Equal(t, c.want, assessed(t, lease(2*eok, 3*eok, rate(1)), c.home).Deposit.ExpectedRecovery, name)
	}
	assert.Contains(t,
		assessed(t, lease(5000*man, 3*eok), seized().sold("2022-01-05", "성춘향", 0)).Deposit.SmallDeposit.Note, "전 소유자")
}

func TestAnUnsureTierTakesTheLowerAndSaysSo(t *testing.T) {
	d := assessed(t, lease(5000*man, 10*eok), apartment().with(func(d *deed) { d.Property.Address = "경기도 시흥시 가상동 1" })).
		Deposit
	assert.EqualValues(t, 2500*man, d.SmallDeposit.Paid)
	assert.True(t, d.SmallDeposit.TierUnsure)
	assert.Contains(t, d.Assumptions, wording.Wording{}.Say("assume.tier", nil))
}

func TestTheLargestSafeDepositCanBeAProtectedAmount(t *testing.T) {
	// The mortgage takes all that the sale brings, so only what is paid ahead of it is safe.
	d := assessed(t, lease(2*eok, 10*eok, rate(0.5)), apartment().mortgage("2020-01-06", 5*eok)).Deposit
	assert.Zero(t, d.ExpectedRecovery)
	assert.EqualValues(t, 3700*man, d.MaxSafeDeposit)
}

func TestOnlyAnIncreaseByMainEntryRanksLate(t *testing.T) {
	given := lease(2*eok, 5*eok, movedIn("2022-01-03"))
	assert.EqualValues(t, eok,
		assessed(t, given, apartment().mortgage("2020-01-06", eok).amend("", "2024-01-05", 3*eok)).Deposit.SeniorClaims)
	assert.EqualValues(t, 3*eok, assessed(t, given,
		apartment().mortgage("2020-01-06", eok).amend("1-1", "2024-01-05", 3*eok)).Deposit.SeniorClaims)
	assert.EqualValues(t, 3*eok, assessed(t, modest(),
		apartment().mortgage("2020-01-06", eok).amend("", "2024-01-05", 3*eok)).Deposit.SeniorClaims)
}

func TestTheDayOnWhichProtectionBeginsIsADatedRule(t *testing.T) {
	amended := *law.Current
	amended.Protection = append(slices.Clone(amended.Protection),
		law.ProtectionRule{From: day("2026-09-01"), DaysAfterMoveIn: 0})
	outcome := func(moveIn string) *Deposit {
		report, _ := Under(&amended, factsIn(readings(apartment().mortgage(moveIn, 2*eok))),
			lease(2*eok, 2*eok, rate(1), movedIn(moveIn)))
		requireWellWorded(t, report)
		return report.Deposit
	}
	before, after := outcome("2026-08-31"), outcome("2026-09-02")
	assert.Equal(t, day("2026-09-01"), before.Protection.From)
	assert.Zero(t, before.ExpectedRecovery)
	assert.Equal(t, day("2026-09-02"), after.Protection.From)
	assert.EqualValues(t, 9800*man, after.ExpectedRecovery)
}

func TestProtectionThatBeginsTomorrowIsNotSaidToHaveBegun(t *testing.T) {
	said := func(moveIn civil.Date) string {
		given := modest(movedIn(moveIn.String()), typed("stage", "living"))
		return assessed(t, given, apartment()).Deposit.Protection.Note
	}
	assert.Contains(t, said(today), "다음 날 생기며")
	assert.Contains(t, said(today.AddDays(-1)), "생겼습니다")
}

func TestABuyerOwesWhatAFirstRankingTenantIsNotPaid(t *testing.T) {
	report := assessed(t, lease(4*eok, 3*eok, movedIn("2022-03-05")), apartment().mortgage("2022-03-06", 8*eok))
	assert.True(t, report.Deposit.Protection.SurvivesAuction)
	assert.Contains(t, finding(report, "payout_shortfall").Why, "낙찰자")
}

func TestWhichRightsSurviveAnAuction(t *testing.T) {
	earlyTenant := func(r *registry.Right) { r.MovedInOn, r.FixedDateOn = day("2019-01-02"), day("2019-01-02") }
	lateTenant := func(r *registry.Right) { r.MovedInOn = day("2021-01-04") }
	home := apartment().right(registry.ProvisionalRegistration, "2016-01-05", 0).right(registry.JeonseRight,
		"2017-01-05", eok).
		mortgage("2020-01-06", eok).right(registry.SurfaceRight, "2020-01-06", 0).
		right(registry.Injunction, "2022-01-05", 0).
		right(registry.LeaseRegistration, "2023-01-05", eok, earlyTenant).right(registry.LeaseRegistration,
		"2023-01-06", eok, lateTenant)
	var fates []string
	for _, right := range assessed(t, modest(), home).Rights {
		fates = append(fates, string(right.Kind)+" "+string(right.Fate))
		assert.Equal(t, right.Kind == registry.Mortgage, right.Baseline)
	}
	assert.Equal(t, []string{
		"provisional_registration survives", "jeonse_right may_survive", "lease_registration survives", "mortgage ends",
		"surface_right ends", "lease_registration ends", "injunction ends",
	}, fates)
}

func TestAProvisionalRegistrationForALoanActsAsAMortgage(t *testing.T) {
	home := apartment().right(registry.ProvisionalRegistration, "2016-01-05", 0).with(func(d *deed) {
		d.last().Purpose = "소유권이전담보가등기"
	})
	report := assessed(t, lease(eok, 10*eok), home)
	assert.True(t, report.Rights[0].Baseline)
	assert.Equal(t, Ends, report.Rights[0].Fate)
	assert.Zero(t, report.Deposit.SmallDeposit.Paid)
}

func TestTheGuaranteeIsCheckedCriterionByCriterion(t *testing.T) {
	outcomes := func(given terms.Options, deeds ...*deed) map[string]Fit {
		g := assessed(t, given, deeds...).Deposit.Guarantee
		got := map[string]Fit{"all": g.Outcome}
		for _, c := range g.Criteria {
			got[c.ID] = c.Outcome
		}
		return got
	}
	assert.Equal(t, map[string]Fit{
		"all": Unchecked, "deposit_cap": Met, "total_debt": Met, "senior_claims": Met, "no_barring_entry": Met,
		"no_jeonse_right": Met,
		"same_owner":      Met, "housing": Met, "lawful_building": Unchecked, "no_other_household": Unchecked,
	}, outcomes(lease(45000*man, 5*eok, official(4*eok)), apartment()))
	fits := map[int64]Fit{54000 * man: Met, 54000*man + 1: Unchecked, 6 * eok: Unchecked, 6*eok + 1: NotMet}
	for senior, want := range fits {
		got := outcomes(modest(official(7*eok)), apartment().mortgage("2020-01-06", senior))
		assert.Equal(t, want, got["senior_claims"], senior)
	}
	assert.Equal(t, NotMet, outcomes(lease(45000*man+1, 5*eok), apartment())["total_debt"])

	mortgaged := house().mortgage("2020-01-06", 5*eok)
	// HUG values this house at 14억, and lets its debts come to 10억 800만.
	valued := official(10 * eok)
	assert.Subset(t, outcomes(lease(eok, 0, valued), mortgaged),
		map[string]Fit{"senior_claims": Unchecked, "senior_with_tenants": Unchecked, "same_owner": Unchecked})
	assert.Subset(t, outcomes(lease(eok, 0, valued, seniors(50800*man)), mortgaged, land()),
		map[string]Fit{"senior_claims": Met, "senior_with_tenants": Met, "same_owner": Met})
	assert.Subset(t, outcomes(lease(eok, 0, valued, seniors(50800*man+1)), mortgaged),
		map[string]Fit{"all": NotMet, "senior_with_tenants": NotMet})

	// A villa's typed price can fail HUG's test, but cannot pass it.
	assert.Equal(t, Unchecked, outcomes(lease(eok, 10*eok), villa())["total_debt"])
	assert.Equal(t, NotMet, outcomes(lease(10*eok, 10*eok), villa())["total_debt"])
}

func TestImpossibleTermsAreNeitherTrustedNorFatal(t *testing.T) {
	huge := apartment().mortgage("2020-01-06", math.MaxInt64).right(registry.ProvisionalSeizure,
		"2021-01-06", math.MaxInt64)
	assert.Equal(t, Danger, assessed(t, lease(math.MaxInt64, math.MaxInt64, arrears(math.MaxInt64)), huge).SafetyLevel)
	assert.Nil(t, assessed(t, lease(-1, eok), apartment()).Deposit)
	assert.Nil(t, assessed(t, modest(func(t *terms.Options) { t.Price = new(int64) }), apartment()).Deposit)
	assert.Equal(t, 0.963, assessed(t, modest(rate(math.NaN())), apartment()).Deposit.AuctionRate)
	assert.NotEqual(t, Safe, assessed(t, modest(rate(0)), apartment()).SafetyLevel)
}
