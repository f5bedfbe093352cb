package assess

import (
	"cmp"

	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/assess/tenancy"
	"github.com/deedcheck/deedcheck/internal/assess/use"
	"github.com/deedcheck/deedcheck/internal/market"
	"github.com/deedcheck/deedcheck/internal/won"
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
	officialEvidence []property.Evidence
	// estimate is nil without one. partial is set if some sales could not be had for it.
	estimate *market.Estimate
	partial  bool
	// inflated is set if the typed price was too far above the source to be used.
	inflated bool
}

// choosePrice takes the typed price, or else the estimate. Either gives way to evidence that it is far above.
func choosePrice(t *tenancy.Tenancy) price {
	p := price{official: won.OrZero(t.Options.OfficialPrice)}
	published := t.PublishedPrice(t.Options.AsOf)
	if published.Price > 0 && (p.official == 0 || published.Price <= p.official) {
		p.official, p.officialEvidence = min(published.Price, won.Max), published.Evidence
	}
	p.byOfficial = fraction(p.official, t.Law.Guarantee.OfficialPriceFactor)
	if m := t.Facts.Market; m != nil {
		p.estimate, p.partial = m.Estimate, m.Incomplete()
	}
	margin := inflatedPrice
	if t.Use.Kind == use.Apartment || t.Use.Kind == use.House {
		margin = inflatedOverLaggingPrice
	}
	overOfficial := func(value int64) bool { return p.byOfficial > 0 && value > fraction(p.byOfficial, margin) }

	typed := won.OrZero(t.Options.Price)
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
func (a *situation) supportingSale() int64 {
	sales := a.Main.PricedSales()
	if n := len(sales) - 1; n >= 0 && a.Within(sales[n].ReceivedOn, supportingSaleMonths) &&
		!property.IsListPrice(sales[n]) {
		return min(*sales[n].Price, won.Max)
	}
	return 0
}

// hardToPrice is about the kinds of home that have no reliable quote, whose prices frauds inflate.
func (a *situation) hardToPrice() bool {
	return a.Use.Kind == use.Villa || a.Use.Kind == use.Officetel
}

// backedPrice is as much as the evidence bears out; 0 with none.
func (a *situation) backedPrice() int64 {
	backed := cmp.Or(a.price.byOfficial, a.supportingSale())
	if backed == 0 && a.price.estimate != nil && !a.price.partial {
		return a.price.estimate.Price
	}
	return backed
}

func (a *situation) priceUnsupported() bool {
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
func (a *situation) hugsPrice() guarantorsPrice {
	quoteFirst := a.Use.Kind == use.Apartment || a.Use.Kind == use.Officetel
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
