package assess

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/deedcheck/deedcheck/internal/assess/pick"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/assess/use"
	"github.com/deedcheck/deedcheck/internal/assess/wording"
	"github.com/deedcheck/deedcheck/internal/document/readers"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// The checks of the copy itself and of its 표제부.

// copyMarked fires on a copy whose heading has the given words.
func copyMarked(what registry.Printed, words string, marked func(registry.Copy) bool) func(*assessment) *hit {
	return func(a *assessment) *hit {
		var evidence []property.Evidence
		for _, r := range a.Records {
			if marked(r.Copy) {
				evidence = append(evidence, r.CiteHeading(what, words))
			}
		}
		return cited(evidence)
	}
}

func (a *assessment) incompleteDeed() *hit {
	if !a.Incomplete() {
		return nil
	}
	h := &hit{}
	for _, r := range a.Records {
		for _, doubt := range r.Doubts {
			if e := r.Entry(doubt.Section, doubt.Rank); e != nil {
				h.evidence = pick.Add(h.evidence, r.Cite(e))
			}
		}
	}
	return h
}

// unreadPaper leaves out the files' names, which can be people's.
func (a *assessment) unreadPaper() *hit {
	h := &hit{level: Info, variant: "other"}
	var files []string
	for i, paper := range readers.All[*readers.Paper](a.Facts.Readings) {
		files = append(files, strconv.Itoa(paper.FileIndex+1))
		h.evidence = append(h.evidence,
			property.Evidence{Reading: i, Section: readers.PaperSection, Page: 1, Quote: string(readers.PaperSection)})
		if !paper.IsOther() {
			h.level, h.variant = "", ""
		}
	}
	if h.args = (locale.Args{"files": strings.Join(files, ", ")}); files == nil {
		return nil
	}
	return h
}

func (a *assessment) staleDeed() *hit {
	day := a.CopyDate()
	if day.IsZero() || day == a.Options.AsOf {
		return nil
	}
	age := a.Options.AsOf.DaysSince(day)
	h := &hit{args: locale.Args{"date": a.Date(day), "days": age, "asOf": a.Date(a.Options.AsOf)}}
	h.figures = Figures{Date: day, Days: age}
	switch {
	case age < 0:
		h.level, h.variant = Info, "later"
	case age <= property.FreshDays:
		h.level, h.variant = Info, "recent"
	}
	for _, r := range a.Records {
		if r.ViewedOn() == day {
			printed := r.ViewedAt.In(locale.Seoul).Format("2006년01월02일")
			h.evidence = append(h.evidence, r.CiteHeading(registry.DatePrinted, printed))
		}
	}
	return h
}

func (a *assessment) landOnly() *hit { return a.onTheHome(a.Main.IsLand(), nil) }

func (a *assessment) noLandRight() *hit {
	evidence := []property.Evidence{a.Main.CiteTitle(a.Main.Title.Unit)}
	switch {
	case a.OnBorrowedLand():
		return &hit{evidence: evidence, variant: "borrowed"}
	case a.LacksLandRight():
		return &hit{evidence: evidence}
	}
	return nil
}

func (a *assessment) landSeparateEntry() *hit {
	var evidence []property.Evidence
	for _, note := range a.Main.Title.SeparateLandEntries {
		evidence = append(evidence, a.Main.CiteTitle(&note))
	}
	h := cited(evidence)
	if h != nil && !a.LandMayOwe() {
		h.level, h.variant = Info, "stratum"
	}
	return h
}

func (a *assessment) multiTenantBuilding() *hit {
	if !a.MultiTenant() {
		return nil
	}
	notes := a.Applicable([]wording.Conditional{
		{a.tenantsUnknown(), "note.tenants_unknown"},
		{a.LandUnseen(), "note.land_unseen"},
		{a.onLandlordsWord(), "note.on_word"},
	}, nil)
	h := &hit{evidence: []property.Evidence{a.Main.CiteTitle(a.Use.Source)}}
	h.note = locale.Sentences(append(notes, a.sayAccounted())...)
	declared := a.DeclaredDeposits()
	switch {
	case a.LandUnseen():
	case a.Use.Homes == 1 && declared != nil && *declared == 0:
		h.level, h.variant = Info, "whole"
	case cmp.Or(a.atLow, a).coveredAsSmall():
		h.level, h.variant, h.note = Info, "covered", ""
	case a.short():
		h.variant, h.note = "small_rent", ""
	}
	return h
}

func (a *assessment) nonResidential() *hit {
	switch {
	case a.AgainstUse != nil && a.Use.Flaw == use.Commercial:
		return &hit{evidence: a.AgainstUse, variant: "ledger"}
	case a.AgainstUse != nil:
		return &hit{evidence: a.AgainstUse, variant: "ledger_mixed"}
	}
	if a.Use.Flaw == use.Housing || a.Use.Flaw == use.Unstated && a.Main.Unread(registry.TitleSection) {
		return nil
	}
	return &hit{evidence: []property.Evidence{a.Main.CiteTitle(a.Use.Source)}, variant: string(a.Use.Flaw)}
}
