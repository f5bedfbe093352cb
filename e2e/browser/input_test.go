package browser_test

import (
	"encoding/base64"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/needs"
	"github.com/deedcheck/deedcheck/internal/specimen"
)

const dropFile = `(bytes) => {
	const dataTransfer = new DataTransfer();
	dataTransfer.items.add(new File([Uint8Array.from(atob(bytes), (c) => c.charCodeAt(0))], "dropped.pdf"));
	document.querySelector(".drop-zone")
			.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}`

func badFile(t *testing.T, tb *tab) {
	tb.upload("계약서.pdf", []byte("this is not a registry"))
	assert.Contains(t, tb.view("failed"), "PDF 파일이 아닙니다.")
	tb.inspect("failed")

	tb.MustEval(dropFile, base64.StdEncoding.EncodeToString(specimen.CleanApartment().PDF()))
	tb.submit()
	assert.Contains(t, tb.view("review"), "김가상", "the right file can be dropped on the same screen")
}

func unclearSum(t *testing.T, tb *tab) {
	tb.refusalsExpected.Store(true)
	tb.upload("등기부.pdf", specimen.CleanApartment().PDF())
	tb.view("review")
	tb.enter("deposit", "25000")
	tb.enter("price", "9억")
	tb.see(`[name="deposit"][aria-invalid="true"] + .answer`, "만원")
	tb.submit()
	tb.MustElement(`[name="deposit"]:focus`)
	assert.Equal(t, "9억", tb.value("price"))
	tb.inspect("review-unclear")

	tb.enter("deposit", "25000만")
	tb.submit()
	assert.Contains(t, tb.text(".key-sums"), "2억 5,000만원")
}

func password(t *testing.T, tb *tab) {
	plain := filepath.Join(t.TempDir(), "plain.pdf")
	require.NoError(t, os.WriteFile(plain, specimen.CleanApartment().PDF(), 0o600))
	locked, err := exec.Command(needs.Program(t, "qpdf"), "--encrypt", "sesame", "owner", "256", "--",
		plain, "-").Output()
	require.NoError(t, err)

	tb.upload("잠긴 등기부.pdf", locked)
	tb.enter("password", "wrong")
	tb.inspect("password")
	asked := tb.MustElement(`[data-view="failed"]`)
	tb.submit()
	asked.MustWait(`() => !this.isConnected`)
	tb.enter("password", "sesame")
	tb.submit()
	assert.Contains(t, tb.view("review"), "김가상")
}

func longRealRegistry(t *testing.T, tb *tab) {
	tb.MustElement(`input[type="file"]`).MustSetFiles(needs.Shared(t, "corpus/registries/apartment-many-mortgages.pdf"))
	tb.submit()
	tb.view("review")
	tb.enter("deposit", "3억")
	tb.enter("price", "12억")
	tb.inspect("review-long")
	tb.submit()
	assert.NotContains(t, tb.section("timeline"), "말소됨", "a long past is folded away")
	tb.inspect("report-long")
	tb.press("지난 기록")
	assert.Contains(t, tb.section("timeline"), "말소됨")
	tb.MustElement(".timeline li:last-child .evidence").MustClick()
	assert.Greater(t, tb.MustEval(inkUnderHighlight, tb.MustElement(".highlight").Object).Num(), 0.005)
	tb.inspect("evidence-long")
}

func scans(t *testing.T, tb *tab) {
	needs.Program(t, "tesseract")
	folder, sample := t.TempDir(), filepath.Join(needs.Root(t), "samples", "safe-apartment.pdf")
	require.NoError(t,
		exec.Command(needs.Program(t, "pdftoppm"), "-r", "200", "-jpeg", sample, filepath.Join(folder, "page")).Run())
	pages, err := filepath.Glob(filepath.Join(folder, "*"))
	require.NoError(t, err)

	tb.MustElement(`input[type="file"]`).MustSetFiles(pages...)
	tb.submit()
	assert.Contains(t, tb.view("review"), "OCR")
	tb.inspect("review-scans")
	tb.submit()
	assert.Contains(t, tb.text(".verdict"), "OCR")
	tb.MustElement(".timeline .live .evidence").MustClick()
	assert.Greater(t, tb.MustEval(inkUnderHighlight, tb.MustElement(".highlight").Object).Num(), 0.005)
	tb.inspect("evidence-scans")
}

const uploadBadFiles = `async (count) => {
	for (let i = 0; i < count; i++) {
		const body = new FormData();
		body.append("file", new File([String(i)], i + ".pdf"));
		await fetch("/api/deed/upload", { method: "POST", body });
	}
}`

func longHistory(t *testing.T, tb *tab) {
	tb.MustEval(uploadBadFiles, 21)
	tb.press("내 기록")
	tb.view("history")
	assert.Len(t, tb.MustElements(".history li"), 20)
	tb.press("더 보기")
	tb.see(".history li:nth-child(21) strong", `^0\.pdf$`)
	assert.NotContains(t, tb.view("history"), "더 보기")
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
	tb.enter("landlordName", `"><u>임대인`)
	tb.MustReload()
	assert.Equal(t, `"><u>임대인`, tb.value("landlordName"))
	tb.submit()
	asText(`[data-section="timeline"]`, name)
	asText(".small-print", fileName)
	tb.MustElement(`[data-finding="mortgage"] .evidence`).MustClick()
	asText("dialog", "<u>대부</u>")
	tb.closeDialog()
	tb.press("삭제")
	asText("dialog", fileName)
}

func cancelAtReview(t *testing.T, tb *tab) {
	tb.upload("등기부.pdf", specimen.CleanApartment().PDF())
	tb.view("review")
	tb.press("분석 취소")
	assert.Contains(t, tb.view("cancelled"), "취소했어요")
	tb.upload("등기부.pdf", specimen.CleanApartment().PDF())
	assert.Contains(t, tb.view("review"), "김가상", "the same file can be sent again")
}

func reloadAtReview(t *testing.T, tb *tab) {
	tb.upload("등기부.pdf", specimen.SeizedApartment().PDF())
	tb.view("review")
	tb.enter("deposit", "2억5천만")
	tb.enter("taxArrears", "0")
	tb.MustReload()
	tb.see(".answer", "2억 5,000만원")
	assert.Equal(t, "2억5천만", tb.value("deposit"))
	assert.Equal(t, "0", tb.value("taxArrears"))
}
