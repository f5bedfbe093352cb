package ocr

import (
	"cmp"
	"math"
	"slices"
)

// trace is a long thin line, followed through a picture in which it may slant or bend. Its points are in order
// along x; for an upright line x and y are exchanged.
type trace []point

// Lengths are in pixels at poseSide.
const (
	traceStep      = 16
	minLevelTrace  = 150
	minPlumbTrace  = 64
	maxTracesAtOne = 400
)

func (t trace) length() float64 { return t[len(t)-1].x - t[0].x }

// coarseness is how many pixels of the picture one of those in which it was followed stands for.
func (t trace) coarseness() float64 { return t.length() / float64(traceStep*(len(t)-1)) }

func (t trace) line() (offset, slope float64) {
	var f fit
	for _, p := range t {
		f.add(p, 1)
	}
	return f.line()
}

// nearest returns the point of the trace at x, or its nearer end.
func (t trace) nearest(x float64) point {
	i, _ := slices.BinarySearchFunc(t, x, func(p point, x float64) int { return cmp.Compare(p.x, x) })
	if i == 0 || i == len(t) {
		return t[min(i, len(t)-1)]
	}
	return point{x, t[i-1].y + (t[i].y-t[i-1].y)*(x-t[i-1].x)/(t[i].x-t[i-1].x)}
}

// follower is a line being followed.
type follower struct {
	points []point
	slope  float64
}

// follow returns the lines that run down a plane, with x and y exchanged.
func follow(dark plane, minLength float64) []trace {
	const maxGap, maxGapOnceLong, maxDrift = 4, 24, 1.3
	var found []trace
	var open []*follower
	finish := func(f *follower) {
		if t := f.smoothed(minLength); t != nil && len(found) < maxTracesAtOne {
			found = append(found, t)
		}
	}
	for y := range dark.height {
		at := float64(y) + 0.5
		ridges := ridgesOf(dark.row(y))
		taken := make([]bool, len(ridges))
		open = slices.DeleteFunc(open, func(f *follower) bool {
			last := f.points[len(f.points)-1]
			expected := last.y + f.slope*(at-last.x)
			if i, _ := slices.BinarySearch(ridges, expected-maxDrift); i < len(ridges) && !taken[i] &&
				ridges[i] < expected+maxDrift {
				f.points, taken[i] = append(f.points, point{at, ridges[i]}), true
				if n := len(f.points); n > traceStep {
					earlier := f.points[max(0, n-4*traceStep)]
					f.slope = (ridges[i] - earlier.y) / (at - earlier.x)
				}
			} else if gap := at - last.x; gap > maxGapOnceLong || gap > maxGap && len(f.points) < 3*traceStep {
				finish(f)
				return true
			}
			return false
		})
		for i, ridge := range ridges {
			if !taken[i] {
				open = append(open, &follower{points: []point{{at, ridge}}})
			}
		}
	}
	for _, f := range open {
		finish(f)
	}
	return found
}

// followText returns the lines of text that run down a plane. Seen small and blurred, they are lines like any other.
func followText(dark plane) []trace {
	const factor, along, gain = 4, 6, 3
	strong := newPlane(dark.width, dark.height) // which leaves out the grain of a desk
	for i, v := range dark.pix {
		if v >= faintInk {
			strong.pix[i] = v
		}
	}
	small := strong.shrunk(factor)
	blurred := newPlane(small.width, small.height)
	for i := range blurred.pix {
		sum := 0
		for dy := -along; dy <= along; dy++ {
			x, y := i%small.width, i/small.width+dy
			sum += int(small.at(x-1, y)) + int(small.at(x, y)) + int(small.at(x+1, y))
		}
		blurred.pix[i] = uint8(min(255, sum*gain/(3*(2*along+1))))
	}
	found := follow(blurred, 3*traceStep)
	for _, t := range found {
		for i, p := range t {
			t[i] = point{p.x * factor, p.y * factor}
		}
	}
	return found
}

// ridgesOf returns where thin lines cross a row, to a fraction of a pixel.
func ridgesOf(row []uint8) (found []float64) {
	const aside = 4
	for x := aside; x < len(row)-aside; x++ {
		v := row[x]
		if v < hairlineInk || v <= row[x-1] || v < row[x+1] || max(row[x-aside], row[x+aside]) > v/2 {
			continue
		}
		var weight, moment int
		for d := -2; d <= 2; d++ {
			weight, moment = weight+int(row[x+d]), moment+d*int(row[x+d])
		}
		found = append(found, float64(x)+0.5+float64(moment)/float64(weight))
	}
	return found
}

// smoothed returns nil for what is too short, broken or crooked to be a rule. The bars of a row of syllables are.
func (f *follower) smoothed(minLength float64) (t trace) {
	if length := trace(f.points).length(); length < minLength || float64(len(f.points)) < 0.8*length {
		return nil
	}
	for i, count := 0, len(f.points)/traceStep; i < count; i++ {
		var sum fit
		for _, p := range f.points[i*len(f.points)/count : (i+1)*len(f.points)/count] {
			sum.add(p, 1)
		}
		t = append(t, point{sum.x / sum.weight, sum.y / sum.weight})
	}
	kinks := 0.0
	for i := 1; i+1 < len(t); i++ {
		kinks += math.Abs(trace{t[i-1], t[i+1]}.nearest(t[i].x).y - t[i].y)
	}
	if kinks > 0.3*float64(len(t)) {
		return nil
	}
	return t
}

// meets counts the ends of the trace that touch one of some that run the other way.
func (t trace) meets(others []trace) (ends int) {
	const reach = 2 * traceStep
	for _, end := range []point{t[0], t[len(t)-1]} {
		touches := func(other trace) bool { return other.nearest(end.y).flipped().minus(end).length() < reach }
		if slices.ContainsFunc(others, touches) {
			ends++
		}
	}
	return ends
}

// tabled returns the traces that end on one that runs the other way. A table whose sides are open, as a ledger's are,
// may also have longer rules, which share an end with one of those close by.
func tabled(traces, others []trace) []trace {
	closed := slices.DeleteFunc(slices.Clone(traces), func(t trace) bool { return t.meets(others) == 0 })
	flush := func(a, b point) bool { return math.Abs(a.x-b.x) < traceStep/2 && math.Abs(a.y-b.y) < minLevelTrace }
	return slices.DeleteFunc(slices.Clone(traces), func(t trace) bool {
		return !slices.ContainsFunc(closed, func(c trace) bool {
			return flush(t[0], c[0]) || flush(t[len(t)-1], c[len(c)-1])
		})
	})
}

// inTables keeps the traces that are in one, if there are enough to go by.
func inTables(traces, others []trace) []trace {
	kept := tabled(traces, others)
	if len(kept) < 2 {
		return traces
	}
	return kept
}

// fan describes lines that meet in one far point: through the middle of the picture they have a slope, which
// changes by spread for each pixel across them.
type fan struct{ slope, spread float64 }

// fitFan finds the fan of traces about a middle. Where they say little it stays near the slope expected, from which
// it is thought to be about doubt away. Lines that do not belong, such as a desk's grain, count for little.
func fitFan(traces []trace, middle point, expected, doubt float64) fan {
	type sighting struct{ across, slope, noise float64 }
	var seen []sighting
	for _, t := range traces {
		offset, slope := t.line()
		seen = append(seen, sighting{offset + slope*middle.x - middle.y, slope, 0.0003 + 0.5*t.coarseness()/t.length()})
	}
	found := fan{slope: expected}
	for tolerance := 0.3; tolerance > 0.002; tolerance /= 2 {
		var f fit
		f.add(point{-middle.y, expected}, 1/(doubt*doubt))
		f.add(point{middle.y, expected}, 1/(doubt*doubt))
		for _, s := range seen {
			miss := (s.slope - found.slope - found.spread*s.across) / (tolerance + 2*s.noise)
			f.add(point{s.across, s.slope}, 1/(s.noise*s.noise*(1+miss*miss)*(1+miss*miss)))
		}
		found.slope, found.spread = f.line()
	}
	return found
}

// mapped returns the traces moved by m, and only those that it leaves level.
func mapped(traces []trace, m func(point) point) (moved []trace) {
	const maxSlope = 0.03
	for _, t := range traces {
		t = slices.Clone(t)
		for i := range t {
			t[i] = m(t[i])
		}
		if _, slope := t.line(); math.Abs(slope) < maxSlope && t.length() > 0 {
			moved = append(moved, t)
		}
	}
	return moved
}

// bend is how far a curled sheet's lines still stray from straight.
type bend struct {
	traces []trace
	means  []float64
}

// bendOf keeps the longer traces, and none if all are as good as straight.
func bendOf(traces []trace) (b bend) {
	const straight = 0.9
	longest, worst := 0.0, 0.0
	for _, t := range traces {
		longest = max(longest, t.length())
	}
	for _, t := range traces {
		if t.length() < longest/4 {
			continue
		}
		mean := 0.0
		for _, p := range t {
			mean += p.y / float64(len(t))
		}
		for _, p := range t {
			worst = max(worst, math.Abs(p.y-mean))
		}
		b.traces, b.means = append(b.traces, t), append(b.means, mean)
	}
	if worst < straight {
		return bend{}
	}
	return b
}

// at returns how far what belongs at p has strayed, going mostly by the nearest and longest lines.
func (b bend) at(p point) float64 {
	const near = 30
	sum, weights := 0.0, math.SmallestNonzeroFloat64
	for i, t := range b.traces {
		q, length := t.nearest(p.x), t.length()
		apart := (q.x-p.x)*(q.x-p.x) + (q.y-p.y)*(q.y-p.y) + near*near
		weight := length * length / (apart * apart)
		sum, weights = sum+weight*(q.y-b.means[i]), weights+weight
	}
	return sum / weights
}
