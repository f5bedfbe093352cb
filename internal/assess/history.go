package assess

import (
	"regexp"
	"slices"
	"strings"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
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

// salesAfter returns the transfers of the whole home that were filed after a day.
func (r record) salesAfter(day civil.Date) []*registry.Entry {
	return where(r.transfers(), func(e *registry.Entry) bool { return isWholeTransfer(e) && e.ReceivedOn.After(day) })
}

// acquirers returns whom a transfer made owners.
func acquirers(e *registry.Entry) (owners []registry.Owner) {
	for _, party := range e.Parties {
		if slices.Contains([]string{"소유자", "공유자", "합유자", "수탁자"}, party.Label) {
			owners = append(owners, registry.Owner{Name: party.Name})
		}
	}
	return owners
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
	if isListPrice(e) {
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
			if beginsTrust(e) && !e.Cancelled && !r.trustIsLive(e) {
				item := a.cancelledEntry(r, e, r.trustCancellation(e.Rank))
				item.Kind, item.Label = registry.Trust, a.trustName(r, e)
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

var forcedSale = regexp.MustCompile(`경매|공매|경락|낙찰`)

func isForced(transfer *registry.Entry) bool {
	return forcedSale.MatchString(registry.Compact(transfer.Cause))
}
