package ocr

import (
	"bytes"
	"encoding/binary"
	"image"
	"math/bits"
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

func (p plane) isBare(area image.Rectangle) bool {
	area = area.Intersect(p.bounds())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		if nextInk(p.row(y)[:area.Max.X], area.Min.X) < area.Max.X {
			return false
		}
	}
	return true
}

func (p plane) transposed() plane {
	const tile = 64 // keeps both sides in cache
	var bare [tile]uint8
	out := newPlane(p.height, p.width)
	for left := 0; left < p.width; left += tile {
		for y := range p.height {
			part := p.row(y)[left:min(left+tile, p.width)]
			if bytes.Equal(part, bare[:len(part)]) {
				continue
			}
			for i, v := range part {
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
			for x := 0; x < len(sums); x++ {
				if row[x*factor] == 0 {
					if x = nextInk(row, x*factor) / factor; x >= len(sums) {
						break
					}
				}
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

func (p plane) alpha() *image.Alpha {
	return &image.Alpha{Pix: p.pix, Stride: p.width, Rect: p.bounds()}
}

// mirrored returns a part of the plane, with its columns or its rows or both in the opposite order.
func (p plane) mirrored(area image.Rectangle, columns, rows bool) plane {
	out := newPlane(area.Dx(), area.Dy())
	for y := range out.height {
		from := area.Min.Y + y
		if rows {
			from = area.Max.Y - 1 - y
		}
		if copy(out.row(y), p.row(from)[area.Min.X:]); columns {
			slices.Reverse(out.row(y))
		}
	}
	return out
}

func (p plane) cloned() plane { return plane{slices.Clone(p.pix), p.width, p.height} }

// lightened gives each pixel the most of those within reach of it, and darkened the least.
func (p plane) lightened(reach int) plane {
	for range 2 {
		// Each pass may reach twice as far as all before it.
		for done := 0; done < reach; {
			step := min(2*done+1, reach-done)
			out := newPlane(p.width, p.height)
			for y := range p.height {
				to, above, below := out.row(y), p.row(max(0, y-step)), p.row(min(p.height-1, y+step))
				for x, v := range p.row(y) {
					to[x] = uint8(max(int(v), int(above[x]), int(below[x])))
				}
			}
			p, done = out, done+step
		}
		p = p.transposed()
	}
	return p
}

func (p plane) darkened(reach int) plane { return p.inverted().lightened(reach).inverted() }

func (p plane) inverted() plane {
	out := newPlane(p.width, p.height)
	for i, v := range p.pix {
		out.pix[i] = 255 - v
	}
	return out
}

// overlay darkens the plane with another, whose corner is put at a point. It must fit.
func (p plane) overlay(top plane, at image.Point) {
	for y := range top.height {
		row, over := p.row(at.Y + y)[at.X:], top.row(y)
		for x := nextInk(over, 0); x < len(over); x = nextInk(over, x+1) {
			row[x] = max(row[x], over[x])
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

// nextInk returns the first place from x on that is not bare, or the row's length. Most of a page is bare.
func nextInk(row []uint8, x int) int {
	for ; x+8 <= len(row); x += 8 {
		if eight := binary.LittleEndian.Uint64(row[x:]); eight != 0 {
			return x + bits.TrailingZeros64(eight)/8
		}
	}
	for x < len(row) && row[x] == 0 {
		x++
	}
	return x
}
