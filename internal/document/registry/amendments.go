package registry

import (
	"cmp"
	"slices"
	"strings"

	"cloud.google.com/go/civil"
)

// parentOf returns the entry that a 부기 hangs from. Of rights that share a rank, it is the one that the 부기 names.
func (index rankIndex) parentOf(e *entry) *entry {
	for rank := parentRank(e.Rank); rank != ""; rank = parentRank(rank) {
		parent := index.find(rank)
		if parent == nil {
			continue
		}
		if named := e.main.named; len(named) > 0 && strings.HasSuffix(named[0], ")") {
			if twin := index[named[0]]; twin != nil && twin.Rank == parent.Rank {
				return twin
			}
		}
		return parent
	}
	return nil
}

// restatesParent reports whether a 부기 is titled as its parent's right and brings in no holder of its own.
func (e *entry) restatesParent() bool {
	if e.parent == nil || e.main.effect != burdens || e.Kind != e.parent.Kind {
		return false
	}
	return !slices.ContainsFunc(e.main.parties, func(p party) bool {
		return !slices.ContainsFunc(e.parent.main.parties, func(known party) bool { return known.Name == p.Name })
	})
}

// linkAmendment ties an entry to those that it changes. An amendment of an amendment changes what that one changes.
func (e *entry) linkAmendment(index rankIndex) {
	for _, target := range e.namedTargets(index) {
		for target.main.effect == amends && len(target.targets) == 1 {
			e.aboutPart = e.aboutPart || target.aboutPart && target.main.amount.stated
			target = target.targets[0]
		}
		if !slices.Contains(e.targets, target) {
			e.targets, target.amendments = append(e.targets, target), append(target.amendments, e)
		}
	}
	e.aboutPart = e.aboutPart || passesRight(e.main.purpose)
}

// namedTargets returns the entries that an amendment says it changes. A 부기 changes its parent,
// unless it names another 부기 of that parent.
func (e *entry) namedTargets(index rankIndex) []*entry {
	var named []*entry
	for _, rank := range e.main.named {
		if target := index.find(rank); target != nil && target != e {
			named = append(named, target)
		}
	}
	switch {
	case e.parent == nil:
		return named
	case len(named) > 0 && strings.HasPrefix(named[0].Rank, e.parent.Rank+"-"):
		return named[:1]
	}
	return []*entry{e.parent}
}

// passesRight reports whether an amendment gives a right, or a part of it, to another holder.
func passesRight(purpose string) bool { return hasSuffix(stemOf(purpose), "이전", "양도") }

// overtaken reports whether e is an amendment that a later one of the same entry has replaced.
func (e *entry) overtaken() bool {
	return e.main.effect == amends && slices.ContainsFunc(e.targets, func(target *entry) bool {
		return target.amendments[len(target.amendments)-1] != e
	})
}

// changes returns the live entries that change e, in the order in which they were filed. One with a
// main rank of its own is printed after every 부기, even a later one.
func (e *entry) changes() []*entry {
	var changes []*entry
	filed := make(map[*entry]civil.Date)
	var last civil.Date
	for _, change := range e.amendments {
		// A struck 부기 comes back with a restored parent, unless it had been cancelled by itself.
		back := e.revived() && change.parent != nil && !change.named
		if (change.live() || back) && change.main.effect != encumbers &&
			(change.Purpose != "" || len(change.main.fields.jointCollateral()) > 0) {
			last = cmp.Or(change.ReceivedOn, last)
			changes, filed[change] = append(changes, change), last
		}
	}
	slices.SortStableFunc(changes, func(a, b *entry) int { return filed[a].Compare(filed[b]) })
	return changes
}
