package browser_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/testkit/needs"
)

func takesPapers(t *testing.T, tb *tab) {
	needs.KoreanFont(t)
	tb.sampleReport("2")
	tb.press("SGI서울보증")
	assert.Contains(t, tb.section("guarantee"), "아직 알 수 없습니다")
	tb.press("PDF로 받기")
	download := func(label string) string {
		dir := t.TempDir()
		finished := tb.Browser().WaitDownload(dir)
		tb.press(label)
		content, err := os.ReadFile(filepath.Join(dir, finished().GUID))
		require.NoError(t, err)
		return needs.PDFText(t, content)
	}
	assert.Contains(t, download("PDF 내려받기"), "박보기")
	assert.NotContains(t, download("이름을 가린 PDF"), "박보기")
	tb.press("사무소 이름")
	tb.enter("office", "가나 & 다라 #1 공인중개사")
	assert.Contains(t, download("PDF 내려받기"), "가나 & 다라 #1 공인중개사에서 위 내용을 설명받고")

	tb.press("확인·설명서 초안")
	tb.see("dialog .draft", "채권최고액 1억 5,600만원")
	tb.see("dialog .notice", "법정 서식이 아닙니다")
	tb.press("근거와 참고")
	tb.inspect("papers")
}
