package tenancy

import (
	"math"
	"strings"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess/pick"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/won"
)

// withDefaults fills in the defaults, and treats a value that cannot be true as not given.
func withDefaults(t terms.Options) terms.Options {
	for _, sum := range []**int64{&t.Deposit, &t.Rent, &t.Price, &t.OfficialPrice, &t.SeniorDeposits, &t.TaxArrears} {
		*sum = won.Bounded(*sum)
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

// DeclaredTaxes returns the unpaid taxes in all, or nil if nothing was said of them.
func (t *Tenancy) DeclaredTaxes() *int64 {
	if t.Options.Taxes == nil {
		return t.Options.TaxArrears
	}
	return new(pick.Sum(t.Options.Taxes, func(tax terms.Tax) int64 { return tax.Amount }))
}

// DeclaredDeposits returns the deposits of the other tenants who stay, or nil if nothing was said of them.
func (t *Tenancy) DeclaredDeposits() *int64 {
	if t.Options.OtherTenants == nil {
		return t.Options.SeniorDeposits
	}
	return new(pick.Sum(t.StayingTenants(), depositOf))
}

func depositOf(other terms.OtherTenant) int64 { return other.Deposit }

// StayingTenants are the listed ones who are not leaving.
func (t *Tenancy) StayingTenants() []terms.OtherTenant {
	return pick.Where(t.Options.OtherTenants, func(other terms.OtherTenant) bool { return !other.Leaving })
}

// OutgoingDeposits returns those of the rest.
func (t *Tenancy) OutgoingDeposits() int64 {
	return pick.Sum(t.Options.OtherTenants, depositOf) - pick.Sum(t.StayingTenants(), depositOf)
}

// Within reports whether day is known and less than the given months before the day of assessment.
func (t *Tenancy) Within(day civil.Date, months int) bool {
	return !day.IsZero() && day.AddMonths(months).After(t.Options.AsOf)
}
