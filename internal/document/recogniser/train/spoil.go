package main

import (
	"bytes"
	"image"
	"image/jpeg"
	"math"
)

// spoil does to a printed line what a page, a lens, a scanner and a messenger app do.
func (p *press) spoil(paper *image.Alpha, em float64) *image.Alpha {
	if p.chance(0.12) {
		p.watermark(paper, em)
	}
	for p.chance(0.15) {
		p.speck(paper, em)
	}
	// Straightening a page blurs it a little, whatever it was.
	blurred := p.chance(0.45)
	for _, step := range []int{1, paper.Stride} {
		if blur(paper, step, p.between(0.25, 0.6)); blurred {
			blur(paper, step, p.between(0.01, 0.045)*em)
		}
	}
	var levels [256]float64
	gamma, black, shade, noise := math.Exp(p.between(-0.45, 0.3)), p.between(185, 290), 0.0, 0.0
	if em > 22 && p.chance(0.15) { // a scanner's black and white
		gamma, black = p.between(2, 4), p.between(800, 6000)
	}
	if p.chance(0.08) {
		shade = p.between(10, 35)
	}
	if p.chance(0.5) {
		noise = p.between(0, 22)
	}
	for v := range levels {
		levels[v] = shade + (black-shade)*math.Pow(float64(v)/255, gamma)
	}
	for i, v := range paper.Pix {
		paper.Pix[i] = uint8(min(max(levels[v]+noise*(p.Float64()-0.5), 0), 255))
	}
	if p.chance(0.25) {
		return compressed(paper, 40+p.IntN(50))
	}
	return paper
}

// watermark lays thick pale strokes under the text.
func (p *press) watermark(paper *image.Alpha, em float64) {
	pale := p.between(30, 50)
	for range 2 + p.IntN(5) {
		middle := point{p.between(0, float64(paper.Rect.Dx())), p.between(0, float64(paper.Rect.Dy()))}
		sin, cos := math.Sincos(pick(p.dice, []float64{0, math.Pi / 2, p.between(0, math.Pi)}))
		long, thick := p.between(0.5, 2)*em, p.between(0.07, 0.2)*em
		stroke := [][]point{{{-long, -thick}, {long, -thick}, {long, thick}, {-long, thick}}}
		for i, cover := range p.fill(stroke, func(at point) point {
			return point{middle.x + at.x*cos - at.y*sin, middle.y + at.x*sin + at.y*cos}
		}, paper.Rect.Size()).Pix {
			paper.Pix[i] = max(paper.Pix[i], uint8(float64(cover)*pale/255))
		}
	}
}

// speck adds a grain of dust, or a faint shred of a rule.
func (p *press) speck(paper *image.Alpha, em float64) {
	size, ink := image.Pt(1, 1).Mul(1+int(em/30)), uint8(p.between(60, 170))
	if p.chance(0.3) {
		size, ink = image.Pt(1, int(p.between(0.2, 1.4)*em)), uint8(p.between(30, 80))
	}
	area := image.Rectangle{Max: size}.Add(image.Pt(p.IntN(paper.Rect.Dx()), p.IntN(paper.Rect.Dy())-size.Y/2))
	area = area.Intersect(paper.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			paper.Pix[y*paper.Stride+x] = max(paper.Pix[y*paper.Stride+x], ink)
		}
	}
}

// blur is close to a Gaussian one, along the pixels that are a step apart. The rim is blank, so rows may
// run into each other.
func blur(paper *image.Alpha, step int, sigma float64) {
	passes := int(math.Ceil(sigma * sigma / 0.6))
	side := int(256 * sigma * sigma / float64(2*passes))
	from := make([]uint8, len(paper.Pix))
	for range passes {
		copy(from, paper.Pix)
		for i := step; i < len(from)-step; i++ {
			paper.Pix[i] = uint8((side*(int(from[i-step])+int(from[i+step])) + (256-2*side)*int(from[i]) + 128) >> 8)
		}
	}
}

func compressed(paper *image.Alpha, quality int) *image.Alpha {
	var file bytes.Buffer
	if err := jpeg.Encode(&file, (*image.Gray)(paper), &jpeg.Options{Quality: quality}); err != nil {
		panic(err)
	}
	decoded, err := jpeg.Decode(&file)
	if err != nil {
		panic(err)
	}
	return (*image.Alpha)(decoded.(*image.Gray))
}
