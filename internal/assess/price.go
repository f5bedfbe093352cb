package assess

import (
	"cmp"
	"strings"

	"github.com/deedcheck/deedcheck/internal/assess/use"
	"github.com/deedcheck/deedcheck/internal/registry"
)

// The values of Deposit.PriceSource.
const (
	fromPrice         = "price"
	fromOfficialPrice = "officialPrice"
)

const (
	// A 거래가액 backs a price until it is this old, as it does for HUG.
	supportingSaleMonths = 12
	// inflatedPrice is the multiple of the evidence above which a price is suspect.
	inflatedPrice = 1.3
	// The 공시가격 of an apartment or a house can lag further behind its market.
	inflatedOverLaggingPrice = 1.6
)

// price is what the home is taken to be worth.
type price struct {
	// value is 0 if none was given.
	value  int64
	source string
	// byOfficial is the value that the 공시가격 gives; 0 without one.
	byOfficial int64
	// inflated is set if the typed price was too far above that to be used.
	inflated bool
}

func (a *assessment) choosePrice() price {
	p := price{value: orZero(a.terms.Price), source: fromPrice}
	p.byOfficial = fraction(orZero(a.terms.OfficialPrice), a.law.Guarantee.OfficialPriceFactor)
	margin := inflatedPrice
	if a.use.Kind == use.Apartment || a.use.Kind == use.House {
		margin = inflatedOverLaggingPrice
	}
	p.inflated = p.byOfficial > 0 && p.value > fraction(p.byOfficial, margin)
	if p.value == 0 || p.inflated {
		p.value, p.source = p.byOfficial, fromOfficialPrice
	}
	return p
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
func (a *assessment) backedPrice() int64 { return cmp.Or(a.price.byOfficial, a.supportingSale()) }

func (a *assessment) priceUnsupported() bool {
	return a.hardToPrice() && a.price.value > 0 && a.backedPrice() == 0
}

// guarantorsPrice follows HUG's order as far as the facts go, and returns the key of the price's name. A
// price that HUG would not take can fail its tests, but cannot pass them.
func (a *assessment) guarantorsPrice() (value int64, basis string, taken bool) {
	quoteFirst := a.use.Kind == use.Apartment || a.use.Kind == use.Officetel
	switch {
	case quoteFirst && a.price.source == fromPrice:
		return a.price.value, "basis.quote", !a.priceUnsupported()
	case a.price.byOfficial > 0:
		return a.price.byOfficial, "basis.official", true
	case a.supportingSale() > 0 && !quoteFirst:
		return a.supportingSale(), "basis.sale", true
	}
	return a.price.value, "basis.typed", false
}
