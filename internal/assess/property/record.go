package property

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess/auction"
	"github.com/deedcheck/deedcheck/internal/assess/pick"
	"github.com/deedcheck/deedcheck/internal/document/readers"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// Record is a reading and its place among those that were given.
type Record struct {
	*registry.Reading
	Index         int
	ReaderVersion int
	OneOfSeveral  bool
}

// newestCopies keeps one copy of each registry: the newest, or of equals the first with fewest doubts.
// Copies that cannot be told apart by date, because one has none, are all kept.
func newestCopies(readings readers.List) []Record {
	var records []Record
	for i, content := range readers.All[*registry.Reading](readings) {
		r := Record{Reading: content, Index: i, ReaderVersion: readings[i].ReaderVersion}
		n := slices.IndexFunc(records, func(kept Record) bool {
			return kept.SameRegistry(r) && !kept.ViewedAt.IsZero() && !r.ViewedAt.IsZero()
		})
		switch {
		case n < 0:
			records = append(records, r)
		case records[n].Predates(r), !r.Predates(records[n]) && len(r.Doubts) < len(records[n].Doubts):
			records[n] = r
		}
	}
	for n := range records {
		records[n].OneOfSeveral = len(records) > 1
	}
	return records
}

// Predates reports whether r is the earlier copy. A 발급용 copy prints only its day, and a damaged one
// no date at all, so where the times do not tell, the last filing does: a registry only grows.
func (r Record) Predates(other Record) bool {
	dated := !r.ViewedAt.IsZero() && !other.ViewedAt.IsZero()
	timed := dated && !r.Copy.Issued && !other.Copy.Issued && !r.ViewedAt.Equal(other.ViewedAt)
	if timed || dated && r.ViewedOn() != other.ViewedOn() {
		return r.ViewedAt.Before(other.ViewedAt)
	}
	if order := r.LastFiling().Compare(other.LastFiling()); order != 0 {
		return order < 0
	}
	return other.Copy.PendingFiling && !r.Copy.PendingFiling
}

// LastFiling is the moment of the latest entry.
func (r Record) LastFiling() auction.Moment {
	var last auction.Moment
	for i := range r.Entries {
		if at := ReceiptOf(&r.Entries[i]); at.Compare(last) > 0 {
			last = at
		}
	}
	return last
}

// SameRegistry reports whether both are copies of one registry.
func (r Record) SameRegistry(other Record) bool {
	return r.Property.UniqueNumber != "" && r.Property.UniqueNumber == other.Property.UniqueNumber
}

// IsLand reports whether it is a 토지 record.
func (r Record) IsLand() bool { return r.Property.Kind == registry.Land }

// ViewedOn is the day in Seoul on which the copy was issued; zero if that was not read.
func (r Record) ViewedOn() civil.Date {
	if r.ViewedAt.IsZero() {
		return civil.Date{}
	}
	return civil.DateOf(r.ViewedAt.In(locale.Seoul))
}

// Entry returns the entry of that rank, or nil. A restored entry is printed again, so the last one counts.
func (r Record) Entry(section registry.Section, rank string) *registry.Entry {
	for i := len(r.Entries) - 1; i >= 0; i-- {
		if e := &r.Entries[i]; e.Rank == rank && e.Section == section {
			return e
		}
	}
	return nil
}

// EntryOf returns the entry of one of r.Rights, or nil. Rights that were filed together can share a
// rank, and are then in the order of their entries.
func (r Record) EntryOf(right *registry.Right) *registry.Entry {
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
	return r.Entry(right.Section, right.Rank)
}

func sameRank(a, b *registry.Right) bool {
	return a.Rank == b.Rank && a.Section == b.Section && a.Kind == b.Kind
}

// Ended reports whether e is struck and has not been restored by a 말소회복.
func (r Record) Ended(e *registry.Entry) bool {
	if !e.Cancelled {
		return false
	}
	for i := range r.Rights {
		right := &r.Rights[i]
		if right.Rank == e.Rank && right.Section == e.Section && r.EntryOf(right).Purpose == e.Purpose {
			return false
		}
	}
	return true
}

// Cite points at an entry, and quotes it.
func (r Record) Cite(e *registry.Entry) Evidence {
	return Evidence{
		Reading: r.Index, Section: e.Section, Rank: e.Rank, Page: e.Page, Box: e.Box,
		Quote: strings.ReplaceAll(locale.Sentences(e.Purpose, e.Cause, cmp.Or(e.LiveDetails, e.Details)), "\n", " "),
	}
}

func (r Record) citeRank(section registry.Section, rank string) Evidence {
	if e := r.Entry(section, rank); e != nil {
		return r.Cite(e)
	}
	return Evidence{Reading: r.Index, Section: section, Rank: rank}
}

// CiteRight cites a right's own entry and those that changed it.
func (r Record) CiteRight(right *registry.Right) []Evidence {
	evidence := []Evidence{{Reading: r.Index, Section: right.Section, Rank: right.Rank}}
	if e := r.EntryOf(right); e != nil {
		evidence[0] = r.Cite(e)
	}
	for _, rank := range right.AmendedBy {
		evidence = append(evidence, r.citeRank(right.Section, rank))
	}
	return evidence
}

// CiteOwners cites the entries that made them owners.
func (r Record) CiteOwners(owners []registry.Owner) []Evidence {
	var evidence []Evidence
	for _, owner := range owners {
		evidence = pick.Add(evidence, r.citeRank(registry.OwnershipSection, owner.Rank))
	}
	return evidence
}

// CiteTitle cites a 표제부 row, or the page heading if that row was not read.
func (r Record) CiteTitle(c *registry.Citation) Evidence {
	if c == nil {
		return r.CiteHeading("[" + string(r.Property.Kind) + "] " + r.Property.Address)
	}
	return evidenceIn(r.Index, c)
}

func evidenceIn(reading int, c *registry.Citation) Evidence {
	return Evidence{Reading: reading, Section: c.Section, Rank: c.Rank, Page: c.Page, Box: c.Box, Quote: c.Quote}
}

// CiteHeading quotes words of the first page's heading.
func (r Record) CiteHeading(words string) Evidence {
	return Evidence{Reading: r.Index, Page: 1, Quote: words}
}

// Cancellation returns the entry that cancelled e, or nil.
func (r Record) Cancellation(e *registry.Entry) *registry.Entry {
	if e.CancelledBy == "" {
		return nil
	}
	return r.Entry(e.Section, e.CancelledBy)
}

// IsAddendum reports whether a rank is a 부기등기, such as 3-1, which shares its parent's priority.
func IsAddendum(rank string) bool { return strings.Contains(rank, "-") }

// ReceiptOf is the moment at which an entry was filed.
func ReceiptOf(e *registry.Entry) auction.Moment {
	return auction.Moment{Day: e.ReceivedOn, Order: e.ReceiptNumber}
}

// harmlessDoubts leave no row of a record unread.
var harmlessDoubts = []string{"DATE_UNREAD", "PAGES_SHUFFLED", "OCR_NO_SUMMARY"}

// Unread reports whether a row of a section may be missing or misread. Nothing may then be said to be absent from it.
func (r Record) Unread(section registry.Section) bool {
	return slices.ContainsFunc(r.Doubts, func(d registry.Doubt) bool {
		return d.Section == section || d.Section == "" && !slices.Contains(harmlessDoubts, d.Code)
	})
}

func mainOf(records []Record) Record {
	if len(records) == 0 {
		return Record{Reading: &registry.Reading{}}
	}
	return records[max(0, slices.IndexFunc(records, func(r Record) bool { return !r.IsLand() }))]
}

// SameRight finds another copy's right in this one.
func (r Record) SameRight(f Filing) *registry.Right {
	for i := range r.Rights {
		if other := &r.Rights[i]; sameRank(other, f.Right) && TwinMark(r.EntryOf(other)) == TwinMark(f.Entry()) {
			return other
		}
	}
	return nil
}

var twinMarks = regexp.MustCompile(`^\(\d+\)`)

// TwinMark returns the (1) or (2) that tells apart entries of one rank.
func TwinMark(e *registry.Entry) string {
	if e == nil {
		return ""
	}
	return twinMarks.FindString(e.Purpose)
}

// Heading is how a record heads its pages, with its number.
func (r Record) Heading() string {
	return locale.Sentences("["+string(r.Property.Kind)+"]", r.Property.Address, "("+r.Property.UniqueNumber+")")
}

// NameOf is how an option would name an entry.
func (r Record) NameOf(section registry.Section, rank string) terms.Entry {
	name := string(section) + " " + rank
	if r.OneOfSeveral && r.IsLand() {
		name = string(registry.Land) + " " + name
	}
	return terms.Entry(name)
}

// Baseline returns the record's 말소기준권리, or nil. Building and land each have their own.
func (r Record) Baseline() *registry.Right {
	var first *registry.Right
	for i := range r.Rights {
		f := Filing{Right: &r.Rights[i], Record: r}
		if f.CanBeBaseline() && (first == nil || f.FiledAt().Compare(Filing{Right: first}.FiledAt()) < 0) {
			first = f.Right
		}
	}
	return first
}
