// Package model has a language model add to the built-in explanation. Code decides and the model only explains. The
// work has two steps, so that a paid answer can be stored between them:
//
//   - Client.Ask masks the case (packages brief and mask) and makes one call (package provider).
//     Its Answer is still masked, and not yet trusted.
//   - Compose writes the built-in explanation, and adds the passages that the guard lets through
//     (package ground), with their IDs and names printed.
//
// With no model there is only Compose, and nothing leaves the machine.
package model

import (
	"github.com/deedcheck/deedcheck/internal/explain"
	"github.com/deedcheck/deedcheck/internal/explain/model/provider"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// NoModel is the cause for a job that was to ask a model, on a worker that has none.
const NoModel = "no_model"

// Compose writes the final report. It is pure, and never fails.
//
// The verdict, the recovery and what to do are the rules' own sentences, whatever the answer says. It can
// change nothing in c.Report except that a concern turns SAFE into CAUTION.
//
// With no answer and no failureCause, no model is configured and the wording is built in. With a
// failureCause (a Failure.Cause, or any other code) it is built in too, and a notice says why.
func Compose(c explain.Case, answer *Answer, failureCause string) explain.Report {
	if answer == nil {
		return builtIn(c, failureCause)
	}
	report, _ := Review(c, answer)
	return report
}

// Review is Compose for someone who is judging a model: it also returns every passage, kept or not.
func Review(c explain.Case, answer *Answer) (explain.Report, []Passage) {
	b := newBriefing(c)
	if answer.Masking != b.masker.Digest() {
		// The case or the masking has changed since the question, so IDs and names would be printed wrongly.
		return builtIn(c, provider.InvalidAnswer), nil
	}
	r := newReview(b)
	report := r.report(answer)
	return report, r.passages
}

func builtIn(c explain.Case, failureCause string) explain.Report {
	report := explain.Report{Report: c.Report, Explanation: c.BuiltIn()}
	if failureCause != "" {
		report.Explanation.FailureCause, report.Explanation.Notice = failureCause, failureNotice(c, failureCause)
	}
	return report
}

// failureNotice tells a tenant as much of the cause as is of use to them.
func failureNotice(c explain.Case, cause string) string {
	reason := "unavailable"
	switch cause {
	case provider.RateLimited:
		reason = "busy"
	case provider.BadKey, provider.NoCredit, provider.NotFound, provider.BadRequest, provider.InputTooLong, NoModel:
		reason = "setup"
	case provider.Refused:
		reason = "refused"
	case provider.Truncated, provider.InvalidAnswer:
		reason = "unusable"
	}
	return c.Say("notice.failed", locale.Args{"reason": c.Say("notice.reason."+reason, nil)})
}
