package assess

import (
	"slices"
	"strings"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
)

func (a *assessment) timeline() []Event {
	events := []Event{}
	for _, r := range a.records {
		events = append(events, slices.Concat(a.ownershipEvents(r), a.endedRightEvents(r))...)
	}
	for _, b := range a.registered {
		events = append(events, a.liveRightEvent(b))
	}
	slices.SortStableFunc(events, func(x, y Event) int { return x.Date.Compare(y.Date) })
	return events
}

func (a *assessment) endedRightEvents(r record) (events []Event) {
	for i := range r.Entries {
		e := &r.Entries[i]
		event := Event{Kind: string(e.Kind), Holder: holders(e), Amount: e.Amount, Date: e.ReceivedOn}
		var by *registry.Entry
		switch {
		case e.Role == registry.RoleRight && r.ended(e):
			event.Label, by = a.entryLabel(r, e), r.cancellation(e)
		case beginsTrust(e) && !e.Cancelled && !r.trustIsLive(e):
			event.Kind, event.Label, by = string(registry.Trust), a.trustName(r, e), r.endedTrust(e).end
		default:
			continue
		}
		if event.Evidence = r.cite(e); by != nil {
			event.EndedOn = by.ReceivedOn
		}
		events = append(events, event)
	}
	return events
}

// liveRightEvent gives the sum that was filed on the right's own date, and today's apart from it.
func (a *assessment) liveRightEvent(b burden) Event {
	event := Event{
		Kind: string(b.Kind), Label: a.filingName(b.filing), Holder: b.Holder, Amount: b.amount, Date: b.ReceivedOn,
		Live: true, Evidence: b.evidence[0],
	}
	first := b.entry()
	if first == nil || first.Amount == nil || b.amount == nil || *first.Amount == *b.amount {
		return event
	}
	var changedOn civil.Date
	for _, rank := range b.AmendedBy {
		if e := b.record.entry(b.Section, rank); e != nil && e.Amount != nil && !strings.HasSuffix(e.Purpose, "이전") {
			changedOn = e.ReceivedOn
		}
	}
	event.Amount, event.CurrentAmount = first.Amount, b.amount
	event.Note = a.say("timeline.amended", locale.Args{"date": a.date(changedOn), "sum": a.won(*b.amount)})
	return event
}

// ownershipEvents has an event for each transfer, or several if its acquirers left on different days.
func (a *assessment) ownershipEvents(r record) (events []Event) {
	transfers := r.transfers()
	for n, e := range transfers {
		first := len(events)
		for _, name := range holdersOf(e) {
			event := Event{Kind: OwnershipEvent, Label: a.entryLabel(r, e), Holder: name, Date: e.ReceivedOn}
			event.Live, event.EndedOn = r.holding(name, e, transfers[n+1:])
			same := slices.IndexFunc(events[first:], func(other Event) bool {
				return other.Live == event.Live && other.EndedOn == event.EndedOn
			})
			if same >= 0 {
				events[first+same].Holder += ", " + name
				continue
			}
			event.Evidence = r.cite(e)
			events = append(events, event)
		}
		events[first].Amount = e.Price
	}
	return events
}

// holding reports whether someone still has what a transfer gave them, and if not, when a later one took it.
func (r record) holding(name string, e *registry.Entry, since []*registry.Entry) (live bool, endedOn civil.Date) {
	for _, next := range since {
		if isWholeTransfer(next) || name != "" && strings.Contains(next.Purpose, registry.Compact(name)+"지분전부") {
			return false, next.ReceivedOn
		}
	}
	// An owner may have changed their name, and is then known only by the entry.
	renamed := func(owner registry.Owner) bool {
		return owner.Rank == e.Rank && !slices.Contains(holdersOf(e), owner.Name)
	}
	return slices.ContainsFunc(r.Owners, func(o registry.Owner) bool { return o.Name == name || renamed(o) }), endedOn
}

// holdersOf lists whom an entry is in favour of: not the debtor, nor anyone named in passing. If no name was
// read, it has an empty one.
func holdersOf(e *registry.Entry) (all []string) {
	for _, party := range e.Parties {
		if party.Label != "채무자" && party.Label != "등기명의인" && !slices.Contains(all, party.Name) {
			all = append(all, party.Name)
		}
	}
	if all == nil {
		return []string{""}
	}
	return all
}

func holders(e *registry.Entry) string { return strings.Join(holdersOf(e), ", ") }
