package property

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess/auction"
	"github.com/deedcheck/deedcheck/internal/assess/pick"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/won"
)

// Transfers returns the entries that made someone an owner and still stand, oldest first.
func (r Record) Transfers() []*registry.Entry {
	var entries []*registry.Entry
	for i := range r.Entries {
		if e := &r.Entries[i]; e.Role == registry.RoleOwnership && !e.Cancelled {
			entries = append(entries, e)
		}
	}
	return entries
}

// IsWholeTransfer reports whether an entry passes on the whole home, and not a share.
func IsWholeTransfer(e *registry.Entry) bool {
	return strings.HasPrefix(e.Purpose, "소유권이전") || strings.HasPrefix(e.Purpose, "공유자전원지분전부이전") ||
		strings.HasPrefix(e.Purpose, "공유자전원의지분전부이전")
}

// SalesAfter returns the transfers of the whole home that were filed after a day.
func (r Record) SalesAfter(day civil.Date) []*registry.Entry {
	return pick.Where(r.Transfers(),
		func(e *registry.Entry) bool { return IsWholeTransfer(e) && e.ReceivedOn.After(day) })
}

// Acquirers returns whom a transfer made owners.
func Acquirers(e *registry.Entry) (owners []registry.Owner) {
	for _, party := range e.Parties {
		if slices.Contains([]string{"소유자", "공유자", "합유자", "수탁자"}, party.Label) {
			owners = append(owners, registry.Owner{Name: party.Name})
		}
	}
	return owners
}

// PricedSales leaves out the sale of a share, whose 거래가액 is not the home's.
func (r Record) PricedSales() []*registry.Entry {
	return slices.DeleteFunc(r.Transfers(), func(e *registry.Entry) bool {
		return won.OrZero(e.Price) <= 0 || !IsWholeTransfer(e)
	})
}

// IsListPrice reports whether a 거래가액 comes from a 매매목록, and so may cover other homes too.
func IsListPrice(e *registry.Entry) bool {
	return strings.Contains(registry.Compact(e.Details), "매매목록")
}

var forcedSale = regexp.MustCompile(`경매|공매|경락|낙찰`)

// IsForced reports whether a transfer came of an auction or a public sale.
func IsForced(transfer *registry.Entry) bool {
	return forcedSale.MatchString(registry.Compact(transfer.Cause))
}

// IsInheritance reports whether a transfer came of the owner's death.
func IsInheritance(transfer *registry.Entry) bool {
	cause := registry.Compact(transfer.Cause)
	return strings.Contains(cause, "상속") || strings.Contains(cause, "유증")
}

// Inherited reports whether an owner came by the home in that way.
func (r Record) Inherited(owner registry.Owner) bool {
	e := r.Entry(registry.OwnershipSection, owner.Rank)
	return e != nil && IsInheritance(e)
}

// SoldByForceOn reports whether such a transfer was filed on a day.
func (r Record) SoldByForceOn(day civil.Date) bool {
	return slices.ContainsFunc(r.Transfers(), func(e *registry.Entry) bool {
		return e.ReceivedOn == day && IsForced(e)
	})
}

// BaselinesAt returns the rights that came before a tenant's protection and stood until a forced sale. Any one
// of them lets the sale end the lease.
func (r Record) BaselinesAt(sale, own *registry.Entry, protection auction.Moment) (senior []*registry.Entry) {
	for i := range r.Entries {
		e := &r.Entries[i]
		isBaseline := slices.Contains(baselineKinds, e.Kind) || e.Kind == registry.JeonseRight ||
			strings.Contains(e.Purpose, "담보가등기")
		if !isBaseline || e == own || e.Role != registry.RoleRight || ReceiptOf(e).Compare(protection) > 0 {
			continue
		}
		if by := r.Cancellation(e); by == nil || by.ReceivedOn.IsZero() || !by.ReceivedOn.Before(sale.ReceivedOn) {
			senior = append(senior, e)
		}
	}
	return senior
}

// Holding reports whether someone still has what a transfer gave them, and if not, when a later one took it.
func (r Record) Holding(name string, e *registry.Entry, since []*registry.Entry) (live bool, endedOn civil.Date) {
	for _, next := range since {
		if IsWholeTransfer(next) || name != "" && strings.Contains(next.Purpose, registry.Compact(name)+"지분전부") {
			return false, next.ReceivedOn
		}
	}
	// An owner may have changed their name, and is then known only by the entry.
	renamed := func(owner registry.Owner) bool {
		return owner.Rank == e.Rank && !slices.Contains(HoldersOf(e), owner.Name)
	}
	return slices.ContainsFunc(r.Owners, func(o registry.Owner) bool { return o.Name == name || renamed(o) }), endedOn
}

// HoldersOf lists whom an entry is in favour of: not the debtor, nor anyone named in passing. If no name was
// read, it has an empty one.
func HoldersOf(e *registry.Entry) (all []string) {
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

// Holders joins the names of those whom an entry is in favour of.
func Holders(e *registry.Entry) string { return strings.Join(HoldersOf(e), ", ") }

// OwnerNames joins their names.
func OwnerNames(owners []registry.Owner) string {
	var names []string
	for _, owner := range owners {
		names = append(names, owner.Name)
	}
	return strings.Join(names, ", ")
}

var residentNumber = regexp.MustCompile(`^(\d{6})-?([\d*]|$)`)

// Birthday is zero if the registry does not show it. The digit that gives the century is usually masked, so the
// later one is taken unless the owner held the home before that day.
func (r Record) Birthday(owner registry.Owner) civil.Date {
	for _, e := range r.Transfers() {
		for _, party := range e.Parties {
			match := residentNumber.FindStringSubmatch(party.Number)
			if party.Name != owner.Name || party.Corporate || party.Struck || match == nil || e.Rank != owner.Rank {
				continue
			}
			parsed, err := time.Parse("20060102", "20"+match[1])
			if err != nil {
				return civil.Date{}
			}
			born := civil.DateOf(parsed)
			if born.After(cmp.Or(owner.Since, r.ViewedOn())) || strings.ContainsAny(match[2], "1256") {
				born.Year -= 100
			}
			return born
		}
	}
	return civil.Date{}
}

// OwnersEver returns each name that a transfer has made an owner's.
func (r Record) OwnersEver() (owners []registry.Owner) {
	for _, e := range r.Transfers() {
		owners = pick.Add(owners, Acquirers(e)...)
	}
	return owners
}

// OwnersBefore returns those who held the home when an entry of its 갑구 was filed.
func (r Record) OwnersBefore(filed *registry.Entry) (owners []registry.Owner) {
	for _, e := range r.Transfers() {
		if e == filed || ReceiptOf(e).Compare(ReceiptOf(filed)) > 0 {
			break
		}
		owners = slices.DeleteFunc(owners, func(owner registry.Owner) bool {
			return IsWholeTransfer(e) || strings.Contains(e.Purpose, registry.Compact(owner.Name)+"지분전부")
		})
		owners = pick.Add(owners, Acquirers(e)...)
	}
	return owners
}

// PartyOf returns an owner as the 갑구 last shows them. The address is empty if it is masked, or was changed by an
// entry that gives no other.
func (r Record) PartyOf(name string) (last registry.Party) {
	for i := range r.Entries {
		e := &r.Entries[i]
		if e.Section != registry.OwnershipSection || e.Cancelled {
			continue
		}
		named := slices.IndexFunc(e.Parties, func(p registry.Party) bool { return p.Name == name })
		switch details := strings.Join(strings.Fields(cmp.Or(e.LiveDetails, e.Details)), " "); {
		case e.Role == registry.RoleOwnership && named >= 0:
			last = e.Parties[named]
		case strings.Contains(e.Purpose, "등기명의인표시") && named >= 0 && ofAnAddress.MatchString(details):
			// An entry that changes more than one thing does not say where the address ends.
			if last.Address = ""; len(ofAnything.FindAllString(details, 2)) == 1 {
				last.Address = details[ofAnAddress.FindStringIndex(details)[1]:]
			}
		}
	}
	if strings.Contains(last.Address, "*") {
		last.Address = ""
	}
	return last
}

var (
	ofAnAddress = regexp.MustCompile(`의 ?(?:주소|본점|주?사무소|거소) ?`)
	ofAnything  = regexp.MustCompile(`의 ?(?:주소|본점|주?사무소|거소|성명|명칭|상호|국적|(?:주민)?등록번호)`)
)
