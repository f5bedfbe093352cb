package registry

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// matcher finds the registry's fixed wording: exactly in a text layer, and allowing for a few wrong
// characters when tolerant, as it is on a page read by OCR.
type matcher struct{ tolerant bool }

// slipsAllowed returns how many characters of a word may be wrong, lost or added.
func slipsAllowed(word string) int { return min(utf8.RuneCountInString(word)/4, 5) }

// has reports whether word occurs in s.
func (m matcher) has(s, word string) bool {
	if strings.Contains(s, word) {
		return true
	}
	return m.tolerant && slipsAllowed(word) > 0 && editDistance(s, word, true) <= slipsAllowed(word)
}

func (m matcher) hasAny(s string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return m.has(s, word) })
}

// is reports whether s is word.
func (m matcher) is(s, word string) bool {
	const longest = 600
	return s == word ||
		m.tolerant && len(s) < longest && len(word) < longest && editDistance(s, word, false) <= slipsAllowed(word)
}

// MayBeMisread reports whether OCR could have made one name of another: a syllable, or one in four, differs.
func MayBeMisread(read, meant string) bool {
	return editDistance(read, meant, false) <= max(1, slipsAllowed(meant))
}

// isSpeck reports whether words may be dirt, a logo or a barcode that OCR took for text.
func (m matcher) isSpeck(words string) bool {
	syllables := 0
	for _, char := range words {
		if isHangul(char) {
			syllables++
		}
	}
	return m.tolerant && syllables < 4
}

// editDistance returns the fewest changes of one character that turn s, or if within is set some part of s, into word.
func editDistance(s, word string, within bool) int {
	wanted := []rune(word)
	costs := make([]int, len(wanted)+1)
	for i := range costs {
		costs[i] = i
	}
	best := len(wanted)
	for _, char := range s {
		diagonal := costs[0]
		if !within {
			costs[0]++
		}
		for i, want := range wanted {
			if char != want {
				diagonal++
			}
			diagonal, costs[i+1] = costs[i+1], min(diagonal, costs[i]+1, costs[i+1]+1)
		}
		best = min(best, costs[len(wanted)])
	}
	if within {
		return best
	}
	return costs[len(wanted)]
}
