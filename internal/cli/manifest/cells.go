package manifest

import (
	"math"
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

// isRemark reports whether a loose column's value is something else, such as 협의 for a day or 아파트 for a 구분.
func (c column) isRemark(value string) bool {
	if c.takes == terms.Date {
		return !strings.ContainsAny(norm.NFKC.String(value), "0123456789")
	}
	return check(map[string]string{c.field: value}) != nil
}

// sum returns the text that a person would have typed for a cell, for the same parser to read or refuse. A bare number
// takes its column's unit.
func (c column) sum(from cell) string {
	text := norm.NFKC.String(from.text())
	number, exact, isNumber := from.number()
	switch shown, err := won.Parse(text); {
	case text == "없음":
		return "0"
	case isNumber && err == nil && strings.ContainsAny(text, "십백천만억"):
		// A format rounds, and may scale. The value is in whichever unit makes it the sum that is shown.
		for _, unit := range []string{c.unit, strings.TrimLeft(text, "0123456789,. "), "원"} {
			if sum, err := won.Parse(exact + unit); err == nil && sum < 2*shown && shown < 2*sum {
				return exact + unit
			}
		}
		return text
	case isNumber && strings.HasSuffix(text, "원") && c.unit != "원" && c.unit != "":
		// The format and the heading disagree, so only a number that is plainly in won passes.
		return exact
	case isNumber && (!bareNumber.MatchString(text) || number != math.Trunc(number) || !strings.Contains(text, ".")):
		if text = exact; strings.HasSuffix(from.text(), "원") {
			return text + "원"
		}
	}
	if bareNumber.MatchString(text) {
		return text + c.unit
	}
	return text
}
