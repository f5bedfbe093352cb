// Package pick has the things that the assessment keeps doing to a list.
package pick

// Where returns the items that pass a test, in a new slice.
func Where[T any](items []T, keep func(T) bool) []T {
	kept := items[:0:0]
	for _, item := range items {
		if keep(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

// Sum adds up an amount of each item.
func Sum[T any](items []T, amount func(T) int64) (total int64) {
	for _, item := range items {
		total += amount(item)
	}
	return total
}

// Add appends those that the list lacks.
func Add[T comparable](list []T, items ...T) []T {
	seen := map[T]bool{}
	for _, item := range list {
		seen[item] = true
	}
	for _, item := range items {
		if !seen[item] {
			list, seen[item] = append(list, item), true
		}
	}
	return list
}
