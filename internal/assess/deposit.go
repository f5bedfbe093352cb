package assess

import (
	"github.com/deedcheck/deedcheck/internal/assess/auction"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// The debt ratios above which the margin is thin, and above which it is gone. They are convention, not law.
const (
	fairDebtRatio   = 0.7
	dangerDebtRatio = 0.8
)

var priceDrops = []float64{0.1, 0.2, 0.3}

func (a *assessment) assessDeposit() *Deposit {
	d := &Deposit{Amount: *a.terms.Deposit, Price: a.price, PriceSource: "price", Guarantee: a.guarantee}
	if a.terms.Price == nil {
		d.PriceSource = "officialPrice"
	}
	d.AuctionRate, _ = a.law.AuctionRate(string(a.use.kind), a.place)
	if a.terms.AuctionRate != nil {
		d.AuctionRate = *a.terms.AuctionRate
	}
	d.SalePrice = fraction(d.Price, d.AuctionRate)

	payments := a.sale.distribute(d.SalePrice, d.Amount)
	d.Payout = a.payout(d.SalePrice, payments)
	d.ExpectedRecovery = auction.Received(payments, a.sale.tenant())
	d.Shortfall = d.Amount - d.ExpectedRecovery
	d.SeniorClaims = a.sale.seniorClaims()
	d.DebtRatio = float64(d.SeniorClaims+d.Amount) / float64(d.Price)
	d.MaxSafeDeposit = a.sale.largestRepaid(d.SalePrice, fraction(d.Price, fairDebtRatio)-d.SeniorClaims)
	d.BreakEvenPrice = a.sale.breakEvenPrice(d.Amount)
	for _, drop := range priceDrops {
		scenario := Scenario{PriceDrop: drop, Price: fraction(d.Price, 1-drop)}
		scenario.SalePrice = fraction(scenario.Price, d.AuctionRate)
		scenario.ExpectedRecovery = a.sale.recovery(scenario.SalePrice, d.Amount)
		scenario.Shortfall = d.Amount - scenario.ExpectedRecovery
		d.Scenarios = append(d.Scenarios, scenario)
	}

	d.SmallDeposit = a.describeSmallDeposit(d)
	d.UpperBoundReasons = a.unknownClaims(d)
	d.UpperBound = len(d.UpperBoundReasons) > 0
	d.Protection = a.describeProtection(d.UpperBound)
	d.Summary = a.summarize(d)
	d.Assumptions = a.assumptions(d)
	return d
}

func (a *assessment) summarize(d *Deposit) string {
	key := "summary.full"
	switch {
	case d.Shortfall > 0 && d.ExpectedRecovery == 0:
		key = "summary.nothing"
	case d.Shortfall > 0 && d.UpperBound:
		key = "summary.short.upper_bound"
	case d.Shortfall > 0:
		key = "summary.short"
	case d.UpperBound:
		key = "summary.full.upper_bound"
	}
	return a.say(key, locale.Args{
		"sale": a.won(d.SalePrice), "deposit": a.won(d.Amount), "recovery": a.won(d.ExpectedRecovery),
		"shortfall": a.won(d.Shortfall),
	})
}

// maxSafeNote keeps the figure from reading as a go-ahead where a lower deposit would not cure the danger.
func (a *assessment) maxSafeNote() string {
	key := "max_safe"
	switch {
	case a.deposit.MaxSafeDeposit == 0:
		key = "max_safe.none"
	case a.deposit.NoSafeAmount:
		key = "max_safe.stopped"
	case a.deposit.UpperBound:
		key = "max_safe.upper_bound"
	}
	return a.say(key, locale.Args{"fair": percent(fairDebtRatio)})
}

// stopsAnyDeposit reports whether a finding would stand however small the deposit.
func stopsAnyDeposit(f Finding) bool {
	return f.Level == Stop && f.ID != "payout_shortfall" && f.ID != "high_debt_ratio"
}

func (a *assessment) payout(salePrice int64, payments []auction.Payment) []PayoutLine {
	costs := salePrice - a.sale.afterCosts(salePrice)
	lines := []PayoutLine{{Kind: costsLine, Label: a.say("payout.costs", nil), Claim: costs, Paid: costs}}
	for _, payment := range payments {
		lines = append(lines, a.payoutLine(payment))
	}
	remaining := salePrice
	for n := range lines {
		remaining -= lines[n].Paid
		lines[n].Remaining = remaining
	}
	if remaining > 0 {
		lines = append(lines,
			PayoutLine{Kind: ownerLine, Label: a.say("payout.owner", nil), Claim: remaining, Paid: remaining})
	}
	for n := range lines {
		lines[n].Evidence = append([]Evidence{}, lines[n].Evidence...)
	}
	return lines
}

func (a *assessment) payoutLine(payment auction.Payment) PayoutLine {
	who := a.sale.claimants[payment.Claim]
	line := PayoutLine{Kind: who.kind, Tenant: who.kind == tenantLine, Claim: payment.Owed, Paid: payment.Paid}
	if b := who.burden; b != nil {
		line.Label, line.Holder, line.Evidence = a.filingName(b.filing), b.Holder, b.evidence
	} else {
		line.Label = a.say("payout."+who.kind, nil)
	}
	if who.burden != nil || line.Tenant {
		line.Date = a.sale.Claims[payment.Claim].At.Day
	}
	if who.increase {
		line.Label = a.say("payout.increase", locale.Args{"label": line.Label})
	}
	switch payment.Ground {
	case auction.SmallDeposit:
		line.Kind, line.Label = smallDepositLine, a.say("payout.small_deposit", locale.Args{"label": line.Label})
	case auction.Shared:
		line.Label = a.say("payout.shared", locale.Args{"label": line.Label})
	}
	return line
}
