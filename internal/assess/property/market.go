package property

import (
	"cmp"
	"strings"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess/use"
	"github.com/deedcheck/deedcheck/internal/market"
)

// officialPriceYears is how old a 기준일 may be. A year's figure comes out in the spring.
const officialPriceYears = 1

// ForMarket describes the home for looking it up.
func (h *Home) ForMarket() market.Home {
	home := market.Home{
		Address: h.Address, Area: h.Main.Title.FloorArea, LandArea: h.landArea(), Floor: h.Main.Title.Floor,
		Housing: map[use.Kind]market.Housing{
			use.Apartment: market.Apartment, use.Villa: market.Villa, use.Officetel: market.Officetel,
			use.House: market.House,
		}[h.Use.Kind],
	}
	for _, p := range h.Ledgers {
		home.BuiltYear = cmp.Or(home.BuiltYear, p.ApprovedOn.Year)
	}
	// A registry is usually opened within weeks of the building's approval.
	entries := h.Main.Entries
	if home.BuiltYear == 0 && len(entries) > 0 && strings.Contains(entries[0].Purpose, "보존") {
		home.BuiltYear = entries[0].ReceivedOn.Year
	}
	return home
}

// landArea is 0 unless the home is a house, and exactly its lots were read and are its owners' alone.
func (h *Home) landArea() (sum float64) {
	lots := h.Lots()
	if !h.MultiTenant() || len(lots) != h.lotCount() || len(h.LotsOfOtherOwners()) > 0 {
		return 0
	}
	for _, lot := range lots {
		if lot.Title.FloorArea == 0 {
			return 0
		}
		sum += lot.Title.FloorArea
	}
	return sum
}

// AddLedgers puts what the home's own ledgers say beside what was looked up, each with its source.
func (h *Home) AddLedgers(found *market.Market) {
	cite := func(fact market.Fact, p Ledger) {
		found.Sources = append(found.Sources, market.Source{Fact: fact, Origin: market.Ledger, Date: p.IssuedOn})
	}
	for _, p := range h.Ledgers {
		if p.Use != "" && !p.IssuedOn.IsZero() {
			cite(market.BuildingFact, p)
		}
	}
	if official := h.PublishedPrice(found.AsOf); official.From.Ledger != nil {
		found.OfficialPrice = &official.OfficialPrice
		cite(market.Official, official.From)
	}
}

// ListedPrice is a 공시가격 that the tenant did not type. from is zero unless it is in a ledger.
type ListedPrice struct {
	market.OfficialPrice
	From     Ledger
	Evidence []Evidence
}

// PublishedPrice returns the latest that holds on a day, and of two for one date the lower. It is zero if none does.
func (h *Home) PublishedPrice(asOf civil.Date) (best ListedPrice) {
	oldest := civil.Date{Year: asOf.Year - officialPriceYears, Month: 1, Day: 1}
	consider := func(p ListedPrice) {
		holds := !p.Date.Before(oldest) && !p.Date.After(asOf)
		if holds && cmp.Or(p.Date.Compare(best.Date), cmp.Compare(best.Price, p.Price)) > 0 {
			best = p
		}
	}
	for _, p := range h.Ledgers {
		for _, row := range p.Prices {
			listed := market.OfficialPrice{Price: row.Price, Date: row.Date}
			consider(ListedPrice{listed, p, []Evidence{p.Cite(row.Cited)}})
		}
	}
	if m := h.Facts.Market; m != nil && m.OfficialPrice != nil {
		consider(ListedPrice{OfficialPrice: *m.OfficialPrice})
	}
	return best
}
