package assess

import (
	"github.com/deedcheck/deedcheck/internal/assess/auction"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/won"
)

// The checks of the tenant's own situation, and of the registry as it stood when they moved in.

const (
	// A sale from this many months before moving in onwards can have been paid for with the deposit.
	pairedSaleMonths = 3
	// nearlyThePrice is the share of a 거래가액 from which a deposit leaves the buyer next to nothing to pay.
	nearlyThePrice = 0.95
)

func (a *assessment) citeAll(entries ...*registry.Entry) (evidence []property.Evidence) {
	for _, e := range entries {
		if e != nil {
			evidence = append(evidence, a.Main.Cite(e))
		}
	}
	return evidence
}

// onEntry is a hit on one of the home's entries and its date, or nil if there is none.
func (a *assessment) onEntry(e *registry.Entry) *hit {
	if e == nil {
		return nil
	}
	figures := Figures{Date: e.ReceivedOn, MoveInDate: a.Options.MoveInDate}
	return &hit{evidence: a.citeAll(e), figures: figures, args: locale.Args{
		"date": a.Date(e.ReceivedOn), "moveIn": a.Date(a.Options.MoveInDate),
	}}
}

func (a *assessment) leaseExtinguished() *hit {
	if a.AuctionSale == nil || !a.Void {
		return nil
	}
	h := a.onEntry(a.AuctionSale)
	h.evidence = append(h.evidence, a.citeAll(a.EndedBy...)...)
	return h
}

func (a *assessment) soldAtAuction() *hit {
	if a.Void {
		return nil
	}
	return a.onEntry(a.AuctionSale)
}

func (a *assessment) leaseWithoutAuthority() *hit {
	if a.Trust == nil || a.Trust.Returned {
		return nil
	}
	h := a.onEntry(a.Trust.Entry)
	switch h.evidence = a.citeAll(a.Trust.Entry, a.Trust.End); {
	case a.SoldToLandlordInTrust():
		h.level, h.variant = Warn, "buyer"
	case !a.Trust.Live:
		h.note = a.Say("note.sold_by_trustee", locale.Args{"date": a.Date(a.Trust.End.ReceivedOn)})
	}
	return h
}

func (a *assessment) lateProtection() *hit { return a.onEntry(a.TitleFrom) }

func (a *assessment) movedOut() *hit {
	day := a.Options.MovedOutDate.Day
	h := a.onTheHome(a.Left && !a.Void, locale.Args{"date": a.Date(day)}).with(Figures{Date: day})
	if h != nil && a.Own != nil {
		h.level, h.variant, h.evidence = Warn, "registered", a.Own.Evidence
	}
	return h
}

func (a *assessment) sellerAsTenant() *hit {
	if h := a.onEntry(a.OwnSale()); h != nil {
		h.level, h.variant = Info, "said"
		return h
	}
	if !a.LooksLikeTheSeller() {
		return nil
	}
	h := a.onEntry(a.SaleSinceMovingIn())
	h.evidence = append(h.evidence, property.EvidenceOf(a.SellersRivals())...)
	return h
}

func (a *assessment) soldForTheDeposit() *hit {
	if !a.Stage.MovedIn() || a.Options.Deposit == nil {
		return nil
	}
	for _, sale := range a.Main.SalesAfter(a.Options.MoveInDate.AddMonths(-pairedSaleMonths)) {
		if paid := min(won.OrZero(sale.Price), won.Max); paid > 0 &&
			*a.Options.Deposit >= fraction(paid, nearlyThePrice) {
			h := a.onEntry(sale)
			h.args["paid"], h.args["deposit"] = a.Won(paid), a.Won(*a.Options.Deposit)
			h.figures.PurchasePrice, h.figures.Deposit = paid, a.Options.Deposit
			return h
		}
	}
	return nil
}

func (a *assessment) taxArrears() *hit {
	total := won.OrZero(a.DeclaredTaxes())
	return a.onTheHome(total > 0, locale.Args{"taxes": a.Won(total)}).with(Figures{Amount: &total})
}

func (a *assessment) depositOverdue() *hit {
	h := a.onTheHome(a.Stage == terms.Overdue && !a.Void, nil)
	switch {
	case h == nil:
	case a.Left:
		h.variant = "left"
	case a.OwnsA(registry.LeaseRegistration):
		h.evidence, h.variant = a.Own.Evidence, "registered"
	}
	return h
}

func (a *assessment) noFixedDate() *hit {
	h := a.onTheHome(a.Priority == auction.Never && a.Protection != auction.Never && !a.Void, nil)
	if h != nil && a.Parts[0].At != auction.Never {
		h.variant = "raise"
	}
	return h
}

func (a *assessment) companyTenant() *hit {
	h := a.onTheHome(a.Options.TenantKind == terms.Company, nil)
	if h != nil && a.Priority != auction.Never {
		h.level, h.variant = Info, "secured"
	}
	return h
}

func (a *assessment) foreignTenant() *hit { return a.onTheHome(a.Foreigner, nil) }
