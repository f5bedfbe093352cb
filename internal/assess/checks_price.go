package assess

import (
	"slices"

	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/assess/wording"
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
	for _, e := range slices.Backward(a.Main.PricedSales()) {
		if paid := min(*e.Price, won.Max); a.Within(e.ReceivedOn, months) && suspicious(paid) {
			figures := Figures{Date: e.ReceivedOn, PurchasePrice: paid, Deposit: a.Options.Deposit,
				Price: a.price.value}
			return &hit{evidence: []property.Evidence{a.Main.Cite(e)}, figures: figures, args: locale.Args{
				"date": a.Date(e.ReceivedOn), "paid": a.Won(paid), "deposit": a.Won(won.OrZero(a.Options.Deposit)),
				"price": a.Won(won.Down(a.price.value)),
				"ratio": locale.Percent(float64(a.price.value) / float64(paid)),
			}}
		}
	}
	return nil
}

func (a *assessment) depositOverPurchase() *hit {
	return a.purchaseHit(depositComparisonMonths,
		func(paid int64) bool { return won.OrZero(a.Options.Deposit) >= paid })
}

func (a *assessment) priceOverPurchase() *hit {
	return a.purchaseHit(priceComparisonMonths, func(paid int64) bool {
		return a.price.value > fraction(paid, inflatedPrice)
	})
}

func (a *assessment) priceInflated() *hit {
	p, typed := a.price, won.OrZero(a.Options.Price)
	if !p.inflated {
		return nil
	}
	h, against := a.onTheHome(true, nil), p.official
	if p.source == fromEstimate {
		h.variant, against = "estimate", p.value
	} else if p.officialEvidence != nil {
		h.evidence = p.officialEvidence
	}
	h.args = locale.Args{
		"typed": a.Won(typed), "official": a.Won(p.official),
		"ratio": locale.Percent(float64(typed) / float64(against)),
		"price": a.Won(won.Down(p.value)), "factor": locale.Percent(a.Law.Guarantee.OfficialPriceFactor),
	}
	return h.with(Figures{TypedPrice: typed, OfficialPrice: p.official, Price: p.value})
}

// unsafeAtLow fires if the sums pass at the price, and would not at the low end of the estimate.
func (a *assessment) unsafeAtLow() *hit {
	warns := func(h *hit) bool { return h != nil && h.level != Info }
	if a.atLow == nil || warns(a.payoutShortfall()) || warns(a.highDebtRatio()) {
		return nil
	}
	low := a.atLow
	h := low.depositHit()
	h.evidence = append(h.evidence, a.Main.CiteTitle(nil))
	switch {
	case warns(low.payoutShortfall()):
		h.variant = "shortfall"
	case warns(low.highDebtRatio()):
		h.variant = "ratio"
	case low.deposit.UpperBound && !a.deposit.UpperBound,
		warns(low.guaranteeIneligible()) && !warns(a.guaranteeIneligible()),
		warns(low.smallDepositLost()) && !warns(a.smallDepositLost()):
	default:
		return nil
	}
	return h
}

func (a *assessment) unsupportedPrice() *hit {
	h := a.onTheHome(true, locale.Args{"price": a.Won(a.price.value)}).with(Figures{Price: a.price.value})
	if a.priceUnsupported() && a.price.estimate != nil {
		h.variant = "partial"
		return h
	}
	d, backed := a.deposit, a.backedPrice()
	if !a.hardToPrice() || backed == 0 || d == nil || d.Shortfall > 0 {
		return a.onTheHome(a.priceUnsupported(), h.args).with(h.figures)
	}
	// A price within the margin is used, but the deposit must not depend on the part that nothing backs.
	recovery := a.sale.recovery(fraction(backed, d.AuctionRate), d.Amount)
	if backed >= d.Price || recovery == d.Amount {
		return nil
	}
	_, shortfall := won.Split(d.Amount, recovery)
	h.variant, h.args["backed"], h.args["shortfall"] = "in_part", a.Won(won.Down(backed)), a.Won(shortfall)
	h.figures.BackedPrice, h.figures.Shortfall = backed, new(d.Amount-recovery)
	return h
}

func (a *assessment) implausibleTerms() *hit {
	deposit, price, area := a.Options.Deposit, a.price.value, a.Main.Title.FloorArea
	tooSmall := deposit != nil && *deposit < leastJeonse
	if a.Options.LeaseType == terms.MonthlyRent {
		tooSmall = tooSmall && *deposit > 0 && *deposit < leastMonthlyDeposit
	}
	lastSale := a.lastSale()
	notes := a.Applicable([]wording.Conditional{
		{tooSmall, "implausible.deposit"},
		{price > 0 && (price < leastPrice || won.OrZero(deposit) > mostOverPrice*price), "implausible.low_price"},
		{area >= 1 && float64(price) > area*mostPerSquareMetre ||
			lastSale != nil && price/mostOverLastSale > lastSale.Price, "implausible.high_price"},
		{a.Stage.MovedIn() && a.Own == nil && !a.Options.MoveInDate.Before(a.Options.AsOf), "implausible.move_in"},
	}, locale.Args{"deposit": a.Won(won.OrZero(deposit)), "price": a.Won(price), "date": a.Date(a.Options.MoveInDate)})
	figures := Figures{Deposit: deposit, Price: price, MoveInDate: a.Options.MoveInDate}
	return a.onTheHome(len(notes) > 0, locale.Args{"notes": locale.Sentences(notes...)}).with(figures)
}
