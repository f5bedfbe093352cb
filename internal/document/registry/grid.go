package registry

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
)

// band is the strip of a table between two neighbouring rules, or a line of text outside any table.
type band struct {
	top, bottom float64
	// edges are the upright rules, one more than the cells. A loose line has none, and one cell.
	edges []float64
	cells []cell
	// opens is set when the rule above crosses the whole table. A shorter rule starts a sub-row.
	opens bool
}

func (b band) loose() bool { return b.edges == nil }

// words returns all of the band's text without white space.
func (b band) words() string { return slices.Concat(b.cells...).squeezed().s }

// A page of a registry has some 30 rules and 20 columns. Far more is a drawing, not a table.
const maxRules, maxColumns = 300, 600

// gridder cuts pages into bands. It keeps its working space from page to page.
type gridder struct {
	glyphs, byCell []glyph
	homes          []int
	// em is the type size of the last page cut.
	em float64
}

// cut returns a page's bands from top to bottom, and the text of its watermark.
func (g *gridder) cut(page pdfpage.Page) (bands []band, stamp string) {
	em := emOf(page.Glyphs)
	g.em = em
	g.glyphs, stamp = sortOutGlyphs(g.glyphs[:0], page.Glyphs, em)
	slack, drawn := 0.12*em, 0.9
	if page.PixelStrokes {
		slack, drawn = 0.3*em, 0.6
	}
	horizontal, vertical := traceStrokes(page.Strokes, slack)
	// OCR only estimates a size, so there it tells nothing from a cell's own type.
	large := largeSize * em
	if page.OCR {
		large = math.Inf(1)
	}
	markStrikes(g.glyphs, horizontal, large)
	rules := findRules(horizontal, vertical, 0.3*em+slack, em)
	if len(rules) <= maxRules && len(vertical) <= maxColumns {
		bands = findBands(rules, vertical, drawn, em)
	}
	stamp += g.liftStamps(bands, large)
	return g.fill(bands, em), stamp
}

// liftStamps removes the large type that lies over the rows of a table, and returns it.
func (g *gridder) liftStamps(bands []band, large float64) string {
	var lifted []rune
	g.glyphs = slices.DeleteFunc(g.glyphs, func(char glyph) bool {
		if char.size < large {
			return false
		}
		y := char.baseline - 0.3*char.size
		over := slices.ContainsFunc(bands, func(b band) bool { return len(b.edges) > 2 && b.top <= y && y < b.bottom })
		if over {
			lifted = append(lifted, char.char)
		}
		return over
	})
	return squeeze(string(lifted))
}

// findRules returns the lines that part rows: they join two uprights, run through no character and
// reach the table's right edge, which a box that someone drew around a figure does not.
func findRules(horizontal, vertical tracks, slack, em float64) []segment {
	var rules []segment
	var rightEnds []float64
	for _, t := range horizontal {
		for _, s := range t.segments {
			if !s.strikes && s.to-s.from > 3*em && vertical.touch(s.from, s.at, slack) &&
				vertical.touch(s.to, s.at, slack) {
				rules, rightEnds = append(rules, s), append(rightEnds, s.to)
			}
		}
	}
	if len(rules) == 0 {
		return nil
	}
	slices.Sort(rightEnds)
	edge := rightEnds[len(rightEnds)/2]
	return slices.DeleteFunc(rules, func(s segment) bool { return math.Abs(s.to-edge) > 3*em })
}

// findBands returns the strips between rules that have an upright on each side. An upright counts
// where the given fraction of it is drawn.
func findBands(rules []segment, vertical tracks, drawn, em float64) []band {
	var bands []band
	left := math.Inf(1)
	for _, rule := range rules {
		left = min(left, rule.from)
	}
	for i := 1; i < len(rules); i++ {
		above, top, bottom := rules[i-1], rules[i-1].at, rules[i].at
		if bottom-top < em {
			continue
		}
		var edges []float64
		for _, t := range vertical.between(left-em, above.to+em) {
			if t.cover(top, bottom) >= drawn*(bottom-top) && (edges == nil || t.at-edges[len(edges)-1] > em) {
				edges = append(edges, t.at)
			}
		}
		if len(edges) >= 2 {
			bands = append(bands, band{top: top, bottom: bottom, edges: edges, opens: above.from < edges[0]+em})
		}
	}
	return bands
}

// fill sets each glyph in its cell, and makes a loose band of each line that is left over.
func (g *gridder) fill(bands []band, em float64) []band {
	firstCell := make([]int, len(bands)+1)
	for i, b := range bands {
		firstCell[i+1] = firstCell[i] + len(b.edges) - 1
	}
	outside := firstCell[len(bands)]
	starts := g.groupByCell(bands, firstCell, em)

	setter := typesetter{
		em: em, wordGap: 0.3, built: newTextBuilder(3 * len(g.glyphs)), lines: make([]line, 0, len(g.glyphs)/8),
	}
	firstLine := make([]int, 1, outside+2)
	for i, b := range bands {
		for column := range len(b.edges) - 1 {
			home := firstCell[i] + column
			setter.set(g.byCell[starts[home]:starts[home+1]], b.edges[column], b.edges[column+1])
			firstLine = append(firstLine, len(setter.lines))
		}
	}
	setter.set(g.byCell[starts[outside]:], 0, math.Inf(1))
	lines := setter.finish()

	cells := make([]cell, outside)
	for home := range cells {
		cells[home] = slices.Clip(lines[firstLine[home]:firstLine[home+1]])
	}
	for i := range bands {
		bands[i].cells = slices.Clip(cells[firstCell[i]:firstCell[i+1]])
	}
	for _, l := range lines[firstLine[outside]:] {
		bands = append(bands, band{top: l.baseline, bottom: l.baseline, cells: []cell{{l}}})
	}
	slices.SortStableFunc(bands, func(a, b band) int { return cmp.Compare(a.top, b.top) })
	return bands
}

// groupByCell fills byCell with the glyphs cell by cell, those outside every cell last, and returns
// where each cell's glyphs start.
func (g *gridder) groupByCell(bands []band, firstCell []int, em float64) []int {
	outside := firstCell[len(bands)]
	starts := make([]int, outside+3)
	g.homes = g.homes[:0]
	row := 0
	for i, glyph := range g.glyphs {
		y := glyph.baseline - 0.3*glyph.size
		if i == 0 || glyph.baseline != g.glyphs[i-1].baseline {
			row = sort.Search(len(bands), func(i int) bool { return bands[i].bottom > y })
		}
		home := outside
		if row < len(bands) && bands[row].top <= y {
			// A long line may run a little over its right rule, so a glyph belongs where it begins.
			edges, x := bands[row].edges, glyph.left+(glyph.right-glyph.left)/4
			if x >= edges[0] && x < edges[len(edges)-1]+em {
				home = firstCell[row] + sort.SearchFloat64s(edges[1:len(edges)-1], x)
			}
		}
		g.homes = append(g.homes, home)
		starts[home+2]++
	}
	for i := 2; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	g.byCell = slices.Grow(g.byCell[:0], len(g.glyphs))[:len(g.glyphs)]
	for i, home := range g.homes {
		g.byCell[starts[home+1]] = g.glyphs[i]
		starts[home+1]++
	}
	return starts
}
