package assess

import (
	"slices"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/won"
)

// verdictOn takes findings that are gravest first. Every doubt raises incomplete_deed, so doubts need no test
// of their own.
func (a *assessment) verdictOn(findings []Finding) Verdict {
	v := Verdict{Findings: findings, Deposit: a.deposit}
	v.SafetyLevel, v.Headline = a.safetyLevel(findings)
	v.SafetyLabel = a.say("verdict."+string(v.SafetyLevel), nil)
	return v
}

func (a *assessment) safetyLevel(findings []Finding) (level SafetyLevel, headline string) {
	stops := where(findings, func(f Finding) bool { return f.Level == Stop && f.ID != incompleteDeed })
	warnings := where(findings, func(f Finding) bool { return f.Level == Warn })
	switch {
	case len(stops) > 0:
		return Danger, a.headline(Danger, stops)
	case a.incomplete():
		return Unknown, a.say("headline.unknown", nil)
	case len(warnings) > 0:
		return Caution, a.headline(Caution, warnings)
	case a.deposit == nil:
		return Caution, a.say("headline.no_figures", nil)
	case a.deposit.UpperBound:
		return Caution, a.deposit.UpperBoundReasons[0]
	}
	key := map[string]string{
		fromPrice: "headline.safe", fromEstimate: "headline.safe.estimate",
		fromOfficialPrice: "headline.safe.official_price",
	}[a.price.source]
	return Safe, a.say(key, locale.Args{"deposit": a.won(a.deposit.Amount), "price": a.won(won.Down(a.price.value))})
}

// headline names the first finding, and says what follows from it at the tenant's stage.
func (a *assessment) headline(level SafetyLevel, findings []Finding) string {
	stage := string(a.stage)
	if a.void {
		stage = "void"
	}
	return sentences(a.applicable([]conditional{
		{true, "headline.title"},
		{len(findings) > 1, "headline.more." + string(level)},
		{true, "headline." + string(level) + "." + stage},
	}, locale.Args{"title": findings[0].Title, "more": len(findings) - 1})...)
}

func (a *assessment) addNotices(report *Report) {
	report.CopyNotice = a.say("notice.copy", locale.Args{"date": a.date(report.CopyDate)})
	if report.CopyDate.IsZero() {
		report.CopyNotice = a.say("notice.copy_undated", nil)
	}
	if len(a.records) < len(a.facts.Readings.Registries()) {
		report.CopyNotice += " " + a.say("notice.superseded", nil)
	}
	if report.ReaderVersion < registry.Version {
		report.CopyNotice += " " + a.say("notice.older_reader", nil)
	}
	if a.options.LandlordName == "" {
		report.LandlordNotice = a.say("notice.landlord", nil)
	} else if !report.LandlordChecked {
		report.LandlordNotice = a.say("notice.landlord_unconfirmed", nil)
	}
	if slices.ContainsFunc(a.records, func(r record) bool { return r.OCR }) {
		report.OCRNotice = a.say("notice.ocr", nil)
	}
	switch {
	case a.options.Deposit == nil && a.price.value == 0:
		report.DepositNotice = a.say("notice.no_figures", nil)
	case a.options.Deposit == nil:
		report.DepositNotice = a.say("notice.no_deposit", nil)
	case a.price.value == 0:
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

// readerVersion returns the oldest that any record was read by.
func (a *assessment) readerVersion() int {
	version := registry.Version
	for _, r := range a.records {
		version = min(version, r.ReaderVersion)
	}
	return version
}
