package ocr

import (
	"image"
	"math"
)

const (
	degree  = math.Pi / 180
	maxSkew = 12 * degree
)

// findSkew returns the rotation under which the ink gathers into the fewest rows and columns.
func findSkew(dark plane) float64 {
	const maxPoints = 200_000
	var points []image.Point
	for i, v := range dark.pix {
		if v >= faintInk {
			points = append(points, image.Pt(i%dark.width, i/dark.width))
		}
	}
	reach := dark.width + dark.height
	rows, columns := make([]float64, 2*reach), make([]float64, 2*reach)
	sharpness := func(angle float64, step int) (sum float64) {
		clear(rows)
		clear(columns)
		sin, cos := math.Sincos(angle)
		for i := 0; i < len(points); i += step {
			x, y := float64(points[i].X), float64(points[i].Y)
			weight := float64(dark.at(points[i].X, points[i].Y))
			columns[int(x*cos-y*sin+float64(reach/2)+0.5)] += weight
			rows[int(x*sin+y*cos+float64(reach/2)+0.5)] += weight
		}
		for i := range rows {
			sum += rows[i]*rows[i] + columns[i]*columns[i]
		}
		return sum
	}
	search := func(around, span, by float64, step int) float64 {
		best, bestSharpness := around, sharpness(around, step)
		for angle := around - span; angle <= around+span; angle += by {
			if s := sharpness(angle, step); s > bestSharpness {
				best, bestSharpness = angle, s
			}
		}
		return best
	}
	step := 1 + len(points)/maxPoints
	skew := search(search(0, maxSkew, 0.2*degree, 5*step), 0.2*degree, 0.02*degree, step)
	if math.Abs(skew) < 0.03*degree {
		return 0 // less than a pixel across the page, and not worth blurring it for
	}
	return skew
}
