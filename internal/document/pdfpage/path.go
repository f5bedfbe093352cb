package pdfpage

import (
	"math"
	"slices"
)

// Sizes in points.
const (
	maxBarThickness = 2.0  // a filled rectangle this thin is a line
	maxPenWidth     = 4.0  // a wider stroke is shading or a highlighter
	maxDashLength   = 11.0 // the longest bar in a glyph of body text
	maxOutlineSize  = 30.0 // a filled contour this small may be part of a glyph
)

// path is the path under construction, in display space.
type path struct {
	contours       []contour
	lines          []box  // its horizontal and vertical segments
	steps          []Step // all of it, but only for a Drawing
	start, current point
	clips, evenOdd bool
}

// contour is a subpath.
type contour struct {
	bounds   box
	segments int
	bent     bool // has a curve or a slanting segment
	endLine  int  // its lines end at this index
}

func (c contour) isOutline() bool {
	return (c.bent || c.segments > 4) && c.segments > 2 && max(c.bounds.width(), c.bounds.height()) < maxOutlineSize
}

func (c contour) isRectangle() bool { return !c.bent && c.segments <= 4 }

func (c contour) overlaps(other contour) bool { return !c.bounds.intersect(other.bounds).empty() }

func (p *path) reset() {
	p.contours, p.lines, p.steps, p.clips, p.evenOdd = p.contours[:0], p.lines[:0], p.steps[:0], false, false
}

func (p *path) moveTo(to point) {
	p.contours = append(p.contours, contour{bounds: to.box(), endLine: len(p.lines)})
	p.start, p.current = to, to
}

func (p *path) lineTo(to point) {
	if len(p.contours) == 0 || to == p.current {
		return
	}
	dx, dy := math.Abs(to.x-p.current.x), math.Abs(to.y-p.current.y)
	straight := min(dx, dy) <= 0.02*max(dx, dy)
	if straight {
		p.lines = append(p.lines, p.current.box().with(to))
	}
	p.extend(to, !straight)
}

func (p *path) extend(to point, bent bool) {
	if len(p.contours) == 0 {
		return
	}
	c := &p.contours[len(p.contours)-1]
	c.bounds, c.bent, c.endLine = c.bounds.with(to), c.bent || bent, len(p.lines)
	c.segments++
	p.current = to
}

func (in *interpreter) executePath(operator []byte, n []float64) {
	p, m := &in.path, &in.state.toDisplay
	if in.drawing != nil {
		in.trace(operator, n)
	}
	switch string(operator) {
	case "m":
		if len(n) == 2 {
			p.moveTo(m.apply(n[0], n[1]))
		}
	case "l":
		if len(n) == 2 {
			p.lineTo(m.apply(n[0], n[1]))
		}
	case "c", "v", "y":
		if len(n) >= 4 {
			p.extend(m.apply(n[len(n)-2], n[len(n)-1]), true)
		}
	case "re":
		if len(n) == 4 {
			p.moveTo(m.apply(n[0], n[1]))
			p.lineTo(m.apply(n[0]+n[2], n[1]))
			p.lineTo(m.apply(n[0]+n[2], n[1]+n[3]))
			p.lineTo(m.apply(n[0], n[1]+n[3]))
			p.lineTo(p.start)
		}
	case "h":
		p.lineTo(p.start)
	case "W", "W*":
		p.clips = true
	case "s":
		p.lineTo(p.start)
		fallthrough
	case "S":
		in.paintPath(false, true)
	case "f", "F", "f*":
		in.paintPath(true, false)
	case "b", "b*":
		p.lineTo(p.start)
		fallthrough
	case "B", "B*":
		in.paintPath(true, true)
	case "n":
		in.paintPath(false, false)
	}
	if len(p.contours)+len(p.lines)+len(p.steps) > MaxPageMarks {
		panic(abort{tooComplex("marks")})
	}
}

func (in *interpreter) paintPath(fill, stroke bool) {
	p := &in.path
	if in.isForeign() {
		in.alterByPath(fill, stroke)
		fill, stroke = false, false
	}
	if fill && in.covers(in.state.fill) {
		in.fillOver()
	}
	in.evidence.intricate = in.evidence.intricate || !in.isPlainInk(fill, stroke)
	if fill && in.state.fill.shows() {
		in.fillPath()
	}
	switch pen := in.penWidth(); {
	case stroke && pen <= maxPenWidth && in.state.stroke.shows():
		in.strokePath()
	case stroke && pen > maxPenWidth && in.covers(in.state.stroke):
		for _, line := range p.lines {
			in.paintOver(line.grown(pen / 2))
		}
	}
	if in.drawing != nil {
		in.record(fill, stroke)
	}
	if p.clips && len(p.contours) > 0 {
		all := p.contours[0].bounds
		for _, c := range p.contours {
			all = all.union(c.bounds)
			in.evidence.intricate = in.evidence.intricate || !c.isRectangle()
		}
		in.state.clip = in.state.clip.intersect(all)
	}
	p.reset()
}

func (in *interpreter) penWidth() float64 { return in.state.lineWidth * in.state.toDisplay.scale() }

// fillOver notes the text under the path's rectangles, unless one is a hole in another.
func (in *interpreter) fillOver() {
	const mostRectangles = 32
	contours := in.path.contours
	for i, c := range contours[:min(len(contours), mostRectangles)] {
		if c.isRectangle() && min(c.bounds.width(), c.bounds.height()) > maxPenWidth &&
			!slices.ContainsFunc(contours[:i], c.overlaps) && !slices.ContainsFunc(contours[i+1:], c.overlaps) {
			in.paintOver(c.bounds)
		}
	}
}

func (in *interpreter) strokePath() {
	first := 0
	for _, c := range in.path.contours {
		if !c.isOutline() {
			for _, line := range in.path.lines[first:c.endLine] {
				in.strokes = in.appendStroke(in.strokes, line)
			}
		}
		first = c.endLine
	}
}

// fillPath records thin rectangles as lines, unless they are parts of an outlined glyph.
func (in *interpreter) fillPath() {
	outlines := 0
	for _, c := range in.path.contours {
		if c.isOutline() {
			outlines++
			if in.state.fill.ink != pale && len(in.evidence.outlines) < MaxPageMarks {
				in.evidence.outlines = append(in.evidence.outlines, point{c.bounds.x0, c.bounds.y0})
			}
		}
	}
	for _, c := range in.path.contours {
		area := c.bounds.intersect(in.state.clip)
		thickness, length := min(area.width(), area.height()), max(area.width(), area.height())
		switch {
		case c.bent || c.segments == 0 || c.segments > 4 || thickness > maxBarThickness || length < 2*thickness:
		case length > maxDashLength || in.state.fill.ink == coloured && outlines == 0:
			in.strokes = in.appendStroke(in.strokes, area)
		case outlines == 0:
			in.dashes = in.appendStroke(in.dashes, area)
		}
	}
}

// appendStroke appends the visible part of the centre line of a thin box.
func (in *interpreter) appendStroke(strokes []Stroke, b box) []Stroke {
	if b.width() >= b.height() {
		b.y0 = (b.y0 + b.y1) / 2
		b.y1 = b.y0
	} else {
		b.x0 = (b.x0 + b.x1) / 2
		b.x1 = b.x0
	}
	// A rule on the very edge of its clip still shows half its width.
	if b = b.intersect(in.state.clip.grown(0.5)); !b.exists() || b.width()+b.height() == 0 {
		return strokes
	}
	in.spendMarks(1)
	return append(strokes, Stroke{b.x0, b.y0, b.x1, b.y1})
}
