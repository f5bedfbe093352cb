// Package assess turns the facts of a home and the options of a lease into findings, an auction payout and a verdict.
//
// It is pure: the same facts and options always give the same report. Package property says what the documents show,
// and package tenancy places the tenant among the home's burdens. Those and the deposit are run through a court
// auction (package auction) with the figures of package law. Each check then looks at that, and the gravest finding
// decides the verdict. What is unknown is never taken as zero: it is named once (unknown.go), and it rules out SAFE.
//
// docs/method.md gives the rules and their sources.
package assess

import (
	"slices"

	"github.com/deedcheck/deedcheck/internal/assess/law"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/assess/tenancy"
	"github.com/deedcheck/deedcheck/internal/assess/wording"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// revision is raised whenever a change to the code alters what a report says.
const revision = "10"

var (
	// RulesAsOf is the day up to which the law tables were checked.
	RulesAsOf = law.Current.AsOf.String()
	// RuleVersion changes whenever the same input could give another report.
	RuleVersion = RulesAsOf + "." + law.Current.Digest + "." + revision
)

// Assess reports on a lease of a home. The options need an AsOf, and should have passed property.CheckEntries.
func Assess(facts property.Facts, options terms.Options) Report {
	return assess(property.Of(facts, law.Current), options).report()
}

// An assessment is built in three steps. Each has a type of its own, so none can use what a later one works out.

// situation is the home, the tenant's place in it and the price.
type situation struct {
	*tenancy.Tenancy
	wording.Wording
	price price
}

// outlook adds an auction. sale has the known claims, and worst adds those that could yet come first.
type outlook struct {
	situation
	sale, worst *sale
	unknowns    []unknown
}

// assessment adds the figures, and is what the checks look at.
type assessment struct {
	outlook
	guarantee Guarantee
	// deposit is nil without a deposit and a price.
	deposit *Deposit
	// atLow is the assessment at the low end of the estimate, if there is a deposit and that is below the price.
	atLow *assessment
}

func newSituation(home *property.Home, options terms.Options) situation {
	tenant := tenancy.Of(home, options)
	return situation{Tenancy: tenant, Wording: wording.For(tenant.Options), price: choosePrice(tenant)}
}

func assess(home *property.Home, options terms.Options) *assessment {
	s := newSituation(home, options)
	known := s.newSale()
	return outlook{situation: s, sale: known, worst: s.newWorstSale(known), unknowns: s.findUnknowns()}.figure()
}

// figure works out the sums at the price, and again as if the low end of the estimate had been typed.
func (o outlook) figure() *assessment {
	a := &assessment{outlook: o, guarantee: o.checkGuarantee()}
	if o.Options.Deposit == nil || o.price.value == 0 {
		return a
	}
	a.deposit = o.assessDeposit(a.guarantee)
	if estimate := o.price.estimate; estimate != nil && estimate.Low < o.price.value {
		o.price.value, o.price.source = estimate.Low, fromPrice
		a.atLow = o.figure()
		a.deposit.AtLow = a.atLow.deposit.asLowOf(a.price.value)
	}
	return a
}

func (a *assessment) judge() Verdict {
	hits := a.runChecks()
	if a.deposit != nil {
		a.deposit.NoSafeAmount = len(a.unknowns) > 0 || slices.ContainsFunc(hits, stopsAnyDeposit)
		a.deposit.MaxSafeNote = a.maxSafeNote()
	}
	return a.verdictOn(a.findings(hits))
}

func (a *assessment) report() Report {
	report := Report{
		Verdict:         a.judge(),
		Stage:           a.Stage,
		CopyDate:        a.CopyDate(),
		LandlordChecked: a.LandlordChecked(),
		Doubts:          a.Doubts(a.Records),
		Home:            a.describeHome(),
		Market:          a.Facts.Market.In(a.Lang),
		LastSale:        a.lastSale(),
		Rights:          a.liveRights(),
		Cancelled:       a.cancelledEntries(),
		Timeline:        a.timeline(),
		NotInDeed:       a.hiddenRisks(),
		Contacts:        a.contacts(),
		Language:        a.Lang,
		AsOf:            a.Options.AsOf,
		RulesAsOf:       a.Law.AsOf.String(),
		RuleVersion:     RuleVersion,
		ReaderVersion:   a.ReaderVersion(),
		Files:           append([]property.File{}, a.Facts.Files...),
		Disclaimer:      a.Say("disclaimer", nil),
	}
	report.Clauses, report.Actions = a.clauses(report.Findings), a.actions(report.Findings)
	if len(a.Options.Conditions) > 0 {
		met := assess(a.WithConditionsMet(), a.Options).judge()
		report.IfConditionsMet = &met
		if met.SafetyLevel != report.SafetyLevel {
			report.Headline += " " + a.Say("headline.if_met", locale.Args{"verdict": met.SafetyLabel})
		}
	}
	report.Unanswered = a.unanswered()
	a.addNotices(&report)
	return report
}
