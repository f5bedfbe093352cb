package brief

import (
	_ "embed"
	"encoding/json"
	"slices"

	"github.com/deedcheck/deedcheck/internal/explain/model/provider"
	"github.com/deedcheck/deedcheck/internal/locale"
)

var (
	//go:embed instructions.txt
	instructions string
	//go:embed words.ko.txt
	koreanWords string
	//go:embed words.en.txt
	englishWords string
)

// Words are all that a model may state things in. Add no number, no denial, no praise, and no word for the tenant,
// the deposit, or a right's having ended or not.
var Words = locale.Text{Korean: koreanWords, English: englishWords}

// Probe is a request that holds nothing of any case.
var Probe = provider.Request{System: "Answer in JSON.", User: `{"say":"ok"}`, Schema: texts("say"), MaxTokens: 16}

// Request returns the request for as much of the brief as fits budget tokens, and how much it leaves out.
func (b Brief) Request(budget int) (request provider.Request, omitted int) {
	const templateMarks = 120
	request = provider.Request{
		System: instructions + Words.In(b.Language), Examples: []provider.Exchange{example(b.Language)},
	}
	b = b.fit(budget - provider.Tokens(request.Text()+encode(b.schema())) - templateMarks)
	request.User, request.Schema = encode(b), b.schema()
	return request, b.Omitted
}

// fit keeps every finding, then the clauses, which only a model can read, then what is current and then the
// past, each newest first.
func (b Brief) fit(budget int) Brief {
	clauses, history := slices.Clone(b.Clauses), slices.Clone(b.History)
	b.Clauses, b.History = nil, nil
	room := budget - provider.Tokens(encode(b))
	overflows := func(item any) bool {
		cost := provider.Tokens(encode(item) + ",")
		if cost > room {
			b.Omitted++
			return true
		}
		room -= cost
		return false
	}
	b.Clauses = slices.DeleteFunc(clauses, func(clause Clause) bool { return overflows(clause) })
	slices.Reverse(history)
	for _, live := range []bool{true, false} {
		history = slices.DeleteFunc(history, func(event Event) bool { return event.Live == live && overflows(event) })
	}
	slices.Reverse(history)
	b.History = history
	return b
}

func encode(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err) // only strings and booleans are ever encoded
	}
	return string(data)
}
