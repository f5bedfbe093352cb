package assess

import (
	"math"
	"strings"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// maxSum caps every sum, far above any home's, so that adding up a registry's claims cannot overflow.
const maxSum = 100_000_000_000_000

// withDefaults fills in the defaults, and treats a value that cannot be true as not given.
func withDefaults(t terms.Terms) terms.Terms {
	for _, sum := range []**int64{&t.Deposit, &t.Price, &t.OfficialPrice, &t.SeniorDeposits, &t.TaxArrears} {
		*sum = bounded(*sum)
	}
	if t.Price != nil && *t.Price == 0 {
		t.Price = nil
	}
	if rate := t.AuctionRate; rate != nil && (math.IsNaN(*rate) || *rate < 0 || *rate > 1) {
		t.AuctionRate = nil
	}
	if t.MoveInDate.IsZero() {
		t.MoveInDate = t.AsOf
	}
	if t.Language != locale.English {
		t.Language = locale.Korean
	}
	t.LandlordName = strings.TrimSpace(t.LandlordName)
	return t
}

func bounded(sum *int64) *int64 {
	if sum == nil || *sum < 0 {
		return nil
	}
	return new(min(*sum, maxSum))
}

func orZero(sum *int64) int64 {
	if sum == nil {
		return 0
	}
	return *sum
}
