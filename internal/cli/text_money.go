package cli

import (
	"fmt"

	"github.com/rivo/uniseg"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/won"
)

func (p *page) deposit(report assess.Report) {
	p.section("section.auction")
	deposit := report.Deposit
	if deposit == nil {
		p.line("  ", report.DepositNotice)
		p.line("  ", p.say("report.terms_hint"))
		return
	}
	p.line("  ", deposit.Summary)
	for _, reason := range deposit.UpperBoundReasons {
		p.line("  ! ", reason)
	}
	p.sums(deposit)
	p.section("section.protection")
	p.line("  ", deposit.Protection.Note)
	p.line("  ", deposit.SmallDeposit.Note)
	p.payout(deposit.Payout)
	p.scenarios(deposit)
	p.guarantee(deposit.Guarantee)
	listed(p, "section.assumptions", deposit.Assumptions, func(_ int, assumption string) { p.line("  - ", assumption) })
}

func (p *page) sums(d *assess.Deposit) {
	recovery, shortfall := p.outcome(d.Amount, d.ExpectedRecovery, d.UpperBound)
	rows := [][2]string{
		{p.say("label.deposit"), p.won(d.Amount)},
		{p.say("label.price"), p.won(d.Price)},
		{p.say("label.senior_claims"), p.atLeast(d.SeniorClaims, d.SeniorClaimsLowerBound)},
		{p.say("label.debt_ratio"), p.bounded("at_least", locale.Percent(d.DebtRatio), d.SeniorClaimsLowerBound)},
		{p.say("label.sale_price"), p.won(won.Down(d.SalePrice))},
		{p.say("label.recovery"), recovery},
		{p.say("label.shortfall"), shortfall},
	}
	if d.BreakEvenPrice > 0 {
		rows = append(rows,
			[2]string{p.say("label.break_even"), p.atLeast(won.Up(d.BreakEvenPrice), d.BreakEvenLowerBound)})
	}
	if !d.NoSafeAmount {
		rows = append(rows,
			[2]string{p.say("label.max_safe"), p.won(won.Down(d.LargestSafe()))}, [2]string{"", d.MaxSafeNote})
	}
	p.table(rows)
}

// outcome writes how much of a deposit comes back, and how much does not.
func (p *page) outcome(deposit, recovered int64, upperBound bool) (recovery, shortfall string) {
	paid, unpaid := won.Split(deposit, recovered)
	return p.bounded("at_most", p.won(paid), upperBound && paid > 0), p.atLeast(unpaid, upperBound && paid > 0)
}

// atLeast never writes "at least 0", which would read as nothing.
func (p *page) atLeast(amount int64, lowerBound bool) string {
	if lowerBound && amount == 0 {
		return p.say("figure.unknown")
	}
	return p.bounded("at_least", p.won(amount), lowerBound)
}

func (p *page) bounded(bound, figure string, applies bool) string {
	if !applies {
		return figure
	}
	return messages.Say(p.language, "figure."+bound, locale.Args{"figure": figure})
}

func (p *page) payout(lines []assess.PayoutLine) {
	widest := 0
	for _, line := range lines {
		widest = max(widest, uniseg.StringWidth(p.won(line.RoundedPaid())))
	}
	listed(p, "section.payout", lines, func(n int, line assess.PayoutLine) {
		text := line.Label + " " + line.Holder
		if line.Paid < line.Claim {
			text += " " + messages.Say(p.language, "report.claimed", locale.Args{"claim": p.won(line.Claim)})
		}
		p.line(fmt.Sprintf(" %2d. %s  ", n, padLeft(p.won(line.RoundedPaid()), widest)), text)
	})
}

func (p *page) scenarios(d *assess.Deposit) {
	listed(p, "section.scenarios", d.Scenarios, func(_ int, s assess.Scenario) {
		recovery, shortfall := p.outcome(d.Amount, s.ExpectedRecovery, s.UpperBound)
		p.line("  -"+locale.Percent(s.PriceDrop)+"  ", messages.Say(p.language, "report.scenario",
			locale.Args{"price": p.won(won.Down(s.Price)), "recovery": recovery, "shortfall": shortfall}))
	})
}

func (p *page) guarantee(guarantee assess.Guarantee) {
	p.section("section.guarantee")
	p.line("  ", guarantee.Summary)
	for _, criterion := range guarantee.Criteria {
		p.line("  ["+p.say("guarantee."+string(criterion.Outcome))+"] ", criterion.Label+": "+criterion.Detail)
	}
}
