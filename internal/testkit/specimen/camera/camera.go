// Package camera makes pictures of pages as scanners and phones do, for tests and benchmarks. The same seed
// always gives the same picture.
package camera

import (
	"bytes"
	"context"
	"image"
	"image/jpeg"
	"math"
	"math/rand/v2"

	"github.com/deedcheck/deedcheck/internal/document/pdfium"
)

// Shot is how one picture is taken.
type Shot struct {
	// Size is the picture's before it is turned by Turns quarter turns, and Fill the share of its width that
	// the page takes.
	Size  image.Point
	Fill  float64
	Turns int
	// Roll turns the page about its middle, in radians. Pitch and Yaw tilt it away from the camera, and Curl lifts
	// its middle by that share of its width.
	Roll, Pitch, Yaw, Curl float64
	// Desk is the colour round the page, and Grain how much that varies.
	Desk  [3]float64
	Grain float64
	// Light is the share of full light in the middle. Across the picture it changes by Falloff, and drops by
	// Shadow past a soft edge, both in the direction Bearing.
	Light, Falloff, Shadow, Bearing float64
	// Blur is in pixels, and Noise in levels of 255.
	Blur, Noise float64
	Grey        bool
}

// Scan is a flatbed's picture of A4.
func Scan(dpi int) Shot {
	return Shot{Size: image.Pt(dpi*595/72, dpi*842/72), Fill: 1, Desk: [3]float64{255, 255, 255}, Light: 0.95, Noise: 4}
}

var desks = [][3]float64{{100, 62, 32}, {130, 130, 128}, {30, 30, 35}, {245, 243, 238}, {200, 170, 120}, {60, 90, 140}}

// Phone is a picture by someone who takes ordinary care, with any desk, light and way up.
func Phone(seed uint64) Shot {
	random := rand.New(rand.NewPCG(seed, 1))
	between := func(low, high float64) float64 { return low + (high-low)*random.Float64() }
	sometimes := func(most float64) float64 { return max(0, between(-most, most)) }
	return Shot{
		Size: image.Pt(2100, 2800), Fill: between(0.68, 0.8), Turns: max(0, random.IntN(7)-3),
		Roll: between(-0.1, 0.1), Pitch: between(-0.3, 0.3), Yaw: between(-0.2, 0.2), Curl: sometimes(0.015),
		Desk: desks[random.IntN(len(desks))], Grain: sometimes(0.15),
		Light: between(0.65, 0.9), Falloff: between(0.1, 0.35), Shadow: sometimes(0.4), Bearing: between(0, 2*math.Pi),
		Blur: between(0.3, 0.9), Noise: between(1, 4),
	}
}

// Take returns a JPEG of a page of a PDF, counted from 0.
func (s Shot) Take(ctx context.Context, pdf []byte, index int) ([]byte, error) {
	// A coarser rendering, stretched, is a blurred one.
	page, err := pdfium.Render(ctx, pdf, index, int(s.Fill*float64(s.Size.X)/math.Hypot(1, s.Blur)))
	if err != nil {
		return nil, err
	}
	size := s.Size
	if s.Turns%2 == 1 {
		size = image.Pt(size.Y, size.X)
	}
	out, noise := image.NewRGBA(image.Rectangle{Max: size}), rand.New(rand.NewPCG(uint64(index), 2))
	place, scale := s.placer(), 1/float64(s.Size.X)
	towardsY, towardsX := math.Sincos(s.Bearing)
	for i := range size.X * size.Y {
		x, y := (float64(i%size.X)+0.5-float64(size.X)/2)*scale, (float64(i/size.X)+0.5-float64(size.Y)/2)*scale
		colour, onPage := sample(page, place(x, y))
		along := x*towardsX + y*towardsY
		light := s.Light * (1 + s.Falloff*along) * (1 - s.Shadow*min(max(along*20-2, 0), 1))
		if !onPage {
			colour, light = s.Desk, light*(1+s.Grain*math.Sin(300*y+4*math.Sin(9*x)))
		}
		if s.Grey {
			grey := 0.3*colour[0] + 0.59*colour[1] + 0.11*colour[2]
			colour = [3]float64{grey, grey, grey}
		}
		speck := s.Noise * noise.NormFloat64()
		for c, v := range colour {
			out.Pix[4*i+c] = uint8(min(max((12+0.95*v)*light+speck, 0), 255))
		}
		out.Pix[4*i+3] = 255
	}
	var file bytes.Buffer
	err = jpeg.Encode(&file, out, &jpeg.Options{Quality: 80})
	return file.Bytes(), err
}

// placer returns the map from the picture to the page, each measured from its middle in its own widths.
func (s Shot) placer() func(x, y float64) [2]float64 {
	const focalLength = 1.1
	sin, cos := math.Sincos(s.Roll + float64(s.Turns)*math.Pi/2)
	tanYaw, tanPitch, cosYaw, cosPitch := math.Tan(s.Yaw), math.Tan(s.Pitch), math.Cos(s.Yaw), math.Cos(s.Pitch)
	return func(x, y float64) [2]float64 {
		x, y = x*cos+y*sin, y*cos-x*sin
		depth := 1 / (s.Fill * (1 - (x*tanYaw+y*tanPitch)/focalLength))
		x, y = x*depth/cosYaw, y*depth/cosPitch
		nearer := 1 - s.Curl*(1-4*x*x)*s.Fill/focalLength
		return [2]float64{x * nearer, y * nearer}
	}
}

func sample(page *image.RGBA, at [2]float64) (colour [3]float64, onPage bool) {
	width, height := float64(page.Rect.Dx()), float64(page.Rect.Dy())
	u, v := at[0]*width+width/2-0.5, at[1]*width+height/2-0.5
	if !(u >= 0 && v >= 0 && u < width-1 && v < height-1) {
		return colour, false
	}
	right, down, corner := u-math.Floor(u), v-math.Floor(v), page.Pix[page.PixOffset(int(u), int(v)):]
	for c := range colour {
		colour[c] = (float64(corner[c])*(1-right)+float64(corner[c+4])*right)*(1-down) +
			(float64(corner[c+page.Stride])*(1-right)+float64(corner[c+page.Stride+4])*right)*down
	}
	return colour, true
}
