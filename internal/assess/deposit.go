package assess

import (
	"slices"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/won"
)

// The debt ratios up to which the margin is ample, above which it is thin, and above which only a guarantee makes up
// for it. They are convention, not law.
const (
	ampleDebtRatio  = 0.6
	fairDebtRatio   = 0.7
	dangerDebtRatio = 0.8
)

var priceDrops = []float64{0.1, 0.2, 0.3}

func (a *situation) auctionRate() float64 {
	if a.Options.AuctionRate != nil {
		return *a.Options.AuctionRate
	}
	rate, _ := a.Law.AuctionRate(string(a.Use.Kind), a.Address.Place)
	return rate
}

func (a *outlook) assessDeposit() *Deposit {
	d := &Deposit{
		Amount: *a.Options.Deposit, Price: a.price.value, PriceSource: a.price.source, AuctionRate: a.auctionRate(),
	}
	d.SalePrice = fraction(d.Price, d.AuctionRate)
	d.ExpectedRecovery = a.sale.recovery(d.SalePrice, d.Amount)
	d.Shortfall = d.Amount - d.ExpectedRecovery
	d.UpperBound = len(a.whyLess(d.SalePrice)) > 0
	d.SeniorClaims, d.SeniorClaimsLowerBound = a.sale.seniorClaims(d.Amount), a.anyHides(aDebt|aTax|aDeposit)
	d.DebtRatio = float64(d.SeniorClaims+d.Amount) / float64(d.Price)
	return d
}

func (a *assessment) afterAFall(drop float64) Scenario {
	d := a.deposit
	s := Scenario{PriceDrop: drop, Price: fraction(d.Price, 1-drop)}
	s.SalePrice = fraction(s.Price, d.AuctionRate)
	s.ExpectedRecovery = a.sale.recovery(s.SalePrice, d.Amount)
	s.Shortfall, s.UpperBound = d.Amount-s.ExpectedRecovery, len(a.whyLess(s.SalePrice)) > 0
	return s
}

// describeDeposit adds to the sums all that only a reader needs.
func (v adviser) describeDeposit() *Deposit {
	d := new(*v.deposit)
	d.Payout = v.payout(d)
	d.UpperBoundReasons = v.sayUnknowns(v.whyLess(d.SalePrice))
	d.MayGetNothing = v.anyHides(theStanding) && !v.Void
	d.DebtPercent = locale.Percentage(d.DebtRatio)
	d.BreakEvenPrice = v.sale.breakEvenPrice(d.Amount)
	d.BreakEvenLowerBound = len(v.whyLess(d.BreakEvenPrice)) > 0
	for _, drop := range priceDrops {
		d.Scenarios = append(d.Scenarios, v.afterAFall(drop))
	}
	if limit := v.shownLimit(); limit != nil {
		d.MaxSafeDeposit, d.MaxSafeNote = *limit, v.Say("max_safe", nil)
	} else {
		d.MaxSafeDeposit, d.MaxSafeNote, d.NoSafeAmount = v.maxSafeDeposit(), v.Say("max_safe.none", nil), true
	}
	if v.atLow != nil && v.price.support == byEstimate {
		low := v.atLow.deposit
		d.AtLow = &AtLow{
			DebtRatio: low.DebtRatio, MaxSafeDeposit: d.MaxSafeDeposit, Scenario: v.atLow.afterAFall(0),
		}
		d.AtLow.PriceDrop = 1 - float64(low.Price)/float64(d.Price)
	}
	d.OnLandlordsWord, d.SoldTogether = v.onLandlordsWord(), v.soldTogether()
	d.Guarantee = v.describeGuarantee()
	d.SmallDeposit = v.describeSmallDeposit(d)
	d.Protection = v.describeProtection()
	d.Summary = v.summarize()
	if len(v.promised) > 0 {
		d.Summary = locale.Sentences(v.Say("summary.promised", nil), d.Summary)
	}
	d.Assumptions = v.assumptions(d)
	d.Shown = d.show(v.Wording, v.blocked() || v.short())
	if d.OnLandlordsWord {
		d.Shown.markOnWord(v.Wording, v.recoveryOnWord())
	}
	return d
}

// lowDeposit is nil unless there is a deposit and a lower price to judge it at.
func (a *assessment) lowDeposit() *Deposit {
	if a.atLow == nil {
		return nil
	}
	return a.atLow.deposit
}

// fairRatio reports whether the debts and the deposit leave a margin.
func (d *Deposit) fairRatio() bool {
	return d.SeniorClaims+d.Amount <= fraction(d.Price, fairDebtRatio)
}

// wholeAfterAFall reports whether the deposit surely comes back in the worst of the scenarios.
func (a *assessment) wholeAfterAFall() bool {
	if a.deposit == nil {
		return a.atLow != nil && a.atLow.wholeAfterAFall()
	}
	worst := a.afterAFall(slices.Max(priceDrops))
	return worst.Shortfall == 0 && !worst.UpperBound
}

// coveredAsSmall reports whether small-deposit priority alone surely repays the deposit, whatever is owed ahead.
func (a *assessment) coveredAsSmall() bool {
	d := a.deposit
	return d != nil && d.Amount > 0 && !a.courtMayRefuse() && a.worst.paidAsSmall(d.SalePrice, d.Amount) == d.Amount
}

func (a *assessment) summarize() string {
	d, key := a.deposit, "summary.full"
	switch {
	case a.Void:
		key = "summary.void"
	case d.Shortfall > 0 && d.ExpectedRecovery == 0:
		key = "summary.nothing"
	case a.anyHides(theStanding):
		key = "summary.may_get_nothing"
	case d.Shortfall > 0 && d.UpperBound:
		key = "summary.short.upper_bound"
	case d.Shortfall > 0:
		key = "summary.short"
	case d.UpperBound:
		key = "summary.full.upper_bound"
	case a.Has(registry.Auction, registry.PublicSale):
		key = "summary.full.if_claimed"
	}
	recovery, shortfall := won.Split(d.Amount, d.ExpectedRecovery)
	summary := a.Say(key, locale.Args{
		"sale": a.Won(won.Down(d.SalePrice)), "deposit": a.Won(d.Amount), "recovery": a.Won(recovery),
		"shortfall": a.Won(shortfall),
	})
	if a.recoveryOnWord() && !a.Void {
		return locale.Sentences(summary, a.Say("note.on_word", nil))
	}
	return summary
}

func (a *outlook) describeSmallDeposit(d *Deposit) SmallDeposit {
	days, basis := []civil.Date{a.Options.AsOf}, "small.basis.today"
	if rights := a.SecurityRights(); len(rights) > 0 {
		days, basis = nil, "small.basis.right"
		for _, b := range rights {
			days = append(days, b.At.Day)
		}
	}
	limit := a.LimitOn(days[0])
	small := SmallDeposit{
		Ceiling: limit.Ceiling, Protected: limit.Protected, ReferenceDate: days[0], Tier: string(limit.Tier),
		Paid: a.sale.paidAsSmall(d.SalePrice, d.Amount),
	}
	bar := a.SmallDepositBar()
	small.Eligible = small.Paid > 0 || bar == "" && slices.ContainsFunc(days, func(day civil.Date) bool {
		return d.Amount <= a.LimitOn(day).Ceiling
	})
	small.TierUnsure = slices.ContainsFunc(append(days, a.Options.AsOf), func(day civil.Date) bool {
		return a.LimitOn(day).Unsure
	})

	shown, _ := won.Split(d.Amount, small.Paid)
	args := locale.Args{
		"date": a.Date(days[0]), "ceiling": a.Won(limit.Ceiling), "protected": a.Won(limit.Protected),
		"paid": a.Won(shown),
	}
	switch {
	case bar != "":
		small.Note = a.Say(bar, nil)
	case d.MayGetNothing:
		small.Note = a.Say("small.unsure", nil)
	case small.Eligible && small.Paid == 0 && slices.ContainsFunc(a.Burdens, a.AgainstFormerOwner):
		small.Note = a.Say("small.former_owner", nil)
	case limit.Ceiling == 0:
		small.Note = a.Say("small.no_row", nil)
	case d.Amount <= limit.Ceiling && d.UpperBound:
		small.Note = locale.Sentences(a.Say(basis, args), a.Say("small.within.upper_bound", args))
	case d.Amount <= limit.Ceiling:
		small.Note = locale.Sentences(a.Say(basis, args), a.Say("small.within", args))
	case small.Eligible:
		small.Note = locale.Sentences(a.Say(basis, args), a.Say("small.later_layer", args))
	default:
		small.Note = locale.Sentences(a.Say(basis, args), a.Say("small.over", args))
	}
	return small
}
