package registry

import (
	"math/big"
	"slices"
	"strings"
)

// A 현재 유효사항 copy leaves out every transfer whose buyers have all sold on, and so does a record
// carried over from paper. A share may then come from a seller who is not printed, and a printed
// holder may have sold by an entry that is not. The list of owners takes away only what is surely gone, so that
// each holding is the most that its holder can have. If they add up to 1, they are exact.

// settleWithGaps takes from the printed sellers what they surely sold, and marks the holdings from
// which the rest of the share that moved may once have come.
func (l *ownerList) settleWithGaps(e *entry, sales []sale, moved *big.Rat) {
	if len(sales) == 0 && strings.Contains(e.main.purpose, "전원") && total(l.holdings).Cmp(whole) == 0 &&
		takeEvenly(l.holdings, moved) {
		return
	}
	owed := new(big.Rat).Set(moved)
	for _, s := range sales {
		switch {
		case s.entire:
			owed.Sub(owed, take(s.holdings, total(s.holdings)))
		case len(sales) == 1 && len(sharers(e.main.purpose)) <= 1:
			owed.Sub(owed, take(s.holdings, moved))
		case s.part != nil:
			owed.Sub(owed, take(s.holdings, s.part))
		}
	}
	// An unknown seller's share is owed too, even where a stale holding has made up for it.
	known := len(sales) >= len(sharers(e.main.purpose)) && !slices.ContainsFunc(sales, func(s sale) bool {
		return len(s.holdings) == 0
	})
	if owed.Sign() <= 0 && known {
		return
	}
	// A share that came by rank 5 was never with someone who gained theirs later, unless they are its seller.
	latest := 0
	for _, rank := range namedRanks(e.main.purpose, OwnershipSection) {
		number, _ := leadingNumber(rank)
		latest = max(latest, number)
	}
	for _, h := range l.holdings {
		rank, _ := leadingNumber(h.entry.Rank)
		seller := slices.ContainsFunc(h.names, func(name string) bool { return strings.Contains(e.main.purpose, name) })
		if h.doubtedBy == nil && (!l.currentOnly || latest == 0 || rank < latest || seller) {
			h.doubtedBy = e
		}
	}
}

// doubted returns the holdings that may have been sold by an entry that is not printed.
func (l *ownerList) doubted() []*holding {
	return slices.DeleteFunc(slices.Clone(l.holdings), func(h *holding) bool { return h.doubtedBy == nil })
}

// dropExcess takes whatever the holdings add up to beyond the whole from those given.
func (l *ownerList) dropExcess(from []*holding) {
	excess := total(l.holdings)
	take(from, excess.Sub(excess, whole))
	l.dropSold()
}

// closeGaps returns the owners once every transfer is replayed and, if it is not known which of
// them have sold, the entry that leaves it open. listed may settle that.
func (l *ownerList) closeGaps(listed *summary) (owners []*holding, unclear *entry) {
	doubted := l.doubted()
	if onePerson(doubted) {
		l.dropExcess(doubted)
	}
	owners = l.owners()
	if len(doubted) == 0 || total(owners).Cmp(whole) <= 0 {
		return owners, nil
	}
	if left := listed.stillOwning(owners); left != nil {
		return left, nil
	}
	return owners, doubted[0].doubtedBy
}

// stillOwning says which of the owners in a copy with gaps have sold by entries that it leaves out. It
// returns the rest with their listed shares, or nil unless each is printed in the body with at least
// that share and together they hold the whole.
func (s *summary) stillOwning(printed []*holding) []*holding {
	if !s.complete || len(s.owners) > maxHoldings {
		return nil
	}
	var left []*holding
	for _, h := range printed {
		kept := *h
		kept.share = new(big.Rat)
		for _, listed := range s.owners {
			if listed.share != nil && listed.name == squeeze(h.Name) {
				kept.share.Add(kept.share, listed.share)
			}
		}
		if kept.share.Cmp(h.share) > 0 {
			return nil
		}
		if kept.share.Sign() > 0 {
			left = append(left, &kept)
		}
	}
	if total(left).Cmp(whole) != 0 {
		return nil
	}
	return left
}
