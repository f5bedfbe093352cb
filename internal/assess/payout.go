package assess

import (
	"slices"

	"github.com/deedcheck/deedcheck/internal/assess/auction"
	"github.com/deedcheck/deedcheck/internal/assess/pick"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/assess/wording"
	"github.com/deedcheck/deedcheck/internal/locale"
)

func (a *outlook) payout(d *Deposit) []PayoutLine {
	salePrice, deposit := d.SalePrice, d.Amount
	costs := salePrice - a.sale.afterCosts(salePrice)
	lines := []PayoutLine{{Kind: costsLine, Label: a.Say("payout.costs", nil), Claim: costs, Paid: costs}}
	for _, payment := range a.sale.distribute(salePrice, deposit) {
		lines = append(lines, a.payoutLine(payment, deposit))
	}
	lines = a.withUnknownClaims(lines, d)
	remaining := salePrice
	for n := range lines {
		remaining -= lines[n].Paid
		lines[n].Remaining = remaining
	}
	if remaining > 0 {
		lines = append(lines,
			PayoutLine{Kind: ownerLine, Label: a.Say("payout.owner", nil), Claim: remaining, Paid: remaining})
	}
	for n := range lines {
		lines[n].Evidence = append([]property.Evidence{}, lines[n].Evidence...)
	}
	return lines
}

// withUnknownClaims gives each claim that has no figure a line, just ahead of the part of the deposit that it could
// take from.
func (a *outlook) withUnknownClaims(lines []PayoutLine, d *Deposit) []PayoutLine {
	var claims []string
	for _, u := range slices.Concat(a.unknowns, a.whyLess(d.SalePrice)) {
		if u.claim != "" {
			claims = pick.Add(claims, u.claim)
		}
	}
	at := slices.IndexFunc(lines, func(l PayoutLine) bool { return l.Tenant && l.Kind != smallDepositLine })
	if at < 0 && d.UpperBound {
		at = 1
	} else if at < 0 {
		at = len(lines)
	}
	for n, claim := range claims {
		lines = slices.Insert(lines, at+n, PayoutLine{Kind: unknownLine, Label: a.Say("payout.unknown."+claim, nil)})
	}
	return lines
}

func (a *outlook) payoutLine(payment auction.Payment, deposit int64) PayoutLine {
	var who claimant
	var at auction.Moment
	if n := payment.Claim - len(a.sale.Claims); n >= 0 {
		p := a.sale.partsOf(deposit)[n]
		who, at = claimant{kind: tenantLine, increase: p.Raise && p.Amount > 0}, p.At
	} else {
		who, at = a.sale.claimants[payment.Claim], a.sale.Claims[payment.Claim].At
	}

	line := PayoutLine{Kind: who.kind, Tenant: who.kind == tenantLine, Claim: payment.Owed, Paid: payment.Paid}
	if b := who.burden; b != nil {
		line.Label, line.Holder, line.Evidence = a.FilingName(b.Filing), b.Holder, b.Evidence
	} else {
		line.Label = a.Say("payout."+who.kind, nil)
	}
	if who.kind != seniorDepositsLine && at.Day != auction.Never.Day {
		line.Date = at.Day
	}
	if payment.Ground == auction.SmallDeposit {
		line.Kind = smallDepositLine
	}
	for _, note := range []wording.Conditional{
		{who.item > 0, "payout.item"},
		{who.kind == seniorDepositsLine && a.onLandlordsWord(), "payout.on_word"},
		{who.increase, "payout.increase"},
		{payment.Ground == auction.SmallDeposit, "payout.small_deposit"},
		{payment.Ground == auction.InPlaceOfTax, "payout.in_place_of_tax"},
		{payment.Ground == auction.Shared, "payout.shared"},
	} {
		if note.Applies {
			line.Label = a.Say(note.Key, locale.Args{"label": line.Label, "item": who.item})
		}
	}
	return line
}
