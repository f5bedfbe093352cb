package assess

import (
	"slices"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/registry"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// statement is a message and whether it applies.
type statement struct {
	applies bool
	key     string
}

func (w wording) applicable(statements []statement, args locale.Args) []string {
	texts := []string{}
	for _, s := range statements {
		if s.applies {
			texts = append(texts, w.say(s.key, args))
		}
	}
	return texts
}

func (a *assessment) has(kinds ...registry.RightKind) bool {
	return slices.ContainsFunc(a.burdens, func(b burden) bool { return slices.Contains(kinds, b.Kind) })
}

// taxesUnknown is also true of arrears given as 0, which a live 압류 contradicts.
func (a *assessment) taxesUnknown() bool {
	return a.has(registry.Seizure, registry.PublicSale) && orZero(a.terms.TaxArrears) == 0
}

func (a *assessment) tenantsUnknown() bool { return a.multiTenant() && a.terms.SeniorDeposits == nil }

func (a *assessment) sumsUnread() bool {
	return slices.ContainsFunc(a.seniorBurdens(moneyKinds...), func(b burden) bool { return b.amount == nil })
}

// smallCapMayBind reports whether the recovery rests on small-deposit priority that the earlier
// tenants, if they are small too, would cut into. Only their total is known.
func (a *assessment) smallCapMayBind(d *Deposit) bool {
	pool, others := a.sale.afterCosts(d.SalePrice), orZero(a.terms.SeniorDeposits)
	return others > 0 && d.SmallDeposit.Paid > 0 && others+d.SmallDeposit.Paid > pool/2 &&
		d.SeniorClaims+d.Amount > pool
}

// unknownClaims says why the true recovery may be less than the one worked out.
func (a *assessment) unknownClaims(d *Deposit) []string {
	return a.applicable([]statement{
		{a.has(registry.Trust), "unknown.trust"},
		{a.landlordIsStranger(), "unknown.landlord"},
		{a.landlordsFallShort(), "unknown.consent"},
		{anyNotice(insolvencyWords)(a) != nil || anyNotice(titleNoticeWords)(a) != nil, "unknown.authority"},
		{a.taxesUnknown(), "unknown.taxes"},
		{a.tenantsUnknown(), "unknown.tenants"},
		{a.smallCapMayBind(d), "unknown.small_cap"},
		{a.sumsUnread(), "unknown.sum"},
		{len(a.seniorBurdens(registry.Auction)) > 0, "unknown.auction"},
		{len(a.seniorBurdens(registry.ProvisionalRegistration, registry.Injunction, registry.Repurchase)) > 0,
			"unknown.title"},
		{len(a.home.Title.SeparateLandEntries) > 0 && a.landUnseen(), "unknown.land_debts"},
		{len(a.lotsOfOtherOwners()) > 0, "unknown.land_owner"},
		{a.home.isLand(), "unknown.building"},
		{a.incomplete(), "unknown.reading"},
		{slices.ContainsFunc(a.records, func(r record) bool { return r.Copy.PendingFiling || r.Copy.Closed }),
			"unknown.outdated"},
	}, nil)
}

// assumptions lists all that the figures take for granted.
func (a *assessment) assumptions(d *Deposit) []string {
	_, region := a.law.AuctionRate(string(a.use.kind), a.place)
	_, typeHasRate := a.law.Auction.Rates[string(a.use.kind)]
	anyBurden := func(test func(burden) bool) bool { return slices.ContainsFunc(a.burdens, test) }
	return a.applicable([]statement{
		{a.terms.Price != nil, "assume.price"},
		{a.terms.Price == nil, "assume.official_price"},
		{a.terms.AuctionRate != nil, "assume.rate.given"},
		{a.terms.AuctionRate == nil && typeHasRate, "assume.rate.table"},
		{a.terms.AuctionRate == nil && !typeHasRate, "assume.rate.lowest"},
		{true, "assume.costs"},
		{true, "assume.move_in"},
		{a.has(registry.Mortgage), "assume.maximum_claim"},
		{anyBurden(isJoint), "assume.joint"},
		{anyBurden(func(b burden) bool { return b.OnShare }), "assume.share"},
		{anyBurden(func(b burden) bool { return b.ReceivedOn.IsZero() }), "assume.undated"},
		{anyBurden(func(b burden) bool { return !a.outranks(b.at) }), "assume.junior"},
		{a.has(registry.JeonseRight, registry.LeaseRegistration), "assume.earlier_tenants_claim"},
		{a.has(registry.ProvisionalSeizure), "assume.provisional_seizure"},
		{anyBurden(a.againstFormerOwner), "assume.former_owner"},
		{orZero(a.terms.TaxArrears) > 0, "assume.taxes.given"},
		{orZero(a.terms.TaxArrears) == 0, "assume.taxes.none"},
		{orZero(a.terms.SeniorDeposits) > 0, "assume.tenants.given"},
		{orZero(a.terms.SeniorDeposits) == 0, "assume.tenants.none"},
		{a.multiTenant(), "assume.small_tenants"},
		{a.multiTenant() && a.landUnseen(), "assume.land_unseen"},
		{len(a.lots()) > 0, "assume.sold_together"},
		{d.SmallDeposit.TierUnsure, "assume.tier"},
		{a.terms.LeaseType == terms.MonthlyRent, "assume.rent"},
		{true, "assume.no_other_claims"},
	}, locale.Args{
		"price": a.won(d.Price), "official": a.won(orZero(a.terms.OfficialPrice)),
		"factor": percent(a.law.Guarantee.OfficialPriceFactor),
		"rate":   percent(d.AuctionRate), "region": a.say("region."+region, nil),
		"home": a.say("home."+string(a.use.kind), nil), "month": a.month(a.law.Auction.AsOf),
		"costs": percent(a.law.Auction.Costs), "moveIn": a.date(a.terms.MoveInDate),
		"taxes": a.won(orZero(a.terms.TaxArrears)), "tenants": a.won(orZero(a.terms.SeniorDeposits)),
	})
}
