package assess

import (
	"cmp"
	"strings"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess/use"
	"github.com/deedcheck/deedcheck/internal/market"
)

// officialPriceYears is how old a 기준일 may be. A year's figure comes out in the spring.
const officialPriceYears = 1

// MarketHome returns the home that the facts describe, for looking it up.
func MarketHome(facts Facts) market.Home {
	a := identify(facts)
	home := market.Home{
		Address: a.address, Area: a.home.Title.FloorArea, Floor: a.home.Title.Floor,
		Housing: map[use.Kind]market.Housing{
			use.Apartment: market.Apartment, use.Villa: market.Villa, use.Officetel: market.Officetel,
			use.House: market.House,
		}[a.use.Kind],
	}
	for _, p := range a.ledgers {
		home.BuiltYear = cmp.Or(home.BuiltYear, p.ApprovedOn.Year)
	}
	// A registry is usually opened within weeks of the building's approval.
	entries := a.home.Entries
	if home.BuiltYear == 0 && len(entries) > 0 && strings.Contains(entries[0].Purpose, "보존") {
		home.BuiltYear = entries[0].ReceivedOn.Year
	}
	return home
}

// AddLedgers puts what the home's own ledgers say beside what was looked up, each with its source.
func AddLedgers(facts Facts, found *market.Market) {
	facts.Market = found
	a := identify(facts)
	cite := func(fact market.Fact, p givenLedger) {
		found.Sources = append(found.Sources, market.Source{Fact: fact, Origin: market.Ledger, Date: p.IssuedOn})
	}
	for _, p := range a.ledgers {
		if p.Use != "" && !p.IssuedOn.IsZero() {
			cite(market.BuildingFact, p)
		}
	}
	if official := a.publishedPrice(found.AsOf); official.from.Ledger != nil {
		found.OfficialPrice = &official.OfficialPrice
		cite(market.Official, official.from)
	}
}

// publishedPrice is a 공시가격 that the tenant did not type. from is zero unless it is in a ledger.
type publishedPrice struct {
	market.OfficialPrice
	from     givenLedger
	evidence []Evidence
}

// publishedPrice returns the latest that holds on a day, and of two for one date the lower. It is zero if none does.
func (a *assessment) publishedPrice(asOf civil.Date) (best publishedPrice) {
	oldest := civil.Date{Year: asOf.Year - officialPriceYears, Month: 1, Day: 1}
	consider := func(p publishedPrice) {
		holds := !p.Date.Before(oldest) && !p.Date.After(asOf)
		if holds && cmp.Or(p.Date.Compare(best.Date), cmp.Compare(best.Price, p.Price)) > 0 {
			best = p
		}
	}
	for _, p := range a.ledgers {
		for _, row := range p.Prices {
			listed := market.OfficialPrice{Price: row.Price, Date: row.Date}
			consider(publishedPrice{listed, p, []Evidence{p.cite(row.Cited)}})
		}
	}
	if m := a.facts.Market; m != nil && m.OfficialPrice != nil {
		consider(publishedPrice{OfficialPrice: *m.OfficialPrice})
	}
	return best
}
