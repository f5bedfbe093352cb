package assess

import (
	"slices"

	"github.com/deedcheck/deedcheck/internal/assess/pick"
	"github.com/deedcheck/deedcheck/internal/assess/wording"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// What is done to a report once it is written.

// Doubt turns a SAFE report into a CAUTION, for a reason that no rule knows of and no deposit would cure.
func (r *Report) Doubt(reason string) {
	w := wording.Wording{Lang: r.Language}
	r.SafetyLevel, r.SafetyLabel, r.Headline = Caution, w.Say("verdict."+string(Caution), nil), reason
	r.Decision, r.Short = r.plainDecision(w), false
	r.Decision.NextSteps = []Item{{ID: "read_the_entry", Text: w.Say("do.read_the_entry", nil)}}
	if r.Deposit != nil {
		r.Deposit = new(*r.Deposit)
		r.Deposit.NoSafeAmount, r.Deposit.MaxSafeNote = true, w.Say("max_safe.none", nil)
	}
}

// Raise makes a decision at least as grave as something that its report knows nothing of, which becomes its reason. The
// steps, by their IDs, go before its own.
func (d *Decision) Raise(w wording.Wording, stage terms.Stage, level Level, reason string, steps ...string) {
	if level != Stop && d.Level == Danger {
		return
	}
	d.Outcome, d.Level, d.Reason = d.Outcome.With(level), d.Level.With(level), reason
	d.Title, d.Label = titleOf(w, d.Outcome, stage), w.Say("verdict."+string(d.Level), nil)
	// No deposit is SAFE while this stands.
	d.SafeDeposit, d.Offer = nil, nil
	d.Facts = pick.Where(d.Facts, func(f Fact) bool { return f.ID == "recovery" })
	if d.Outcome == DoNotPay {
		// Beside "do not pay", a sum, a condition or a step towards moving in reads as a go-ahead.
		d.Facts, d.Conditions, d.NextSteps, d.AsPromised, d.Premium = nil, []Item{}, nil, false, 0
	}
	own := pick.Where(d.NextSteps, func(step Item) bool { return !slices.Contains(steps, step.ID) })
	all := append(stepsOf(w, steps...), own...)
	d.NextSteps, d.Facts = all[:min(len(all), mostSteps)], append([]Fact{}, d.Facts...)
}

// AddDecision gives a report that an earlier release stored its decision and its shown figures. They say no more than
// its own verdict did, and name no limit, since that release's may not be SAFE.
func (r *Report) AddDecision() {
	w := wording.Wording{Lang: r.Language}
	r.Decision = r.plainDecision(w)
	r.Decision.NextSteps = []Item{{ID: "judge_again", Text: w.Say("do.judge_again", nil)}}
	for _, v := range []*Verdict{&r.Verdict, r.IfConditionsMet} {
		if v != nil && v.Deposit != nil {
			v.Deposit.Shown = v.Deposit.show(w, v.Deposit.NoSafeAmount)
		}
	}
}

func (r *Report) plainDecision(w wording.Wording) Decision {
	return Plain(w, r.SafetyLevel, r.Stage, r.Headline)
}

// Plain is the decision of a verdict about which no more is known, with steps by their IDs.
func Plain(w wording.Wording, level SafetyLevel, stage terms.Stage, reason string, steps ...string) Decision {
	outcome := outcomeAt(level, stage.MovedIn())
	return Decision{
		Outcome: outcome, Level: level, Label: w.Say("verdict."+string(level), nil), Title: titleOf(w, outcome, stage),
		Reason: reason, ConditionsTitle: w.Say("decision.questions", nil), Conditions: []Item{}, Facts: []Fact{},
		NextSteps: stepsOf(w, steps...),
	}
}

func stepsOf(w wording.Wording, ids ...string) []Item {
	steps := []Item{}
	for _, id := range ids {
		steps = append(steps, Item{ID: id, Text: w.Say("do."+id+".title", nil) + "."})
	}
	return steps
}

// Notices say what a decision rests on, and are always shown with it.
func (r *Report) Notices() []string {
	return pick.Where([]string{r.CopyNotice, r.LandlordNotice, r.OCRNotice, r.LawNotice},
		func(notice string) bool { return notice != "" })
}

// Deciding returns the verdict that the decision rests on.
func (r *Report) Deciding() Verdict {
	if r.Decision.AsPromised {
		return *r.IfConditionsMet
	}
	return r.Verdict
}
