package report

import (
	"fmt"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/won"
)

// The sections that others add to.
const (
	AuctionSection = "auction"
	payoutSection  = "payout"
)

func (o *outline) deposit(report assess.Report) {
	o.section(AuctionSection)
	deposit := report.Deposit
	if deposit == nil {
		o.text(report.DepositNotice)
		return
	}
	o.text(deposit.Summary)
	if deposit.NoSafeAmount && !report.Stage.MovedIn() {
		o.add(Line{Mark: "!", Text: o.say("report.blocked")})
	}
	for _, reason := range deposit.UpperBoundReasons {
		o.add(Line{Mark: "!", Text: reason})
	}
	o.sums(deposit)
	o.section("protection")
	o.text(deposit.Protection.Note)
	o.text(deposit.SmallDeposit.Note)
	o.payout(deposit.Payout)
	o.scenarios(deposit)
	o.guarantee(deposit.Guarantee)
	listed(o, "assumptions", deposit.Assumptions, func(_ int, assumption string) { o.item(assumption) })
}

func (o *outline) sums(d *assess.Deposit) {
	recovery, shortfall := o.outcome(d.Amount, d.ExpectedRecovery, d.UpperBound)
	o.row("deposit", o.won(d.Amount))
	o.row("price", o.won(d.Price))
	o.row("senior_claims", o.atLeast(d.SeniorClaims, d.SeniorClaimsLowerBound))
	o.row("debt_ratio", o.bounded("at_least", locale.Percent(d.DebtRatio), d.SeniorClaimsLowerBound))
	o.row("sale_price", o.won(won.Down(d.SalePrice)))
	o.row("recovery", recovery)
	o.row("shortfall", shortfall)
	if d.BreakEvenPrice > 0 {
		o.row("break_even", o.atLeast(won.Up(d.BreakEvenPrice), d.BreakEvenLowerBound))
	}
	if !d.NoSafeAmount {
		o.row("max_safe", o.won(won.Down(d.LargestSafe())))
		o.under(d.MaxSafeNote)
	}
}

// outcome writes how much of a deposit comes back, and how much does not.
func (o *outline) outcome(deposit, recovered int64, upperBound bool) (recovery, shortfall string) {
	paid, unpaid := won.Split(deposit, recovered)
	return o.bounded("at_most", o.won(paid), upperBound && paid > 0), o.atLeast(unpaid, upperBound && paid > 0)
}

// atLeast never writes "at least 0", which would read as nothing.
func (o *outline) atLeast(amount int64, lowerBound bool) string {
	if lowerBound && amount == 0 {
		return o.say("figure.unknown")
	}
	return o.bounded("at_least", o.won(amount), lowerBound)
}

func (o *outline) bounded(bound, figure string, applies bool) string {
	if !applies {
		return figure
	}
	return o.fill("figure."+bound, locale.Args{"figure": figure})
}

func (o *outline) payout(lines []assess.PayoutLine) {
	listed(o, payoutSection, lines, func(n int, line assess.PayoutLine) {
		text := line.Label + " " + line.Holder
		if line.Paid < line.Claim {
			text += " " + o.fill("report.claimed", locale.Args{"claim": o.won(line.Claim)})
		}
		o.add(Line{Mark: fmt.Sprint(n, "."), Sum: o.won(line.RoundedPaid()), Text: text})
	})
}

func (o *outline) scenarios(d *assess.Deposit) {
	listed(o, "scenarios", d.Scenarios, func(_ int, s assess.Scenario) {
		recovery, shortfall := o.outcome(d.Amount, s.ExpectedRecovery, s.UpperBound)
		o.add(Line{Label: "-" + locale.Percent(s.PriceDrop), Text: o.fill("report.scenario",
			locale.Args{"price": o.won(won.Down(s.Price)), "recovery": recovery, "shortfall": shortfall})})
	})
}

var outcomeTones = map[assess.Outcome]Tone{assess.Met: Good, assess.NotMet: Stop, assess.Unchecked: Info}

func (o *outline) guarantee(guarantee assess.Guarantee) {
	o.section("guarantee")
	o.criteria(guarantee.Summary, guarantee.Criteria)
	for _, other := range guarantee.Others {
		o.sections = append(o.sections, Section{ID: other.ID, Title: o.say("section.guarantee") + ": " + other.Name})
		o.criteria(other.Summary, other.Criteria)
	}
}

func (o *outline) criteria(summary string, criteria []assess.Criterion) {
	o.text(summary)
	for _, c := range criteria {
		o.add(Line{
			Badge: o.say("guarantee." + string(c.Outcome)), Tone: outcomeTones[c.Outcome],
			Text: c.Label + ": " + c.Detail,
		})
	}
}
