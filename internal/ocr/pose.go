package ocr

import (
	"image"
	"image/color"
	"math"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
)

// Pose is the rotation that sets a picture of a page upright.
type Pose struct {
	// Turns is clockwise quarter turns, and Skew further clockwise radians.
	Turns int
	Skew  float64
}

// PoseSide is the fewest pixels along its short side from which a page's pose is found exactly.
const PoseSide = 1240

const (
	degree  = math.Pi / 180
	maxSkew = 8 * degree
	// faintInk is the least darkness that counts when the pose is found. The watermark has 42.
	faintInk = 56
)

// FindPose judges a page's pose from its ink alone, so that a page is shown as it was read.
func FindPose(picture *image.RGBA) Pose {
	dark, _ := inks(picture)
	return findPose(dark)
}

func findPose(dark plane) Pose {
	size := Pose{}.size(dark.bounds().Size(), PoseSide)
	dark = Pose{}.straighten(dark, size)
	pose := Pose{Skew: findSkew(dark)}
	pose.Turns = findTurns(pose.straighten(dark, size))
	return pose
}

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

// size returns the size of a picture once upright and scaled to shortSide, within maxPixels.
func (p Pose) size(from image.Point, shortSide int) image.Point {
	const maxAspect = 2.0 // a longer strip is scaled down until it has no more pixels than this
	if p.Turns%2 == 1 {
		from.X, from.Y = from.Y, from.X
	}
	short, long := float64(min(from.X, from.Y)), float64(max(from.X, from.Y))
	scale := float64(shortSide) / max(short, long/maxAspect, 1)
	return image.Pt(max(1, int(math.Round(float64(from.X)*scale))), max(1, int(math.Round(float64(from.Y)*scale))))
}

// transform maps a picture of one size, about its centre, to the upright picture of another.
func (p Pose) transform(from, to image.Point) f64.Aff3 {
	scale := float64(max(to.X, to.Y)) / float64(max(from.X, from.Y))
	sin, cos := math.Sincos(p.Skew + float64(p.Turns)*math.Pi/2)
	sin, cos = sin*scale, cos*scale
	x, y := float64(from.X)/2, float64(from.Y)/2
	return f64.Aff3{cos, -sin, float64(to.X)/2 - cos*x + sin*y, sin, cos, float64(to.Y)/2 - sin*x - cos*y}
}

// Apply returns the picture upright and width pixels wide. A very tall strip comes out narrower.
func (p Pose) Apply(picture *image.RGBA, width int) *image.RGBA {
	const maxAspect = 3
	from := picture.Rect.Size()
	upright := from
	if p.Turns%2 == 1 {
		upright = image.Pt(from.Y, from.X)
	}
	scale := min(float64(width)/float64(upright.X), maxAspect*float64(width)/float64(upright.Y))
	to := image.Pt(max(1, int(math.Round(float64(upright.X)*scale))), max(1, int(math.Round(float64(upright.Y)*scale))))
	if p == (Pose{}) && to == from {
		return picture
	}
	out := image.NewRGBA(image.Rectangle{Max: to})
	draw.Draw(out, out.Rect, image.NewUniform(color.White), image.Point{}, draw.Src)
	draw.BiLinear.Transform(out, p.transform(from, to), picture, picture.Rect, draw.Src, nil)
	return out
}

// straighten is Apply for a plane, with the speed that a page of nine million pixels needs.
func (p Pose) straighten(from plane, to image.Point) plane {
	from = from.shrunk(min(max(from.width, from.height)/max(to.X, to.Y), from.width, from.height))
	if p == (Pose{}) && from.bounds().Size() == to {
		return from
	}
	const one = 1 << 16
	back := Pose{Turns: -p.Turns, Skew: -p.Skew}.transform(to, from.bounds().Size())
	stepX, stepY := int(math.Round(back[0]*one)), int(math.Round(back[3]*one))
	out := newPlane(to.X, to.Y)
	for y := range to.Y {
		// Pixels are sampled at their centres.
		u := int((back[0]*0.5 + back[1]*(float64(y)+0.5) + back[2] - 0.5) * one)
		v := int((back[3]*0.5 + back[4]*(float64(y)+0.5) + back[5] - 0.5) * one)
		row := out.row(y)
		for x := range row {
			if left, top := u>>16, v>>16; left >= 0 && top >= 0 && left < from.width-1 && top < from.height-1 {
				i := top*from.width + left
				a, b, c, d := int(from.pix[i]), int(from.pix[i+1]), int(from.pix[i+from.width]),
					int(from.pix[i+from.width+1])
				if a|b|c|d != 0 {
					fx, fy := u>>8&255, v>>8&255
					row[x] = uint8(((a*(256-fx)+b*fx)*(256-fy) + (c*(256-fx)+d*fx)*fy) >> 16)
				}
			}
			u, v = u+stepX, v+stepY
		}
	}
	return out
}

// pixelsOf maps a rectangle as straighten maps the plane that it is on.
func (p Pose) pixelsOf(area image.Rectangle, from, to image.Point) image.Rectangle {
	m := p.transform(from, to)
	place := func(at image.Point) (int, int) {
		x, y := float64(at.X), float64(at.Y)
		return int(math.Round(m[0]*x + m[1]*y + m[2])), int(math.Round(m[3]*x + m[4]*y + m[5]))
	}
	x0, y0 := place(area.Min)
	x1, y1 := place(area.Max)
	return image.Rect(x0, y0, x1, y1)
}
