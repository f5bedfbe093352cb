package assess

import (
	"slices"
	"sort"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/won"
)

// The debt ratios above which the margin is thin, and above which it is gone. They are convention, not law.
const (
	fairDebtRatio   = 0.7
	dangerDebtRatio = 0.8
)

var priceDrops = []float64{0.1, 0.2, 0.3}

func (a *outlook) assessDeposit(guarantee Guarantee) *Deposit {
	d := &Deposit{Amount: *a.Options.Deposit, Price: a.price.value, PriceSource: a.price.source, Guarantee: guarantee}
	d.AuctionRate, _ = a.Law.AuctionRate(string(a.Use.Kind), a.Address.Place)
	if a.Options.AuctionRate != nil {
		d.AuctionRate = *a.Options.AuctionRate
	}
	d.SalePrice = fraction(d.Price, d.AuctionRate)
	d.Payout = a.payout(d.SalePrice, d.Amount)
	d.ExpectedRecovery = a.sale.recovery(d.SalePrice, d.Amount)
	d.Shortfall = d.Amount - d.ExpectedRecovery
	d.UpperBoundReasons = a.whyLess(d.SalePrice)
	d.UpperBound = len(d.UpperBoundReasons) > 0

	d.SeniorClaims, d.SeniorClaimsLowerBound = a.sale.seniorClaims(d.Amount), a.anyHides(aDebt, aTax, aDeposit)
	d.DebtRatio = float64(d.SeniorClaims+d.Amount) / float64(d.Price)
	d.DebtPercent = locale.Percentage(d.DebtRatio)
	d.MaxSafeDeposit = a.maxSafeDeposit(d.SalePrice)
	d.BreakEvenPrice = a.sale.breakEvenPrice(d.Amount)
	d.BreakEvenLowerBound = len(a.whyLess(d.BreakEvenPrice)) > 0
	for _, drop := range priceDrops {
		scenario := Scenario{PriceDrop: drop, Price: fraction(d.Price, 1-drop)}
		scenario.SalePrice = fraction(scenario.Price, d.AuctionRate)
		scenario.ExpectedRecovery = a.sale.recovery(scenario.SalePrice, d.Amount)
		scenario.Shortfall = d.Amount - scenario.ExpectedRecovery
		scenario.UpperBound = len(a.whyLess(scenario.SalePrice)) > 0
		d.Scenarios = append(d.Scenarios, scenario)
	}

	d.SmallDeposit = a.describeSmallDeposit(d)
	d.Protection = a.describeProtection()
	d.Summary = a.summarize(d)
	d.Assumptions = a.assumptions(d)
	return d
}

// asLowOf shortens the figures at a low price, to stand beside those at the price.
func (d *Deposit) asLowOf(price int64) *AtLow {
	return &AtLow{DebtRatio: d.DebtRatio, MaxSafeDeposit: d.MaxSafeDeposit, Scenario: Scenario{
		PriceDrop: 1 - float64(d.Price)/float64(price), Price: d.Price, SalePrice: d.SalePrice,
		ExpectedRecovery: d.ExpectedRecovery, Shortfall: d.Shortfall, UpperBound: d.UpperBound,
	}}
}

// maxSafeDeposit is the largest that even the worst sale repays, with the debt ratio fair. The sum recovered is
// not monotone in the deposit, since one won over a ceiling loses the protected amount. Being safe is: a smaller
// deposit needs less, and keeps every priority that a larger one has.
func (a *outlook) maxSafeDeposit(salePrice int64) int64 {
	limit := fraction(a.price.value, fairDebtRatio)
	return int64(sort.Search(int(limit), func(n int) bool {
		deposit := int64(n + 1)
		return a.sale.seniorClaims(deposit)+deposit > limit || a.worst.recovery(salePrice, deposit) < deposit
	}))
}

// wholeAfterAFall reports whether the deposit surely comes back in the worst of the scenarios.
func (a *assessment) wholeAfterAFall() bool {
	if a.deposit == nil {
		return false
	}
	worst := a.deposit.Scenarios[len(a.deposit.Scenarios)-1]
	return worst.Shortfall == 0 && !worst.UpperBound
}

// coveredAsSmall reports whether small-deposit priority alone surely repays the deposit, whatever is owed ahead.
func (a *assessment) coveredAsSmall() bool {
	d := a.deposit
	return d.Amount > 0 && d.SmallDeposit.Paid == d.Amount && a.worst.recovery(d.SalePrice, d.Amount) == d.Amount
}

func (a *outlook) summarize(d *Deposit) string {
	key := "summary.full"
	switch {
	case a.Void:
		key = "summary.void"
	case d.Shortfall > 0 && d.ExpectedRecovery == 0:
		key = "summary.nothing"
	case d.Shortfall > 0 && d.UpperBound:
		key = "summary.short.upper_bound"
	case d.Shortfall > 0:
		key = "summary.short"
	case d.UpperBound:
		key = "summary.full.upper_bound"
	}
	recovery, shortfall := won.Split(d.Amount, d.ExpectedRecovery)
	return a.Say(key, locale.Args{
		"sale": a.Won(won.Down(d.SalePrice)), "deposit": a.Won(d.Amount), "recovery": a.Won(recovery),
		"shortfall": a.Won(shortfall),
	})
}

// maxSafeNote keeps the figure from reading as a go-ahead where a lower deposit would not cure the danger.
func (a *assessment) maxSafeNote() string {
	key := "max_safe"
	switch {
	case a.deposit.MaxSafeDeposit == 0:
		key = "max_safe.none"
	case a.deposit.NoSafeAmount:
		key = "max_safe.stopped"
	case a.Stage.MovedIn():
		key = "max_safe.living"
	}
	note := a.Say(key, locale.Args{"fair": locale.Percent(fairDebtRatio)})
	if low := a.deposit.AtLow; low != nil && !a.deposit.NoSafeAmount && low.MaxSafeDeposit < a.deposit.MaxSafeDeposit {
		note += " " + a.Say("max_safe.at_low",
			locale.Args{"low": a.Won(low.Price), "safe": a.Won(won.Down(low.MaxSafeDeposit))})
	}
	return note
}

// stopsAnyDeposit reports whether a finding would stand however small the deposit.
func stopsAnyDeposit(h hit) bool { return h.level == Stop && h.check.topic != aboutMoney }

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
	}
	for _, line := range d.Payout {
		if line.Tenant && line.Kind == smallDepositLine {
			small.Paid += line.Paid
		}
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
	case small.Eligible && small.Paid == 0 && slices.ContainsFunc(a.Burdens, a.AgainstFormerOwner):
		small.Note = a.Say("small.former_owner", nil)
	case limit.Ceiling == 0:
		small.Note = a.Say("small.no_row", nil)
	case d.Amount <= limit.Ceiling:
		small.Note = locale.Sentences(a.Say(basis, args), a.Say("small.within", args))
	case small.Eligible:
		small.Note = locale.Sentences(a.Say(basis, args), a.Say("small.later_layer", args))
	default:
		small.Note = locale.Sentences(a.Say(basis, args), a.Say("small.over", args))
	}
	return small
}
