package registry

import (
	"math"
	"math/big"
	"strings"
	"time"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/locale"
)

// leadingNumber returns the number that s begins with, of at most nine digits, and what follows it.
func leadingNumber(s string) (number int, rest string) {
	length := 0
	for ; length < min(len(s), 9) && isDigit(s[length]); length++ {
		number = number*10 + int(s[length]-'0')
	}
	return number, s[length:]
}

// findShape returns where s first has the given shape, or -1. In a shape 0 is a digit and * is a
// digit or an asterisk.
func findShape(s, shape string) int {
next:
	for at := 0; at+len(shape) <= len(s); at++ {
		for i := range len(shape) {
			if b := s[at+i]; b != shape[i] && (shape[i] == '-' || !isDigit(b)) {
				continue next
			}
		}
		return at
	}
	return -1
}

// findDate returns the first date in s, written 2024년5월3일, 2024.5.3 or 2024/05/03, and what follows it.
func findDate(s string) (date civil.Date, rest string) {
	for {
		at := findShape(s, "0000")
		if at < 0 {
			return civil.Date{}, ""
		}
		year, rest := leadingNumber(s[at:])
		s = rest
		month, rest := numberAfter(rest, "년", ".", "/")
		day, rest := numberAfter(rest, "월", ".", "/")
		if date := (civil.Date{Year: year, Month: time.Month(month), Day: day}); year >= 1900 &&
			year < 2200 && date.IsValid() {
			return date, rest
		}
	}
}

// DateIn returns the first date in a text, or the zero date.
func DateIn(text string) civil.Date {
	date, _ := findDate(text)
	return date
}

// numberAfter reads one of the separators and then a number. It returns -1 if s begins otherwise.
func numberAfter(s string, separators ...string) (number int, rest string) {
	for _, separator := range separators {
		if rest, ok := strings.CutPrefix(strings.TrimLeft(s, " "), separator); ok {
			if rest = strings.TrimLeft(rest, " "); startsWithDigit(rest) {
				return leadingNumber(rest)
			}
		}
	}
	return -1, s
}

// findTime returns the first date in s with its time of day, midnight if it has none.
func findTime(s string) time.Time {
	date, rest := findDate(s)
	if date.IsZero() {
		return time.Time{}
	}
	hour, rest := numberAfter(rest, "일 오전", "일 오후", "일오전", "일오후", "일", "")
	minute, rest := numberAfter(rest, "시", ":")
	second, _ := numberAfter(rest, "분", ":")
	if hour < 0 || hour > 23 || minute < 0 || minute > 59 || second > 59 {
		return date.In(locale.Seoul)
	}
	if strings.Contains(s, "오후") && hour < 12 {
		hour += 12
	} else if strings.Contains(s, "오전") {
		hour %= 12
	}
	return time.Date(date.Year, date.Month, date.Day, hour, minute, max(second, 0), 0, locale.Seoul)
}

// receipt is when a filing was received, which fixes its priority.
type receipt struct {
	on     civil.Date
	number int
	// unsure is set when OCR could not settle a character of the date.
	unsure bool
}

func readReceipt(c cell) receipt {
	printed := c.squeezed()
	// A corrected receipt is struck, with the right one beside it.
	if !DateIn(printed.live().s).IsZero() {
		printed = printed.live()
	}
	day, rest, _ := strings.Cut(printed.s, "제")
	number, _ := leadingNumber(rest)
	return receipt{DateIn(printed.s), number, printed.slice(0, len(day)).marked(markUnsure)}
}

// findShare returns the first share in words, which has no white space, or nil. The denominator
// comes first and either number may be a decimal: 1324.9분의2.631.
func findShare(words string) *big.Rat {
	const figures = "0123456789.,"
	before, after, _ := strings.Cut(words, "분의")
	denominator := decimal(before[len(strings.TrimRight(before, figures)):])
	numerator := decimal(after[:len(after)-len(strings.TrimLeft(after, figures))])
	if denominator == nil || numerator == nil {
		return nil
	}
	return numerator.Quo(numerator, denominator)
}

// decimal returns a positive number, or nil.
func decimal(figures string) *big.Rat {
	const maxFigures = 40
	figures = strings.TrimLeft(strings.ReplaceAll(strings.Trim(figures, ".,"), ",", ""), "0")
	if len(figures) > maxFigures {
		return nil
	}
	if number, ok := new(big.Rat).SetString(figures); ok && number.Sign() > 0 {
		return number
	}
	return nil
}

// rounded keeps four decimals, which is as fine as areas are printed and finer than a pixel.
func rounded(value float64) float64 {
	if value = math.Round(value*1e4) / 1e4; !finite(value) {
		return 0
	}
	return value
}
