package tenancy

import (
	"slices"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess/pick"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/registry"
)

// The two ways in which a move-in date can be true and yet give no rank: the tenant lived there as its owner, or has
// left since.

// MovedOut reports whether the tenant has given up the home.
func (t *Tenancy) MovedOut() bool { return t.Stage.MovedIn() && t.movingOutDayHasCome() }

func (t *Tenancy) movingOutDayHasCome() bool {
	day := t.Options.MovedOutDate.Day
	return !day.IsZero() && !day.After(t.Options.AsOf)
}

// leftTooSoon applies 대법원 2024다326398.
func (t *Tenancy) leftTooSoon() bool {
	return t.MovedOut() && (!t.OwnsA(registry.LeaseRegistration) || t.Own.ReceivedOn.After(t.Options.MovedOutDate.Day))
}

// SaleSinceMovingIn returns the one by which the tenant may have ceased to own the home, or nil. Of several it is that
// to the named landlord, and otherwise the last.
func (t *Tenancy) SaleSinceMovingIn() *registry.Entry {
	sales := pick.Where(t.Main.SalesAfter(t.Options.MoveInDate), func(e *registry.Entry) bool {
		return !property.IsInheritance(e) && !property.BeginsTrust(e)
	})
	if !t.Stage.MovedIn() || len(sales) == 0 {
		return nil
	}
	if n := slices.IndexFunc(sales, func(e *registry.Entry) bool { return t.namesAny(property.Acquirers(e)) }); n >= 0 {
		return sales[n]
	}
	return sales[len(sales)-1]
}

// OwnSale is that sale if the tenant was the seller, who is protected only from the day after it (대법원 99다59306).
func (t *Tenancy) OwnSale() *registry.Entry {
	if was := t.Options.WasOwner; was == nil || !*was {
		return nil
	}
	return t.SaleSinceMovingIn()
}

// SellersRivals returns the burdens that would go ahead of the tenant if they were the seller, where that has not
// been said.
func (t *Tenancy) SellersRivals() []property.Burden {
	sale := t.SaleSinceMovingIn()
	if sale == nil || t.Options.WasOwner != nil || t.LandlordHasSold() {
		return nil
	}
	return t.BurdensWhere(func(b property.Burden) bool { return !t.Precedes(b.At) && !b.At.Day.After(sale.ReceivedOn) })
}

// An owner moves in within these months of buying, and a seller who stays gets a 확정일자 as near the sale.
const nearMonths = 3

// LooksLikeTheSeller reports whether the dates suggest it, and it would cost the tenant their rank.
func (t *Tenancy) LooksLikeTheSeller() bool {
	if len(t.SellersRivals()) == 0 {
		return false
	}
	near := func(x, y civil.Date) bool {
		return x.AddMonths(nearMonths).After(y) && y.AddMonths(nearMonths).After(x)
	}
	sale, movedIn, fixed := t.SaleSinceMovingIn(), t.Options.MoveInDate, t.Options.FixedDate.Day
	if !fixed.IsZero() {
		return !near(fixed, movedIn) && fixed.AddMonths(nearMonths).After(sale.ReceivedOn)
	}
	return slices.ContainsFunc(t.Main.Transfers(), func(e *registry.Entry) bool {
		return e != sale && near(e.ReceivedOn, movedIn)
	})
}
