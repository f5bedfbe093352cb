package assess

import (
	"regexp"
	"slices"
	"strings"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/registry"
)

// transfers returns the entries that made someone an owner and still stand, oldest first.
func (r record) transfers() []*registry.Entry {
	var entries []*registry.Entry
	for i := range r.Entries {
		if e := &r.Entries[i]; e.Role == registry.RoleOwnership && !e.Cancelled {
			entries = append(entries, e)
		}
	}
	return entries
}

func isWholeTransfer(e *registry.Entry) bool {
	return strings.HasPrefix(e.Purpose, "소유권이전") || strings.HasPrefix(e.Purpose, "공유자전원지분전부이전") ||
		strings.HasPrefix(e.Purpose, "공유자전원의지분전부이전")
}

// pricedSales leaves out the sale of a share, whose 거래가액 is not the home's.
func (r record) pricedSales() []*registry.Entry {
	return slices.DeleteFunc(r.transfers(), func(e *registry.Entry) bool {
		return orZero(e.Price) <= 0 || !isWholeTransfer(e)
	})
}

func (a *assessment) lastSale() *LastSale {
	sales := a.home.pricedSales()
	if len(sales) == 0 {
		return nil
	}
	e := sales[len(sales)-1]
	note := a.say("last_sale", locale.Args{"date": a.date(e.ReceivedOn), "price": a.won(*e.Price)})
	if strings.Contains(compact(e.Details), "매매목록") {
		note = sentences(note, a.say("last_sale.list", nil))
	}
	return &LastSale{Price: *e.Price, Date: e.ReceivedOn, Note: note, Evidence: a.home.cite(e)}
}

// entryLabel names any entry by what it does.
func (w wording) entryLabel(r record, e *registry.Entry) string {
	what := w.say("role."+string(registry.RoleUnknown), nil)
	switch {
	case e.Role == registry.RoleRight:
		what = w.rightName(e.Kind, e)
	case e.Role == registry.RoleOwnership && strings.Contains(e.Purpose, "보존"):
		what = w.say("role.first_owner", nil)
	case messages.Has("role." + string(e.Role)):
		what = w.say("role."+string(e.Role), nil)
	}
	return w.entryName(r, e.Section, e.Rank, what)
}

func (a *assessment) cancelledEntries() []CancelledEntry {
	cancelled := []CancelledEntry{}
	for _, r := range a.records {
		for i := range r.Entries {
			e := &r.Entries[i]
			if item, ok := a.endedTrust(r, e); ok {
				cancelled = append(cancelled, item)
			}
			if !r.ended(e) || isAddendum(e.Rank) && e.Role == registry.RoleAmendment {
				continue
			}
			cancelled = append(cancelled, a.cancelledEntry(r, e, r.cancellation(e)))
		}
	}
	return cancelled
}

func (a *assessment) cancelledEntry(r record, e, by *registry.Entry) CancelledEntry {
	item := CancelledEntry{
		Label: a.entryLabel(r, e), Kind: e.Kind, Amount: e.Amount, Date: e.ReceivedOn, Evidence: r.cite(e),
	}
	if by == nil {
		item.Note = a.say("cancelled.unnamed", nil)
		return item
	}
	key := "cancelled.by"
	if by.ReceivedOn.IsZero() {
		key = "cancelled.by.undated"
	}
	item.CancelledOn, item.CancelledBy = by.ReceivedOn, new(r.cite(by))
	item.Note = a.say(key, locale.Args{"section": string(by.Section), "rank": by.Rank, "date": a.date(by.ReceivedOn)})
	return item
}

// endedTrust finds a trust that was a sub-row of the transfer e. Only the sub-row is struck when it ends.
func (a *assessment) endedTrust(r record, e *registry.Entry) (CancelledEntry, bool) {
	if e.Cancelled || e.Role != registry.RoleOwnership || !strings.HasSuffix(e.Purpose, "신탁") ||
		slices.ContainsFunc(r.Rights,
			func(right registry.Right) bool { return right.Kind == registry.Trust && right.Rank == e.Rank }) {
		return CancelledEntry{}, false
	}
	item := a.cancelledEntry(r, e, r.trustCancellation(e.Rank))
	item.Kind, item.Label = registry.Trust, a.entryName(r, e.Section, e.Rank, a.kindName(registry.Trust))
	return item, true
}

var trustEnding = regexp.MustCompile(`(\d+)번신탁(?:등기)?말소`)

func (r record) trustCancellation(rank string) *registry.Entry {
	for i := range r.Entries {
		match := trustEnding.FindStringSubmatch(r.Entries[i].Purpose)
		if match != nil && match[1] == rank && r.Entries[i].Section == registry.OwnershipSection {
			return &r.Entries[i]
		}
	}
	return nil
}

func (a *assessment) timeline() []Event {
	events := []Event{}
	for _, r := range a.records {
		events = append(events, a.ownershipEvents(r)...)
		for i := range r.Entries {
			if e := &r.Entries[i]; e.Role == registry.RoleRight && r.ended(e) {
				event := Event{
					Kind: string(e.Kind), Label: a.entryLabel(r, e), Holder: holders(e), Amount: e.Amount,
					Date: e.ReceivedOn, Evidence: r.cite(e),
				}
				if by := r.cancellation(e); by != nil {
					event.EndedOn = by.ReceivedOn
				}
				events = append(events, event)
			}
		}
	}
	for _, b := range a.burdens {
		events = append(events, Event{
			Kind: string(b.Kind), Label: a.filingName(b.filing), Holder: b.Holder, Amount: b.amount, Date: b.ReceivedOn,
			Live: true, Evidence: b.evidence[0],
		})
	}
	slices.SortStableFunc(events, func(x, y Event) int { return x.Date.Compare(y.Date) })
	return events
}

func (a *assessment) ownershipEvents(r record) []Event {
	var events []Event
	// soldOn is the day of the next transfer of the whole, which ends every earlier holding.
	var soldOn civil.Date
	sold := false
	for _, e := range slices.Backward(r.transfers()) {
		live := slices.ContainsFunc(r.Owners, func(owner registry.Owner) bool {
			return owner.Rank == e.Rank || !sold && slices.ContainsFunc(e.Parties, func(p registry.Party) bool {
				return p.Name == owner.Name
			})
		})
		event := Event{
			Kind: OwnershipEvent, Label: a.entryLabel(r, e), Holder: holders(e), Amount: e.Price, Date: e.ReceivedOn,
			Live: live, Evidence: r.cite(e),
		}
		if !live {
			event.EndedOn = soldOn
		}
		events = append(events, event)
		if isWholeTransfer(e) {
			sold, soldOn = true, e.ReceivedOn
		}
	}
	slices.Reverse(events)
	return events
}

// holders lists whom an entry is in favour of: not the debtor, nor anyone named in passing.
func holders(e *registry.Entry) string {
	var names []string
	for _, party := range e.Parties {
		if party.Label != "채무자" && party.Label != "등기명의인" && !slices.Contains(names, party.Name) {
			names = append(names, party.Name)
		}
	}
	return strings.Join(names, ", ")
}
