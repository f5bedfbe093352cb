package assess

import (
	"cmp"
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
	if d := a.deposit; d != nil && d.fairRatio() && d.Shortfall == 0 && !d.UpperBound && a.holdsAtLow() {
		h.level = Info
	}
	return h.with(Figures{TypedPrice: typed, OfficialPrice: p.official, Price: p.value})
}

// holdsAtLow reports whether the supported price leaves the deposit as well off as the price used.
func (a *assessment) holdsAtLow() bool {
	low := a.atLow
	if low == nil || low.deposit == nil {
		return low == nil && a.price.supported > 0
	}
	warns := func(h *hit) bool { return h != nil && h.level != Info }
	newly := func(run func(*assessment) *hit) bool { return warns(run(low)) && !warns(run(a)) }
	d := low.deposit
	return a.amplyCovered() || low.worst.repays(d.SalePrice, d.Amount) && !low.courtMayRefuse() &&
		(d.fairRatio() || low.coveredAsSmall() && warns(a.highDebtRatio())) &&
		!newly((*assessment).guaranteeIneligible) && !newly((*assessment).smallDepositLost)
}

// amplyCovered spares a modest deposit the two pessimisms together: the low end of a wide estimate, and an auction
// below that. Its tenant ranks first, so a buyer would owe the rest, and even that price leaves one room to.
func (a *assessment) amplyCovered() bool {
	low, d, firm := a.atLow, a.atLow.deposit, a.price.firm
	return d.SeniorClaims == 0 && !a.MultiTenant() && low.ranksFirst() && low.insurable() &&
		d.Amount <= min(fraction(firm, ampleDebtRatio), fraction(d.Price, dangerDebtRatio)) &&
		a.worst.repays(fraction(firm, d.AuctionRate), d.Amount)
}

// failsOnlyAtLow fires if the sums pass at the price, and would not at a lower one that evidence gives.
func (a *assessment) failsOnlyAtLow(by support) *hit {
	d := a.deposit
	if a.price.support != by || d == nil || a.holdsAtLow() {
		return nil
	}
	passes := d.fairRatio() && a.worst.repays(d.SalePrice, d.Amount)
	// A guarantee is no answer to a thin margin if the records say that it would be refused.
	if !passes && (by != byRecord || a.refused() || !a.atLow.refused()) {
		return nil
	}
	low := a.atLow.deposit
	h := a.atLow.depositHit()
	switch {
	case low.Shortfall > 0:
		h.variant = "shortfall"
	case !low.fairRatio():
		h.variant = "ratio"
	}
	return h
}

func (a *assessment) unsafeAtLow() *hit { return a.failsOnlyAtLow(byEstimate) }

// wantsOfficialPrice reports whether the verdict waits on evidence of the price.
func (a *assessment) wantsOfficialPrice() bool {
	return a.price.support == byNothing && a.Options.Deposit != nil && !a.Void && !a.holdsAtLow()
}

func (a *assessment) unsupportedPrice() *hit {
	if a.deposit == nil {
		return nil
	}
	h := a.onTheHome(true, locale.Args{"price": a.Won(won.Down(a.price.value))}).with(Figures{Price: a.price.value})
	if low := a.failsOnlyAtLow(byRecord); low != nil {
		h.variant, h.args["backed"] = "in_part", low.args["price"]
		h.note = a.Say("note.at_backed."+cmp.Or(low.variant, "other"), low.args)
		if a.short() && a.MultiTenant() {
			h.note = a.Say("note.at_backed.small", nil)
		}
		h.figures.BackedPrice, h.figures.Shortfall = low.figures.Price, low.figures.Shortfall
		return h
	}
	if !a.wantsOfficialPrice() {
		return nil
	}
	if a.price.estimate != nil {
		h.variant = "partial"
	}
	return h
}

func (a *assessment) implausibleTerms() *hit {
	deposit, price, area := a.Options.Deposit, a.price.value, a.Main.Title.FloorArea
	// A 월세 may have no deposit at all.
	tooSmall := deposit != nil && *deposit < leastDeposit(a.Options) &&
		(*deposit > 0 || a.Options.LeaseType != terms.MonthlyRent)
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
