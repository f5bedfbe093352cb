package property

import (
	"slices"
	"strconv"

	"github.com/deedcheck/deedcheck/internal/document/registry"
)

// index answers what is asked once for each right, which would otherwise take a pass through the record each time.
type index struct {
	entries  map[place][]*registry.Entry
	rights   map[place][]*registry.Right
	entryOf  map[*registry.Right]*registry.Entry
	baseline *registry.Right
}

type place struct {
	section registry.Section
	rank    string
}

func (r *Record) buildIndex() {
	r.index = index{
		entries: map[place][]*registry.Entry{}, rights: map[place][]*registry.Right{},
		entryOf: map[*registry.Right]*registry.Entry{},
	}
	live := map[place][]*registry.Entry{}
	for i := range r.Entries {
		e := &r.Entries[i]
		at := place{e.Section, e.Rank}
		if r.entries[at] = append(r.entries[at], e); !e.Cancelled {
			live[at] = append(live[at], e)
		}
	}
	type twin struct {
		place
		kind registry.RightKind
	}
	twins := map[twin]int{}
	for i := range r.Rights {
		right := &r.Rights[i]
		at := place{right.Section, right.Rank}
		r.rights[at], r.entryOf[right] = append(r.rights[at], right), r.Entry(at.section, at.rank)
		if n := twins[twin{at, right.Kind}]; n < len(live[at]) {
			r.entryOf[right] = live[at][n]
		}
		twins[twin{at, right.Kind}]++
		f := Filing{Right: right, Record: *r}
		if f.CanBeBaseline() && (r.baseline == nil || f.FiledAt().Compare(Filing{Right: r.baseline}.FiledAt()) < 0) {
			r.baseline = right
		}
	}
}

// Entry returns the entry of that rank, or nil. A restored entry is printed again, so the last one counts.
func (r Record) Entry(section registry.Section, rank string) *registry.Entry {
	if printed := r.entries[place{section, rank}]; printed != nil {
		return printed[len(printed)-1]
	}
	return nil
}

// EntryOf returns the entry of one of r.Rights, or nil. Rights that were filed together can share a
// rank, and are then in the order of their entries.
func (r Record) EntryOf(right *registry.Right) *registry.Entry { return r.entryOf[right] }

// Ended reports whether e is struck and has not been restored by a 말소회복.
func (r Record) Ended(e *registry.Entry) bool {
	return e.Cancelled && !slices.ContainsFunc(r.rights[place{e.Section, e.Rank}], func(right *registry.Right) bool {
		return r.EntryOf(right).Purpose == e.Purpose
	})
}

// Baseline returns the record's 말소기준권리, or nil. Building and land each have their own.
func (r Record) Baseline() *registry.Right { return r.baseline }

// Addenda returns the 부기등기 of an entry, struck or not.
func (r Record) Addenda(e *registry.Entry) (addenda []*registry.Entry) {
	for n := 1; ; n++ {
		next := r.Entry(e.Section, e.Rank+"-"+strconv.Itoa(n))
		if next == nil {
			return addenda
		}
		addenda = append(addenda, next)
	}
}
