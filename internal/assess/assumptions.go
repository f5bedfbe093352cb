package assess

import (
	"slices"

	"github.com/deedcheck/deedcheck/internal/assess/auction"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/assess/wording"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/won"
)

// priceAssumption returns the key of the sentence that says where the price came from.
func (a *outlook) priceAssumption() string {
	switch p := a.price; {
	case p.source == fromPrice && p.estimate != nil:
		return "assume.price.compared"
	case p.source == fromPrice && p.support == byRecord:
		return "assume.price.backed"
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
func (a *outlook) assumptions(d *Deposit) []string {
	_, region := a.Law.AuctionRate(string(a.Use.Kind), a.Address.Place)
	_, typeHasRate := a.Law.Auction.Rates[string(a.Use.Kind)]
	anyBurden := func(test func(property.Burden) bool) bool { return slices.ContainsFunc(a.Burdens, test) }
	return a.Applicable([]wording.Conditional{
		{true, a.priceAssumption()},
		{a.Options.AuctionRate != nil, "assume.rate.given"},
		{a.Options.AuctionRate == nil && typeHasRate, "assume.rate.table"},
		{a.Options.AuctionRate == nil && !typeHasRate, "assume.rate.lowest"},
		{true, "assume.costs"},
		{a.Protection != auction.Never, "assume.move_in"},
		{a.Protection != auction.Never && a.Options.FixedDate == terms.DayOrNone{}, "assume.fixed_date"},
		{len(a.Options.Raises) > 0, "assume.raises"},
		{a.Own != nil, "assume.own_entry"},
		{a.Has(registry.Mortgage), "assume.maximum_claim"},
		{anyBurden(property.IsJoint), "assume.joint"},
		{anyBurden(func(b property.Burden) bool { return b.OnShare }), "assume.share"},
		{anyBurden(func(b property.Burden) bool { return b.ReceivedOn.IsZero() }), "assume.undated"},
		{anyBurden(func(b property.Burden) bool { return !a.IsSenior(b) }), "assume.junior"},
		{a.Has(registry.JeonseRight, registry.LeaseRegistration), "assume.earlier_tenants_claim"},
		{a.Has(registry.ProvisionalSeizure), "assume.provisional_seizure"},
		{anyBurden(a.AgainstFormerOwner), "assume.former_owner"},
		{won.OrZero(a.Options.TaxArrears) > 0, "assume.taxes.given"},
		{len(a.Options.Taxes) > 0, "assume.taxes.listed"},
		{won.OrZero(a.DeclaredTaxes()) == 0, "assume.taxes.none"},
		{won.OrZero(a.Options.SeniorDeposits) > 0, "assume.tenants.given"},
		{len(a.StayingTenants()) > 0, "assume.tenants.listed"},
		{won.OrZero(a.DeclaredDeposits()) == 0, "assume.tenants.none"},
		{a.OutgoingDeposits() > 0, "assume.tenants.leaving"},
		{a.unlistedHomes() > 0, "assume.small_tenants"},
		{a.MultiTenant() && a.LandUnseen(), "assume.land_unseen"},
		{len(a.Lots()) > 0, "assume.sold_together"},
		{d.SmallDeposit.TierUnsure, "assume.tier"},
		{a.Options.LeaseType == terms.MonthlyRent, "assume.rent"},
		{true, "assume.no_other_claims"},
	}, locale.Args{
		"price": a.Won(won.Down(d.Price)), "backed": a.Won(won.Down(a.price.supported)),
		"official": a.Won(a.price.official),
		"factor":   locale.Percent(a.Law.Guarantee.OfficialPriceFactor),
		"rate":     locale.Percent(d.AuctionRate), "region": a.Say("region."+region, nil),
		"home": a.Say("home."+string(a.Use.Kind), nil), "month": a.Month(a.Law.Auction.AsOf),
		"costs": locale.Percent(a.Law.Auction.Costs), "moveIn": a.Date(a.Options.MoveInDate),
		"taxes": a.Won(won.OrZero(a.Options.TaxArrears)), "tenants": a.Won(won.OrZero(a.Options.SeniorDeposits)),
	})
}
