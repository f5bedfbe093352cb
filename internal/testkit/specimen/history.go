package specimen

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// History builds a registry from what happened to a property, oldest first. Each event adds the
// entries that a registrar would, and the history keeps its own account of who owns and is owed what.
type History struct {
	// Base is everything but the entries and the summary.
	Base Registry
	// HangulAmounts words the sums of later events in Hangul numerals.
	HangulAmounts bool

	today             time.Time
	receipts          int
	ownership, rights section
	owners            []holding
	burdens           []*Burden
}

type section struct {
	name     string
	records  []*record
	mainRank int
}

// record is an entry with what the history knows of it.
type record struct {
	Entry
	section    *section
	notes      []*record // its 부기 entries
	spent      bool      // unstruck, yet no longer in force: a 말소 entry or a former owner's title
	partlySold bool      // a title of several co-owners, of whom some have sold
	// listedAs and gist are its 등기목적 and 주요등기사항 in the summary; empty if it is not listed.
	listedAs, gist string
}

// NewHistory starts the history of a property, such as Apartment().
func NewHistory(base Registry) *History {
	return &History{Base: base, ownership: section{name: "갑구"}, rights: section{name: "을구"}}
}

// On sets the day, as 2006-01-02, on which the next events are filed. It panics on any other text.
func (h *History) On(day string) *History {
	today, err := time.Parse(time.DateOnly, day)
	if err != nil {
		panic(err)
	}
	h.today = today
	return h
}

func (h *History) receipt() string {
	h.receipts++
	return fmt.Sprintf("%s\n제%d호", koreanDate(h.today), 10_000+h.receipts*137)
}

func (h *History) cause(what string) string { return koreanDate(h.today) + "\n" + what }

func (h *History) won(amount int64) string {
	if h.HangulAmounts {
		return WonInHangul(amount)
	}
	return Won(amount)
}

// file adds an entry with the section's next main rank.
func (h *History) file(s *section, purpose, cause, details string) *record {
	s.mainRank++
	r := &record{section: s, Entry: Entry{
		Rank: fmt.Sprint(s.mainRank), Purpose: purpose, Receipt: h.receipt(), Cause: cause, Details: details,
	}}
	s.records = append(s.records, r)
	return r
}

// annotate adds a 부기 entry, which is printed after its parent and the parent's earlier ones.
func (h *History) annotate(parent *record, purpose, cause, details string) *record {
	s := parent.section
	r := &record{section: s, Entry: Entry{
		Rank:    fmt.Sprintf("%s-%d", parent.Rank, len(parent.notes)+1),
		Purpose: parent.Rank + "번" + purpose, Receipt: h.receipt(), Cause: cause, Details: details,
	}}
	s.records = slices.Insert(s.records, slices.Index(s.records, parent)+1+len(parent.notes), r)
	parent.notes = append(parent.notes, r)
	return r
}

// strike strikes some words wherever an entry and its 부기 entries, or their summary rows, hold them unstruck.
func (r *record) strike(words ...string) {
	for _, each := range slices.Concat([]*record{r}, r.notes) {
		for _, old := range words {
			each.Details, each.gist = strikeWithin(each.Details, old), strikeWithin(each.gist, old)
		}
	}
}

func strikeWithin(text, words string) string {
	parts := strings.Split(text, strikeMark)
	for i := 0; i < len(parts); i += 2 {
		parts[i] = strings.ReplaceAll(parts[i], words, Strike(words))
	}
	return strings.Join(parts, strikeMark)
}

// printed returns the records that the copy shows.
func (h *History) printed(s *section) []*record {
	return slices.DeleteFunc(slices.Clone(s.records), func(r *record) bool {
		return h.Base.CurrentOnly && (r.Struck || r.spent)
	})
}

// Registry returns the copy as it would be printed now, with its summary.
func (h *History) Registry() Registry {
	r := h.Base
	r.Ownership, r.Rights = h.entries(&h.ownership), h.entries(&h.rights)
	r.Summary = &Summary{
		Owners: h.ownerRows(), Ownership: h.summaryRows(&h.ownership), Rights: h.summaryRows(&h.rights),
	}
	return r
}

func (h *History) entries(s *section) (entries []Entry) {
	for _, r := range h.printed(s) {
		entry := r.Entry
		entry.SubRows = slices.Clone(entry.SubRows)
		if h.Base.CurrentOnly && r.partlySold {
			entry.Details = h.remainingCoOwners(r)
		}
		entries = append(entries, entry)
	}
	return entries
}

func (h *History) summaryRows(s *section) (rows []Row) {
	for _, r := range s.records {
		if r.Struck || r.listedAs == "" {
			continue
		}
		owner := h.owners[0].name
		if len(h.owners) > 1 {
			owner += " 등"
		}
		rows = append(rows, Row{r.Rank, r.listedAs, r.Receipt, r.gist, owner})
	}
	return rows
}

// Facts is the right reading of a history's registry.
type Facts struct {
	Entries       []EntryFact
	Owners        []OwnerFact // in order of name
	Rights        []RightFact // 갑구 and then 을구, by rank
	MortgageTotal int64
}

// EntryFact is a printed entry. Its purpose has no white space, and includes its sub-rows'.
type EntryFact struct {
	Section, Rank, Purpose string
	Cancelled              bool
}

// OwnerFact is a current owner, with a share in lowest terms such as 1/2.
type OwnerFact struct{ Name, Share string }

// RightFact is a live burden. Amount is zero if it has none, and ReceivedOn is as 2006-01-02.
type RightFact struct {
	Section, Rank, Kind string
	Amount              int64
	ReceivedOn, Holder  string
}

// Facts returns what a reader must find in Registry.
func (h *History) Facts() Facts {
	var facts Facts
	for _, s := range []*section{&h.ownership, &h.rights} {
		for _, r := range h.printed(s) {
			purpose := r.Purpose
			for _, sub := range r.SubRows {
				purpose += sub.Purpose
			}
			facts.Entries = append(facts.Entries, EntryFact{s.name, r.Rank, withoutSpace(purpose), r.Struck})
		}
		for _, b := range h.burdens {
			if b.record.section != s {
				continue
			}
			facts.Rights = append(facts.Rights,
				RightFact{s.name, b.record.Rank, b.kind, b.amount, b.receivedOn.Format(time.DateOnly), b.holder})
			if b.kind == mortgage {
				facts.MortgageTotal += b.amount
			}
		}
	}
	for _, owner := range h.ownersByName() {
		facts.Owners = append(facts.Owners, OwnerFact{owner.name, owner.share.String()})
	}
	return facts
}
