package ocr

import (
	"image"
	"math"
	"slices"
)

// Pose says where each point of an upright, flat page lies in a picture of it.
type Pose struct {
	// size is the upright page's, in pixels at poseSide.
	size point
	// toLevel maps the upright page to the page with its lines level, on which its bends are measured, and toPicture
	// that to fractions of the picture's sides.
	toLevel, toPicture projection
	level, plumb       bend
}

const (
	// poseSide is the pixels along the short side of the picture in which a pose is found.
	poseSide = 1240
	// faintInk is the least darkness that counts when the pose is found. The watermark has 42.
	faintInk = 56
	// maxAspect bounds the pixels spent on a long strip.
	maxAspect = 2.4
)

// Turned returns the pose of a page that fills its picture, and needs so many clockwise quarter turns.
func Turned(picture image.Point, turns int) Pose {
	return framed(quad{{0, 0}, {1, 0}, {1, 1}, {0, 1}}, point{float64(picture.X), float64(picture.Y)}).turned(turns)
}

// framed returns the pose of a page with some corners, in fractions of its picture, and sides in some proportion.
func framed(corners quad, sides point) Pose {
	scale := poseSide / max(min(sides.x, sides.y), max(sides.x, sides.y)/maxAspect)
	size := point{sides.x * scale, sides.y * scale}
	return Pose{size: size, toLevel: scaling(1, 1), toPicture: scaling(1/size.x, 1/size.y).then(corners.projection())}
}

func (p Pose) turned(turns int) Pose {
	for range turns {
		p.toLevel, p.size = projection{0, 1, 0, -1, 0, p.size.y, 0, 0, 1}.then(p.toLevel), p.size.flipped()
	}
	return p
}

// source returns where a point of the upright page is, in fractions of the picture.
func (p Pose) source(at point) point {
	at = p.toLevel.apply(at)
	return p.toPicture.apply(point{at.x + p.plumb.at(at.flipped()), at.y + p.level.at(at)})
}

// findPose takes the page's outline from the edges of the paper, if they show, and then has its rules correct that.
func findPose(dark plane, around backdrop) Pose {
	pose := Turned(dark.bounds().Size(), 0)
	sheet, onPaper := around.findPaper(dark.shrunk(around.cell))
	if onPaper {
		pose = sheet.pose(float64(dark.width)/float64(around.cell), float64(dark.height)/float64(around.cell))
	}
	// The corners of a whole sheet are seldom off by much.
	doubt := 0.1
	if onPaper && sheet.whole {
		doubt = 0.005
	}
	pose, rows, columns := pose.levelled(pose.straighten(dark, poseSide), doubt)
	turns := findTurns(pose.straighten(dark, poseSide))
	if turns%2 == 1 {
		rows, columns = columns, rows
	}
	if pose = pose.turned(turns); onPaper && sheet.whole && sheet.isA4() {
		return pose
	}
	return pose.closedIn(rows, columns, turns%2 == 1)
}

// pose is for a picture that has so many cells across and down.
func (p paperOutline) pose(across, down float64) Pose {
	sides, corners := p.corners.sides(), p.corners
	// Perspective hides a sheet's proportions, but one that is whole is A4.
	if p.whole && p.isA4() && sides.x < sides.y {
		sides.y = sides.x * math.Sqrt2
	} else if p.whole && p.isA4() {
		sides.x = sides.y * math.Sqrt2
	}
	for i, corner := range corners {
		corners[i] = point{corner.x / across, corner.y / down}
	}
	return framed(corners, sides)
}

// levelled returns the pose in which the lines of a view in this one are level and plumb, and those lines,
// which may be of text too.
func (p Pose) levelled(view plane, doubt float64) (_ Pose, rows, columns []trace) {
	turned := view.transposed()
	level, plumb := follow(turned, minLevelTrace), follow(view, minPlumbTrace)
	level, plumb = inTables(level, plumb), inTables(plumb, level)
	rows, columns = level, plumb
	// A small table says little of the foot of the page, and the last page may have none.
	if bare := len(level) < 3 && len(plumb) < 3; bare || doubt > 0.01 {
		rows, columns = slices.Concat(level, followText(turned)), slices.Concat(plumb, followText(view))
		if bare {
			level, plumb = rows, columns
		}
	}
	middle := point{p.size.x / 2, p.size.y / 2}
	across := fitFan(rows, middle, 0, doubt)
	down := fitFan(columns, middle.flipped(), -across.slope, doubt)
	across = fitFan(rows, middle, -down.slope, doubt)
	// The first two columns are the points in which the two fans meet.
	// What leans away also looks shorter, by as much as it would through a phone's main lens.
	lens := 0.8 * max(p.size.x, p.size.y)
	a := math.Hypot(math.Hypot(1, across.slope), lens*across.spread)
	d := math.Hypot(math.Hypot(1, down.slope), lens*down.spread)
	back := shift(-middle.x, -middle.y).then(projection{
		1 / a, down.slope / d, 0, across.slope / a, 1 / d, 0, -across.spread / a, -down.spread / d, 1,
	}).then(shift(middle.x, middle.y))
	// Less than a pixel is not worth blurring the page for, and half the page is no sheet's perspective.
	moved := 0.0
	for _, corner := range (quad{{}, {p.size.x, 0}, p.size, {0, p.size.y}}) {
		moved = max(moved, back.apply(corner).minus(corner).length())
	}
	if !(moved > 0.8 && moved < poseSide) {
		back = scaling(1, 1)
	}
	forward := back.inverse()
	flipped := func(at point) point { return forward.apply(at.flipped()).flipped() }
	p.toPicture = back.then(p.toPicture)
	p.level, p.plumb = bendOf(mapped(level, forward.apply)), bendOf(mapped(plumb, flipped))
	return p, mapped(rows, forward.apply), mapped(columns, flipped)
}

// closedIn sizes a page whose edges do not show by its tables, which span all but its margins. rows are the
// traces that are level once it is upright; sideways says that they were found as plumb ones.
func (p Pose) closedIn(rows, columns []trace, sideways bool) Pose {
	const tableShare = 549.4 / 595
	upright := p.toLevel.inverse()
	left, right, top, bottom := p.size.x, 0.0, p.size.y, 0.0
	ends := func(row trace) (a, b point) {
		if a, b = row[0], row[len(row)-1]; sideways {
			a, b = a.flipped(), b.flipped()
		}
		return upright.apply(a), upright.apply(b)
	}
	table := tabled(rows, columns)
	if len(table) < 3 {
		return p
	}
	for _, row := range table {
		a, b := ends(row)
		left, right, top, bottom = min(left, a.x, b.x), max(right, a.x, b.x), min(top, a.y), max(bottom, a.y)
	}
	// A contract's text may be wider than its table. What is above that may be a viewer's own.
	for _, row := range rows {
		if a, b := ends(row); a.y > top && min(a.x, b.x) < right && max(a.x, b.x) > left {
			left, right, bottom = min(left, a.x, b.x), max(right, a.x, b.x), max(bottom, a.y)
		}
	}
	width := (right - left + traceStep) / tableShare // a trace stops half a step short of each end
	if width < 0.25*p.size.x || width > 0.93*p.size.x && p.size.x < p.size.y {
		return p
	}
	// The page reaches no further above its tables than its title does, nor below them than its own length.
	top, bottom = max(0, min(top-0.45*width, bottom-1.3*width)), min(p.size.y, top+1.35*width)
	scale := width / poseSide
	p.toLevel = scaling(scale, scale).then(shift((left+right-width)/2, top)).then(p.toLevel)
	p.size = point{poseSide, min(max(bottom-top, width/maxAspect)/scale, maxAspect*poseSide)}
	return p
}

// pixels returns the size of the upright page where its short side would be so many.
func (p Pose) pixels(side int) image.Point {
	scale := float64(side) / poseSide
	return image.Pt(max(1, int(math.Round(p.size.x*scale))), max(1, int(math.Round(p.size.y*scale))))
}

// span returns how many pixels of a picture of some size lie across the page where there are fewest.
func (p Pose) span(picture image.Point) float64 {
	var spans []float64
	for _, y := range []float64{0.1 * p.size.y, 0.9 * p.size.y} {
		across := p.source(point{p.size.x, y}).minus(p.source(point{0, y}))
		spans = append(spans, point{across.x * float64(picture.X), across.y * float64(picture.Y)}.length())
	}
	return slices.Min(spans)
}
