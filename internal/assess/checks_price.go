package assess

import (
	"slices"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/won"
)

// The checks of the price, against all the evidence that there is.

const (
	// A 거래가액 is compared with the deposit, and with the price, until it is this old.
	depositComparisonMonths = 36
	priceComparisonMonths   = 24

	// Sums beyond these are more likely a slip of the unit than true.
	leastJeonse, leastMonthlyDeposit, leastPrice = 5_000_000, 100_000, 10_000_000
	mostPerSquareMetre                           = 150_000_000
	mostOverLastSale, mostOverPrice              = 8, 5
)

// purchaseHit fires on the latest 거래가액 of the given months that is suspicious.
func (a *assessment) purchaseHit(months int, suspicious func(paid int64) bool) *hit {
	for _, e := range slices.Backward(a.home.pricedSales()) {
		if paid := min(*e.Price, maxSum); a.within(e.ReceivedOn, months) && suspicious(paid) {
			return &hit{evidence: []Evidence{a.home.cite(e)}, args: locale.Args{
				"date": a.date(e.ReceivedOn), "paid": a.won(paid), "deposit": a.won(orZero(a.terms.Deposit)),
				"price": a.won(won.Down(a.price.value)),
				"ratio": locale.Percent(float64(a.price.value) / float64(paid)),
			}}
		}
	}
	return nil
}

func (a *assessment) depositOverPurchase() *hit {
	return a.purchaseHit(depositComparisonMonths, func(paid int64) bool { return orZero(a.terms.Deposit) >= paid })
}

func (a *assessment) priceOverPurchase() *hit {
	return a.purchaseHit(priceComparisonMonths, func(paid int64) bool {
		return a.price.value > fraction(paid, inflatedPrice)
	})
}

func (a *assessment) priceInflated() *hit {
	typed, official := orZero(a.terms.Price), orZero(a.terms.OfficialPrice)
	if !a.price.inflated {
		return nil
	}
	return a.onTheHome(true, locale.Args{
		"typed": a.won(typed), "official": a.won(official), "ratio": locale.Percent(float64(typed) / float64(official)),
		"price": a.won(won.Down(a.price.value)), "factor": locale.Percent(a.law.Guarantee.OfficialPriceFactor),
	})
}

func (a *assessment) unsupportedPrice() *hit {
	args := locale.Args{"price": a.won(a.price.value)}
	d, backed := a.deposit, a.backedPrice()
	if !a.hardToPrice() || backed == 0 || d == nil || d.Shortfall > 0 {
		return a.onTheHome(a.priceUnsupported(), args)
	}
	// A price within the margin is used, but the deposit must not depend on the part that nothing backs.
	recovery := a.sale.recovery(fraction(backed, d.AuctionRate), d.Amount)
	if backed >= d.Price || recovery == d.Amount {
		return nil
	}
	_, shortfall := won.Split(d.Amount, recovery)
	args["backed"], args["shortfall"] = a.won(won.Down(backed)), a.won(shortfall)
	return &hit{evidence: []Evidence{a.home.citeTitle(nil)}, args: args, variant: "in_part"}
}

func (a *assessment) implausibleTerms() *hit {
	deposit, price, area := a.terms.Deposit, a.price.value, a.home.Title.FloorArea
	tooSmall := deposit != nil && *deposit < leastJeonse
	if a.terms.LeaseType == terms.MonthlyRent {
		tooSmall = tooSmall && *deposit > 0 && *deposit < leastMonthlyDeposit
	}
	lastSale := a.lastSale()
	notes := a.applicable([]statement{
		{tooSmall, "implausible.deposit"},
		{price > 0 && (price < leastPrice || orZero(deposit) > mostOverPrice*price), "implausible.low_price"},
		{area >= 1 && float64(price) > area*mostPerSquareMetre ||
			lastSale != nil && price/mostOverLastSale > lastSale.Price, "implausible.high_price"},
		{a.stage.MovedIn() && a.own == nil && !a.terms.MoveInDate.Before(a.terms.AsOf), "implausible.move_in"},
	}, locale.Args{"deposit": a.won(orZero(deposit)), "price": a.won(price), "date": a.date(a.terms.MoveInDate)})
	return a.onTheHome(len(notes) > 0, locale.Args{"notes": sentences(notes...)})
}
