package ocr

import (
	"image"
	"slices"
)

// plane is one measure a pixel, such as darkness, where 0 is bare paper.
type plane struct {
	pix           []uint8
	width, height int
}

func newPlane(width, height int) plane { return plane{make([]uint8, width*height), width, height} }

func (p plane) bounds() image.Rectangle { return image.Rect(0, 0, p.width, p.height) }

func (p plane) row(y int) []uint8 { return p.pix[y*p.width : (y+1)*p.width] }

// at is 0 outside the plane.
func (p plane) at(x, y int) uint8 {
	if x < 0 || y < 0 || x >= p.width || y >= p.height {
		return 0
	}
	return p.pix[y*p.width+x]
}

func (p plane) erase(area image.Rectangle) {
	area = area.Intersect(p.bounds())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		clear(p.row(y)[area.Min.X:area.Max.X])
	}
}

func (p plane) transposed() plane {
	const tile = 64 // keeps both sides in cache
	out := newPlane(p.height, p.width)
	for left := 0; left < p.width; left += tile {
		for y := range p.height {
			for i, v := range p.row(y)[left:min(left+tile, p.width)] {
				out.pix[(left+i)*out.width+y] = v
			}
		}
	}
	return out
}

// shrunk averages squares of factor pixels a side.
func (p plane) shrunk(factor int) plane {
	if factor < 2 {
		return p
	}
	out := newPlane(p.width/factor, p.height/factor)
	sums := make([]int, out.width)
	for y := range out.height {
		clear(sums)
		for dy := range factor {
			row := p.row(y*factor + dy)
			for x := range sums {
				for _, v := range row[x*factor : (x+1)*factor] {
					sums[x] += int(v)
				}
			}
		}
		for x, sum := range sums {
			out.pix[y*out.width+x] = uint8(sum / (factor * factor))
		}
	}
	return out
}

func darknessOfGrey(picture *image.Gray) plane {
	out := newPlane(picture.Rect.Dx(), picture.Rect.Dy())
	for y := range out.height {
		from := picture.Pix[y*picture.Stride:]
		for x := range out.row(y) {
			out.pix[y*out.width+x] = 255 - from[x]
		}
	}
	return out
}

func (p plane) cloned() plane { return plane{slices.Clone(p.pix), p.width, p.height} }

// spread gives each pixel the most, or the least, of those within reach of it.
func (p plane) spread(reach int, pick func([]uint8) uint8) plane {
	for range 2 {
		out := newPlane(p.width, p.height)
		for y := range p.height {
			row := p.row(y)
			for x := range row {
				out.pix[y*p.width+x] = pick(row[max(0, x-reach):min(len(row), x+reach+1)])
			}
		}
		p = out.transposed()
	}
	return p
}

// overlay darkens the plane with another, whose corner is put at a point. It must fit.
func (p plane) overlay(top plane, at image.Point) {
	for y := range top.height {
		row := p.row(at.Y + y)[at.X:]
		for x, v := range top.row(y) {
			row[x] = max(row[x], v)
		}
	}
}

// isBlank reports whether no pixel reaches a level.
func (p plane) isBlank(level uint8) bool {
	for y := range p.height {
		if len(runs(p.row(y), level, 1)) > 0 {
			return false
		}
	}
	return true
}
