package ledger_test

import (
	"os"
	"slices"
	"testing"

	"cloud.google.com/go/civil"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/document/ledger"
	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

func pagesOf(t *testing.T, pdf []byte) []pdfpage.Page {
	pages, err := pdfpage.Extract(t.Context(), pdf)
	require.NoError(t, err)
	return pages
}

func printed(t *testing.T, edit func(*specimen.Ledger)) []pdfpage.Page {
	l := specimen.VillaLedger()
	edit(&l)
	return pagesOf(t, l.PDF())
}

func one(t *testing.T, pages []pdfpage.Page) ledger.Ledger {
	t.Helper()
	ledgers := ledger.Read(pages)
	require.Len(t, ledgers, 1)
	return ledgers[0]
}

func TestAUnitsLedger(t *testing.T) {
	pages := printed(t, func(l *specimen.Ledger) {
		l.Name, l.Unit, l.Violation = "보기빌라 가동", "비01호", true
		l.Rows = [][3]string{{"지1층", "다세대주택", "30.15"}, {"1층", "다세대주택", "12.45"}}
		slices.Reverse(l.Prices)
	})
	l := one(t, pages)
	assert.Empty(t, l.Doubts)
	assert.Equal(t, []any{ledger.UnitForm, "서울특별시 강서구 가상동 27-4", "보기빌라 가동", "비01호", "다세대주택", 42.6, true},
		[]any{l.Form, l.Address, l.Name, l.Unit, l.Use, l.Area, l.Violation})
	assert.Equal(t, []int{-1, 1}, []int{l.Rows[0].Floor, l.Rows[1].Floor})
	assert.EqualValues(t, 160_000_000, *l.OfficialPrice)
	assert.Equal(t, civil.DateOf(specimen.ViewedAt), l.IssuedOn)

	for _, cited := range []struct {
		page  int
		words string
		of    *ledger.Price
	}{{2, "2026.1.1.160,000,000", &l.Prices[0]}, {1, "위반건축물", &ledger.Price{Cited: l.Cited.Violation}}} {
		c, page := cited.of.Cited, pages[cited.page-1]
		box := pdfpage.Area{X0: c.Box.X * page.Width, Y0: c.Box.Y * page.Height}
		box.X1, box.Y1 = box.X0+c.Box.Width*page.Width, box.Y0+c.Box.Height*page.Height
		var inside []rune
		for _, g := range page.Glyphs {
			if box.Overlaps(g.Area()) {
				inside = append(inside, g.Char)
			}
		}
		assert.Equal(t, cited.page, c.Page)
		assert.Equal(t, cited.words, string(inside))
	}
}

func TestAWholeBuildingsLedger(t *testing.T) {
	for title, form := range map[string]ledger.Form{
		"집합건축물대장(표제부, 갑)": ledger.BuildingForm, "일반건축물대장(갑)": ledger.HouseForm,
	} {
		l := one(t, printed(t, func(l *specimen.Ledger) {
			l.Title, l.Unit, l.MainUse = title, "", "공동주택(다세대)"
			l.Rows = [][3]string{{"1층", "제1종근린생활시설", "14.4"}, {"2층", "다세대주택(2세대)", "118.2"}}
		}))
		assert.Empty(t, l.Doubts)
		assert.Equal(t, []any{form, "", "공동주택(다세대)", 347.86, 2, civil.Date{Year: 2011, Month: 5, Day: 20}},
			[]any{l.Form, l.Unit, l.Use, l.Area, len(l.Rows), l.ApprovedOn})
		assert.Nil(t, l.OfficialPrice)
	}
}

func TestWhatDoesNotFitIsDoubted(t *testing.T) {
	clean := printed(t, func(*specimen.Ledger) {})
	edited := func(edit func(*pdfpage.Page)) []pdfpage.Page {
		pages := slices.Clone(clean)
		edit(&pages[0])
		return pages
	}
	for code, pages := range map[string][]pdfpage.Page{
		"LEDGER_FORM_UNKNOWN":   printed(t, func(l *specimen.Ledger) { l.Title = "건축물대장 총괄표제부(갑)" }),
		"LEDGER_ADDRESS_UNREAD": printed(t, func(l *specimen.Ledger) { l.Lot = "" }),
		"LEDGER_USE_UNREAD":     printed(t, func(l *specimen.Ledger) { l.Rows[0][2] = "4z.6" }),
		"LEDGER_PRICE_UNREAD":   printed(t, func(l *specimen.Ledger) { l.Prices[0][1] = "160,000,00" }),
		"LEDGER_PAGES_MISSING":  clean[:1],
		"LEDGER_PAGES_MIXED":    {clean[0], printed(t, func(l *specimen.Ledger) { l.Unit = "302" })[1]},
		"LEDGER_ALTERED":        edited(func(p *pdfpage.Page) { p.Altered = []pdfpage.Area{{X1: 9, Y1: 9}} }),
		"LEDGER_PICTURE":        edited(func(p *pdfpage.Page) { p.OCR = true }),
		"LEDGER_MARK_UNREAD": edited(func(p *pdfpage.Page) {
			p.Pictures = []pdfpage.Area{{X0: 700, Y0: 50, X1: 780, Y1: 70}}
		}),
		"LEDGER_DATE_UNREAD": edited(func(p *pdfpage.Page) {
			p.Glyphs = slices.DeleteFunc(slices.Clone(p.Glyphs), func(g pdfpage.Glyph) bool { return g.Baseline > 500 })
		}),
		"LEDGER_VIOLATION_UNCURED": printed(t, func(l *specimen.Ledger) {
			l.History = []string{"위반건축물 표기", "위반건축물 해제", "위반건축물 표기(무단증축), 시정명령"}
		}),
	} {
		l := one(t, pages)
		require.NotEmpty(t, l.Doubts, code)
		assert.Equal(t, code, l.Doubts[len(l.Doubts)-1].Code)
		assert.NotContains(t, l.Doubts[0].MessageEn, "{")
	}
	assert.NotEmpty(t, one(t, nil).Doubts)
}

func TestTheMarkCountsAsAStampButNotInTheHistory(t *testing.T) {
	pages := printed(t, func(l *specimen.Ledger) { l.History = []string{"위반건축물 표기", "위반건축물 해제"} })
	l := one(t, pages)
	assert.False(t, l.Violation)
	assert.Empty(t, l.Doubts)
	pages[0].Aslant = "위 반 건 축 물"
	assert.True(t, one(t, pages).Violation)
}

func TestASealMayCoverTextBelowTheTablesAlone(t *testing.T) {
	for baseline, doubts := range map[float64]int{500: 0, 66: 1} {
		pages := printed(t, func(*specimen.Ledger) {})
		pages[0].Hidden = []pdfpage.Glyph{{Char: '위', Left: 700, Right: 710, Baseline: baseline, Size: 10}}
		assert.Len(t, one(t, pages).Doubts, doubts)
	}
}

func TestPagesBeyondTheLimitAreNotTakenAsRead(t *testing.T) {
	ledgers := ledger.Read(slices.Repeat(printed(t, func(*specimen.Ledger) {}), 20))
	require.Len(t, ledgers, 15)
	assert.Equal(t, "LEDGER_PAGES_MISSING", ledgers[14].Doubts[0].Code)
}

func TestGapsWithinWordsDoNotLoseTheAddress(t *testing.T) {
	l := one(t, printed(t, func(l *specimen.Ledger) { l.Place, l.Lot = "서울 특 별시 강 서구 가 상 동", "2 7-4" }))
	assert.Empty(t, l.Doubts)
	assert.Equal(t, "서울특별시강서구가상동 27-4", l.Address)
}

func TestLedgersInTheOfficialLayout(t *testing.T) {
	for name, want := range map[string][]any{
		"housing":         {"301", "다세대주택", false, 3},
		"another-unit":    {"201", "다세대주택", false, 3},
		"shop":            {"301", "제2종근린생활시설(사무소)", false, 0},
		"violation":       {"301", "다세대주택", true, 3},
		"violation-cured": {"301", "다세대주택", false, 3},
	} {
		pdf, err := os.ReadFile(needs.Shared(t, "cases/ledgers/ledger-"+name+".pdf"))
		require.NoError(t, err)
		l := one(t, pagesOf(t, pdf))
		assert.Empty(t, l.Doubts, name)
		assert.Equal(t, want, []any{l.Unit, l.Use, l.Violation, len(l.Prices)}, name)
		assert.Equal(t, "서울특별시 강서구 가상동 27-4", l.Address)
		assert.Equal(t, 42.6, l.Area)
	}
}

func TestOnlyAWholeCureEndsAViolation(t *testing.T) {
	for last, cured := range map[string]bool{
		"위반건축물 해제(증축 부분 철거)":        true,
		"위반건축물 시정완료":                true,
		"위반건축물 일부 해제":               false,
		"위반건축물 해제(증축 철거, 용도변경 잔존)":  false,
		"위반건축물 부분 시정으로 변경, 30㎡ 미시정": false,
	} {
		read := one(t, printed(t, func(l *specimen.Ledger) { l.History = []string{"위반건축물 표기(무단증축)", last} }))
		assert.Equal(t, cured, len(read.Doubts) == 0, last)
	}
}

func TestAnEmblemOrASealIsNoMark(t *testing.T) {
	pages := printed(t, func(*specimen.Ledger) {})
	pages[0].Pictures = []pdfpage.Area{{X0: 10, Y0: 10, X1: 60, Y1: 60}, {X0: 600, Y0: 480, X1: 780, Y1: 530}}
	assert.Empty(t, one(t, pages).Doubts)
}

func TestAFigureThatOCRWasUnsureOfIsLeftOut(t *testing.T) {
	pages := printed(t, func(*specimen.Ledger) {})
	for _, page := range pages {
		for i, g := range page.Glyphs {
			page.Glyphs[i].Unsure = g.Char == '3' || g.Char == '6'
		}
	}
	l := one(t, pages)
	assert.Equal(t, []any{"", 0.0, (*int64)(nil), "다세대주택"}, []any{l.Unit, l.Area, l.OfficialPrice, l.Use})
}
