package auction

import (
	"math/bits"
	"slices"
)

// shareAndAbsorb pays the rest of the queue, which begins with a provisional seizure.
func (d *distribution) shareAndAbsorb(queue []int) {
	due := d.outstanding(queue)
	odd := prorate(d.pool, due)
	// From end on, every share has been taken.
	end := len(due)
	for n := range due {
		senior, first := d.Claims[due[n].Claim], n+1
		if senior.Class == Unsecured {
			continue
		}
		if senior.isTax() {
			first = 0
		}
		for end > 0 && due[end-1].Paid == 0 {
			end--
		}
		for m := end - 1; m >= first && due[n].Paid < due[n].Owed; m-- {
			if other := d.Claims[due[m].Claim]; m != n && absorbs(senior, other, m > n) {
				taken := min(due[n].Owed-due[n].Paid, due[m].Paid)
				due[m].Paid -= taken
				due[n].Paid += taken
			}
		}
	}
	d.settle(due, odd)
}

// absorbs reports whether a claim with priority may take from other's share.
func absorbs(senior, other Claim, otherIsLater bool) bool {
	return other.Class == Unsecured && senior.isTax() || otherIsLater && !other.At.tiesWith(senior.At)
}

// settle makes the payments. The odd won that rounding left go to creditors before tenants: were a
// tenant to get them, a higher price could pay that tenant a won less.
func (d *distribution) settle(due []Payment, odd int64) {
	for n := range due {
		if claim := d.Claims[due[n].Claim]; claim.Class != Lease && !claim.Own {
			odd = spread(odd, due[n:n+1])
		}
	}
	spread(odd, due)
	short := slices.ContainsFunc(due, func(p Payment) bool { return p.Paid < p.Owed })
	for _, payment := range due {
		if short {
			payment.Ground = Shared
		}
		d.pay(payment)
	}
}

// prorate divides pool in proportion to what is owed, rounding down, and returns the odd won.
func prorate(pool int64, due []Payment) int64 {
	var total int64
	for _, payment := range due {
		total += payment.Owed
	}
	pool = min(pool, total)
	odd := pool
	for n := range due {
		due[n].Paid = Scale(due[n].Owed, pool, total)
		odd -= due[n].Paid
	}
	return odd
}

// spread adds sum to the first payments that have room for it, and returns what is left.
func spread(sum int64, due []Payment) int64 {
	for n := range due {
		added := min(sum, due[n].Owed-due[n].Paid)
		due[n].Paid += added
		sum -= added
	}
	return sum
}

// Scale returns amount x numerator / denominator, rounded down. The product of two sums in won
// overflows 64 bits, so it is worked in 128. No argument may be negative, and the result must fit.
func Scale(amount, numerator, denominator int64) int64 {
	high, low := bits.Mul64(uint64(amount), uint64(numerator))
	quotient, _ := bits.Div64(high, low, uint64(denominator))
	return int64(quotient)
}
