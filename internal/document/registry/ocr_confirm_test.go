package registry_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

func asIfRecognised(t *testing.T, printed specimen.Registry) []pdfpage.Page {
	pages := pagesOf(t, printed.PDF())
	for i := range pages {
		pages[i].OCR = true
	}
	return pages
}

func TestOCRSlipsInFixedWordingAreCorrected(t *testing.T) {
	want := readPrinted(t, specimen.RiskyVilla())
	pages := asIfRecognised(t, specimen.RiskyVilla())
	for from, to := range map[string]string{
		"전부증명서": "전부중명서", "소유권 이외의": "소유귄 이외의", "권리자 및": "권리자 밋", "열람일시": "열람일서", "소유권보존": "소유권보촌",
		"1번근저당권설정": "1번근저당귄설졍", "가압류": "가압루", "청구금액": "청구금맥", "소유지분현황": "소유지분헌황",
		"전유부분의": "전유부븐의", "목적인 토지": "목젹인 토지",
	} {
		retype(t, pages, from, to)
	}
	got := readOne(t, pages)
	assert.Equal(t, labelled(want), labelled(got))
	assert.Empty(t, got.Doubts)
	assert.True(t, got.OCR)
}

func TestOCRPageNumberIsVouchedForByTheOthers(t *testing.T) {
	pages := asIfRecognised(t, specimen.RiskyVilla())
	body := len(pages) - 1
	retype(t, pages, fmt.Sprint("2/", body), "2/8")
	assert.Empty(t, readOne(t, pages).Doubts)
	assert.Contains(t, doubtsIn(readOne(t, slices.Delete(pages, 1, 2))), "PAGE_MISSING")
}

func TestTheSummaryGivesADateThatWasLost(t *testing.T) {
	pages := asIfRecognised(t, specimen.RiskyVilla())
	want := readOne(t, pages).ViewedAt
	for i := range pages[:len(pages)-1] {
		retype(t, pages[i:], "2026년09월", "□□26년09월")
	}
	assert.Equal(t, want, readOne(t, pages).ViewedAt)
}

func TestEachPagesHeadingChecksTheAddress(t *testing.T) {
	pages := asIfRecognised(t, specimen.RiskyVilla())
	want := readOne(t, pages).Property.Address
	retype(t, pages, "제301호", "제307호")[3].Unsure = true
	got := readOne(t, pages)
	assert.Equal(t, want, got.Property.Address)
	assert.Empty(t, got.Doubts, "one unsure page is outvoted")

	pages = asIfRecognised(t, specimen.RiskyVilla())
	retype(t, pages[1:], "제301호", "제302호")
	assert.Contains(t, doubtsIn(readOne(t, pages)), "PAGES_MIXED", "a page of the flat next door")

	for _, words := range []string{"제301호", specimen.RiskyVilla().UniqueNumber} {
		pages = asIfRecognised(t, specimen.RiskyVilla())
		for i, page := range pages {
			if strings.Contains(strings.Join(registry.Lines(page.Glyphs), ""), words) {
				retype(t, pages[i:], words, words)[1].Unsure = true
			}
		}
		assert.Equal(t, "OCR_ADDRESS_UNCONFIRMED", doubtsIn(readOne(t, pages)), "unsure wherever it is printed")
	}
}

func TestAnInjunctionsBanIsNoPartOfItsHolder(t *testing.T) {
	injunction := row("2", "가처분", person("채권자", "이예시")+"\n금지사항  매매, 증여, 전세권, 저당권,\n    임차권의 설정 기타일체의 처분행위")
	assert.Equal(t, "이예시", readOne(t, asIfRecognised(t, apartment(rows{firstTitle, injunction}, nil))).Rights[0].Holder)
}

func TestAStruckRankIsToldByItsNeighboursButALostRowIsNot(t *testing.T) {
	doubts := func(ranks ...string) string {
		return doubtsIn(readOne(t, asIfRecognised(t, apartment(nil, rows{
			mortgage("1", oneEok), struck(mortgage(ranks[0], oneEok)),
			struck(row(ranks[1], ranks[3][:1]+"번근저당권변경", "")),
			row(ranks[2], ranks[3]+"번근저당권설정등기말소", ""),
		}))))
	}
	assert.Equal(t, "OCR_NO_SUMMARY", doubts("7", "9-1", "3", "2"))
	assert.Equal(t, "OCR_NO_SUMMARY", doubts("H", "21", "3", "2"))
	assert.Equal(t, "OCR_NO_SUMMARY", doubts("2", "-2--1-", "3", "2-1번근저당권변경등기, 2"))
	assert.Equal(t, "OCR_NO_SUMMARY", doubts("2", "2", "3", "2"))
	assert.Contains(t, doubts("3", "3-1", "4", "3"), "RANK_GAP 을구 3")
}

func TestOCRGetsNoBenefitOfTheDoubt(t *testing.T) {
	pages := asIfRecognised(t, specimen.MortgagedApartment())
	assert.Equal(t, "OCR_NO_SUMMARY", doubtsIn(readOne(t, pages[:len(pages)-1])))

	retype(t, pages, "240,000,000", "240,000,000")[0].Unsure = true
	assert.Empty(t, doubtsIn(readOne(t, pages)), "an unsure digit that the summary is sure of")
	retype(t, pages[len(pages)-1:], "240,000,000", "240,000,000")[0].Unsure = true
	assert.Equal(t, "OCR_UNCONFIRMED 을구 1", doubtsIn(readOne(t, pages)), "unsure in both, though they agree")

	pages = asIfRecognised(t, specimen.MortgagedApartment())
	for _, page := range pages {
		for i, g := range page.Glyphs {
			page.Glyphs[i].Unsure = g.Char == '년'
		}
	}
	assert.Contains(t, doubtsIn(readOne(t, pages)), "OCR_UNCONFIRMED 을구 1", "an unsure date")

	for from, to := range map[string]string{"240,000,000": "210,000,000", "김가상": "김기상"} {
		pages = asIfRecognised(t, specimen.MortgagedApartment())
		retype(t, pages, from, to)
		assert.Contains(t, doubtsIn(readOne(t, pages)), "SUMMARY_", to)
	}
}

func TestBannerNeedsNoRulesInAPicture(t *testing.T) {
	pages := asIfRecognised(t, specimen.RiskyVilla())
	want := readOne(t, pages)
	for i, page := range pages {
		pages[i].PixelStrokes = true
		for _, g := range page.Glyphs {
			if g.Char == '【' {
				pages[i].Strokes = slices.DeleteFunc(pages[i].Strokes, func(s pdfpage.Stroke) bool {
					return s.Y0 == s.Y1 && s.Y0 < g.Baseline && s.Y0 > g.Baseline-25
				})
			}
		}
	}
	got := readOne(t, pages)
	assert.Equal(t, labelled(want), labelled(got))
	assert.Empty(t, got.Doubts)
}

func TestAnAreaThatLostItsPointIsRestoredOrLeftOut(t *testing.T) {
	for read, want := range map[string]float64{
		"84.97㎡": 84.97, "84,97㎡": 84.97, "84 97㎡": 84.97, "84.97\ufffd": 84.97, " 8497㎡": 0, "84197㎡": 0,
	} {
		pages := asIfRecognised(t, specimen.MortgagedApartment())
		retype(t, pages, "84.97㎡", read)
		assert.InDelta(t, want, readOne(t, pages).Title.FloorArea, 0, read)
	}
}
