package assess

import (
	"cmp"
	"slices"
	"strings"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess/auction"
	"github.com/deedcheck/deedcheck/internal/document/readers"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// record is a reading and its place among those that were given.
type record struct {
	*registry.Reading
	index         int
	ReaderVersion int
	oneOfSeveral  bool
}

// newestCopies keeps one copy of each registry: the newest, or of equals the first with fewest doubts.
// Copies that cannot be told apart by date, because one has none, are all kept.
func newestCopies(readings readers.List) []record {
	var records []record
	for i, content := range readers.All[*registry.Reading](readings) {
		r := record{Reading: content, index: i, ReaderVersion: readings[i].ReaderVersion}
		n := slices.IndexFunc(records, func(kept record) bool {
			return kept.sameRegistry(r) && !kept.ViewedAt.IsZero() && !r.ViewedAt.IsZero()
		})
		switch {
		case n < 0:
			records = append(records, r)
		case records[n].predates(r), !r.predates(records[n]) && len(r.Doubts) < len(records[n].Doubts):
			records[n] = r
		}
	}
	for n := range records {
		records[n].oneOfSeveral = len(records) > 1
	}
	return records
}

// predates reports whether r is the earlier copy. A 발급용 copy prints only its day, and a damaged one
// no date at all, so where the times do not tell, the last filing does: a registry only grows.
func (r record) predates(other record) bool {
	dated := !r.ViewedAt.IsZero() && !other.ViewedAt.IsZero()
	timed := dated && !r.Copy.Issued && !other.Copy.Issued && !r.ViewedAt.Equal(other.ViewedAt)
	if timed || dated && r.viewedOn() != other.viewedOn() {
		return r.ViewedAt.Before(other.ViewedAt)
	}
	if order := r.lastFiling().Compare(other.lastFiling()); order != 0 {
		return order < 0
	}
	return other.Copy.PendingFiling && !r.Copy.PendingFiling
}

func (r record) lastFiling() auction.Moment {
	var last auction.Moment
	for i := range r.Entries {
		if at := receiptOf(&r.Entries[i]); at.Compare(last) > 0 {
			last = at
		}
	}
	return last
}

func homeOf(records []record) record {
	if len(records) == 0 {
		return record{Reading: &registry.Reading{}}
	}
	return records[max(0, slices.IndexFunc(records, func(r record) bool { return !r.isLand() }))]
}

func (r record) sameRegistry(other record) bool {
	return r.Property.UniqueNumber != "" && r.Property.UniqueNumber == other.Property.UniqueNumber
}

func (r record) isLand() bool { return r.Property.Kind == registry.Land }

func (r record) viewedOn() civil.Date {
	if r.ViewedAt.IsZero() {
		return civil.Date{}
	}
	return civil.DateOf(r.ViewedAt.In(locale.Seoul))
}

// entry returns the entry of that rank, or nil. A restored entry is printed again, so the last one counts.
func (r record) entry(section registry.Section, rank string) *registry.Entry {
	for i := len(r.Entries) - 1; i >= 0; i-- {
		if e := &r.Entries[i]; e.Rank == rank && e.Section == section {
			return e
		}
	}
	return nil
}

// entryOf returns the entry of one of r.Rights, or nil. Rights that were filed together can share a
// rank, and are then in the order of their entries.
func (r record) entryOf(right *registry.Right) *registry.Entry {
	twins := 0
	for i := 0; &r.Rights[i] != right; i++ {
		if sameRank(&r.Rights[i], right) {
			twins++
		}
	}
	for i := range r.Entries {
		if e := &r.Entries[i]; e.Rank == right.Rank && e.Section == right.Section && !e.Cancelled {
			if twins--; twins < 0 {
				return e
			}
		}
	}
	return r.entry(right.Section, right.Rank)
}

func sameRank(a, b *registry.Right) bool {
	return a.Rank == b.Rank && a.Section == b.Section && a.Kind == b.Kind
}

// ended reports whether e is struck and has not been restored by a 말소회복.
func (r record) ended(e *registry.Entry) bool {
	if !e.Cancelled {
		return false
	}
	for i := range r.Rights {
		right := &r.Rights[i]
		if right.Rank == e.Rank && right.Section == e.Section && r.entryOf(right).Purpose == e.Purpose {
			return false
		}
	}
	return true
}

func (r record) cite(e *registry.Entry) Evidence {
	return Evidence{
		Reading: r.index, Section: e.Section, Rank: e.Rank, Page: e.Page, Box: e.Box,
		Quote: strings.ReplaceAll(sentences(e.Purpose, e.Cause, cmp.Or(e.LiveDetails, e.Details)), "\n", " "),
	}
}

func (r record) citeRank(section registry.Section, rank string) Evidence {
	if e := r.entry(section, rank); e != nil {
		return r.cite(e)
	}
	return Evidence{Reading: r.index, Section: section, Rank: rank}
}

// citeRight cites a right's own entry and those that changed it.
func (r record) citeRight(right *registry.Right) []Evidence {
	evidence := []Evidence{{Reading: r.index, Section: right.Section, Rank: right.Rank}}
	if e := r.entryOf(right); e != nil {
		evidence[0] = r.cite(e)
	}
	for _, rank := range right.AmendedBy {
		evidence = append(evidence, r.citeRank(right.Section, rank))
	}
	return evidence
}

func (r record) citeOwners(owners []registry.Owner) []Evidence {
	var evidence []Evidence
	for _, owner := range owners {
		if cited := r.citeRank(registry.OwnershipSection, owner.Rank); !slices.Contains(evidence, cited) {
			evidence = append(evidence, cited)
		}
	}
	return evidence
}

// citeTitle cites a 표제부 row, or the page heading if that row was not read.
func (r record) citeTitle(c *registry.Citation) Evidence {
	if c == nil {
		return r.citeHeading("[" + string(r.Property.Kind) + "] " + r.Property.Address)
	}
	return evidenceIn(r.index, c)
}

func evidenceIn(reading int, c *registry.Citation) Evidence {
	return Evidence{Reading: reading, Section: c.Section, Rank: c.Rank, Page: c.Page, Box: c.Box, Quote: c.Quote}
}

func (r record) citeHeading(words string) Evidence {
	return Evidence{Reading: r.index, Page: 1, Quote: words}
}

// cancellation returns the entry that cancelled e, or nil.
func (r record) cancellation(e *registry.Entry) *registry.Entry {
	if e.CancelledBy == "" {
		return nil
	}
	return r.entry(e.Section, e.CancelledBy)
}

// isAddendum reports whether a rank is a 부기등기, such as 3-1, which shares its parent's priority.
func isAddendum(rank string) bool { return strings.Contains(rank, "-") }

func receiptOf(e *registry.Entry) auction.Moment {
	return auction.Moment{Day: e.ReceivedOn, Order: e.ReceiptNumber}
}

// harmlessDoubts leave no row of a record unread.
var harmlessDoubts = []string{"DATE_UNREAD", "PAGES_SHUFFLED", "OCR_NO_SUMMARY"}

// unread reports whether a row of a section may be missing or misread. Nothing may then be said to be absent from it.
func (r record) unread(section registry.Section) bool {
	return slices.ContainsFunc(r.Doubts, func(d registry.Doubt) bool {
		return d.Section == section || d.Section == "" && !slices.Contains(harmlessDoubts, d.Code)
	})
}
