package locale

import (
	"math"
	"strconv"
)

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
