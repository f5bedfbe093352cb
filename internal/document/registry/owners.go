package registry

import (
	"cmp"
	"math/big"
	"slices"
	"strings"
	"unicode/utf8"

	"cloud.google.com/go/civil"
)

// holding is a share that one person gained by one entry.
type holding struct {
	party
	// names are all by which they have gone, without white space.
	names []string
	joint bool
	entry *entry
	since civil.Date
	// doubtedBy is the first transfer whose share may have left this holding by an entry that is not printed.
	doubtedBy *entry
}

// ownerList follows the ownership through 갑구. A former owner is never struck, so only replaying every
// transfer shows who is left.
type ownerList struct {
	holdings []*holding
	renames  []ownerRename
	// gappy is set when earlier transfers may not be printed, so that a seller may be unknown.
	gappy, currentOnly bool
}

// ownerRename is a rename with the number of the person whom it is about, if their entry prints one.
type ownerRename struct {
	rename
	number string
}

var whole = big.NewRat(1, 1)

// Past these a list of owners is no home's, and replaying it would take quadratic time.
const maxHoldings, maxShareBits = 2000, 1024

func (r *reader) readOwners(entries []*entry, listed *summary) []*holding {
	book := ownerList{gappy: r.Copy.CurrentOnly, currentOnly: r.Copy.CurrentOnly}
	for _, e := range entries {
		if e.live() && (e.parent == nil || e.parent.main.effect != burdens) {
			for _, change := range e.renames[:min(len(e.renames), maxHoldings-len(book.renames))] {
				book.addRename(e, change)
			}
		}
	}
	// A transfer that cannot be followed stops mattering once the whole has changed hands again.
	var unclear *entry
	for _, e := range entries {
		if e.live() && book.missesOwnerIn(e) {
			r.doubtEntry(doubtUnknownPurpose, e)
		}
		if !e.live() || e.main.effect != transfers {
			continue
		}
		e.main.purpose = e.transferred()
		gains := book.gains(e)
		certain := book.transfer(e, gains)
		if !certain && unclear == nil {
			unclear = e
		} else if certain && len(book.holdings) == len(gains) {
			unclear = nil
		}
		if len(book.holdings) > maxHoldings || total(book.holdings).Denom().BitLen() > maxShareBits {
			unclear = e
			break
		}
	}
	if slices.ContainsFunc(listed.owners, func(o summaryOwner) bool { return o.unsure }) {
		listed = &summary{}
	}
	owners, open := book.closeGaps(listed)
	unclear = cmp.Or(unclear, open)
	for _, h := range owners {
		r.Owners = append(r.Owners, Owner{
			Name: h.Name, Share: h.share.String(), Joint: h.joint, Corporate: h.Corporate, Rank: h.entry.Rank,
			Since: h.since,
		})
		if h.Struck && !h.entry.revived() {
			unclear = h.entry
		}
		if h.unsure && !h.entry.recognised {
			r.doubtPage(doubtRowUnread, h.entry.Page)
		}
	}
	switch {
	case unclear != nil:
		r.doubtEntry(doubtTransferUnclear, unclear)
	case len(owners) == 0:
		r.doubt(Doubt{Code: doubtNoOwner}, nil)
	case total(owners).Cmp(whole) != 0:
		r.doubt(Doubt{Code: doubtSharesUnbalanced}, nil)
	}
	return owners
}

// addRename records a change of name that e makes. The old name is struck where it was printed,
// which shows who is meant even if e spells it another way.
func (l *ownerList) addRename(e *entry, change rename) {
	var struck []party
	for _, target := range e.targets {
		struck = append(struck,
			slices.DeleteFunc(ownersAmong(target.main.parties), func(p party) bool { return !p.Struck })...)
	}
	found := ownerRename{rename: rename{squeeze(change.from), change.to}}
	again := slices.ContainsFunc(l.renames, func(earlier ownerRename) bool { return squeeze(earlier.to) == found.from })
	for _, p := range struck {
		// A strike makes a name hard to read.
		misread := p.unsure && 2*editDistance(squeeze(p.Name), found.from, false) <= utf8.RuneCountInString(found.from)
		if squeeze(p.Name) == found.from || len(struck) == 1 && !again && (misread || sameBody(p.Name, found.from)) {
			found.from, found.number = squeeze(p.Name), p.Number
		}
	}
	l.renames = append(l.renames, found)
}

// sameBody reports whether written is a name with a nationality or legal form spelt out beside it.
func sameBody(name, written string) bool {
	bare := squeeze(withoutBrackets(name))
	return bare != "" && strings.Contains(written, bare)
}

// missesOwnerIn reports whether an entry that is read as no transfer, nor a change to one, brings in a new owner.
func (l *ownerList) missesOwnerIn(e *entry) bool {
	if e.main.effect == transfers || e.main.effect == restores || e.Kind == ProvisionalRegistration ||
		len(e.targets) > 0 {
		return false
	}
	return slices.ContainsFunc(e.main.parties, func(p party) bool {
		return isOwner(p) && !p.Struck && !slices.ContainsFunc(l.holdings, func(h *holding) bool {
			return slices.Contains(h.names, squeeze(p.Name))
		})
	})
}

// transferred returns the wording that says whose share a transfer moves. A correction restates it as 목적, and an
// older entry whose 등기목적 names no seller may give it the same way.
func (e *entry) transferred() string {
	purpose := e.main.purpose
	if aim := squeeze(e.main.fields.live("목적")); len(sharers(aim)) > 0 && !namesSeller(purpose) {
		purpose = aim
	}
	for _, change := range e.changes() {
		if aim := squeeze(change.main.fields.live("목적")); contains(aim, "이전", "지분") {
			purpose = aim
		}
	}
	return purpose
}

func namesSeller(purpose string) bool {
	return strings.Contains(purpose, "번") || len(sharers(purpose)) > 0
}

// gains returns who acquires by e, as later corrected and under their present names. A share is nil if none is printed.
func (l *ownerList) gains(e *entry) []*holding {
	parties := ownersAmong(e.main.parties)
	for _, change := range e.changes() {
		if corrected := ownersAmong(change.main.parties); len(corrected) > 0 {
			// A correction lists everyone afresh, or only those whom it strikes, whose share then stands.
			i := slices.IndexFunc(parties, func(p party) bool { return p.Struck })
			if i >= 0 && len(corrected) == 1 && corrected[0].share == nil && corrected[0].Label != "소유자" {
				corrected[0].share = parties[i].share
			}
			parties = append(slices.DeleteFunc(parties, func(old party) bool {
				return old.Struck || old.share == nil || slices.ContainsFunc(corrected, func(p party) bool {
					return p.Name == old.Name
				})
			}), corrected...)
		}
	}
	parties = parties[:min(len(parties), maxHoldings+1)]
	gains := make([]*holding, len(parties))
	for i, p := range parties {
		h := &holding{party: p, names: []string{squeeze(p.Name)}, entry: e, since: e.ReceivedOn}
		// A 등기목적 may leave out a second spelling, or write (주) in full.
		if bare := withoutBrackets(h.names[0]); bare != h.names[0] && bare != "" {
			h.names = []string{bare, h.names[0]}
		}
		h.joint = p.Label == "합유자" || p.Label == "수탁자" && len(parties) > 1 && p.share == nil
		for _, change := range l.renames {
			if change.from == h.names[len(h.names)-1] && (h.Struck || sameBirth(change.number, h.Number)) {
				h.Name, h.Struck, h.names = change.to, false, append(h.names, squeeze(change.to))
			}
		}
		for _, held := range l.holdings {
			if held.samePerson(h) {
				h.since = held.since
				break
			}
		}
		gains[i] = h
	}
	return gains
}

func ownersAmong(parties []party) []party {
	return slices.DeleteFunc(slices.Clone(parties), func(p party) bool { return !isOwner(p) })
}

// samePerson tells namesakes apart by their date of birth.
func (h *holding) samePerson(other *holding) bool {
	return h.names[len(h.names)-1] == other.names[len(other.names)-1] && sameBirth(h.Number, other.Number)
}

// sameBirth reports whether two registration numbers may be one person's.
func sameBirth(a, b string) bool {
	const birthDate = len("YYMMDD")
	return len(a) < birthDate || len(b) < birthDate || a[:birthDate] == b[:birthDate]
}

// transfer moves shares to those who gain by e, and reports whether it was clear whose they were.
func (l *ownerList) transfer(e *entry, gains []*holding) bool {
	if len(gains) == 0 || slices.ContainsFunc(gains, func(h *holding) bool { return h.badShare }) {
		return false
	}
	purpose := e.main.purpose
	sales := l.sales(purpose)
	certain := shareOut(gains, purpose, sales)
	moved := total(gains)
	if moved.Cmp(whole) == 0 {
		l.holdings, l.gappy = gains, l.currentOnly
		return certain
	}
	// Rows carried over from a paper register begin in the middle of the history, and an old one may not say who sold.
	unnamed := len(sales) == 0 && len(sharers(purpose)) == 0 && !strings.Contains(purpose, "전원")
	l.gappy = l.gappy || len(l.holdings) == 0 || unnamed && !onePerson(l.holdings)
	if l.gappy {
		l.settleWithGaps(e, sales, moved)
	} else {
		certain = l.settle(sales, moved, purpose) && certain
	}
	certain = certain && !slices.ContainsFunc(sales, sale.leavesDoubt)
	l.dropSold()
	l.holdings = append(l.holdings, gains...)
	if doubted := l.doubted(); len(doubted) == 1 {
		l.dropExcess(doubted)
	}
	return certain
}

func (l *ownerList) dropSold() {
	l.holdings = slices.DeleteFunc(l.holdings, func(h *holding) bool { return h.share.Sign() == 0 })
}

// shareOut gives a share to each who has none printed. Those who hold jointly (합유) are listed
// after one share or none, and are counted as holding it equally.
func shareOut(gains []*holding, purpose string, sales []sale) (certain bool) {
	certain = true
	for len(gains) > 0 {
		count := 1
		for count < len(gains) && gains[count].share == nil {
			count++
		}
		share := gains[0].share
		if share == nil {
			share = unstatedShare(purpose, sales)
			// Someone's share is the whole only if it leaves a sole 소유자.
			certain = certain && (share != whole || gains[0].Label == "소유자" || len(sharers(purpose)) == 0)
		}
		certain = certain && (count == 1 || gains[count-1].joint)
		for _, h := range gains[:count] {
			h.share = new(big.Rat).Quo(share, big.NewRat(int64(count), 1))
		}
		gains = gains[count:]
	}
	return certain
}

// unstatedShare returns how much a transfer moves when its last column does not say.
func unstatedShare(purpose string, sales []sale) *big.Rat {
	if _, part, found := strings.Cut(purpose, "일부"); found && findShare(part) != nil {
		return findShare(part)
	}
	sum := new(big.Rat)
	for _, s := range sales {
		sum.Add(sum, total(s.holdings))
	}
	if sum.Sign() == 0 {
		return whole
	}
	return sum
}

// owners adds up each person's holdings, in the order in which they first gained one.
func (l *ownerList) owners() []*holding {
	var owners []*holding
	for _, h := range l.holdings {
		if i := slices.IndexFunc(owners, h.samePerson); i >= 0 {
			owners[i].share, owners[i].entry = new(big.Rat).Add(owners[i].share, h.share), h.entry
		} else {
			owners = append(owners, h)
		}
	}
	return owners
}

func total(holdings []*holding) *big.Rat {
	sum := new(big.Rat)
	for _, h := range holdings {
		if sum.Add(sum, h.share); sum.Denom().BitLen() > maxShareBits {
			break
		}
	}
	return sum
}
