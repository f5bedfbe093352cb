package registry_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

type rows = []specimen.Entry

const home = "\n    서울특별시 마포구 가상로 10, 502호 (가상동)"

func row(rank, purpose, details string) specimen.Entry {
	return specimen.Entry{
		Rank: rank, Purpose: purpose, Receipt: "2020년3월2일\n제1234호", Cause: "2020년3월2일\n계약", Details: details,
	}
}

func struck(e specimen.Entry) specimen.Entry {
	e.Struck = true
	return e
}

func filedOn(day string, e specimen.Entry) specimen.Entry {
	e.Receipt = day + "\n제77호"
	return e
}

func withSubRows(e specimen.Entry, subRows ...specimen.Entry) specimen.Entry {
	e.SubRows = subRows
	return e
}

func person(label, name string) string { return label + "  " + name + "  700101-*******" + home }

func company(label, name string) string { return label + "  " + name + "  000011-0000001" + home }

// coOwners lists shares and names in turn.
func coOwners(sharesAndNames ...string) string {
	details := "공유자"
	for i := 0; i < len(sharesAndNames); i += 2 {
		details += "\n지분 " + sharesAndNames[i] + "\n" + sharesAndNames[i+1] + "  700101-*******" + home
	}
	return details
}

func mortgage(rank, amount string) specimen.Entry {
	return row(rank, "근저당권설정", "채권최고액  "+amount+"\n채무자  김가상"+home+"\n"+company("근저당권자", "주식회사가상은행"))
}

func seizure(rank string) specimen.Entry {
	return row(rank, "압류", "권리자  국\n  처분청  가상세무서장")
}

var (
	firstTitle = row("1", "소유권보존", person("소유자", "김가상"))
	halves     = row("1", "소유권보존", coOwners("2분의 1", "김가상", "2분의 1", "이예시"))
)

// apartment has the given 갑구, or 김가상's first title if that is nil, and no summary.
func apartment(ownership, rights rows) specimen.Registry {
	r := specimen.Apartment()
	if r.Ownership, r.Rights = ownership, rights; ownership == nil {
		r.Ownership = rows{firstTitle}
	}
	return r
}

func pagesOf(t testing.TB, pdf []byte) []pdfpage.Page {
	t.Helper()
	pages, err := pdfpage.Extract(t.Context(), pdf)
	require.NoError(t, err)
	return pages
}

func readOne(t testing.TB, pages []pdfpage.Page) registry.Reading {
	t.Helper()
	readings := registry.LayOut(pages).Read()
	require.Len(t, readings, 1)
	for _, d := range readings[0].Doubts {
		require.NotContains(t, d.Message+d.MessageEn, "{", "an unfilled message")
	}
	return readings[0]
}

func readPrinted(t testing.TB, r specimen.Registry) registry.Reading {
	t.Helper()
	return readOne(t, pagesOf(t, r.PDF()))
}

// ownersIn, rightsIn and doubtsIn put a reading in words that a table of cases can state.
func ownersIn(r registry.Reading) string {
	return listed(r.Owners, func(o registry.Owner) string { return o.Name + " " + o.Share })
}

func rightsIn(r registry.Reading) string {
	return listed(r.Rights, func(right registry.Right) string {
		words := fmt.Sprint(right.Section, " ", right.Rank, " ", right.Kind)
		if right.Amount != nil {
			words += fmt.Sprint(" ", *right.Amount)
		}
		return words
	})
}

func doubtsIn(r registry.Reading) string {
	return listed(r.Doubts, func(d registry.Doubt) string {
		return strings.TrimSpace(fmt.Sprint(d.Code, " ", d.Section, " ", d.Rank))
	})
}

func listed[T any](items []T, word func(T) string) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = word(item)
	}
	return strings.Join(words, "; ")
}

// story is a registry and its right reading. Owners left empty means 김가상 alone.
type story struct {
	gap, eul               rows
	currentOnly            bool
	owners, rights, doubts string
}

func checkStories(t *testing.T, stories map[string]story) {
	t.Helper()
	for name, s := range stories {
		t.Run(name, func(t *testing.T) {
			printed := apartment(s.gap, s.eul)
			printed.CurrentOnly = s.currentOnly
			if s.owners == "" {
				s.owners = "김가상 1/1"
			}
			reading := readPrinted(t, printed)
			require.Equal(t, s.owners, ownersIn(reading))
			require.Equal(t, s.rights, rightsIn(reading))
			require.Equal(t, s.doubts, doubtsIn(reading))
		})
	}
}

// retype changes the first place on any page where from is drawn into to, which is as long.
func retype(t testing.TB, pages []pdfpage.Page, from, to string) []pdfpage.Glyph {
	t.Helper()
	for _, page := range pages {
		var drawn []rune
		for _, g := range page.Glyphs {
			drawn = append(drawn, g.Char)
		}
		if before, _, found := strings.Cut(string(drawn), from); found {
			glyphs := page.Glyphs[len([]rune(before)):][:len([]rune(from))]
			for i, char := range []rune(to) {
				glyphs[i].Char = char
			}
			return glyphs
		}
	}
	require.FailNow(t, "not drawn", from)
	return nil
}

// write draws a line of 10 pt text on a page.
func write(page *pdfpage.Page, x, y float64, text string) {
	for _, char := range text {
		page.Glyphs = append(page.Glyphs, pdfpage.Glyph{Char: char, Left: x, Right: x + 10, Baseline: y, Size: 10})
		x += 10
	}
}

func pageSaying(lines ...string) pdfpage.Page {
	page := pdfpage.Page{Width: 595, Height: 842}
	for i, line := range lines {
		write(&page, 30, float64(60+20*i), line)
	}
	return page
}
