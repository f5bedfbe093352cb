package won

import (
	"embed"
	"errors"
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
)

// ParseTyped reads a sum that a person typed. Its error is a *refusal.Error that names the cause and
// the fix, with the code AMOUNT_UNREADABLE, AMOUNT_FOREIGN, AMOUNT_NEGATIVE, AMOUNT_TOO_LARGE or
// AMOUNT_AMBIGUOUS. Ambiguous are a number under 1,000,000 with no unit (25000, 5천), and a sum that
// goes from 억 straight to the ones (2억5, 2억 5천): by both, people mean a larger unit.
func ParseTyped(text string) (int64, error) {
	text = compactTyped(text)
	if negative.MatchString(text) {
		return 0, refusal.New(messages, "AMOUNT_NEGATIVE", nil)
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
