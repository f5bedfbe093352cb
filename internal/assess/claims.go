package assess

import (
	"cmp"
	"slices"
	"strings"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess/auction"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// The PayoutLine kinds that are not a registered right.
const (
	costsLine          = "costs"
	smallDepositLine   = "small_deposit"
	taxLine            = "tax"
	seniorDepositsLine = "senior_deposits"
	otherTenantLine    = "other_tenant"
	tenantLine         = "tenant"
	ownerLine          = "owner"
)

// claimant says whose a claim is.
type claimant struct {
	kind string
	// burden is nil for what the registry does not show.
	burden *burden
	// increase marks the part of a right that was added later and ranks from then.
	increase bool
	// item counts, from 1, within the list of the terms that the claim comes from.
	item int
}

// newSale returns an auction with every known claim.
func (a *assessment) newSale() *sale {
	s := &sale{costs: a.law.Auction.Costs, parts: a.parts, small: a.smallDepositBar() == "", void: a.void}
	s.Today = a.options.AsOf
	// The searches in sale.go ask for the same few days many times.
	limits := map[civil.Date]auction.Limit{}
	s.LimitOn = func(day civil.Date) auction.Limit {
		if _, ok := limits[day]; !ok {
			limit := a.limitOn(day)
			limits[day] = auction.Limit{Ceiling: limit.Ceiling, Protected: limit.Protected}
		}
		return limits[day]
	}
	s.further = a.priority
	if a.stage.MovedIn() {
		s.further = leasePriority(a.protection, terms.FixedDate{Day: a.options.AsOf})
		s.further = later(s.further, a.priority)
	}
	a.addTaxes(s)
	for n := range a.burdens {
		a.addBurden(s, &a.burdens[n])
	}
	a.addOtherTenants(s)
	return s
}

// addTaxes gives a tax whose date is not known the best rank that one can have.
func (a *assessment) addTaxes(s *sale) {
	if total := orZero(a.options.TaxArrears); total > 0 {
		s.add(claimant{kind: taxLine}, auction.Claim{Class: auction.PropertyTax, Amount: total})
	}
	for i, tax := range a.options.Taxes {
		// A tenant must be earlier than the 법정기일, and not merely of the same day.
		claim := auction.Claim{
			Class: auction.Tax, Amount: tax.Amount, At: auction.Moment{Day: tax.DueDate, Order: auction.BeforeDay},
		}
		if tax.OnThisHome || tax.DueDate.IsZero() {
			claim.Class = auction.PropertyTax
		}
		s.add(claimant{kind: taxLine, item: i + 1}, claim)
	}
}

func (a *assessment) addOtherTenants(s *sale) {
	justAhead := auction.Moment{Day: a.parts[0].at.Day, Order: auction.BeforeDay}
	if total := orZero(a.options.SeniorDeposits); total > 0 {
		s.add(claimant{kind: seniorDepositsLine}, auction.Claim{Class: auction.Lease, Amount: total, At: justAhead})
	}
	for i, other := range a.options.OtherTenants {
		at := justAhead
		if !other.MoveInDate.IsZero() {
			fixed := cmp.Or(other.FixedDate, terms.FixedDate{Day: other.MoveInDate})
			at = leasePriority(a.protectionOf(other.MoveInDate), fixed)
		}
		claim := leaseClaim(other.Deposit, at)
		claim.MaybeSmall = !a.saleEnteredBy(other.MoveInDate)
		s.add(claimant{kind: otherTenantLine, item: i + 1}, claim)
	}
}

// leaseClaim makes a deposit with no priority an ordinary debt.
func leaseClaim(amount int64, at auction.Moment) auction.Claim {
	if at == auction.Never {
		return auction.Claim{Class: auction.Unsecured, Amount: amount, At: at}
	}
	return auction.Claim{Class: auction.Lease, Amount: amount, At: at}
}

// moneyKinds are the rights that state a sum and are paid from a sale.
var moneyKinds = []registry.RightKind{
	registry.Mortgage, registry.JeonseRight, registry.LeaseRegistration, registry.ProvisionalSeizure,
}

func (a *assessment) addBurden(s *sale, b *burden) {
	if !slices.Contains(moneyKinds, b.Kind) && !b.securesLoan() {
		return
	}
	// A security right of unknown size still fixes the small-deposit limit.
	claim := auction.Claim{Class: auction.Security, Amount: orZero(b.amount), At: b.at}
	claim.Jeonse = b.Kind == registry.JeonseRight
	switch {
	case b.Kind == registry.LeaseRegistration:
		claim.Class, claim.MaybeSmall = auction.Lease, true
	case a.againstFormerOwner(*b):
		claim.Class = auction.FormerOwners
	case b.Kind == registry.ProvisionalSeizure:
		claim.Class = auction.Unsecured
	}
	increase, at := lateIncrease(*b)
	claim.Amount -= increase
	s.add(claimant{kind: string(b.Kind), burden: b}, claim)
	if increase > 0 {
		claim.Amount, claim.At = increase, at
		s.add(claimant{kind: string(b.Kind), burden: b, increase: true}, claim)
	}
}

// againstFormerOwner reports whether a 가압류 dates from before the transfer to the tenant's landlord.
// It then comes before that landlord's creditors instead of sharing with them (대법원 2006다19986).
func (a *assessment) againstFormerOwner(b burden) bool {
	if b.Kind != registry.ProvisionalSeizure {
		return false
	}
	soldSince := false
	for _, owner := range b.record.Owners {
		acquired := auction.Moment{Day: owner.Since, Order: auction.SomeTime}
		if e := b.record.entry(registry.OwnershipSection, owner.Rank); e != nil && e.ReceivedOn == owner.Since {
			acquired = receiptOf(e)
		}
		if acquired.Compare(b.filedAt()) > 0 {
			soldSince = soldSince || !owner.Since.After(a.protection.Day)
		} else if b.OnShare && b.entry() != nil &&
			strings.Contains(b.entry().Purpose, registry.Compact(owner.Name)+"지분") {
			return false // whatever else was sold, the seized share was not
		}
	}
	return soldSince
}

// lateIncrease returns how much of a right was added by an entry with a main rank of its own, and
// when. That part ranks from then. It is 0 unless the entries account for the whole amount.
func lateIncrease(b burden) (increase int64, at auction.Moment) {
	first := b.entry()
	if first == nil || first.Amount == nil || b.amount == nil {
		return 0, at
	}
	amount := *first.Amount
	for i := range b.record.Entries {
		e := &b.record.Entries[i]
		if e.Section != b.Section || e.Amount == nil || strings.HasSuffix(e.Purpose, "이전") ||
			!slices.Contains(b.AmendedBy, e.Rank) {
			continue
		}
		change := *e.Amount - amount
		amount = *e.Amount
		if change > 0 && increase == 0 {
			at = receiptOf(e)
		}
		if change < 0 || !isAddendum(e.Rank) {
			increase = max(0, increase+change)
		}
	}
	if amount != *b.amount || increase > amount || at.Compare(b.at) < 0 {
		return 0, at
	}
	return increase, at
}
