package assess

import (
	"math"
	"slices"
	"sort"
	"strings"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess/auction"
	"github.com/deedcheck/deedcheck/internal/registry"
)

// The PayoutLine kinds that are not a registered right.
const (
	costsLine          = "costs"
	smallDepositLine   = "small_deposit"
	taxLine            = "tax"
	seniorDepositsLine = "senior_deposits"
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
}

// sale is an auction of the home with every known claim. The tenant's is the last.
type sale struct {
	auction.Case
	claimants []claimant
	costs     float64
}

func (a *assessment) newSale() *sale {
	s := &sale{costs: a.law.Auction.Costs}
	s.Today = a.terms.AsOf
	// The searches below ask for the same few days many times.
	limits := map[civil.Date]auction.Limit{}
	s.LimitOn = func(day civil.Date) auction.Limit {
		if _, ok := limits[day]; !ok {
			limit := a.law.SmallDepositLimit(a.place, day)
			limits[day] = auction.Limit{Ceiling: limit.Ceiling, Protected: limit.Protected}
		}
		return limits[day]
	}
	// The kinds and dates of unpaid taxes are not known, so they get the best rank that a tax can have.
	if tax := orZero(a.terms.TaxArrears); tax > 0 {
		s.add(claimant{kind: taxLine}, auction.Claim{Class: auction.PropertyTax, Amount: tax})
	}
	for n := range a.burdens {
		a.addBurden(s, &a.burdens[n])
	}
	if deposits := orZero(a.terms.SeniorDeposits); deposits > 0 {
		at := auction.Moment{Day: a.protection.Day, Order: auction.StartOfDay}
		s.add(claimant{kind: seniorDepositsLine}, auction.Claim{Class: auction.Lease, Amount: deposits, At: at})
	}
	s.add(claimant{kind: tenantLine},
		auction.Claim{Class: auction.Lease, At: a.protection, MaybeSmall: a.smallDepositBar() == ""})
	return s
}

func (s *sale) add(who claimant, claim auction.Claim) {
	s.claimants = append(s.claimants, who)
	s.Claims = append(s.Claims, claim)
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
		} else if b.OnShare && b.entry() != nil && strings.Contains(b.entry().Purpose, compact(owner.Name)+"지분") {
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

// seniorClaims adds up the known claims that rank with or ahead of the tenant.
func (s *sale) seniorClaims() int64 {
	var sum int64
	for _, claim := range s.Claims[:s.tenant()] {
		if claim.At.Compare(s.Claims[s.tenant()].At) <= 0 {
			sum += claim.Amount
		}
	}
	return sum
}

func (s *sale) tenant() int { return len(s.Claims) - 1 }

func (s *sale) distribute(salePrice, deposit int64) []auction.Payment {
	s.Claims[s.tenant()].Amount = deposit
	return s.Distribute(s.afterCosts(salePrice))
}

// afterCosts rounds down, so that an odd won never counts towards the deposit.
func (s *sale) afterCosts(salePrice int64) int64 { return fraction(salePrice, 1-s.costs) }

func (s *sale) recovery(salePrice, deposit int64) int64 {
	return auction.Received(s.distribute(salePrice, deposit), s.tenant())
}

// breakEvenPrice returns the lowest sale price that repays deposit. A higher price never pays less.
func (s *sale) breakEvenPrice(deposit int64) int64 {
	debts := deposit
	for _, claim := range s.Claims[:s.tenant()] {
		debts += claim.Amount
	}
	// At twice the debts, costs or not, everyone is paid.
	return int64(sort.Search(int(2*debts), func(price int) bool {
		return s.recovery(int64(price), deposit) == deposit
	}))
}

// largestRepaid returns the largest deposit up to limit that is repaid in full. The sum recovered is
// not monotone in the deposit, since one won over a ceiling loses the protected amount. Being repaid
// in full is: a smaller deposit needs less, and keeps every priority that a larger one has.
func (s *sale) largestRepaid(salePrice, limit int64) int64 {
	if limit <= 0 || s.recovery(salePrice, limit) == limit {
		return max(limit, 0)
	}
	return int64(sort.Search(int(limit), func(n int) bool { return s.recovery(salePrice, int64(n+1)) < int64(n+1) }))
}

// fraction returns amount x ratio, rounded down. The ratio is taken to six decimal places, so that
// 0.7 of a round sum is round.
func fraction(amount int64, ratio float64) int64 {
	const million = 1_000_000
	return auction.Scale(amount, int64(math.Round(ratio*million)), million)
}
