// Package ground checks a model's passage against the brief that it was written from.
//
// A passage is first read: each amount, date, rank and percentage, however it is spelled, becomes
// one figure. Every figure must exist in the brief, and belong to the entry that its sentence
// names. Then its claims are checked: what is live, what is cancelled, how many there are, and
// whether the lease is safe.
//
// Figures are checked exactly. Claims are found by their wording, in Korean and English, so an
// unusual turn of phrase can pass or be dropped wrongly. The rules lean towards dropping, which
// costs only the model's phrasing.
package ground

import (
	"cmp"
	"slices"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/explain/brief"
	"github.com/deedcheck/deedcheck/internal/registry"
)

// Fault is why a passage may not be shown. The zero value means that it may.
type Fault string

// The faults. They are stable: reports count them.
const (
	Unreadable         Fault = "unreadable"          // noise, markup, a link or the wrong language
	UnknownPlaceholder Fault = "unknown_placeholder" // a name that the brief does not have
	UnknownReference   Fault = "unknown_reference"   // an entry, a finding or a quotation that it does not have
	WrongAmount        Fault = "wrong_amount"
	WrongDate          Fault = "wrong_date"
	WrongRank          Fault = "wrong_rank"
	WrongNumber        Fault = "wrong_number" // a percentage, a share, a count or any other number
	CalledLive         Fault = "called_live"  // a right that is cancelled, or was never there
	CalledCancelled    Fault = "called_cancelled"
	AgainstVerdict     Fault = "against_verdict"
)

// Facts is a brief, indexed for checking.
type Facts struct {
	brief  brief.Brief
	isName func(placeholder string) bool
	byID   map[string]*entry
	byRank map[string][]*entry
	// general holds the figures of the case as a whole, and all those and every entry's as well.
	general, all figureSet
	roles        []role
	live, ended  map[registry.RightKind]int
}

type entry struct {
	brief.Entry
	figures figureSet
}

// NewFacts indexes a brief. isName reports whether a placeholder stands for a party.
func NewFacts(b brief.Brief, isName func(placeholder string) bool) *Facts {
	f := &Facts{
		brief: b, isName: isName, byID: map[string]*entry{}, byRank: map[string][]*entry{},
		general: figureSet{}, all: figureSet{}, live: map[registry.RightKind]int{}, ended: map[registry.RightKind]int{},
	}
	for _, row := range b.Entries {
		f.addEntry(row)
	}
	for _, total := range b.Totals {
		f.live[total.Kind] = total.Count
	}
	f.addCase()
	f.addRoles()
	return f
}

// WithVerdict returns the same facts under another verdict.
func (f Facts) WithVerdict(verdict assess.SafetyLevel) *Facts {
	f.brief.Verdict = verdict
	return &f
}

// Check checks a passage. about holds the IDs of the entries that it tells of, if it is tied to any.
func (f *Facts) Check(text string, about ...string) Fault {
	var subjects []*entry
	for _, id := range about {
		if f.byID[id] == nil {
			return UnknownReference
		}
		if !slices.Contains(subjects, f.byID[id]) {
			subjects = append(subjects, f.byID[id])
		}
	}
	if fault := f.checkForm(text); fault != "" {
		return fault
	}
	p := read(text)
	return cmp.Or(f.checkFigures(p, subjects), f.checkStatus(p, subjects), f.checkCounts(p, subjects),
		f.checkVerdict(p))
}

// CheckSummary is Check for the summary, which must also not keep quiet about a bad verdict.
func (f *Facts) CheckSummary(text string) Fault {
	return cmp.Or(f.Check(text), f.checkWarns(text))
}
