package assess

import "github.com/deedcheck/deedcheck/internal/assess/wording"

// What is done to a report once it is written.

// Doubt turns a SAFE report into a CAUTION, for a reason that no rule knows of and no deposit would cure.
func (r *Report) Doubt(reason string) {
	w := wording.Wording{Lang: r.Language}
	r.SafetyLevel, r.SafetyLabel, r.Headline = Caution, w.Say("verdict."+string(Caution), nil), reason
	r.Decision = r.plainDecision(w)
	r.Decision.NextSteps = []Item{{ID: "read_the_entry", Text: w.Say("do.read_the_entry", nil)}}
	if r.Deposit != nil {
		r.Deposit = new(*r.Deposit)
		r.Deposit.NoSafeAmount, r.Deposit.MaxSafeNote = true, w.Say("max_safe.none", nil)
	}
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
	outcome := outcomeAt(r.SafetyLevel, r.Stage.MovedIn())
	return Decision{
		Outcome: outcome, Level: r.SafetyLevel, Label: r.SafetyLabel, Title: titleOf(w, outcome, r.Stage),
		Reason: r.Headline, ConditionsTitle: w.Say("decision.questions", nil), Conditions: []Item{}, Facts: []Fact{},
	}
}

// Deciding returns the verdict that the decision rests on.
func (r *Report) Deciding() Verdict {
	if r.Decision.AsPromised {
		return *r.IfConditionsMet
	}
	return r.Verdict
}
