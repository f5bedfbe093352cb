// Package assess turns the facts of a home and the options of a lease into findings, an auction payout and a verdict.
//
// It is pure: the same facts and options always give the same report. Package property says what the documents show,
// and package tenancy places the tenant among the home's burdens. Those and the deposit are run through a court
// auction (package auction) with the figures of package law. Each check then looks at that, the gravest finding
// gives the verdict, and decision.go says what an adviser would do about it. What is unknown is never taken as zero:
// it is named once (unknown.go), and it rules out SAFE.
//
// docs/method.md gives the rules and their sources.
package assess

import (
	"github.com/deedcheck/deedcheck/internal/assess/law"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/assess/tenancy"
	"github.com/deedcheck/deedcheck/internal/assess/wording"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// revision is raised whenever a change to the code alters what a report says.
const revision = "15"

var (
	// RulesAsOf is the day up to which the law tables were checked.
	RulesAsOf = law.Current.AsOf.String()
	// RuleVersion changes whenever the same input could give another report.
	RuleVersion = RulesAsOf + "." + law.Current.Digest + "." + revision
)

// Assess reports on a lease of a home. The options need an AsOf, and should have passed property.CheckEntries.
func Assess(facts property.Facts, options terms.Options) Report {
	return judge(property.Of(facts, law.Current), options).report()
}

// Decide is Assess for a caller who needs only the verdict, the decision and the notices, in half the time.
func Decide(facts property.Facts, options terms.Options) Report {
	return judge(property.Of(facts, law.Current), options).decided()
}

// An assessment is built in four steps. Each has a type of its own, so none can use what a later one works out.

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
	// deposit is nil without a deposit and a price. It has the sums that a check needs, and no words.
	deposit *Deposit
	// atLow is the assessment at the price that evidence supports, if that is the lower or the only one.
	atLow *assessment
}

// judgement adds what the checks found, gravest first.
type judgement struct {
	*assessment
	hits []hit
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

// figure works out the sums at the price, and again as if the supported one had been typed.
func (o outlook) figure() *assessment {
	a := &assessment{outlook: o, guarantee: o.checkGuarantee()}
	if o.Options.Deposit != nil && o.price.value > 0 {
		a.deposit = o.assessDeposit()
	}
	if low := o.price.supported; low > 0 && (low < o.price.value || o.price.value == 0) {
		o.price.value, o.price.source = low, fromPrice
		a.atLow = o.figure()
	}
	return a
}

func judge(home *property.Home, options terms.Options) judgement {
	a := assess(home, options)
	j := judgement{a, a.runChecks()}
	// No figure may look sure beside "do not pay".
	if j.blocked() && !a.Stage.MovedIn() && !a.anyHides(aDebt|aTax|theStanding|theValue) {
		a.unknowns = append(a.unknowns, unknown{key: "unknown.stop", hides: theFuture})
		j.assessment = a.figure()
		j.hits = j.runChecks()
	}
	return j
}

func (j judgement) report() Report {
	report := j.decided()
	report.Home, report.LastSale, report.Rights = j.describeHome(), j.lastSale(), j.liveRights()
	report.Cancelled, report.Timeline, report.Unanswered = j.cancelledEntries(), j.timeline(), j.unanswered()
	report.NotInDeed, report.Contacts = j.hiddenRisks(), j.contacts()
	report.Contract = j.describeContract(report.Clauses)
	return report
}

// decided is a report without the parts that only describe.
func (j judgement) decided() Report {
	report := Report{
		Stage:           j.Stage,
		Sums:            j.saySums(),
		Short:           j.short() && !j.blocked(),
		CopyDate:        j.CopyDate(),
		LandlordChecked: j.LandlordChecked(),
		Doubts:          j.Doubts(j.Records),
		Market:          j.Facts.Market.In(j.Lang),
		Language:        j.Lang,
		AsOf:            j.Options.AsOf,
		RulesAsOf:       j.Law.AsOf.String(),
		RuleVersion:     RuleVersion,
		ReaderVersion:   j.ReaderVersion(),
		Files:           append([]property.File{}, j.Facts.Files...),
		Disclaimer:      j.Say("disclaimer", nil),
	}
	now := adviser{judgement: j, limit: j.safeDeposit()}
	deciding := now
	if len(j.Options.Conditions) > 0 {
		kept := judge(j.WithConditionsMet(), j.Options)
		met := adviser{judgement: kept, limit: kept.safeDeposit(), promised: j.promisedBurdens()}
		report.IfConditionsMet = new(met.verdict())
		// A promise can be paid for out of the balance, but cannot make it safe to put money down meanwhile.
		// Nor does it make a condition of a deal that is safe without it.
		if len(met.promised) > 0 && !j.Stage.MovedIn() && !j.blocked() && j.level() != Safe {
			deciding, now.met = met, &kept
		}
	}
	report.Verdict, report.Decision = now.verdict(), deciding.decide()
	report.Decision.SafeDeposit, report.Decision.AsPromised = now.limit, now.met != nil
	report.Actions, report.Clauses = deciding.actions(), j.clauses(report.Decision.Outcome)
	j.addNotices(&report)
	return report
}
