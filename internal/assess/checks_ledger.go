package assess

import (
	"slices"
	"strconv"

	"github.com/deedcheck/deedcheck/internal/document/ledger"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// The checks of the building ledger.

// ledgerFreshDays is how long a ledger without the mark is taken to show that there is none.
const ledgerFreshDays = 30

func (a *assessment) illegalBuilding() *hit {
	var evidence []Evidence
	for _, p := range a.ledgers {
		if p.Violation {
			evidence = append(evidence, p.cite(p.Cited.Violation))
		}
	}
	h := cited(evidence)
	onItsOwn := func(p givenLedger) bool { return p.Violation && p.Form != ledger.BuildingForm }
	if h != nil && !slices.ContainsFunc(a.ledgers, onItsOwn) {
		h.variant = "building"
	}
	return h
}

func (a *assessment) ledgerMismatch() *hit {
	if len(a.strayLedgers) > 0 {
		h := &hit{variant: a.strayLedgers[0].differs}
		for _, p := range a.strayLedgers {
			where := p.Cited.Address
			if p.differs == "unit" {
				where = p.Cited.Unit
			}
			h.evidence = append(h.evidence, p.cite(where))
		}
		h.evidence = append(h.evidence, a.home.citeTitle(a.home.Title.Unit))
		return h
	}
	for _, approved := range a.approvals() {
		if a.areaDiffers(approved.area) {
			area := func(size float64) string { return strconv.FormatFloat(size, 'f', -1, 64) }
			return &hit{
				variant: "area", evidence: append(approved.evidence, a.home.citeTitle(a.home.Title.Unit)),
				args:    locale.Args{"ledger": area(approved.area), "registry": area(a.home.Title.FloorArea)},
				figures: Figures{LedgerArea: approved.area, RegistryArea: a.home.Title.FloorArea},
			}
		}
	}
	return nil
}

func (a *assessment) ledgerUnclear() *hit {
	var (
		evidence []Evidence
		notes    []string
	)
	for _, p := range a.ledgers {
		if len(p.Doubts) > 0 {
			evidence = append(evidence, p.cite(nil))
		}
		for _, d := range p.Doubts {
			if note := d.In(a.lang); !slices.Contains(notes, note) {
				notes = append(notes, note)
			}
		}
	}
	h := cited(evidence)
	if h != nil {
		h.note = sentences(notes...)
	}
	return h
}

// lawfulCriterion needs both of a unit's ledgers to pass, since either may carry the mark.
func (a *assessment) lawfulCriterion() Criterion {
	clean := func(form ledger.Form) bool {
		return slices.ContainsFunc(a.ledgers, func(p givenLedger) bool {
			return p.Form == form && len(p.Doubts) == 0 && a.options.AsOf.DaysSince(p.IssuedOn) <= ledgerFreshDays
		})
	}
	const id = "lawful_building"
	switch unit, building := clean(ledger.UnitForm), clean(ledger.BuildingForm); {
	case a.illegalBuilding() != nil:
		return a.criterion(id, NotMet)
	case unit && building, clean(ledger.HouseForm) && a.home.Property.Kind == registry.Building:
		return a.criterion(id, Met)
	case unit || building:
		c := a.criterion(id, Unchecked)
		c.Detail = a.say("criterion.lawful_building.half", nil)
		return c
	}
	return a.criterion(id, Unchecked)
}
