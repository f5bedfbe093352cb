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
