package wording

import (
	"strings"

	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// KindName names a kind of right.
func (w Wording) KindName(kind registry.RightKind) string {
	if key := "kind." + string(kind); messages.Has(key) {
		return w.Say(key, nil)
	}
	return w.Say("kind.other", nil)
}

// EntryName names an entry, as in "토지 을구 3번 근저당권". The record is named only where there are several.
func (w Wording) EntryName(r property.Record, section registry.Section, rank, what string) string {
	name := w.Say("entry", locale.Args{"section": string(section), "rank": rank, "what": what})
	if r.OneOfSeveral {
		return w.Say("entry.in_record", locale.Args{"record": w.RecordName(r), "entry": name})
	}
	return name
}

// RecordName says whether a record is the building's or the land's.
func (w Wording) RecordName(r property.Record) string {
	if r.Property.Kind == registry.Land {
		return w.Say("record.land", nil)
	}
	return w.Say("record.building", nil)
}

// FilingName names a live right by its entry.
func (w Wording) FilingName(f property.Filing) string {
	return w.EntryName(f.Record, f.Section, f.Rank, w.RightName(f.Kind, f.Entry()))
}

// RightName names a kind as its entry prints it.
func (w Wording) RightName(kind registry.RightKind, e *registry.Entry) string {
	return w.KindName(registry.RightKind(property.KindKey(kind, e)))
}

// BurdenNames lists burdens with their sums, for a sentence.
func (w Wording) BurdenNames(burdens []property.Burden) string {
	const most = 5
	var names []string
	for _, b := range burdens[:min(most, len(burdens))] {
		name := w.FilingName(b.Filing)
		if b.Amount != nil {
			name = w.Say("entry.with_sum", locale.Args{"entry": name, "sum": w.Won(*b.Amount)})
		}
		names = append(names, name)
	}
	if len(burdens) > most {
		return w.Say("entry.and_more", locale.Args{"entries": w.List(names), "more": len(burdens) - most})
	}
	return w.List(names)
}

// EntryLabel names any entry by what it does.
func (w Wording) EntryLabel(r property.Record, e *registry.Entry) string {
	what := w.Say("role."+string(registry.RoleUnknown), nil)
	switch {
	case e.Role == registry.RoleRight:
		what = w.RightName(e.Kind, e)
	case e.Role == registry.RoleOwnership && strings.Contains(e.Purpose, "보존"):
		what = w.Say("role.first_owner", nil)
	case messages.Has("role." + string(e.Role)):
		what = w.Say("role."+string(e.Role), nil)
	}
	return w.EntryName(r, e.Section, e.Rank, what)
}

// TrustName names the trust that an entry began.
func (w Wording) TrustName(r property.Record, e *registry.Entry) string {
	return w.EntryName(r, e.Section, e.Rank, w.KindName(registry.Trust))
}

// FilingInFull names an entry beyond doubt, as a contract must.
func (w Wording) FilingInFull(f property.Filing) string {
	var details []string
	if !f.ReceivedOn.IsZero() && f.ReceiptNumber > 0 {
		details = append(details, w.Say("entry.receipt",
			locale.Args{"date": w.Date(f.ReceivedOn), "number": f.ReceiptNumber}))
	}
	if f.Amount != nil {
		details = append(details, w.sumInFull(f))
	}
	if len(details) == 0 {
		return w.FilingName(f)
	}
	return w.Say("entry.with_sum", locale.Args{"entry": w.FilingName(f), "sum": strings.Join(details, ", ")})
}

// sumInFull gives a right's sum under the name that the registry prints before it.
func (w Wording) sumInFull(f property.Filing) string {
	key := "sum." + property.KindKey(f.Kind, f.Entry())
	if !messages.Has(key) {
		return w.Won(*f.Amount)
	}
	return w.Say(key, locale.Args{"sum": w.Won(*f.Amount)})
}
