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

	// The second fresh copy has nothing that the first did not.
	for _, day := range []string{"14", "15"} {
		tb.press("새 등본 올리기")
		tb.inspect("newer-copy")
		tb.upload("등기부.pdf", newer.PDF())
		tb.see(`[data-view="report"] .basis`, "10월 "+day+"일")
		tb.see(`[data-alarm] .evidence`, "3억 6,000만원")
		assert.Contains(t, tb.text(".stop .banner"), "잔금을 보내지 마세요")
		assert.Contains(t, tb.text(".basis"), "보증금 3억원", "it is judged at once on the home's answers")
		newer.ViewedAt = newer.ViewedAt.AddDate(0, 0, 1)
	}
	tb.inspect("report-alarm")

	tb.press("이 집의 현황과 일정")
	tb.press("알고도 받아들이기")
	tb.click(".destructive")
	tb.press("다시 경고")
	tb.MustElement("[data-alarm]")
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
	tb.press("새 등본 올리기")
	tb.upload("등기부.pdf", home.Registry().PDF())
	tb.MustElement("[data-passed]")
	assert.Equal(t, "SAFE", tb.verdict(), "the cancellation that was asked for is no alarm")
	assert.False(t, tb.MustHas("[data-condition]"))
}

func olderCopySecond(t *testing.T, tb *tab) {
	older, newer := twoCopies()
	tb.report(newer, answers{"stage": "before_balance", "deposit": "3억", "price": "5억"})
	tb.press("새 등본 올리기")
	tb.upload("등기부.pdf", older.PDF())
	tb.see(`[data-view="report"] .summary .notice`, "더 최근 결과")
	assert.Equal(t, "DANGER", tb.verdict())
	tb.inspect("report-older-copy")
}

func deleteAHome(t *testing.T, tb *tab) {
	older, newer := twoCopies()
	for _, deed := range []specimen.Registry{newer, specimen.RiskyVilla(), older} {
		tb.startOver()
		tb.report(deed, answers{"deposit": "3억", "price": "5억"})
	}
	tb.press("금액 바꿔 보기")
	tb.change("deposit", "2억")
	tb.click(`[name="trial"]`)
	tb.send()
	tb.see(".summary .notice", "시험 삼아")

	tb.press("내 기록")
	tb.see(`[data-view="history"]`, "파일은 7일 뒤, 결과는 90일 뒤")
	assert.Len(t, tb.MustElements(".home-card"), 2)
	tb.inspect("history")
	tb.MustElementR(".home-card", older.Address).MustClick()
	assert.Regexp(t, `(?s)보증금 3억원.*2026\. 10\. 14\..*2026\. 9\. 14\.`, tb.view("home"))

	tb.click(".records li + li .icon-button")
	tb.see("dialog .destructive", "이 등본의 기록")
	assert.Contains(t, tb.text("dialog"), older.Address)
	assert.Contains(t, tb.text("dialog"), "2026. 9. 14.")
	tb.inspect("delete")
	tb.press("이 집의 기록 모두 삭제")
	tb.awaitJobCount(1)
	tb.MustElement(`[data-view="history"]:not(:has(.home-card + .home-card))`)

	tb.click(".home-card")
	tb.press("자세한 결과 보기")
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
	assert.Len(t, tb.MustElements(".records li"), 101)
	oldest := tb.MustElement(".records li:last-child a").MustScrollIntoView()
	left := tb.MustEval(`() => scrollY`).Int()
	assert.Greater(t, left, 10*phone.height)
	oldest.MustClick()
	tb.see(`[data-view="failed"] .files`, `^0\.pdf`)
	tb.back()
	tb.view("history")
	tb.MustWait(`(left) => Math.abs(scrollY - left) < 100`, left)
}
