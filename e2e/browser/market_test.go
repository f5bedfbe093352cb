package browser_test

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

// depositByTheLabels reads the deposit's line off the axis, as an eye would.
const depositByTheLabels = `() => {
	const middle = (element) => (element.getBoundingClientRect().top + element.getBoundingClientRect().bottom) / 2;
	const [a, b] = [...document.querySelectorAll(".plot .rule span")]
		.map((label) => ({ sum: parseFloat(label.textContent), y: middle(label) }));
	return a.sum + (middle(document.querySelector(".plot .deposit-line")) - a.y) * (b.sum - a.sum) / (b.y - a.y);
}`

func estimatedPrice(t *testing.T, tb *tab) {
	// The page's own button would also give the sample a price.
	tb.MustEval(`async () => {
		const answer = await fetch("/api/deed/samples/safe-apartment.pdf", { method: "POST", body: '{"review":true}' });
		location.hash = "/jobs/" + (await answer.json()).data.jobId;
	}`)
	tb.answer("stage", "before_contract")
	tb.answer("deposit", "4억")
	assert.Contains(t, tb.text(".interview"), "지어낸 거래")
	estimate := regexp.MustCompile(`[89]억.*?원`).FindString(tb.text(`.choices [value=""]`))
	assert.NotEmpty(t, estimate)
	tb.interview(nil)
	tb.send()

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
	assert.InDelta(t, 4, tb.MustEval(depositByTheLabels).Num(), 0.03, "in 억")
	tb.inspect("market")
}

func withALedger(t *testing.T, tb *tab) {
	ledger := specimen.VillaLedger()
	ledger.Violation = true
	tb.report(specimen.RiskyVilla(), answers{"deposit": "1억"})
	tb.click(`[data-unanswered="ledger"] button`)
	tb.step("ledger")
	tb.upload("대장.pdf", ledger.PDF())
	assert.Contains(t, tb.text("[data-ledger]"), "위반건축물 표시가 있어요")
	assert.Empty(t, tb.interview(nil), "nothing is asked twice")
	assert.Contains(t, tb.text(`.answers [name="officialPrice"]`), "1억 6,000만원")
	tb.inspect("ledger-review")
	tb.send()

	assert.Contains(t, tb.section("market"), "올려 주신 건축물대장")
	tb.MustElement(`[data-finding="illegal_building"] .evidence`).MustClick()
	tb.MustElement("dialog .highlight")
	assert.Contains(t, tb.text("dialog"), "건축물대장 1쪽")
}
