// Package wording has the sentences of a report and of a comparison, and writes sums, dates and entries into them.
package wording

import (
	"embed"
	"fmt"
	"math"
	"strings"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/refusal"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/won"
)

//go:embed messages
var messageFiles embed.FS

// A Korean particle depends on the sound before it. So the catalogue puts one only after a value
// whose ending is fixed: a sum (원), a date (일) or a percentage.
var messages = locale.MustLoad(messageFiles, "messages")

// Wording writes messages and their values in one language.
type Wording struct {
	Lang locale.Language
	// Foreigner changes the name of the report that a tenant files on moving in.
	Foreigner bool
}

// For returns the wording that a tenant's options ask for.
func For(options terms.Options) Wording {
	return Wording{Lang: options.Language, Foreigner: options.TenantKind == terms.Foreigner}
}

// Has reports whether there is a message of that key.
func Has(key string) bool { return messages.Has(key) }

// Refuse returns the refusal whose code is its message's key.
func Refuse(code string, args locale.Args) error { return refusal.New(messages, code, args) }

// Say also fills in {register}, which any message may use.
func (w Wording) Say(key string, args locale.Args) string {
	register := "register.citizen"
	if w.Foreigner {
		register = "register.foreigner"
	}
	return strings.ReplaceAll(messages.Say(w.Lang, key, args), "{register}", messages.Say(w.Lang, register, nil))
}

// Won writes a sum.
func (w Wording) Won(amount int64) string { return won.Format(w.Lang, amount) }

// Sums writes a deposit, and its rent if there is one.
func (w Wording) Sums(deposit, rent int64) string {
	if rent == 0 {
		return w.Won(deposit)
	}
	return w.Say("figure.with_rent", locale.Args{"deposit": w.Won(deposit), "rent": w.Won(rent)})
}

// Bounded marks a figure as "at_least" or "at_most", if that applies.
func (w Wording) Bounded(bound, figure string, applies bool) string {
	if !applies {
		return figure
	}
	return w.Say("figure."+bound, locale.Args{"figure": figure})
}

// OnWord marks a figure as resting on the landlord's word, if that applies.
func (w Wording) OnWord(figure string, applies bool) string {
	return w.Bounded("on_word", figure, applies)
}

// Rate writes an interest rate, which is set to a hundredth of a percent.
func (w Wording) Rate(rate float64) string { return fmt.Sprint(math.Round(rate*1e4)/100, "%") }

// AtLeast never writes "at least 0", which would read as nothing.
func (w Wording) AtLeast(amount int64, lowerBound bool) string {
	if lowerBound && amount == 0 {
		return w.Say("figure.unknown", nil)
	}
	return w.Bounded("at_least", w.Won(amount), lowerBound)
}

// Split writes how much of a deposit comes back, and how much does not. The two add up to it.
func (w Wording) Split(deposit, recovered int64, upperBound bool) (recovery, shortfall string) {
	paid, unpaid := won.Split(deposit, recovered)
	return w.Bounded("at_most", w.Won(paid), upperBound && paid > 0), w.AtLeast(unpaid, upperBound && paid > 0)
}

// Date writes a day, which may be unknown.
func (w Wording) Date(day civil.Date) string {
	if day.IsZero() {
		return w.Say("date.unknown", nil)
	}
	return locale.Date(w.Lang, day)
}

// Month writes the month of a day.
func (w Wording) Month(day civil.Date) string {
	if w.Lang == locale.English {
		return fmt.Sprintf("%s %d", day.Month, day.Year)
	}
	return fmt.Sprintf("%d년 %d월", day.Year, day.Month)
}

// List joins items.
func (w Wording) List(items []string) string {
	return strings.Join(items, w.Say("list.separator", nil))
}

// Conditional is a message and whether it applies. As an alias it may be written without its fields' names.
type Conditional = struct {
	Applies bool
	Key     string
}

// Applicable returns the messages that apply.
func (w Wording) Applicable(statements []Conditional, args locale.Args) []string {
	texts := []string{}
	for _, s := range statements {
		if s.Applies {
			texts = append(texts, w.Say(s.Key, args))
		}
	}
	return texts
}

// Doubts lists those of the records.
func (w Wording) Doubts(records []property.Record) []property.Doubt {
	doubts := []property.Doubt{}
	for _, r := range records {
		for _, d := range r.Doubts {
			message := d.In(w.Lang)
			doubts = append(doubts,
				property.Doubt{Reading: r.Index, Code: d.Code, Message: message, Section: d.Section, Rank: d.Rank,
					Page: d.Page})
		}
	}
	return doubts
}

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
