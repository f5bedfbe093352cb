package terms

import (
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"cloud.google.com/go/civil"
	"golang.org/x/text/unicode/norm"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/refusal"
	"github.com/deedcheck/deedcheck/internal/won"
)

const (
	// The law tables start in 1984.
	firstYear, lastYear = 1985, 2099

	maxNameLength = 200
)

func invalid(cause string) error {
	return refusal.New(messages, "invalid."+cause, nil)
}

func parseLeaseType(text string) (string, error) {
	switch strings.ToLower(text) {
	case Jeonse, "jeonse":
		return Jeonse, nil
	case MonthlyRent, "반전세", "wolse":
		return MonthlyRent, nil
	default:
		return "", invalid("lease_type")
	}
}

func parseLanguage(text string) (locale.Language, error) {
	primary, _, _ := strings.Cut(strings.ToLower(text), "-")
	if lang := locale.Language(primary); lang == locale.Korean || lang == locale.English {
		return lang, nil
	}
	return "", invalid("language")
}

func parseAmount(text string) (*int64, error) {
	amount, err := won.ParseTyped(text)
	return &amount, err
}

func parseRent(text string) (*int64, error) {
	rent, err := won.ParseRent(text)
	return &rent, err
}

func parsePrice(text string) (*int64, error) {
	price, err := parseAmount(text)
	if err == nil && *price == 0 {
		return nil, invalid("zero_price")
	}
	return price, err
}

func parseRate(text string) (*float64, error) {
	if percent, ok := strings.CutSuffix(text, "%"); ok {
		// Moving the point in the text keeps 75.4% the very same number as 0.754.
		text = strings.TrimSpace(percent) + "e-2"
	}
	rate, err := strconv.ParseFloat(text, 64)
	if inRange := rate >= 0.01 && rate <= 1; err != nil || !inRange {
		return nil, invalid("rate")
	}
	return &rate, nil
}

// The year must come first and in full: 01/05/26 could be three different days.
var datePattern = regexp.MustCompile(`^(\d{4})(?:\s*[-./년]\s*(\d{1,2})\s*[-./월]\s*(\d{1,2})\s*[.일]?|(\d\d)(\d\d))$`)

func parseDate(text string) (civil.Date, error) {
	parts := datePattern.FindStringSubmatch(text)
	if parts == nil {
		return civil.Date{}, invalid("date_form")
	}
	year, _ := strconv.Atoi(parts[1])
	month, _ := strconv.Atoi(parts[2] + parts[4])
	day, _ := strconv.Atoi(parts[3] + parts[5])
	date := civil.Date{Year: year, Month: time.Month(month), Day: day}
	if !date.IsValid() {
		return civil.Date{}, invalid("no_such_date")
	}
	if year < firstYear || year > lastYear {
		return civil.Date{}, refusal.New(messages, "invalid.year", locale.Args{"first": firstYear, "last": lastYear})
	}
	return date, nil
}

func parseBool(text string) (bool, error) {
	switch strings.ToLower(text) {
	case "true", "1", "on", "yes", "예", "네":
		return true, nil
	case "false", "0", "off", "no", "아니요", "아니오", "":
		return false, nil
	default:
		return false, invalid("boolean")
	}
}

func parseYesOrNo(text string) (*bool, error) {
	value, err := parseBool(text)
	return &value, err
}

// ParseBool reads a yes or no in a field of a request that is no option.
func ParseBool(field string, typed Typed) (bool, error) {
	value, err := parseBool(tidy(typed))
	return value, InField(field, err)
}

// ParseDate is ParseBool for a date.
func ParseDate(field string, typed Typed) (civil.Date, error) {
	date, err := parseDate(tidy(typed))
	return date, InField(field, err)
}

// ParseReference reads the reference field of a request. It is kept as it was sent, but for the space around it.
func ParseReference(typed Typed) (string, error) {
	return checkText("reference", strings.TrimSpace(norm.NFC.String(string(typed))))
}

// ParseLandlordName reads the landlordName field of a request. A name in another encoding is refused,
// since it would be reported as not the owner's.
func ParseLandlordName(typed Typed) (string, error) { return ParseText("landlordName", typed) }

// ParseOffice reads the name of a broker's office, for a PDF.
func ParseOffice(typed Typed) (string, error) { return ParseText("office", typed) }

// ParseText reads a name or an address in a field of a request, as one line.
func ParseText(field string, typed Typed) (string, error) {
	return checkText(field, strings.Join(strings.Fields(norm.NFC.String(string(typed))), " "))
}

func checkText(field, text string) (string, error) {
	if strings.ContainsFunc(text, func(r rune) bool { return r == utf8.RuneError || unicode.IsControl(r) }) {
		return "", InField(field, invalid("encoding"))
	}
	if utf8.RuneCountInString(text) > maxNameLength {
		return "", InField(field, refusal.New(messages, "invalid.too_long", locale.Args{"limit": maxNameLength}))
	}
	return text, nil
}

// Entry names a row of a registry, always spelt as "을구 5", or as "토지 을구 5" to say which record it is in.
type Entry string

var entryPattern = regexp.MustCompile(
	`^(?:\[?(토지|건물)\]?\s*)?([갑을])\s*구?\s*(?:순위\s*번호|제|no\.?|#)?\s*0*(\d{1,4}(?:-\d{1,3})*)\s*번?$`)

// NoEntry says that none of the entries is the tenant's own.
const NoEntry Entry = none

func parseOwnEntry(text string) (Entry, error) {
	if isNone(text) {
		return NoEntry, nil
	}
	return parseEntry(text)
}

func parseEntry(text string) (Entry, error) {
	parts := entryPattern.FindStringSubmatch(strings.ToLower(text))
	if parts == nil {
		return "", invalid("entry")
	}
	return Entry(strings.TrimSpace(parts[1] + " " + parts[2] + "구 " + parts[3])), nil
}

// Valid reports whether an option could be set to the entry.
func (e Entry) Valid() bool { return entryPattern.MatchString(string(e)) }

// Parts returns 토지, 건물 or nothing; 갑구 or 을구; and the rank.
func (e Entry) Parts() (record, section, rank string) {
	parts := append([]string{"", "", ""}, strings.Fields(string(e))...)
	parts = parts[len(parts)-3:]
	return parts[0], parts[1], parts[2]
}
