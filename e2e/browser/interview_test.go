package browser_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/input"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

// step waits for a question, or for the summary.
func (tb *tab) step(name string) { tb.MustElement(`[data-step="` + name + `"]`) }

// answer taps the choice that has this value, or else types it. An empty one is "I don't know".
func (tb *tab) answer(name, value string) {
	tb.step(name)
	if choice := `.choices [value="` + value + `"]`; tb.MustHas(choice) {
		tb.click(choice)
	} else {
		tb.enter(name, value)
		tb.submit()
	}
	tb.MustElement(`[data-step]:not([data-step="` + name + `"])`)
}

type answers map[string]string

// interview answers each question that is put, with "I don't know" unless told otherwise, and returns their names.
func (tb *tab) interview(given answers) (asked []string) {
	for {
		name := *tb.MustElement("[data-step]").MustAttribute("data-step")
		if name == "summary" {
			return asked
		}
		tb.answer(name, given[name])
		asked = append(asked, name)
	}
}

// send sends the answers from the summary, and waits for the report that they give.
func (tb *tab) send() {
	summary := tb.MustElement(`[data-step="summary"]`)
	tb.MustEval(`() => document.querySelector("[data-verdict]")?.classList.add("stale")`)
	summary.MustElement(".primary").MustClick()
	tb.MustElement("[data-verdict]:not(.stale)")
}

// report takes a registry from the start to its report.
func (tb *tab) report(deed specimen.Registry, given answers) (asked []string) {
	tb.upload("등기부.pdf", deed.PDF())
	asked = tb.interview(given)
	tb.send()
	return asked
}

// change answers a question again from the summary, unfolding it if need be.
func (tb *tab) change(name, value string) {
	tb.step("summary")
	row := `.answers [name="` + name + `"]`
	if !tb.MustElement(row).MustEval(`() => this.checkVisibility()`).Bool() {
		tb.click(".interview summary")
	}
	tb.click(row)
	tb.answer(name, value)
}

func daysFromNow(days int) string { return locale.Day(time.Now()).AddDays(days).String() }

func onlyWhatIsRaised(t *testing.T, tb *tab) {
	building, _ := specimen.MultiHousehold()
	for i, c := range []struct {
		deed   specimen.Registry
		stage  string
		raised []string
	}{
		{specimen.CleanApartment(), "before_contract", nil},
		{specimen.JeonseApartment(), "before_contract", []string{"promise 을구 1", "promise 을구 2"}},
		{specimen.JeonseApartment(), "living", []string{"ownEntry", "moveInDate", "fixedDate", "raises"}},
		{specimen.SeizedApartment(), "before_balance", []string{"plannedMoveIn", "promise 을구 1", "taxArrears"}},
		{specimen.RiskyVilla(), "", []string{"promise 을구 3", "ledger"}},
		{building, "before_contract", []string{"promise 을구 1", "otherTenants", "seniorDeposits", "land"}},
	} {
		tb.startOver()
		c.deed.UniqueNumber = fmt.Sprintf("0000-2012-%06d", i)
		asked := tb.report(c.deed, answers{"stage": c.stage})
		assert.Equal(t, slices.Concat([]string{"stage", "deposit", "price"}, c.raised, []string{"landlordName"}), asked)
		// Each "I don't know" has its line in the report.
		lineOf := strings.NewReplacer("promise", "conditions", "otherTenants", "seniorDeposits")
		for _, name := range asked {
			id, _, _ := strings.Cut(lineOf.Replace(name), " ")
			if id != "plannedMoveIn" && (id != "stage" || c.stage == "") {
				assert.True(t, tb.MustHas(`[data-unanswered="`+id+`"]`), "%s at the stage %s", name, c.stage)
			}
		}
	}
}

func keptPromise(t *testing.T, tb *tab) {
	tb.upload("등기부.pdf", specimen.JeonseApartment().PDF())
	tb.answer("stage", "before_contract")
	tb.answer("deposit", "3억")
	tb.answer("price", "6억")
	tb.answer("officialPrice", "4억 5천만")
	tb.step("promise 을구 1")
	tb.inspect("ask-promise")
	tb.interview(answers{"promise 을구 2": "strike"})
	tb.change("asOf", "2026-09-14")
	tb.send()
	assert.Contains(t, tb.text(`[data-unanswered="conditions"]`), "판정은 '안전'")

	tb.click(`[data-unanswered="conditions"] button`)
	tb.answer("promise 을구 1", "strike")
	tb.send()
	assert.Equal(t, "CAUTION", tb.verdict())
	assert.Contains(t, tb.text(`[data-outcome="go_if"] [data-condition="keep_promise"]`), "을구 1번 근저당권 말소")
	tb.requireDecisionOnFirstScreen()
	assert.Contains(t, tb.section("ifBroken"), "위험")
	assert.NotContains(t, tb.view("report"), "낮추")
	assert.Contains(t, tb.text(`[data-action="pay_the_lender"]`), "채권자")
	tb.inspect("report-promise")

	tb.press("금액 바꿔 보기")
	tb.change("promise 을구 1", "reduce")
	tb.enter("reduceTo 을구 1", "9억")
	tb.submit()
	tb.see(`[aria-invalid="true"] + .answer`, "그보다 적은 금액")
	tb.inspect("ask-no-cut")
	tb.answer("reduceTo 을구 1", "3억")
	tb.send()
	tb.MustElement(`[data-outcome="do_not_pay"]`)
}

func livingThere(t *testing.T, tb *tab) {
	tb.upload("등기부.pdf", specimen.JeonseApartment().PDF())
	tb.answer("stage", "overdue")
	tb.answer("deposit", "2억 9천만")
	tb.answer("price", "6억")
	tb.answer("officialPrice", "4억 5천만")
	tb.inspect("ask-own-entry")
	tb.answer("ownEntry", "을구 2")
	tb.answer("moveInDate", "2024-03-04")
	tb.inspect("ask-fixed-date")
	tb.interview(answers{"fixedDate": "2024-03-04", "raises": "1천만", "raiseFixedDate": "none"})
	tb.inspect("summary-living")
	tb.send()
	assert.Equal(t, "DANGER", tb.verdict())
	assert.NotRegexp(t, "계약하지 마|보내지 마|다른 집을|특약", tb.view("report"))
	assert.Contains(t, tb.section("steps"), "임차권등기명령")
	tb.MustElement(`a[href="tel:132"]`)
	assert.JSONEq(t, `{"language":"ko","stage":"overdue","deposit":290000000,"price":600000000,"ownEntry":"을구 2",
		"officialPrice":450000000,"moveInDate":"2024-03-04","fixedDate":"2024-03-04",
		"raises":[{"amount":10000000,"fixedDate":"none"}]}`,
		tb.givenOptions())
	tb.inspect("report-living")

	tb.press("금액 바꿔 보기")
	tb.change("stage", "before_contract")
	tb.interview(nil)
	tb.send()
	assert.JSONEq(t, `{"language":"ko","stage":"before_contract","deposit":290000000,"price":600000000,
		"officialPrice":450000000}`,
		tb.givenOptions(), "an answer that is no longer shown no longer applies")
}

func (tb *tab) givenOptions() string {
	return tb.MustEval(`async () => (await storedJob()).givenOptions`).JSON("", "")
}

func nothingOutOfSight(t *testing.T, tb *tab) {
	tb.upload("등기부.pdf", specimen.CleanApartment().PDF())
	tb.step("stage")
	tb.MustEval(`() => fetch("/api/deed" + location.hash.slice(1) + "/options",
		{ method: "PATCH", body: '{"auctionRate":0.705,"taxes":[{"amount":3000000,"onThisHome":true}]}' })`)
	tb.MustReload()
	tb.press("건너뛰기")
	tb.step("summary")
	assert.Regexp(t, `(?s)밀린 세금\s+300만원.*낙찰가율\S+\s+70\.5`, tb.text(".interview"), "neither is folded away")
	tb.send()
	assert.JSONEq(t, `{"language":"ko","auctionRate":0.705,"taxArrears":3000000,
		"taxes":[{"amount":3000000,"onThisHome":true}]}`, tb.givenOptions())
}

func passedMoveIn(t *testing.T, tb *tab) {
	home := specimen.NewHistory(specimen.Apartment())
	home.On("2016-05-20").Preserve("김가상")
	tb.upload("계약일.pdf", home.Registry().PDF())
	tb.interview(answers{"stage": "before_balance", "deposit": "3억", "price": "5억", "plannedMoveIn": daysFromNow(9)})
	tb.change("asOf", "2026-09-14")
	tb.change("plannedMoveIn", "2026-09-21")
	tb.send()

	home.On("2026-10-02").Mortgage("주식회사가상은행", 360_000_000)
	home.Base.ViewedAt = specimen.ViewedAt.AddDate(0, 1, 0)
	tb.press("새 등본 올리기")
	tb.upload("잔금일.pdf", home.Registry().PDF())
	tb.see(`[data-step="stage"]`, `입주 예정일\(2026. 9. 21.\)이 지났어요`)
	tb.inspect("ask-passed")
	tb.press("건너뛰기")
	tb.send()
	assert.True(t, tb.MustHas(`[data-finding="payout_shortfall"]`), "a plan is not taken for a fact")
	tb.see(".stop .banner", "잔금을 보내지 마세요")

	tb.back()
	tb.see(".summary", "더 최근 결과")
	tb.press("금액 바꿔 보기")
	tb.change("stage", "living")
	tb.interview(answers{"moveInDate": "2026-09-21"})
	tb.send()
	assert.False(t, tb.MustHas(`[data-finding="payout_shortfall"]`))
}

func unclearSum(t *testing.T, tb *tab) {
	tb.refusalsExpected.Store(true)
	tb.upload("등기부.pdf", specimen.CleanApartment().PDF())
	tb.answer("stage", "before_contract")
	tb.submit()
	tb.see(`[aria-invalid="true"] + .answer`, "모르겠어요")
	for typed, want := range map[string]string{
		"2억5": "2억 5,000만원 2억 5만원", "2억5천": "2억 5,000만원 200,005,000원", "3": "3억원 3,000만원",
		"25,000": "2억 5,000만원 25,000원", "8천5": "8,500만원 8,005만원",
	} {
		tb.enter("deposit", typed)
		tb.MustElement(".meanings button")
		assert.Equal(t, want, strings.Join(strings.Fields(tb.text(".meanings")), " "), typed)
	}
	tb.enter("deposit", "2억5")
	tb.Keyboard.MustType(input.Enter)
	tb.MustElement(`[name="deposit"][aria-invalid="true"]:focus`)
	tb.inspect("ask-unclear")
	tb.click(".meanings button")
	tb.see(".answer", "= 2억 5,000만원")
	tb.Keyboard.MustType(input.Enter)

	tb.step("price")
	tb.enter("price", "0")
	tb.see(`[aria-invalid="true"] + .answer`, "0원일 수 없습니다")
	tb.interview(answers{"price": "9억"})
	tb.send()
	assert.Contains(t, tb.text(".basis"), "2억 5,000만원")
}

func refusedAtTheEnd(t *testing.T, tb *tab) {
	tb.refusalsExpected.Store(true)
	tb.upload("등기부.pdf", specimen.MortgagedApartment().PDF())
	tb.interview(answers{"stage": "living", "deposit": "3억", "raises": "1억"})
	tb.change("deposit", "1억")
	tb.see(`[data-step="raises"] .error-slot`, "^보증금 전체가 1억원")
	tb.answer("raises", "50만")
	tb.change("landlordName", strings.Repeat("김", 300))
	tb.press("결과 보기")
	tb.see(`[data-step="landlordName"] .error-slot`, "자")
	tb.answer("landlordName", "")
	tb.send()

	tb.press("새 등본 올리기")
	tb.upload("등기부.pdf", specimen.SeizedApartment().PDF())
	tb.see(`[data-view="report"] .headline`, "경매")
	tb.press("금액 바꿔 보기")
	assert.Contains(t, tb.text(`.answers [name="raises"]`), "50만원", "a small sum carries over too")
}

func leftInAField(t *testing.T, tb *tab) {
	tb.refusalsExpected.Store(true)
	tb.upload("등기부.pdf", specimen.RiskyVilla().PDF())
	tb.answer("stage", "before_contract")
	tb.answer("deposit", "1억")
	tb.enter("price", "2억6")
	tb.MustElement(".interview h1").MustEval(`() => this.classList.add("stale")`)
	tb.press("건너뛰기")
	tb.MustElement(`.interview:has(.field) h1:not(.stale)`)
	tb.see(`[data-step="price"] .meanings`, "2억 6,000만원")
	tb.inspect("ask-unsettled")
	tb.enter("price", "2억 6천만")
	tb.press("건너뛰기")
	tb.click(`.answers [name="deposit"]`)
	tb.enter("deposit", "3억 5천만")
	tb.press("답한 내용 보기")
	tb.click(`.answers [name="landlordName"]`)
	tb.enter("landlordName", "박보기")
	tb.back()
	tb.see(`.answers [name="landlordName"]`, "박보기")

	tb.click(`.answers [name="ledger"]`)
	tb.choose("대장.pdf", specimen.VillaLedger().PDF())
	tb.press("답한 내용 보기")
	tb.MustElement("[data-ledger]")
	tb.send()
	assert.JSONEq(t, `{"language":"ko","stage":"before_contract","deposit":350000000,"price":260000000}`,
		tb.givenOptions())
}

func doubleTap(t *testing.T, tb *tab) {
	home := specimen.NewHistory(specimen.Apartment())
	home.On("2016-05-20").Preserve("김가상")
	home.Mortgage("주식회사가상은행", 100_000_000)
	home.Mortgage("주식회사가상은행", 100_000_000)
	tb.upload("등기부.pdf", home.Registry().PDF())
	for _, name := range []string{"stage", "deposit", "price"} {
		tb.answer(name, "")
	}
	tb.see("h1", "을구 1번 근저당권 · 1억원 .2건.중.1번째")
	// Both taps are made in one turn of the page, however slow this machine is.
	tb.MustElement(`.choices [value="strike"]`).MustEval(`() => {
		window.keepsShields = true;
		const { x, y } = this.getBoundingClientRect();
		for (const _ of "12") document.elementFromPoint(x + 20, y + 20).click();
	}`)
	tb.see("h1", "을구 2번 근저당권 · 1억원 .2건.중.2번째")
	tb.interview(answers{"promise 을구 2": "stay"})
	tb.send()
	assert.JSONEq(t, `{"language":"ko","conditions":[{"entry":"을구 1"}]}`, tb.givenOptions())
}

func closedTab(t *testing.T, tb *tab) {
	tb.upload("등기부.pdf", specimen.CleanApartment().PDF())
	tb.answer("stage", "before_contract")
	tb.answer("deposit", "2억5천만")
	tb.enter("price", "9억")
	tb.back()
	assert.Equal(t, "2억 5,000만원", tb.value("deposit"), "Back is the question before")
	tb.MustReload()
	tb.step("deposit")

	tb = tb.reopen()
	assert.Equal(t, "9억", tb.value("price"))
	tb.press("이전")
	assert.Equal(t, "2억 5,000만원", tb.value("deposit"))
	tb.submit()
	tb.step("price")
	tb.submit()
	tb.answer("landlordName", "김가상")
	tb.send()
	require.Zero(t, tb.MustEval(`() => localStorage.length`).Int(), "the name does not stay in the browser")
}

func cancelAtReview(t *testing.T, tb *tab) {
	tb.upload("등기부.pdf", specimen.CleanApartment().PDF())
	tb.answer("stage", "before_contract")
	tb.answer("deposit", "3억")
	tb.press("분석 취소")
	tb.inspect("cancel")
	tb.press("계속하기")
	tb.awaitNoDialog()
	tb.step("price")
	tb.press("분석 취소")
	tb.press("취소할게요")
	assert.Contains(t, tb.view("cancelled"), "취소했어요")
	tb.awaitNoDialog()
	tb.inspect("cancelled")
	tb.submit()
	assert.Equal(t, []string{"price", "landlordName"}, tb.interview(nil))
	assert.Contains(t, tb.text(".answers"), "3억원")
}
