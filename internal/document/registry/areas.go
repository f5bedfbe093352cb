package registry

import (
	"math"
	"regexp"
	"strconv"
	"strings"
)

var (
	areaUnits = strings.NewReplacer("m2", "㎡", "m²", "㎡", "평방미터", "㎡")
	// pyeong matches the old measure, as in 24평3홉5작.
	pyeong = regexp.MustCompile(`(\d+(?:\.\d+)?)평(?: ?(\d)[홉합])?(?: ?(\d)작)?`)
)

var (
	// A point that OCR lost leaves a gap, or is taken for a comma. It does not know ㎡ well either.
	lostPoint = regexp.MustCompile(`(\d)(?:[ ,]| \.|\. )(\d{1,2} ?[㎡\x{fffd}])`)
	lostUnit  = regexp.MustCompile(`(\d\.\d+) ?\x{fffd}`)
	// pointless is an area that is far more likely to have lost its point than to be a whole number.
	pointless = regexp.MustCompile(`(?:^|[^\d.,])\d,?\d{3,} ?㎡`)
)

// area returns the area that a column states, or 0 where OCR cannot have read it rightly.
func (r *row) area(column int) float64 {
	printed := r.column(column).prose().live()
	if !r.recognised {
		return area(printed.s)
	}
	for i := range len(printed.s) {
		if isDigit(printed.s[i]) && printed.marks[i]&markUnsure != 0 {
			return 0
		}
	}
	repaired := lostUnit.ReplaceAllString(lostPoint.ReplaceAllString(printed.s, "$1.$2"), "$1㎡")
	if column != lotAreaColumn && pointless.MatchString(repaired) {
		return 0
	}
	return area(repaired)
}

// area adds up the areas in a description, in ㎡. It leaves out those said to be no part of the floor
// area, and those in brackets, which break down the one before.
func area(description string) float64 {
	pieces := strings.Split(areaUnits.Replace(description), "㎡")
	if len(pieces) == 1 {
		return areaInPyeong(description)
	}
	sum, depth := 0.0, 0
	for i, piece := range pieces[:len(pieces)-1] {
		depth += strings.Count(piece, "(") - strings.Count(piece, ")")
		piece = strings.TrimRight(piece, " ")
		figures := strings.Trim(piece[len(strings.TrimRight(piece, "0123456789.,")):], ".,")
		value, err := strconv.ParseFloat(strings.ReplaceAll(figures, ",", ""), 64)
		if err == nil && (depth <= 0 || sum == 0) && !strings.HasPrefix(squeeze(pieces[i+1]), "(연면적제외") {
			sum += value
		}
	}
	return rounded(sum)
}

func areaInPyeong(description string) float64 {
	const squareMetres = 400.0 / 121
	sum := 0.0
	for _, match := range pyeong.FindAllStringSubmatch(withoutBrackets(description), -1) {
		for i, unit := range []float64{1, 0.1, 0.01} {
			if value, err := strconv.ParseFloat(match[i+1], 64); err == nil {
				sum += value * unit
			}
		}
	}
	return rounded(math.Round(sum*squareMetres*100) / 100)
}
