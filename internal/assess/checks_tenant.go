package assess

import (
	"github.com/deedcheck/deedcheck/internal/assess/auction"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// The checks of the tenant's own situation, and of the registry as it stood when they moved in.

const (
	// A sale from this many months before moving in onwards can have been paid for with the deposit.
	pairedSaleMonths = 3
	// nearlyThePrice is the share of a 거래가액 from which a deposit leaves the buyer next to nothing to pay.
	nearlyThePrice = 0.95
)

func (a *assessment) citeAll(entries ...*registry.Entry) (evidence []Evidence) {
	for _, e := range entries {
		if e != nil {
			evidence = append(evidence, a.home.cite(e))
		}
	}
	return evidence
}

// onEntry is a hit on one of the home's entries and its date, or nil if there is none.
func (a *assessment) onEntry(e *registry.Entry) *hit {
	if e == nil {
		return nil
	}
	figures := Figures{Date: e.ReceivedOn, MoveInDate: a.options.MoveInDate}
	return &hit{evidence: a.citeAll(e), figures: figures, args: locale.Args{
		"date": a.date(e.ReceivedOn), "moveIn": a.date(a.options.MoveInDate),
	}}
}

func (a *assessment) leaseExtinguished() *hit {
	if a.auctionSale == nil || !a.void {
		return nil
	}
	h := a.onEntry(a.auctionSale)
	h.evidence = append(h.evidence, a.citeAll(a.endedBy...)...)
	return h
}

func (a *assessment) soldAtAuction() *hit {
	if a.void {
		return nil
	}
	return a.onEntry(a.auctionSale)
}

// soldToLandlordInTrust reports whether the landlord let the home while still buying it from a trustee.
func (a *assessment) soldToLandlordInTrust() bool {
	return a.trust != nil && !a.trust.returned && a.titleFrom != nil && a.titleFrom == a.trust.end
}

func (a *assessment) leaseWithoutAuthority() *hit {
	if a.trust == nil || a.trust.returned {
		return nil
	}
	h := a.onEntry(a.trust.entry)
	switch h.evidence = a.citeAll(a.trust.entry, a.trust.end); {
	case a.soldToLandlordInTrust():
		h.level, h.variant = Warn, "buyer"
	case !a.trust.live:
		h.note = a.say("note.sold_by_trustee", locale.Args{"date": a.date(a.trust.end.ReceivedOn)})
	}
	return h
}

func (a *assessment) lateProtection() *hit { return a.onEntry(a.titleFrom) }

func (a *assessment) soldForTheDeposit() *hit {
	if !a.stage.MovedIn() || a.options.Deposit == nil {
		return nil
	}
	for _, sale := range a.home.salesAfter(a.options.MoveInDate.AddMonths(-pairedSaleMonths)) {
		if paid := min(orZero(sale.Price), maxSum); paid > 0 && *a.options.Deposit >= fraction(paid, nearlyThePrice) {
			h := a.onEntry(sale)
			h.args["paid"], h.args["deposit"] = a.won(paid), a.won(*a.options.Deposit)
			h.figures.PurchasePrice, h.figures.Deposit = paid, a.options.Deposit
			return h
		}
	}
	return nil
}

// otherTenant is about a unit, which can be let only once.
func (a *assessment) otherTenant() *hit {
	total := orZero(a.declaredDeposits())
	return a.onTheHome(total > 0 && a.home.Property.Kind == registry.Unit, locale.Args{"tenants": a.won(total)}).
		with(Figures{Amount: &total})
}

func (a *assessment) taxArrears() *hit {
	total := orZero(a.declaredTaxes())
	return a.onTheHome(total > 0, locale.Args{"taxes": a.won(total)}).with(Figures{Amount: &total})
}

func (a *assessment) depositOverdue() *hit {
	h := a.onTheHome(a.stage == terms.Overdue && !a.void, nil)
	if h != nil && a.ownsA(registry.LeaseRegistration) {
		h.evidence, h.variant = a.own.evidence, "registered"
	}
	return h
}

func (a *assessment) noFixedDate() *hit {
	h := a.onTheHome(a.priority == auction.Never && a.protection != auction.Never && !a.void, nil)
	if h != nil && a.parts[0].at != auction.Never {
		h.variant = "raise"
	}
	return h
}

func (a *assessment) companyTenant() *hit {
	h := a.onTheHome(a.options.TenantKind == terms.Company, nil)
	if h != nil && a.priority != auction.Never {
		h.level, h.variant = Info, "secured"
	}
	return h
}

func (a *assessment) foreignTenant() *hit { return a.onTheHome(a.foreigner, nil) }
