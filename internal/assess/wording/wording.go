// Package wording has the sentences of a report and of a comparison, and writes sums, dates and entries into them.
package wording

import (
	"embed"
	"fmt"
	"strings"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess/property"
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
