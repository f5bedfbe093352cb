package report

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"cloud.google.com/go/civil"
	"codeberg.org/go-pdf/fpdf"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/sync/semaphore"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// printsAtOnce bounds memory: each print has its own copy of the font.
const printsAtOnce = 2

// doubtsAtFirst keeps a scan, which can raise dozens, from overrunning the first page.
const doubtsAtFirst = 4

// Creator is what each PDF says that it was made by.
const Creator = "deedcheck"

// Printer makes PDFs, each with the glyphs that it uses embedded. It is safe for concurrent use.
type Printer struct {
	face  typeface
	turns *semaphore.Weighted
}

// NewPrinter loads a font, or with an empty path one that the system has.
func NewPrinter(fontPath string) (*Printer, error) {
	if fontPath == "" {
		if fontPath = findSystemFont(); fontPath == "" {
			return nil, ErrNoFont
		}
	}
	face, err := loadTypeface(fontPath)
	if err != nil {
		return nil, err
	}
	return &Printer{face: face, turns: semaphore.NewWeighted(printsAtOnce)}, nil
}

// Font returns its typeface. A nil Printer has none.
func (p *Printer) Font() *sfnt.Font {
	if p == nil {
		return nil
	}
	return p.face.glyphs
}

// print has write fill a new document, and returns its bytes. A nil Printer gives ErrNoFont.
func (p *Printer) print(
	ctx context.Context, title string, language locale.Language, day civil.Date, write func(*pen),
) ([]byte, error) {
	if p == nil {
		return nil, ErrNoFont
	}
	if err := p.turns.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer p.turns.Release(1)

	pdf := fpdf.New("P", "pt", "A4", "")
	// The library writes into the bytes that it is given.
	pdf.AddUTF8FontFromBytes(family, "", slices.Clone(p.face.file))
	pdf.SetLineJoinStyle("round")
	pdf.SetAutoPageBreak(false, 0)
	pdf.SetCatalogSort(true)
	pdf.SetCreationDate(day.In(time.UTC))
	pdf.SetModificationDate(day.In(time.UTC))
	pdf.SetCreator(Creator, false)
	pdf.SetLang(string(language))
	pdf.SetTitle(p.face.printable(title), true)
	write(&pen{pdf: pdf, face: p.face})
	var out bytes.Buffer
	err := pdf.Output(&out)
	return out.Bytes(), err
}

// PDF prints a whole report. The same subject gives the same bytes.
func (p *Printer) PDF(ctx context.Context, s Subject) ([]byte, error) {
	if s.Masked {
		var err error
		if s, err = s.withoutThirdParties(); err != nil {
			return nil, err
		}
	}
	o := &outline{language: s.Report.Language, readings: s.Readings}
	title := o.say("pdf.title") + ": " + s.Report.Home.Address
	return p.print(ctx, title, o.language, s.Report.AsOf, func(pen *pen) { printout{o, pen}.whole(s) })
}

// printout is a report's PDF being written.
type printout struct {
	*outline
	*pen
}

func (d printout) whole(s Subject) {
	d.newPage()
	d.firstPage(s)
	d.newPage()
	if s.Changes != nil {
		d.changes(*s.Changes)
	}
	d.report(s)
	if !s.Report.Short {
		d.history(s.Report.Report)
	}
	d.citedRows(s.Report.Report)
	d.provenance(s)
	for _, section := range d.sections {
		d.heading(section)
		// A bar cannot show what has no figure.
		if deposit := s.Report.Deciding().Deposit; section.ID == payoutSection && !deposit.UpperBound {
			d.payoutFigure(deposit)
		}
		d.lines(section.Lines)
	}
	text, pages := d.footer(s.Report.Report), d.pdf.PageCount()
	d.footers(func(page int) (string, string) { return text, fmt.Sprint(page, " / ", pages) })
}

// firstPage stands alone. It has the standing of the home, or for a report that has none its own decision.
func (d printout) firstPage(s Subject) {
	report, standing := s.Report.Report, s.Shown()
	d.paragraph(margin, bold, s.Office)
	d.paragraph(margin, small, d.say("pdf.title"))
	d.paragraph(margin, title, report.Home.Address)
	if standing.Deposit != "" {
		d.paragraph(margin, body, d.say("label.deposit")+" "+standing.Deposit)
	}
	d.y += 8
	d.banner(verdictTones[standing.Level], standing.Title, locale.Sentences(standing.Reason, standing.Passed))
	for _, section := range Page(standing, d.language) {
		d.heading(section)
		d.lines(section.Lines)
	}
	d.y += 14
	doubts := Doubts(report)
	for _, doubt := range doubts[:min(len(doubts), doubtsAtFirst)] {
		d.lines([]Line{{Mark: "?", Text: doubt}})
	}
	listed(d.outline, "doubts", doubts[min(len(doubts), doubtsAtFirst):], func(_ int, doubt string) { d.item(doubt) })
	d.paragraph(margin, body, s.Notices(d.language))
	if s.Masked {
		d.paragraph(margin, small, d.say("pdf.masked"))
	}
	d.paragraph(margin, small, report.Disclaimer)
	if s.Office != "" {
		d.y += 24
		d.paragraph(margin, body, d.fill("pdf.explained", locale.Args{"office": s.Office}))
		d.y += 18
		d.paragraph(margin, body, d.say("pdf.signature"))
	}
}

// footer lets a page that is passed on by itself say what it is from.
func (d printout) footer(report assess.Report) string {
	copyDate := d.say("figure.unknown")
	if !report.CopyDate.IsZero() {
		copyDate = report.CopyDate.String()
	}
	return d.fill("pdf.footer", locale.Args{"date": copyDate, "version": cmp.Or(report.RuleVersion, report.RulesAsOf)})
}

const barHeight, figureHeight = 18.0, 100.0

var tenantColour, othersColour = colour{29, 84, 184}, colour{122, 130, 143}

// payoutFigure draws, on one scale, who the sale price goes to and how much of the deposit that returns. The
// captions have every figure, so that a black and white copy loses nothing.
func (d printout) payoutFigure(deposit *assess.Deposit) {
	scale := (right - margin) / float64(max(deposit.SalePrice, deposit.Amount, 1))
	x := margin
	segment := func(amount int64, c colour, label string) {
		width := float64(amount) * scale
		if amount > 0 {
			d.box(x, d.y, max(width-1, 0.5), barHeight, c)
		}
		if room := width - 1 - d.width(bold, label); room > 3 {
			d.y += 1.5
			d.write(x+room/2, bold.in(white), label)
			d.y -= 1.5
		}
		x += width
	}
	d.y += 3
	d.paragraph(margin, body, d.fill("pdf.sale", locale.Args{"price": deposit.Shown.SalePrice}))
	for i, line := range deposit.Payout {
		c := othersColour
		if line.Tenant {
			c = tenantColour
		}
		segment(line.Paid, c, fmt.Sprint(i+1))
	}
	d.y, x = d.y+barHeight+8, margin

	segment(deposit.ExpectedRecovery, tenantColour, d.say("label.recovery"))
	segment(deposit.Shortfall, toneColours[Stop], d.say("label.shortfall"))
	d.y += barHeight + 8
}
