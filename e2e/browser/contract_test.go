package browser_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

func withAContract(t *testing.T, tb *tab) {
	registry := specimen.MortgagedApartment()
	registry.ViewedAt = time.Now().In(locale.Seoul)
	draft := specimen.ApartmentContract()
	draft.SignedOn, draft.BalanceOn, draft.EndsOn = daysFromNow(1), daysFromNow(30), daysFromNow(759)
	draft.Clauses = append(draft.Clauses[2:], "근저당은 잔금일에 말소한다.", "보증금은 다음 임차인이 들어온 뒤에 돌려준다.", "텃밭은 함께 가꾼다.")
	tb.choose("등기부.pdf", registry.PDF())
	tb.choose("납세.pdf", specimen.Paper("납세증명서"))
	tb.upload("계약서.pdf", draft.PDF())
	assert.Contains(t, tb.text("[data-contract]"), "4억원")
	assert.Contains(t, tb.view("review"), "납세.pdf")
	asked := tb.interview(answers{"stage": "before_contract", "price": "10억", "officialPrice": "7억"})
	assert.Subset(t, []string{"stage", "price", "officialPrice"}, asked, "the contract answers the rest")
	assert.Regexp(t, "(?s)4억원.*말소.*김가상", tb.text(".answers"))
	tb.inspect("contract-summary")
	tb.send()
	tb.MustElement(`[data-outcome="go_if"]`)
	assert.Regexp(t, "(?s)다음 임차인.*확인 못 함.*텃밭.*새 담보 금지", tb.section("contract"))
	tb.inspect("contract-report")

	tb.press("이 집의 현황과 일정")
	tb.press("계약 일정 만들기")
	tb.submit()
	tb.MustElement("[data-stage]")
}
