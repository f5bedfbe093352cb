package assess

import (
	"slices"

	"github.com/deedcheck/deedcheck/internal/assess/auction"
	"github.com/deedcheck/deedcheck/internal/assess/pick"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/won"
)

// What is not known is worked out here, once. Every figure and sentence takes its caveat from it.

// unknown is a cause, with no figure, for which the tenant could get less.
type unknown struct {
	key   string
	hides hidden
	// claim, if set, names its line in the payout.
	claim string
}

// hidden is the set of things that an unknown leaves out of the sums.
type hidden uint

const (
	// aDebt may be a right that would also end the lease at an auction. aTax and aDeposit are only paid first.
	aDebt hidden = 1 << iota
	aTax
	aDeposit
	// theStanding is whether the lease can claim from the home at all.
	theStanding
	// theValue is whether the home would fetch its price.
	theValue
	// theFuture is what else may befall a home that already has a stop.
	theFuture
)

func (a *situation) findUnknowns() (unknowns []unknown) {
	add := func(applies bool, hides hidden, key, claim string) {
		if applies {
			unknowns = append(unknowns, unknown{"unknown." + key, hides, claim})
		}
	}
	anySenior := func(kinds ...registry.RightKind) bool { return len(a.SeniorBurdens(kinds...)) > 0 }

	add(a.Void, theStanding, "void", "")
	add(anySenior(registry.Trust), aDebt|theStanding, "trust", "debts")
	add(a.SoldToLandlordInTrust(), theStanding, "trust_buyer", "")
	add(a.AuctionSale != nil && !a.Void, theStanding, "second_auction", "")
	add(a.SignerIsNoOwner(), theStanding, "landlord", "")
	add(a.LandlordsFallShort(), theStanding, "consent", "")
	add(a.VoidingNotices() != nil, theStanding, "pension", "")
	add(a.Notices(property.InsolvencyWords) != nil || a.Notices(property.TitleNoticeWords) != nil, theStanding,
		"authority", "")
	add(a.LooksLikeTheSeller(), aDebt, "seller", "")
	// Arrears given as 0 are unknown too, since a live 압류 contradicts them.
	add(a.seizedForTaxes() && won.OrZero(a.DeclaredTaxes()) == 0, aTax, "taxes", "taxes")
	add(slices.ContainsFunc(a.Burdens, property.ClaimsWages), aTax, "wages", "wages")
	add(a.tenantsUnknown(), aDeposit, "tenants", "tenants")
	add(slices.ContainsFunc(a.SeniorBurdens(property.MoneyKinds...), property.Burden.SumUnread), aDebt, "sum", "debts")
	add(anySenior(registry.Auction), aDebt, "auction", "debts")
	add(anySenior(registry.ProvisionalRegistration, registry.Injunction, registry.Repurchase), aDebt|theStanding,
		"title", "debts")
	add(a.LacksLand(), aDebt, "land_debts", "debts")
	add(len(a.LotsOfOtherOwners()) > 0, theStanding, "land_owner", "")
	add(a.LacksLandRight() || a.OnBorrowedLand(), theValue, "land_right", "")
	add(a.Main.IsLand(), aDebt, "building", "debts")
	add(a.Incomplete(), aDebt, "reading", "debts")
	add(slices.ContainsFunc(a.Records, func(r property.Record) bool { return r.Copy.PendingFiling || r.Copy.Closed }),
		aDebt, "outdated", "debts")
	return unknowns
}

func (a *situation) seizedForTaxes() bool { return a.Has(registry.Seizure, registry.PublicSale) }

func (a *situation) tenantsUnknown() bool { return a.MultiTenant() && a.DeclaredDeposits() == nil }

func (a *outlook) anyHides(what hidden) bool {
	return slices.ContainsFunc(a.unknowns, func(u unknown) bool { return u.hides&what != 0 })
}

// unlistedHomes counts the homes of a house that could hold a small tenant whom the options do not list. A total of
// deposits does not say how many homes it covers, nor whether they are small, so it rules out none.
func (a *situation) unlistedHomes() int {
	// An empty home can be let tomorrow.
	listed := pick.Where(a.StayingTenants(), func(other terms.OtherTenant) bool { return other.Deposit > 0 })
	switch {
	case !a.MultiTenant(), a.Options.OtherTenants != nil && a.SaleEnteredBy(a.Options.AsOf):
		return 0
	case won.OrZero(a.Options.SeniorDeposits) > 0:
		return max(a.Use.Homes-1, 1)
	}
	return max(a.Use.Homes-1-len(listed), 0)
}

// newWorstSale adds the claims that have a bound, or that leave a small deposit its priority: a small tenant in each
// unlisted home, earlier tenants who take all that is left, and a creditor who does so if the deposit has no priority.
func (a *situation) newWorstSale(known *sale) *sale {
	small := leaseClaim(a.LimitOn(a.Options.AsOf).Protected, auction.Never)
	small.MaybeSmall = true
	claims := slices.Repeat([]auction.Claim{small}, a.unlistedHomes())
	if a.tenantsUnknown() {
		claims = append(claims, leaseClaim(won.Max, a.justAhead()))
	}
	if known.further == auction.Never {
		claims = append(claims, leaseClaim(won.Max, auction.Moment{Day: auction.Never.Day.AddDays(-1)}))
	}
	return known.with(claims...)
}

// cheapDeposit is the share of the price under which a deposit is far below the market.
const cheapDeposit = 0.4

// courtMayRefuse reports whether the lease looks like one made only to get 최우선변제 (대법원 2013다62223): a cheap
// 전세, or most of the protected amount, on a home that already owes more than it is worth.
func (a *outlook) courtMayRefuse() bool {
	deposit, limit := won.OrZero(a.Options.Deposit), a.LimitOn(a.Options.AsOf)
	cheap := deposit < fraction(a.price.value, cheapDeposit) &&
		(a.Options.LeaseType != terms.MonthlyRent || deposit > limit.Protected/2)
	return cheap && deposit <= limit.Ceiling && a.SmallDepositBar() == "" &&
		a.price.value > 0 && a.sale.seniorClaims(deposit) >= a.price.value
}

// whyLess says why a sale at a price could repay less of the deposit than the known claims suggest.
func (a *outlook) whyLess(salePrice int64) []unknown {
	deposit := *a.Options.Deposit
	known, worst := a.sale.recovery(salePrice, deposit), a.worst.recovery(salePrice, deposit)
	// Other tenants cannot cost a deposit that the worst sale repays.
	causes := pick.Where(a.unknowns, func(u unknown) bool { return u.hides != aDeposit || worst < deposit })
	if known > 0 && a.courtMayRefuse() {
		causes = append(causes, unknown{key: "unknown.abuse"})
	}
	if worst < known && a.Priority == auction.Never {
		causes = append(causes, unknown{key: "unknown.no_priority"})
	}
	if worst < known && a.unlistedHomes() > 0 {
		homes := unknown{key: "unknown.small_tenants", claim: "tenants"}
		if !a.Use.HomesPrinted {
			homes.key += ".uncounted"
		}
		causes = append(causes, homes)
	}
	return causes
}

func (a *situation) sayUnknowns(causes []unknown) []string {
	args := locale.Args{
		"homes": a.Use.Homes, "unlisted": a.unlistedHomes(), "protected": a.Won(a.LimitOn(a.Options.AsOf).Protected),
	}
	texts := []string{}
	for _, u := range causes {
		texts = append(texts, a.Say(u.key, args))
	}
	return texts
}
