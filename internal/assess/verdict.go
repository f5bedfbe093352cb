package assess

import (
	"slices"

	"github.com/deedcheck/deedcheck/internal/assess/pick"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/assess/wording"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/won"
)

// verdictOn takes findings that are gravest first. Every doubt raises incomplete_deed, so doubts need no test
// of their own.
func (a *assessment) verdictOn(findings []Finding) Verdict {
	v := Verdict{Findings: findings, Deposit: a.deposit}
	v.SafetyLevel, v.Headline = a.safetyLevel(findings)
	v.SafetyLabel = a.Say("verdict."+string(v.SafetyLevel), nil)
	return v
}

func (a *assessment) safetyLevel(findings []Finding) (level SafetyLevel, headline string) {
	stops := pick.Where(findings, func(f Finding) bool { return f.Level == Stop && f.ID != incompleteDeed })
	warnings := pick.Where(findings, func(f Finding) bool { return f.Level == Warn })
	switch {
	case len(stops) > 0:
		return Danger, a.headline(Danger, stops)
	case a.Incomplete():
		return Unknown, a.Say("headline.unknown", nil)
	case len(warnings) > 0:
		return Caution, a.headline(Caution, warnings)
	case a.deposit == nil:
		return Caution, a.Say("headline.no_figures", nil)
	case a.deposit.UpperBound:
		return Caution, a.deposit.UpperBoundReasons[0]
	}
	key := map[string]string{
		fromPrice: "headline.safe", fromEstimate: "headline.safe.estimate",
		fromOfficialPrice: "headline.safe.official_price",
	}[a.price.source]
	return Safe, a.Say(key, locale.Args{"deposit": a.Won(a.deposit.Amount), "price": a.Won(won.Down(a.price.value))})
}

// headline names the first finding, and says what follows from it at the tenant's stage.
func (a *assessment) headline(level SafetyLevel, findings []Finding) string {
	stage := string(a.Stage)
	if a.Void {
		stage = "void"
	}
	return locale.Sentences(a.Applicable([]wording.Conditional{
		{true, "headline.title"},
		{len(findings) > 1, "headline.more." + string(level)},
		{true, "headline." + string(level) + "." + stage},
	}, locale.Args{"title": findings[0].Title, "more": len(findings) - 1})...)
}

func (a *assessment) addNotices(report *Report) {
	report.CopyNotice = a.Say("notice.copy", locale.Args{"date": a.Date(report.CopyDate)})
	if report.CopyDate.IsZero() {
		report.CopyNotice = a.Say("notice.copy_undated", nil)
	}
	if len(a.Records) < len(a.Facts.Readings.Registries()) {
		report.CopyNotice += " " + a.Say("notice.superseded", nil)
	}
	if report.ReaderVersion < registry.Version {
		report.CopyNotice += " " + a.Say("notice.older_reader", nil)
	}
	if a.Options.LandlordName == "" {
		report.LandlordNotice = a.Say("notice.landlord", nil)
	} else if !report.LandlordChecked {
		report.LandlordNotice = a.Say("notice.landlord_unconfirmed", nil)
	}
	if slices.ContainsFunc(a.Records, func(r property.Record) bool { return r.OCR }) {
		report.OCRNotice = a.Say("notice.ocr", nil)
	}
	switch {
	case a.Options.Deposit == nil && a.price.value == 0:
		report.DepositNotice = a.Say("notice.no_figures", nil)
	case a.Options.Deposit == nil:
		report.DepositNotice = a.Say("notice.no_deposit", nil)
	case a.price.value == 0:
		report.DepositNotice = a.Say("notice.no_price", nil)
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
	}
}
