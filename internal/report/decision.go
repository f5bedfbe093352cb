package report

import (
	"fmt"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// Page returns what follows a decision's title and reason on the page that stands alone.
func Page(d assess.Decision, language locale.Language) []Section {
	o := &outline{language: language}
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
func Heading(report assess.Report, language locale.Language) string {
	if report.Deposit == nil {
		return report.Home.Address
	}
	label := messages.Say(language, "label.deposit", nil)
	return report.Home.Address + " · " + label + " " + report.Deposit.Shown.Deposit
}

// Notices says what a decision rests on, and is always shown with it.
func Notices(report assess.Report) string {
	return locale.Sentences(report.CopyNotice, report.LandlordNotice, report.OCRNotice, report.LawNotice)
}
