package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/home"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// alarmsAtFirst keeps them from overrunning the first page.
const alarmsAtFirst = 4

// Shown returns what a report is headed by: its home's standing, or if it has no home its own decision.
func (s Subject) Shown() home.Standing {
	if s.Standing != nil {
		return *s.Standing
	}
	own := home.Standing{Decision: s.Report.Decision, Notices: s.Report.Notices()}
	if s.Report.Deposit != nil {
		own.Deposit = s.Report.Deposit.Shown.Deposit
	}
	own.Deposit = cmp.Or(s.Report.Sums, own.Deposit)
	return own
}

// overtaken reports whether that is no longer the report's own decision.
func (s Subject) overtaken() bool {
	shown, own := s.Shown(), s.Report.Decision
	return shown.Outcome != own.Outcome || shown.Reason != own.Reason || !slices.Equal(shown.Facts, own.Facts)
}

// Notices says what a report's heading rests on, and if it is overtaken, that the rest is about less.
func (s Subject) Notices(language locale.Language) string {
	notices := s.Shown().Notices
	if s.overtaken() {
		notices = append([]string{messages.Say(language, "alone", nil)}, notices...)
	}
	return locale.Sentences(notices...)
}

// Page returns what follows a standing's title and reason on the page that stands alone.
func Page(d home.Standing, language locale.Language) []Section {
	o := &outline{language: language}
	listed(o, "alarms", d.Alarms[:min(len(d.Alarms), alarmsAtFirst)], func(_ int, alarm home.Alarm) {
		// One alone is the reason already.
		if len(d.Alarms) == 1 {
			o.text(alarm.Detail)
			return
		}
		o.graded(alarm.Level, alarm.Title)
		o.under(alarm.Detail)
	})
	if len(d.Conditions) > 0 {
		o.sections = append(o.sections, Section{ID: "conditions", Title: d.ConditionsTitle})
	}
	for _, condition := range d.Conditions {
		o.item(condition.Text)
	}
	listed(o, "facts", d.Facts, func(_ int, fact assess.Fact) { o.add(Line{Label: fact.Label, Text: fact.Text}) })
	listed(o, "next", d.NextSteps, func(n int, step assess.Item) {
		o.add(Line{Mark: fmt.Sprint(n, "."), Text: step.Text})
	})
	return o.sections
}

// Heading names the home and the deposit that a decision is about.
func (s Subject) Heading(language locale.Language) string {
	if deposit := s.Shown().Deposit; deposit != "" {
		return s.Report.Home.Address + " · " + messages.Say(language, "label.deposit", nil) + " " + deposit
	}
	return s.Report.Home.Address
}
