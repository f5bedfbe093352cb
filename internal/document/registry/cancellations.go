package registry

import (
	"slices"
	"strings"
)

// rankIndex finds the latest entry printed under each rank of one section.
type rankIndex map[string]*entry

func (index rankIndex) add(e *entry) {
	earlier := index[e.Rank+e.twin]
	switch {
	case earlier == nil:
	case earlier.revived(), e.parent != nil && e.parent.reprinted:
		earlier.superseded, e.reprinted = true, true
	case e.main.effect == burdens && e.Kind == earlier.Kind && e.main.receipt == earlier.main.receipt &&
		e.ReceiptNumber > 0:
		// Rights filed together share a rank, and older records give them no mark.
	default:
		e.duplicate = true
	}
	index[e.Rank], index[e.Rank+e.twin] = e, e
}

// find returns the entry of a rank, however the mark of a shared rank is written.
func (index rankIndex) find(rank string) *entry {
	if e := index[rank]; e != nil {
		return e
	}
	return index[withoutBrackets(rank)]
}

// link ties each entry of one section to those that it hangs from, amends, cancels or restores.
// Nothing here sees the other section, so no cancellation can cross to it.
func (r *reader) link(entries []*entry) {
	index := make(rankIndex, len(entries))
	for _, e := range entries {
		e.parent = index.parentOf(e)
		if e.restatesParent() {
			e.main.effect, e.main.kind, e.Role, e.Kind = amends, "", RoleAmendment, ""
		}
		index.add(e)
		for _, f := range e.filings {
			switch f.effect {
			case cancels:
				r.linkCancellation(e, f, index, entries)
			case restores:
				r.linkRestoration(e, f, index)
			}
		}
		effect := e.main.effect
		if effect == amends || effect == annotates || effect == cancelsPart || effect == encumbers ||
			effect == restores && e.parent != nil {
			e.linkAmendment(index)
		}
	}
	for _, e := range entries {
		if e.CancelledBy == "" && e.parent != nil && !e.live() {
			e.CancelledBy = e.parent.CancelledBy
		}
	}
}

func (r *reader) linkCancellation(e *entry, f *filing, index rankIndex, entries []*entry) {
	named := f.named
	if len(named) == 0 {
		named = e.impliedTargets(f, entries)
	}
	if len(named) == 0 && !f.struck && !strings.Contains(f.purpose, "번") {
		r.doubtEntry(doubtCancellationUnmatched, e)
	}
	for _, rank := range named {
		switch target := index.find(rank); {
		case target != nil && len(named) > 1 && target.isShareIn(f):
		case target != nil && target != e:
			target.named, target.restoredBy = true, nil
			if target.Cancelled {
				target.CancelledBy = e.Rank
			} else if !f.struck && !target.endedInPart(f) {
				target.leftUnstruck = true
			}
		case !f.struck && !r.Copy.CurrentOnly:
			r.doubtEntry(doubtCancellationUnmatched, e)
		}
	}
}

// isShareIn reports whether a 말소 names e only to say whose share the cancelled right was on.
func (e *entry) isShareIn(cancellation *filing) bool {
	return !e.Cancelled && e.main.effect == transfers && strings.Contains(cancellation.purpose, "지분") &&
		!contains(strings.ReplaceAll(cancellation.purpose, "이전청구권", ""), "이전", "보존등기", "신탁등기")
}

// impliedTargets returns what a 말소 without a rank cancels: its parent, or the last trust before it.
func (e *entry) impliedTargets(f *filing, entries []*entry) []string {
	if e.parent != nil {
		return []string{e.parent.Rank}
	}
	var last []string
	for _, earlier := range entries {
		if earlier == e || !strings.Contains(f.purpose, "신탁") {
			break
		}
		if slices.ContainsFunc(earlier.filings, func(f *filing) bool { return f.kind == Trust }) {
			last = []string{earlier.Rank}
		}
	}
	return last
}

// endedInPart reports whether a 말소 rightly leaves the entry's rank unstruck: it ends a later filing
// of the entry, such as a trust, or lifts the right from one owner's share.
func (e *entry) endedInPart(cancellation *filing) bool {
	ended := func(f *filing) bool {
		return f.struck && (f.kind != Trust || strings.Contains(cancellation.purpose, "신탁"))
	}
	return slices.ContainsFunc(e.filings[1:], ended) || strings.Contains(cancellation.purpose, "등기중") ||
		strings.Contains(cancellation.purpose, "지분") && !strings.Contains(e.Purpose, "지분") && e.main.effect == burdens
}

func (r *reader) linkRestoration(e *entry, f *filing, index rankIndex) {
	if f.struck || e.parent != nil {
		return
	}
	// The entry may be printed again as a sub-row of the 회복 itself.
	again := slices.IndexFunc(e.filings, func(f *filing) bool { return f.effect == burdens || f.effect == transfers })
	found := false
	for _, rank := range f.named {
		if target := index.find(rank); target != nil && target != e && target.main.effect != cancels {
			target.restoredBy, found = e, true
		} else if target != nil && target != e {
			// 2번말소등기회복 names the 말소, and brings back whatever that named.
			for _, rank := range target.main.named {
				if target := index.find(rank); target != nil {
					target.restoredBy, found = e, true
				}
			}
		}
	}
	if found && again >= 0 {
		e.filings[again].effect = annotates
	}
	if !found && !r.Copy.CurrentOnly {
		r.doubtEntry(doubtCancellationUnmatched, e)
	}
}

// checkStrikes compares the two ways in which a registry shows a cancellation: the strike through
// the entry, and the 말소 entry that names it.
func (r *reader) checkStrikes(entries []*entry) {
	fallen := make(map[*entry]bool)
	for _, e := range entries {
		for _, amendment := range e.amendments {
			fallen[amendment] = fallen[amendment] || e.Cancelled
		}
	}
	for _, e := range entries {
		struckRight := func(f *filing) bool { return f.struck && (f.effect == burdens || f.effect == transfers) }
		switch {
		case e.leftUnstruck && e.restoredBy == nil && e.live():
			r.doubtEntry(doubtCancelledNotStruck, e)
		case e.named, fallen[e], e.overtaken(), e.restoredBy != nil, e.parent != nil && e.parent.Cancelled:
		case e.Cancelled && e.parent == nil && e.main.effect != cancels, slices.ContainsFunc(e.filings, struckRight):
			r.doubtEntry(doubtStruckNotCancelled, e)
		}
	}
}
