package assess

import (
	"cmp"
	"math"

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
	// oldSaleShare is how much of an older one still backs an apartment's price: all but the worst of the scenarios.
	oldSaleShare = 0.7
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
	// supported is the price at which SAFE must hold, or 0 if there is none, and support is what bears it out.
	supported int64
	support   support
	// firm is set beside the low end of an estimate, and is the lowest price that is no such extreme.
	firm int64
}

type support int

const (
	// byNothing leaves the least that such a home sells for, or a part of an old sale.
	byNothing support = iota
	// byRecord is the 공시가격 or a recent sale, and byEstimate the low end of the estimate.
	byRecord
	byEstimate
)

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
	if p.estimate != nil && (typed == 0 || typed > mostBelieved(p.estimate, t.Use.Kind)) {
		p.value, p.source = p.estimate.Price, fromEstimate
	}
	// An estimate from incomplete sales must not raise the price above what it would be with none.
	doubted := overOfficial(max(typed, p.value)) || p.partial && typed == 0 && p.byOfficial > 0
	if p.value == 0 || doubted && p.byOfficial < p.value {
		p.value, p.source = p.byOfficial, fromOfficialPrice
	}
	p.inflated = typed > 0 && p.source != fromPrice
	p.findSupport(t)
	return p
}

func (p *price) findSupport(t *tenancy.Tenancy) {
	// These kinds have no reliable quote, and frauds inflate even their registered sales.
	hardToPrice := t.Use.Kind == use.Villa || t.Use.Kind == use.Officetel
	recent := saleWithin(t, supportingSaleMonths)
	p.supported, p.support = max(p.byOfficial, recent), byRecord
	if hardToPrice {
		p.supported = cmp.Or(p.byOfficial, recent)
	}
	if p.supported == 0 {
		p.supported, p.support = lowestPlausible(t), byNothing
	}
	switch e := p.estimate; {
	case e == nil:
	// Sales that could not all be had can lower the price, but not bear one out.
	case p.partial && p.support == byNothing:
		p.supported = min(p.supported, e.Low)
	case p.support == byNothing, !p.partial && t.Use.Kind == use.Apartment:
		p.supported, p.support, p.firm = e.Low, byEstimate, e.Price
	case e.Low < p.supported:
		p.supported, p.support, p.firm = e.Low, byEstimate, min(e.Price, p.supported)
	}
}

func lowestPlausible(t *tenancy.Tenancy) int64 {
	switch t.Use.Kind {
	case use.Other, use.BareLand:
		return 0
	case use.Apartment:
		if old := saleWithin(t, math.MaxInt16); old > 0 {
			return fraction(old, oldSaleShare)
		}
	default:
	}
	return t.Law.LeastPrice.Of(t.Address.Place, t.Main.Title.FloorArea)
}

// mostBelieved is the top of the estimate's range, within bounds: a tight range leaves out honest prices of better
// units, and a wide one would let in a fraud's. Honest prices of houses differ by more than any such bound.
func mostBelieved(e *market.Estimate, kind use.Kind) int64 {
	if kind == use.House {
		return max(e.High, fraction(e.Price, inflatedPrice))
	}
	return min(max(e.High, fraction(e.Price, believedOverEstimate)), fraction(e.Price, inflatedPrice))
}

// saleWithin returns the price of the last sale if it was within so many months and of this home alone, or 0.
func saleWithin(t *tenancy.Tenancy, months int) int64 {
	sales := t.Main.PricedSales()
	if n := len(sales) - 1; n >= 0 && t.Within(sales[n].ReceivedOn, months) && !property.IsListPrice(sales[n]) {
		return min(*sales[n].Price, won.Max)
	}
	return 0
}

func (a *situation) supportingSale() int64 { return saleWithin(a.Tenancy, supportingSaleMonths) }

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
		return guarantorsPrice{"HUG", a.price.value, "basis.quote", a.price.support != byNothing}
	case a.price.byOfficial > 0:
		return guarantorsPrice{"HUG", a.price.byOfficial, "basis.official", true}
	case a.supportingSale() > 0 && !quoteFirst:
		return guarantorsPrice{"HUG", a.supportingSale(), "basis.sale", true}
	}
	return guarantorsPrice{"HUG", a.price.value, "basis.typed", false}
}
