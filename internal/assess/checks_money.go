package assess

import (
	"slices"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/registry"
)

// The checks of the deposit and the price.

const (
	// A 거래가액 is compared with the deposit, and with the price, until it is this old.
	depositComparisonMonths = 36
	priceComparisonMonths   = 24
	// inflatedPrice is the multiple of a recent 거래가액 above which a price is suspect.
	inflatedPrice = 1.3
)

// depositHit cites the claims that come before the deposit, and says what deposit would be safe.
func (a *assessment) depositHit() *hit {
	d := a.deposit
	h := &hit{evidence: evidenceOf(a.seniorBurdens(moneyKinds...)), args: locale.Args{
		"ratio": percent(d.DebtRatio), "fair": percent(fairDebtRatio), "danger": percent(dangerDebtRatio),
		"senior": a.won(d.SeniorClaims), "deposit": a.won(d.Amount), "price": a.won(d.Price),
		"shortfall": a.won(d.Shortfall), "summary": d.Summary, "breakEven": a.won(d.BreakEvenPrice),
	}}
	advice := "advice.lower_deposit"
	switch {
	case d.MaxSafeDeposit == 0:
		advice = "advice.no_safe_deposit"
	case d.UpperBound:
		advice = "advice.lower_deposit.upper_bound"
	}
	h.args["advice"] = a.say(advice, locale.Args{"safe": a.won(d.MaxSafeDeposit)})
	return h
}

func (a *assessment) highDebtRatio() *hit {
	d := a.deposit
	if d == nil || d.SeniorClaims+d.Amount <= fraction(d.Price, fairDebtRatio) {
		return nil
	}
	h := a.depositHit()
	if d.SeniorClaims+d.Amount > fraction(d.Price, dangerDebtRatio) {
		h.level = Stop
	}
	return h
}

func (a *assessment) payoutShortfall() *hit {
	if a.deposit == nil || a.deposit.Shortfall == 0 {
		return nil
	}
	h := a.depositHit()
	if a.deposit.UpperBound && a.deposit.ExpectedRecovery > 0 {
		h.variant = "upper_bound"
	}
	if a.deposit.Protection.SurvivesAuction {
		h.note = a.say("note.buyer_owes", nil)
	}
	return h
}

func (a *assessment) smallDepositLost() *hit {
	deposit, today := a.terms.Deposit, a.limitOn(a.terms.AsOf)
	if deposit == nil || *deposit > today.Ceiling {
		return nil
	}
	older := slices.DeleteFunc(a.securityRights(), func(b burden) bool {
		return !a.outranks(b.at) || b.at.Day.IsZero() || *deposit <= a.limitOn(b.at.Day).Ceiling
	})
	if len(older) == 0 {
		return nil
	}
	then := a.limitOn(older[0].at.Day)
	h := &hit{evidence: evidenceOf(older), args: locale.Args{
		"today": a.won(today.Ceiling), "date": a.date(older[0].at.Day), "ceiling": a.won(then.Ceiling),
		"protected": a.won(then.Protected),
	}}
	switch {
	case a.smallDepositBar() != "":
		h.variant = "barred"
	case then.Ceiling == 0:
		h.variant = "no_row"
	}
	return h
}

func (a *assessment) guaranteeIneligible() *hit {
	failed := a.guarantee.failed()
	if len(failed) == 0 {
		return nil
	}
	h := &hit{}
	var labels []string
	for _, c := range failed {
		labels = append(labels, c.Label)
		for _, evidence := range a.criterionEvidence(c.ID) {
			if !slices.Contains(h.evidence, evidence) {
				h.evidence = append(h.evidence, evidence)
			}
		}
	}
	h.args = locale.Args{"criteria": a.list(labels), "cap": a.won(a.law.GuaranteeCap(a.place))}
	if len(failed) == 1 && failed[0].ID == depositCap {
		h.level, h.variant = Info, "cap"
	}
	return h
}

func (a *assessment) criterionEvidence(id string) []Evidence {
	switch id {
	case depositCap:
		return nil
	case "no_barring_entry":
		return evidenceOf(a.burdensOf(barringKinds...))
	case "no_jeonse_right":
		return evidenceOf(a.burdensOf(registry.JeonseRight))
	case "same_owner":
		if a.onBorrowedLand() {
			return a.noLandRight().evidence
		}
		return a.ownerMismatch().evidence
	case "housing":
		return []Evidence{a.home.citeTitle(a.use.source)}
	}
	return evidenceOf(a.seniorBurdens(moneyKinds...))
}

// purchaseHit fires on the latest 거래가액 of the given months that is suspicious.
func (a *assessment) purchaseHit(months int, suspicious func(paid int64) bool) *hit {
	for _, e := range slices.Backward(a.home.pricedSales()) {
		if paid := min(*e.Price, maxSum); a.within(e.ReceivedOn, months) && suspicious(paid) {
			return &hit{evidence: []Evidence{a.home.cite(e)}, args: locale.Args{
				"date": a.date(e.ReceivedOn), "paid": a.won(paid), "deposit": a.won(orZero(a.terms.Deposit)),
				"price": a.won(a.price), "ratio": percent(float64(a.price) / float64(paid)),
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
		return orZero(a.terms.Price) > fraction(paid, inflatedPrice)
	})
}
