package won

import (
	"regexp"
	"strings"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/refusal"
)

// MaxRent is the largest monthly rent that is taken, so that one in the wrong unit is refused.
const MaxRent = eok

var (
	// A listing gives a deposit and a monthly rent as 1000/60 or 1000만 60.
	withRent = regexp.MustCompile(
		`^([^/]*(?:\d\d|[천백만억])원?)/([^/]+)$|^(.*(?:\d\d\d|[천백])만원?)(\d{1,3}(?:만원?)?)$`)
	// A number that a rent can only be in 만원, and one that it can only be in won.
	rentInMan = regexp.MustCompile(`^\d{1,3}(?:\.\d)?$`)
	rentInWon = regexp.MustCompile(`^(?:\d{5,}|\d{2,3},\d{3})$`)
)

// SplitRent parts a deposit that was typed with its rent. The deposit gets the 만원 that listings leave out.
func SplitRent(text string) (deposit, rent string, found bool) {
	parts := withRent.FindStringSubmatch(compactTyped(text))
	if parts == nil {
		return text, "", false
	}
	deposit, rent = parts[1]+parts[3], parts[2]+parts[4]
	// 2억5 and 8천5 are no clearer for the rent beside them.
	if len(Meanings(deposit)) > 1 && !shortTail.MatchString(deposit) && !skippedPlace.MatchString(deposit) &&
		!strings.Contains(deposit, ".") {
		deposit += "만"
	}
	return deposit, rent, true
}

// ParseRent is ParseTyped for a month's rent, whose size gives its unit: 60 is in 만원, and 600000 in won.
func ParseRent(text string) (int64, error) {
	switch text = compactTyped(text); {
	case rentInMan.MatchString(text):
		text += "만"
	case rentInWon.MatchString(text):
		text += "원"
	}
	rent, err := ParseTyped(text)
	if rent > MaxRent {
		return 0, refusal.New(messages, "AMOUNT_TOO_LARGE", locale.Args{"limit": Text(MaxRent)})
	}
	return rent, err
}
