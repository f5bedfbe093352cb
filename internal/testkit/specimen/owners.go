package specimen

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
)

// holding is one owner's title. Nobody has two.
type holding struct {
	name, address string
	share         *big.Rat
	record        *record
}

func shareWords(share *big.Rat) string { return fmt.Sprintf("%s분의 %s", share.Denom(), share.Num()) }

func coOwner(name string, share *big.Rat) string {
	return fmt.Sprintf("지분 %s\n%s  %s\n    %s", shareWords(share), name, numberOf(name), addressOf(name))
}

// Preserve files the first title (소유권보존). Several owners hold equal shares.
func (h *History) Preserve(owners ...string) {
	h.vest("소유권보존", "", "소유자", owners)
}

// Sell passes the whole property to new owners in equal shares. A price of zero is not recorded.
func (h *History) Sell(price int64, buyers ...string) {
	r := h.vest(h.transferPurpose(), h.cause("매매"), "소유자", buyers)
	if price > 0 {
		r.Details += "\n거래가액  " + Won(price)
	}
}

func (h *History) transferPurpose() string {
	if len(h.owners) > 1 {
		return "공유자전원지분전부이전"
	}
	return "소유권이전"
}

func (h *History) vest(purpose, cause, label string, names []string) *record {
	share, details := big.NewRat(1, int64(len(names))), party(label, names[0])
	if len(names) > 1 {
		details = "공유자"
		for _, name := range names {
			details += "\n" + coOwner(name, share)
		}
	}
	r := h.file(&h.ownership, purpose, cause, details)
	var owners []holding
	for _, name := range names {
		owners = append(owners, holding{name, addressOf(name), share, r})
	}
	h.setOwners(owners)
	return r
}

// setOwners marks as spent the titles under which nobody holds any more.
func (h *History) setOwners(owners []holding) {
	for _, former := range h.owners {
		if !slices.ContainsFunc(owners, func(o holding) bool { return o.record == former.record }) {
			former.record.spent = true
			for _, note := range former.record.notes {
				note.spent = true
			}
		}
	}
	h.owners = owners
}

func (h *History) owner(name string) int {
	i := slices.IndexFunc(h.owners, func(o holding) bool { return o.name == name })
	if i < 0 {
		panic(name + " is not an owner")
	}
	return i
}

// SellShare passes all of one co-owner's share to somebody new.
func (h *History) SellShare(seller, buyer string) {
	owners, i := slices.Clone(h.owners), h.owner(seller)
	share := owners[i].share
	r := h.file(&h.ownership, owners[i].record.Rank+"번"+seller+"지분전부이전", h.cause("매매"), "공유자  "+coOwner(buyer, share))
	owners[i].record.partlySold = true
	owners[i] = holding{buyer, addressOf(buyer), share, r}
	h.setOwners(owners)
}

// remainingCoOwners words a title as a copy of the current entries does, without those who have sold.
func (h *History) remainingCoOwners(title *record) string {
	details := "공유자"
	for _, owner := range h.owners {
		if owner.record == title {
			details += "\n" + coOwner(owner.name, owner.share)
		}
	}
	return details
}

// GiveHalf makes the sole owner share the property equally with somebody new.
func (h *History) GiveHalf(to string) {
	half := big.NewRat(1, 2)
	r := h.file(&h.ownership, "소유권일부이전", h.cause("증여"), "공유자  "+coOwner(to, half))
	h.owners[0].share = half
	h.owners = append(h.owners, holding{to, addressOf(to), half, r})
}

// Move records an owner's new address, and strikes the old one under a rank that stays live.
func (h *History) Move(name, address string) {
	owner := &h.owners[h.owner(name)]
	owner.record.strike(owner.address)
	h.annotate(owner.record, "등기명의인표시변경", h.cause("전거"), name+"의 주소  "+address)
	owner.address = address
}

// Entrust passes the property to a trustee. The trust is a sub-row of the transfer.
func (h *History) Entrust(trustee string) *Burden {
	r := h.vest(h.transferPurpose(), h.cause("신탁"), "수탁자", []string{trustee})
	r.SubRows = []Entry{{Purpose: "신탁", Details: fmt.Sprintf("신탁원부  제%d-%d호", h.today.Year(), 100+h.receipts)}}
	return h.burden(r, trust, 0, trustee)
}

// EndTrust passes the property from its trustee to an owner, and strikes the trust's sub-row alone.
func (h *History) EndTrust(trust *Burden, owner string) {
	r := h.vest("소유권이전", h.cause("신탁재산의귀속"), "소유자", []string{owner})
	r.SubRows = []Entry{{Purpose: trust.record.Rank + "번 신탁등기말소", Cause: "신탁재산의귀속"}}
	trust.record.SubRows[0].Struck = true
	h.lift(trust)
}

func (h *History) ownersByName() []holding {
	return slices.SortedFunc(slices.Values(h.owners), func(a, b holding) int { return strings.Compare(a.name, b.name) })
}

func (h *History) ownerRows() (rows []Row) {
	for _, owner := range h.ownersByName() {
		role, share := "소유자", "단독소유"
		switch {
		case len(h.owners) > 1:
			role, share = "공유자", shareWords(owner.share)
		case strings.HasPrefix(owner.record.Details, "수탁자"):
			role = "수탁자"
		}
		rows = append(rows,
			Row{owner.name + " (" + role + ")", numberOf(owner.name), share, owner.address, owner.record.Rank})
	}
	return rows
}
