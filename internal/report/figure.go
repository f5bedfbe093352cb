package report

import (
	"fmt"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/won"
)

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
	d.paragraph(margin, body, d.fill("pdf.sale", locale.Args{"price": d.won(won.Down(deposit.SalePrice))}))
	for i, line := range deposit.Payout {
		c := othersColour
		if line.Tenant {
			c = tenantColour
		}
		segment(line.Paid, c, fmt.Sprint(i+1))
	}
	d.y, x = d.y+barHeight+8, margin

	recovery, shortfall := d.outcome(deposit.Amount, deposit.ExpectedRecovery, deposit.UpperBound)
	d.paragraph(margin, body, d.fill("pdf.deposit",
		locale.Args{"deposit": d.won(deposit.Amount), "recovery": recovery, "shortfall": shortfall}))
	segment(deposit.ExpectedRecovery, tenantColour, d.say("label.recovery"))
	segment(deposit.Shortfall, toneColours[Stop], d.say("label.shortfall"))
	d.y += barHeight + 8
}
