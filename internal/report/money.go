package report

import (
	"fmt"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// The sections that others add to.
const (
	AuctionSection = "auction"
	payoutSection  = "payout"
)

func (o *outline) deposit(report assess.Report) {
	o.section(AuctionSection)
	deposit := report.Deciding().Deposit
	if deposit == nil {
		o.text(report.DepositNotice)
		return
	}
	shown := deposit.Shown
	o.text(deposit.Summary)
	for _, reason := range deposit.UpperBoundReasons {
		o.add(Line{Mark: "!", Text: reason})
	}
	if report.Short {
		o.text(deposit.SmallDeposit.Note)
		o.text(deposit.Protection.Note)
		return
	}
	o.row("price", shown.Price)
	o.row("senior_claims", shown.SeniorClaims)
	o.row("debt_ratio", shown.DebtRatio)
	o.row("break_even", shown.BreakEven)
	listed(o, payoutSection, shown.Payout, func(n int, line assess.ShownLine) {
		text := line.Label + " " + line.Holder
		if line.Claim != "" {
			text += " " + o.fill("report.claimed", locale.Args{"claim": line.Claim})
		}
		o.add(Line{Mark: fmt.Sprint(n, "."), Sum: line.Paid, Text: text})
	})
	listed(o, "scenarios", shown.Scenarios, func(_ int, s assess.ShownScenario) {
		o.item(s.Label + ": " + s.Verdict)
	})
	o.section("protection")
	o.text(deposit.Protection.Note)
	o.text(deposit.SmallDeposit.Note)
	o.guarantee(deposit.Guarantee)
	listed(o, "assumptions", deposit.Assumptions, func(_ int, assumption string) { o.item(assumption) })
}

var fitTones = map[assess.Fit]Tone{assess.NotMet: Stop, assess.Unchecked: Info}

// guarantee lists only what is in the way or still open. The JSON has every criterion.
func (o *outline) guarantee(guarantee assess.Guarantee) {
	o.section("guarantee")
	o.text("HUG: " + guarantee.Summary)
	o.criteria(guarantee.Criteria, assess.NotMet)
	o.criteria(guarantee.Criteria, assess.Unchecked)
	for _, other := range guarantee.Others {
		o.text(other.Name + ": " + other.Summary)
	}
}

func (o *outline) criteria(criteria []assess.Criterion, fit assess.Fit) {
	for _, c := range criteria {
		if c.Outcome == fit {
			o.add(Line{Badge: o.say("guarantee." + string(fit)), Tone: fitTones[fit], Text: c.Label + ": " + c.Detail})
		}
	}
}
