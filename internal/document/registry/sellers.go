package registry

import (
	"cmp"
	"math/big"
	"slices"
	"strings"
)

// sale is one seller's side of a transfer of shares.
type sale struct {
	holdings []*holding
	// partial is set when they keep some; part is how much they give up, if the 등기목적 says.
	partial bool
	part    *big.Rat
	// named is set when the 등기목적 names the seller, and entire when it says that they keep nothing.
	named, entire bool
}

// mention is where a 등기목적 names a holder.
type mention struct {
	name     string
	from, to int
}

// sales returns who gives up shares, from a 등기목적 such as 2번○○○지분전부,3번△△△지분중일부(4분의1)이전.
func (l *ownerList) sales(purpose string) []sale {
	mentions := l.mentions(purpose)
	if strings.Contains(purpose, "제외") {
		others := slices.DeleteFunc(slices.Clone(l.holdings), func(h *holding) bool {
			return slices.ContainsFunc(mentions, func(m mention) bool { return slices.Contains(h.names, m.name) })
		})
		return []sale{{holdings: others}}
	}
	var sales []sale
	for i, m := range mentions {
		from, to := 0, len(purpose)
		if i > 0 {
			from = mentions[i-1].to
		}
		if i+1 < len(mentions) {
			to = mentions[i+1].from
		}
		s := sale{holdings: l.held(m.name, namedRanks(purpose[from:m.from], OwnershipSection)), named: true}
		s.readExtent(purpose[m.to:to], purpose[m.to:])
		sales = append(sales, s)
	}
	if ranks := namedRanks(purpose, OwnershipSection); len(sales) == 0 && len(ranks) > 0 {
		// A name that no holder bears is another spelling, if the rank has only one holder.
		held := gainedBy(l.holdings, ranks)
		if len(held) > 0 && (len(sharers(purpose)) == 0 || onePerson(held) && !l.gappy) {
			return []sale{{holdings: held, partial: strings.Contains(purpose, "일부")}}
		}
	}
	return sales
}

// readExtent reads how much is sold from the words after the seller's name. Where there are none,
// as in ○○○,△△△지분각일부, it is what the rest of the 등기목적 says next.
func (s *sale) readExtent(words, rest string) {
	if at := strings.Index(rest, "지분"); at >= 0 && !strings.Contains(words, "지분") {
		words, _, _ = strings.Cut(rest[at:], ",")
	}
	if at := strings.LastIndexByte(words, ','); at >= 0 && strings.HasSuffix(words, "번") {
		words = words[:at] // The next seller's rank is no part of a numerator.
	}
	if _, part, found := strings.Cut(words, "일부"); found {
		s.partial, s.part = true, findShare(part)
	} else if _, part, _ := strings.Cut(words, "중"); findShare(part) != nil {
		s.partial, s.part = true, findShare(part)
	}
	s.entire = !s.partial && strings.Contains(words, "전부")
}

// mentions finds the holders' names in purpose, in order. Where one name is part of another the longer wins.
func (l *ownerList) mentions(purpose string) []mention {
	var found []mention
	seen := make(map[string]bool)
	for _, h := range l.holdings {
		for _, name := range h.names {
			for from := 0; !seen[name]; {
				length := strings.Index(purpose[from:], name)
				if length < 0 {
					break
				}
				from += length + len(name)
				if hasPrefix(purpose[from:], "지분", "의지분", "소유", ",", "및", "(", "을제외", "를제외", "과", "와") {
					found = append(found, mention{name, from - len(name), from})
				}
			}
			seen[name] = strings.Contains(purpose, name)
		}
	}
	slices.SortFunc(found, func(a, b mention) int { return cmp.Or(a.from-b.from, b.to-a.to) })
	kept := found[:0]
	for _, m := range found {
		if len(kept) == 0 || m.from >= kept[len(kept)-1].to {
			kept = append(kept, m)
		}
	}
	return kept
}

// held returns a person's holdings, those gained by the given ranks first.
func (l *ownerList) held(name string, ranks []string) []*holding {
	all := slices.DeleteFunc(slices.Clone(l.holdings), func(h *holding) bool { return !slices.Contains(h.names, name) })
	if named := gainedBy(all, ranks); len(named) > 0 {
		return named
	}
	if len(ranks) > 0 && (l.currentOnly || l.gappy && total(l.holdings).Cmp(whole) < 0) {
		return nil // They sell a share whose entry is not printed.
	}
	return all
}

func gainedBy(holdings []*holding, ranks []string) []*holding {
	return slices.DeleteFunc(slices.Clone(holdings), func(h *holding) bool {
		return !slices.Contains(ranks, h.entry.Rank)
	})
}

// settle takes the share that moved from its sellers, and reports whether they had exactly that to give.
func (l *ownerList) settle(sales []sale, moved *big.Rat, purpose string) bool {
	owed := new(big.Rat).Set(moved)
	var open []*holding
	openSales := 0
	for _, s := range sales {
		switch {
		case len(sales) == 1 || s.partial && s.part == nil:
			open, openSales = append(open, s.holdings...), openSales+1
		case s.partial:
			owed.Sub(owed, take(s.holdings, s.part))
		default:
			owed.Sub(owed, take(s.holdings, total(s.holdings)))
		}
	}
	if openSales > 1 {
		return takeEvenly(open, owed)
	}
	if len(open) > 0 {
		// The rank in the 등기목적 may be only the first by which the seller gained a share.
		owed.Sub(owed, take(open, owed))
		owed.Sub(owed, take(l.held(open[0].names[0], nil), owed))
	}
	if owed.Sign() <= 0 {
		return owed.Sign() == 0
	}

	// What is still owed can come only from a seller whom the 등기목적 has no need to name.
	if len(l.holdings) == 0 || len(sales) > 0 || len(sharers(purpose)) > 0 {
		return false
	}
	if onePerson(l.holdings) {
		return take(l.holdings, owed).Cmp(owed) == 0
	}
	return strings.Contains(purpose, "전원") && takeEvenly(l.holdings, owed)
}

// leavesDoubt reports whether a settled sale leaves a share with someone who sold all, or with one of
// two namesakes, either of whom may have been the seller.
func (s sale) leavesDoubt() bool {
	return s.named && total(s.holdings).Sign() > 0 && (s.entire || !onePerson(s.holdings))
}

func onePerson(holdings []*holding) bool {
	return !slices.ContainsFunc(holdings, func(h *holding) bool { return !h.samePerson(holdings[0]) })
}

// take removes up to amount from the holdings, one after another, and returns how much it got.
func take(holdings []*holding, amount *big.Rat) *big.Rat {
	taken := new(big.Rat)
	for _, h := range holdings {
		part := new(big.Rat).Sub(amount, taken)
		if part.Sign() <= 0 {
			break
		}
		if part.Cmp(h.share) > 0 {
			part = h.share
		}
		taken.Add(taken, part)
		h.share = new(big.Rat).Sub(h.share, part)
	}
	return taken
}

// takeEvenly removes amount from the holdings in proportion, and reports whether they had that much.
func takeEvenly(holdings []*holding, amount *big.Rat) bool {
	held := total(holdings)
	if amount.Sign() <= 0 || held.Cmp(amount) < 0 {
		return false
	}
	kept := new(big.Rat).Sub(held, amount)
	kept.Quo(kept, held)
	for _, h := range holdings {
		h.share = new(big.Rat).Mul(h.share, kept)
	}
	return true
}
