package won

import (
	"cmp"
	"embed"
	"errors"
	"math/big"
	"regexp"
	"strings"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/refusal"
)

// MaxTyped is the largest sum that ParseTyped takes: 1,000억, several times the dearest home.
const MaxTyped = 1000 * eok

// plainWonFrom is the least number without a unit that is taken as won. Listings quote in 만원,
// so a smaller one could be either.
const plainWonFrom = 100 * man

//go:embed messages
var messageFiles embed.FS

var (
	messages = locale.MustLoad(messageFiles, "messages")

	spacedDigits = regexp.MustCompile(`(\d)\s+(\d)`)
	negative     = regexp.MustCompile(`^(?:일?금|₩|krw)?[-−–—△▲]`)
	// A point before three digits and a unit below 억 is as likely a mistyped comma as a decimal.
	pointForComma = regexp.MustCompile(`\.\d{3}[십백천만]`)
	// Spreadsheets and JSON writers end whole numbers this way. Three zeros could be a group.
	zeroDecimals = regexp.MustCompile(`(\d)\.00?(원?)$`)
	// A contract gives a sum twice: 금 이억원정 (₩200,000,000).
	twice = regexp.MustCompile(`^([^()₩]+|₩[\d,]+)(?:\(([^()]+?)-?\)|(₩[\d,]+원?)-?)$`)
	// Three decimals could be a group here too.
	inEnglish = regexp.MustCompile(
		`^(?:₩|krw)?((?:\d{1,3}(?:,\d{3})*)(?:\.\d\d?)?)(thousand|million|mil|mn|m|billion|bn)(?:won|krw|원)?$`)
	englishUnits = map[byte]int64{'t': 1e3, 'm': 1e6, 'b': 1e9}
)

// ParseTyped reads a sum that a person typed. Its error is a *refusal.Error that names the cause and
// the fix, with one of the codes in this package's messages.
// Ambiguous are a number under 1,000,000 with no unit (25000, 5천), and a sum that goes from 억 straight to the ones
// (2억5, 2억 5천): by both, people mean a larger unit.
func ParseTyped(text string) (int64, error) {
	text = compactTyped(text)
	parts := twice.FindStringSubmatch(text)
	if parts == nil || withoutCurrency(parts[1]) == "" {
		return parseOne(text)
	}
	first, firstErr := parseOne(parts[1])
	second, secondErr := parseOne(parts[2] + parts[3])
	switch err := cmp.Or(firstErr, secondErr); {
	case err != nil:
		return 0, err
	case first != second:
		return 0, refusal.New(messages, "AMOUNT_TWO_SUMS", locale.Args{"first": Text(first), "second": Text(second)})
	}
	return second, nil
}

func parseOne(text string) (int64, error) {
	switch english := inEnglish.FindStringSubmatch(text); {
	case negative.MatchString(text):
		return 0, refusal.New(messages, "AMOUNT_NEGATIVE", nil)
	case withRent.MatchString(text):
		return 0, refusal.New(messages, "AMOUNT_WITH_RENT", nil)
	case english != nil && len(text) <= maxLength:
		count, _ := new(big.Rat).SetString(strings.ReplaceAll(english[1], ",", ""))
		text = count.Mul(count, big.NewRat(englishUnits[english[2][0]], 1)).RatString() + "원"
	}
	amount, err := Parse(text)
	switch {
	case errors.Is(err, ErrForeign):
		return 0, refusal.New(messages, "AMOUNT_FOREIGN", nil)
	case errors.Is(err, ErrTooLarge) || amount > MaxTyped:
		return 0, refusal.New(messages, "AMOUNT_TOO_LARGE", locale.Args{"limit": Text(MaxTyped)})
	case err != nil || pointForComma.MatchString(text):
		return 0, refusal.New(messages, "AMOUNT_UNREADABLE", nil)
	}
	if meanings := Meanings(text); len(meanings) > 1 {
		meant := meanings[0]
		return 0, refusal.New(messages, "AMOUNT_AMBIGUOUS", locale.Args{
			"meant":      locale.Text{Korean: grouped(meant) + "원", English: Format(locale.English, meant)},
			"meantTyped": Format(locale.Korean, meant), "literal": grouped(amount) + "원"})
	}
	return amount, nil
}

func compactTyped(text string) string {
	// A space between digits groups them as a comma does, so "3000 500" is not run together.
	text = spacedDigits.ReplaceAllString(strings.Join(strings.Fields(normalize(text)), " "), "$1,$2")
	return zeroDecimals.ReplaceAllString(strings.ReplaceAll(text, " ", ""), "${1}${2}")
}
