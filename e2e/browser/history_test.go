package browser_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

// twoCopies returns a home's registry, and the same a month later with a mortgage.
func twoCopies() (older, newer specimen.Registry) {
	home := specimen.NewHistory(specimen.Apartment())
	home.On("2016-05-20").Preserve("김가상")
	older = home.Registry()
	home.On("2026-10-02").Mortgage("주식회사가상은행", 360_000_000)
	home.Base.ViewedAt = specimen.ViewedAt.AddDate(0, 1, 0)
	return older, home.Registry()
}

func newerCopy(t *testing.T, tb *tab) {
	older, newer := twoCopies()
	tb.report(older, answers{"stage": "before_balance", "deposit": "3억"})
	assert.Equal(t, "CAUTION", tb.verdict())
	tb.inspect("report-no-price")

	tb.press("새 등본과 비교")
	tb.inspect("newer-copy")
	tb.upload("등기부.pdf", newer.PDF())
	tb.answer("stage", "before_balance")
	assert.Equal(t, "3억원", tb.value("deposit"), "the terms carry over")
	tb.press("건너뛰기")
	tb.send()
	tb.MustReload()
	tb.see(`[data-view="report"] [data-section="changes"] .finding`, "3억 6,000만원")
	assert.Contains(t, tb.text(".stop .banner"), "잔금을 보내지 마세요", "a grave change is the headline")
}

func promiseKeptOnBalanceDay(t *testing.T, tb *tab) {
	home := specimen.NewHistory(specimen.Apartment())
	home.On("2016-05-20").Preserve("김가상")
	loan := home.Mortgage("주식회사가상은행", 360_000_000)
	given := answers{"stage": "before_balance", "deposit": "3억", "price": "6억", "promise 을구 1": "strike"}
	given["officialPrice"] = "5억"
	tb.report(home.Registry(), given)

	home.On(daysFromNow(0)).Cancel(loan)
	home.Base.ViewedAt = time.Now().In(locale.Seoul)
	tb.press("새 등본과 비교")
	tb.upload("등기부.pdf", home.Registry().PDF())
	tb.press("건너뛰기")
	assert.Contains(t, tb.text(".answers"), "내가 요청해서 말소됐어요")
	tb.send()
	assert.Equal(t, "SAFE", tb.verdict(), "the cancellation that was asked for is no alarm")
	assert.False(t, tb.MustHas("[data-condition]"))
}

func olderCopySecond(t *testing.T, tb *tab) {
	older, newer := twoCopies()
	tb.report(newer, answers{"stage": "before_balance", "deposit": "3억", "price": "5억"})
	tb.press("새 등본과 비교")
	tb.upload("등기부.pdf", older.PDF())
	tb.see(`[data-view="report"] .summary .notice`, "최근 등본의 결과를 보여")
	assert.Equal(t, "DANGER", tb.verdict())
	tb.see(`[data-section="changes"] .evidence`, "3억 6,000만원")
}

func deleteAHome(t *testing.T, tb *tab) {
	older, newer := twoCopies()
	for _, deed := range []specimen.Registry{newer, specimen.RiskyVilla(), older} {
		tb.press("deedcheck")
		tb.view("start")
		tb.report(deed, answers{"deposit": "3억", "price": "5억"})
	}
	tb.press("금액 바꿔 보기")
	tb.change("deposit", "2억")
	tb.send()
	tb.see(".summary .notice", `더 최근 등본\(2026. 10. 14.`)

	tb.press("내 기록")
	tb.see(`[data-view="history"]`, "파일은 7일 뒤, 결과는 90일 뒤")
	assert.Len(t, tb.MustElements(".history"), 2)
	assert.Regexp(t, `(?s)2026\. 10\. 14\..*위험.*2026\. 9\. 14\..*예전 등본.*2억원.*3억원`, tb.text(".history"))
	tb.inspect("history")

	tb.click(".copy-rows + .copy-rows .icon-button")
	tb.see("dialog .destructive", "이 등본의 기록 2건")
	assert.Contains(t, tb.text("dialog"), older.Address)
	assert.Contains(t, tb.text("dialog"), "2026. 9. 14.")
	tb.inspect("delete")
	tb.press("이 집의 기록 3건 모두")
	tb.awaitJobCount(1)
	tb.MustElement(`[data-view="history"]:not(:has(.history + .history))`)

	tb.click(".history a")
	tb.view("report")
	tb.press("삭제")
	tb.click(".destructive")
	tb.see(".empty", "아직")
	tb.inspect("history-empty")

	tb.refusalsExpected.Store(true)
	tb.back()
	tb.see(`[data-view="error"]`, "90일")
	assert.NotRegexp(t, "쿠키|API", tb.view("error"))
	tb.inspect("gone")
}

const uploadBadFiles = `async (count) => {
	for (let i = 0; i < count; i++) {
		const body = new FormData();
		body.append("file", new File([String(i)], i + ".pdf"));
		await fetch("/api/deed/upload", { method: "POST", body });
	}
}`

func longHistory(t *testing.T, tb *tab) {
	tb.MustEval(uploadBadFiles, 101)
	tb.press("내 기록")
	tb.view("history")
	assert.Len(t, tb.MustElements(".history"), 101)
	oldest := tb.MustElement(".history:last-of-type a").MustScrollIntoView()
	left := tb.MustEval(`() => scrollY`).Int()
	assert.Greater(t, left, 10*phone.height)
	oldest.MustClick()
	tb.see(`[data-view="failed"] .files`, `^0\.pdf`)
	tb.back()
	tb.view("history")
	tb.MustWait(`(left) => Math.abs(scrollY - left) < 100`, left)
}
