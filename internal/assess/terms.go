package assess

import (
	"math"
	"slices"
	"strings"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// maxSum caps every sum, far above any home's, so that adding up a registry's claims cannot overflow.
const maxSum = 100_000_000_000_000

// withDefaults fills in the defaults, and treats a value that cannot be true as not given.
func withDefaults(t terms.Options) terms.Options {
	for _, sum := range []**int64{&t.Deposit, &t.Price, &t.OfficialPrice, &t.SeniorDeposits, &t.TaxArrears} {
		*sum = bounded(*sum)
	}
	if t.OtherTenants != nil {
		t.SeniorDeposits = nil
	}
	if t.Taxes != nil {
		t.TaxArrears = nil
	}
	if t.Price != nil && *t.Price == 0 {
		t.Price = nil
	}
	if rate := t.AuctionRate; rate != nil && (math.IsNaN(*rate) || *rate < 0 || *rate > 1) {
		t.AuctionRate = nil
	}
	// A move that was planned for a day that has passed has not happened yet.
	planned := t.Stage != "" && !t.Stage.MovedIn()
	if t.MoveInDate.IsZero() || planned && t.MoveInDate.Before(t.AsOf) {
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

// declaredTaxes returns the unpaid taxes in all, or nil if nothing was said of them.
func (a *assessment) declaredTaxes() *int64 {
	if a.options.Taxes == nil {
		return a.options.TaxArrears
	}
	return new(sumOf(a.options.Taxes, func(tax terms.Tax) int64 { return tax.Amount }))
}

// declaredDeposits returns the other tenants' deposits in all, or nil if nothing was said of them.
func (a *assessment) declaredDeposits() *int64 {
	if a.options.OtherTenants == nil {
		return a.options.SeniorDeposits
	}
	return new(sumOf(a.options.OtherTenants, func(other terms.OtherTenant) int64 { return other.Deposit }))
}

func sumOf[T any](items []T, amount func(T) int64) (total int64) {
	for _, item := range items {
		total += amount(item)
	}
	return total
}

// where returns the items that pass a test, in a new slice.
func where[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}
