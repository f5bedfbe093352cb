// Package assess turns the facts of a home and the terms of a lease into findings, an auction payout and a verdict.
//
// It is pure: the same facts and terms always give the same report. The records' live rights are merged into
// one list of burdens, so that a mortgage on both building and land counts once. The tenant is placed among
// them, by their own dates and by the registry as it stood when they moved in (tenancy.go). The burdens and
// the deposit are run through a court auction (package auction) with the figures of package law. Each check
// then looks at that, and the gravest finding decides the verdict. What is unknown is never taken as zero: it
// is named once (unknown.go), and it rules out SAFE.
//
// docs/method.md gives the rules and their sources.
package assess

import (
	"slices"

	"github.com/deedcheck/deedcheck/internal/address"
	"github.com/deedcheck/deedcheck/internal/assess/law"
	"github.com/deedcheck/deedcheck/internal/assess/use"
	"github.com/deedcheck/deedcheck/internal/document/readers"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/market"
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

// Facts are what the documents and the look-ups say of one home.
type Facts struct {
	// Readings should have passed CheckOneProperty, which lets in another home's ledger.
	Readings readers.List
	// Market is nil if nothing was looked up.
	Market *market.Market
	// Files are those that they were read from.
	Files []File
}

// Assess reports on a lease of a home. The lease's AsOf is required, and it should have passed CheckEntries.
func Assess(facts Facts, options terms.Options) Report {
	return newAssessment(facts, options, law.Current).report()
}

// assessment is what every part of a report is worked out from.
type assessment struct {
	wording
	law     *law.Book
	facts   Facts
	options terms.Options
	// records holds the newest copy of each registry, and home the one being leased: the building or
	// unit if there is one. With no readings, home is an empty record.
	records []record
	home    record
	address address.Address
	// ledgers are the home's own, and strayLedgers those of another.
	ledgers, strayLedgers []givenLedger
	use                   use.Use
	// againstUse is set if a ledger says that the home is not, or not only, housing.
	againstUse []Evidence
	// registered are all the live burdens, and burdens those that are not the tenant's own.
	registered, burdens []burden
	tenancy
	price price

	// The rest is set by judge. sale has the known claims, and worst adds those that could yet come first.
	sale, worst *sale
	unknowns    []unknown
	guarantee   Guarantee
	// deposit is nil without a deposit and a price.
	deposit *Deposit
	// atLow is the assessment at the low end of the estimate, if there is a deposit and that is below the price.
	atLow *assessment
}

func newAssessment(facts Facts, options terms.Options, book *law.Book) *assessment {
	a := identify(facts)
	a.law, a.options = book, withDefaults(options)
	a.wording = wording{lang: a.options.Language, foreigner: options.TenantKind == terms.Foreigner}
	a.registered = a.mergeBurdens()
	a.placeTenant()
	a.price = a.choosePrice()
	return a
}

// identify begins an assessment with what the home is, which depends on no terms.
func identify(facts Facts) *assessment {
	a := &assessment{facts: facts, records: newestCopies(facts.Readings)}
	a.home = homeOf(a.records)
	a.address = address.Parse(a.home.Property.Address)
	a.use = use.Of(a.home.Reading)
	a.sortLedgers()
	a.approveUse()
	return a
}

// figure works out the sums.
func (a *assessment) figure() {
	a.sale = a.newSale()
	a.worst = a.newWorstSale()
	a.unknowns = a.findUnknowns()
	a.guarantee = a.checkGuarantee()
	if a.options.Deposit != nil && a.price.value > 0 {
		a.deposit = a.assessDeposit()
	}
}

func (a *assessment) judge() Verdict {
	a.figure()
	a.figureAtLow()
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
		Stage:           a.stage,
		CopyDate:        a.copyDate(),
		LandlordChecked: a.landlordChecked(),
		Doubts:          a.doubts(a.records),
		Home:            a.describeHome(),
		Market:          a.facts.Market.In(a.lang),
		LastSale:        a.lastSale(),
		Rights:          a.liveRights(),
		Cancelled:       a.cancelledEntries(),
		Timeline:        a.timeline(),
		NotInDeed:       a.hiddenRisks(),
		Contacts:        a.contacts(),
		Language:        a.lang,
		AsOf:            a.options.AsOf,
		RulesAsOf:       a.law.AsOf.String(),
		RuleVersion:     RuleVersion,
		ReaderVersion:   a.readerVersion(),
		Files:           append([]File{}, a.facts.Files...),
		Disclaimer:      a.say("disclaimer", nil),
	}
	report.Clauses, report.Actions = a.clauses(report.Findings), a.actions(report.Findings)
	if len(a.options.Conditions) > 0 {
		met := newAssessment(a.withConditionsMet(), a.options, a.law).judge()
		report.IfConditionsMet = &met
		if met.SafetyLevel != report.SafetyLevel {
			report.Headline += " " + a.say("headline.if_met", locale.Args{"verdict": met.SafetyLabel})
		}
	}
	report.Unanswered = a.unanswered()
	a.addNotices(&report)
	return report
}
