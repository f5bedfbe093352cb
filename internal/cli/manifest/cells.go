package manifest

import (
	"math"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/unicode/norm"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/won"
)

// cell has the text that Excel shows, and in a workbook also the value that it keeps.
type cell struct{ shown, raw string }

func (c cell) text() string { return strings.TrimSpace(norm.NFC.String(c.shown)) }

// number returns a workbook's value to the 15 digits that Excel keeps, which drops a formula's rounding error.
func (c cell) number() (value float64, text string, ok bool) {
	value, err := strconv.ParseFloat(c.raw, 64)
	value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'g', 15, 64), 64)
	return value, strconv.FormatFloat(value, 'f', -1, 64), err == nil
}

var (
	// nothing is what stands in a cell that has no value. The words are those of the CSV output's 임대인 이름.
	nothing = []string{"", "-", "–", "—", "대조함", "확인하지 않음", "compared", "not checked"}

	bareNumber = regexp.MustCompile(`^(?:\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d+)?$`)
	shownUnit  = regexp.MustCompile(`^([\d,.]+)\s*([십백천만억]+원?|원)$`)
	// afterDate is a weekday or a time of day.
	afterDate  = regexp.MustCompile(`(?:\s*\(.{1,3}\)|\s+.요일|[\sT]+(?:오[전후] )?\d+:\d\d.*)+$`)
	scientific = regexp.MustCompile(`^\d(?:\.\d+)?E\+\d+$`)
)

// value returns a cell as its field's parser takes it, or the cause for which it cannot be had.
func (c column) value(from cell, date1904 bool) (string, *locale.Text) {
	text := from.text()
	number, exact, isNumber := from.number()
	switch {
	case c.field == "" || !isNumber && slices.Contains(nothing, text):
		return "", nil
	case scientific.MatchString(text) && isNumber && c.takes != terms.Amount:
		return exact, nil
	case scientific.MatchString(text) && !isNumber:
		return "", new(messages.Both("scientific", nil))
	case c.takes == terms.Amount:
		return c.sum(from), nil
	case c.field == "auctionRate":
		if isNumber {
			text = exact
		}
		if c.unit == "%" && bareNumber.MatchString(text) && !strings.HasPrefix(text, "0") {
			text += "%"
		}
	case c.takes == terms.Date:
		// A larger number is a date typed as 20260105.
		if day, err := excelize.ExcelDateToTime(number, date1904); isNumber && err == nil && number < 1e5 {
			return day.Format(time.DateOnly), nil
		}
		text = afterDate.ReplaceAllString(text, "")
	}
	return text, nil
}

// sum gives a bare number the unit of its format, or else of its column.
func (c column) sum(from cell) string {
	text, unit := norm.NFKC.String(from.text()), c.unit
	if number, exact, isNumber := from.number(); isNumber {
		if parts := shownUnit.FindStringSubmatch(text); parts != nil {
			// A format can scale its number too, and the value is then in won.
			shown, _ := strconv.ParseFloat(strings.ReplaceAll(parts[1], ",", ""), 64)
			if unit = parts[2]; math.Abs(shown-number) >= 1 {
				unit = "원"
			}
		}
		text = exact
	}
	if text == "없음" {
		return "0"
	}
	size, err := won.Parse("1" + unit)
	count, ok := new(big.Rat).SetString(strings.ReplaceAll(text, ",", ""))
	if unit == "" || err != nil || !ok || !bareNumber.MatchString(text) {
		return text
	}
	return count.Mul(count, big.NewRat(size, 1)).FloatString(0) + "원"
}
