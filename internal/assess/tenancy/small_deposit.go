package tenancy

import (
	"slices"
	"strings"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess/auction"
	"github.com/deedcheck/deedcheck/internal/assess/law"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/registry"
)

// SmallDepositBar returns the message key of what denies this tenant 최우선변제 whatever the deposit,
// or nothing.
func (t *Tenancy) SmallDepositBar() string {
	filedByMoveIn := func(b property.Burden) bool { return !b.ReceivedOn.After(t.Options.MoveInDate) }
	switch {
	case t.Void || t.Protection == auction.Never:
		return "small.barred.unprotected"
	case t.SaleEnteredBy(t.Options.MoveInDate):
		return "small.barred.auction"
	case slices.ContainsFunc(t.BurdensOf(registry.LeaseRegistration), filedByMoveIn):
		return "small.barred.lease_registration"
	case t.mortgagedAsBareLand():
		return "small.barred.bare_land"
	}
	return ""
}

// SaleEnteredBy reports whether an auction or a public sale was in the registry on a day.
func (t *Tenancy) SaleEnteredBy(day civil.Date) bool {
	return slices.ContainsFunc(t.BurdensOf(registry.Auction, registry.PublicSale), func(b property.Burden) bool {
		return !b.ReceivedOn.After(day)
	})
}

// mortgagedAsBareLand reports whether a lot was mortgaged before the building was first registered.
// The land's price then gives no priority, and nothing says how the price divides.
func (t *Tenancy) mortgagedAsBareLand() bool {
	first := slices.IndexFunc(t.Main.Entries, func(e registry.Entry) bool {
		return strings.Contains(e.Purpose, "소유권보존")
	})
	return first >= 0 && !t.Main.IsLand() &&
		slices.ContainsFunc(t.BurdensOf(registry.Mortgage), func(b property.Burden) bool {
			return b.Record.IsLand() && b.ReceivedOn.Before(t.Main.Entries[first].ReceivedOn)
		})
}

// SecurityRights are the burdens whose dates fix the limit of a small deposit.
func (t *Tenancy) SecurityRights() []property.Burden {
	return t.BurdensWhere(func(b property.Burden) bool {
		return b.Kind == registry.Mortgage || b.Kind == registry.JeonseRight || b.SecuresLoan()
	})
}

// LimitOn returns that limit for the home on a day.
func (t *Tenancy) LimitOn(day civil.Date) law.Limit {
	return t.Law.SmallDepositLimit(t.Address.Place, day)
}
