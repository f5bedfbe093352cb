package assess

import (
	"slices"

	"github.com/deedcheck/deedcheck/internal/assess/use"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// The checks of the copy itself and of its 표제부.

// freshDays is how old a copy may be before its age is a warning.
const freshDays = 7

// copyMarked fires on a copy whose heading has the given words.
func copyMarked(words string, marked func(registry.Copy) bool) func(*assessment) *hit {
	return func(a *assessment) *hit {
		var evidence []Evidence
		for _, r := range a.records {
			if marked(r.Copy) {
				evidence = append(evidence, r.citeHeading(words))
			}
		}
		return cited(evidence)
	}
}

// incomplete does not rest on the reader's doubts alone: a record with no owner or no date was not
// read whole. The land under a unit is the exception, since 대지권 takes the place of its owners.
func (a *assessment) incomplete() bool {
	return len(a.home.Owners) == 0 || slices.ContainsFunc(a.records, func(r record) bool {
		return len(r.Doubts) > 0 || r.ViewedAt.IsZero() || len(r.Owners) == 0 && a.home.Title.LandRight == nil
	})
}

func (a *assessment) incompleteDeed() *hit {
	if !a.incomplete() {
		return nil
	}
	h := &hit{}
	for _, r := range a.records {
		for _, doubt := range r.Doubts {
			if e := r.entry(doubt.Section, doubt.Rank); e != nil && !slices.Contains(h.evidence, r.cite(e)) {
				h.evidence = append(h.evidence, r.cite(e))
			}
		}
	}
	return h
}

func (a *assessment) staleDeed() *hit {
	day := a.copyDate()
	if day.IsZero() || day == a.options.AsOf {
		return nil
	}
	age := a.options.AsOf.DaysSince(day)
	h := &hit{args: locale.Args{"date": a.date(day), "days": age, "asOf": a.date(a.options.AsOf)}}
	h.figures = Figures{Date: day, Days: age}
	switch {
	case age < 0:
		h.level, h.variant = Info, "later"
	case age <= freshDays:
		h.level, h.variant = Info, "recent"
	}
	for _, r := range a.records {
		if r.viewedOn() == day {
			h.evidence = append(h.evidence, r.citeHeading(r.ViewedAt.In(locale.Seoul).Format("2006년01월02일")))
		}
	}
	return h
}

func (a *assessment) landOnly() *hit {
	if !a.home.isLand() {
		return nil
	}
	return cited([]Evidence{a.home.citeTitle(nil)})
}

func (a *assessment) noLandRight() *hit {
	evidence := []Evidence{a.home.citeTitle(a.home.Title.Unit)}
	switch {
	case a.onBorrowedLand():
		return &hit{evidence: evidence, variant: "borrowed"}
	case a.home.Property.Kind == registry.Unit && a.home.Title.LandRight == nil &&
		!a.home.unread(registry.TitleSection):
		return &hit{evidence: evidence}
	}
	return nil
}

func (a *assessment) landSeparateEntry() *hit {
	var evidence []Evidence
	for _, note := range a.home.Title.SeparateLandEntries {
		evidence = append(evidence, a.home.citeTitle(&note))
	}
	return cited(evidence)
}

func (a *assessment) multiTenantBuilding() *hit {
	if !a.multiTenant() {
		return nil
	}
	notes := a.applicable([]conditional{
		{a.tenantsUnknown(), "note.tenants_unknown"},
		{a.landUnseen(), "note.land_unseen"},
	}, nil)
	return &hit{evidence: []Evidence{a.home.citeTitle(a.use.Source)}, note: sentences(notes...)}
}

func (a *assessment) nonResidential() *hit {
	switch {
	case a.againstUse != nil && a.use.Flaw == use.Commercial:
		return &hit{evidence: a.againstUse, variant: "ledger"}
	case a.againstUse != nil:
		return &hit{evidence: a.againstUse, variant: "ledger_mixed"}
	}
	if a.use.Flaw == use.Housing || a.use.Flaw == use.Unstated && a.home.unread(registry.TitleSection) {
		return nil
	}
	return &hit{evidence: []Evidence{a.home.citeTitle(a.use.Source)}, variant: string(a.use.Flaw)}
}
