// Package locale holds the product's two languages and its message catalogues.
//
// A package that speaks to users embeds a folder with ko.json and en.json, each a flat object of
// key to text. A text names its arguments in braces: "{rank}번 근저당권".
package locale

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"time"

	"cloud.google.com/go/civil"
)

// Language is an ISO 639-1 code. The zero value reads as Korean.
type Language string

// The languages that every catalogue covers.
const (
	Korean  Language = "ko"
	English Language = "en"
)

// Seoul is the zone of every registry timestamp and of "today". Korea keeps no summer time.
var Seoul = time.FixedZone("KST", 9*60*60)

// Day returns the date in Seoul at t.
func Day(t time.Time) civil.Date { return civil.DateOf(t.In(Seoul)) }

// Later returns the later of two days. The zero day is before any other.
func Later(a, b civil.Date) civil.Date {
	if b.After(a) {
		return b
	}
	return a
}

// Args are the values of a text's {placeholders}.
type Args map[string]any

// Text is one message in both languages, for when the reader's language is not known yet.
type Text struct {
	Korean  string `json:"ko"`
	English string `json:"en"`
}

// In returns the message in lang.
func (t Text) In(lang Language) string {
	if lang == English {
		return t.English
	}
	return t.Korean
}

// Catalog is a set of messages by key.
type Catalog struct {
	texts map[string]Text
}

var placeholder = regexp.MustCompile(`\{\w+\}`)

// Load reads dir/ko.json and dir/en.json. Both must have the same keys, and each key the same placeholders.
func Load(files fs.FS, dir string) (Catalog, error) {
	var korean, english map[string]string
	for name, into := range map[string]*map[string]string{"ko.json": &korean, "en.json": &english} {
		data, err := fs.ReadFile(files, dir+"/"+name)
		if err != nil {
			return Catalog{}, err
		}
		if err := json.Unmarshal(data, into); err != nil {
			return Catalog{}, fmt.Errorf("parse %s/%s: %w", dir, name, err)
		}
	}
	texts := make(map[string]Text, len(korean))
	for _, key := range slices.Concat(slices.Collect(maps.Keys(korean)), slices.Collect(maps.Keys(english))) {
		text := Text{Korean: korean[key], English: english[key]}
		if text.Korean == "" || text.English == "" {
			return Catalog{}, fmt.Errorf("message %q is in one language only", key)
		}
		if !slices.Equal(placeholders(text.Korean), placeholders(text.English)) {
			return Catalog{}, fmt.Errorf("message %q has different placeholders in each language", key)
		}
		texts[key] = text
	}
	return Catalog{texts: texts}, nil
}

// MustLoad is Load for embedded catalogues, where a fault is a programming error.
func MustLoad(files fs.FS, dir string) Catalog {
	catalog, err := Load(files, dir)
	if err != nil {
		panic(err)
	}
	return catalog
}

func placeholders(text string) []string {
	names := placeholder.FindAllString(text, -1)
	slices.Sort(names)
	return slices.Compact(names)
}

// Has reports whether key is in the catalogue.
func (c Catalog) Has(key string) bool {
	_, ok := c.texts[key]
	return ok
}

// Say returns the message in lang. Arguments are put in once, so braces inside them stay text.
// An unknown key comes back in braces, as an unfilled placeholder does, so one test catches both.
func (c Catalog) Say(lang Language, key string, args Args) string {
	text, ok := c.texts[key]
	if !ok {
		return "{" + key + "}"
	}
	if len(args) == 0 {
		return text.In(lang)
	}
	return placeholder.ReplaceAllStringFunc(text.In(lang), func(name string) string {
		switch value := args[name[1:len(name)-1]].(type) {
		case nil:
			return name
		case Text:
			return value.In(lang)
		default:
			return fmt.Sprint(value)
		}
	})
}

// Both returns the message in both languages.
func (c Catalog) Both(key string, args Args) Text {
	return Text{Korean: c.Say(Korean, key, args), English: c.Say(English, key, args)}
}
