package property

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/address"
	"github.com/deedcheck/deedcheck/internal/assess/use"
	"github.com/deedcheck/deedcheck/internal/document/ledger"
	"github.com/deedcheck/deedcheck/internal/document/readers"
	"github.com/deedcheck/deedcheck/internal/document/registry"
)

// Cite points at a value, or at the first page if that was not read.
func (p Ledger) Cite(c *registry.Citation) Evidence {
	if c == nil {
		return Evidence{Reading: p.index, Section: ledger.Section, Page: 1, Quote: string(ledger.Section)}
	}
	return evidenceIn(p.index, c)
}

// sortLedgers keeps, of this home's, the newest of each form.
func (h *Home) sortLedgers() {
	for i, content := range readers.All[*ledger.Ledger](h.Facts.Readings) {
		p := Ledger{Ledger: content, index: i}
		p.Differs = h.differenceFrom(p.Ledger)
		n := slices.IndexFunc(h.Ledgers, func(kept Ledger) bool {
			return kept.Form == p.Form && kept.IssuedOn != p.IssuedOn && len(kept.Doubts)+len(p.Doubts) == 0
		})
		switch {
		case p.Differs != "":
			h.StrayLedgers = append(h.StrayLedgers, p)
		case n < 0:
			h.Ledgers = append(h.Ledgers, p)
		case p.IssuedOn.After(h.Ledgers[n].IssuedOn):
			h.Ledgers[n] = p
		}
	}
	// Once the right one has come, a wrong one was only a slip.
	h.StrayLedgers = slices.DeleteFunc(h.StrayLedgers, func(stray Ledger) bool {
		return slices.ContainsFunc(h.Ledgers, func(own Ledger) bool {
			placed := own.Address != "" && (own.Form != ledger.UnitForm || own.Unit != "")
			return placed && (own.Form == stray.Form || stray.Differs == "form")
		})
	})
	// The order of the files must change nothing.
	for _, ledgers := range [][]Ledger{h.Ledgers, h.StrayLedgers} {
		slices.SortStableFunc(ledgers, func(x, y Ledger) int {
			return cmp.Or(cmp.Compare(x.Differs, y.Differs), cmp.Compare(x.Form, y.Form),
				x.IssuedOn.Compare(y.IssuedOn))
		})
	}
}

// differenceFrom leaves an address that was not read to the ledger's doubts.
func (h *Home) differenceFrom(l *ledger.Ledger) string {
	home, printed, unit := h.Address, address.Parse(l.Address), address.UnitOf(registry.Compact(l.Unit))
	unit.Building = cmp.Or(unit.Building, address.BuildingNamed(l.Name))
	home.Unit.Building = cmp.Or(home.Unit.Building, address.BuildingNamed(h.buildingName()))
	onTheSite := home.InTownOf(printed) &&
		slices.ContainsFunc(printed.Lots, func(lot address.Lot) bool { return slices.Contains(h.namedLots(), lot) })
	switch divided := h.Main.IsUnit(); {
	case printed.Lot != "" && !onTheSite:
		return "address"
	case h.Main.IsLand() || l.Form == "":
	case divided == (l.Form == ledger.HouseForm):
		return "form"
	case !home.Unit.InBuilding(unit.Building):
		return "unit"
	case l.Form == ledger.UnitForm && l.Unit != "" && !h.isTheUnit(l, home.Unit, unit):
		return "unit"
	}
	return ""
}

var nameBeforeDoor = regexp.MustCompile(`\d\S* (.*?) ?제?(?:\d+|지하?\d*)층`)

// buildingName is what the heading has between the lot and the floor.
func (h *Home) buildingName() string {
	if match := nameBeforeDoor.FindStringSubmatch(h.Main.Property.Address); match != nil {
		return match[1]
	}
	return ""
}

// namedLots are those of the heading and of the land's records. "외 1필지" names no other.
func (h *Home) namedLots() []address.Lot {
	lots := slices.Clone(h.Address.Lots)
	for _, land := range h.Lots() {
		lots = append(lots, address.Parse(land.Property.Address).Lots...)
	}
	return lots
}

// isTheUnit also goes by the floor, since some buildings number each floor's doors from 1, and some documents mark
// a basement's doors with a B where others do not.
func (h *Home) isTheUnit(l *ledger.Ledger, home, printed address.Unit) bool {
	floor := h.Main.Title.Floor
	onItsFloor := slices.ContainsFunc(l.Rows, func(row ledger.Row) bool { return row.Floor == floor })
	if floor < 0 && onItsFloor {
		home.Number, printed.Number = strings.TrimPrefix(home.Number, "B"), strings.TrimPrefix(printed.Number, "B")
	}
	floorsKnown := floor != 0 && slices.ContainsFunc(l.Rows, func(row ledger.Row) bool { return row.Floor != 0 })
	return home.Is(printed) && (onItsFloor || !floorsKnown)
}

// Approval is what the building ledger says of the home itself.
type Approval struct {
	// use is empty if nothing is known, and area is 0 but for a unit.
	use      string
	Area     float64
	Evidence []Evidence
}

// Approvals lists the unit's own entries, from the upload and from 건축HUB, or else those of its floor or its house.
func (h *Home) Approvals() []Approval {
	var own, wider []Approval
	for _, p := range h.Ledgers {
		if p.Form == ledger.UnitForm && p.states(p.Use) {
			own = append(own, Approval{p.Use, p.Area, []Evidence{p.Cite(p.Cited.Use)}})
			continue
		}
		var found Approval
		if p.Form == ledger.HouseForm && p.states(p.Use) {
			found = Approval{use: p.Use, Evidence: []Evidence{p.Cite(p.Cited.Use)}}
		}
		for _, row := range p.Rows {
			if p.states(row.Use) && (p.Form == ledger.HouseForm || row.Floor != 0 && row.Floor == h.Main.Title.Floor) {
				found.use, found.Evidence = found.use+" "+row.Use, append(found.Evidence, p.Cite(row.Cited))
			}
		}
		if found.use != "" {
			wider = append(wider, found)
		}
	}
	if m := h.Facts.Market; m != nil && m.Building != nil && m.Building.Use != "" {
		fetched := Approval{use: m.Building.Use, Evidence: []Evidence{h.Main.CiteTitle(nil)}}
		if !h.Main.IsUnit() {
			return append(wider, fetched)
		}
		fetched.Area = m.Building.Area
		own = append(own, fetched)
	}
	if len(own) > 0 {
		return own
	}
	return wider
}

// states reports whether some of the ledger's words are a use. Strange ones in a doubted ledger are likelier misread.
func (p Ledger) states(words string) bool {
	return words != "" && (len(p.Doubts) == 0 || use.Known(words))
}

// approveUse lets any approval that speaks against housing have the last word.
func (h *Home) approveUse() {
	registered := h.Use
	for _, approved := range h.Approvals() {
		if h.Use = registered.Approved(approved.use); h.Use.Flaw != use.Housing {
			if alone := (use.Use{Kind: registered.Kind}).Approved(approved.use); alone.Flaw != use.Housing {
				h.AgainstUse = approved.Evidence
				return
			}
		}
	}
}

// AreaDiffers allows for rounding, and for a small store that only one of them counts.
func (h *Home) AreaDiffers(approved float64) bool {
	registered := h.Main.Title.FloorArea
	return approved > 0 && registered > 0 && math.Abs(approved-registered) > max(1, 0.03*registered)
}

// Ledger is a building ledger that was given.
type Ledger struct {
	*ledger.Ledger
	// index is its place among the readings.
	index int
	// Differs says in what it is another home's: "address", "form" or "unit". It is empty if it may be this one's.
	Differs string
}

// SetAside is a reading that says nothing of the home as it is. Why is "replaced", or how a ledger Differs.
type SetAside struct {
	Reading int    `json:"reading"`
	Why     string `json:"why"`
}

// SetAside lists those among the readings.
func (h *Home) SetAside() []SetAside {
	why := map[int]string{}
	for _, r := range h.Records {
		why[r.Index] = ""
	}
	for _, p := range slices.Concat(h.Ledgers, h.StrayLedgers) {
		why[p.index] = p.Differs
	}
	if h.Contract != nil {
		why[h.Contract.index] = ""
	}
	aside := []SetAside{}
	for i, r := range h.Facts.Readings {
		if differs, kept := why[i]; r.Kind != readers.Unread && (!kept || differs != "") {
			aside = append(aside, SetAside{i, cmp.Or(differs, "replaced")})
		}
	}
	return aside
}

// ledgerFreshDays is how long a ledger without the mark is taken to show that there is none.
const ledgerFreshDays = 30

// Lawfulness is what the ledgers show of a 위반건축물 mark. Each value also ends the key of its sentence.
type Lawfulness string

// What they may show.
const (
	Lawful    Lawfulness = "met"
	Unlawful  Lawfulness = "not_met"
	HalfShown Lawfulness = "half"
	NotShown  Lawfulness = "unchecked"
)

// Lawfulness needs both of a unit's ledgers to be fresh on the day, since either may carry the mark.
func (h *Home) Lawfulness(day civil.Date) Lawfulness {
	clean := func(form ledger.Form) bool {
		return slices.ContainsFunc(h.Ledgers, func(p Ledger) bool {
			return p.Form == form && len(p.Doubts) == 0 && day.DaysSince(p.IssuedOn) <= ledgerFreshDays
		})
	}
	switch unit, building := clean(ledger.UnitForm), clean(ledger.BuildingForm); {
	case slices.ContainsFunc(h.Ledgers, func(p Ledger) bool { return p.Violation }):
		return Unlawful
	case unit && building, clean(ledger.HouseForm) && h.Main.Property.Kind == registry.Building:
		return Lawful
	case unit || building:
		return HalfShown
	}
	return NotShown
}
