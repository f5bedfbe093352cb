package assess_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// soldWithALoan was bought in 2015, and sold in 2025 to a buyer who borrowed that day.
func soldWithALoan() *deed {
	return apartment().sold("2025-03-10", "성춘향", 40*eok).mortgage("2025-03-10", 6*eok)
}

// passedTo hands the latest mortgage on.
func (d *deed) passedTo(holder, cause string) *deed {
	right := &d.Rights[len(d.Rights)-1]
	right.Holder = holder
	return d.add(registry.Entry{
		Section: right.Section, Rank: right.Rank + "-1", Purpose: right.Rank + "번근저당권이전", Role: registry.RoleAmendment,
		ReceivedOn: day("2026-07-01"), Cause: cause, Parties: []registry.Party{{Label: "근저당권자", Name: holder}},
	})
}

func adviserCases() []checkCase {
	loan := func() *deed { return apartment().mortgage("2020-01-06", eok) }
	owner := func(name string) *deed {
		return apartment().ownedBy(name, "1/1").with(func(d *deed) { d.Owners[0].Corporate = true })
	}
	pension := func() *deed {
		return apartment().notice("금지사항등기").with(func(d *deed) {
			d.last().ReceivedOn = day("2024-01-05")
			d.last().Details = "이 주택은 한국주택금융공사의 동의 없이는 임대차 등의 목적물이 될 수 없는 주택담보노후연금보증의 담보주택임"
		})
	}
	noted := func(quote string) *deed {
		return apartment().with(func(d *deed) {
			d.Title.SeparateLandEntries = []registry.Citation{{Page: 1, Quote: quote}}
		})
	}
	refinanced := func(amount int64, lender string) *deed {
		return apartment().mortgage("2020-01-06", amount).cancel("2026-09-01").
			mortgage("2026-09-01", amount, heldBy(lender))
	}
	laterSeizure := func(amount int64, holder string) *deed {
		return apartment().right(registry.ProvisionalSeizure, "2025-01-06", amount, heldBy(holder))
	}
	inherited := func(on string) *deed {
		return apartment().sold(on, "성춘향", 0).with(func(d *deed) { d.last().Cause = "상속" })
	}
	oneHome := house().with(func(d *deed) { d.Title.BuildingUse = "벽돌조 2층 단독주택" })
	backed, left := official(7*eok), typed("stage", "overdue", "movedOutDate", "2026-03-02")
	registered := func(on string) *deed { return apartment().right(registry.LeaseRegistration, on, 2*eok) }
	return []checkCase{
		{"landlord_in_default", "a guarantor paid", Stop, modest(), on(loan().passedTo("신용보증기금", "확정채권대위변제"))},
		{"landlord_in_default", "an insurer paid", Stop, modest(), on(loan().passedTo("가상보증보험주식회사", "일부 대위변제"))},
		{"landlord_in_default", "sold as a bad debt", Stop, modest(), on(loan().passedTo("가상제1차유동화전문유한회사", "확정채권양도"))},
		{"landlord_in_default", "sold to a collector", Stop, modest(), on(loan().passedTo("가상자산관리대부", "채권양도"))},
		{"landlord_in_default", "after moving in", Warn, modest(since2023), on(loan().passedTo("신용보증기금", "대위변제"))},
		{"landlord_in_default", "another bank paid", Warn, modest(), on(loan().passedTo("주식회사다라은행", "대위변제"))},
		{"landlord_in_default", "납세담보", Warn, modest(),
			on(loan().with(func(d *deed) { d.last().Cause = "납세담보제공계\n약" }))},
		{"landlord_in_default", "a 보금자리론", silent, modest(), on(loan().passedTo("한국주택금융공사", "확정채권양도"))},
		{"landlord_in_default", "banks that merged", silent, modest(), on(loan().passedTo("주식회사다라은행", "회사합병"))},
		{"past_distress", "a default since repaid", Warn, modest(),
			on(loan().passedTo("신용보증기금", "대위변제").cancel("2026-07-02"))},
		{"disposal_ban", "a 주택연금", Stop, modest(), on(pension())},
		{"disposal_ban", "a 주택연금 after the tenant", Warn, modest(since2023), on(pension())},

		{"seller_as_tenant", "in since the purchase", Warn, modest(movedIn("2015-03-02")), on(soldWithALoan())},
		{"seller_as_tenant", "a 확정일자 just before the sale", Warn,
			modest(typed("moveInDate", "2019-06-03", "fixedDate", "2025-02-10")), on(soldWithALoan())},
		{"seller_as_tenant", "an ordinary tenant's dates", silent, modest(since2023), on(soldWithALoan())},
		{"seller_as_tenant", "said not to be", silent, modest(movedIn("2015-03-02"), typed("wasOwner", "false")),
			on(soldWithALoan())},
		{"seller_as_tenant", "the seller let it", silent,
			modest(movedIn("2015-03-02"), signedBy(landlord)), on(soldWithALoan())},
		{"seller_as_tenant", "said to be, with no debt", Info, modest(since2023, typed("wasOwner", "true")),
			on(apartment().sold("2025-03-10", "성춘향", 40*eok))},
		{"moved_out", "with no entry", Stop, modest(since2023, left), on(apartment())},
		{"moved_out", "before the entry", Warn, modest(since2023, left, owning("을구 1")), on(registered("2026-03-03"))},
		{"moved_out", "after the entry", silent, modest(since2023, left, owning("을구 1")), on(registered("2026-03-02"))},
		{"moved_out", "only planned", silent, modest(since2023, typed("movedOutDate", "2026-12-01")), on(apartment())},

		{"provisional_seizure", "small and behind", Warn, modest(since2023), on(laterSeizure(500*man, "가상카드"))},
		{"provisional_seizure", "behind, but more than the home", Stop,
			modest(since2023, backed), on(laterSeizure(9*eok, bank))},
		{"provisional_seizure", "for wages", Stop, modest(since2023), on(laterSeizure(500*man, "근로복지공단"))},
		{"corporate_owner", "LH", silent, modest(), on(owner("한국토지주택공사"))},
		{"corporate_owner", "a city's corporation", silent, modest(), on(owner("서울주택도시개발공사"))},
		{"corporate_owner", "a company named like one", Warn, modest(), on(owner("주식회사가상개발공사"))},
		{"recent_cancellation", "a refinancing", Info, modest(), on(refinanced(eok, "주식회사다라은행"))},
		{"recent_cancellation", "too much if both stood", Warn, modest(), on(refinanced(4*eok, "주식회사다라은행"))},
		{"recent_cancellation", "replaced by a private loan", Warn, modest(), on(refinanced(eok, "변학도"))},
		{"recent_transfer", "an heir", Info, modest(backed), on(inherited("2026-08-03"))},
		{"land_separate_entry", "a subway", Info, modest(), on(noted("별도등기 있음 1토지(을구 1번 구분지상권 설정등기)"))},
		{"land_separate_entry", "a subway and a loan", Warn, modest(), on(noted("1토지(을구 1번 구분지상권, 2번 근저당권 설정등기)"))},
		{"multi_tenant_building", "a whole 단독", Info, modest(backed, seniors(0)), on(oneHome, land())},
		{"multi_tenant_building", "a deposit that is whole whoever lives there", Info,
			lease(1000*man, 10*eok, backed, monthly),
			on(homes("6"), land())},
		{"non_residential", "a bare 업무시설", Warn, modest(backed), on(usedAs("4층 업무시설"))},
		{"non_residential", "an 오피스텔 whose floor says 업무시설", silent, modest(backed), on(usedAs("9층 오피스텔 3층 90㎡ 업무시설"))},
		{"registered_rental", "raised by 5%", Info, lease(21000*man, 10*eok, since2023, raisedBy("1000만")),
			on(apartment().notice("민간임대주택등기"))},
		{"registered_rental", "raised by more", Warn, lease(21000*man, 10*eok, since2023, raisedBy("1001만")),
			on(apartment().notice("민간임대주택등기"))},
	}
}

func raisedBy(amount string) func(*terms.Options) {
	return typed("raises", `[{"amount":"`+amount+`","fixedDate":"2025-03-02"}]`)
}

func itemIDs(items []Item) (ids []string) {
	for _, item := range items {
		ids = append(ids, item.ID)
	}
	return ids
}

func TestTheDecisionIsWhatAnAdviserWouldSay(t *testing.T) {
	mortgaged := func() *deed { return apartment().mortgage("2020-01-06", 48000*man) }
	seized := func() *deed { return apartment().right(registry.Seizure, "2024-01-05", 0) }
	signing := []string{"check_and_sign", "balance_day_copy", "move_in_report"}
	for name, c := range map[string]struct {
		given             terms.Options
		home              *deed
		want              Outcome
		conditions, steps []string
	}{
		"clean":     {modest(), apartment(), Go, nil, signing},
		"insurable": {lease(2*eok, 0, official(16000*man)), villa(), GoIf, []string{"guarantee"}, signing},
		"a loan that the balance repays": {
			lease(6*eok, 10*eok, typed("conditions", "을구 1")), mortgaged(), GoIf, []string{"keep_promise"}, signing,
		},
		"the same on balance day": {
			lease(6*eok, 10*eok, typed("conditions", "을구 1"), at(terms.BeforeBalance)), mortgaged(), GoIf,
			[]string{"keep_promise"}, []string{"balance_day_copy", "pay_the_lender", "move_in_report"},
		},
		"a loan that stays": {
			lease(6*eok, 10*eok), mortgaged(), DoNotPay, nil,
			[]string{"ask_to_clear", "ask_for_less", "look_elsewhere"},
		},
		"a promise to lift a seizure": {
			modest(typed("conditions", "갑구 3")), seized(), DoNotPay, nil, []string{"seizure", "look_elsewhere"},
		},
		"a typed price": {modest(), unsold(), FindOut, []string{"official_price"}, []string{"find_out_first"}},
		"a question before a term": {
			modest(), apartment().viewed(9).ownedBy(landlord, "1/2", "성춘향", "1/2"), FindOut,
			[]string{"fresh_copy", "owners_sign"}, []string{"find_out_first"},
		},
		"a debt of unknown size": {
			modest(), apartment().mortgage("2020-01-06", 0), FindOut, []string{"mortgage"}, []string{"find_out_first"},
		},
		"a missing page": {
			modest(), apartment().doubted(), FindOut, []string{"fresh_copy"}, []string{"find_out_first"},
		},
		"living": {
			modest(since2023), apartment(), NothingToDo, nil,
			[]string{"stay_put", "guarantee_deadline", "notice_deadline"},
		},
		"a card company behind": {
			modest(since2023), apartment().right(registry.ProvisionalSeizure, "2025-01-06", 500*man), StayAlert, nil,
			[]string{"stay_put", "no_raise", "notice_deadline"},
		},
		"overdue": {
			modest(since2023, at(terms.Overdue)), apartment(), ActNow, []string{"has_left"},
			[]string{"stay_put", "demand_in_writing", "lease_registration_order"},
		},
		"left unpaid": {
			modest(since2023, typed("movedOutDate", "2026-03-02")), apartment(), ActNow, nil,
			[]string{"get_counsel", "register_now", "demand_in_writing"},
		},
	} {
		d := assessed(t, c.given, c.home).Decision
		assert.Equal(t, c.want, d.Outcome, name)
		assert.Equal(t, c.conditions, itemIDs(d.Conditions), name)
		assert.Equal(t, c.steps, itemIDs(d.NextSteps), name)
	}
}

func TestALoanThatTheBalanceRepaysOpensInAmberAndCutsNoDeposit(t *testing.T) {
	report := assessed(t, lease(6*eok, 10*eok, typed("conditions", "을구 1")),
		apartment().mortgage("2020-01-06", 48000*man))
	assert.Equal(t, []SafetyLevel{Danger, Caution}, []SafetyLevel{report.SafetyLevel, report.Decision.Level})
	assert.Contains(t, report.Decision.Conditions[0].Text, "을구 1번 근저당권 말소")
	assert.NotRegexp(t, "낮추|보내지 마", requireWellWorded(t, report))
}

func TestAPromiseThatIsNotEnoughIsSaidToBeCounted(t *testing.T) {
	loans := apartment().mortgage("2020-01-06", eok).mortgage("2021-01-06", 6*eok)
	d := assessed(t, lease(6*eok, 10*eok, typed("conditions", "을구 1")), loans).Decision
	assert.Equal(t, DoNotPay, d.Outcome)
	assert.Contains(t, d.Reason, "약속대로 빚이 정리되어도")
}

func TestAPromiseDoesNotMakeASafeDealLookWorse(t *testing.T) {
	promised := modest(official(7*eok), typed("conditions", "을구 1"))
	report := assessed(t, promised, apartment().mortgage("2020-01-06", 1000*man))
	assert.Equal(t, Safe, report.SafetyLevel)
	assert.Equal(t, Go, report.Decision.Outcome)
	assert.Contains(t, fmt.Sprint(report.Clauses), "을구 1번 근저당권")
}

func TestThePremiumFollowsHUGsTable(t *testing.T) {
	premium := func(given terms.Options, d *deed) int64 { return assessed(t, given, d).Decision.Premium }
	assert.EqualValues(t, 41*man, premium(modest(), apartment()), "2억 at 0.102% for two years")
	assert.EqualValues(t, 74*man, premium(lease(2*eok, 0, official(16000*man)), villa()), "0.184% above 80%")
	assert.EqualValues(t, 22*man, premium(lease(eok, 10*eok), apartment().mortgage("2020-01-06", 46000*man)),
		"0.097%, and a tenth more for senior claims over 45%")
	assert.Zero(t, premium(lease(8*eok, 20*eok), apartment()), "over the cap")
}

func TestASellerWhoStaysRanksFromTheDayAfterTheSale(t *testing.T) {
	unasked := assessed(t, lease(4*eok, 10*eok, movedIn("2015-03-02")), soldWithALoan())
	assert.NotContains(t, requireWellWorded(t, unasked), "보증금이 앞섭니다")

	given := lease(4*eok, 10*eok, rate(0.9), movedIn("2015-03-02"), typed("wasOwner", "true"))
	d := assessed(t, given, soldWithALoan()).Deposit
	assert.Equal(t, day("2025-03-11"), d.Protection.From)
	assert.EqualValues(t, 28200*man, d.ExpectedRecovery)
	assert.False(t, d.Protection.SurvivesAuction)
}

func TestATenantWhoLeftRanksOnlyFromALaterEntry(t *testing.T) {
	home := func() *deed {
		return apartment().mortgage("2024-01-05", 3*eok).right(registry.LeaseRegistration, "2026-03-09", 5*eok).
			mortgage("2026-06-01", 3*eok)
	}
	for left, want := range map[string]int64{"2026-03-09": 5 * eok, "2026-03-02": 38600 * man} {
		given := lease(5*eok, 7*eok, rate(1), since2023, owning("을구 2"), typed("movedOutDate", left))
		d := assessed(t, given, home()).Deposit
		assert.Equal(t, want, d.ExpectedRecovery, left)
		assert.Equal(t, want == 5*eok, d.Protection.SurvivesAuction, left)
	}
	report := assessed(t, modest(since2023, typed("movedOutDate", "2026-03-02")),
		apartment().mortgage("2024-01-05", eok))
	assert.NotRegexp(t, "유지하|그대로 두|옮기지 마", requireWellWorded(t, report))
}

func TestALaterOwnersNationalTaxRanksBehindTheTenant(t *testing.T) {
	sold := func() *deed { return apartment().sold("2024-06-03", "성춘향", 0) }
	seizedBy := func(d *deed, on, holder string) *deed { return d.right(registry.Seizure, on, 0, heldBy(holder)) }
	for name, c := range map[string]struct {
		home  *deed
		owner string
		whole bool
	}{
		"seized after the sale":     {seizedBy(sold(), "2025-01-06", "국"), "", true},
		"seized before it":          {seizedBy(apartment(), "2024-01-08", "국").sold("2024-06-03", "성춘향", 0), "", false},
		"seized by a district":      {seizedBy(sold(), "2025-01-06", "서울특별시마포구"), "", false},
		"said to be the seller's":   {seizedBy(sold(), "2025-01-06", "국"), "at_move_in", false},
		"said to be the buyer's":    {sold(), "current", true},
		"nothing says whose it is":  {sold(), "", false},
		"the owner has not changed": {apartment(), "current", false},
	} {
		taxes := typed("taxes", `[{"amount":"20억","dueDate":"2021-05-31","owner":"`+c.owner+`"}]`)
		assert.Equal(t, c.whole, assessed(t, modest(since2023, taxes), c.home).Deposit.Shortfall == 0, name)
	}
}

func TestOldLawTablesAreSaidToBe(t *testing.T) {
	require.Empty(t, assessed(t, modest(typed("asOf", "2026-12-04")), apartment()).LawNotice)
	assert.Contains(t, assessed(t, modest(typed("asOf", "2026-12-05")), apartment()).LawNotice, "2026년 6월 5일")
}

func TestAPayoutHasALineForWhatIsUnknown(t *testing.T) {
	shown := assessed(t, modest(official(7*eok)), homes("4"), land()).Deposit.Shown
	assert.Equal(t, ShownLine{Label: "입력하지 않은 다른 임차인의 보증금", Paid: "알 수 없음"}, shown.Payout[1])
	assert.Equal(t, "최대 2억원", shown.Payout[2].Paid)
	assert.Empty(t, assessed(t, modest(), inTrust()).Deposit.Shown.Payout)
}
