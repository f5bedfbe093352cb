// Package tenancy places a tenant among a home's burdens, by their own dates and by the registry as it stood when they
// moved in. It is pure.
package tenancy

import (
	"cmp"
	"slices"
	"strings"

	"github.com/deedcheck/deedcheck/internal/assess/auction"
	"github.com/deedcheck/deedcheck/internal/assess/pick"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/won"
)

// Part is some of a deposit.
type Part struct {
	Amount int64
	At     auction.Moment
	Raise  bool
}

// Of places a tenant. The options need an AsOf.
func Of(home *property.Home, options terms.Options) *Tenancy {
	t := &Tenancy{Home: home, Options: withDefaults(options)}
	t.takeContract()
	t.takeOwnEntry()
	t.findPromises()
	t.Stage = cmp.Or(t.Options.Stage, t.likelyStage())
	t.moveIn = t.judgeMoveIn()
	t.Protection = t.ProtectionOf(t.Options.MoveInDate)
	if t.TitleFrom != nil {
		t.Protection = Later(t.Protection, property.ReceiptOf(t.TitleFrom))
	}
	if sale := t.OwnSale(); sale != nil {
		t.Protection = Later(t.Protection, t.ProtectionOf(sale.ReceivedOn))
	}
	if t.Left = t.leftTooSoon(); t.Left && t.OwnsA(registry.LeaseRegistration) {
		t.Protection = t.Own.FiledAt()
	} else if t.Left || t.Options.TenantKind == terms.Company {
		t.Protection = auction.Never
	}

	deposit := won.OrZero(t.Options.Deposit)
	first := LeasePriority(t.Protection, cmp.Or(t.Options.FixedDate, terms.DayOrNone{Day: t.Options.MoveInDate}))
	parts := []Part{{Amount: max(deposit-t.Options.Raised(), 0), At: first}}
	for _, raise := range t.Options.Raises {
		at := LeasePriority(t.Protection, cmp.Or(raise.FixedDate, terms.DayOrNone{None: true}))
		parts = append(parts, Part{Amount: raise.Amount, At: at, Raise: true})
	}
	t.Parts = t.securedByOwnEntry(parts)
	slices.SortStableFunc(t.Parts, func(x, y Part) int { return x.At.Compare(y.At) })
	t.Priority = t.Parts[len(t.Parts)-1].At
	return t
}

// takeOwnEntry sets the tenant's own entry apart from the burdens, since it is the same claim as the deposit.
// It supplies the options that were not given.
func (t *Tenancy) takeOwnEntry() {
	t.Burdens = t.Registered
	n := slices.IndexFunc(t.Registered, func(b property.Burden) bool {
		return b.IsLease() && t.IsNamed(b, t.Options.OwnEntry)
	})
	if n < 0 {
		return
	}
	t.Own, t.Burdens = &t.Registered[n], slices.Delete(slices.Clone(t.Registered), n, n+1)
	t.Options.Deposit = cmp.Or(t.Options.Deposit, t.Own.Amount)
	if t.Own.Kind != registry.LeaseRegistration {
		return
	}
	// Nobody moves in after their own 임차권등기, so such a date is only the default. Of two others the later counts.
	if printed := cmp.Or(t.Own.MovedInOn, t.Own.ReceivedOn); !printed.IsZero() &&
		(!t.Options.MoveInDate.Before(t.Own.ReceivedOn) || t.Own.MovedInOn.After(t.Options.MoveInDate)) {
		t.Options.MoveInDate = printed
	}
	t.Options.FixedDate = cmp.Or(t.Options.FixedDate, terms.DayOrNone{Day: t.Own.FixedDateOn})
}

func (t *Tenancy) likelyStage() terms.Stage {
	switch {
	case t.OwnsA(registry.LeaseRegistration):
		// A court orders one only for a lease that has ended unpaid.
		return terms.Overdue
	case t.movingOutDayHasCome(), !t.Options.EndDate.IsZero() && t.Options.EndDate.Before(t.Options.AsOf):
		return terms.Overdue
	case t.Options.MoveInDate.Before(t.Options.AsOf):
		return terms.Living
	case t.Options.SignedOn(t.Options.AsOf):
		return terms.BeforeBalance
	}
	return terms.BeforeContract
}

// OwnsA reports whether the tenant's own entry is of a kind.
func (t *Tenancy) OwnsA(kind registry.RightKind) bool { return t.Own != nil && t.Own.Kind == kind }

// securedByOwnEntry lets as much of the deposit as the tenant's own entry states rank no later than that entry.
func (t *Tenancy) securedByOwnEntry(parts []Part) (secured []Part) {
	if t.Own == nil || t.Own.ReceivedOn.IsZero() {
		return parts
	}
	increase, _ := property.LateIncrease(*t.Own)
	room, filed := won.OrZero(t.Own.Amount)-increase, t.Own.FiledAt()
	for _, p := range parts {
		covered := min(room, p.Amount)
		if room -= covered; covered > 0 && filed.Compare(p.At) < 0 {
			secured = append(secured, Part{Amount: covered, At: filed, Raise: p.Raise})
			if p.Amount -= covered; p.Amount == 0 {
				continue
			}
		}
		secured = append(secured, p)
	}
	return secured
}

// LeasePriority is when a deposit ranks from; Never with no 확정일자.
func LeasePriority(protection auction.Moment, fixed terms.DayOrNone) auction.Moment {
	if fixed.None || protection == auction.Never {
		return auction.Never
	}
	return auction.LeasePriority(protection, fixed.Day)
}

// Later returns the later moment.
func Later(x, y auction.Moment) auction.Moment {
	return slices.MaxFunc([]auction.Moment{x, y}, auction.Moment.Compare)
}

// Outranks reports whether a claim of that moment is paid before, or with, any part of the deposit.
func (t *Tenancy) Outranks(at auction.Moment) bool { return at.Compare(t.Priority) <= 0 }

// Precedes reports whether something filed at that moment holds against the lease itself.
func (t *Tenancy) Precedes(at auction.Moment) bool {
	if t.OwnsA(registry.JeonseRight) && !t.Own.ReceivedOn.IsZero() && at.Compare(t.Own.FiledAt()) > 0 {
		return false
	}
	return at.Compare(t.Protection) <= 0
}

// IsSenior goes by the payout for a right to money, and by the lease for any other.
func (t *Tenancy) IsSenior(b property.Burden) bool {
	if slices.Contains(property.MoneyKinds, b.Kind) || b.SecuresLoan() {
		return t.Outranks(b.At)
	}
	return t.Precedes(b.At)
}

// Tenancy is where the tenant stands among the home's burdens.
type Tenancy struct {
	*property.Home
	// Options have their defaults, and what the tenant's own entry supplies.
	Options terms.Options
	// Burdens are those of Registered that are not the tenant's own.
	Burdens []property.Burden
	Stage   terms.Stage
	// Own is the tenant's own 임차권등기 or 전세권, or nil.
	Own *property.Burden
	moveIn
	// Left means that the tenant moved out before any 임차권등기 of theirs, and so lost their rank.
	Left bool
	// Protection is when 대항력 begins; Never for a company, or for one who has left and has no such entry.
	Protection auction.Moment
	// Parts are the deposit's, each with its own priority. There is always one, if only of nothing.
	Parts []Part
	// Priority is the last of theirs, so that whatever outranks it can cost the tenant money.
	Priority auction.Moment
	// promises are the sums that entries are to be cut to.
	promises map[*registry.Entry]int64
}

// BurdensOf returns the burdens of those kinds.
func (t *Tenancy) BurdensOf(kinds ...registry.RightKind) []property.Burden {
	return t.BurdensWhere(func(b property.Burden) bool { return slices.Contains(kinds, b.Kind) })
}

// BurdensWhere returns the burdens that pass a test.
func (t *Tenancy) BurdensWhere(keep func(property.Burden) bool) []property.Burden {
	return pick.Where(t.Burdens, keep)
}

// Has reports whether there is a burden of any of the kinds.
func (t *Tenancy) Has(kinds ...registry.RightKind) bool { return len(t.BurdensOf(kinds...)) > 0 }

// SeniorBurdens returns the burdens of those kinds that outrank the tenant.
func (t *Tenancy) SeniorBurdens(kinds ...registry.RightKind) []property.Burden {
	return pick.Where(t.BurdensOf(kinds...), t.IsSenior)
}

// AgainstFormerOwner reports whether a 가압류 dates from before the transfer to the tenant's landlord.
// It then comes before that landlord's creditors instead of sharing with them (대법원 2006다19986).
func (t *Tenancy) AgainstFormerOwner(b property.Burden) bool {
	if b.Kind != registry.ProvisionalSeizure {
		return false
	}
	soldSince := false
	for _, owner := range b.Record.Owners {
		acquired := auction.Moment{Day: owner.Since, Order: auction.SomeTime}
		if e := b.Record.Entry(registry.OwnershipSection, owner.Rank); e != nil && e.ReceivedOn == owner.Since {
			acquired = property.ReceiptOf(e)
		}
		if acquired.Compare(b.FiledAt()) > 0 {
			soldSince = soldSince || !owner.Since.After(t.Protection.Day)
		} else if b.OnShare && b.Entry() != nil &&
			strings.Contains(b.Entry().Purpose, registry.Compact(owner.Name)+"지분") {
			return false // whatever else was sold, the seized share was not
		}
	}
	return soldSince
}
