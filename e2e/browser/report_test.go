package browser_test

import (
	"cmp"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/needs"
	"github.com/deedcheck/deedcheck/internal/specimen"
)

func TestATenant(t *testing.T) {
	browser := launch(t)
	server := harness.Serve(t)
	for name, visit := range map[string]func(*testing.T, *tab){
		"goes from a sample to its report and deletes it": wholePath,
		"tries a larger deposit":                          largerDeposit,
		"sees what a newer copy changed":                  newerCopy,
		"is asked about a 다가구's other tenants":            multiHousehold,
		"sees doubts before the verdict":                  missingPage,
		"sees the verdict once a promise is kept":         keptPromise,
		"already lives there":                             livingThere,
		"leaves the price to the estimate":                estimatedPrice,
		"adds the building ledger":                        withALedger,
		"prints the report":                               printReport,
		"needs only a keyboard":                           keyboardOnly,
		"reads in English":                                english,
		"is told why a file is refused":                   badFile,
		"is told which sum is unclear":                    unclearSum,
		"is asked for a password":                         password,
		"sees markup in a name as text":                   markup,
		"brings a long real registry":                     longRealRegistry,
		"brings scans of the pages":                       scans,
		"pages through a long history":                    longHistory,
		"cancels at review":                               cancelAtReview,
		"keeps what was typed over a reload":              reloadAtReview,
	} {
		t.Run(name, func(t *testing.T) { visit(t, open(t, browser, server.URL)) })
	}
}

// sampleReport takes the nth sample to its report, on the terms that come with it.
func (tb *tab) sampleReport(nth string) {
	tb.MustElement(".sample-list li:nth-child(" + nth + ") button").MustClick()
	tb.view("review")
	tb.submit()
	tb.view("report")
}

func (tb *tab) verdict() string {
	return *tb.MustElement("[data-verdict]").MustAttribute("data-verdict")
}

func (tb *tab) section(name string) string { return tb.text(`[data-section="` + name + `"]`) }

func wholePath(t *testing.T, tb *tab) {
	tb.see(".sample-list", "빌라")
	tb.inspect("home")
	tb.press("빌라")

	review := tb.view("review")
	for _, read := range []string{specimen.RiskyVilla().Address, "박보기", "1억 5,600만원", "가압류"} {
		assert.Contains(t, review, read)
	}
	assert.False(t, tb.asks("seniorDeposits"), "only a 다가구 is asked")
	tb.enter("price", "260500000")
	tb.see(".answer", "2억 6,050만원")
	tb.enter("landlordName", "박보기")
	tb.inspect("review")
	tb.submit()

	assert.Equal(t, "DANGER", tb.verdict())
	assert.Equal(t, "이대로 계약하지 마세요", tb.text("h1"))
	headline := tb.MustElement(".headline").MustShape().Box()
	assert.Less(t, headline.Y+headline.Height, float64(phone.height), "the reason is on the first screen")
	assert.NotContains(t, tb.view("report"), "안전한 보증금 한도", "no deposit is safe under a 가압류")
	assert.Contains(t, tb.text(".finding .badge"), "위험", "the worst finding is first")
	assert.Contains(t, tb.section("money"), "2억 6,050만원")
	assert.Contains(t, tb.text(`[data-finding="high_debt_ratio"]`), tb.text(".facts dd"),
		"the page rounds as the findings do")
	assert.Contains(t, tb.section("payout"), "1억 5,600만원")
	assert.Contains(t, tb.section("scenarios"), "30% 하락")
	assert.Contains(t, tb.section("timeline"), "말소됨")
	assert.Contains(t, tb.section("guarantee"), "미충족")
	assert.Contains(t, tb.section("hidden"), "납세증명서")
	tb.inspect("report-danger")

	checkEvidence(t, tb)
	checkCopying(t, tb)

	tb.press("내 기록")
	assert.Contains(t, tb.view("history"), specimen.RiskyVilla().Address)
	tb.inspect("history")
	tb.MustElement(".history .icon-button").MustClick()
	tb.inspect("delete")
	tb.MustElement("dialog .destructive").MustClick()
	tb.see(".empty", "아직")
	tb.inspect("history-empty")

	tb.refusalsExpected.Store(true)
	tb.MustEval(`() => history.back()`)
	tb.view("error")
	tb.inspect("gone")
}

// inkUnderHighlight is the share of dark pixels in the part of the page's image that is highlighted.
const inkUnderHighlight = `(highlight) => {
	const image = document.querySelector(".sheet img");
	const [page, row] = [image, highlight].map((e) => e.getBoundingClientRect());
	const scale = image.naturalWidth / page.width;
	const pen = new OffscreenCanvas(image.naturalWidth, image.naturalHeight).getContext("2d");
	pen.drawImage(image, 0, 0);
	const { data } = pen.getImageData(...[row.x - page.x, row.y - page.y, row.width, row.height].map((n) => n * scale));
	return data.filter((value, i) => i % 4 === 1 && value < 128).length / (data.length / 4);
}`

func checkEvidence(t *testing.T, tb *tab) {
	tb.MustElementR(".reasons button", "가압류").MustClick()
	tb.MustElement(`[data-finding="provisional_seizure"] h3:focus`)
	tb.MustElement(`[data-finding="provisional_seizure"] .evidence`).MustClick()
	assert.Contains(t, tb.text("dialog h2"), "갑구 6번")
	assert.Contains(t, tb.text("dialog blockquote"), "38,000,000")
	highlight := tb.MustElement(".highlight")
	assert.Greater(t, tb.MustEval(inkUnderHighlight, highlight.Object).Num(), 0.01)
	tb.inspect("evidence")
	tb.press("크게 보기")
	tb.inspect("evidence-zoomed")
	tb.closeDialog()
}

func (tb *tab) closeDialog() {
	tb.Keyboard.MustType(input.Escape)
	tb.MustWait(`() => !document.querySelector("dialog")`)
}

func checkCopying(t *testing.T, tb *tab) {
	require.NoError(t, proto.BrowserGrantPermissions{
		Permissions: []proto.BrowserPermissionType{
			proto.BrowserPermissionTypeClipboardReadWrite, proto.BrowserPermissionTypeClipboardSanitizedWrite,
		},
		BrowserContextID: tb.Browser().BrowserContextID,
	}.Call(tb.Browser()))
	tb.MustElement(".clauses .copy").MustClick()
	tb.see(".clauses .copy", "복사했어요")
	assert.Equal(t, tb.text(".clauses blockquote"), tb.MustEval(`() => navigator.clipboard.readText()`).Str())
}

func largerDeposit(t *testing.T, tb *tab) {
	tb.sampleReport("1")
	assert.Equal(t, "SAFE", tb.verdict(), "a sample is judged as of its own date")
	assert.Contains(t, tb.text(".verdict"), "임대인", "the landlord was not checked, and the verdict says so")
	tb.inspect("report-safe")

	tb.press("금액 바꿔 보기")
	assert.Equal(t, "4억원", tb.value("deposit"))
	tb.enter("deposit", "8억 9천만")
	tb.see(".answer", "8억 9,000만원")
	tb.inspect("other-terms")
	tb.submit()
	tb.MustElement(`[data-verdict="DANGER"]`)
	assert.Contains(t, tb.text(".key-sums"), "8억 9,000만원")
	tb.inspect("report-shortfall")

	require.NoError(t, proto.EmulationSetEmulatedMedia{
		Features: []*proto.EmulationMediaFeature{{Name: "prefers-color-scheme", Value: "dark"}},
	}.Call(tb))
	tb.inspect("report-dark")
}

func newerCopy(t *testing.T, tb *tab) {
	home := specimen.NewHistory(specimen.Apartment())
	home.On("2016-05-20").Preserve("김가상")
	tb.upload("계약일.pdf", home.Registry().PDF())
	tb.view("review")
	tb.enter("deposit", "3억")
	tb.submit()
	assert.Equal(t, "CAUTION", tb.verdict())
	tb.inspect("report-no-price")

	home.On("2026-10-02").Mortgage("주식회사가상은행", 360_000_000)
	home.Base.ViewedAt = specimen.ViewedAt.AddDate(0, 1, 0)
	tb.press("새 등본과 비교")
	tb.inspect("newer-copy")
	tb.upload("잔금일.pdf", home.Registry().PDF())
	tb.view("review")
	assert.Equal(t, "3억원", tb.value("deposit"), "the terms carry over")
	tb.submit()
	tb.view("report")
	tb.MustReload()
	tb.see(`[data-view="report"] [data-section="changes"] .finding`, "3억 6,000만원")
	assert.Contains(t, tb.text(".summary .notice"), "잔금을 보내지 마세요", "a grave change stands above the verdict")
	tb.inspect("report-changes")
}

func multiHousehold(t *testing.T, tb *tab) {
	building, land := specimen.MultiHousehold()
	tb.choose("건물.pdf", building.PDF())
	tb.choose("토지.pdf", land.PDF())
	tb.inspect("files-chosen")
	tb.submit()
	tb.view("review")
	assert.Len(t, tb.MustElements(".reading"), 2)
	assert.True(t, tb.asks("seniorDeposits"))
	tb.enter("deposit", "8천만")
	tb.enter("price", "15억")
	tb.press("더 자세히")
	tb.enter("auctionRate", "70.5")
	tb.inspect("review-multi")
	tb.submit()
	assert.Contains(t, tb.text(".key-sums"), "많아야 8,000만원", "unknown tenants make the recovery an upper bound")
	assert.Contains(t, tb.section("money"), "10억 5,750만원")
	tb.inspect("report-multi")
}

// situation opens the report of a job with options that the page does not ask for.
func (tb *tab) situation(options string) {
	tb.upload("등기부.pdf", specimen.JeonseApartment().PDF())
	tb.view("review")
	tb.MustEval(`(body) => fetch("/api/deed" + location.hash.slice(1) + "/options", { method: "PATCH", body })`,
		options)
	tb.MustReload()
	tb.view("review")
	tb.submit()
	tb.view("report")
}

func keptPromise(t *testing.T, tb *tab) {
	tb.situation(`{"deposit":"3억","price":"6억","asOf":"2026-09-14","conditions":"을구 1, 을구 2"}`)
	assert.Equal(t, "DANGER", tb.verdict())
	tb.MustElement(`[data-if-met="SAFE"]`)
	assert.Contains(t, tb.text(`[data-action="pay_the_lender"]`), "채권자")
	tb.inspect("report-promise")

	tb.press("금액 바꿔 보기")
	tb.enter("deposit", "5억 9천만")
	tb.submit()
	tb.MustElement(`[data-if-met="DANGER"]`)
}

func livingThere(t *testing.T, tb *tab) {
	tb.situation(`{"price":"6억","asOf":"2026-09-14","moveInDate":"2024-03-04","ownEntry":"을구 2","stage":"overdue"}`)
	assert.Equal(t, "DANGER", tb.verdict())
	assert.NotRegexp(t, "계약하지 마|보내지 마|다른 집을|특약", tb.view("report"))
	assert.Contains(t, tb.section("steps"), "임차권등기명령")
	tb.MustElement(`a[href="tel:132"]`)
	tb.inspect("report-living")
}

func missingPage(t *testing.T, tb *tab) {
	tb.upload("등기부.pdf",
		specimen.File{Registries: []specimen.Registry{specimen.CleanApartment()}, DropPages: []int{2}}.PDF())
	tb.view("review")
	tb.inspect("review-doubts")
	tb.submit()
	assert.Equal(t, "UNKNOWN", tb.verdict())
	assert.Less(t, tb.MustElement(`[data-section="doubts"]`).MustShape().Box().Y,
		tb.MustElement(".verdict").MustShape().Box().Y)
	tb.inspect("report-unknown")
}

func printReport(t *testing.T, tb *tab) {
	pdftotext := needs.Program(t, "pdftotext")
	tb.sampleReport("2")
	assumption := tb.MustElement(`[data-section="money"] details li`).MustProperty("textContent").Str()
	stream, err := tb.PDF(&proto.PagePrintToPDF{PreferCSSPageSize: true})
	require.NoError(t, err)
	pdf, err := io.ReadAll(stream)
	require.NoError(t, err)
	path := filepath.Join(cmp.Or(*screenshots, t.TempDir()), "report.pdf")
	require.NoError(t, os.WriteFile(path, pdf, 0o600))
	text, err := exec.Command(pdftotext, "-raw", path, "-").Output()
	require.NoError(t, err)

	unspaced := strings.NewReplacer(" ", "", "\n", "", "\f", "").Replace
	printed := unspaced(string(text))
	for _, kept := range []string{"이대로 계약하지 마세요", "갑구 6번", "계약서에 넣을 특약", assumption} {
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
	tb.tabTo(`[name="landlordName"]`)
	tb.MustInsertText("다른사람").Keyboard.MustType(input.Enter)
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
	tb.press("Run it again in English")
	tb.MustElement(`.headline[lang="en"]`)
	assert.Contains(t, tb.section("payout"), "₩156,000,000")
	tb.inspect("report-english")
	tb.press("deedcheck")
	tb.see(".sample-list", "villa")
	tb.inspect("home-english")
	tb.press("apartment")
	tb.see(".answer", "₩400,000,000")
	tb.inspect("review-english")
}
