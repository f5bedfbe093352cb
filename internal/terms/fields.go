package terms

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/refusal"
)

// field is one part of an S that can be set from typed text.
type field[S any] struct {
	Name string
	// set clears it if the text is empty.
	set   func(s *S, text string) error
	copy  func(to *S, from S)
	equal func(a, b S) bool
}

func newField[S, T any](name string, parse func(string) (T, error), at func(*S) *T) field[S] {
	return field[S]{
		Name: name,
		set: func(s *S, text string) (err error) {
			var value T
			if text != "" {
				value, err = parse(text)
			}
			*at(s) = value
			return err
		},
		copy:  func(to *S, from S) { *at(to) = *at(&from) },
		equal: func(a, b S) bool { return reflect.DeepEqual(at(&a), at(&b)) },
	}
}

type fields[S any] []field[S]

func (f fields[S]) names() []string {
	names := make([]string, len(f))
	for i, known := range f {
		names[i] = known.Name
	}
	return names
}

func (f fields[S]) listed() string { return strings.Join(f.names(), ", ") }

// apply returns a *FieldError for the first wrong field.
func (f fields[S]) apply(s *S, patch Patch) error {
	names := slices.Sorted(maps.Keys(patch)) //workflowcheck:ignore The keys are sorted.
	for _, name := range names {
		i := slices.Index(f.names(), name)
		if i < 0 {
			return InField(name, refusal.New(messages, "invalid.unknown_field", locale.Args{"names": f.listed()}))
		}
		if err := f[i].set(s, tidy(patch[name])); err != nil {
			return InField(name, err)
		}
	}
	return nil
}

func tidy(typed Typed) string { return strings.TrimSpace(norm.NFKC.String(string(typed))) }
