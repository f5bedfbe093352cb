// Package assess turns the facts of a home and the terms of a lease into findings, an auction payout and a verdict.
//
// It is pure: the same facts and terms always give the same report. The work goes in four steps.
// The readings' live rights are merged into one list of burdens, so that a mortgage on both building
// and land counts once. The burdens and the deposit are run through a court auction (package auction)
// with the figures of package law. Each check then looks at that, and the gravest finding decides the
// verdict. What is unknown is never taken as zero: it is named, and it rules out SAFE.
//
// docs/method.md gives the rules and their sources.
package assess

import (
	"slices"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess/auction"
	"github.com/deedcheck/deedcheck/internal/assess/law"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/registry"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// revision is raised whenever a change to the code alters what a report says.
const revision = "2"

var (
	// RulesAsOf is the day up to which the law tables were checked.
	RulesAsOf = law.Current.AsOf.String()
	// RuleVersion changes whenever the same input could give another report.
	RuleVersion = RulesAsOf + "." + law.Current.Digest + "." + revision
)

// Facts are what the documents say of one home.
type Facts struct {
	// Registries should have passed CheckOneProperty. Evidence cites them by index.
	Registries []registry.Reading
}

// Assess reports on a lease of a home. The lease's AsOf is required.
func Assess(facts Facts, lease terms.Terms) Report {
	return newAssessment(facts, lease, law.Current).report()
}

// assessment is what every part of a report is worked out from.
type assessment struct {
	wording
	law   *law.Book
	terms terms.Terms
	// records holds the newest copy of each registry, and home the one being leased: the building or
	// unit if there is one. With no readings, home is an empty record.
	records []record
	home    record
	// superseded is set when an older copy of one of the records was left out.
	superseded bool
	place      law.Place
	use        use
	// protection is when the tenant's 대항력 and priority begin.
	protection auction.Moment
	burdens    []burden
	sale       *sale
	// price is 0 if none was given.
	price int64
	// deposit is nil without a deposit and a price.
	deposit   *Deposit
	guarantee Guarantee
}

func newAssessment(facts Facts, lease terms.Terms, book *law.Book) *assessment {
	a := &assessment{law: book, terms: withDefaults(lease), records: newestCopies(facts.Registries)}
	a.wording = wording{lang: a.terms.Language}
	a.superseded = len(a.records) < len(facts.Registries)
	a.home = homeOf(a.records)
	a.place = law.PlaceOf(a.home.Property.Address)
	a.use = useOf(a.home.Reading)
	a.protection = a.protectionOf(a.terms.MoveInDate)
	a.burdens = a.mergeBurdens()
	switch {
	case a.terms.Price != nil:
		a.price = *a.terms.Price
	case a.terms.OfficialPrice != nil:
		a.price = fraction(*a.terms.OfficialPrice, book.Guarantee.OfficialPriceFactor)
	}
	return a
}

func (a *assessment) protectionOf(movedIn civil.Date) auction.Moment {
	return auction.ProtectionStart(movedIn, a.law.ProtectionDelay(movedIn))
}

func (a *assessment) report() Report {
	a.sale = a.newSale()
	a.guarantee = a.checkGuarantee()
	if a.terms.Deposit != nil && a.price > 0 {
		a.deposit = a.assessDeposit()
	}
	findings := a.findings()
	if a.deposit != nil {
		a.deposit.NoSafeAmount = slices.ContainsFunc(findings, stopsAnyDeposit)
		a.deposit.MaxSafeNote = a.maxSafeNote()
	}
	report := Report{
		CopyDate:        a.copyDate(),
		LandlordChecked: a.terms.LandlordName != "" && len(a.home.Owners) > 0,
		Doubts:          a.doubts(a.records),
		Home:            a.describeHome(),
		Findings:        findings,
		Deposit:         a.deposit,
		LastSale:        a.lastSale(),
		Rights:          a.liveRights(),
		Cancelled:       a.cancelledEntries(),
		Timeline:        a.timeline(),
		Clauses:         a.clauses(findings),
		NotInDeed:       a.hiddenRisks(),
		Language:        a.lang,
		AsOf:            a.terms.AsOf,
		RulesAsOf:       a.law.AsOf.String(),
		Disclaimer:      a.say("disclaimer", nil),
	}
	report.SafetyLevel, report.Headline = a.verdict(findings)
	report.SafetyLabel = a.say("verdict."+string(report.SafetyLevel), nil)
	a.addNotices(&report)
	return report
}

// verdict returns the level and its main reason. findings must be gravest first. Every doubt raises
// incomplete_deed, so doubts need no test of their own.
func (a *assessment) verdict(findings []Finding) (SafetyLevel, string) {
	var stops, warnings []Finding
	for _, finding := range findings {
		switch {
		case finding.Level == Stop && finding.ID != incompleteDeed:
			stops = append(stops, finding)
		case finding.Level == Warn:
			warnings = append(warnings, finding)
		}
	}
	switch {
	case len(stops) > 0:
		return Danger, a.headline("headline.danger", stops)
	case slices.ContainsFunc(findings, func(f Finding) bool { return f.ID == incompleteDeed }):
		return Unknown, a.say("headline.unknown", nil)
	case len(warnings) > 0:
		return Caution, a.headline("headline.caution", warnings)
	case a.deposit == nil:
		return Caution, a.say("headline.no_figures", nil)
	case a.deposit.UpperBound:
		return Caution, a.deposit.UpperBoundReasons[0]
	}
	key := "headline.safe"
	if a.terms.Price == nil {
		key = "headline.safe.official_price"
	}
	return Safe, a.say(key, locale.Args{"deposit": a.won(a.deposit.Amount), "price": a.won(a.price)})
}

func (a *assessment) headline(key string, findings []Finding) string {
	if len(findings) > 1 {
		key += ".more"
	}
	return a.say(key, locale.Args{"title": findings[0].Title, "more": len(findings) - 1})
}

func (a *assessment) addNotices(report *Report) {
	report.CopyNotice = a.say("notice.copy", locale.Args{"date": a.date(report.CopyDate)})
	if report.CopyDate.IsZero() {
		report.CopyNotice = a.say("notice.copy_undated", nil)
	}
	if a.superseded {
		report.CopyNotice += " " + a.say("notice.superseded", nil)
	}
	if slices.ContainsFunc(a.records, func(r record) bool { return r.ReaderVersion < registry.Version }) {
		report.CopyNotice += " " + a.say("notice.older_reader", nil)
	}
	if !report.LandlordChecked {
		report.LandlordNotice = a.say("notice.landlord", nil)
	}
	if slices.ContainsFunc(a.records, func(r record) bool { return r.OCR }) {
		report.OCRNotice = a.say("notice.ocr", nil)
	}
	switch {
	case a.terms.Deposit == nil && a.price == 0:
		report.DepositNotice = a.say("notice.no_figures", nil)
	case a.terms.Deposit == nil:
		report.DepositNotice = a.say("notice.no_deposit", nil)
	case a.price == 0:
		report.DepositNotice = a.say("notice.no_price", nil)
	}
}

// copyDate returns the day of the oldest copy, which is zero if any copy is undated.
func (a *assessment) copyDate() civil.Date {
	oldest := a.home.viewedOn()
	for _, r := range a.records {
		if day := r.viewedOn(); day.Before(oldest) {
			oldest = day
		}
	}
	return oldest
}
