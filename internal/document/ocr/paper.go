package ocr

import (
	"bytes"
	"cmp"
	"image"
	"math"
	"slices"
)

// paperOutline is where the sheet lies in a picture, in cells of its backdrop.
type paperOutline struct {
	corners quad
	// whole is set if none of its sides is the picture's own.
	whole bool
}

// findPaper looks for an evenly lit quadrilateral with ink on it, whatever the colour around it. ink has a pixel
// for each cell. Strong edges are tried first, since a shadow makes a weak one across the sheet.
func (b backdrop) findPaper(ink plane) (paperOutline, bool) {
	steps := b.steps()
	// A viewer parts its pages by a band right across, which is thin enough to pass for ink but thicker than a rule.
	const gapInk, thinnestGap = 10, 4
	for y, thickness := 0, 0; y < ink.height; y++ {
		if thickness++; len(runs(ink.row(y), gapInk, ink.width*49/50)) == 0 {
			thickness = 0
		} else if thickness >= thinnestGap {
			copy(steps.row(y), bytes.Repeat([]byte{255}, steps.width))
		}
	}
	ink, inkAround := b.onPale(ink), 0
	for _, edge := range []uint8{60, 25, 10, 5} {
		region, inked := inkiestRegion(steps, edge, ink)
		inkAround = max(inkAround, inked)
		found, ok := fitPaper(region, ink.bounds())
		isSheet := ok && found.whole && found.isA4() && found.hasMargins(ink)
		if isSheet && 2*inked > inkAround || ok && 20*inked > 19*inkAround {
			return found, true
		}
	}
	return paperOutline{}, false
}

// onPale leaves out the ink where no paper could be so dark. A desk's grain may be more than all of a last page's text.
func (b backdrop) onPale(ink plane) plane {
	blue := b.channels[2] // in which wood is darkest
	kept, darkest := ink.cloned(), int(slices.Max(blue.pix))*2/5
	for i := range kept.pix {
		if int(blue.at(i%ink.width, i/ink.width)) < darkest {
			kept.pix[i] = 0
		}
	}
	return kept
}

// isA4 allows for a camera held 35 degrees aslant.
func (p paperOutline) isA4() bool {
	sides := p.corners.sides()
	return math.Abs(math.Abs(math.Log(sides.y/sides.x))-math.Log(math.Sqrt2)) < 0.2
}

// hasMargins tells a sheet from a shadow of the same shape, whose sides run through the text.
func (p paperOutline) hasMargins(ink plane) bool {
	const inset, samples = 0.01, 400
	toPicture, inked := p.corners.projection(), 0
	for i := range samples {
		along := (float64(i) + 0.5) / samples
		for _, at := range []point{{along, inset}, {along, 1 - inset}, {inset, along}, {1 - inset, along}} {
			if at = toPicture.apply(at); ink.at(int(at.x), int(at.y)) >= hairlineInk {
				inked++
			}
		}
	}
	return inked < samples/50
}

// steps returns how sharply the backdrop changes at each cell, in 256ths of its brightness.
func (b backdrop) steps() plane {
	const reach, dim = 2, 40
	width, height := b.channels[0].width, b.channels[0].height
	steps := newPlane(width, height)
	step := func(a, b uint8) uint8 { return uint8(abs(int(a)-int(b)) * 255 / (int(max(a, b)) + dim)) }
	for _, channel := range b.channels {
		for y := range height {
			row, above, below := channel.row(y), channel.row(max(0, y-reach)), channel.row(min(height-1, y+reach))
			for x, most := range steps.row(y) {
				steps.pix[y*width+x] = max(most, step(above[x], below[x]),
					step(row[max(0, x-reach)], row[min(width-1, x+reach)]))
			}
		}
	}
	return steps
}

// inkiestRegion returns the region with no edge inside it that has the most ink near the middle, and all of its ink.
func inkiestRegion(steps plane, edge uint8, ink plane) (best blot, inked int) {
	even := newPlane(steps.width, steps.height)
	for i, step := range steps.pix {
		if step < edge {
			even.pix[i] = 1
		}
	}
	middle, most := ink.bounds().Inset(min(ink.width, ink.height)/5), 0
	for _, region := range blots(even, func(row []uint8) []run { return runs(row, 1, 1) }) {
		all, central := 0, 0
		for _, row := range region.rows {
			for x := row.Min.X; x < row.Max.X; x++ {
				if ink.at(x, row.Min.Y) >= faintInk {
					if all++; image.Pt(x, row.Min.Y).In(middle) {
						central++
					}
				}
			}
		}
		if score := 4*central + all; score > most {
			best, inked, most = region, all, score
		}
	}
	return best, inked
}

// fitPaper reports false unless the region is a quadrilateral that is smaller than the frame.
func fitPaper(region blot, frame image.Rectangle) (paperOutline, bool) {
	all := float64(frame.Dx() * frame.Dy())
	if float64(region.pixels) < 0.04*all {
		return paperOutline{}, false
	}
	var rim []point
	for _, row := range region.rows {
		for _, y := range []int{row.Min.Y, row.Max.Y} {
			rim = append(rim, point{float64(row.Min.X), float64(y)}, point{float64(row.Max.X), float64(y)})
		}
	}
	hull := hullOf(rim)
	found := paperOutline{corners: largestQuad(hull).fittedTo(hull), whole: true}
	area := areaOf(found.corners[:])
	for i, corner := range found.corners {
		next := found.corners[(i+1)%4]
		found.whole = found.whole && image.Pt(int(corner.x+next.x)/2, int(corner.y+next.y)/2).In(frame.Inset(2))
	}
	return found, area < 0.96*all && math.Abs(area-areaOf(hull)) < 0.04*area && float64(region.pixels) > 0.6*area
}

// hullOf returns the convex hull, clockwise.
func hullOf(points []point) []point {
	slices.SortFunc(points, func(a, b point) int { return cmp.Or(cmp.Compare(a.x, b.x), cmp.Compare(a.y, b.y)) })
	var hull []point
	for range 2 {
		start := len(hull)
		for _, p := range points {
			for n := len(hull); n >= start+2 && hull[n-1].minus(hull[n-2]).cross(p.minus(hull[n-2])) <= 0; n-- {
				hull = hull[:n-1]
			}
			hull = append(hull, p)
		}
		hull = hull[:len(hull)-1]
		slices.Reverse(points)
	}
	return hull
}

// largestQuad starts from the points furthest into each corner of the picture, and moves each while that gains area.
func largestQuad(hull []point) (q quad) {
	for i, towards := range (quad{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}) {
		q[i] = slices.MaxFunc(hull, func(a, b point) int {
			return cmp.Compare(a.x*towards.x+a.y*towards.y, b.x*towards.x+b.y*towards.y)
		})
	}
	for i := range 3 * len(q) {
		diagonal := q[(i+1)%4].minus(q[(i+3)%4])
		q[i%4] = slices.MaxFunc(hull, func(a, b point) int { return cmp.Compare(a.cross(diagonal), b.cross(diagonal)) })
	}
	return q
}

// fittedTo lays each side along the middle of the hull beside it, so that a corner that is rounded, folded or out of
// the picture is restored.
func (q quad) fittedTo(hull []point) (fitted quad) {
	var sides [4][2]point
	for i, from := range q {
		along := q[(i+1)%4].minus(from)
		for j, share := range []float64{0.25, 0.75} {
			// The hull is met by going straight out from the side.
			start := point{from.x + share*along.x, from.y + share*along.y}
			out, nearest := point{along.y, -along.x}, math.Inf(1)
			for k, corner := range hull {
				if edge := hull[(k+1)%len(hull)].minus(corner); out.cross(edge) > 0 {
					nearest = min(nearest, corner.minus(start).cross(edge)/out.cross(edge))
				}
			}
			sides[i][j] = point{start.x + nearest*out.x, start.y + nearest*out.y}
		}
	}
	for i, side := range sides {
		before := sides[(i+3)%4]
		along, other := side[1].minus(side[0]), before[1].minus(before[0])
		share := before[0].minus(side[0]).cross(other) / along.cross(other)
		fitted[i] = point{side[0].x + share*along.x, side[0].y + share*along.y}
	}
	return fitted
}
