// Package pick has the things that the assessment keeps doing to a list.
package pick

import "slices"

// Where returns the items that pass a test, in a new slice.
func Where[T any](items []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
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
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
