package pdfpage

import (
	"context"
	"slices"
)

// Drawing is a page's paths and JPEG images. Painting them takes a fraction of the time that PDFium does.
type Drawing struct {
	Width, Height float64
	// Shapes lie on top of Images.
	Images []Image
	Shapes []Shape
}

// Image is a JPEG file, of which the part in Area shows.
type Image struct {
	JPEG []byte
	Area Area
	// Matrix maps fractions of the image's sides, from its top left corner, to the page: x from the first three.
	Matrix [6]float64
}

// Shape is a filled path. A straight stroke is given as the rectangle that it paints.
type Shape struct {
	Area  Area
	Steps []Step
	// EvenOdd is set if contours cancel out where they overlap, whichever way they run.
	EvenOdd, Coloured, Stroked bool
}

// Step is a move or a line to its last point, or a cubic curve through all three.
type Step struct {
	Kind   StepKind
	Points [3][2]float32
}

// StepKind is what a step does.
type StepKind uint8

// The kinds of step.
const (
	Move StepKind = iota
	Line
	Curve
)

// Draw returns the paths of a page, counted from 0, for which Extract set Drawable and some Turns.
func Draw(ctx context.Context, data []byte, index, turns int) (drawing Drawing, err error) {
	err = withFile(ctx, data, func(f *file) {
		in := &interpreter{file: f, layers: f.readLayers(), drawing: &drawing}
		leaf := f.leaves()[index]
		in.held.left = MaxPageBytes
		in.content = in.appendContents(nil, leaf.contents)
		area := in.draw(leaf, newScope(leaf.resources), turns)
		drawing.Width, drawing.Height = area.x1, area.y1
	})
	return drawing, err
}

func step(kind StepKind, points ...point) Step {
	s := Step{Kind: kind}
	for i, p := range points {
		s.Points[len(s.Points)-len(points)+i] = [2]float32{float32(p.x), float32(p.y)}
	}
	return s
}

func rectangle(corners ...point) []Step {
	return []Step{step(Move, corners[0]), step(Line, corners[1]), step(Line, corners[2]), step(Line, corners[3])}
}

func (b box) steps() []Step {
	return rectangle(point{b.x0, b.y0}, point{b.x1, b.y0}, point{b.x1, b.y1}, point{b.x0, b.y1})
}

// trace adds a path operator's steps, before it is executed.
func (in *interpreter) trace(operator []byte, n []float64) {
	p, m := &in.path, &in.state.toDisplay
	at := func(i int) point { return m.apply(n[i], n[i+1]) }
	switch name := string(operator); {
	case name == "f*", name == "B*", name == "b*":
		p.evenOdd = true
	case name == "m" && len(n) == 2:
		p.steps = append(p.steps, step(Move, at(0)))
	case name == "l" && len(n) == 2:
		p.steps = append(p.steps, step(Line, at(0)))
	case name == "c" && len(n) == 6:
		p.steps = append(p.steps, step(Curve, at(0), at(2), at(4)))
	case name == "v" && len(n) == 4:
		p.steps = append(p.steps, step(Curve, p.current, at(0), at(2)))
	case name == "y" && len(n) == 4:
		p.steps = append(p.steps, step(Curve, at(0), at(2), at(2)))
	case name == "re" && len(n) == 4:
		x, y := n[0]+n[2], n[1]+n[3]
		p.steps = append(p.steps, rectangle(at(0), m.apply(x, n[1]), m.apply(x, y), m.apply(n[0], y))...)
	}
}

// isPlainInk reports whether a Drawing can show the path that is being painted. It has no white paint, so that
// may only be the background of what is yet to be drawn.
func (in *interpreter) isPlainInk(fill, stroke bool) bool {
	switch {
	case fill && in.state.fill.unknown, stroke && in.penWidth() > maxPenWidth:
		return false
	case !fill || in.state.fill.ink != white:
		return true
	}
	return !slices.ContainsFunc(in.path.contours, func(c contour) bool {
		in.operators.spend((len(in.evidence.outlines) + len(in.evidence.images)) / 16)
		return slices.ContainsFunc(in.evidence.outlines, c.bounds.contains) ||
			slices.ContainsFunc(in.evidence.images,
				func(p placedImage) bool { return c.overlaps(contour{bounds: p.area}) })
	})
}

// recordImage adds an image, and drops the shapes that it hides.
func (in *interpreter) recordImage(jpeg []byte, area box) {
	m := matrix{1, 0, 0, -1, 0, 1}.then(in.state.toDisplay)
	in.drawing.Images = append(in.drawing.Images, Image{jpeg, area.area(), [6]float64{m.a, m.c, m.e, m.b, m.d, m.f}})
	in.drawing.Shapes = slices.DeleteFunc(in.drawing.Shapes, func(s Shape) bool {
		return area.contains(point{(s.Area.X0 + s.Area.X1) / 2, (s.Area.Y0 + s.Area.Y1) / 2})
	})
}

// record adds the path that is being painted. Pale paint says nothing, and a stroke round a glyph only makes it bold.
func (in *interpreter) record(fill, stroke bool) {
	const thinnest = 0.3 // a viewer draws every line at least a pixel wide
	p := &in.path
	add := func(area box, steps []Step, with *paint) {
		if area = area.intersect(in.state.clip.grown(0.5)); !area.empty() && with.shows() && with.ink != pale {
			in.spendMarks(1)
			in.drawing.Shapes = append(in.drawing.Shapes,
				Shape{area.area(), steps, p.evenOdd, with.ink == coloured, with == &in.state.stroke})
		}
	}
	if fill && len(p.contours) > 0 {
		all := p.contours[0].bounds
		for _, c := range p.contours {
			all = all.union(c.bounds)
		}
		if min(all.width(), all.height()) < thinnest {
			add(all.grown(thinnest/2), all.grown(thinnest/2).steps(), &in.state.fill)
		} else {
			add(all, slices.Clone(p.steps), &in.state.fill)
		}
	}
	first := 0
	for _, c := range p.contours {
		for _, line := range p.lines[first:c.endLine] {
			if b := line.grown(max(in.penWidth(), thinnest) / 2); stroke && !c.isOutline() {
				add(b, b.steps(), &in.state.stroke)
			}
		}
		first = c.endLine
	}
}
