package assess

import (
	"slices"

	"github.com/deedcheck/deedcheck/internal/assess/auction"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// What is not known is worked out here, once. Every figure and sentence takes its caveat from it.

// unknown is a cause, with no figure, for which the tenant could get less at any price.
type unknown struct {
	key   string
	hides hidden
}

// hidden is what an unknown leaves out of the sums.
type hidden int

const (
	// aDebt may be a right that would also end the lease at an auction. aTax and aDeposit are only paid first.
	aDebt hidden = iota
	aTax
	aDeposit
	// theStanding is whether the lease can claim from the home at all.
	theStanding
)

func (a *assessment) findUnknowns() (unknowns []unknown) {
	add := func(applies bool, hides hidden, key string) {
		if applies {
			unknowns = append(unknowns, unknown{key: key, hides: hides})
		}
	}
	anySenior := func(kinds ...registry.RightKind) bool { return len(a.seniorBurdens(kinds...)) > 0 }

	add(a.void, theStanding, "unknown.void")
	add(anySenior(registry.Trust), aDebt, "unknown.trust")
	add(a.soldToLandlordInTrust(), theStanding, "unknown.trust_buyer")
	add(a.auctionSale != nil && !a.void, theStanding, "unknown.second_auction")
	add(a.signerIsNoOwner(), theStanding, "unknown.landlord")
	add(a.landlordsFallShort(), theStanding, "unknown.consent")
	add(anyNotice(insolvencyWords)(a) != nil || anyNotice(titleNoticeWords)(a) != nil, theStanding, "unknown.authority")
	// Arrears given as 0 are unknown too, since a live 압류 contradicts them.
	add(a.seizedForTaxes() && orZero(a.declaredTaxes()) == 0, aTax, "unknown.taxes")
	add(a.tenantsUnknown(), aDeposit, "unknown.tenants")
	add(slices.ContainsFunc(a.seniorBurdens(moneyKinds...), func(b burden) bool { return b.amount == nil }),
		aDebt, "unknown.sum")
	add(anySenior(registry.Auction), aDebt, "unknown.auction")
	add(anySenior(registry.ProvisionalRegistration, registry.Injunction, registry.Repurchase), aDebt, "unknown.title")
	add(a.lacksLand(), aDebt, "unknown.land_debts")
	add(len(a.lotsOfOtherOwners()) > 0, theStanding, "unknown.land_owner")
	add(a.home.isLand(), aDebt, "unknown.building")
	add(a.incomplete(), aDebt, "unknown.reading")
	add(slices.ContainsFunc(a.records, func(r record) bool { return r.Copy.PendingFiling || r.Copy.Closed }),
		aDebt, "unknown.outdated")
	return unknowns
}

func (a *assessment) seizedForTaxes() bool { return a.has(registry.Seizure, registry.PublicSale) }

func (a *assessment) tenantsUnknown() bool { return a.multiTenant() && a.declaredDeposits() == nil }

func (a *assessment) anyHides(what ...hidden) bool {
	return slices.ContainsFunc(a.unknowns, func(u unknown) bool { return slices.Contains(what, u.hides) })
}

// unlistedHomes counts the homes of a house that could hold a small tenant whom the terms do not list. A total of
// deposits does not say how many homes it covers, nor whether they are small, so it rules out none.
func (a *assessment) unlistedHomes() int {
	listed := a.options.OtherTenants
	switch {
	case !a.multiTenant(), listed != nil && a.saleEnteredBy(a.options.AsOf):
		return 0
	case orZero(a.options.SeniorDeposits) > 0:
		return max(a.use.Homes-1, 1)
	}
	return max(a.use.Homes-1-len(listed), 0)
}

// newWorstSale adds the claims that have a bound: a small tenant in each unlisted home, and for a deposit with
// no priority, a creditor who takes all that is left.
func (a *assessment) newWorstSale() *sale {
	s := *a.sale
	s.Claims, s.claimants = slices.Clone(s.Claims), nil
	for range a.unlistedHomes() {
		small := leaseClaim(a.limitOn(a.options.AsOf).Protected, auction.Never)
		small.MaybeSmall = true
		s.Claims = append(s.Claims, small)
	}
	if s.further == auction.Never {
		s.Claims = append(s.Claims, leaseClaim(maxSum, auction.Moment{Day: auction.Never.Day.AddDays(-1)}))
	}
	return &s
}

// whyLess says why a sale at a price could repay less of the deposit than the known claims suggest.
func (a *assessment) whyLess(salePrice int64) []string {
	var statements []conditional
	for _, u := range a.unknowns {
		statements = append(statements, conditional{true, u.key})
	}
	deposit := *a.options.Deposit
	if worst := a.worst.recovery(salePrice, deposit); worst < a.sale.recovery(salePrice, deposit) {
		homes := "unknown.small_tenants"
		if !a.use.HomesPrinted {
			homes = "unknown.small_tenants.uncounted"
		}
		statements = append(statements,
			conditional{a.priority == auction.Never, "unknown.no_priority"}, conditional{a.unlistedHomes() > 0, homes})
	}
	return a.applicable(statements, locale.Args{
		"homes": a.use.Homes, "unlisted": a.unlistedHomes(), "protected": a.won(a.limitOn(a.options.AsOf).Protected),
	})
}
