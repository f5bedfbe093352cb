package assess

import (
	"math"
	"slices"
	"sort"

	"github.com/deedcheck/deedcheck/internal/assess/auction"
	"github.com/deedcheck/deedcheck/internal/assess/pick"
	"github.com/deedcheck/deedcheck/internal/assess/tenancy"
)

// sale is an auction of the home, at any price and with a deposit of any size.
type sale struct {
	// Case has the claims of everyone but the tenant, and claimants says whose each is.
	auction.Case
	claimants []claimant
	costs     float64
	// parts are the deposit's as it is. Any more would rank at further.
	parts   []tenancy.Part
	further auction.Moment
	// small says that the deposit may get small-deposit priority, and void that it is no claim on this home.
	small, void bool
}

func (s *sale) add(who claimant, claim auction.Claim) {
	s.claimants = append(s.claimants, who)
	s.Claims = append(s.Claims, claim)
}

// partsOf lays out a deposit of any size: a smaller one lacks the latest parts, and a larger has one more.
func (s *sale) partsOf(deposit int64) (parts []tenancy.Part) {
	for _, p := range s.parts {
		if p.Amount = min(p.Amount, deposit); p.Amount > 0 {
			parts, deposit = append(parts, p), deposit-p.Amount
		}
	}
	if deposit > 0 || parts == nil {
		parts = append(parts, tenancy.Part{Amount: deposit, At: s.further, Raise: true})
	}
	return parts
}

// seniorClaims adds up the known claims that rank with or ahead of any part of a deposit.
func (s *sale) seniorClaims(deposit int64) int64 {
	parts := s.partsOf(deposit)
	last := parts[len(parts)-1].At
	if deposit == 0 {
		last = s.parts[0].At
	}
	return pick.Sum(pick.Where(s.Claims, func(c auction.Claim) bool { return c.At.Compare(last) <= 0 }), amountOf)
}

func amountOf(claim auction.Claim) int64 { return claim.Amount }

// distribute numbers the deposit's parts after the other claims.
func (s *sale) distribute(salePrice, deposit int64) []auction.Payment {
	all := s.Case
	all.Claims = slices.Clip(all.Claims)
	for n, p := range s.partsOf(deposit) {
		if !s.void {
			claim := leaseClaim(p.Amount, p.At)
			claim.Own, claim.MaybeSmall, claim.Continues = true, s.small, n > 0
			all.Claims = append(all.Claims, claim)
		}
	}
	return all.Distribute(s.afterCosts(salePrice))
}

// afterCosts rounds down, so that an odd won never counts towards the deposit.
func (s *sale) afterCosts(salePrice int64) int64 { return fraction(salePrice, 1-s.costs) }

func (s *sale) recovery(salePrice, deposit int64) (paid int64) {
	for _, payment := range s.distribute(salePrice, deposit) {
		if payment.Claim >= len(s.Claims) {
			paid += payment.Paid
		}
	}
	return paid
}

func (s *sale) repays(salePrice, deposit int64) bool {
	return s.recovery(salePrice, deposit) == deposit
}

func (s *sale) paidAsSmall(salePrice, deposit int64) (paid int64) {
	for _, payment := range s.distribute(salePrice, deposit) {
		if payment.Claim >= len(s.Claims) && payment.Ground == auction.SmallDeposit {
			paid += payment.Paid
		}
	}
	return paid
}

// with returns the sale with more claims, whose claimants are not named.
func (s sale) with(claims ...auction.Claim) *sale {
	s.Claims, s.claimants = slices.Concat(s.Claims, claims), nil
	return &s
}

// breakEvenPrice returns the lowest sale price that repays a deposit, or 0 if none would.
func (s *sale) breakEvenPrice(deposit int64) int64 {
	if s.void {
		return 0
	}
	// At twice the debts, costs or not, everyone is paid.
	debts := deposit + pick.Sum(s.Claims, amountOf)
	return int64(sort.Search(int(2*debts), func(price int) bool {
		return s.recovery(int64(price), deposit) == deposit
	}))
}

// fraction returns amount x ratio, rounded down. The ratio is taken to six decimal places, so that
// 0.7 of a round sum is round.
func fraction(amount int64, ratio float64) int64 {
	const million = 1_000_000
	return auction.Scale(amount, int64(math.Round(ratio*million)), million)
}
