package assess

import (
	"sort"

	"github.com/deedcheck/deedcheck/internal/terms"
)

// limitStep is what a limit is rounded down to, so that the figure that is shown is the one that was tested.
const limitStep = 10_000

// safeDeposit returns the largest deposit that would be SAFE, or nil. It judges each candidate as if it had been
// typed, so no rule can disagree with it.
func (j judgement) safeDeposit() *int64 {
	if j.blocked() {
		return nil
	}
	safe := func(steps int) bool {
		return judge(j.Home, j.withDeposit(int64(steps)*limitStep)).level() == Safe
	}
	least := max(leastDeposit(j.Options), j.Options.Raised()+1)
	if j.level() == Safe {
		least = max(least, *j.Options.Deposit)
	}
	low, high := int((least+limitStep-1)/limitStep), int(j.largestRepaid()/limitStep)
	switch {
	case low > high || !safe(low):
		if j.level() == Safe {
			return j.Options.Deposit
		}
		return nil
	case !safe(high):
		first := low + 1
		high = low + sort.Search(high-first, func(n int) bool { return !safe(first + n) })
	}
	return new(int64(high) * limitStep)
}

// withDeposit takes more than a tenant who is in has paid for a raise of today.
func (a *situation) withDeposit(deposit int64) terms.Options {
	options := a.Options
	if a.Stage.MovedIn() && options.Deposit != nil && deposit > *options.Deposit {
		return options.WithDeposit(deposit, terms.DayOrNone{Day: options.AsOf})
	}
	options.Deposit = &deposit
	return options
}

// leastDeposit is the smallest that is not taken for a slip of the unit.
func leastDeposit(options terms.Options) int64 {
	if options.LeaseType == terms.MonthlyRent {
		return leastMonthlyDeposit
	}
	return leastJeonse
}

// largestRepaid bounds that search by the sums alone, at a price at which they must hold.
func (a *assessment) largestRepaid() int64 {
	if a.atLow != nil && (a.price.support != byEstimate || a.price.value == 0) {
		return a.atLow.maxSafeDeposit()
	}
	return a.maxSafeDeposit()
}

// maxSafeDeposit is the largest that even the worst sale repays, with the debt ratio fair. The sum recovered is
// not monotone in the deposit, since one won over a ceiling loses the protected amount. Being safe is: a smaller
// deposit needs less, and keeps every priority that a larger one has.
func (a *outlook) maxSafeDeposit() int64 {
	limit, salePrice := fraction(a.price.value, fairDebtRatio), fraction(a.price.value, a.auctionRate())
	return int64(sort.Search(int(limit), func(n int) bool {
		deposit := int64(n + 1)
		return a.sale.seniorClaims(deposit)+deposit > limit || !a.worst.repays(salePrice, deposit)
	}))
}

// shownLimit is nil where the limit is low only because nothing backs the price. The 공시가격 is then the thing to ask.
func (v adviser) shownLimit() *int64 {
	if v.price.support == byNothing && v.level() != Safe && !v.holdsAtLow() {
		return nil
	}
	return v.limit
}

// loweringHelps reports whether some deposit would pass on the sums, though other warnings may remain.
func (j judgement) loweringHelps() bool {
	return !j.blocked() && j.maxSafeDeposit() >= max(leastJeonse, j.Options.Raised())
}
