package document

import (
	"cmp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/refusal"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

func pageSaying(lines ...string) pdfpage.Page {
	page := pdfpage.Page{Width: 595, Height: 842}
	for row, line := range lines {
		for column, char := range []rune(line) {
			left := float64(30 + 10*column)
			page.Glyphs = append(page.Glyphs,
				pdfpage.Glyph{Char: char, Left: left, Right: left + 10, Baseline: float64(60 + 20*row), Size: 10})
		}
	}
	return page
}

func TestOtherDocumentsAreRefusedByName(t *testing.T) {
	villa, err := pdfpage.Extract(t.Context(), specimen.RiskyVilla().PDF())
	require.NoError(t, err)
	for code, page := range map[string]pdfpage.Page{
		"CORPORATE_REGISTRY": pageSaying("등기사항전부증명서(말소사항 포함)", "등기번호 000001", "등록번호 000011-0000001",
			"상 호 주식회사 가상", "본 점 서울특별시"),
		"BUILDING_LEDGER": pageSaying("집합건축물대장(전유부, 갑)", "고유번호 0000000000-3-00010000"),
		"LAND_LEDGER":     pageSaying("토지 대장", "고유번호 0000000000-10001-0000"),
		"LEASE_CONTRACT":  pageSaying("부동산 임대차 계약서", "임대인과 임차인은 등기사항전부증명서와 건축물대장을 확인하였다."),
		"DISCLOSURE_FORM": pageSaying("중개대상물 확인ㆍ설명서[Ⅰ] (주거용 건축물)", "확인ㆍ설명 근거자료 등",
			"등기사항증명서 토지대장 건축물대장", "임대인 임차인 계약서"),
		"SUMMARY_ONLY":     villa[len(villa)-1],
		"NOT_REGISTRY":     pageSaying("Quarterly report"),
		"UNREADABLE_PAGES": {NeedsOCR: pdfpage.NoText},
	} {
		b := bundle{files: []job.File{{}}, pages: []pdfpage.Page{page}}
		b.lay()
		err := cmp.Or(b.err, RequireRegistry(b.readings))
		var refused *refusal.Error
		require.ErrorAs(t, err, &refused, code)
		assert.Equal(t, code, refused.Code)
		assert.NotContains(t, refused.Message.Korean, "{")
	}
}
