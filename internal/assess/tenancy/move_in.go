package tenancy

import (
	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess/names"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// moveIn is what the registry, struck entries included, says of the day on which the tenant moved in and of
// the time since. It is zero for a tenant who has yet to.
type moveIn struct {
	// Trust is the one that held the home that day, or nil.
	Trust *property.Trust
	// TitleFrom is the entry by which the landlord got title only afterwards. Protection begins with it.
	TitleFrom *registry.Entry
	// AuctionSale is a forced sale since, and EndedBy the rights that made it end the lease.
	AuctionSale *registry.Entry
	EndedBy     []*registry.Entry
	// Void means that the lease has no hold on the home.
	Void bool
}

// A buyer who lets a home is taken to have registered within these months of the tenant's moving in.
const buyerMonths = 6

func (t *Tenancy) judgeMoveIn() (m moveIn) {
	if !t.Stage.MovedIn() {
		return m
	}
	day := t.Options.MoveInDate
	if m.Trust = t.trustOn(day); m.Trust != nil && m.Trust.End != nil {
		end := m.Trust.End
		toLandlord := t.namesAny(property.Acquirers(end)) && !end.ReceivedOn.After(day.AddMonths(buyerMonths))
		if m.Trust.Returned || toLandlord {
			m.TitleFrom = end
		} else {
			m.Void = true
		}
	}
	if sale := t.saleToSigningBuyer(); sale != nil && m.TitleFrom == nil && sale.ReceivedOn.After(day) {
		m.TitleFrom = sale
	}
	protection := t.ProtectionOf(day)
	if m.TitleFrom != nil {
		protection = Later(protection, property.ReceiptOf(m.TitleFrom))
	}
	for _, sale := range t.Main.SalesAfter(day) {
		if property.IsForced(sale) && m.EndedBy == nil {
			m.AuctionSale, m.EndedBy = sale, t.Main.BaselinesAt(sale, t.OwnEntry(), protection)
		}
	}
	m.Void = m.Void || m.EndedBy != nil || m.AuctionSale != nil && t.Options.TenantKind == terms.Company
	return m
}

// trustOn returns the trust that held the home through a day, unless its trustee is the landlord.
func (t *Tenancy) trustOn(day civil.Date) *property.Trust {
	for _, trust := range t.Main.Trusts() {
		held := trust.Live || trust.End != nil && trust.End.ReceivedOn.After(day)
		if held && !trust.Entry.ReceivedOn.After(day) && !t.namesAny(property.Acquirers(trust.Entry)) {
			return &trust
		}
	}
	return nil
}

// saleToSigningBuyer returns the transfer that has made an owner of the buyer who signed, or nil.
func (t *Tenancy) saleToSigningBuyer() *registry.Entry {
	if t.Options.SignedBy != terms.Buyer || !t.Stage.MovedIn() {
		return nil
	}
	for _, sale := range t.Main.SalesAfter(t.Options.MoveInDate.AddMonths(-1)) {
		if t.Options.LandlordName == "" && !sale.ReceivedOn.After(t.Options.MoveInDate.AddMonths(buyerMonths)) ||
			t.namesAny(property.Acquirers(sale)) {
			return sale
		}
	}
	return nil
}

// namesAny reports whether the landlord's name was given and is among these owners'.
func (t *Tenancy) namesAny(owners []registry.Owner) bool {
	_, ok := names.Match(t.Options.LandlordName, owners)
	return ok
}

// LandlordHasSold reports whether the named landlord owned the home during the lease, and does so no longer.
func (t *Tenancy) LandlordHasSold() bool {
	if !t.Stage.MovedIn() || t.namesAny(t.Main.Owners) {
		return false
	}
	var owners []registry.Owner
	soldSince := false
	for _, e := range t.Main.Transfers() {
		if e.ReceivedOn.After(t.Options.MoveInDate) {
			soldSince = true
		} else if property.IsWholeTransfer(e) {
			owners = nil
		}
		owners = append(owners, property.Acquirers(e)...)
	}
	return soldSince && t.namesAny(owners)
}

// OwnEntry returns the tenant's own entry, live or struck, or nil.
func (t *Tenancy) OwnEntry() *registry.Entry {
	_, e := property.FindEntry(t.Records, t.Options.OwnEntry)
	return e
}

// SoldToLandlordInTrust reports whether the landlord let the home while still buying it from a trustee.
func (t *Tenancy) SoldToLandlordInTrust() bool {
	return t.Trust != nil && !t.Trust.Returned && t.TitleFrom != nil && t.TitleFrom == t.Trust.End
}
