package assess_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/broker"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// drafted returns a statement's fields by their labels.
func drafted(t *testing.T, given terms.Options, facts property.Facts) map[string]broker.Field {
	s := broker.Draft(facts, given)
	require.Contains(t, s.Text, "법정 서식이 아닙니다")
	require.NotRegexp(t, `\{[\w.]+\}`, s.Text)
	fields := map[string]broker.Field{}
	for _, box := range s.Boxes {
		for _, f := range box.Fields {
			require.Equal(t, f.Value == "", f.Source == broker.FromBroker, f.Label)
			require.True(t, f.Source == broker.FromBroker || f.Note != "", "%s has no source", f.Label)
			fields[f.Label] = f
		}
	}
	return fields
}

func TestAStatementHasTheRegistryAsItStands(t *testing.T) {
	home := apartment().ownedBy("김가나", "1/3", "이다라", "2/3").
		mortgage("2012-01-05", 1*eok).cancel("2013-01-05").
		mortgage("2017-03-02", 2*eok, jointWith("공동담보목록 제2017-1호")).
		right(registry.ProvisionalSeizure, "2025-01-02", 3_000_000).notice("민간임대주택등기")
	fields := drafted(t, modest(typed("conditions", "을구 3", "language", "en")), factsOf(home))

	assert.Regexp(t, `^소유자 김가나 지분 3분의 1 .*\n소유자 이다라 지분 3분의 2 .*\n갑구 \d번 가압류.*청구금액 300만원`,
		fields["소유권에 관한 사항(건축물)"].Value)
	assert.Regexp(t, `^을구 3번 근저당권, 2017년 3월 2일 접수, 채권최고액 2억원.*$`, fields["소유권 외의 권리사항(건축물)"].Value)
	assert.Equal(t, "없음", fields["신탁등기 여부"].Value)
	assert.Contains(t, fields["공동담보 여부"].Value, "있음")
	assert.Contains(t, fields["공동담보인 다른 세대의 권리"].Note, "2024다305087")
	assert.Equal(t, "등록", fields["민간임대 등록 여부"].Value)
	assert.Equal(t, "을구 3번 말소", fields["임대인이 잔금일까지 하기로 한 것"].Value)
	assert.Equal(t, "소액임차인범위 10,000만원 이하, 최우선변제금액 3,400만원 이하", fields["최우선변제금"].Value,
		"Seoul's row of the oldest live mortgage's day")
}

func TestAStatementLeavesToTheBrokerWhatTheDocumentsDoNotSettle(t *testing.T) {
	open := func(facts property.Facts, labels ...string) {
		t.Helper()
		fields := drafted(t, modest(), facts)
		for _, label := range labels {
			assert.Equal(t, broker.FromBroker, fields[label].Source, label)
		}
	}
	open(factsOf(apartment()), "민간임대 등록 여부", "건축물대장상 위반건축물 여부", "건축물대장상 용도", "다른 임차인의 보증금")
	open(factsOf(apartment().doubted()), "소유권 외의 권리사항(건축물)", "신탁등기 여부", "공동담보 여부", "최우선변제금")
	open(factsOf(house()), "전용면적", "소유권에 관한 사항(토지)", "소유권 외의 권리사항(토지)", "최우선변제금")
	open(factsOf(land()), "소유권에 관한 사항(건축물)", "구조", "최우선변제금")

	fields := drafted(t, modest(seniors(3*eok)), factsOf(house(), land().mortgage("2022-01-05", eok)))
	assert.Equal(t, "없음", fields["소유권 외의 권리사항(건축물)"].Value)
	assert.Contains(t, fields["소유권 외의 권리사항(토지)"].Value, "1억원")
	assert.Contains(t, fields["최우선변제금"].Value, "15,000만원")
	assert.Equal(t, "합계 3억원", fields["다른 임차인의 보증금"].Value)
}

func TestHFAndSGIAreCheckedOnlyAsFarAsTheirTermsAreKnown(t *testing.T) {
	for _, c := range []struct {
		name    string
		given   terms.Options
		home    *deed
		hfFails []string
		sgiCap  Fit
	}{
		{"modest", modest(), apartment(), nil, Met},
		{"a dear apartment", lease(11*eok, 30*eok), apartment(), []string{"deposit_cap", "price_cap"}, Met},
		{"at HF's limits", lease(7*eok, 12*eok), villa(), nil, Met},
		{"a dear villa", lease(10*eok+1, 12*eok), villa(), []string{"deposit_cap"}, NotMet},
		{"over 90%", lease(2*eok, 2*eok), villa(), []string{"total_debt"}, Met},
		{"over HUG's 126% alone", lease(2*eok, 25*eok/10, official(15*eok/10)), villa(), nil, Met},
		{"seized", modest(), apartment().right(registry.Seizure, "2025-01-02", 0), []string{"no_barring_entry"},
			Met},
	} {
		others := assessed(t, c.given, c.home).Deposit.Guarantee.Others
		hf, sgi := others[0], others[1]
		var fails []string
		for _, criterion := range hf.Criteria {
			if criterion.Outcome == NotMet {
				fails = append(fails, criterion.ID)
			}
			onPrice := slices.Contains([]string{"total_debt", "senior_claims", "price_cap", "hf_loan"}, criterion.ID)
			assert.False(t, onPrice && criterion.Outcome == Met, "%s: %s", c.name, criterion.ID)
		}
		assert.Equal(t, c.hfFails, fails, c.name)
		assert.Equal(t, fails != nil, hf.Outcome == NotMet, c.name)
		assert.Equal(t, c.sgiCap, sgi.Criteria[0].Outcome, c.name)
		assert.Equal(t, c.sgiCap == NotMet, sgi.Outcome == NotMet, c.name)
	}
}

func TestAFindingHasItsFiguresExactly(t *testing.T) {
	home := apartment().mortgage("2017-03-02", 123_456_789).mortgage("2018-03-02", eok).viewed(30)
	report := assessed(t, lease(3*eok, 5*eok, arrears(1_234_567)), home)
	assert.Equal(t, Figures{Amount: sum(223_456_789), Count: 2, Date: day("2017-03-02")},
		finding(report, "mortgage").Figures)
	assert.Equal(t, Figures{Amount: sum(1_234_567)}, finding(report, "tax_arrears").Figures)
	assert.Equal(t, 30, finding(report, "stale_deed").Figures.Days)
	short := finding(report, "payout_shortfall").Figures
	assert.Equal(t, []int64{3 * eok, 5 * eok, report.Deposit.Shortfall},
		[]int64{*short.Deposit, short.Price, *short.Shortfall})
	assert.Equal(t, report.Deposit.DebtRatio, finding(report, "high_debt_ratio").Figures.DebtRatio)

	unread := assessed(t, modest(), apartment().mortgage("2017-03-02", eok).mortgage("2018-03-02", 0))
	assert.Nil(t, finding(unread, "mortgage").Figures.Amount, "a part would be taken for the whole")
}
