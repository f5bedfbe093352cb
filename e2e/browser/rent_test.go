package browser_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

// uploadHouse brings today's copies of a 다가구 and its land.
func (tb *tab) uploadHouse() {
	building, land := specimen.MultiHousehold()
	building.ViewedAt, land.ViewedAt = time.Now().In(locale.Seoul), time.Now().In(locale.Seoul)
	tb.choose("토지.pdf", land.PDF())
	tb.upload("건물.pdf", building.PDF())
}

func oneRoom(t *testing.T, tb *tab) {
	tb.uploadHouse()
	tb.answer("stage", "before_contract")
	tb.enter("deposit", "1000/60")
	tb.see(".field .answer", "1,000만원.*60만원")
	tb.submit()
	tb.step("price")
	asked := tb.interview(answers{"price": "20억", "officialPrice": "15억"})
	assert.NotContains(t, asked, "promise 을구 1")
	assert.Regexp(t, "(?s)1,000만원.*월세.*60만원", tb.text(".answers"))
	tb.change("officialPrice", "15억")
	tb.send()
	assert.Contains(t, tb.text(".basis"), "월세 60만원")
	assert.Contains(t, tb.text(`[data-fact="broker_fee"]`), "28만원")
	assert.False(t, tb.MustHas(`[data-section="guarantee"]`))
	assert.NotContains(t, tb.section("clauses"), "말소")
	tb.requireDecisionOnFirstScreen()
	tb.inspect("report-short")
}

func listsTheTenants(t *testing.T, tb *tab) {
	tb.uploadHouse()
	given := answers{"stage": "before_contract", "deposit": "2억", "price": "15억", "officialPrice": "10억"}
	given["seniorDeposits"] = "4억"
	tb.interview(given)
	tb.send()
	assert.Contains(t, tb.section("money"), "임대인 말 기준")
	tb.inspect("report-on-word")

	tb.press("금액 바꿔")
	tb.click(`.answers [name="otherTenants"]`)
	for _, deposit := range []string{"5천만", "9억", "1억"} {
		tb.press("세입자 추가")
		tb.enter("tenantDeposit", deposit)
		tb.enter("tenantMoveIn", "2024-03-02")
		if deposit == "1억" {
			tb.click(`[name="leaving"]`)
			tb.inspect("add-tenant")
		}
		tb.press("^넣기$")
		tb.see(".tenant-row", "^"+deposit[:1])
	}
	tb.click(`[aria-label*="9억"]`)
	tb.see(`[data-tenants] [role="status"]`, "가구 중 2가구")
	tb.inspect("tenants")
	tb.press("^다음$")
	tb.see(`.answers [name="otherTenants"]`, "2가구, 1억 5,000만원")
	tb.send()
	assert.Contains(t, tb.text(`[data-condition="confirm_tenants"]`), "2가구만 확인")
	tb.MustElement(`[data-condition="tenant_leaves"]`)
	assert.NotContains(t, tb.view("report"), "임대인 말 기준")
}

func renewalAndDrafts(t *testing.T, tb *tab) {
	deed := specimen.CleanApartment()
	deed.ViewedAt = time.Now().In(locale.Seoul)
	tb.report(deed, answers{
		"stage": "living", "deposit": "5억", "price": "10억", "officialPrice": "7억", "moveInDate": daysFromNow(-600),
	})
	tb.press("이 집의 현황과 일정")
	tb.press("올려 달라고 해요")
	tb.enter("deposit", "5억 3천만")
	tb.submit()
	tb.see("[data-renewal]", "상한을 넘습니다")
	assert.Contains(t, tb.text(`[data-answer="cap"]`), "5억 2,500만원까지")
	tb.inspect("renewal-check")
	tb.closeDialog()
	tb.press("집값이 내렸어요")
	tb.enter("price", "6억")
	tb.submit()
	tb.see("[data-renewal]", "8,000만원을 돌려 달라고")
	tb.closeDialog()

	tb.press("계약 일정 만들기")
	tb.enter("contractDate", daysFromNow(-630))
	tb.enter("endDate", daysFromNow(-3))
	tb.submit()
	tb.MustElementR(`[data-next="registration_order"] button`, "초안").MustClick()
	tb.see("[data-draft] blockquote", "빈칸: 임차인 이름")
	tb.inspect("draft-form")
	tb.enter("tenantName", "박세입")
	tb.submit()
	tb.see("[data-draft] blockquote", "신청인 박세입")
	assert.Contains(t, tb.text("[data-draft]"), "4만 7,040원")
	tb.inspect("draft")

	folder := t.TempDir()
	saved := tb.Browser().WaitDownload(folder)
	tb.press("PDF로 받기")
	pdf, err := os.ReadFile(filepath.Join(folder, saved().GUID))
	require.NoError(t, err)
	assert.Contains(t, needs.PDFText(t, pdf), "박세입")
	assert.NotContains(t, tb.MustEval(`() => JSON.stringify([localStorage, history.state])`).Str(), "박세입")
	tb.closeDialog()
	tb.inspect("home-unpaid")

	tb.press("English")
	tb.press("^Payment order$")
	tb.see("dialog", "no lawyer has reviewed it")
	tb.see("[data-draft] blockquote", "지급명령 신청서")
}
