package cli

import (
	"slices"
	"strings"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/registry"
	"github.com/deedcheck/deedcheck/internal/won"
)

// owners names the current owners, once each though they own both building and land.
func owners(readings []registry.Reading) string {
	var names []string
	for _, reading := range readings {
		for _, owner := range reading.Owners {
			name := owner.Name
			if len(reading.Owners) > 1 && !owner.Joint {
				name += " (" + owner.Share + ")"
			}
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return strings.Join(names, ", ")
}

func describeRight(right assess.LiveRight, language locale.Language) string {
	text := right.Label
	if right.Amount != nil {
		text += " " + won.Format(language, *right.Amount)
	}
	if right.Holder != "" {
		text += " (" + right.Holder + ")"
	}
	return text
}

func joinEach[T any](items []T, describe func(T) string) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = describe(item)
	}
	return strings.Join(texts, "; ")
}
