// Package analysis is the one pipeline from a home's files to its report: read, look up, assess, explain. It has no
// store. A job's activities call a step each, and package casefile keeps what passes between them. The commands that
// need no server call Run.
package analysis

import (
	"context"
	"errors"
	"slices"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/law"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/explain"
	"github.com/deedcheck/deedcheck/internal/explain/model"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/market"
	"github.com/deedcheck/deedcheck/internal/refusal"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// Run takes one home's files as far as there is something to explain. Whatever is wrong with them, or with an entry
// that the options name, comes back as a *refusal.Error. The options must have been resolved.
func Run(
	ctx context.Context, paths []string, password string, options terms.Options, find Finder,
) (explain.Case, error) {
	facts, err := ReadFiles(ctx, paths, password)
	if err == nil {
		facts.Market, err = LookUp(ctx, find, facts, options.AsOf)
	}
	if err == nil {
		err = CheckEntries(facts, options)
	}
	if err != nil {
		return explain.Case{}, err
	}
	return Assess(facts, options), nil
}

// Finder says what is known outside a home's documents of its price and its building on a day.
type Finder func(context.Context, market.Home, civil.Date) (market.Market, error)

// FindNothing is the Finder that asks nobody.
func FindNothing(_ context.Context, _ market.Home, asOf civil.Date) (market.Market, error) {
	return market.Market{AsOf: asOf}, nil
}

// LookUp returns what a Finder knows of a home, with what its ledgers add.
func LookUp(ctx context.Context, find Finder, facts property.Facts, asOf civil.Date) (*market.Market, error) {
	asked := property.Of(facts, law.Current).ForMarket()
	found, err := find(ctx, asked, asOf)
	facts.Market = &found
	home := property.Of(facts, law.Current)
	// 건축HUB may know the home as another kind, whose sales are then the ones to go by.
	if approved := home.ForMarket(); err == nil && approved.Housing != asked.Housing && approved.Housing != "" {
		found, err = find(ctx, approved, asOf)
	}
	home.AddLedgers(&found)
	return &found, err
}

// CheckEntries refuses options that name an entry which the registry lacks.
func CheckEntries(facts property.Facts, options terms.Options) error {
	if wrong, ok := errors.AsType[*terms.FieldError](property.CheckEntries(facts, options)); ok {
		return &refusal.Error{Code: job.CodeEntryNotFound, Message: wrong.Message()}
	}
	return nil
}

// Assess judges the facts.
func Assess(facts property.Facts, options terms.Options) explain.Case {
	return explain.Case{Facts: facts, Options: options, Report: assess.Assess(facts, options)}
}

// Translate writes a report again in the language of the options, from the facts that it was made of. The wording
// is the built-in one, but a model's concerns stay as they were written, and so does the verdict that they raised.
//
// It reports false if today's rules would judge otherwise: a change of language must not change the answer.
func Translate(original explain.Report, facts property.Facts, options terms.Options) (explain.Report, bool) {
	c := Assess(facts, options)
	was := original.Explanation
	if was.RaisedVerdict && c.Report.SafetyLevel == assess.Safe {
		c.RaiseVerdict(was.Concerns[0])
	}
	if original.Decision.Outcome != c.Report.Decision.Outcome || !agree(&original.Verdict, &c.Report.Verdict) ||
		!agree(original.IfConditionsMet, c.Report.IfConditionsMet) {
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
