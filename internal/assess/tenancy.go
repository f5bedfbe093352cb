package assess

import (
	"cmp"
	"slices"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess/auction"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// tenancy is where the tenant stands among the home's burdens.
type tenancy struct {
	stage terms.Stage
	// own is the tenant's own 임차권등기 or 전세권, or nil.
	own *burden
	moveIn
	// protection is when 대항력 begins; Never for a company.
	protection auction.Moment
	// parts are the deposit's, each with its own priority. There is always one, if only of nothing.
	parts []part
	// priority is the last of theirs, so that whatever outranks it can cost the tenant money.
	priority auction.Moment
}

// part is some of a deposit.
type part struct {
	amount int64
	at     auction.Moment
	raise  bool
}

func (a *assessment) placeTenant() {
	a.takeOwnEntry()
	a.stage = cmp.Or(a.options.Stage, a.likelyStage())
	a.moveIn = a.judgeMoveIn()
	a.protection = a.protectionOf(a.options.MoveInDate)
	if a.titleFrom != nil {
		a.protection = later(a.protection, receiptOf(a.titleFrom))
	}
	if a.options.TenantKind == terms.Company {
		a.protection = auction.Never
	}

	deposit := orZero(a.options.Deposit)
	first := leasePriority(a.protection, cmp.Or(a.options.FixedDate, terms.FixedDate{Day: a.options.MoveInDate}))
	parts := []part{{amount: max(deposit-a.options.Raised(), 0), at: first}}
	for _, raise := range a.options.Raises {
		at := leasePriority(a.protection, cmp.Or(raise.FixedDate, terms.FixedDate{None: true}))
		parts = append(parts, part{amount: raise.Amount, at: at, raise: true})
	}
	a.parts = a.securedByOwnEntry(parts)
	slices.SortStableFunc(a.parts, func(x, y part) int { return x.at.Compare(y.at) })
	a.priority = a.parts[len(a.parts)-1].at
}

// takeOwnEntry sets the tenant's own entry apart from the burdens, since it is the same claim as the deposit.
// It supplies the terms that were not given.
func (a *assessment) takeOwnEntry() {
	a.burdens = a.registered
	n := slices.IndexFunc(a.registered, func(b burden) bool {
		return b.isLease() && a.isNamed(b, a.options.OwnEntry)
	})
	if n < 0 {
		return
	}
	a.own, a.burdens = &a.registered[n], slices.Delete(slices.Clone(a.registered), n, n+1)
	a.options.Deposit = cmp.Or(a.options.Deposit, a.own.amount)
	if a.own.Kind != registry.LeaseRegistration {
		return
	}
	// Nobody moves in after their own 임차권등기, so such a date is only the default. Of two others the later counts.
	if printed := cmp.Or(a.own.MovedInOn, a.own.ReceivedOn); !printed.IsZero() &&
		(!a.options.MoveInDate.Before(a.own.ReceivedOn) || a.own.MovedInOn.After(a.options.MoveInDate)) {
		a.options.MoveInDate = printed
	}
	a.options.FixedDate = cmp.Or(a.options.FixedDate, terms.FixedDate{Day: a.own.FixedDateOn})
}

func (a *assessment) likelyStage() terms.Stage {
	switch {
	case a.ownsA(registry.LeaseRegistration):
		// A court orders one only for a lease that has ended unpaid.
		return terms.Overdue
	case a.options.MoveInDate.Before(a.options.AsOf):
		return terms.Living
	}
	return terms.BeforeContract
}

func (a *assessment) ownsA(kind registry.RightKind) bool { return a.own != nil && a.own.Kind == kind }

// securedByOwnEntry lets as much of the deposit as the tenant's own entry states rank no later than that entry.
func (a *assessment) securedByOwnEntry(parts []part) (secured []part) {
	if a.own == nil || a.own.ReceivedOn.IsZero() {
		return parts
	}
	increase, _ := lateIncrease(*a.own)
	room, filed := orZero(a.own.amount)-increase, a.own.filedAt()
	for _, p := range parts {
		covered := min(room, p.amount)
		if room -= covered; covered > 0 && filed.Compare(p.at) < 0 {
			secured = append(secured, part{amount: covered, at: filed, raise: p.raise})
			if p.amount -= covered; p.amount == 0 {
				continue
			}
		}
		secured = append(secured, p)
	}
	return secured
}

func (a *assessment) protectionOf(movedIn civil.Date) auction.Moment {
	return auction.ProtectionStart(movedIn, a.law.ProtectionDelay(movedIn))
}

func leasePriority(protection auction.Moment, fixed terms.FixedDate) auction.Moment {
	if fixed.None {
		return auction.Never
	}
	return auction.LeasePriority(protection, fixed.Day)
}

func later(x, y auction.Moment) auction.Moment {
	return slices.MaxFunc([]auction.Moment{x, y}, auction.Moment.Compare)
}

// outranks reports whether a claim of that moment is paid before, or with, any part of the deposit.
func (a *assessment) outranks(at auction.Moment) bool { return at.Compare(a.priority) <= 0 }

// precedes reports whether something filed at that moment holds against the lease itself.
func (a *assessment) precedes(at auction.Moment) bool {
	if a.ownsA(registry.JeonseRight) && !a.own.ReceivedOn.IsZero() && at.Compare(a.own.filedAt()) > 0 {
		return false
	}
	return at.Compare(a.protection) <= 0
}

// isSenior goes by the payout for a right to money, and by the lease for any other.
func (a *assessment) isSenior(b burden) bool {
	if slices.Contains(moneyKinds, b.Kind) || b.securesLoan() {
		return a.outranks(b.at)
	}
	return a.precedes(b.at)
}
