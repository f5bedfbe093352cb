package assess

import (
	"math/big"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/deedcheck/deedcheck/internal/registry"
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
	}, shortForms.Replace(compact(norm.NFKC.String(name))))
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

// namedOwners returns the owners whom typed names, or false if it holds anything but owners' names.
// Separators are ignored, since a space may part two people or the halves of one name.
func namedOwners(typed string, owners []registry.Owner) ([]registry.Owner, bool) {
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
				if spelling == "" || slices.Contains(before, owner) || !strings.HasPrefix(typed[start:], spelling) {
					continue
				}
				end := start + len(spelling)
				named[end] = append(slices.Clip(before), owner)
				named[end+len(afterName.FindString(typed[end:]))] = named[end]
			}
		}
	}
	return named[len(typed)], len(named[len(typed)]) > 0
}

func totalShare(owners []registry.Owner) *big.Rat {
	total := new(big.Rat)
	for _, owner := range owners {
		if share, ok := new(big.Rat).SetString(owner.Share); ok {
			total.Add(total, share)
		}
	}
	return total
}

// sharedOwners counts the owners in some that are also in others.
func sharedOwners(some, others []registry.Owner) int {
	count := 0
	for _, owner := range some {
		if slices.ContainsFunc(others,
			func(other registry.Owner) bool { return plainName(other.Name) == plainName(owner.Name) }) {
			count++
		}
	}
	return count
}

// lotsOfOtherOwners returns the lots whose owners are not exactly the building's. A unit with a 대지권
// owns its share of the land through its own record, whoever the land's record last named.
func (a *assessment) lotsOfOtherOwners() []record {
	if a.home.Title.LandRight != nil || len(a.home.Owners) == 0 {
		return nil
	}
	return slices.DeleteFunc(a.lots(), func(lot record) bool {
		return len(lot.Owners) == 0 ||
			sharedOwners(lot.Owners, a.home.Owners) == len(lot.Owners) &&
				sharedOwners(a.home.Owners, lot.Owners) == len(a.home.Owners)
	})
}
