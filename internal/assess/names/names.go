// Package names matches the names that people type with those of a registry's owners.
package names

import (
	"math/big"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/deedcheck/deedcheck/internal/document/registry"
)

var (
	// NFKC has already turned ㈜ into (주).
	shortForms = strings.NewReplacer("(주)", "주식회사", "주)", "주식회사", "(유)", "유한회사", "(사)", "사단법인", "(재)", "재단법인")
	legalForm  = regexp.MustCompile(`주식회사|유한책임회사|유한회사|합자회사|합명회사|사단법인|재단법인`)
	// A registry puts a foreigner's nationality before the name: 미합중국인, 캐나다국인.
	nationality = regexp.MustCompile(`^\p{Hangul}+국인`)
	// afterName is what people write after a name, or between two.
	afterName = regexp.MustCompile(`^(?:님|씨)?(?:외\d+[명인]|및|와|과|그리고|and)?`)
)

// plainName keeps a name's letters and digits, in one spelling.
func plainName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, shortForms.Replace(registry.Compact(norm.NFKC.String(name))))
}

// spellings returns the ways to write an owner's name. A company's legal form may come first, last or
// not at all, but another form is another company.
func spellings(owner registry.Owner) []string {
	name := plainName(owner.Name)
	if form := legalForm.FindString(name); form != "" {
		core := strings.Replace(name, form, "", 1)
		return []string{name, form + core, core + form, core}
	}
	if foreigner := nationality.ReplaceAllString(name, ""); len([]rune(foreigner)) > 1 {
		return []string{name, foreigner}
	}
	return []string{name}
}

// Match returns the owners whom typed names, or false if it holds anything but owners' names.
// Separators are ignored, since a space may part two people or the halves of one name.
func Match(typed string, owners []registry.Owner) ([]registry.Owner, bool) {
	return match(typed, owners, func(rest, spelling string) []int {
		if strings.HasPrefix(rest, spelling) {
			return []int{len(spelling)}
		}
		return nil
	})
}

// NearlyMatch is Match for owners whose names OCR may have misread.
func NearlyMatch(typed string, owners []registry.Owner) bool {
	_, ok := match(typed, owners, func(rest, spelling string) (lengths []int) {
		const slack = 3 * utf8.UTFMax
		for at, char := range rest[:min(len(rest), len(spelling)+slack)] {
			if end := at + utf8.RuneLen(char); end <= len(rest) && registry.MayBeMisread(spelling, rest[:end]) {
				lengths = append(lengths, end)
			}
		}
		return lengths
	})
	return ok
}

// match asks begins how long the start of some text may be, if it is a spelling of a name.
func match(typed string, owners []registry.Owner, begins func(rest, spelling string) []int) ([]registry.Owner, bool) {
	typed = plainName(typed)
	// named[n] holds the owners that spell typed[:n], where some do.
	named := map[int][]registry.Owner{0: nil}
	for start := range len(typed) {
		before, ok := named[start]
		if !ok {
			continue
		}
		for _, owner := range owners {
			for _, spelling := range spellings(owner) {
				if spelling == "" || slices.Contains(before, owner) {
					continue
				}
				for _, length := range begins(typed[start:], spelling) {
					end := start + length
					named[end] = append(slices.Clip(before), owner)
					named[end+len(afterName.FindString(typed[end:]))] = named[end]
				}
			}
		}
	}
	return named[len(typed)], len(named[len(typed)]) > 0
}

// TotalShare adds up the owners' shares.
func TotalShare(owners []registry.Owner) *big.Rat {
	total := new(big.Rat)
	for _, owner := range owners {
		if share, ok := new(big.Rat).SetString(owner.Share); ok {
			total.Add(total, share)
		}
	}
	return total
}

// InCommon counts the owners in some that are also in others.
func InCommon(some, others []registry.Owner) int {
	count := 0
	for _, owner := range some {
		if slices.ContainsFunc(others,
			func(other registry.Owner) bool { return plainName(other.Name) == plainName(owner.Name) }) {
			count++
		}
	}
	return count
}
