package assess

import (
	"cmp"
	"strings"

	"github.com/deedcheck/deedcheck/internal/assess/use"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/market"
)

// The values of Deposit.PriceSource.
const (
	fromPrice         = "price"
	fromEstimate      = "estimate"
	fromOfficialPrice = "officialPrice"
)

const (
	// A 거래가액 backs a price until it is this old, as it does for HUG.
	supportingSaleMonths = 12
	// inflatedPrice is the multiple of the evidence above which a price is suspect.
	inflatedPrice = 1.3
	// believedOverEstimate is the multiple of an estimate up to which none is.
	believedOverEstimate = 1.15
	// The 공시가격 of an apartment or a house can lag further behind its market.
	inflatedOverLaggingPrice = 1.6
)

// price is what the home is taken to be worth.
type price struct {
	// value is 0 if there is none.
	value  int64
	source string
	// official is the 공시가격 and byOfficial the value that it gives; 0 without one.
	official, byOfficial int64
	// officialEvidence is set if that was read in a ledger.
	officialEvidence []Evidence
	// estimate is nil without one. partial is set if some sales could not be had for it.
	estimate *market.Estimate
	partial  bool
	// inflated is set if the typed price was too far above the source to be used.
	inflated bool
}

// choosePrice takes the typed price, or else the estimate. Either gives way to evidence that it is far above.
func (a *assessment) choosePrice() price {
	p := price{official: orZero(a.options.OfficialPrice)}
	published := a.publishedPrice(a.options.AsOf)
	if published.Price > 0 && (p.official == 0 || published.Price <= p.official) {
		p.official, p.officialEvidence = min(published.Price, maxSum), published.evidence
	}
	p.byOfficial = fraction(p.official, a.law.Guarantee.OfficialPriceFactor)
	if m := a.facts.Market; m != nil {
		p.estimate, p.partial = m.Estimate, m.Incomplete()
	}
	margin := inflatedPrice
	if a.use.Kind == use.Apartment || a.use.Kind == use.House {
		margin = inflatedOverLaggingPrice
	}
	overOfficial := func(value int64) bool { return p.byOfficial > 0 && value > fraction(p.byOfficial, margin) }

	typed := orZero(a.options.Price)
	p.value, p.source = typed, fromPrice
	if p.estimate != nil && (typed == 0 || typed > mostBelieved(p.estimate)) {
		p.value, p.source = p.estimate.Price, fromEstimate
	}
	// An estimate from incomplete sales must not raise the price above what it would be with none.
	doubted := overOfficial(max(typed, p.value)) || p.partial && typed == 0 && p.byOfficial > 0
	if p.value == 0 || doubted && p.byOfficial < p.value {
		p.value, p.source = p.byOfficial, fromOfficialPrice
	}
	p.inflated = typed > 0 && p.source != fromPrice
	return p
}

// mostBelieved is the top of the estimate's range, within bounds: a tight range leaves out honest prices of better
// units, and a wide one would let in a fraud's.
func mostBelieved(e *market.Estimate) int64 {
	return min(max(e.High, fraction(e.Price, believedOverEstimate)), fraction(e.Price, inflatedPrice))
}

// supportingSale returns the price of a sale that is recent enough to go by, or 0.
func (a *assessment) supportingSale() int64 {
	sales := a.home.pricedSales()
	if n := len(sales) - 1; n >= 0 && a.within(sales[n].ReceivedOn, supportingSaleMonths) && !isListPrice(sales[n]) {
		return min(*sales[n].Price, maxSum)
	}
	return 0
}

// isListPrice reports whether a 거래가액 comes from a 매매목록, and so may cover other homes too.
func isListPrice(e *registry.Entry) bool {
	return strings.Contains(registry.Compact(e.Details), "매매목록")
}

// hardToPrice is about the kinds of home that have no reliable quote, whose prices frauds inflate.
func (a *assessment) hardToPrice() bool {
	return a.use.Kind == use.Villa || a.use.Kind == use.Officetel
}

// backedPrice is as much as the evidence bears out; 0 with none.
func (a *assessment) backedPrice() int64 {
	backed := cmp.Or(a.price.byOfficial, a.supportingSale())
	if backed == 0 && a.price.estimate != nil && !a.price.partial {
		return a.price.estimate.Price
	}
	return backed
}

func (a *assessment) priceUnsupported() bool {
	if p := a.price; p.source == fromEstimate && p.partial {
		// Without the estimate there would be no price to judge by, whatever the registry's last sale was.
		return p.byOfficial == 0
	}
	return a.hardToPrice() && a.price.value > 0 && a.backedPrice() == 0
}

// guarantorsPrice is what a guarantor takes the home to be worth. One that is not surely taken can fail its tests,
// but cannot pass them.
type guarantorsPrice struct {
	guarantor string
	value     int64
	// basis is the key of its name.
	basis string
	taken bool
}

// hugsPrice follows HUG's order as far as the facts go.
func (a *assessment) hugsPrice() guarantorsPrice {
	quoteFirst := a.use.Kind == use.Apartment || a.use.Kind == use.Officetel
	switch {
	case quoteFirst && a.price.source == fromPrice:
		return guarantorsPrice{"HUG", a.price.value, "basis.quote", !a.priceUnsupported()}
	case a.price.byOfficial > 0:
		return guarantorsPrice{"HUG", a.price.byOfficial, "basis.official", true}
	case a.supportingSale() > 0 && !quoteFirst:
		return guarantorsPrice{"HUG", a.supportingSale(), "basis.sale", true}
	}
	return guarantorsPrice{"HUG", a.price.value, "basis.typed", false}
}
