package locale

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"cloud.google.com/go/civil"
)

// Date writes a day in full.
func Date(lang Language, day civil.Date) string {
	if lang == English {
		return fmt.Sprintf("%d %s %d", day.Day, day.Month, day.Year)
	}
	return fmt.Sprintf("%d년 %d월 %d일", day.Year, day.Month, day.Day)
}

// Percentage turns a fraction into a percentage with one decimal. It never rounds down to a multiple of ten:
// a ratio just over a limit must not read as the limit itself.
func Percentage(fraction float64) float64 {
	const floatNoise = 1e-9
	tenths := math.Round(fraction * 1000)
	if math.Mod(tenths, 100) == 0 && fraction*1000 > tenths+floatNoise {
		tenths++
	}
	return tenths / 10
}

// Percent writes Percentage with its sign.
func Percent(fraction float64) string {
	return strconv.FormatFloat(Percentage(fraction), 'f', -1, 64) + "%"
}

// Sentences joins the parts that are not empty.
func Sentences(parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" }), " ")
}
