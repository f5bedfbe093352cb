package report

import (
	"strings"

	"codeberg.org/go-pdf/fpdf"
)

// The page is A4, in points.
const (
	margin     = 54.0
	right      = 595.28 - margin
	pageBottom = 841.89 - 64
	// indent is the width of a mark.
	indent = 16.0
	// widestLabel leaves a table's values most of the line.
	widestLabel = 150.0

	family = "text"
	// boldStroke outlines bold letters, as a share of their size. A second font would double the time of a short PDF.
	boldStroke = 0.035
	// These are PDF's text rendering modes.
	filled, filledAndStroked = 0, 2
)

type colour struct{ r, g, b int }

var (
	ink, grey, rule, white = colour{25, 28, 33}, colour{92, 99, 110}, colour{205, 210, 217}, colour{255, 255, 255}

	toneColours = map[Tone]colour{Stop: {179, 38, 30}, Warn: {154, 92, 0}, Info: {76, 86, 102}, Good: {20, 110, 62}}
)

// pale returns the colour as a background.
func (c colour) pale() colour {
	return colour{255 - (255-c.r)/11, 255 - (255-c.g)/11, 255 - (255-c.b)/11}
}

type style struct {
	size   float64
	bold   bool
	colour colour
}

var (
	title      = style{14, true, ink}
	heading    = style{11.5, true, ink}
	body, bold = style{9.5, false, ink}, style{9.5, true, ink}
	small      = style{8, false, grey}
)

func (s style) in(c colour) style { return style{s.size, s.bold, c} }
func (s style) leading() float64  { return 1.55 * s.size }

// pen writes down a document's pages. y is the top of the next line.
type pen struct {
	pdf  *fpdf.Fpdf
	face typeface
	y    float64
}

func (p *pen) newPage() {
	p.pdf.AddPage()
	p.y = margin
}

// footers writes the foot of every page.
func (p *pen) footers(of func(page int) (text, number string)) {
	for page := 1; page <= p.pdf.PageCount(); page++ {
		text, number := of(page)
		p.pdf.SetPage(page)
		p.y = pageBottom + 14
		p.write(margin, small, text)
		p.write(right-p.width(small, number), small, number)
	}
}

// need turns the page unless there is that much room.
func (p *pen) need(height float64) {
	if p.y+height > pageBottom {
		p.newPage()
	}
}

func (p *pen) width(s style, text string) float64 {
	p.pdf.SetFont(family, "", s.size)
	return p.pdf.GetStringWidth(p.face.printable(text))
}

// write puts text on the present line, and stays there.
func (p *pen) write(x float64, s style, text string) {
	p.pdf.SetFont(family, "", s.size)
	p.pdf.SetTextColor(s.colour.r, s.colour.g, s.colour.b)
	if s.bold {
		p.pdf.SetDrawColor(s.colour.r, s.colour.g, s.colour.b)
		p.pdf.SetLineWidth(boldStroke * s.size)
		p.pdf.SetTextRenderingMode(filledAndStroked)
		defer p.pdf.SetTextRenderingMode(filled)
	}
	p.pdf.Text(x, p.y+s.leading()/2+0.35*s.size, p.face.printable(text))
}

func (p *pen) box(x, y, width, height float64, c colour) {
	p.pdf.SetFillColor(c.r, c.g, c.b)
	p.pdf.Rect(x, y, width, height, "F")
}

// wrap breaks text between words. The library's own would break a sum, and Hangul at any syllable.
func (p *pen) wrap(s style, width float64, text string) (lines []string) {
	var line string
	var used float64
	for _, word := range Words(p.face.printable(text)) {
		pieces, gap := []string{word}, " "
		if p.width(s, word) > width {
			pieces = strings.Split(word, "")
		}
		for _, piece := range pieces {
			if more := p.width(s, gap+piece); line != "" && used+more <= width {
				line, used = line+gap+piece, used+more
			} else {
				if line != "" {
					lines = append(lines, line)
				}
				line, used = piece, p.width(s, piece)
			}
			gap = ""
		}
	}
	return append(lines, line)
}

// paragraph writes text from x to the right margin, over as many pages as it takes.
func (p *pen) paragraph(x float64, s style, text string) {
	for _, line := range p.wrap(s, right-x, text) {
		p.need(s.leading())
		p.write(x, s, line)
		p.y += s.leading()
	}
}

func (p *pen) banner(tone Tone, label, headline string) {
	const padding = 12
	c, large, medium := toneColours[tone], style{17, true, toneColours[tone]}, style{11, false, ink}
	lines := p.wrap(medium, right-margin-3*padding, headline)
	height := 2*padding + large.leading() + float64(len(lines))*medium.leading() - 4
	p.box(margin, p.y, right-margin, height, c.pale())
	p.box(margin, p.y, 4, height, c)
	p.y += padding - 4
	p.paragraph(margin+1.5*padding, large, label)
	for _, line := range lines {
		p.paragraph(margin+1.5*padding, medium, line)
	}
	p.y += padding + 8
}

// heading keeps to the start of what it heads.
func (p *pen) heading(section Section) {
	p.y += 14
	p.need(heading.leading() + 5*body.leading())
	if section.ID == payoutSection {
		p.need(heading.leading() + figureHeight + 3*body.leading())
	}
	p.pdf.SetFont(family, "", heading.size)
	p.pdf.Bookmark(p.face.printable(section.Title), 0, p.y)
	p.paragraph(margin, heading, section.Title)
	p.box(margin, p.y+1, right-margin, 0.6, rule)
	p.y += 5
}

// lines writes a section's, with its labels, badges and sums each in a column.
func (p *pen) lines(lines []Line) {
	var labels, badges, sums float64
	for _, line := range lines {
		labels = min(max(labels, p.width(body, line.Label)+12), widestLabel)
		badges = max(badges, p.width(bold, line.Badge)+14)
		sums = max(sums, p.width(bold, line.Sum))
	}
	x := margin
	for i, line := range lines {
		heads := i+1 < len(lines) && lines[i+1].Under
		s := body
		if !line.Under {
			p.y, x = p.y+2.5, margin
		}
		if p.need(2 * body.leading()); heads {
			p.need(4 * body.leading())
		}
		switch {
		case line.Badge != "":
			c := toneColours[line.Tone]
			p.box(x, p.y+0.5, badges-6, body.leading()-1, c.pale())
			p.write(x+(badges-6-p.width(bold, line.Badge))/2, bold.in(c), line.Badge)
			if x += badges; heads {
				s = bold
			}
		case line.Label != "":
			p.write(x, style{min(body.size, body.size*(labels-8)/p.width(body, line.Label)), false, grey}, line.Label)
			x += labels
		case line.Mark != "":
			p.write(x, body.in(grey), line.Mark)
			x += max(indent, p.width(body, line.Mark)+4)
		}
		if line.Sum != "" {
			x = margin + 1.5*indent + sums + 12
			p.write(x-12-p.width(bold, line.Sum), bold, line.Sum)
		}
		if p.paragraph(x, s, line.Text); line.Cites != "" {
			p.paragraph(x, small, line.Cites)
		}
	}
}
