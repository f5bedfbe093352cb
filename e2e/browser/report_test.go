package browser_test

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

func TestATenant(t *testing.T) {
	browser := launch(t)
	server := harness.Serve(t)
	for name, visit := range map[string]func(*testing.T, *tab){
		"goes from a sample to its report":        wholePath,
		"is asked only what the registry raises":  onlyWhatIsRaised,
		"sees the verdict once a promise is kept": keptPromise,
		"is asked for the 공시가격":                   asksForTheOfficialPrice,
		"sold the home, and has left it":          sellerWhoLeft,
		"already lives there":                     livingThere,
		"sees every answer that applies":          nothingOutOfSight,
		"is asked if a planned move has happened": passedMoveIn,
		"picks what an unclear sum means":         unclearSum,
		"is taken back to a refused answer":       refusedAtTheEnd,
		"leaves a question without its button":    leftInAField,
		"taps twice":                              doubleTap,
		"adds the whole copy to a broken one":     wholeAfterBroken,
		"brings two homes' registries":            twoHomes,
		"brings another unit's ledger":            strayLedger,
		"brings several bad photos":               badPhotos,
		"is shown the cited words":                citedWords,
		"closes the tab halfway":                  closedTab,
		"cancels at review and carries on":        cancelAtReview,
		"tries a larger deposit":                  largerDeposit,
		"leaves the price to the estimate":        estimatedPrice,
		"brings the draft contract":               withAContract,
		"rents a one-room":                        oneRoom,
		"lists a house's tenants":                 listsTheTenants,
		"is asked for more, and then not paid":    renewalAndDrafts,
		"adds the building ledger":                withALedger,
		"replaces a bad file":                     badFile,
		"adds a missing page":                     missingPage,
		"sees doubts before the verdict":          unreadable,
		"brings a registry with no heading":       unreadHeading,
		"is asked for a password":                 password,
		"brings an unlocked copy instead":         unlockedReplacement,
		"brings scans of the pages":               scans,
		"sees markup in a name as text":           markup,
		"reads the evidence":                      evidence,
		"has many rows of evidence":               manyRows,
		"brings a long real registry":             longRealRegistry,
		"sees what a newer copy changed":          newerCopy,
		"sees that a promise was kept":            promiseKeptOnBalanceDay,
		"brings the older copy second":            olderCopySecond,
		"keeps a comparison and shares it":        anyTwoCopies,
		"is stopped on balance day":               balanceDay,
		"comes to the end of a lease":             leaseEnds,
		"goes on in another browser":              anotherBrowser,
		"deletes a home":                          deleteAHome,
		"returns to a long history":               longHistory,
		"copies the clauses":                      copying,
		"prints the report":                       printReport,
		"takes a PDF and a broker's draft":        takesPapers,
		"needs only a keyboard":                   keyboardOnly,
		"reads in English":                        english,
	} {
		t.Run(name, func(t *testing.T) { visit(t, open(t, browser, server.URL)) })
	}
}

// sampleReport takes the nth sample to its report, on the terms that come with it.
func (tb *tab) sampleReport(nth string) {
	tb.MustElement(".sample-list li:nth-child(" + nth + ") button").MustClick()
	tb.click(`[data-step="stage"] > .spread .button`)
	tb.send()
}

func (tb *tab) verdict() string {
	return *tb.MustElement("[data-verdict]").MustAttribute("data-verdict")
}

func (tb *tab) section(name string) string { return tb.text(`[data-section="` + name + `"]`) }

func (tb *tab) requireDecisionOnFirstScreen() {
	bottom := tb.MustEval(`() => document.querySelector(".decision").getBoundingClientRect().bottom + scrollY`).Num()
	require.Less(tb.t, bottom, float64(phone.height))
}

func asksForTheOfficialPrice(t *testing.T, tb *tab) {
	tb.upload("등기부.pdf", specimen.CleanApartment().PDF())
	asked := tb.interview(answers{"stage": "before_contract", "deposit": "6억", "price": "10억"})
	assert.Contains(t, asked, "officialPrice")
	tb.change("asOf", "2026-09-14")
	tb.send()
	assert.Contains(t, tb.text(`[data-outcome="find_out"] [data-condition="official_price"]`), "realtyprice.kr")
	tb.requireDecisionOnFirstScreen()
	tb.inspect("report-find-out")

	tb.click(`[data-condition="official_price"] button`)
	tb.answer("officialPrice", "7억")
	tb.send()
	assert.Contains(t, tb.text(`[data-outcome="go"] [data-fact="limit"]`), "6억 8,600만원")
	assert.Contains(t, tb.section("scenarios"), "30% 내린 7억원")
	tb.requireDecisionOnFirstScreen()
}

func sellerWhoLeft(t *testing.T, tb *tab) {
	home := specimen.NewHistory(specimen.Apartment())
	home.On("2016-05-20").Preserve("이판매")
	home.On("2025-03-10").Sell(900_000_000, "김가상")
	home.Mortgage("주식회사가상은행", 600_000_000)
	asked := tb.report(home.Registry(), answers{
		"stage": "overdue", "deposit": "4억", "price": "9억", "moveInDate": "2016-05-20", "wasOwner": "true",
	})
	assert.Subset(t, asked, []string{"wasOwner", "movedOutDate"})
	assert.Contains(t, tb.section("payout"), "2025년 3월 11일")
	tb.requireDecisionOnFirstScreen()
	tb.inspect("report-act-now")

	tb.click(`[data-condition="has_left"] button`)
	tb.answer("movedOutDate", "2026-08-03")
	tb.send()
	assert.Contains(t, tb.text(".headline"), "순위를 잃었습니다")
}

func wholePath(t *testing.T, tb *tab) {
	tb.see(".sample-list", "빌라")
	tb.inspect("home")
	tb.press("빌라")

	review := tb.view("review")
	for _, read := range []string{specimen.RiskyVilla().Address, "박보기", "1억 5,600만원", "가압류"} {
		assert.Contains(t, review, read)
	}
	tb.inspect("ask-stage")
	tb.answer("stage", "before_contract")
	assert.Equal(t, "1억 8,000만원", tb.value("deposit"))
	tb.Keyboard.MustType(input.Enter)
	tb.enter("price", "260500000")
	tb.see(".answer", "2억 6,050만원")
	tb.inspect("ask-price")
	tb.submit()
	tb.answer("promise 을구 3", "")
	tb.inspect("ask-ledger")
	tb.interview(answers{"landlordName": "박보기"})
	tb.send()

	assert.Equal(t, "DANGER", tb.verdict())
	assert.Equal(t, "이대로는 계약금도 보내지 마세요", tb.text("h1"))
	tb.requireDecisionOnFirstScreen()
	assert.NotRegexp(t, "안전한 보증금|전액 회수$|입주하는 날", tb.view("report"), "nothing reassures under a 가압류")
	assert.Contains(t, tb.text(".finding .badge"), "위험", "the worst finding is first")
	assert.Contains(t, tb.text(`[data-finding="high_debt_ratio"]`), "2억 6,050만원")
	assert.Contains(t, tb.text(`[data-finding="high_debt_ratio"]`), tb.text(".facts dd"),
		"the page rounds as the findings do")
	assert.Contains(t, tb.section("payout"), "1억 5,600만원")
	assert.False(t, tb.MustHas(`[data-section="scenarios"]`))
	assert.Contains(t, tb.section("timeline"), "말소됨")
	assert.Contains(t, tb.section("guarantee"), "미충족")
	assert.Contains(t, tb.section("hidden"), "납세증명서")
	tb.inspect("report-danger")
}

func copying(t *testing.T, tb *tab) {
	tb.sampleReport("1")
	require.NoError(t, proto.BrowserGrantPermissions{
		Permissions: []proto.BrowserPermissionType{
			proto.BrowserPermissionTypeClipboardReadWrite, proto.BrowserPermissionTypeClipboardSanitizedWrite,
		},
		BrowserContextID: tb.Browser().BrowserContextID,
	}.Call(tb.Browser()))
	tb.MustElement(".clauses .copy").MustClick()
	tb.see(".clauses .copy", "복사했어요")
	assert.Equal(t, tb.text(".clauses blockquote"), tb.MustEval(`() => navigator.clipboard.readText()`).Str())

	tb.press("특약 모두 복사")
	tb.see(`[data-section="clauses"] > .copy`, "복사했어요")
	all := tb.MustEval(`() => navigator.clipboard.readText()`).Str()
	tb.MustEval(`() => Object.defineProperty(navigator, "clipboard", {})`)
	tb.click(`[data-section="clauses"] > .copy`)
	tb.see(`[data-section="clauses"] > .copy`, "선택한 글")
	assert.Equal(t, all, tb.MustEval(`() => getSelection().toString()`).Str(), "with no clipboard, it is selected")
}

func largerDeposit(t *testing.T, tb *tab) {
	tb.sampleReport("1")
	assert.Equal(t, "SAFE", tb.verdict(), "a sample is judged as of its own date")
	assert.Contains(t, tb.text(".verdict"), "임대인", "the landlord was not checked, and the verdict says so")
	tb.inspect("report-safe")

	tb.press("금액 바꿔 보기")
	tb.see(".answers", "4억원")
	tb.inspect("other-terms")
	tb.change("deposit", "8억 9천만")
	tb.send()
	assert.Equal(t, "DANGER", tb.verdict())
	assert.Contains(t, tb.text(".basis"), "8억 9,000만원")
	tb.inspect("report-shortfall")

	require.NoError(t, proto.EmulationSetEmulatedMedia{
		Features: []*proto.EmulationMediaFeature{{Name: "prefers-color-scheme", Value: "dark"}},
	}.Call(tb))
	tb.inspect("report-dark")
	tb.back()
	tb.see(".summary .notice", "더 최근 결과")
	assert.Equal(t, "DANGER", tb.verdict(), "the earlier report is headed by the home's standing")
}

func printReport(t *testing.T, tb *tab) {
	tb.sampleReport("2")
	assumption := tb.MustElement(`[data-section="money"] details li`).MustProperty("textContent").Str()
	stream, err := tb.PDF(&proto.PagePrintToPDF{PreferCSSPageSize: true})
	require.NoError(t, err)
	pdf, err := io.ReadAll(stream)
	require.NoError(t, err)
	path := filepath.Join(cmp.Or(*screenshots, t.TempDir()), "report.pdf")
	require.NoError(t, os.WriteFile(path, pdf, 0o600))

	unspaced := strings.NewReplacer(" ", "", "\n", "", "\f", "").Replace
	printed := unspaced(needs.PDFText(t, pdf))
	for _, kept := range []string{"이대로는 계약금도 보내지 마세요", "갑구 6번", "계약서에 넣을 특약", assumption} {
		assert.Contains(t, printed, unspaced(kept))
	}
	for _, control := range []string{"내 기록", "금액 바꿔 보기", "특약 모두 복사"} {
		assert.NotContains(t, printed, unspaced(control))
	}
}

// tabTo presses Tab until the focus is on what selector matches.
func (tb *tab) tabTo(selector string) *rod.Element {
	target := tb.MustElement(selector)
	for range 40 {
		if target.MustMatches(":focus") {
			return target
		}
		tb.Keyboard.MustType(input.Tab)
	}
	require.FailNow(tb.t, "Tab never reaches "+selector)
	return nil
}

func keyboardOnly(t *testing.T, tb *tab) {
	tb.tabTo(`input[type="file"]`)
	tb.tabTo(".sample-list li:nth-child(2) button")
	tb.Keyboard.MustType(input.Enter)
	for _, step := range []string{"stage", "deposit", "price", "promise 을구 3", "ledger"} {
		tb.tabTo(`[data-step="` + step + `"] button[value=""]`)
		tb.Keyboard.MustType(input.Enter)
	}
	tb.MustElement(`[name="landlordName"]:focus`)
	tb.MustInsertText("다른사람").Keyboard.MustType(input.Enter)
	tb.tabTo(`[data-step="summary"] .primary`)
	tb.Keyboard.MustType(input.Enter)
	tb.view("report")
	assert.True(t, tb.MustElement("h1").MustMatches(":focus"), "a screen reader starts at the verdict")
	opener := tb.tabTo(`[data-finding="owner_mismatch"] .evidence`)
	tb.Keyboard.MustType(input.Enter)
	tb.MustElement("dialog :focus")
	tb.closeDialog()
	assert.True(t, opener.MustMatches(":focus"), "the focus returns")
}

func english(t *testing.T, tb *tab) {
	tb.sampleReport("2")
	reloaded := tb.MustWaitNavigation()
	tb.press("English")
	reloaded()
	tb.see("h1", "Do not sign")
	assert.Equal(t, "en", *tb.MustElement("html").MustAttribute("lang"))
	tb.MustElement(`.banner[lang="en"]`)
	tb.awaitJobCount(1)
	assert.Contains(t, tb.section("findings"), "을구 (eul-gu) is")
	assert.Regexp(t, `^[가-힣 ,.?]+$`, tb.text(".questions blockquote"))
	assert.Contains(t, tb.section("payout"), "₩156,000,000")
	tb.inspect("report-english")
	tb.startOver()
	tb.see(".sample-list", "villa")
	tb.inspect("home-english")
	tb.press("apartment")
	tb.answer("stage", "before_contract")
	tb.see(".answer", "₩400,000,000")
	tb.inspect("ask-english")
	asked := tb.interview(answers{"deposit": "1,400,000,000", "price": "1,540,000,000", "tenantKind": "foreigner"})
	assert.Contains(t, asked, "tenantKind")
	tb.inspect("summary-english")
	tb.send()
	tb.inspect("report-english-sums")
	tb.press("History")
	tb.view("history")
	tb.inspect("history-english")
}
