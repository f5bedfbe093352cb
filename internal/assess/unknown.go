package assess

import (
	"slices"

	"github.com/deedcheck/deedcheck/internal/assess/auction"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/assess/wording"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/won"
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

func (a *situation) findUnknowns() (unknowns []unknown) {
	add := func(applies bool, hides hidden, key string) {
		if applies {
			unknowns = append(unknowns, unknown{key: key, hides: hides})
		}
	}
	anySenior := func(kinds ...registry.RightKind) bool { return len(a.SeniorBurdens(kinds...)) > 0 }

	add(a.Void, theStanding, "unknown.void")
	add(anySenior(registry.Trust), aDebt, "unknown.trust")
	add(a.SoldToLandlordInTrust(), theStanding, "unknown.trust_buyer")
	add(a.AuctionSale != nil && !a.Void, theStanding, "unknown.second_auction")
	add(a.SignerIsNoOwner(), theStanding, "unknown.landlord")
	add(a.LandlordsFallShort(), theStanding, "unknown.consent")
	add(a.Notices(property.InsolvencyWords) != nil || a.Notices(property.TitleNoticeWords) != nil, theStanding,
		"unknown.authority")
	// Arrears given as 0 are unknown too, since a live 압류 contradicts them.
	add(a.seizedForTaxes() && won.OrZero(a.DeclaredTaxes()) == 0, aTax, "unknown.taxes")
	add(a.tenantsUnknown(), aDeposit, "unknown.tenants")
	add(slices.ContainsFunc(a.SeniorBurdens(property.MoneyKinds...), property.Burden.SumUnread), aDebt, "unknown.sum")
	add(anySenior(registry.Auction), aDebt, "unknown.auction")
	add(anySenior(registry.ProvisionalRegistration, registry.Injunction, registry.Repurchase), aDebt, "unknown.title")
	add(a.LacksLand(), aDebt, "unknown.land_debts")
	add(len(a.LotsOfOtherOwners()) > 0, theStanding, "unknown.land_owner")
	add(a.Main.IsLand(), aDebt, "unknown.building")
	add(a.Incomplete(), aDebt, "unknown.reading")
	add(slices.ContainsFunc(a.Records, func(r property.Record) bool { return r.Copy.PendingFiling || r.Copy.Closed }),
		aDebt, "unknown.outdated")
	return unknowns
}

func (a *situation) seizedForTaxes() bool { return a.Has(registry.Seizure, registry.PublicSale) }

func (a *situation) tenantsUnknown() bool { return a.MultiTenant() && a.DeclaredDeposits() == nil }

func (a *outlook) anyHides(what ...hidden) bool {
	return slices.ContainsFunc(a.unknowns, func(u unknown) bool { return slices.Contains(what, u.hides) })
}

// unlistedHomes counts the homes of a house that could hold a small tenant whom the options do not list. A total of
// deposits does not say how many homes it covers, nor whether they are small, so it rules out none.
func (a *situation) unlistedHomes() int {
	listed := a.Options.OtherTenants
	switch {
	case !a.MultiTenant(), listed != nil && a.SaleEnteredBy(a.Options.AsOf):
		return 0
	case won.OrZero(a.Options.SeniorDeposits) > 0:
		return max(a.Use.Homes-1, 1)
	}
	return max(a.Use.Homes-1-len(listed), 0)
}

// newWorstSale adds the claims that have a bound: a small tenant in each unlisted home, and for a deposit with
// no priority, a creditor who takes all that is left.
func (a *situation) newWorstSale(known *sale) *sale {
	s := *known
	s.Claims, s.claimants = slices.Clone(s.Claims), nil
	for range a.unlistedHomes() {
		small := leaseClaim(a.LimitOn(a.Options.AsOf).Protected, auction.Never)
		small.MaybeSmall = true
		s.Claims = append(s.Claims, small)
	}
	if s.further == auction.Never {
		s.Claims = append(s.Claims, leaseClaim(won.Max, auction.Moment{Day: auction.Never.Day.AddDays(-1)}))
	}
	return &s
}

// whyLess says why a sale at a price could repay less of the deposit than the known claims suggest.
func (a *outlook) whyLess(salePrice int64) []string {
	var statements []wording.Conditional
	for _, u := range a.unknowns {
		statements = append(statements, wording.Conditional{true, u.key})
	}
	deposit := *a.Options.Deposit
	if worst := a.worst.recovery(salePrice, deposit); worst < a.sale.recovery(salePrice, deposit) {
		homes := "unknown.small_tenants"
		if !a.Use.HomesPrinted {
			homes = "unknown.small_tenants.uncounted"
		}
		statements = append(statements,
			wording.Conditional{a.Priority == auction.Never, "unknown.no_priority"},
			wording.Conditional{a.unlistedHomes() > 0, homes})
	}
	return a.Applicable(statements, locale.Args{
		"homes": a.Use.Homes, "unlisted": a.unlistedHomes(), "protected": a.Won(a.LimitOn(a.Options.AsOf).Protected),
	})
}
