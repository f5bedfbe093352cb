package assess

import (
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
)

func (a *situation) lastSale() *LastSale {
	sales := a.Main.PricedSales()
	if len(sales) == 0 {
		return nil
	}
	e := sales[len(sales)-1]
	note := a.Say("last_sale", locale.Args{"date": a.Date(e.ReceivedOn), "price": a.Won(*e.Price)})
	if property.IsListPrice(e) {
		note = locale.Sentences(note, a.Say("last_sale.list", nil))
	}
	return &LastSale{Price: *e.Price, Date: e.ReceivedOn, Note: note, Evidence: a.Main.Cite(e)}
}

func (a *situation) cancelledEntries() []CancelledEntry {
	cancelled := []CancelledEntry{}
	for _, r := range a.Records {
		for i := range r.Entries {
			e := &r.Entries[i]
			if property.BeginsTrust(e) && !e.Cancelled && !r.TrustIsLive(e) {
				item := a.cancelledEntry(r, e, r.TrustCancellation(e.Rank))
				item.Kind, item.Label = registry.Trust, a.TrustName(r, e)
				cancelled = append(cancelled, item)
			}
			if !r.Ended(e) || property.IsAddendum(e.Rank) && e.Role == registry.RoleAmendment {
				continue
			}
			cancelled = append(cancelled, a.cancelledEntry(r, e, r.Cancellation(e)))
		}
	}
	return cancelled
}

func (a *situation) cancelledEntry(r property.Record, e, by *registry.Entry) CancelledEntry {
	item := CancelledEntry{
		Label: a.EntryLabel(r, e), Kind: e.Kind, Amount: e.Amount, Date: e.ReceivedOn, Evidence: r.Cite(e),
	}
	if by == nil {
		item.Note = a.Say("cancelled.unnamed", nil)
		return item
	}
	key := "cancelled.by"
	if by.ReceivedOn.IsZero() {
		key = "cancelled.by.undated"
	}
	item.CancelledOn, item.CancelledBy = by.ReceivedOn, new(r.Cite(by))
	item.Note = a.Say(key, locale.Args{"section": string(by.Section), "rank": by.Rank, "date": a.Date(by.ReceivedOn)})
	return item
}
