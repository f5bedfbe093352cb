package ocr

import (
	"context"
	"errors"
	"image"
	"math"
	"slices"

	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
	"golang.org/x/image/vector"

	"github.com/deedcheck/deedcheck/internal/document/lettering"
	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/internal/document/picture"
)

// ErrUndrawable means that a drawing must be left to PDFium after all.
var ErrUndrawable = errors.New("the drawing has an image that is unusual or too large")

// Paint returns the sheet of a drawing. text is the page's live text if it has any; otherwise the glyphs among
// the shapes are its lettering.
func Paint(ctx context.Context, d pdfpage.Drawing, text *image.Gray) (Sheet, error) {
	const mostCoats = 8 // of the whole page; more is no print
	size := Turned(image.Pt(int(math.Ceil(10*d.Width)), int(math.Ceil(10*d.Height))), 0).pixels(sheetSide)
	b := brush{scale: float64(size.X) / d.Width}
	u := upright{dark: newPlane(size.X, size.Y), lettering: newPlane(size.X, size.Y)}
	if text != nil {
		u.lettering = Turned(size, 0).warp(darknessOfGrey(text), size)
	}
	if len(d.Images) > 0 {
		canvas, err := b.paste(ctx, d.Images, size)
		if err != nil {
			return Sheet{}, err
		}
		u.dark, u.red = backdropOf(canvas).inks(canvas)
	}
	marks, paint := make([]lettering.Mark, len(d.Shapes)), 0
	for i, shape := range d.Shapes {
		marks[i] = lettering.Mark{Kind: lettering.BlackFill, Area: b.pixels(shape.Area).Intersect(u.dark.bounds())}
		if shape.Coloured || shape.Stroked {
			marks[i].Kind = lettering.OtherPath
		}
		paint += marks[i].Area.Dx() * marks[i].Area.Dy() * (1 + len(shape.Steps)/100)
	}
	if paint > mostCoats*len(u.dark.pix) {
		return Sheet{}, ErrUndrawable
	}
	for i, isGlyph := range lettering.Pick(marks, size) {
		shape, area := d.Shapes[i], marks[i].Area
		if area.Empty() || ctx.Err() != nil {
			continue
		}
		coat := b.fill(shape, area)
		if isGlyph && text == nil {
			u.lettering.overlay(coat, area.Min)
			continue
		}
		u.dark.overlay(coat, area.Min)
		if shape.Coloured {
			if u.red.pix == nil {
				u.red = newPlane(size.X, size.Y)
			}
			u.red.overlay(coat, area.Min)
		}
	}
	u.noise = u.isNoise()
	return Sheet{painted: &u}, ctx.Err()
}

// brush fills shapes, and keeps its working space from one to the next.
type brush struct {
	scale float64
	vector.Rasterizer
}

func (b *brush) pixels(a pdfpage.Area) image.Rectangle {
	return image.Rect(int(a.X0*b.scale), int(a.Y0*b.scale), int(math.Ceil(a.X1*b.scale)), int(math.Ceil(a.Y1*b.scale)))
}

// paste lays images on white paper.
func (b *brush) paste(ctx context.Context, images []pdfpage.Image, size image.Point) (*image.RGBA, error) {
	canvas := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(canvas, canvas.Rect, image.White, image.Point{}, draw.Src)
	left := 6 * size.X * size.Y // pixels, which is more than a page at 600 dpi
	for _, placed := range images {
		stored, err := picture.Size(placed.JPEG)
		if left -= stored.X * stored.Y; err != nil || left < 0 {
			return nil, ErrUndrawable
		}
		decoded, err := picture.Stored(ctx, placed.JPEG)
		if _, inverted := decoded.(*image.CMYK); err != nil || inverted {
			return nil, ErrUndrawable
		}
		m, x, y := placed.Matrix, b.scale/float64(stored.X), b.scale/float64(stored.Y)
		// The quick way samples two pixels across, and would skip the thin lines of a still finer image.
		how := draw.ApproxBiLinear
		if min(math.Hypot(m[0], m[3])*x, math.Hypot(m[1], m[4])*y) < 0.45 {
			how = draw.BiLinear
		}
		how.Transform(canvas.SubImage(b.pixels(placed.Area)).(*image.RGBA),
			f64.Aff3{m[0] * x, m[1] * y, m[2] * b.scale, m[3] * x, m[4] * y, m[5] * b.scale}, decoded,
			decoded.Bounds(), draw.Src, nil)
	}
	return canvas, nil
}

// fill returns the part of a shape that is in an area.
func (b *brush) fill(shape pdfpage.Shape, area image.Rectangle) plane {
	if !shape.EvenOdd {
		return b.wind(shape.Steps, area)
	}
	all := newPlane(area.Dx(), area.Dy())
	for steps := shape.Steps; len(steps) > 0; {
		count := 1 + slices.IndexFunc(steps[1:], func(s pdfpage.Step) bool { return s.Kind == pdfpage.Move })
		if count == 0 {
			count = len(steps)
		}
		for i, v := range b.wind(steps[:count], area).pix {
			all.pix[i] = uint8(abs(int(all.pix[i]) - int(v)))
		}
		steps = steps[count:]
	}
	return all
}

// wind fills wherever the steps wind round.
func (b *brush) wind(steps []pdfpage.Step, area image.Rectangle) plane {
	const furthest = 100 // the work grows with how far a line strays outside
	b.Reset(area.Dx(), area.Dy())
	b.DrawOp = draw.Src
	place := func(v float32, from, size int) float32 {
		return min(max(v*float32(b.scale)-float32(from), -furthest), float32(size+furthest))
	}
	for _, step := range steps {
		var p [3][2]float32
		for i, at := range step.Points {
			p[i] = [2]float32{place(at[0], area.Min.X, area.Dx()), place(at[1], area.Min.Y, area.Dy())}
		}
		switch step.Kind {
		case pdfpage.Move:
			b.ClosePath()
			b.MoveTo(p[2][0], p[2][1])
		case pdfpage.Line:
			b.LineTo(p[2][0], p[2][1])
		case pdfpage.Curve:
			b.CubeTo(p[0][0], p[0][1], p[1][0], p[1][1], p[2][0], p[2][1])
		}
	}
	b.ClosePath()
	coat := image.NewAlpha(b.Bounds())
	b.Draw(coat, coat.Rect, image.Opaque, image.Point{})
	return plane{coat.Pix, area.Dx(), area.Dy()}
}
