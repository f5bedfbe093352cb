package ledger

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/internal/document/registry"
)

// sheet is a page divided into cells. A ledger's tables stand side by side with rows of different heights, and have
// no rule at either side, so each character's cell is found by looking from it to the nearest rule each way.
type sheet struct {
	page pdfpage.Page
	// number counts from the ledger's first page.
	number int
	// cells are those with text, from top to bottom. outside is the text in none, and stamps the watermarks.
	cells           []cell
	outside, stamps []pdfpage.Glyph
}

type cell struct {
	pdfpage.Area
	glyphs []pdfpage.Glyph
	lines  []string
	// words is the text without white space or the ※ of a field that may be left out.
	words string
}

// A ledger has a few pages, each with about a thousand characters, a few hundred strokes and a hundred cells with
// text. Far more is something else, and would take long to read.
const maxPages, maxGlyphs, maxStrokes, maxCells = 30, 5_000, 5_000, 400

// slack is how far a rule may stop short of another, in points.
const slack = 1.5

func newSheet(page pdfpage.Page) *sheet {
	s := &sheet{page: page}
	if len(page.Glyphs) > maxGlyphs || len(page.Strokes) > maxStrokes {
		return s
	}
	for _, g := range page.Glyphs {
		area, ruled := cellAround(g, page.Strokes)
		n := slices.IndexFunc(s.cells, func(c cell) bool { return sameRow(c.Area, area) && sameColumn(c.Area, area) })
		switch {
		case g.Size >= pdfpage.MaxTypeSize:
			s.stamps = append(s.stamps, g)
		case !ruled:
			s.outside = append(s.outside, g)
		case n < 0 && len(s.cells) == maxCells:
			return &sheet{page: page}
		case n < 0:
			s.cells = append(s.cells, cell{Area: area, glyphs: []pdfpage.Glyph{g}})
		default:
			s.cells[n].glyphs = append(s.cells[n].glyphs, g)
		}
	}
	for i := range s.cells {
		s.cells[i].set()
	}
	s.cells = slices.DeleteFunc(s.cells, func(c cell) bool { return c.words == "" })
	slices.SortStableFunc(s.cells, func(a, b cell) int {
		return cmp.Or(cmp.Compare(a.Y0, b.Y0), cmp.Compare(a.X0, b.X0))
	})
	return s
}

func (c *cell) set() {
	c.lines = registry.Lines(c.glyphs)
	c.words = strings.TrimPrefix(registry.Compact(strings.Join(c.lines, "")), "※")
}

// cellAround takes the page's edge for a side that has no rule.
func cellAround(g pdfpage.Glyph, strokes []pdfpage.Stroke) (area pdfpage.Area, ruled bool) {
	x, y := (g.Left+g.Right)/2, g.Baseline-0.3*g.Size
	area = pdfpage.Area{X0: 0, Y0: -1, X1: math.MaxFloat32, Y1: math.MaxFloat32}
	for _, s := range strokes {
		switch across := s.X1-s.X0 >= s.Y1-s.Y0; {
		case across && (x < s.X0-slack || x > s.X1+slack), !across && (y < s.Y0-slack || y > s.Y1+slack):
		case across && s.Y0 < y:
			area.Y0 = max(area.Y0, s.Y1)
		case across:
			area.Y1 = min(area.Y1, s.Y0)
		case s.X0 < x:
			area.X0 = max(area.X0, s.X1)
		default:
			area.X1 = min(area.X1, s.X0)
		}
	}
	return area, area.Y0 >= 0 && area.Y1 < math.MaxFloat32
}

func near(a, b float64) bool { return math.Abs(a-b) <= 2*slack }

func sameRow(a, b pdfpage.Area) bool { return near(a.Y0, b.Y0) && near(a.Y1, b.Y1) }

func sameColumn(a, b pdfpage.Area) bool { return near(a.X0, b.X0) && near(a.X1, b.X1) }

// spans reports whether a is as wide as b and more.
func spans(a, b pdfpage.Area) bool {
	return a.X0 <= b.X0+2*slack && a.X1 >= b.X1-2*slack && !sameColumn(a, b)
}

// altered reports whether text is covered or hidden in the tables or above them. Below them the seal covers some.
func (s *sheet) altered() bool {
	foot := 0.0
	for _, stroke := range s.page.Strokes {
		if stroke.Y1-stroke.Y0 > stroke.X1-stroke.X0 {
			foot = max(foot, stroke.Y1)
		}
	}
	return slices.ContainsFunc(s.page.Altered, func(a pdfpage.Area) bool { return a.Y0 < foot }) ||
		slices.ContainsFunc(s.page.Hidden, func(g pdfpage.Glyph) bool { return g.IsType() && g.Baseline < foot })
}

// sure returns the cell, or an empty one if OCR was unsure of any of it. A misread door or sum is worse than none.
func (c cell) sure() cell {
	if slices.ContainsFunc(c.glyphs, func(g pdfpage.Glyph) bool { return g.Unsure }) {
		return cell{}
	}
	return c
}

func (s *sheet) find(is func(cell) bool) *cell {
	if n := slices.IndexFunc(s.cells, is); n >= 0 {
		return &s.cells[n]
	}
	return nil
}

// field returns the value of a label. The two share a cell, with the label at its left, or in older editions the
// value has the next cell to itself.
func (s *sheet) field(label string) (value cell, found bool) {
	for _, c := range s.cells {
		value, found = c.without(label)
		if !found {
			continue
		}
		beside := s.find(func(next cell) bool { return sameRow(next.Area, c.Area) && near(next.X0, c.X1) })
		if value.words == "" && beside != nil && !slices.ContainsFunc(labels, beside.begins) {
			return *beside, true
		}
		return value, true
	}
	return cell{}, false
}

// labels are those that can stand to the right of an empty field.
var labels = []string{
	"고유번호", "명칭", "호명칭", "호수", "지번", "도로명주소", "장번호", "특이사항", "층수", "지역", "지구", "주구조", "주용도",
}

func (c cell) begins(label string) bool {
	_, found := c.without(label)
	return found
}

// without returns the cell less a label that begins at its leftmost character.
func (c cell) without(label string) (rest cell, found bool) {
	if !strings.Contains(c.words, label) {
		return cell{}, false
	}
	inked := slices.DeleteFunc(slices.Clone(c.glyphs), func(g pdfpage.Glyph) bool {
		return g.Char == ' ' || g.Char == '※'
	})
	slices.SortStableFunc(inked, func(a, b pdfpage.Glyph) int { return cmp.Compare(a.Left, b.Left) })
	// A long value may start further left, on a line of its own.
	for _, first := range inked[:min(len(inked), 2*len(label))] {
		line := slices.DeleteFunc(slices.Clone(inked), func(g pdfpage.Glyph) bool {
			return math.Abs(g.Baseline-first.Baseline) > first.Size/4
		})
		for end := 1; end <= len(line) && line[0] == first; end++ {
			if read := wordsOf(line[:end]); read == label {
				c.glyphs = slices.DeleteFunc(slices.Clone(c.glyphs), func(g pdfpage.Glyph) bool {
					return g.Char == '※' || slices.Contains(line[:end], g)
				})
				c.set()
				return c, true
			} else if !strings.HasPrefix(label, read) {
				break
			}
		}
	}
	return cell{}, false
}

func wordsOf(glyphs []pdfpage.Glyph) string {
	return registry.Compact(strings.Join(registry.Lines(glyphs), ""))
}

// column returns the cells under a header, down to the next heading.
func (s *sheet) column(header cell) (cells []cell) {
	for _, c := range s.cells {
		switch {
		case c.Y0 < header.Y1-2*slack:
		case spans(c.Area, header.Area):
			return cells
		case sameColumn(c.Area, header.Area):
			cells = append(cells, c)
		}
	}
	return cells
}

// heading returns the words of the nearest wider cell above a header.
func (s *sheet) heading(header cell) string {
	for _, c := range slices.Backward(s.cells) {
		if c.Y0 < header.Y0-2*slack && spans(c.Area, header.Area) {
			return c.words
		}
	}
	return ""
}

// beside returns the cell of a row that lies under the nearest header with some words, or an empty one.
func (s *sheet) beside(row, header cell, words string) cell {
	var other *cell
	for i, c := range s.cells {
		if sameRow(c.Area, header.Area) && strings.HasPrefix(c.words, words) &&
			(other == nil || apart(c, header) < apart(*other, header)) {
			other = &s.cells[i]
		}
	}
	if other == nil {
		return cell{}
	}
	found := s.find(func(c cell) bool { return sameRow(c.Area, row.Area) && sameColumn(c.Area, other.Area) })
	return *cmp.Or(found, &cell{})
}

func apart(a, b cell) float64 { return max(a.X0-b.X1, b.X0-a.X1) }

// cite points at the text of some cells.
func (s *sheet) cite(cells ...cell) *registry.Citation {
	var (
		glyphs []pdfpage.Glyph
		quotes []string
	)
	for _, c := range cells {
		glyphs, quotes = append(glyphs, c.glyphs...), append(quotes, c.lines...)
	}
	if glyphs = slices.DeleteFunc(glyphs, func(g pdfpage.Glyph) bool { return g.Char == ' ' }); len(glyphs) == 0 {
		return nil
	}
	return &registry.Citation{
		Section: Section, Page: s.number, Quote: strings.Join(quotes, " "), Box: registry.BoxRound(glyphs, s.page),
	}
}
