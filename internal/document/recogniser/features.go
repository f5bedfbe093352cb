package recogniser

import (
	"image"
	"math"
)

// A cut is judged from the edges on each side of it, in level bands and in strips that widen away from it.
const bands = 6

var strips = [...]int{0, 2, 4, 7, 10, 14, 18, 23, 29}

// A character is named from its edges on a grid over its ink, and from the size and place of that ink.
const gridColumns, gridRows = 10, 12

// A measure is given in so many steps.
const steps = 10

// The numbers of features.
const (
	CutInputs  = (2*len(strips)-1)*bands*directions + steps
	CharInputs = gridColumns*gridRows*directions + 4*steps
)

// Features run from 0 to 255, and most are 0, which costs the networks nothing.
func feature(sum float32) uint8 {
	const faint = 0.1
	if sum < faint*faint {
		return 0
	}
	return uint8(min(255, (float32(math.Sqrt(float64(sum)))-faint)*200))
}

// spread returns the first of the two cells, of some, between which a position from 0 to 1 is shared, and the
// second's share.
func spread(position float32, cells int) (cell int, share float32) {
	at := min(max(position*float32(cells)-0.5, 0), float32(cells-1))
	cell = min(int(at), cells-2)
	return cell, at - float32(cell)
}

// appendMeasure appends a measure from 0 to 1 as its share in each step.
func appendMeasure(features []uint8, measure float32) []uint8 {
	var shares [steps]uint8
	step, share := spread(measure, steps)
	shares[step], shares[step+1] = uint8(255*(1-share)), uint8(255*share)
	return append(features, shares[:]...)
}

func (l *Line) sumBands() {
	var band [rows]int
	var lower [rows]float32
	for y := range rows {
		band[y], lower[y] = spread((float32(y)+0.5)/rows, bands)
	}
	l.before = make([][bands * directions]float32, l.width+1)
	for x := range l.width {
		l.before[x+1] = l.before[x]
		for _, e := range l.edges[l.first[x]:l.first[x+1]] {
			sums, share := l.before[x+1][band[e.y]*directions:], lower[e.y]
			e.addTo(sums, 1-share)
			e.addTo(sums[directions:], share)
		}
	}
}

func (e edge) addTo(sums []float32, share float32) {
	cell := (*[directions]float32)(sums)
	cell[e.straight%directions] += share * e.along
	cell[e.slanting%directions] += share * e.across
}

// CutFeatures appends the features of a cut.
func (l *Line) CutFeatures(features []uint8, index int) []uint8 {
	cut := l.Cuts[index]
	add := func(from, to int) {
		left, right := &l.before[min(max(from, 0), l.width)], &l.before[min(max(to, 0), l.width)]
		weight := 1 / float32((to-from)*rows/bands)
		for i := range left {
			features = append(features, feature((right[i]-left[i])*weight))
		}
	}
	add(cut.From, cut.To)
	for i, far := range strips[1:] {
		add(cut.From-far, cut.From-strips[i])
		add(cut.To+strips[i], cut.To+far)
	}
	return appendMeasure(features, float32(math.Sqrt(float64(cut.To-cut.From)/Height)))
}

// CharFeatures appends the features of some ink. A small mark is enlarged only so far, or it would lose its shape.
func (l *Line) CharFeatures(features []uint8, ink image.Rectangle) []uint8 {
	const smallest, rim = 0.55 * Height, 2
	width, height := max(float32(ink.Dx()), smallest)+rim, max(float32(ink.Dy()), smallest)+rim
	middleX, middleY := float32(ink.Min.X+ink.Max.X)/2, float32(ink.Min.Y+ink.Max.Y)/2
	var row [rows]int
	var lower [rows]float32
	for y := range rows {
		row[y], lower[y] = spread((float32(y)+0.5-middleY)/height+0.5, gridRows)
	}
	var grid [gridColumns][gridRows * directions]float32
	for x := ink.Min.X - 1; x <= ink.Max.X; x++ {
		var sums [gridRows * directions]float32
		for _, e := range l.edges[l.first[x]:l.first[x+1]] {
			if y := int(e.y); y >= ink.Min.Y-rim && y < ink.Max.Y+rim {
				e.addTo(sums[row[y]*directions:], 1-lower[y])
				e.addTo(sums[(row[y]+1)*directions:], lower[y])
			}
		}
		column, share := spread((float32(x)+0.5-middleX)/width+0.5, gridColumns)
		algebra.Saxpy(len(sums), 1-share, sums[:], 1, grid[column][:], 1)
		algebra.Saxpy(len(sums), share, sums[:], 1, grid[column+1][:], 1)
	}
	weight := gridColumns * gridRows / (width * height)
	for i := range grid {
		for _, sum := range grid[i][:] {
			features = append(features, feature(sum*weight))
		}
	}
	features = appendMeasure(features, float32(ink.Dx())/MaxWidth)
	for _, measure := range []int{ink.Dy(), ink.Min.Y - margin, ink.Max.Y - margin} {
		features = appendMeasure(features, float32(measure)/Height)
	}
	return features
}
