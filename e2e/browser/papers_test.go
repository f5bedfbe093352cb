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
	assert.Contains(t, tb.section("guarantee"), "보증금 한도뿐입니다")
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

	tb.press("확인·설명서 초안")
	tb.see("dialog .draft", "채권최고액 1억 5,600만원")
	tb.see("dialog .notice", "법정 서식이 아닙니다")
	tb.press("근거와 참고")
	tb.inspect("papers")
}
