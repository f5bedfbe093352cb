package assess

import (
	"embed"
	"fmt"
	"slices"
	"strings"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/won"
)

//go:embed messages
var messageFiles embed.FS

// A Korean particle depends on the sound before it. So the catalogue puts one only after a value
// whose ending is fixed: a sum (원), a date (일) or a percentage.
var messages = locale.MustLoad(messageFiles, "messages")

// wording writes messages and their values in one language.
type wording struct {
	lang locale.Language
	// foreigner changes the name of the report that a tenant files on moving in.
	foreigner bool
}

// say also fills in {register}, which any message may use.
func (w wording) say(key string, args locale.Args) string {
	register := "register.citizen"
	if w.foreigner {
		register = "register.foreigner"
	}
	return strings.ReplaceAll(messages.Say(w.lang, key, args), "{register}", messages.Say(w.lang, register, nil))
}

func (w wording) won(amount int64) string { return won.Format(w.lang, amount) }

func (w wording) date(day civil.Date) string {
	if day.IsZero() {
		return w.say("date.unknown", nil)
	}
	return locale.Date(w.lang, day)
}

func (w wording) month(day civil.Date) string {
	if w.lang == locale.English {
		return fmt.Sprintf("%s %d", day.Month, day.Year)
	}
	return fmt.Sprintf("%d년 %d월", day.Year, day.Month)
}

func (w wording) list(items []string) string {
	return strings.Join(items, w.say("list.separator", nil))
}

func (w wording) kindName(kind registry.RightKind) string {
	if key := "kind." + string(kind); messages.Has(key) {
		return w.say(key, nil)
	}
	return w.say("kind.other", nil)
}

// entryName names an entry, as in "토지 을구 3번 근저당권". The record is named only where there are several.
func (w wording) entryName(r record, section registry.Section, rank, what string) string {
	name := w.say("entry", locale.Args{"section": string(section), "rank": rank, "what": what})
	if r.oneOfSeveral {
		return w.say("entry.in_record", locale.Args{"record": w.recordName(r), "entry": name})
	}
	return name
}

func (w wording) recordName(r record) string {
	if r.Property.Kind == registry.Land {
		return w.say("record.land", nil)
	}
	return w.say("record.building", nil)
}

func (w wording) doubts(records []record) []Doubt {
	doubts := []Doubt{}
	for _, r := range records {
		for _, d := range r.Doubts {
			message := d.In(w.lang)
			doubts = append(doubts,
				Doubt{Reading: r.index, Code: d.Code, Message: message, Section: d.Section, Rank: d.Rank, Page: d.Page})
		}
	}
	return doubts
}

// sentences joins the parts that are not empty.
func sentences(parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" }), " ")
}

// conditional is a message and whether it applies.
type conditional struct {
	applies bool
	key     string
}

func (w wording) applicable(statements []conditional, args locale.Args) []string {
	texts := []string{}
	for _, s := range statements {
		if s.applies {
			texts = append(texts, w.say(s.key, args))
		}
	}
	return texts
}
