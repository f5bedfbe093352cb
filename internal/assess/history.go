package assess

import (
	"slices"
	"strings"

	"cloud.google.com/go/civil"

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

func (a *situation) timeline() []Event {
	events := []Event{}
	for _, r := range a.Records {
		events = append(events, slices.Concat(a.ownershipEvents(r), a.endedRightEvents(r))...)
	}
	for _, b := range a.Registered {
		events = append(events, a.liveRightEvent(b))
	}
	slices.SortStableFunc(events, func(x, y Event) int { return x.Date.Compare(y.Date) })
	return events
}

func (a *situation) endedRightEvents(r property.Record) (events []Event) {
	for i := range r.Entries {
		e := &r.Entries[i]
		event := Event{Kind: string(e.Kind), Holder: property.Holders(e), Amount: e.Amount, Date: e.ReceivedOn}
		var by *registry.Entry
		switch {
		case e.Role == registry.RoleRight && r.Ended(e):
			event.Label, by = a.EntryLabel(r, e), r.Cancellation(e)
		case property.BeginsTrust(e) && !e.Cancelled && !r.TrustIsLive(e):
			event.Kind, event.Label, by = string(registry.Trust), a.TrustName(r, e), r.EndedTrust(e).End
		default:
			continue
		}
		if event.Evidence = r.Cite(e); by != nil {
			event.EndedOn = by.ReceivedOn
		}
		events = append(events, event)
	}
	return events
}

// liveRightEvent gives the sum that was filed on the right's own date, and today's apart from it.
func (a *situation) liveRightEvent(b property.Burden) Event {
	event := Event{
		Kind: string(b.Kind), Label: a.FilingName(b.Filing), Holder: b.Holder, Amount: b.Amount, Date: b.ReceivedOn,
		Live: true, Evidence: b.Evidence[0],
	}
	first := b.Entry()
	if first == nil || first.Amount == nil || b.Amount == nil || *first.Amount == *b.Amount {
		return event
	}
	var changedOn civil.Date
	for _, rank := range b.AmendedBy {
		if e := b.Record.Entry(b.Section, rank); e != nil && e.Amount != nil && !strings.HasSuffix(e.Purpose, "이전") {
			changedOn = e.ReceivedOn
		}
	}
	event.Amount, event.CurrentAmount = first.Amount, b.Amount
	event.Note = a.Say("timeline.amended", locale.Args{"date": a.Date(changedOn), "sum": a.Won(*b.Amount)})
	return event
}

// ownershipEvents has an event for each transfer, or several if its acquirers left on different days.
func (a *situation) ownershipEvents(r property.Record) (events []Event) {
	transfers := r.Transfers()
	for n, e := range transfers {
		first := len(events)
		for _, name := range property.HoldersOf(e) {
			event := Event{Kind: OwnershipEvent, Label: a.EntryLabel(r, e), Holder: name, Date: e.ReceivedOn}
			event.Live, event.EndedOn = r.Holding(name, e, transfers[n+1:])
			same := slices.IndexFunc(events[first:], func(other Event) bool {
				return other.Live == event.Live && other.EndedOn == event.EndedOn
			})
			if same >= 0 {
				events[first+same].Holder += ", " + name
				continue
			}
			event.Evidence = r.Cite(e)
			events = append(events, event)
		}
		events[first].Amount = e.Price
	}
	return events
}
