package ocr

import "math"

type point struct{ x, y float64 }

func (p point) minus(q point) point   { return point{p.x - q.x, p.y - q.y} }
func (p point) cross(q point) float64 { return p.x*q.y - p.y*q.x }
func (p point) length() float64       { return math.Hypot(p.x, p.y) }
func (p point) flipped() point        { return point{p.y, p.x} }

// projection maps a plane as a camera does, keeping straight lines straight. It is a 3 by 3 matrix, row by row.
type projection [9]float64

func scaling(x, y float64) projection { return projection{x, 0, 0, 0, y, 0, 0, 0, 1} }
func shift(x, y float64) projection   { return projection{1, 0, x, 0, 1, y, 0, 0, 1} }

func (m projection) apply(p point) point {
	w := m[6]*p.x + m[7]*p.y + m[8]
	return point{(m[0]*p.x + m[1]*p.y + m[2]) / w, (m[3]*p.x + m[4]*p.y + m[5]) / w}
}

// then returns the map that applies m first and n second.
func (m projection) then(n projection) (both projection) {
	for i := range both {
		for k := range 3 {
			both[i] += n[i/3*3+k] * m[3*k+i%3]
		}
	}
	return both
}

// inverse is the adjugate, since a projection's scale does not matter.
func (m projection) inverse() (back projection) {
	at := func(row, column int) float64 { return m[row%3*3+column%3] }
	for i := range back {
		row, column := i%3, i/3
		back[i] = at(row+1, column+1)*at(row+2, column+2) - at(row+1, column+2)*at(row+2, column+1)
	}
	return back
}

// quad is four corners, clockwise from the top left.
type quad [4]point

// projection maps the unit square onto the quad.
func (q quad) projection() projection {
	right, bottom := q[1].minus(q[2]), q[3].minus(q[2])
	skew := q[0].minus(q[1]).minus(q[3].minus(q[2]))
	g, h := skew.cross(bottom)/right.cross(bottom), right.cross(skew)/right.cross(bottom)
	return projection{
		q[1].x*(1+g) - q[0].x, q[3].x*(1+h) - q[0].x, q[0].x,
		q[1].y*(1+g) - q[0].y, q[3].y*(1+h) - q[0].y, q[0].y,
		g, h, 1,
	}
}

// sides returns the mean lengths of the quad's opposite sides.
func (q quad) sides() point {
	return point{
		(q[1].minus(q[0]).length() + q[2].minus(q[3]).length()) / 2,
		(q[3].minus(q[0]).length() + q[2].minus(q[1]).length()) / 2,
	}
}

func areaOf(corners []point) (area float64) {
	for i, corner := range corners {
		area += corner.cross(corners[(i+1)%len(corners)]) / 2
	}
	return area
}

// fit is a weighted least-squares line: y = offset + slope*x.
type fit struct{ weight, x, y, xx, xy float64 }

func (f *fit) add(p point, weight float64) {
	f.weight, f.x, f.y = f.weight+weight, f.x+weight*p.x, f.y+weight*p.y
	f.xx, f.xy = f.xx+weight*p.x*p.x, f.xy+weight*p.x*p.y
}

func (f *fit) line() (offset, slope float64) {
	slope = (f.weight*f.xy - f.x*f.y) / (f.weight*f.xx - f.x*f.x)
	return (f.y - slope*f.x) / f.weight, slope
}
