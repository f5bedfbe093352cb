package explain

import (
	"slices"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// Translate writes a report again in the lease's language, from the facts and terms that it was made of. The wording
// is the built-in one, but a model's concerns stay as they were written, and so does the verdict that they raised.
//
// It reports false if today's rules would judge otherwise: a change of language must not change the answer.
func Translate(original Report, facts assess.Facts, options terms.Options) (Report, bool) {
	w := wording{Case{Facts: facts, Options: options, Report: assess.Assess(facts, options)}}
	was := original.Explanation
	if was.RaisedVerdict && w.Report.SafetyLevel == assess.Safe {
		w.raiseVerdict(was.Concerns[0])
	}
	if !agree(&original.Verdict, &w.Report.Verdict) || !agree(original.IfConditionsMet, w.Report.IfConditionsMet) {
		return Report{}, false
	}
	report := builtIn(w.Case, was.FailureCause)
	report.Explanation.Concerns, report.Explanation.RaisedVerdict = was.Concerns, was.RaisedVerdict
	if was.Source == FromModel {
		report.Explanation.Notice = w.say("notice.translated", nil)
	}
	return report, true
}

func agree(a, b *assess.Verdict) bool {
	if a == nil || b == nil {
		return a == b
	}
	sameFinding := func(x, y assess.Finding) bool { return x.ID == y.ID && x.Level == y.Level }
	sameMoney := a.Deposit == b.Deposit ||
		a.Deposit != nil && b.Deposit != nil && a.Deposit.ExpectedRecovery == b.Deposit.ExpectedRecovery
	return a.SafetyLevel == b.SafetyLevel && sameMoney && slices.EqualFunc(a.Findings, b.Findings, sameFinding)
}
