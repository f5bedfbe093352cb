package assess

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/deedcheck/deedcheck/internal/address"
	"github.com/deedcheck/deedcheck/internal/assess/use"
	"github.com/deedcheck/deedcheck/internal/document/ledger"
	"github.com/deedcheck/deedcheck/internal/document/readers"
	"github.com/deedcheck/deedcheck/internal/document/registry"
)

// givenLedger is a building ledger that was given.
type givenLedger struct {
	*ledger.Ledger
	// index is its place among the readings.
	index int
	// differs says in what it is another home's: "address", "form" or "unit". It is empty if it may be this one's.
	differs string
}

func (p givenLedger) cite(c *registry.Citation) Evidence {
	if c == nil {
		return Evidence{Reading: p.index, Section: ledger.Section, Page: 1, Quote: string(ledger.Section)}
	}
	return evidenceIn(p.index, c)
}

// sortLedgers keeps, of this home's, the newest of each form.
func (a *assessment) sortLedgers() {
	for i, content := range readers.All[*ledger.Ledger](a.facts.Readings) {
		p := givenLedger{Ledger: content, index: i}
		p.differs = a.differenceFrom(p.Ledger)
		n := slices.IndexFunc(a.ledgers, func(kept givenLedger) bool {
			return kept.Form == p.Form && kept.IssuedOn != p.IssuedOn && len(kept.Doubts)+len(p.Doubts) == 0
		})
		switch {
		case p.differs != "":
			a.strayLedgers = append(a.strayLedgers, p)
		case n < 0:
			a.ledgers = append(a.ledgers, p)
		case p.IssuedOn.After(a.ledgers[n].IssuedOn):
			a.ledgers[n] = p
		}
	}
}

// differenceFrom leaves an address that was not read to the ledger's doubts.
func (a *assessment) differenceFrom(l *ledger.Ledger) string {
	home, printed, unit := a.address, address.Parse(l.Address), address.UnitOf(registry.Compact(l.Unit))
	unit.Building = cmp.Or(unit.Building, address.BuildingOf(l.Name))
	onTheSite := home.InTownOf(printed) && (home.More > 0 || slices.Contains(home.Lots, printed.Lots[0]))
	switch divided := a.home.Property.Kind == registry.Unit; {
	case printed.Lot != "" && !onTheSite:
		return "address"
	case a.home.isLand() || l.Form == "":
	case divided == (l.Form == ledger.HouseForm):
		return "form"
	case !home.Unit.InBuilding(unit.Building):
		return "unit"
	case l.Form == ledger.UnitForm && l.Unit != "" && !a.isTheUnit(l, home.Unit, unit):
		return "unit"
	}
	return ""
}

// isTheUnit also goes by the floor, since some buildings number each floor's doors from 1, and some papers mark
// a basement's doors with a B where others do not.
func (a *assessment) isTheUnit(l *ledger.Ledger, home, printed address.Unit) bool {
	floor := a.home.Title.Floor
	onItsFloor := slices.ContainsFunc(l.Rows, func(row ledger.Row) bool { return row.Floor == floor })
	if floor < 0 && onItsFloor {
		home.Number, printed.Number = strings.TrimPrefix(home.Number, "B"), strings.TrimPrefix(printed.Number, "B")
	}
	floorsKnown := floor != 0 && slices.ContainsFunc(l.Rows, func(row ledger.Row) bool { return row.Floor != 0 })
	return home.Is(printed) && (onItsFloor || !floorsKnown)
}

// approval is what the building ledger says of the home itself.
type approval struct {
	// use is empty if nothing is known, and area is 0 but for a unit.
	use      string
	area     float64
	evidence []Evidence
}

// approvals lists the unit's own entries, from the upload and from 건축HUB, or else those of its floor or its house.
func (a *assessment) approvals() []approval {
	var own, wider []approval
	for _, p := range a.ledgers {
		if p.Form == ledger.UnitForm && p.Use != "" {
			own = append(own, approval{p.Use, p.Area, []Evidence{p.cite(p.Cited.Use)}})
			continue
		}
		var found approval
		if p.Form == ledger.HouseForm && p.Use != "" {
			found = approval{use: p.Use, evidence: []Evidence{p.cite(p.Cited.Use)}}
		}
		for _, row := range p.Rows {
			if p.Form == ledger.HouseForm || row.Floor != 0 && row.Floor == a.home.Title.Floor {
				found.use, found.evidence = found.use+" "+row.Use, append(found.evidence, p.cite(row.Cited))
			}
		}
		if found.use != "" {
			wider = append(wider, found)
		}
	}
	if m := a.facts.Market; m != nil && m.Building != nil && m.Building.Use != "" {
		fetched := approval{use: m.Building.Use, evidence: []Evidence{a.home.citeTitle(nil)}}
		if a.home.Property.Kind != registry.Unit {
			return append(wider, fetched)
		}
		fetched.area = m.Building.Area
		own = append(own, fetched)
	}
	if len(own) > 0 {
		return own
	}
	return wider
}

// approveUse lets any approval that speaks against housing have the last word.
func (a *assessment) approveUse() {
	registered := a.use
	for _, approved := range a.approvals() {
		if a.use = registered.Approved(approved.use); a.use.Flaw != use.Housing {
			if alone := (use.Use{Kind: registered.Kind}).Approved(approved.use); alone.Flaw != use.Housing {
				a.againstUse = approved.evidence
				return
			}
		}
	}
}

// areaDiffers allows for rounding, and for a small store that only one of them counts.
func (a *assessment) areaDiffers(approved float64) bool {
	registered := a.home.Title.FloorArea
	return approved > 0 && registered > 0 && math.Abs(approved-registered) > max(1, 0.03*registered)
}
