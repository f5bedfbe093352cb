package analysis

import (
	"slices"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/explain"
	"github.com/deedcheck/deedcheck/internal/explain/model"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// Translate writes a report again in the language of the options, from the facts that it was made of. The wording
// is the built-in one, but a model's concerns stay as they were written, and so does the verdict that they raised.
//
// It reports false if today's rules would judge otherwise: a change of language must not change the answer.
func Translate(original explain.Report, facts property.Facts, options terms.Options) (explain.Report, bool) {
	c := explain.Case{Facts: facts, Options: options, Report: assess.Assess(facts, options)}
	was := original.Explanation
	if was.RaisedVerdict && c.Report.SafetyLevel == assess.Safe {
		c.RaiseVerdict(was.Concerns[0])
	}
	if !agree(&original.Verdict, &c.Report.Verdict) || !agree(original.IfConditionsMet, c.Report.IfConditionsMet) {
		return explain.Report{}, false
	}
	report := model.Compose(c, nil, was.FailureCause)
	report.Explanation.Concerns, report.Explanation.RaisedVerdict = was.Concerns, was.RaisedVerdict
	if was.Source == explain.FromModel {
		report.Explanation.Notice = c.Say("notice.translated", nil)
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
