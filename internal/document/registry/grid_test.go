package registry_test

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

func withoutPlaces(r registry.Reading) registry.Reading {
	for i := range r.Entries {
		r.Entries[i].Box, r.Entries[i].Continued = registry.Box{}, nil
	}
	r.Title.Building, r.Title.Unit, r.Places = nil, nil, nil
	return r
}

func scaleBy(scale, shift float64) func(*pdfpage.Page) {
	return func(page *pdfpage.Page) {
		move := func(value float64) float64 { return value*scale + shift }
		page.Width, page.Height = move(page.Width)+shift, move(page.Height)+shift
		for i, g := range page.Glyphs {
			page.Glyphs[i] = pdfpage.Glyph{
				Char: g.Char, Left: move(g.Left), Right: move(g.Right), Baseline: move(g.Baseline),
				Size: g.Size * scale,
			}
		}
		for i, s := range page.Strokes {
			page.Strokes[i] = pdfpage.Stroke{X0: move(s.X0), Y0: move(s.Y0), X1: move(s.X1), Y1: move(s.Y1)}
		}
	}
}

func TestHowAPageIsDrawnDoesNotMatter(t *testing.T) {
	pdf := specimen.RiskyVilla().PDF()
	want := withoutPlaces(readOne(t, pagesOf(t, pdf)))
	require.Empty(t, want.Doubts)
	for name, redraw := range map[string]func(*pdfpage.Page){
		"shrunk":    scaleBy(0.3, 40),
		"enlarged":  scaleBy(4.2, 7),
		"backwards": func(p *pdfpage.Page) { slices.Reverse(p.Glyphs); slices.Reverse(p.Strokes) },
		"twice":     func(p *pdfpage.Page) { p.Glyphs = append(p.Glyphs, p.Glyphs...) },
		"with gaps for spaces": func(p *pdfpage.Page) {
			p.Glyphs = slices.DeleteFunc(p.Glyphs, func(g pdfpage.Glyph) bool { return g.Char == ' ' })
		},
		"with a browser's header": func(p *pdfpage.Page) { write(p, 20, 12, "인쇄 미리보기") },
	} {
		pages := pagesOf(t, pdf)
		for i := range pages {
			redraw(&pages[i])
		}
		assert.Equal(t, want, withoutPlaces(readOne(t, pages)), name)
	}
}

func TestBoxDrawnAroundAnAmountIsNoCell(t *testing.T) {
	pages := pagesOf(t, apartment(nil, rows{mortgage("1", oneEok)}).PDF())
	glyphs := retype(t, pages, oneEok, oneEok)
	left, right, top, bottom := glyphs[0].Left-2, glyphs[len(glyphs)-1].Right+2, glyphs[0].Baseline-10,
		glyphs[0].Baseline+2
	last := &pages[len(pages)-1]
	last.Strokes = append(last.Strokes, pdfpage.Stroke{X0: left, Y0: top, X1: right, Y1: top},
		pdfpage.Stroke{X0: left, Y0: bottom, X1: right, Y1: bottom},
		pdfpage.Stroke{X0: left, Y0: top, X1: left, Y1: bottom}, pdfpage.Stroke{
			X0: right, Y0: top, X1: right, Y1: bottom,
		})
	reading := readOne(t, pages)
	assert.Equal(t, "을구 1 mortgage 100000000", rightsIn(reading))
	assert.Empty(t, doubtsIn(reading))
}

func TestEntryIsCitedWhereItIsPrinted(t *testing.T) {
	pages := pagesOf(t, apartment(nil, rows{mortgage("1", "~~금5원~~ "+oneEok)}).PDF())
	amount := retype(t, pages, oneEok, oneEok)[0]
	e := readOne(t, pages).Entries[1]
	page := pages[e.Page-1]
	assert.InDelta(t, e.Box.Y+e.Box.Height/2, amount.Baseline/page.Height, e.Box.Height/2)
	assert.InDelta(t, e.Box.X+e.Box.Width/2, amount.Left/page.Width, e.Box.Width/2)
	assert.Contains(t, e.Details, "채권최고액 금5원 금100,000,000원 채무자 김가상")
	assert.Contains(t, e.LiveDetails, "채권최고액 금100,000,000원 채무자 김가상")
	assert.EqualValues(t, 100_000_000, *e.Amount)
}

func TestRegistryWithNoReadableRowIsNeverClean(t *testing.T) {
	pages := pagesOf(t, specimen.MortgagedApartment().PDF())
	for i := range pages {
		pages[i].Strokes = nil
	}
	reading := readOne(t, pages)
	assert.Empty(t, reading.Entries)
	for _, doubt := range []string{"STRAY_TEXT", "SECTION_MISSING 갑구", "SECTION_MISSING 을구", "NO_OWNER"} {
		assert.Contains(t, doubtsIn(reading), doubt)
	}
}

// Whatever single stroke is lost, the reading keeps its facts or says that it cannot be relied on.
func TestLostStrokeNeverChangesTheFactsSilently(t *testing.T) {
	printed := specimen.RiskyVilla()
	printed.Summary = nil
	pages := pagesOf(t, printed.PDF())
	want := readOne(t, pages)
	for i, page := range pages {
		for _, lost := range page.Strokes {
			// The whole line goes, with all the pieces in which it is drawn.
			pages[i].Strokes = slices.DeleteFunc(slices.Clone(page.Strokes), func(s pdfpage.Stroke) bool {
				return s.Y0 == s.Y1 && s.Y0 == lost.Y0 && lost.Y0 == lost.Y1 ||
					s.X0 == s.X1 && s.X0 == lost.X0 && lost.X0 == lost.X1
			})
			if got := readOne(t, pages); len(got.Doubts) == 0 {
				require.Equal(t, ownersIn(want), ownersIn(got), "page %d without %+v", i+1, lost)
				require.Equal(t, rightsIn(want), rightsIn(got), "page %d without %+v", i+1, lost)
			}
		}
		pages[i] = page
	}
}

func scribble(page *pdfpage.Page, count int) {
	random := rand.New(rand.NewPCG(1, 2))
	for range count / 2 {
		x, y, length := random.Float64()*page.Width, random.Float64()*page.Height, random.Float64()*200
		page.Strokes = append(page.Strokes, pdfpage.Stroke{X0: x, Y0: y, X1: x + length, Y1: y},
			pdfpage.Stroke{X0: x, Y0: y, X1: x, Y1: y + length})
	}
}

func TestHostileGeometryIsDoubted(t *testing.T) {
	pages := pagesOf(t, specimen.RiskyVilla().PDF())
	scribble(&pages[1], 100_000)
	for _, odd := range []float64{math.NaN(), math.Inf(1), -1e308, 0} {
		pages[0].Glyphs = append(pages[0].Glyphs,
			pdfpage.Glyph{Char: '가', Left: odd, Right: odd, Baseline: odd, Size: odd})
		pages[0].Strokes = append(pages[0].Strokes, pdfpage.Stroke{X0: odd, X1: -odd, Y0: odd, Y1: odd})
	}
	pages[0].Width = math.NaN()
	reading := readOne(t, pages)
	assert.NotEmpty(t, reading.Doubts)
	_, err := json.Marshal(reading)
	assert.NoError(t, err)
}

// FuzzRead puts any wording in the cells of a registry, read from its text layer and as if by OCR.
func FuzzRead(f *testing.F) {
	f.Add("2", "1번김가상지분중일부(3분의1)이전", coOwners("3분의 1", "이예시"), false)
	f.Add("1-1", "1번등기명의인표시변경", "김가상의\n성명(명칭)\n이예시", true)
	f.Add("1(2)\n(전 3)", "소유권이전\n1번(1),1번내지3번신탁등기말소", "수탁자(합유)\n지분\n신탁원부", true)
	f.Add("l", "1번근저당권설정등기회복", "채권최고액  ~~금1억~~원(금,원)\n공동담보목록", true)
	f.Fuzz(func(t *testing.T, rank, purpose, details string, recognised bool) {
		if len(rank)+len(purpose)+len(details) > 600 {
			t.Skip("more than a row holds")
		}
		odd := row(rank, purpose, details)
		pages, err := pdfpage.Extract(t.Context(),
			apartment(rows{firstTitle, odd}, rows{mortgage("1", oneEok), odd}).PDF())
		if err != nil {
			t.Skip("not printable")
		}
		for i := range pages {
			pages[i].OCR = recognised
		}
		readings := registry.LayOut(pages).Read()
		require.Equal(t, "소유권보존", string([]rune(readings[0].Entries[0].Purpose)[:5]))
	})
}

func BenchmarkScribbledPage(b *testing.B) {
	pages := pagesOf(b, specimen.RiskyVilla().PDF())
	scribble(&pages[1], 100_000)
	for b.Loop() {
		readOne(b, pages)
	}
}
