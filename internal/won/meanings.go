package won

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// People say 2억5 and 2억55 for 2.5억 and 2.55억.
	shortTail = regexp.MustCompile(`억(\d{1,2}|[일이삼사오육칠팔구])$`)
	// And 8천5 and 1억2천5 for 8,500만 and 1억 2,500만.
	skippedPlace = regexp.MustCompile(`[천백][1-9일이삼사오육칠팔구]$`)
	// Three decimals could be a group with a mistyped comma.
	shortDecimal = regexp.MustCompile(`^\d{1,2}\.\d{1,2}$`)
)

// Meanings returns the sums that text may stand for if its writer left out a unit, likeliest first. The last is
// the sum as written, if it is one. Text that is clear, or no sum at all, has none.
func Meanings(text string) (meanings []int64) {
	for _, spelling := range completions(compactTyped(text)) {
		if amount, err := Parse(spelling); err == nil && amount <= MaxTyped && !slices.Contains(meanings, amount) {
			meanings = append(meanings, amount)
		}
	}
	return meanings
}

// completions writes text out with each unit that it may lack.
func completions(text string) []string {
	digits := withoutCurrency(text)
	literal, err := Parse(text)
	inEok, ones := strings.Contains(digits, "억"), literal%eok
	switch {
	case shortDecimal.MatchString(text):
		return []string{text + "억", text + "천만"}
	case err != nil || strings.Contains(digits, "만") || ones == 0:
		return nil
	case skippedPlace.MatchString(digits) && (inEok || digits == text):
		next := "백만"
		if strings.HasPrefix(skippedPlace.FindString(digits), "백") {
			next = "십만"
		}
		return []string{digits + next, digits + "만", text}
	case inEok && shortTail.MatchString(digits):
		whole, tail, _ := strings.Cut(digits, "억")
		unit := "백만"
		if len([]rune(tail)) == 1 {
			unit = "천만"
		}
		return []string{whole + "억" + tail + unit, digits + "만", text}
	case inEok && ones < man:
		return []string{digits + "만", text}
	case inEok || digits != text || literal >= plainWonFrom:
		return nil
	case literal < 10:
		return []string{text + "억", text + "천만", text}
	case literal < 100:
		return []string{text + "억", text + "만", text}
	}
	return []string{text + "만", text}
}
