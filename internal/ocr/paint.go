package ocr

import (
	"context"
	"image"
	"image/draw"
	"math"
	"slices"

	"golang.org/x/image/vector"

	"github.com/deedcheck/deedcheck/internal/lettering"
	"github.com/deedcheck/deedcheck/internal/pdfpage"
)

// painted returns a page of paths with its glyphs apart from its rules and strikes.
func painted(ctx context.Context, d *pdfpage.Drawing) upright {
	const mostCoats = 8 // of the whole page; more is no print
	size := Turned(image.Pt(int(math.Ceil(d.Width)), int(math.Ceil(d.Height))), 0).pixels(sheetSide)
	u := upright{dark: newPlane(size.X, size.Y), lettering: newPlane(size.X, size.Y)}
	b := brush{scale: float64(size.X) / d.Width}
	marks, paint := make([]lettering.Mark, len(d.Shapes)), 0
	for i, shape := range d.Shapes {
		a := shape.Area
		marks[i] = lettering.Mark{Kind: lettering.BlackFill, Area: image.Rect(
			int(a.X0*b.scale), int(a.Y0*b.scale), int(math.Ceil(a.X1*b.scale)), int(math.Ceil(a.Y1*b.scale)),
		).Intersect(u.dark.bounds())}
		if shape.Coloured || shape.Stroked {
			marks[i].Kind = lettering.OtherPath
		}
		paint += marks[i].Area.Dx() * marks[i].Area.Dy() * (1 + len(shape.Steps)/100)
	}
	if u.noise = paint > mostCoats*len(u.dark.pix); u.noise {
		return u
	}
	for i, isGlyph := range lettering.Pick(marks, size) {
		shape, area := d.Shapes[i], marks[i].Area
		if area.Empty() || ctx.Err() != nil {
			continue
		}
		coat := b.fill(shape, area)
		if isGlyph {
			u.lettering.overlay(coat, area.Min)
			u.outlines = append(u.outlines, area)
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
	return u
}

// brush fills shapes, and keeps its working space from one to the next.
type brush struct {
	scale float64
	vector.Rasterizer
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
