package recogniser

import (
	"image"
	"math"
	"slices"
)

// A line is scaled so that its ink is Height pixels tall, with a margin all round.
const (
	Height = 28
	margin = 3
	rows   = Height + 2*margin
	// MaxWidth is that of the widest character, in those pixels.
	MaxWidth = 44
	// inkLevel is the least darkness that is text. The registry's watermark has 42.
	inkLevel = 54
)

// Line is one line of text at the recogniser's own scale.
type Line struct {
	// Cuts are the places where one character may end and the next begin. The first and last are the line's ends.
	Cuts []Cut

	// dark is column by column. origin is where its corner is in the picture, and step the size there of one pixel.
	dark    []uint8
	width   int
	originX float64
	originY float64
	step    float64
	// edges are column by column too, and those of column x begin at first[x].
	edges []edge
	first []int
	// before sums the edges left of each column, in bands.
	before [][bands * directions]float32
}

// Cut is some blank columns, or one with little ink. To is not among them.
type Cut struct{ From, To int }

// directions is how many ways an edge can face.
const directions = 8

// edge is the change of darkness at a pixel, split between the nearest straight and slanting directions.
type edge struct {
	y, straight, slanting uint8
	along, across         float32
}

// NewLine takes the line that fills an area of a picture, in which 0 is bare paper.
func NewLine(dark *image.Alpha, area image.Rectangle) *Line {
	l := &Line{step: float64(area.Dy()) / Height}
	l.width = int(math.Ceil(float64(area.Dx())/l.step)) + 2*margin
	l.originX, l.originY = float64(area.Min.X)-margin*l.step, float64(area.Min.Y)-margin*l.step
	l.sample(dark)
	l.findEdges()
	l.sumBands()
	l.findCuts()
	return l
}

// Column returns the column of the line that is at some x of its picture.
func (l *Line) Column(x float64) float64 { return (x - l.originX) / l.step }

func (l *Line) column(x int) []uint8 { return l.dark[x*rows : (x+1)*rows] }

func (l *Line) sample(from *image.Alpha) {
	// place returns the two pixels round a position, and the second's share in 256ths.
	place := func(origin float64, i, size int) (a, b, share int) {
		at := min(max(origin+(float64(i)+0.5)*l.step-0.5, 0), float64(size-1))
		return int(at), min(int(at)+1, size-1), int((at - math.Floor(at)) * 256)
	}
	var above, below, lower [rows]int
	for y := range rows {
		above[y], below[y], lower[y] = place(l.originY, y, from.Rect.Dy())
		above[y], below[y] = above[y]*from.Stride, below[y]*from.Stride
	}
	l.dark = make([]uint8, l.width*rows)
	for x := range l.width {
		a, b, share := place(l.originX, x, from.Rect.Dx())
		left, right, to := from.Pix[a:], from.Pix[b:], l.column(x)
		for y := range to {
			top := int(left[above[y]])*(256-share) + int(right[above[y]])*share
			bottom := int(left[below[y]])*(256-share) + int(right[below[y]])*share
			to[y] = uint8((top*(256-lower[y]) + bottom*lower[y]) >> 16)
		}
	}
}

// black returns the darkness of the darkest tenth of the ink.
func (l *Line) black() int {
	var counts [256]int
	for _, v := range l.dark {
		counts[v]++
	}
	inked := 0
	for _, count := range counts[inkLevel:] {
		inked += count
	}
	black := 255
	for darker := counts[black]; darker <= inked/10 && black > 2*inkLevel; darker += counts[black] {
		black--
	}
	return black
}

// findEdges uses Sobel's operator. Edges are the same on shaded paper, and much the same in any weight of type.
func (l *Line) findEdges() {
	black := l.black()
	grain, gain := black/4, 1/float32(4*black)
	l.first, l.edges = make([]int, l.width+1), make([]edge, 0, len(l.dark)/2)
	for x := 1; x < l.width-1; x++ {
		a, b, c := (*[rows]uint8)(l.column(x-1)), (*[rows]uint8)(l.column(x)), (*[rows]uint8)(l.column(x+1))
		for y := 1; y < rows-1; y++ {
			dx := int(c[y-1]) + 2*int(c[y]) + int(c[y+1]) - int(a[y-1]) - 2*int(a[y]) - int(a[y+1])
			dy := int(a[y+1]) + 2*int(b[y+1]) + int(c[y+1]) - int(a[y-1]) - 2*int(b[y-1]) - int(c[y-1])
			wide, tall := max(dx, -dx), max(dy, -dy)
			if wide+tall < grain {
				continue
			}
			left, up := uint8(dx>>31&1), uint8(dy>>31&1)
			e := edge{
				y: uint8(y), straight: left, slanting: 4 + left + 2*up,
				along: float32(max(wide-tall, tall-wide)) * gain, across: float32(min(wide, tall)) * gain * math.Sqrt2,
			}
			if tall > wide {
				e.straight = 2 + up
			}
			l.edges = append(l.edges, e)
		}
		l.first[x+1] = len(l.edges)
	}
	l.first[l.width] = len(l.edges)
}

// findCuts proposes every gap, and every column with less ink than those near it, since characters may touch.
func (l *Line) findCuts() {
	const reach, rise = 2, 20
	ink := make([]int, l.width)
	for x := margin; x < l.width-margin; x++ {
		for _, v := range l.column(x)[margin : rows-margin] {
			ink[x] += max(0, int(v)-inkLevel)
		}
	}
	for x := 0; x < l.width; x++ {
		if from := x; ink[x] == 0 {
			for x < l.width && ink[x] == 0 {
				x++
			}
			l.Cuts = append(l.Cuts, Cut{from, x})
		} else if ink[x] < slices.Min(ink[x-reach:x]) && ink[x] <= slices.Min(ink[x+1:x+reach+1]) &&
			ink[x]+rise < slices.Max(ink[x-margin:x+margin+1]) {
			l.Cuts = append(l.Cuts, Cut{x, x + 1})
		}
	}
}

// Ink returns the box round the ink between two cuts.
func (l *Line) Ink(from, to int) image.Rectangle {
	box := image.Rectangle{image.Pt(l.Cuts[from].To, rows), image.Pt(l.Cuts[to].From, 0)}
	for x := box.Min.X; x < box.Max.X; x++ {
		column := l.column(x)
		for y := margin; y < box.Min.Y && y < rows-margin; y++ {
			if column[y] > inkLevel {
				box.Min.Y = y
			}
		}
		for y := rows - margin; y > box.Max.Y && y > margin; y-- {
			if column[y-1] > inkLevel {
				box.Max.Y = y
			}
		}
	}
	return box
}
