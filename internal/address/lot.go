package address

import (
	"regexp"
	"strconv"
	"strings"
)

// Lot is a 지번 in one spelling, such as 27-4, 산133 or the BL-3-1 of land that is still being laid out.
type Lot string

var (
	numberedLot = regexp.MustCompile(`^(산)? ?0*(\d{1,4})(?: ?[-의] ?0*(\d{1,4}))?(?:$|[ ,(]|번지|외)`)
	blockLot    = regexp.MustCompile(`^\S*\pL\S*-\S*$|^\S*[A-Z]\S*$`)
)

// LotOf reads the lot that a text begins with. It is empty if there is none.
func LotOf(text string) Lot {
	text = tidy(text)
	match := numberedLot.FindStringSubmatch(text)
	switch {
	case match != nil && strings.Trim(match[3], "0") == "":
		return Lot(match[1] + match[2])
	case match != nil:
		return Lot(match[1] + match[2] + "-" + match[3])
	case blockLot.MatchString(text):
		return Lot(text)
	}
	return ""
}

// Numbers returns the 본번 and the 부번, and whether the lot is in the register of hills. A block has no numbers.
func (l Lot) Numbers() (main, sub int, hill bool) {
	numbers, hill := strings.CutPrefix(string(l), "산")
	before, after, _ := strings.Cut(numbers, "-")
	if before == "" || before[0] > '9' {
		return 0, 0, false
	}
	main, _ = strconv.Atoi(before)
	if after != "" {
		sub, _ = strconv.Atoi(after)
	}
	return main, sub, hill
}
