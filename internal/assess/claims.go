package assess

import (
	"cmp"
	"slices"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess/auction"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/assess/tenancy"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/won"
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
	unknownLine        = "unknown"
)

// claimant says whose a claim is.
type claimant struct {
	kind string
	// burden is nil for what the registry does not show.
	burden *property.Burden
	// increase marks the part of a right that was added later and ranks from then.
	increase bool
	// item counts, from 1, within the list of the options that the claim comes from.
	item int
}

// newSale returns an auction with every known claim.
func (a *situation) newSale() *sale {
	s := &sale{costs: a.Law.Auction.Costs, parts: a.Parts, small: a.SmallDepositBar() == "", void: a.Void}
	s.Today = a.Options.AsOf
	// The searches in sale.go ask for the same few days many times.
	limits := map[civil.Date]auction.Limit{}
	s.LimitOn = func(day civil.Date) auction.Limit {
		if _, ok := limits[day]; !ok {
			limit := a.LimitOn(day)
			limits[day] = auction.Limit{Ceiling: limit.Ceiling, Protected: limit.Protected}
		}
		return limits[day]
	}
	s.further = a.Priority
	if a.Stage.MovedIn() {
		s.further = tenancy.LeasePriority(a.Protection, terms.DayOrNone{Day: a.Options.AsOf})
		s.further = tenancy.Later(s.further, a.Priority)
	}
	a.addTaxes(s)
	for n := range a.Burdens {
		a.addBurden(s, &a.Burdens[n])
	}
	a.addOtherTenants(s)
	return s
}

// addTaxes gives a tax whose date is not known the best rank that one can have.
func (a *situation) addTaxes(s *sale) {
	if total := won.OrZero(a.Options.TaxArrears); total > 0 {
		s.add(claimant{kind: taxLine}, auction.Claim{Class: auction.PropertyTax, Amount: total})
	}
	for i, tax := range a.Options.Taxes {
		// A tenant must be earlier than the 법정기일, and not merely of the same day.
		claim := auction.Claim{
			Class: auction.Tax, Amount: tax.Amount, At: auction.Moment{Day: tax.DueDate, Order: auction.BeforeDay},
		}
		if tax.OnThisHome || tax.DueDate.IsZero() {
			claim.Class = auction.PropertyTax
		}
		if acquired, later := a.LaterOwnersFrom(tax); later {
			claim.At = tenancy.Later(claim.At, acquired)
			if !tax.OnThisHome {
				claim.Class = auction.Tax
			}
		}
		s.add(claimant{kind: taxLine, item: i + 1}, claim)
	}
}

// justAhead is the rank of a tenant who is only known to be earlier.
func (a *situation) justAhead() auction.Moment {
	return auction.Moment{Day: a.Parts[0].At.Day, Order: auction.BeforeDay}
}

func (a *situation) addOtherTenants(s *sale) {
	justAhead := a.justAhead()
	if total := won.OrZero(a.Options.SeniorDeposits); total > 0 {
		s.add(claimant{kind: seniorDepositsLine}, auction.Claim{Class: auction.Lease, Amount: total, At: justAhead})
	}
	for i, other := range a.Options.OtherTenants {
		if other.Leaving || other.Deposit == 0 {
			continue
		}
		at := justAhead
		if !other.MoveInDate.IsZero() {
			fixed := cmp.Or(other.FixedDate, terms.DayOrNone{Day: other.MoveInDate})
			at = tenancy.LeasePriority(a.ProtectionOf(other.MoveInDate), fixed)
		}
		claim := leaseClaim(other.Deposit, at)
		claim.MaybeSmall = !a.SaleEnteredBy(other.MoveInDate)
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

func (a *situation) addBurden(s *sale, b *property.Burden) {
	if !slices.Contains(property.MoneyKinds, b.Kind) && !b.SecuresLoan() {
		return
	}
	// A security right of unknown size still fixes the small-deposit limit.
	claim := auction.Claim{Class: auction.Security, Amount: won.OrZero(b.Amount), At: b.At}
	claim.Jeonse = b.Kind == registry.JeonseRight
	switch {
	case b.Kind == registry.LeaseRegistration:
		claim.Class, claim.MaybeSmall = auction.Lease, true
	case a.AgainstFormerOwner(*b):
		claim.Class = auction.FormerOwners
	case b.Kind == registry.ProvisionalSeizure:
		claim.Class = auction.Unsecured
	}
	increase, at := property.LateIncrease(*b)
	claim.Amount -= increase
	s.add(claimant{kind: string(b.Kind), burden: b}, claim)
	if increase > 0 {
		claim.Amount, claim.At = increase, at
		s.add(claimant{kind: string(b.Kind), burden: b, increase: true}, claim)
	}
}
