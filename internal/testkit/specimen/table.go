package specimen

import "slices"

// table is the shape of one kind of table.
type table struct {
	banner, caption string
	dividers        []float64 // between the columns
	headings        []string
	// group is a heading over the last two columns, whose own headings lie under it.
	group string
	spacing
	leftAligned bool // the first column is otherwise centred
}

// spacing is how a row's text sits in it. A row is as high as its lines plus padding.
type spacing struct{ leading, firstBaseline, padding, rightMargin float64 }

var (
	bodySpacing    = spacing{leading: 12.4, firstBaseline: 17, padding: 12.4, rightMargin: 5}
	summarySpacing = spacing{leading: 11, firstBaseline: 14, padding: 11, rightMargin: 1}
)

const (
	bannerHeight = 24.8
	tableGap     = 12.4
	leftMargin   = 5
	tableBottom  = 680 // the last page's notes lie below
)

// sheet lays tables down a run of pages.
type sheet struct {
	pages []*page
	*page // the last
	y     float64
	// begin starts a page, and returns where its content begins.
	begin func(*page) float64
}

func (s *sheet) newPage() {
	s.page = &page{}
	s.pages = append(s.pages, s.page)
	s.y = s.begin(s.page)
}

// need moves to a new page unless height fits on this one.
func (s *sheet) need(height float64) {
	if s.y+height > tableBottom {
		s.newPage()
	}
}

func (t table) edges() []float64 { return slices.Concat([]float64{left}, t.dividers, []float64{right}) }

// start draws the banner, on a page that has room for some more rows of one line.
func (s *sheet) start(t table, rows float64) {
	s.need((rows + 1) * bannerHeight)
	s.frame(s.y, s.y+bannerHeight)
	if t.banner != "" {
		s.shades = append(s.shades, segment{left, s.y, right, s.y + bannerHeight})
		s.write(49.8, atStart, s.y+18.6, style{size: 14, bold: true}, t.banner)
		s.write(193, atStart, s.y+17.7, style{size: 11}, t.caption)
	} else {
		s.write(middle, atCentre, s.y+17.7, style{size: 11}, t.caption)
	}
	s.y += bannerHeight
}

func (s *sheet) headings(t table) {
	edges, height := t.edges(), t.leading+t.padding
	top, grouped := s.y, len(t.headings)
	s.y += height
	if t.group != "" {
		grouped -= 2
		s.write((edges[grouped]+right)/2, atCentre, top+t.firstBaseline, plain, t.group)
		s.across(edges[grouped], right, s.y)
		s.y += height
	}
	s.frame(top, s.y)
	for i, heading := range t.headings {
		textTop, ruleTop := (top+s.y-height)/2, top
		if i >= grouped {
			textTop = s.y - height
		}
		if i > grouped {
			ruleTop = textTop
		}
		s.write((edges[i]+edges[i+1])/2, atCentre, textTop+t.firstBaseline, plain, heading)
		s.down(ruleTop, s.y, edges[i])
	}
}

// placement is how a row joins its table.
type placement struct {
	firstColumn int  // where its top rule starts; not 0 for a sub-row
	breakAfter  int  // lines before a forced page break
	open        bool // a sub-row follows, so no rule closes it
}

// row draws a row, going on under repeated headings when the page ends.
func (s *sheet) row(t table, row Row, place placement) {
	edges := t.edges()
	cells, height := make([][]line, len(row)), 1
	for i, cell := range row {
		cells[i] = wrap(cell, (edges[i+1]-edges[i]-leftMargin-t.rightMargin)/bodySize)
		height = max(height, len(cells[i]))
	}
	s.across(edges[place.firstColumn], right, s.y)
	for n := range height {
		if s.y+t.leading+t.padding > tableBottom || n > 0 && n == place.breakAfter {
			if n > 0 {
				s.y += t.padding
			}
			s.across(left, right, s.y)
			s.newPage()
			s.headings(t)
		}
		for i, lines := range cells {
			if n >= len(lines) {
				continue
			}
			x := edges[i] + leftMargin
			if i == 0 && !t.leftAligned {
				x = (edges[0] + edges[1] - lines[n].ems()*bodySize) / 2
			}
			s.writeLine(x, s.y+t.firstBaseline, plain, lines[n])
		}
		s.down(s.y, s.y+t.leading+t.padding, edges...) // in overlapping pieces, as the court draws them
		s.y += t.leading
	}
	s.y += t.padding
	if !place.open {
		s.across(left, right, s.y)
	}
}

func (s *sheet) rows(t table, rows []Row) {
	s.headings(t)
	for _, row := range rows {
		s.row(t, row, placement{})
	}
}
