package assess_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/terms"
)

func fact(d Decision, id string) string {
	for _, f := range d.Facts {
		if f.ID == id {
			return f.Text
		}
	}
	return ""
}

func TestASmallMonthlyDepositGetsAShortReport(t *testing.T) {
	oneRoom := func(sums string, price int64) Report {
		given := lease(0, price, typed("deposit", sums), official(price*6/10))
		return assessed(t, given, homes("9").mortgage("2024-05-02", 48000*man), land())
	}
	report := oneRoom("1000/60", 15*eok)
	assert.True(t, report.Short)
	assert.Equal(t, GoIf, report.Decision.Outcome)
	assert.Equal(t, []string{"register_in_time"}, itemIDs(report.Decision.Conditions))
	assert.Equal(t, "28만원(부가세 별도)", fact(report.Decision, "broker_fee"))
	assert.NotRegexp(t, "말소|반환보증|전세자금",
		fmt.Sprint(report.Decision, report.Clauses, report.Actions, finding(report, "mortgage")))

	// Nine such deposits would take far more than half of this house.
	crowded := oneRoom("5000/30", 8*eok)
	assert.False(t, crowded.Short)
	assert.Contains(t, itemIDs(crowded.Decision.Conditions), "other_tenants")
	assert.NotContains(t, fmt.Sprint(crowded.Clauses), "말소")

	seized := assessed(t, lease(0, 10*eok, typed("deposit", "1000/60")),
		apartment().right(registry.Seizure, "2024-01-05", 0))
	assert.False(t, seized.Short)
	assert.Contains(t, fmt.Sprint(seized.Clauses), "압류")
}

func TestRentCountsUnderHUGsCapAndInTheDutyToReport(t *testing.T) {
	overCap := func(sums, day string) bool {
		report := assessed(t, lease(0, 20*eok, typed("deposit", sums, "asOf", day)), apartment())
		return report.Deposit.Guarantee.Criteria[0].Outcome == NotMet
	}
	assert.False(t, overCap("6억/54", "2026-09-14"))
	assert.True(t, overCap("6억/55", "2026-09-14"), "6억 + 660만 ÷ 6.5%")
	assert.False(t, overCap("6억/55", "2026-06-30"))

	for sums, want := range map[string]string{"1000/30": "신고 대상이 아니", "1000/31": "신고 대상입니다"} {
		assert.Contains(t, fmt.Sprint(assessed(t, modest(typed("deposit", sums)), apartment()).Actions), want)
	}
}

func TestTheBrokersFeeGoesByTheKindOfHome(t *testing.T) {
	fee := func(use string, area float64) int64 {
		home := usedAs(use).with(func(d *deed) { d.Title.FloorArea = area })
		return assessed(t, modest(), home).Decision.BrokerFee
	}
	assert.Equal(t, []int64{60 * man, 80 * man, 180 * man, 180 * man},
		[]int64{fee("4층 다세대주택", 90), fee("9층 오피스텔", 85), fee("9층 오피스텔", 86), fee("4층 근린생활시설", 40)})
	assert.Zero(t, assessed(t, modest(monthly), apartment()).Decision.BrokerFee, "the rent is not known")
}

func TestAnOfferIsSafeAndMakesUpTheDifference(t *testing.T) {
	d := assessed(t, lease(8*eok, 10*eok, typed("rent", "10")), apartment()).Decision
	assert.Equal(t, &Offer{Deposit: 7 * eok, MoreRent: 416_000, Rent: 516_000, ConversionRate: 0.05}, d.Offer)
	assert.Contains(t, fact(d, "offer"), "월세 51만 6,000원")

	random, offers := dice{rand.New(rand.NewPCG(7, 7))}, 0
	for range 400 {
		s := random.situation()
		s.given.Deposit = new(*s.given.Price * 3 / 4)
		if offer := s.report().Decision.Offer; offer != nil {
			s.given.Deposit, s.given.Rent, offers = &offer.Deposit, &offer.Rent, offers+1
			require.Equal(t, Safe, s.report().SafetyLevel, "%v", s)
		}
	}
	require.Greater(t, offers, 5)
}

func TestTheLandlordsTotalIsMarkedBesideEachFigureThatRestsOnIt(t *testing.T) {
	const mark = "임대인 말 기준"
	report := assessed(t, lease(5*eok, 10*eok, official(7*eok), seniors(4*eok)), homes("2"), land())
	shown := report.Deposit.Shown
	for _, figure := range []string{
		fact(report.Decision, "recovery"), report.Decision.Reason, shown.SeniorClaims, shown.DebtRatio, shown.Recovery,
		shown.Shortfall, shown.BreakEven, shown.Payout[1].Label, finding(report, "high_debt_ratio").Title,
	} {
		assert.Contains(t, figure, mark)
	}

	oneRoom := lease(0, 10*eok, typed("deposit", "1000/60"), official(7*eok), seniors(eok))
	small := assessed(t, oneRoom, homes("2"), land())
	assert.Equal(t, "1,000만원 전액", fact(small.Decision, "recovery"), "it comes first whatever the total")

	listed := assessed(t, modest(official(7*eok), typed("otherTenants", `[{"deposit":"2억"}]`)), homes("3"), land())
	assert.NotContains(t, requireWellWorded(t, listed), mark)
	assert.Equal(t, []int{3, 2}, []int{listed.Home.Homes, listed.Home.Accounted})
	assert.Contains(t, fmt.Sprint(listed.Decision.Conditions), "3가구 중 2가구만")
	assert.Contains(t, fact(listed.Decision, "recovery"), "입력한 세입자뿐이고")
}

func TestAnEmptyHomeMayStillBeLetToASmallTenant(t *testing.T) {
	empty := typed("otherTenants", `[{"deposit":"0"},{"deposit":"0"}]`)
	report := assessed(t, lease(3*eok, 5*eok, official(4*eok), empty), homes("3"), land())
	assert.Equal(t, 3, report.Home.Accounted)
	assert.True(t, report.Deposit.UpperBound)
}

func TestATenantWhoLeavesOnBalanceDayIsACondition(t *testing.T) {
	leaving := typed("otherTenants", `[{"deposit":"9억","leaving":true}]`)
	report := assessed(t, modest(leaving), apartment())
	assert.Equal(t, GoIf, report.Decision.Outcome)
	assert.Equal(t, []string{"tenant_leaves"}, itemIDs(report.Decision.Conditions))
	assert.Zero(t, report.Deposit.Shortfall)
	assert.Contains(t, fmt.Sprint(report.Clauses), "퇴거와 전출")
	assert.Equal(t, Safe, assessed(t, modest(leaving, since2023), apartment()).SafetyLevel)

	staying := typed("otherTenants", `[{"deposit":"1억","leaving":true},{"deposit":"1억"}]`)
	assert.Equal(t, DoNotPay, assessed(t, modest(staying), apartment()).Decision.Outcome)
}

func TestAJointMortgageGetsBothFigures(t *testing.T) {
	joint := func(with string, listed ...string) Report {
		home := apartment().mortgage("2020-01-06", 4*eok, jointWith(with))
		home.CollateralLists = []registry.CollateralList{{Number: "2020-7", Properties: listed}}
		return assessed(t, lease(3*eok, 408_163_266, rate(1)), home)
	}
	// The sale leaves 4억, and the unit bears all of the debt or half.
	report := joint("공동담보목록 제2020-7호", "[건물] 가상동 제301호", "[건물] 가상동 제302호", "[토지] 가상동 12-3")
	assert.Zero(t, report.Deposit.ExpectedRecovery)
	assert.Equal(t, &SoldTogether{Homes: 2, ExpectedRecovery: 2 * eok, Shortfall: eok}, report.Deposit.SoldTogether)
	assert.Regexp(t, "0원을 돌려받고.*2억원입니다.*다른 대출", finding(report, "joint_collateral").Why)
	assert.Equal(t, 2, joint("건물 서울특별시 마포구 가상동 12-3 제302호").Deposit.SoldTogether.Homes)

	unlisted := joint("공동담보목록 제2020-8호")
	assert.Nil(t, unlisted.Deposit.SoldTogether)
	assert.Contains(t, finding(unlisted, "joint_collateral").Why, "공동담보목록을 포함한")
}

func TestAnEndDateGivesTheStageAndTheDayForNotice(t *testing.T) {
	assert.Equal(t, terms.Overdue, assessed(t, modest(since2023, typed("endDate", "2026-09-13")), apartment()).Stage)
	assert.Contains(t, fmt.Sprint(assessed(t, modest(since2023, typed("endDate", "2029-03-09")), apartment()).Actions),
		"2029-01-08")
}
