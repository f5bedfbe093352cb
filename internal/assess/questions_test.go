package assess_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/ledger"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/terms"
)

func TestAHomeRaisesOnlyItsOwnQuestions(t *testing.T) {
	for _, c := range []struct {
		home *deed
		want Questions
	}{
		{apartment().mortgage("2020-01-06", eok).cancel("2021-01-06"), Questions{}},
		{villa(), Questions{Ledger: true}},
		{house(), Questions{SeniorDeposits: true, Land: true}},
		{apartment().right(registry.Seizure, "2024-01-08", 0), Questions{TaxArrears: true}},
	} {
		c.want.Debts, c.want.Struck, c.want.SetAside = []Debt{}, []Debt{}, []property.SetAside{}
		asked := Ask(factsOf(c.home), today)
		asked.OfficialPriceOver = nil
		assert.Equal(t, c.want, asked)
	}
	assert.EqualValues(t, 2100*man, *Ask(factsOf(sized(unsold(), 20)), today).OfficialPriceOver)
	assert.Nil(t, Ask(factsOf(unsold().worth(10*eok, 0.1)), today).OfficialPriceOver)
	assert.Equal(t, day("2025-03-10"), Ask(factsOf(soldWithALoan()), today).WasOwnerBefore)
}

func TestEachDebtIsAskedAboutOnceByANameThatTheOptionsTake(t *testing.T) {
	joint := func(d *deed) *deed {
		return d.mortgage("2019-01-07", 2*eok).cancel(today.AddDays(-3).String()).mortgage("2020-01-06", 3*eok)
	}
	facts := factsOf(joint(house()), joint(land()).mortgage("2022-03-07", eok))
	names := func(debts []Debt) (entries []terms.Entry) {
		for _, debt := range debts {
			entries = append(entries, debt.Entry)
			require.NoError(t, property.CheckEntries(facts, modest(typed("conditions", string(debt.Entry)))))
		}
		return entries
	}
	asked := Ask(facts, today)
	assert.Equal(t, []terms.Entry{"을구 3", "토지 을구 4"}, names(asked.Debts))
	assert.Equal(t, []terms.Entry{"을구 1"}, names(asked.Struck))
}

func unansweredTexts(report Report) map[string]string {
	texts := map[string]string{}
	for _, item := range report.Unanswered {
		texts[item.ID] = item.Text
	}
	return texts
}

func TestAReportSaysWhatKnowingWouldChangeUntilItIsKnown(t *testing.T) {
	mortgaged := apartment().mortgage("2020-01-06", 48000*man)
	leased := apartment().right(registry.JeonseRight, "2024-03-04", 6*eok)
	living := []string{"stage", "living", "moveInDate", "2024-03-04"}
	for _, c := range []struct {
		id     string
		home   *deed
		given  []string
		says   string
		answer string
	}{
		{"stage", apartment(), nil, "계약 전이라고", "before_contract"},
		{"deposit", apartment(), []string{"deposit", ""}, "돌려받을 금액", "1억"},
		{"price", unsold(), []string{"price", ""}, "돌려받을 금액", "9억"},
		{"officialPrice", unsold(), nil, "뒷받침할 자료", "7억"},
		{"wasOwner", soldWithALoan(), living, "집을 판 사람이라면 판정은 '위험'", "false"},
		{"movedOutDate", apartment(), []string{"stage", "overdue", "moveInDate", "2024-03-04"}, "유지했다고 보고", "none"},
		{"price", apartment(), []string{"price", "", "officialPrice", "5억"}, "7억원으로", "7억"},
		{"conditions", mortgaged, nil, "판정은 '안전'입니다. 경매에서 9억원에 팔린다고 보면 보증금 6억원을 모두", "[]"},
		{"conditions", mortgaged, nil, "을구 1번 근저당권", "을구 1"},
		{"ownEntry", leased, living, "내 것이라면 판정은 '안전'", "none"},
		{"ownEntry", leased, living, "6억원을 모두", "을구 1"},
		{"moveInDate", mortgaged, []string{"stage", "living"}, "모든 권리보다 뒤로", "2019-03-04"},
		{"fixedDate", apartment(), living, "받지 않았다면 판정은 '주의'", "2024-03-04"},
		{"raises", mortgaged, living, "올려 준 금액", "[]"},
		{"raises", apartment().right(registry.ProvisionalSeizure, "2025-01-08", eok), living, "올려 준 금액", "[]"},
		{"seniorDeposits", house(), nil, "하나도 없다면", "0"},
		{"taxArrears", apartment().right(registry.Seizure, "2024-01-08", 0), nil, "납세증명서", "1천만"},
	} {
		given := lease(6*eok, 10*eok, rate(0.9), typed(c.given...))
		assert.Contains(t, unansweredTexts(assessed(t, given, c.home))[c.id], c.says, c.id)
		typed(c.id, c.answer)(&given)
		assert.NotContains(t, unansweredTexts(assessed(t, given, c.home)), c.id)
	}
}

func TestATenantWhoHasAnsweredEverythingIsAskedNothing(t *testing.T) {
	assert.Empty(t, assessed(t, modest(at(terms.BeforeContract), signedBy("김가상")), apartment()).Unanswered)
}

func TestAnotherHomesLedgerIsExplainedUntilTheRightOneComes(t *testing.T) {
	stray := villa().withLedger(door("302"))
	asked := Ask(factsOf(stray), today)
	assert.True(t, asked.Ledger)
	assert.Equal(t, []property.SetAside{{Reading: 1, Why: "unit"}}, asked.SetAside)

	mismatch := func(d *deed) string { return finding(assessed(t, modest(), d), "ledger_mismatch").ID }
	assert.NotEmpty(t, mismatch(stray.withLedger(form(ledger.BuildingForm))), "that says nothing of the unit")
	both := villa().withLedger(door("302"), marked).withLedger()
	assert.Equal(t, []property.SetAside{{Reading: 1, Why: "replaced"}}, Ask(factsOf(both), today).SetAside)
	assert.Empty(t, mismatch(both))
	assert.Equal(t, assessed(t, modest(), villa().withLedger()).Headline, assessed(t, modest(), both).Headline)
}
