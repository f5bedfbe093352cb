// Package refusal is the error for input that no retry can fix.
package refusal

import (
	"errors"

	"github.com/deedcheck/deedcheck/internal/locale"
)

// Error says why a document or a request was refused and what to do about it.
type Error struct {
	// Code is stable and upper snake case, such as NOT_PDF.
	Code string `json:"code"`
	// Message is for the user alone: it may quote an address.
	Message locale.Text `json:"message"`
	// Files holds the SHA-256 of each file at fault, where that is known. Phones give every photo the same name.
	Files []string `json:"files,omitempty"`
	// Codes has each one's own code, if there are several.
	Codes map[string]string `json:"codes,omitempty"`
	// Homes has the home that each file is about, if the fault is that they are of several.
	Homes map[string]string `json:"homes,omitempty"`
}

// New returns the refusal whose message is the catalogue's entry for code.
func New(catalog locale.Catalog, code string, args locale.Args) *Error {
	return &Error{Code: code, Message: catalog.Both(code, args)}
}

// Blame returns a refusal that names files, unless it names some already. Any other error is returned as it is.
func Blame(err error, hashes ...string) error {
	refused, ok := errors.AsType[*Error](err)
	if !ok || refused.Files != nil {
		return err
	}
	return &Error{Code: refused.Code, Message: refused.Message, Files: hashes}
}

// Error returns only the code, so that a refusal is safe in logs and workflow history.
func (e *Error) Error() string { return e.Code }
