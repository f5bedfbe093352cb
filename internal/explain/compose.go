package explain

import (
	"github.com/deedcheck/deedcheck/internal/explain/provider"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// Compose writes the final report. It is pure, and never fails.
//
// Each passage of the answer is shown only if it agrees with the facts. The answer can change
// nothing in c.Report except that a concern turns SAFE into CAUTION.
//
// With no answer and no failureCause, no model is configured and the wording is built in. With a
// failureCause (a Failure.Cause, or any other code) it is built in too, and a notice says why.
func Compose(c Case, answer *Answer, failureCause string) Report {
	if answer == nil {
		return builtIn(c, failureCause)
	}
	masked := maskCase(c)
	if answer.Masking != masked.masker.Digest() {
		// The case or the masking has changed since the question, so names would be restored wrongly.
		return builtIn(c, provider.InvalidAnswer)
	}
	return newDraftCheck(c, masked).report(answer)
}

func builtIn(c Case, failureCause string) Report {
	w := wording{c}
	report := Report{Report: c.Report, Explanation: w.explanation()}
	if failureCause != "" {
		report.Explanation.FailureCause, report.Explanation.Notice = failureCause, w.failureNotice(failureCause)
	}
	return report
}

// failureNotice tells a tenant as much of the cause as is of use to them.
func (w wording) failureNotice(cause string) string {
	reason := "unavailable"
	switch cause {
	case provider.RateLimited:
		reason = "busy"
	case provider.BadKey, provider.NoCredit, provider.NotFound, provider.BadRequest, provider.InputTooLong:
		reason = "setup"
	case provider.Refused:
		reason = "refused"
	case provider.Truncated, provider.InvalidAnswer:
		reason = "unusable"
	}
	return w.say("notice.failed", locale.Args{"reason": w.say("notice.reason."+reason, nil)})
}
