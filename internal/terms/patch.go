package terms

import (
	"embed"
	"encoding/json"
	"errors"
	"maps"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/refusal"
	"github.com/deedcheck/deedcheck/internal/won"
)

//go:embed messages
var messageFiles embed.FS

var messages = locale.MustLoad(messageFiles, "messages")

// Patch is a change of options: each field's value as it was typed. An empty value clears the field.
type Patch map[string]Typed

// WithRentApart returns the patch with a deposit and a rent that were typed as one, in either field, each in its own.
// It gives a *FieldError if the other field says otherwise.
func (p Patch) WithRentApart() (Patch, error) {
	for _, name := range []string{"deposit", "rent"} {
		deposit, rent, found := won.SplitRent(string(p[name]))
		if !found {
			continue
		}
		other, part, parse := "rent", rent, won.ParseRent
		if name == "rent" {
			other, part, parse = "deposit", deposit, won.ParseTyped
		}
		first, err := parse(part)
		if err != nil {
			return nil, InField(name, err)
		}
		if second, err := parse(tidy(p[other])); tidy(p[other]) != "" && (err != nil || first != second) {
			return nil, InField(other, invalid("two_sums"))
		}
		p = maps.Clone(p) //workflowcheck:ignore A copy has no order.
		p["deposit"], p["rent"] = Typed(deposit), Typed(rent)
		break
	}
	return p, nil
}

// Typed is a value as it was typed. In JSON it may be a string, a bare number or null.
type Typed string

// UnmarshalJSON keeps any value that is not a string as its JSON text, for the field's parser to judge.
func (t *Typed) UnmarshalJSON(data []byte) error {
	var text string
	if json.Unmarshal(data, &text) != nil {
		text = string(data)
	}
	*t = Typed(text)
	return nil
}

// FieldError says which field of a request is wrong, and why.
type FieldError struct {
	Field string
	Cause locale.Text
}

// Error names the field alone: the cause may quote what was typed.
func (e *FieldError) Error() string { return "invalid " + e.Field }

// Message names the field and the cause.
func (e *FieldError) Message() locale.Text {
	return messages.Both("field", locale.Args{"field": e.Field, "cause": e.Cause})
}

// InField attributes a parser's refusal to a field. Any other error, nil included, is returned as it is.
func InField(field string, err error) error {
	if cause, ok := errors.AsType[*refusal.Error](err); ok {
		return &FieldError{Field: field, Cause: cause.Message}
	}
	return err
}
