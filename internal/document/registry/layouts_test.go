package registry_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

// erase removes the glyphs and lines of a page between two heights.
func erase(page *pdfpage.Page, top, bottom float64) {
	page.Glyphs = slices.DeleteFunc(page.Glyphs, func(g pdfpage.Glyph) bool {
		return g.Baseline > top && g.Baseline < bottom
	})
	page.Strokes = slices.DeleteFunc(page.Strokes, func(s pdfpage.Stroke) bool { return s.Y1 > top && s.Y0 < bottom })
}

func TestLongAddressIsReadOnEveryPage(t *testing.T) {
	for _, repeats := range []int{2, 6} {
		// Some number of entries leaves the closing notes a page to themselves, with no table on it.
		for entries := range 12 {
			printed := apartment(nil, nil)
			printed.Issued = entries%2 == 0
			printed.Address = "경기도 가상시 보기구 견본동 100 외 12필지" + strings.Repeat(" 가상보기견본모형 센트럴파크",
				repeats) + " 제101동 제5층 제502호"
			for i := range entries {
				printed.Ownership = append(printed.Ownership, seizure(fmt.Sprint(i+2)))
			}
			reading := readPrinted(t, printed)
			require.Empty(t, reading.Doubts, "%d entries", entries)
			require.Equal(t, printed.Address, reading.Property.Address)
		}
	}
}

func TestUniqueNumberMayShareALineWithTheEndOfTheAddress(t *testing.T) {
	printed := apartment(nil, nil)
	printed.Address += strings.Repeat(" 가상보기견본모형", 4) + " 제502호"
	pages := pagesOf(t, printed.PDF())
	erase(&pages[0], 125, 137)
	write(&pages[0], 330, 183.4, "고유번호 "+printed.UniqueNumber)
	reading := readOne(t, pages)
	assert.Empty(t, reading.Doubts)
	assert.Equal(t, registry.Property{Kind: registry.Unit, UniqueNumber: printed.UniqueNumber,
		Address: printed.Address}, reading.Property)
}

func TestFootMaySayMore(t *testing.T) {
	for line, issued := range map[string]bool{"출력일시 : 2026년09월15일": false, "확인은 발행일로부터 3개월까지 가능합니다": true} {
		printed := apartment(nil, nil)
		printed.Issued = issued
		pages := pagesOf(t, printed.PDF())
		for i := range pages {
			write(&pages[i], 30, 820, line)
		}
		reading := readOne(t, pages)
		assert.Empty(t, reading.Doubts, line)
		assert.Equal(t, 14, reading.ViewedAt.Day())
	}
}

func TestSlantingStampOfAPendingFilingIsRead(t *testing.T) {
	pages := pagesOf(t, apartment(nil, nil).PDF())
	pages[0].Aslant = "신청사건 처리중"
	assert.True(t, readOne(t, pages).Copy.PendingFiling)
}

func TestSmallStampOverTheRowsIsInNoCell(t *testing.T) {
	plain := pagesOf(t, apartment(nil, rows{mortgage("1", oneEok)}).PDF())
	want := readOne(t, plain)
	box := want.Entries[1].Box
	// The stamp slides down the row, from astride its top rule.
	for y := box.Y*842 + 5; y < (box.Y+box.Height)*842; y += 3 {
		pages := slices.Clone(plain)
		page := &pages[want.Entries[1].Page-1]
		page.Glyphs = slices.Clone(page.Glyphs)
		for i, char := range []rune("가상중개사무소 0000 보관용") {
			x := 100 + 25*float64(i)
			page.Glyphs = append(page.Glyphs, pdfpage.Glyph{Char: char, Left: x, Right: x + 18, Baseline: y, Size: 18})
		}
		require.Equal(t, want, readOne(t, pages), "at %g", y)
	}
}

func TestStampThatReadsLikeAnEntryIsDoubted(t *testing.T) {
	pages := pagesOf(t, apartment(nil, nil).PDF())
	pages[0].Aslant = "근저당권설정 " + oneEok
	assert.Equal(t, "STRAY_TEXT", doubtsIn(readOne(t, pages)))
}

func TestEmptySectionIsLeftOutOnlyWhereTheNotesSaySo(t *testing.T) {
	pages := pagesOf(t, apartment(nil, nil).PDF())
	last := &pages[len(pages)-1]
	banner := retype(t, pages, "소유권 이외의", "소유권 이외의")[0].Baseline
	erase(last, banner-20, banner+35)
	assert.Equal(t, "SECTION_MISSING 을구", doubtsIn(readOne(t, pages)))
	write(last, 30, 660, "* 기록된 사항이 없는 갑구 또는 을구는 생략함.")
	assert.Empty(t, readOne(t, pages).Doubts)
}

func TestOwnerWithACharacterThatTheFontDoesNotNameIsDoubted(t *testing.T) {
	pages := pagesOf(t, apartment(nil, nil).PDF())
	retype(t, pages, "김가상", string(utf8.RuneError))[0].Unsure = true
	assert.Equal(t, "ROW_UNREAD", doubtsIn(readOne(t, pages)))
}

func listedOwner(name, share string) specimen.Row {
	return specimen.Row{name + " (공유자)", "700101-*******", share, "서울특별시 마포구 가상로 10", "1"}
}

func TestSummarySaysWhoSoldByAnEntryThatIsLeftOut(t *testing.T) {
	printed := apartment(rows{halves, row("7", "5번정모형지분전부이전", coOwners("2분의 1", "박보기"))}, nil)
	printed.CurrentOnly = true
	assert.Equal(t, "TRANSFER_UNCLEAR 갑구 7", doubtsIn(readPrinted(t, printed)))

	printed.Summary = &specimen.Summary{
		Owners: []specimen.Row{listedOwner("박보기", "2분의 1"), listedOwner("이예시", "2분의 1")},
	}
	reading := readPrinted(t, printed)
	assert.Equal(t, "이예시 1/2; 박보기 1/2", ownersIn(reading))
	assert.Empty(t, doubtsIn(reading))

	for _, unfounded := range [][]specimen.Row{
		{listedOwner("박보기", "2분의 1"), listedOwner("최견본", "2분의 1")},
		{listedOwner("박보기", "단독소유")},
	} {
		printed.Summary.Owners = unfounded
		assert.Equal(t, "TRANSFER_UNCLEAR 갑구 7; SUMMARY_OWNERS", doubtsIn(readPrinted(t, printed)))
	}
}

func TestSummaryOfManyOwnersMayBreakInsideARow(t *testing.T) {
	const count = 30
	var sharesAndNames []string
	var listed []specimen.Row
	for i := range count {
		name := "가상보기견본" + string(rune('가'+i*28))
		sharesAndNames = append(sharesAndNames, "30000.03분의 1000.001", name)
		listed = append(listed, listedOwner(name, "30000.03분의 1000.001"))
	}
	printed := apartment(rows{row("1", "소유권보존", coOwners(sharesAndNames...))}, nil)
	for range 4 {
		printed.Summary = &specimen.Summary{Owners: listed}
		reading := readPrinted(t, printed)
		require.Empty(t, reading.Doubts)
		require.Len(t, reading.Owners, count)
		listed[0][3] += "\n(가상동)" // moves the break by a line
	}
}

func TestFloorAreaCountsEachFloorOnce(t *testing.T) {
	for description, want := range map[string]float64{
		"(철근)콘크리트지붕 2층 주택\n1층 100.5㎡\n(주택 60.5㎡, 소매점 40㎡)\n2층 80㎡\n옥탑 9㎡(연면적제외)": 180.5,
		"벽돌조 평옥개 2층 주택\n1층 24평3홉5작\n2층 10평":                                      113.55,
	} {
		printed := specimen.House()
		printed.Ownership, printed.Title.Building = rows{firstTitle}, []specimen.Row{
			{"1", "1980년6월2일", "가상동 1", description},
		}
		assert.InDelta(t, want, readPrinted(t, printed).Title.FloorArea, 1e-9)
	}
}

func TestLandRightOverManyLots(t *testing.T) {
	printed := apartment(nil, nil)
	var lots, uses, areas, numbers []string
	for i := 1; i <= 40; i++ {
		lots, numbers = append(lots, fmt.Sprintf("%d. 서울특별시 마포구\n가상동 100-%d", i, i)), append(numbers, fmt.Sprint(i))
		uses, areas = append(uses, "대\n"), append(areas, "120.5㎡\n")
	}
	printed.Title.Site = []specimen.Row{
		{"1", strings.Join(lots, "\n"), strings.Join(uses, "\n"), strings.Join(areas, "\n"), "2012년4월9일 등기"},
	}
	printed.Title.LandRight = []specimen.Row{
		{"1", strings.Join(numbers, ", ") + " 소유권대지권", "4820분의 31.2", "2012년4월9일 대지권"},
	}
	reading := readPrinted(t, printed)
	assert.Empty(t, reading.Doubts)
	assert.Equal(t, &registry.LandRight{Kind: "소유권대지권", Ratio: "4820분의 31.2"}, reading.Title.LandRight)
}
