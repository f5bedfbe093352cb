package assess

import (
	"slices"

	"github.com/deedcheck/deedcheck/internal/assess/auction"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/won"
)

// priceAssumption returns the key of the sentence that says where the price came from.
func (a *assessment) priceAssumption() string {
	switch p := a.price; {
	case p.source == fromPrice && p.estimate != nil:
		return "assume.price.compared"
	case p.source == fromPrice:
		return "assume.price"
	case p.source == fromEstimate && p.inflated:
		return "assume.estimate_replaces"
	case p.source == fromEstimate:
		return "assume.estimate"
	case p.inflated:
		return "assume.price_replaced"
	case p.estimate != nil && !p.partial:
		return "assume.estimate_replaced"
	}
	return "assume.official_price"
}

// assumptions lists all that the figures take for granted.
func (a *assessment) assumptions(d *Deposit) []string {
	_, region := a.law.AuctionRate(string(a.use.Kind), a.address.Place)
	_, typeHasRate := a.law.Auction.Rates[string(a.use.Kind)]
	anyBurden := func(test func(burden) bool) bool { return slices.ContainsFunc(a.burdens, test) }
	return a.applicable([]conditional{
		{true, a.priceAssumption()},
		{a.options.AuctionRate != nil, "assume.rate.given"},
		{a.options.AuctionRate == nil && typeHasRate, "assume.rate.table"},
		{a.options.AuctionRate == nil && !typeHasRate, "assume.rate.lowest"},
		{true, "assume.costs"},
		{a.protection != auction.Never, "assume.move_in"},
		{a.protection != auction.Never && a.options.FixedDate == terms.FixedDate{}, "assume.fixed_date"},
		{len(a.options.Raises) > 0, "assume.raises"},
		{a.own != nil, "assume.own_entry"},
		{a.has(registry.Mortgage), "assume.maximum_claim"},
		{anyBurden(isJoint), "assume.joint"},
		{anyBurden(func(b burden) bool { return b.OnShare }), "assume.share"},
		{anyBurden(func(b burden) bool { return b.ReceivedOn.IsZero() }), "assume.undated"},
		{anyBurden(func(b burden) bool { return !a.isSenior(b) }), "assume.junior"},
		{a.has(registry.JeonseRight, registry.LeaseRegistration), "assume.earlier_tenants_claim"},
		{a.has(registry.ProvisionalSeizure), "assume.provisional_seizure"},
		{anyBurden(a.againstFormerOwner), "assume.former_owner"},
		{orZero(a.options.TaxArrears) > 0, "assume.taxes.given"},
		{len(a.options.Taxes) > 0, "assume.taxes.listed"},
		{orZero(a.declaredTaxes()) == 0, "assume.taxes.none"},
		{orZero(a.options.SeniorDeposits) > 0, "assume.tenants.given"},
		{len(a.options.OtherTenants) > 0, "assume.tenants.listed"},
		{orZero(a.declaredDeposits()) == 0, "assume.tenants.none"},
		{a.unlistedHomes() > 0, "assume.small_tenants"},
		{a.multiTenant() && a.landUnseen(), "assume.land_unseen"},
		{len(a.lots()) > 0, "assume.sold_together"},
		{d.SmallDeposit.TierUnsure, "assume.tier"},
		{a.options.LeaseType == terms.MonthlyRent, "assume.rent"},
		{true, "assume.no_other_claims"},
	}, locale.Args{
		"price": a.won(won.Down(d.Price)), "official": a.won(a.price.official),
		"factor": locale.Percent(a.law.Guarantee.OfficialPriceFactor),
		"rate":   locale.Percent(d.AuctionRate), "region": a.say("region."+region, nil),
		"home": a.say("home."+string(a.use.Kind), nil), "month": a.month(a.law.Auction.AsOf),
		"costs": locale.Percent(a.law.Auction.Costs), "moveIn": a.date(a.options.MoveInDate),
		"taxes": a.won(orZero(a.options.TaxArrears)), "tenants": a.won(orZero(a.options.SeniorDeposits)),
	})
}
