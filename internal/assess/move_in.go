package assess

import (
	"slices"
	"strings"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess/auction"
	"github.com/deedcheck/deedcheck/internal/assess/names"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// moveIn is what the registry, struck entries included, says of the day on which the tenant moved in and of
// the time since. It is zero for a tenant who has yet to.
type moveIn struct {
	// trust is the one that held the home that day, or nil.
	trust *trust
	// titleFrom is the entry by which the landlord got title only afterwards. Protection begins with it.
	titleFrom *registry.Entry
	// auctionSale is a forced sale since, and endedBy the rights that made it end the lease.
	auctionSale *registry.Entry
	endedBy     []*registry.Entry
	// void means that the lease has no hold on the home.
	void bool
}

// A buyer who lets a home is taken to have registered within these months of the tenant's moving in.
const buyerMonths = 6

func (a *assessment) judgeMoveIn() (m moveIn) {
	if !a.stage.MovedIn() {
		return m
	}
	day := a.options.MoveInDate
	if m.trust = a.trustOn(day); m.trust != nil && m.trust.end != nil {
		end := m.trust.end
		toLandlord := a.namesAny(acquirers(end)) && !end.ReceivedOn.After(day.AddMonths(buyerMonths))
		if m.trust.returned || toLandlord {
			m.titleFrom = end
		} else {
			m.void = true
		}
	}
	if sale := a.saleToSigningBuyer(); sale != nil && m.titleFrom == nil && sale.ReceivedOn.After(day) {
		m.titleFrom = sale
	}
	protection := a.protectionOf(day)
	if m.titleFrom != nil {
		protection = later(protection, receiptOf(m.titleFrom))
	}
	for _, sale := range a.home.salesAfter(day) {
		if isForced(sale) && m.endedBy == nil {
			m.auctionSale, m.endedBy = sale, a.home.baselinesAt(sale, a.ownEntry(), protection)
		}
	}
	m.void = m.void || m.endedBy != nil || m.auctionSale != nil && a.options.TenantKind == terms.Company
	return m
}

// trustOn returns the trust that held the home through a day, unless its trustee is the landlord.
func (a *assessment) trustOn(day civil.Date) *trust {
	for _, t := range a.home.trusts() {
		held := t.live || t.end != nil && t.end.ReceivedOn.After(day)
		if held && !t.entry.ReceivedOn.After(day) && !a.namesAny(acquirers(t.entry)) {
			return &t
		}
	}
	return nil
}

// saleToSigningBuyer returns the transfer that has made an owner of the buyer who signed, or nil.
func (a *assessment) saleToSigningBuyer() *registry.Entry {
	if a.options.SignedBy != terms.Buyer || !a.stage.MovedIn() {
		return nil
	}
	for _, sale := range a.home.salesAfter(a.options.MoveInDate.AddMonths(-1)) {
		if a.options.LandlordName == "" && !sale.ReceivedOn.After(a.options.MoveInDate.AddMonths(buyerMonths)) ||
			a.namesAny(acquirers(sale)) {
			return sale
		}
	}
	return nil
}

// baselinesAt returns the rights that came before a tenant's protection and stood until a forced sale. Any one
// of them lets the sale end the lease.
func (r record) baselinesAt(sale, own *registry.Entry, protection auction.Moment) (senior []*registry.Entry) {
	for i := range r.Entries {
		e := &r.Entries[i]
		isBaseline := slices.Contains(baselineKinds, e.Kind) || e.Kind == registry.JeonseRight ||
			strings.Contains(e.Purpose, "담보가등기")
		if !isBaseline || e == own || e.Role != registry.RoleRight || receiptOf(e).Compare(protection) > 0 {
			continue
		}
		if by := r.cancellation(e); by == nil || by.ReceivedOn.IsZero() || !by.ReceivedOn.Before(sale.ReceivedOn) {
			senior = append(senior, e)
		}
	}
	return senior
}

// namesAny reports whether the landlord's name was given and is among these owners'.
func (a *assessment) namesAny(owners []registry.Owner) bool {
	_, ok := names.Match(a.options.LandlordName, owners)
	return ok
}

// landlordHasSold reports whether the named landlord owned the home during the lease, and does so no longer.
func (a *assessment) landlordHasSold() bool {
	if !a.stage.MovedIn() || a.namesAny(a.home.Owners) {
		return false
	}
	var owners []registry.Owner
	soldSince := false
	for _, e := range a.home.transfers() {
		if e.ReceivedOn.After(a.options.MoveInDate) {
			soldSince = true
		} else if isWholeTransfer(e) {
			owners = nil
		}
		owners = append(owners, acquirers(e)...)
	}
	return soldSince && a.namesAny(owners)
}

// ownEntry returns the tenant's own entry, live or struck, or nil.
func (a *assessment) ownEntry() *registry.Entry {
	_, e := findEntry(a.records, a.options.OwnEntry)
	return e
}
