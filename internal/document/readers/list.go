package readers

import (
	"iter"
	"slices"

	"github.com/deedcheck/deedcheck/internal/document/registry"
)

// Content is what a reader made of one document, such as a *registry.Reading or a *ledger.Ledger.
type Content interface{ Where() *registry.Source }

// Reading is one registry, ledger or other document, as one version of its reader read it.
type Reading struct {
	Kind          Kind
	ReaderVersion int
	Content       Content
}

// Name is the JSON key under which a reading other than a registry's is shown.
func (r Reading) Name() string { return table[rowOf(r.Kind)].name }

// Outdated reports whether its kind's reader has changed since.
func (r Reading) Outdated() bool { return r.ReaderVersion < table[rowOf(r.Kind)].version }

// List has the registries first, and then each other kind. Evidence cites a reading by its place here.
type List []Reading

// pointerTo is the Content whose value is a T.
type pointerTo[T any] interface {
	*T
	Content
}

func contentsOf[T any, P pointerTo[T]](values []T) (contents []Content) {
	for i := range values {
		contents = append(contents, P(&values[i]))
	}
	return contents
}

func (r reader) list(contents []Content, version int) (list List) {
	for _, content := range contents {
		list = append(list, Reading{Kind: r.kind, ReaderVersion: min(version, r.version), Content: content})
	}
	return list
}

// Of lists what today's reader of a kind has read.
func Of[T any, P pointerTo[T]](kind Kind, values ...T) List {
	return table[rowOf(kind)].list(contentsOf[T, P](values), Version())
}

// Join makes one list of those of several documents.
func Join(lists ...List) List {
	all := slices.Concat(lists...)
	slices.SortStableFunc(all, func(a, b Reading) int { return rowOf(a.Kind) - rowOf(b.Kind) })
	return all
}

// All yields the contents of one type, each with its place in the list.
func All[C Content](list List) iter.Seq2[int, C] {
	return func(yield func(int, C) bool) {
		for i, reading := range list {
			if content, ok := reading.Content.(C); ok && !yield(i, content) {
				return
			}
		}
	}
}

// Registries returns copies of those, each at its place in the list.
func (l List) Registries() (registries []registry.Reading) {
	for _, r := range All[*registry.Reading](l) {
		registries = append(registries, *r)
	}
	return registries
}
