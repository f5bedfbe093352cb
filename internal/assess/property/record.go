package property

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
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
	index
}

// newestCopies keeps one copy of each registry: the newest, or of equals the first with fewest doubts.
// Copies that cannot be told apart by date, because one has none, are all kept, unless one replaces the other. The
// building comes first and then the lots by number, so that the order of the files changes nothing.
func newestCopies(readings readers.List) []Record {
	var all, records []Record
	for i, content := range readers.All[*registry.Reading](readings) {
		all = append(all, Record{Reading: content, Index: i, ReaderVersion: readings[i].ReaderVersion})
	}
	for _, r := range all {
		if slices.ContainsFunc(all, r.replacedBy) {
			continue
		}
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
		records[n].buildIndex()
	}
	key := func(r Record) string { return strconv.FormatBool(r.IsLand()) + r.Property.UniqueNumber }
	slices.SortStableFunc(records, func(x, y Record) int { return cmp.Compare(key(x), key(y)) })
	return records
}

// replacedBy reports whether r was read in part or from pictures, and shows nothing later than a whole copy of its
// registry. Only the first page has the 고유번호, but every page has the address.
func (r Record) replacedBy(whole Record) bool {
	worse := len(r.Doubts) > 0 || r.OCR && !whole.OCR
	if !worse || len(whole.Doubts) > 0 || r.IsLand() != whole.IsLand() {
		return false
	}
	sameHeading := r.Property.UniqueNumber == "" &&
		registry.Compact(r.Property.Address) == registry.Compact(whole.Property.Address)
	// A picture's number or dates may be misread, but the very second of viewing marks one printout. Several lots
	// can be viewed at once.
	samePrintout := r.OCR && !r.IsLand() && !whole.Copy.Issued && !r.ViewedAt.IsZero() &&
		r.ViewedAt.Equal(whole.ViewedAt) && !slices.ContainsFunc(r.Rights, whole.lacks)
	return samePrintout || (sameHeading || r.SameRegistry(whole)) && !whole.Predates(r)
}

func (r Record) lacks(right registry.Right) bool {
	return !slices.ContainsFunc(r.Entries, func(e registry.Entry) bool {
		return e.Section == right.Section && e.Rank == right.Rank
	})
}

// Predates reports whether r is the earlier copy.
func (r Record) Predates(other Record) bool {
	return StampOf(r.Reading).Predates(StampOf(other.Reading))
}

// SameRegistry reports whether both are copies of one registry.
func (r Record) SameRegistry(other Record) bool {
	return r.Property.UniqueNumber != "" && r.Property.UniqueNumber == other.Property.UniqueNumber
}

// IsUnit reports whether it is a 집합건물 record.
func (r Record) IsUnit() bool { return r.Property.Kind == registry.Unit }

// IsLand reports whether it is a 토지 record.
func (r Record) IsLand() bool { return r.Property.Kind == registry.Land }

// ViewedOn is the day in Seoul on which the copy was issued; zero if that was not read.
func (r Record) ViewedOn() civil.Date { return Stamp{ViewedAt: r.ViewedAt}.Day() }

func sameRank(a, b *registry.Right) bool {
	return a.Rank == b.Rank && a.Section == b.Section && a.Kind == b.Kind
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
		return r.CiteHeading(registry.AddressPrinted, "["+string(r.Property.Kind)+"] "+r.Property.Address)
	}
	return evidenceIn(r.Index, c)
}

func evidenceIn(reading int, c *registry.Citation) Evidence {
	return Evidence{Reading: reading, Section: c.Section, Rank: c.Rank, Page: c.Page, Box: c.Box, Quote: c.Quote}
}

// CiteHeading quotes words of the first page's heading or foot.
func (r Record) CiteHeading(what registry.Printed, words string) Evidence {
	at := r.Places[what]
	return Evidence{Reading: r.Index, Page: max(at.Page, 1), Box: at.Box, Quote: words}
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
var harmlessDoubts = []string{"DATE_UNREAD", "PAGES_SHUFFLED", "OCR_NO_SUMMARY", "OCR_ADDRESS_UNCONFIRMED"}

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
	return records[0]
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
