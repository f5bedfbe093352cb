package locale

import (
	"slices"
	"strings"
)

// Sentences joins the parts that are not empty.
func Sentences(parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" }), " ")
}
