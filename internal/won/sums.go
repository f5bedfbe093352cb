package won

// Max caps every sum, far above any home's, so that adding up a registry's claims cannot overflow.
const Max = 100_000_000_000_000

// Bounded caps a sum at Max, and takes a negative one as not given.
func Bounded(sum *int64) *int64 {
	if sum == nil || *sum < 0 {
		return nil
	}
	return new(min(*sum, Max))
}

// OrZero returns 0 for a sum that is not given.
func OrZero(sum *int64) int64 {
	if sum == nil {
		return 0
	}
	return *sum
}

// An estimate is shown to the nearest 만원 on the side that is worse for the tenant. One under 1만원 stays as it is.

// Down rounds an estimate of what there will be.
func Down(amount int64) int64 {
	if amount < man {
		return amount
	}
	return amount / man * man
}

// Up rounds an estimate of what is needed or missing.
func Up(amount int64) int64 {
	if amount < man {
		return amount
	}
	return Down(amount + man - 1)
}

// Split rounds an estimate of how much of a sum is paid. The two parts add up to it, and a whole is left whole.
func Split(whole, paid int64) (roundedPaid, unpaid int64) {
	if paid < whole {
		paid = Down(paid)
	}
	return paid, whole - paid
}
