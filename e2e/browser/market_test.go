package browser_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/specimen"
	"github.com/deedcheck/deedcheck/samples"
)

func estimatedPrice(t *testing.T, tb *tab) {
	content, err := samples.Files.ReadFile("safe-apartment.pdf")
	require.NoError(t, err)
	tb.upload("표본.pdf", content)
	assert.Contains(t, tb.view("review"), "지어낸 거래")
	estimate := tb.value("price")
	assert.Regexp(t, "^[89]억", estimate)
	tb.enter("deposit", "4억")
	tb.submit()

	tb.view("report")
	market := tb.section("market")
	for _, shown := range []string{"지어낸 예시 자료", estimate, "추정에 쓴 매매", "같은 건물의 최근 보증금", "출처"} {
		assert.Contains(t, market, shown)
	}
	assert.Contains(t, tb.MustElement(`[data-section="money"]`).MustHTML(), "시세를 입력하지 않아 실거래가로 추정한")
	line := tb.MustElement(".plot .deposit-line").MustShape().Box()
	dots := tb.MustElements(".plot .dot")
	assert.Len(t, dots, 36)
	for _, dot := range dots {
		assert.Less(t, dot.MustShape().Box().Y, line.Y, "every sale is above the deposit")
	}
	tb.inspect("market")
}

func withALedger(t *testing.T, tb *tab) {
	ledger := specimen.VillaLedger()
	ledger.Violation = true
	tb.choose("대장.pdf", ledger.PDF())
	tb.upload("등본.pdf", specimen.RiskyVilla().PDF())
	tb.view("review")
	assert.Contains(t, tb.text("[data-ledger]"), "위반건축물 표시가 있어요")
	assert.Equal(t, "1억 6,000만원", tb.value("officialPrice"))
	tb.enter("deposit", "1억")
	tb.inspect("ledger-review")
	tb.submit()

	tb.view("report")
	assert.Contains(t, tb.section("market"), "올려 주신 건축물대장")
	tb.MustElement(`[data-finding="illegal_building"] .evidence`).MustClick()
	tb.MustElement("dialog .highlight")
	assert.Contains(t, tb.text("dialog"), "건축물대장 1쪽")
}
