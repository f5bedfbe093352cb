package ocr

import (
	"image"
	"math"
)

// Apply returns the page upright, flat and width pixels wide. A very tall strip comes out narrower.
func (p Pose) Apply(picture *image.RGBA, width int) *image.RGBA {
	const tallest = 3
	scale := float64(width) / max(p.size.x, p.size.y/tallest)
	to := image.Pt(max(1, int(math.Round(p.size.x*scale))), max(1, int(math.Round(p.size.y*scale))))
	if p.keeps(picture.Rect.Size(), to) {
		return picture
	}
	out := image.NewRGBA(image.Rectangle{Max: to})
	// Each channel is warped as its darkness, so that what lies outside the picture is white.
	channel := newPlane(picture.Rect.Dx(), picture.Rect.Dy())
	for c := range 3 {
		for y := range channel.height {
			from := picture.Pix[y*picture.Stride+c:]
			for x := range channel.row(y) {
				channel.pix[y*channel.width+x] = 255 - from[4*x]
			}
		}
		for i, v := range p.warp(channel, to).pix {
			out.Pix[4*i+c], out.Pix[4*i+3] = 255-v, 255
		}
	}
	return out
}

// straighten returns the page upright and flat, where its short side would be so many pixels.
func (p Pose) straighten(from plane, side int) plane { return p.warp(from, p.pixels(side)) }

// keeps reports whether a picture of one size is already the upright page of another.
func (p Pose) keeps(from, to image.Point) bool {
	const tiny = 1e-6
	return from == to && p.level.traces == nil && p.plumb.traces == nil && p.source(point{}).length() < tiny &&
		p.source(point{p.size.x, 0}).minus(point{1, 0}).length() < tiny &&
		p.source(p.size).minus(point{1, 1}).length() < tiny
}

// warp asks the pose only at the corners of tiles, which gives the speed that a page of nine million pixels needs.
func (p Pose) warp(from plane, to image.Point) plane {
	const tile, one = 32, 1 << 16
	if p.keeps(from.bounds().Size(), to) {
		return from
	}
	// Sampling alone would skip thin lines in a much finer picture.
	factor := max(1, min(int(p.span(from.bounds().Size())/float64(to.X)+0.3), from.width, from.height))
	size := point{float64(from.width) / float64(factor), float64(from.height) / float64(factor)}
	from = from.shrunk(factor)
	corners := func(y int) []image.Point {
		row := make([]image.Point, to.X/tile+2)
		for i := range row {
			// Pixels are sampled at their centres.
			at := p.source(point{(float64(i*tile) + 0.5) * p.size.x / float64(to.X),
				(float64(y) + 0.5) * p.size.y / float64(to.Y)})
			row[i] = image.Pt(int((at.x*size.x-0.5)*one), int((at.y*size.y-0.5)*one))
		}
		return row
	}
	out, below := newPlane(to.X, to.Y), corners(0)
	for top := 0; top < to.Y; top += tile {
		above := below
		below = corners(top + tile)
		for i := 0; i*tile < to.X; i++ {
			var under image.Rectangle
			for _, corner := range []image.Point{above[i], above[i+1], below[i], below[i+1]} {
				under = under.Union(image.Rect(-1, -1, 3, 3).Add(corner.Div(one)))
			}
			if from.isBare(under) {
				continue
			}
			for y := top; y < min(top+tile, to.Y); y++ {
				edge := func(i int) image.Point { return above[i].Add(below[i].Sub(above[i]).Mul(y - top).Div(tile)) }
				from.sampleAlong(out.row(y)[i*tile:min((i+1)*tile, to.X)], edge(i), edge(i+1).Sub(edge(i)).Div(tile))
			}
		}
	}
	return out
}

// sampleAlong fills row from evenly spaced places, given in 65,536ths of a pixel.
func (p plane) sampleAlong(row []uint8, at, step image.Point) {
	for x := range row {
		if left, top := at.X>>16, at.Y>>16; left >= 0 && top >= 0 && left < p.width-1 && top < p.height-1 {
			i := top*p.width + left
			a, b, c, d := int(p.pix[i]), int(p.pix[i+1]), int(p.pix[i+p.width]), int(p.pix[i+p.width+1])
			if a|b|c|d != 0 {
				fx, fy := at.X>>8&255, at.Y>>8&255
				row[x] = uint8(((a*(256-fx)+b*fx)*(256-fy) + (c*(256-fx)+d*fx)*fy) >> 16)
			}
		}
		at = at.Add(step)
	}
}
