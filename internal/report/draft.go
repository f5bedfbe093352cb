package report

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/draft"
	"github.com/deedcheck/deedcheck/internal/locale"
)

var (
	paper       = style{10.5, false, ink}
	paperTitle  = style{17, true, ink}
	blankColour = colour{255, 236, 160}
	// lead is the number or the dash under which a paragraph's further lines hang.
	lead = regexp.MustCompile(`^(?:\d+\.|-) `)
)

// Draft prints a paper, and after it a page for its sender alone. A nil Printer gives ErrNoFont.
func (p *Printer) Draft(ctx context.Context, d draft.Draft, day civil.Date) ([]byte, error) {
	return p.print(ctx, d.Title, locale.Korean, day, func(pen *pen) {
		for _, line := range d.Lines {
			pen.paperLine(line)
		}
		pages := pen.pdf.PageCount()
		pen.guide(d)
		pen.footers(func(page int) (text, number string) {
			if page > pages {
				return d.Notice, ""
			}
			return draft.Notice, fmt.Sprint(page, " / ", pages)
		})
	})
}

func (p *pen) paperLine(line draft.Line) {
	switch line.Style {
	case draft.Title:
		p.newPage()
		p.aligned(margin, 0.5, paperTitle, line.Text)
		p.y += 14
	case draft.Heading:
		p.y += 10
		p.need(heading.leading() + 2*paper.leading())
		p.aligned(margin, 0.5, heading, line.Text)
		p.y += 3
	case draft.Centred:
		p.y += 4
		p.aligned(margin, 0.5, paper, line.Text)
	case draft.Right:
		p.aligned(margin, 1, paper, line.Text)
	case draft.Plain:
		x, mark := margin, lead.FindString(line.Text)
		if p.need(paper.leading()); line.Text == "" {
			p.y += paper.leading() / 2
			return
		}
		if mark != "" {
			p.write(x, paper, mark)
			x += indent + 4
		}
		p.aligned(x, 0, paper, strings.TrimPrefix(line.Text, mark))
	}
}

// aligned writes each line with that share of its spare room before it, and shades the blanks.
func (p *pen) aligned(left, share float64, s style, text string) {
	inBlank := false
	for _, line := range p.wrap(s, right-left, text) {
		p.need(s.leading())
		x := left + share*(right-left-p.width(s, line))
		for at := 0; at < len(line); {
			if !inBlank {
				next := strings.Index(line[at:], strings.TrimSpace(draft.BlankOpens))
				if next < 0 {
					break
				}
				at += next
			}
			blank := strings.SplitAfter(line[at:], draft.BlankCloses)[0]
			p.box(x+p.width(s, line[:at]), p.y+1, p.width(s, blank), s.leading()-2, blankColour)
			at, inBlank = at+len(blank), !strings.HasSuffix(blank, draft.BlankCloses)
		}
		p.write(x, s, line)
		p.y += s.leading()
	}
}

func (p *pen) guide(d draft.Draft) {
	o := &outline{language: d.Language}
	items := func(id string, texts []string) { listed(o, id, texts, func(_ int, text string) { o.item(text) }) }
	items("draft.warnings", d.Warnings)
	listed(o, "draft.blanks", d.Blanks, func(_ int, blank draft.Blank) { o.item(blank.Label) })
	items("draft.attachments", d.Attachments)
	o.section("draft.where")
	o.text(d.Where)
	o.text(d.FeeNote)
	p.newPage()
	p.paragraph(margin, small, o.say("pdf.guide"))
	p.paragraph(margin, title, d.Name)
	p.paragraph(margin, body, d.About)
	for _, section := range o.sections {
		p.heading(section)
		p.lines(section.Lines)
	}
}
