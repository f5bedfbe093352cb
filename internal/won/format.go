package won

import (
	"strconv"
	"strings"

	"github.com/deedcheck/deedcheck/internal/locale"
)

// Format writes amount exactly, as each language's readers expect: 2억 5,000만원 or ₩250,000,000.
func Format(lang locale.Language, amount int64) string {
	sign, size := "", uint64(amount)
	if amount < 0 {
		sign, size = "-", -size
	}
	if lang == locale.English {
		return sign + "₩" + grouped(size)
	}
	var terms []string
	for _, myriad := range myriads {
		if count := size / uint64(myriad.value); count > 0 {
			terms = append(terms, grouped(count)+myriad.name)
		}
		size %= uint64(myriad.value)
	}
	if size > 0 || len(terms) == 0 {
		terms = append(terms, grouped(size))
	}
	return sign + strings.Join(terms, " ") + "원"
}

// InFigures writes a sum as a court's forms do: 250,000,000원.
func InFigures(amount int64) string { return grouped(amount) + "원" }

// InMan writes a whole number of 만원 as a form's blank takes it: 16,500만원.
func InMan(amount int64) string { return grouped(amount/man) + "만원" }

// Text is Format in both languages, for a message's arguments.
func Text(amount int64) locale.Text {
	return locale.Text{Korean: Format(locale.Korean, amount), English: Format(locale.English, amount)}
}

// grouped writes a number that is not negative with commas between its thousands.
func grouped[N int64 | uint64](n N) string {
	digits := strconv.FormatUint(uint64(n), 10)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}
