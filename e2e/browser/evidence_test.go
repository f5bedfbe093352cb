package browser_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

// inkUnderHighlight is the share of dark pixels in the part of the page's image that is highlighted.
func (tb *tab) inkUnderHighlight() float64 {
	return tb.MustElement(".highlight").MustEval(`() => {
		const image = document.querySelector(".sheet img");
		const [page, row] = [image, this].map((e) => e.getBoundingClientRect());
		const scale = image.naturalWidth / page.width;
		const pen = new OffscreenCanvas(image.naturalWidth, image.naturalHeight).getContext("2d");
		pen.drawImage(image, 0, 0);
		const box = [row.x - page.x, row.y - page.y, row.width, row.height].map((n) => n * scale);
		const { data } = pen.getImageData(...box);
		return data.filter((value, i) => i % 4 === 1 && value < 128).length / (data.length / 4);
	}`).Num()
}

// shownHeight takes a box on an A4 page in points, and returns its height on the screen, or 0 if any of it is hidden.
const shownHeight = `(left, top, right, bottom) => {
	const [page, frame] = [".sheet img", ".frame"].map((name) => document.querySelector(name).getBoundingClientRect());
	const scale = page.width / 595.276;
	const inside = page.x + left * scale >= frame.left && page.x + right * scale <= frame.right &&
		page.y + top * scale >= frame.top && page.y + bottom * scale <= frame.bottom;
	return inside ? (bottom - top) * scale : 0;
}`

func evidence(t *testing.T, tb *tab) {
	tb.sampleReport("2")
	title := tb.MustElement(`[data-finding="provisional_seizure"] h3 button`)
	title.MustClick()
	assert.Contains(t, tb.text("dialog h2"), "갑구 6번")
	assert.Contains(t, tb.text("dialog blockquote"), "38,000,000")
	assert.Greater(t, tb.inkUnderHighlight(), 0.01)
	// This is where the sample prints 청구금액 금38,000,000원.
	assert.Greater(t, tb.MustEval(shownHeight, 345, 410, 466, 420).Num(), 13.0)
	tb.inspect("evidence")
	tb.press("쪽 전체")
	assert.Positive(t, tb.MustEval(shownHeight, 25, 410, 573, 420).Num())
	tb.inspect("evidence-whole")

	tb.back()
	tb.awaitNoDialog()
	assert.True(t, title.MustMatches(":focus"), "Back leaves the reader where they were")
	title.MustClick()
	tb.closeDialog()
	tb.MustWait(`() => !history.state.depth`)
	tb.back()
	tb.view("start")
}

// wordsAreShown reports whether the frame shows the first place where some words are printed in the highlighted row.
func (tb *tab) wordsAreShown(pdf []byte, words string) bool {
	pages, err := pdfpage.Extract(tb.t.Context(), pdf)
	require.NoError(tb.t, err)
	var at struct{ Page, Top float64 }
	require.NoError(tb.t, tb.MustElement(".highlight").MustEval(`() => ({
		page: Number(/pages.(\d+)/.exec(document.querySelector(".sheet img").src)[1]),
		top: parseFloat(this.style.top) / 100,
	})`).Unmarshal(&at))
	page, chars := pages[int(at.Page)-1], []rune(words)
	for i, first := range page.Glyphs {
		run := page.Glyphs[i:min(i+len(chars), len(page.Glyphs))]
		if first.Baseline > at.Top*page.Height &&
			slices.EqualFunc(run, chars, func(g pdfpage.Glyph, char rune) bool { return g.Char == char }) {
			right := run[len(run)-1].Right
			return tb.MustEval(shownHeight, first.Left, first.Baseline-first.Size, right, first.Baseline).Num() > 10
		}
	}
	return false
}

func citedWords(t *testing.T, tb *tab) {
	pdf := specimen.SeizedApartment().PDF()
	tb.upload("등기부.pdf", pdf)
	tb.press("건너뛰기")
	tb.send()
	for finding, words := range map[string]string{"seizure": "압류", "stale_deed": "열람일시", "mortgage": "채권최고액"} {
		tb.resize(phone)
		tb.click(`[data-finding="` + finding + `"] .evidence`)
		assert.True(t, tb.wordsAreShown(pdf, words), words)
		tb.photograph("cited-" + finding)
		tb.closeDialog()

		tb.resize(screen{"sideways", 740, 360, 16})
		tb.click(`[data-finding="` + finding + `"] .evidence`)
		assert.True(t, tb.wordsAreShown(pdf, words), "%s, sideways", words)
		assert.Greater(t, tb.MustElement(".frame").MustShape().Box().Height, 320.0)
		tb.photograph("cited-sideways-" + finding)
		tb.closeDialog()
	}
}

func manyRows(t *testing.T, tb *tab) {
	home := specimen.NewHistory(specimen.Apartment())
	home.On("2016-05-20").Preserve("김가상")
	for n := range 19 {
		home.Mortgage("주식회사가상은행", int64(n+1)*1_000_000)
	}
	tb.upload("등기부.pdf", home.Registry().PDF())
	tb.press("건너뛰기")
	tb.send()
	assert.Regexp(t, `(?s)을구 1번 · 근저당권 · 100만원.*근거 17건 더 보기`, tb.text(`[data-finding="mortgage"] .evidence-list`))
	tb.press("근거 17건")
	assert.Contains(t, tb.text("dialog blockquote"), "금3,000,000원")
	tb.MustElement("dialog select").MustSelect("을구 19번")
	tb.see("dialog blockquote", "금19,000,000원")
	tb.inspect("evidence-many")
}

func longRealRegistry(t *testing.T, tb *tab) {
	tb.MustElement(`input[type="file"]`).MustSetFiles(needs.Shared(t, "corpus/registries/apartment-many-mortgages.pdf"))
	tb.submit()
	tb.interview(answers{"deposit": "3억", "price": "12억"})
	tb.inspect("review-long")
	tb.send()
	assert.NotContains(t, tb.section("timeline"), "말소됨", "a long past is folded away")
	tb.inspect("report-long")
	tb.press("지난 기록")
	assert.Contains(t, tb.section("timeline"), "말소됨")

	broken := tb.MustEval(`async () => {
		const { readings, result } = (await storedJob());
		const continues = ({ section, rank }) =>
			readings[0].entries.some((entry) => entry.continued && entry.section === section && entry.rank === rank);
		return result.timeline.findIndex(({ evidence }) => continues(evidence));
	}`).Int()
	tb.MustElements(".timeline .evidence")[broken].MustClick()
	first := tb.MustElement(".highlight")
	tb.inspect("evidence-long")
	tb.press("쪽으로 이어져요")
	first.MustWait(`() => !this.isConnected`)
	assert.Greater(t, tb.inkUnderHighlight(), 0.002)
}
