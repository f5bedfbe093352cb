package pdfpage

import (
	"math"

	"github.com/ledongthuc/pdf"
)

type point struct{ x, y float64 }

// matrix is an affine map, in the order that PDF writes it.
type matrix struct{ a, b, c, d, e, f float64 }

var identity = matrix{a: 1, d: 1}

func matrixOf(v pdf.Value) matrix {
	if v.Len() != 6 {
		return identity
	}
	at := func(i int) float64 { return v.Index(i).Float64() }
	return matrix{at(0), at(1), at(2), at(3), at(4), at(5)}
}

// then returns the map that applies m first and n second.
func (m matrix) then(n matrix) matrix {
	return matrix{
		m.a*n.a + m.b*n.c, m.a*n.b + m.b*n.d,
		m.c*n.a + m.d*n.c, m.c*n.b + m.d*n.d,
		m.e*n.a + m.f*n.c + n.e, m.e*n.b + m.f*n.d + n.f,
	}
}

func (m matrix) apply(x, y float64) point {
	return point{x*m.a + y*m.c + m.e, x*m.b + y*m.d + m.f}
}

// scale is the factor by which m changes lengths, on average.
func (m matrix) scale() float64 { return math.Sqrt(math.Abs(m.a*m.d - m.b*m.c)) }

// moved returns m with its origin at (x, y) of its own space.
func (m matrix) moved(x, y float64) matrix {
	origin := m.apply(x, y)
	m.e, m.f = origin.x, origin.y
	return m
}

// bounds returns the smallest box around the image of b.
func (m matrix) bounds(b box) box {
	return m.apply(b.x0, b.y0).box().with(m.apply(b.x1, b.y0)).with(m.apply(b.x0, b.y1)).with(m.apply(b.x1, b.y1))
}

type box struct{ x0, y0, x1, y1 float64 }

func boxOf(v pdf.Value) box {
	at := func(i int) float64 { return v.Index(i).Float64() }
	return point{at(0), at(1)}.box().with(point{at(2), at(3)})
}

func (p point) box() box { return box{p.x, p.y, p.x, p.y} }

func (b box) area() Area { return Area{b.x0, b.y0, b.x1, b.y1} }

func (b box) width() float64  { return b.x1 - b.x0 }
func (b box) height() float64 { return b.y1 - b.y0 }
func (b box) empty() bool     { return !(b.x0 < b.x1 && b.y0 < b.y1) }

// exists is true of a line or a point too, and false of any box with a NaN in it.
func (b box) exists() bool { return b.x0 <= b.x1 && b.y0 <= b.y1 }

func (b box) with(p point) box {
	return box{min(b.x0, p.x), min(b.y0, p.y), max(b.x1, p.x), max(b.y1, p.y)}
}

func (b box) union(c box) box { return b.with(point{c.x0, c.y0}).with(point{c.x1, c.y1}) }

func (b box) intersect(c box) box {
	return box{max(b.x0, c.x0), max(b.y0, c.y0), min(b.x1, c.x1), min(b.y1, c.y1)}
}

func (b box) grown(by float64) box { return box{b.x0 - by, b.y0 - by, b.x1 + by, b.y1 + by} }

func (b box) contains(p point) bool { return b.x0 <= p.x && p.x <= b.x1 && b.y0 <= p.y && p.y <= b.y1 }
