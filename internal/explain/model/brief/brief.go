// Package brief is the conversation with a model: the Brief that it is sent, the instructions that
// go with it, and the Draft that it answers with. Nothing reaches a provider except through these types.
package brief

import (
	"github.com/deedcheck/deedcheck/internal/assess/use"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// Brief is a case with no name, address or verdict in it, and no sum or date outside a clause. What a
// model is not told, it cannot misquote: it writes an ID such as [E3], and code prints the fact.
type Brief struct {
	Language locale.Language `json:"language"`
	Stage    terms.Stage     `json:"stage"`
	Home     use.Kind        `json:"home"`
	// Figures are the IDs of the lease's sums and dates, such as [DEPOSIT].
	Figures []string `json:"figures"`
	// History is oldest first. It is empty if the registry was not read whole, since a part would mislead.
	History  []Event   `json:"history,omitempty"`
	Findings []Finding `json:"findings"`
	Clauses  []Clause  `json:"clauses,omitempty"`
	// Omitted counts the events and clauses that were left out to fit the budget.
	Omitted int `json:"omitted,omitempty"`
}

// Event is an owner's title or a right.
type Event struct {
	ID   string `json:"id"`
	What string `json:"what"`
	// Holder is one or more placeholders.
	Holder string `json:"holder,omitempty"`
	Live   bool   `json:"current"`
}

// Finding is a check that fired, in the rules' words less their figures.
type Finding struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// Why is set for the findings that the model is asked to explain.
	Why    string   `json:"why,omitempty"`
	Events []string `json:"events,omitempty"`
}

// Clause is the wording of a live entry that says more than the rules have read. Only it can ground a concern.
type Clause struct {
	ID      string `json:"id"`
	Purpose string `json:"purpose"`
	Text    string `json:"text"`
}
