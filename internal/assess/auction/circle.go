package auction

import (
	"math"
	"slices"
)

// shareCircle handles ranks that form a circle (순환배당): a tax comes before a security right, which comes
// before the part of a small deposit that only a later limit protects, which comes before the tax. It reports
// false unless the money runs out within such a circle.
//
// A circle can pay a tenant more than no tax would, so only a proved one counts. A tax with no date makes none,
// and neither does a former owner's 가압류, whose rank against these taxes is not known.
func (c Case) shareCircle(pool int64) (payments []Payment, ok bool) {
	isDatedTax := func(claim Claim) bool { return claim.isTax() && !claim.At.Day.IsZero() }
	isFormerOwners := func(claim Claim) bool { return claim.Class == FormerOwners }
	if !slices.ContainsFunc(c.Claims, isDatedTax) || slices.ContainsFunc(c.Claims, isFormerOwners) {
		return nil, false
	}
	// With money enough for all, the payments show what is due to whom, and in what order.
	d := c.newDistribution(pool)
	d.pool, d.findingCircle = math.MaxInt64, true
	payments = d.payInOrder()
	first := slices.IndexFunc(payments, func(p Payment) bool { return isDatedTax(c.Claims[p.Claim]) })
	end := 0
	for n, payment := range payments {
		if payment.Ground == SmallDeposit && payment.Paid > 0 {
			end = n + 1
		}
	}
	if first < 0 || end <= first || pool <= totalPaid(payments[:first]) || pool >= totalPaid(payments[:end]) {
		return nil, false
	}
	c.shareAround(payments[first:end], pool-totalPaid(payments[:first]))
	for n := end; n < len(payments); n++ {
		payments[n].Paid = 0
	}
	return payments, true
}

// shareAround shares the pool pro rata. Each member then takes, once, what its share lacks from the shares
// of those whom it outranks, the lowest first.
func (c Case) shareAround(circle []Payment, pool int64) {
	for n := range circle {
		circle[n].Owed = circle[n].Paid
	}
	odd := prorate(pool, circle)
	shares := slices.Clone(circle)
	untaken := slices.Clone(circle)
	for n := range circle {
		lacking := shares[n].Owed - shares[n].Paid
		for m := range slices.Backward(circle) {
			if c.outranksInCircle(circle, n, m) {
				taken := min(lacking, untaken[m].Paid)
				lacking, untaken[m].Paid = lacking-taken, untaken[m].Paid-taken
				circle[n].Paid, circle[m].Paid = circle[n].Paid+taken, circle[m].Paid-taken
			}
		}
	}
	spread(odd, circle)
	for n := range circle {
		if circle[n].Ground == InTurn {
			circle[n].Ground = Shared
		}
	}
}

func (c Case) outranksInCircle(circle []Payment, n, m int) bool {
	one, other := circle[n], circle[m]
	switch {
	case one.Ground == SmallDeposit && other.Ground == SmallDeposit:
		return false
	case one.Ground == SmallDeposit && c.Claims[other.Claim].isTax():
		return true
	case other.Ground == SmallDeposit && c.Claims[one.Claim].isTax():
		return false
	}
	return n < m
}

func totalPaid(payments []Payment) (total int64) {
	for _, payment := range payments {
		total += payment.Paid
	}
	return total
}
