package assess

import (
	"slices"

	"github.com/deedcheck/deedcheck/internal/assess/pick"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// lawMonths is how long the tables can go unchecked before a report says so.
const lawMonths = 6

func (j judgement) level() SafetyLevel {
	switch {
	case len(j.at(Stop)) > 0:
		return Danger
	case j.Incomplete():
		return Unknown
	case len(j.at(Warn)) > 0, !j.surelyRepaid():
		return Caution
	}
	return Safe
}

// at returns the hits of a level. A doubt in the reading is no stop: it makes the verdict UNKNOWN.
func (j judgement) at(level Level) []hit {
	return pick.Where(j.hits, func(h hit) bool { return h.level == level && h.check.id != incompleteDeed })
}

// found reports whether a check gave a warning or a stop.
func (j judgement) found(id string) bool {
	return slices.ContainsFunc(j.hits, func(h hit) bool { return h.check.id == id && h.level != Info })
}

// blocked reports whether there is a stop that would stand however small the deposit.
func (j judgement) blocked() bool {
	return slices.ContainsFunc(j.hits, func(h hit) bool { return h.level == Stop && h.check.topic != aboutMoney })
}

// surelyRepaid needs no price where the deposit is safe at the least that the home can be worth.
func (a *assessment) surelyRepaid() bool {
	if a.deposit != nil {
		return !a.deposit.UpperBound
	}
	low := a.lowDeposit()
	return low != nil && !low.UpperBound && a.holdsAtLow()
}

func (j judgement) label() string { return j.Say("verdict."+string(j.level()), nil) }

func (v adviser) verdict() Verdict {
	verdict := Verdict{SafetyLevel: v.level(), SafetyLabel: v.label(), Findings: v.findings()}
	follows := titleOf(v.Wording, v.outcome(), v.Stage) + "."
	if v.met != nil {
		follows = v.Say("headline.if_met", locale.Args{"verdict": v.met.label()})
	}
	verdict.Headline = locale.Sentences(v.reason(), follows)
	if v.deposit != nil {
		verdict.Deposit = v.describeDeposit()
	}
	for n, f := range verdict.Findings {
		if f.Figures.ExpectedRecovery != nil {
			verdict.Findings[n].Figures.BreakEvenPrice = verdict.Deposit.BreakEvenPrice
		}
	}
	return verdict
}

func (j judgement) addNotices(report *Report) {
	report.CopyNotice = j.Say("notice.copy", locale.Args{"date": j.Date(report.CopyDate)})
	if report.CopyDate.IsZero() {
		report.CopyNotice = j.Say("notice.copy_undated", nil)
	}
	if len(j.Records) < len(j.Facts.Readings.Registries()) {
		report.CopyNotice += " " + j.Say("notice.superseded", nil)
	}
	if report.ReaderVersion < registry.Version {
		report.CopyNotice += " " + j.Say("notice.older_reader", nil)
	}
	if j.Options.LandlordName == "" {
		report.LandlordNotice = j.Say("notice.landlord", nil)
	} else if !report.LandlordChecked {
		report.LandlordNotice = j.Say("notice.landlord_unconfirmed", nil)
	}
	if slices.ContainsFunc(j.Records, func(r property.Record) bool { return r.OCR }) {
		report.OCRNotice = j.Say("notice.ocr", nil)
	}
	if !j.Within(j.Law.AsOf, lawMonths) {
		report.LawNotice = j.Say("notice.law", locale.Args{"date": j.Date(j.Law.AsOf), "months": lawMonths})
	}
	switch {
	case j.Options.Deposit == nil && j.price.value == 0:
		report.DepositNotice = j.Say("notice.no_figures", nil)
	case j.Options.Deposit == nil:
		report.DepositNotice = j.Say("notice.no_deposit", nil)
	case j.price.value == 0:
		report.DepositNotice = j.Say("notice.no_price", nil)
	}
}

// With returns the worse of a report's verdict and the level of a comparison, which is empty if there is none.
func (s SafetyLevel) With(changes Level) SafetyLevel {
	switch {
	case changes == Stop:
		return Danger
	case changes == Warn && s == Safe:
		return Caution
	}
	return s
}

func (a *situation) describeHome() Home {
	return Home{
		Kind: a.Use.Kind, Label: a.Say("home."+string(a.Use.Kind), nil), MultiTenant: a.MultiTenant(),
		Address: a.Main.Property.Address, FloorArea: a.Main.Title.FloorArea,
		Homes: a.printedHomes(), Accounted: a.accountedHomes(),
	}
}
