package assess

import (
	"slices"
	"strconv"

	"github.com/deedcheck/deedcheck/internal/assess/pick"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/assess/use"
	"github.com/deedcheck/deedcheck/internal/document/ledger"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// The checks of the building ledger.

func (a *assessment) illegalBuilding() *hit {
	var evidence []property.Evidence
	for _, p := range a.Ledgers {
		if p.Violation {
			evidence = append(evidence, p.Cite(p.Cited.Violation))
		}
	}
	h := cited(evidence)
	onItsOwn := func(p property.Ledger) bool { return p.Violation && p.Form != ledger.BuildingForm }
	if h != nil && !slices.ContainsFunc(a.Ledgers, onItsOwn) {
		h.variant = "building"
	}
	if h != nil && a.Use.Kind == use.Apartment {
		h.variant = "apartment"
	}
	return h
}

func (a *assessment) ledgerMismatch() *hit {
	if len(a.StrayLedgers) > 0 {
		h := &hit{variant: a.StrayLedgers[0].Differs}
		for _, p := range a.StrayLedgers {
			where := p.Cited.Address
			if p.Differs == "unit" {
				where = p.Cited.Unit
			}
			h.evidence = append(h.evidence, p.Cite(where))
		}
		h.evidence = append(h.evidence, a.Main.CiteTitle(a.Main.Title.Unit))
		return h
	}
	for _, approved := range a.Approvals() {
		if a.AreaDiffers(approved.Area) {
			area := func(size float64) string { return strconv.FormatFloat(size, 'f', -1, 64) }
			return &hit{
				variant: "area", evidence: append(approved.Evidence, a.Main.CiteTitle(a.Main.Title.Unit)),
				args:    locale.Args{"ledger": area(approved.Area), "registry": area(a.Main.Title.FloorArea)},
				figures: Figures{LedgerArea: approved.Area, RegistryArea: a.Main.Title.FloorArea},
			}
		}
	}
	return nil
}

func (a *assessment) ledgerUnclear() *hit {
	var evidence []property.Evidence
	var notes []string
	for _, p := range a.Ledgers {
		if len(p.Doubts) > 0 {
			evidence = append(evidence, p.Cite(nil))
		}
		for _, d := range p.Doubts {
			notes = pick.Add(notes, d.In(a.Lang))
		}
	}
	if evidence == nil {
		return nil
	}
	return &hit{evidence: evidence, note: locale.Sentences(notes...)}
}
