package brief

import (
	_ "embed"
	"encoding/json"
	"slices"
	"unicode"

	"github.com/deedcheck/deedcheck/internal/registry"
)

//go:embed instructions.txt
var instructions string

// overhead is what every request costs: instructions, schema and the chat template's own marks.
var overhead = Tokens(instructions) + Tokens(encode(schema)) + 80

// Tokens estimates what text costs, erring high since tokenizers differ: a token for each digit,
// one and a half for each Hangul syllable, and one for three other characters.
func Tokens(text string) int {
	sixths := 0
	for _, r := range text {
		switch {
		case r > unicode.MaxASCII:
			sixths += 9
		case unicode.IsDigit(r):
			sixths += 6
		default:
			sixths += 2
		}
	}
	return (sixths + 5) / 6
}

// Request is all that a provider is sent.
type Request struct {
	System, User string
	Schema       map[string]any
}

// Request returns the request for as much of the brief as fits budget tokens, and how many entries it leaves out.
func (b Brief) Request(budget int) (request Request, omitted int) {
	fitted := b.fit(budget - overhead)
	return Request{System: instructions, User: encode(fitted), Schema: schema}, fitted.Omitted
}

// fit keeps the figures and every finding, then as many entries as there is room for, by urgency.
// They stay in the registry's order.
func (b Brief) fit(budget int) Brief {
	entries := b.Entries
	b.Entries, b.Omitted = []Entry{}, len(entries)
	// The findings may take half, giving up their wording from the least grave on.
	b.Findings = slices.Clone(b.Findings)
	for i := len(b.Findings) - 1; i >= 0 && Tokens(encode(b)) > budget/2; i-- {
		b.Findings[i] = Finding{ID: b.Findings[i].ID, Level: b.Findings[i].Level}
	}
	room := budget - Tokens(encode(b))

	order := make([]int, len(entries))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int {
		if byUrgency := entries[j].urgency() - entries[i].urgency(); byUrgency != 0 {
			return byUrgency
		}
		return entries[j].Date.Compare(entries[i].Date)
	})
	kept := 0
	for ; kept < len(order); kept++ {
		if room -= Tokens(encode(entries[order[kept]]) + ","); room < 0 {
			break
		}
	}
	slices.Sort(order[:kept])
	for _, i := range order[:kept] {
		b.Entries = append(b.Entries, entries[i])
	}
	b.Omitted -= kept
	return b
}

// urgency puts live entries first, and among them those that only a model can read.
func (e Entry) urgency() int {
	switch {
	case e.Role == registry.RoleCancellation:
		return 0 // its target already says that it is cancelled, and when
	case e.Cancelled:
		return 1
	case e.Text != "":
		return 5
	case e.Role == registry.RoleRight:
		return 4
	case e.Role == registry.RoleAmendment:
		return 2
	}
	return 3
}

func encode(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err) // only strings, finite numbers and dates are ever encoded
	}
	return string(data)
}
