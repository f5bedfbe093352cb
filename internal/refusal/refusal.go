// Package refusal is the error for input that no retry can fix.
package refusal

import "github.com/deedcheck/deedcheck/internal/locale"

// Error says why a document or a request was refused and what to do about it.
type Error struct {
	// Code is stable and upper snake case, such as NOT_PDF.
	Code string `json:"code"`
	// Message is for the user alone: it may quote an address.
	Message locale.Text `json:"message"`
}

// New returns the refusal whose message is the catalogue's entry for code.
func New(catalog locale.Catalog, code string, args locale.Args) *Error {
	return &Error{Code: code, Message: catalog.Both(code, args)}
}

// Error returns only the code, so that a refusal is safe in logs and workflow history.
func (e *Error) Error() string { return e.Code }
