package browser_test

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/jpeg"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

const dropFile = `(bytes) => {
	const dataTransfer = new DataTransfer();
	dataTransfer.items.add(new File([Uint8Array.from(atob(bytes), (c) => c.charCodeAt(0))], "dropped.pdf"));
	document.querySelector(".drop-zone")
			.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}`

func (tb *tab) awaitJobCount(count int) {
	tb.await(`async (count) => (await (await fetch("/api/deed/jobs")).json()).data.items.length === count`, count)
}

func badFile(t *testing.T, tb *tab) {
	building, land := specimen.MultiHousehold()
	tb.upload("건물.pdf", building.PDF())
	for _, answer := range [][2]string{
		{"stage", "before_contract"}, {"deposit", "8천만"}, {"price", "15억"}, {"officialPrice", ""},
		{"promise 을구 1", "stay"}, {"otherTenants", ""}, {"seniorDeposits", ""},
	} {
		tb.answer(answer[0], answer[1])
	}
	tb.step("land")
	tb.inspect("ask-land")
	tb.upload("계약서.pdf", []byte("this is not a registry"))
	assert.Contains(t, tb.view("failed"), "PDF 파일이 아닙니다.")
	assert.Contains(t, tb.text(".files .refused"), "계약서.pdf")
	tb.inspect("failed")

	tb.MustEval(dropFile, base64.StdEncoding.EncodeToString(land.PDF()))
	tb.inspect("files-chosen")
	tb.submit()
	assert.Equal(t, []string{"landlordName"}, tb.interview(nil), "the other answers were kept")
	assert.Len(t, tb.MustElements(".reading"), 2)
	tb.awaitJobCount(1)
	tb.change("auctionRate", "70.5")
	tb.inspect("summary")
	tb.send()
	assert.Contains(t, tb.section("payout"), "다른 임차인의 보증금", "unknown tenants make the recovery an upper bound")
	assert.Contains(t, tb.section("money"), "10억 5,750만원")
	tb.inspect("report-multi")
}

func villaWithout(pages ...int) []byte {
	return specimen.File{Registries: []specimen.Registry{specimen.RiskyVilla()}, DropPages: pages}.PDF()
}

func missingPage(t *testing.T, tb *tab) {
	tb.upload("앞뒤.pdf", villaWithout(2))
	tb.answer("stage", "before_contract")
	tb.answer("deposit", "1억")
	tb.inspect("review-doubts")
	tb.click(`[data-section="doubts"] .button`)
	tb.choose("2쪽.pdf", villaWithout(1, 3, 4))
	tb.inspect("change-files")
	tb.submit()
	tb.MustElement(`[data-view="review"]:not(:has([data-section="doubts"]))`)
	assert.Equal(t, "price", tb.interview(nil)[0])
	assert.Contains(t, tb.text(".answers"), "1억원")
}

func wholeAfterBroken(t *testing.T, tb *tab) {
	tb.upload("일부.pdf", villaWithout(1, 3))
	tb.click(`[data-section="doubts"] .button`)
	tb.upload("전체.pdf", villaWithout())
	tb.MustElement(`[data-view="review"]:not(:has([data-section="doubts"]))`)
	assert.Len(t, tb.MustElements(".reading"), 1)
	assert.Contains(t, tb.text(".owners"), "박보기")
}

func twoHomes(t *testing.T, tb *tab) {
	tb.upload("등기부.pdf", specimen.CleanApartment().PDF())
	tb.answer("stage", "before_contract")
	tb.answer("deposit", "4억")
	tb.press("파일 더 넣기")
	tb.upload("등기부 (1).pdf", specimen.RiskyVilla().PDF())
	assert.Contains(t, tb.view("failed"), "어느 집을")
	assert.False(t, tb.MustHas(".refused"))
	tb.inspect("two-homes")
	tb.press("보기빌라")
	assert.Contains(t, tb.view("review"), "박보기")
	assert.Len(t, tb.MustElements(".reading"), 1)
	assert.Contains(t, tb.interview(nil), "deposit", "the other home's answers do not follow")
}

func strayLedger(t *testing.T, tb *tab) {
	nextDoor := specimen.VillaLedger()
	nextDoor.Unit = "302"
	tb.upload("등기부.pdf", specimen.RiskyVilla().PDF())
	tb.interview(nil)
	tb.click(`.answers [name="ledger"]`)
	tb.upload("302호.pdf", nextDoor.PDF())
	tb.see(`[data-step="ledger"] .notice`, "동·호수가 등본과 달라요")
	tb.inspect("stray-ledger")
	tb.upload("301호.pdf", specimen.VillaLedger().PDF())
	tb.step("summary")
	assert.NotContains(t, tb.view("review"), "302")
	tb.send()
	assert.False(t, tb.MustHas(`[data-finding="ledger_mismatch"]`))
}

func blankPhoto(t *testing.T, size image.Point) []byte {
	var photo bytes.Buffer
	require.NoError(t, jpeg.Encode(&photo, image.NewGray(image.Rectangle{Max: size}), nil))
	return photo.Bytes()
}

func badPhotos(t *testing.T, tb *tab) {
	for _, size := range []image.Point{{300, 400}, {1200, 1600}, {400, 300}} {
		tb.choose("image.jpg", blankPhoto(t, size))
	}
	tb.MustWait(`() => document.querySelectorAll(".files img").length === 3`)
	tb.submit()
	assert.Contains(t, tb.view("failed"), "사진 3장을")
	tb.MustWait(`() => document.querySelectorAll(".files .refused img").length === 3`)
	assert.Regexp(t, `(?s)너무 작아요.*너무 어두워요.*너무 작아요`, tb.text(".files"))
	tb.inspect("bad-photos")
}

func unreadable(t *testing.T, tb *tab) {
	tb.upload("등기부.pdf",
		specimen.File{Registries: []specimen.Registry{specimen.CleanApartment()}, DropPages: []int{2}}.PDF())
	tb.interview(nil)
	tb.send()
	assert.Equal(t, "UNKNOWN", tb.verdict())
	assert.Less(t, tb.MustElement(`[data-section="doubts"]`).MustShape().Box().Y,
		tb.MustElement(".verdict").MustShape().Box().Y)
	tb.inspect("report-unknown")

	tb.press("파일 더 넣기")
	tb.click(".files .icon-button")
	tb.upload("전체.pdf", specimen.CleanApartment().PDF())
	tb.MustElement(`[data-view="review"]:not(:has([data-section="doubts"]))`)
}

func unreadHeading(t *testing.T, tb *tab) {
	deed := specimen.CleanApartment()
	deed.Kind = "모름"
	tb.upload("등기부.pdf", deed.PDF())
	assert.NotContains(t, tb.view("review"), "property.")
	tb.inspect("review-no-heading")
}

func password(t *testing.T, tb *tab) {
	tb.upload("잠긴 등기부.pdf", harness.Locked(t, specimen.CleanApartment().PDF(), "sesame"))
	tb.view("failed")
	tb.submit()
	tb.see(".error-slot", "비밀번호를 넣거나")
	tb.enter("password", "wrong")
	tb.inspect("password")
	tb.submit()
	tb.see(".notice", "암호가 맞지 않아")
	tb.MustReload()
	tb.enter("password", "sesame")
	tb.submit()
	assert.Contains(t, tb.view("review"), "김가상")
}

func unlockedReplacement(t *testing.T, tb *tab) {
	tb.upload("잠긴 등기부.pdf", harness.Locked(t, specimen.CleanApartment().PDF(), "sesame"))
	tb.view("failed")
	tb.upload("등기부.pdf", specimen.CleanApartment().PDF())
	assert.Contains(t, tb.view("review"), "김가상")
}

func scans(t *testing.T, tb *tab) {
	folder, sample := t.TempDir(), filepath.Join(needs.Root(t), "samples", "safe-apartment.pdf")
	require.NoError(t,
		exec.Command(needs.Program(t, "pdftoppm"), "-r", "200", "-jpeg", sample, filepath.Join(folder, "page")).Run())
	pages, err := filepath.Glob(filepath.Join(folder, "*"))
	require.NoError(t, err)

	tb.MustElement(`input[type="file"]`).MustSetFiles(pages...)
	tb.submit()
	assert.Contains(t, tb.view("review"), "OCR")
	tb.inspect("review-scans")
	tb.interview(nil)
	tb.send()
	assert.Contains(t, tb.text(".verdict"), "OCR")
	tb.click(".timeline .live .evidence")
	assert.Greater(t, tb.inkUnderHighlight(), 0.005)
	tb.inspect("evidence-scans")
}

func markup(t *testing.T, tb *tab) {
	const name, fileName = "<u>김가상</u>", "<img src=x onerror=alert(1)>.pdf"
	asText := func(view, want string) {
		assert.Contains(t, tb.text(view), want)
		assert.False(t, tb.MustHas(`u, img[src="x"]`), view)
	}
	home := specimen.NewHistory(specimen.Apartment())
	home.On("2016-05-20").Preserve(name)
	home.On("2020-01-02").Mortgage("<u>대부</u>", 100_000_000)

	tb.choose(fileName, home.Registry().PDF())
	asText(".files", fileName)
	tb.submit()
	asText(`[data-view="review"]`, name)
	tb.interview(answers{"landlordName": "<u>임대인"})
	tb.MustReload()
	asText(".answers", "<u>임대인")
	tb.send()
	asText(`[data-section="timeline"]`, name)
	asText(".small-print", fileName)
	tb.click(`[data-finding="mortgage"] .evidence`)
	asText("dialog", "<u>대부</u>")
}
