package registry

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
)

// segment is an unbroken stretch of a horizontal or vertical line.
type segment struct {
	at, from, to float64
	// strikes is set on a horizontal segment that runs through a character.
	strikes bool
}

// track is the segments that lie on one line, in order and apart.
type track struct {
	at       float64
	segments []segment
}

// tracks are parallel and in order. Their spacing bounds how many fall in any range, so a lookup
// costs the same however many strokes a page draws.
type tracks []track

// traceStrokes joins the overlapping pieces in which lines are drawn. Strokes within slack of each other are one.
func traceStrokes(strokes []pdfpage.Stroke, slack float64) (horizontal, vertical tracks) {
	pieces := make([]segment, len(strokes))
	across, down := 0, len(pieces)
	for _, s := range strokes {
		switch {
		case !finite(s.X0 + s.X1 + s.Y0 + s.Y1):
		case s.X1-s.X0 >= s.Y1-s.Y0:
			pieces[across] = segment{at: (s.Y0 + s.Y1) / 2, from: s.X0, to: s.X1}
			across++
		default:
			down--
			pieces[down] = segment{at: (s.X0 + s.X1) / 2, from: s.Y0, to: s.Y1}
		}
	}
	return joinPieces(pieces[:across], slack), joinPieces(pieces[down:], slack)
}

func joinPieces(pieces []segment, slack float64) tracks {
	slices.SortFunc(pieces, func(a, b segment) int { return cmp.Compare(a.at, b.at) })
	var all tracks
	for len(pieces) > 0 {
		at, count := pieces[0].at, 1
		for count < len(pieces) && pieces[count].at-at <= slack {
			count++
		}
		group := pieces[:count]
		slices.SortFunc(group, func(a, b segment) int { return cmp.Compare(a.from, b.from) })
		joined := group[:1]
		for _, piece := range group[1:] {
			if last := &joined[len(joined)-1]; piece.from <= last.to+slack {
				last.to = max(last.to, piece.to)
			} else {
				joined = append(joined, piece)
			}
		}
		all, pieces = append(all, track{at, joined}), pieces[count:]
	}
	return all
}

// between returns the tracks from low to high.
func (ts tracks) between(low, high float64) tracks {
	ts = ts[sort.Search(len(ts), func(i int) bool { return ts[i].at >= low }):]
	return ts[:sort.Search(len(ts), func(i int) bool { return ts[i].at > high })]
}

// near returns the segment that comes within slack of position, or nil.
func (t track) near(position, slack float64) *segment {
	i := sort.Search(len(t.segments), func(i int) bool { return t.segments[i].to+slack >= position })
	if i == len(t.segments) || t.segments[i].from-slack > position {
		return nil
	}
	return &t.segments[i]
}

// cover returns how much of the stretch from low to high is drawn.
func (t track) cover(low, high float64) float64 {
	drawn := 0.0
	first := sort.Search(len(t.segments), func(i int) bool { return t.segments[i].to > low })
	for _, s := range t.segments[first:] {
		if s.from >= high {
			break
		}
		drawn += min(s.to, high) - max(s.from, low)
	}
	return drawn
}

// touch reports whether one of the tracks passes within slack of a point.
func (ts tracks) touch(at, position, slack float64) bool {
	return slices.ContainsFunc(ts.between(at-slack, at+slack), func(t track) bool {
		return t.near(position, slack) != nil
	})
}

// A strike lies about 0.3 of the type size above the baseline. Rules keep well clear of this range.
const strikeLow, strikeHigh = 0.1, 0.65

// markStrikes marks each glyph that a horizontal line runs through, and each such line. Colour
// plays no part, since copies may be black and white. Large type is never struck: a line through it is a rule.
func markStrikes(glyphs []glyph, horizontal tracks, large float64) {
	var crossing tracks
	for i := range glyphs {
		g := &glyphs[i]
		if i == 0 || g.baseline != glyphs[i-1].baseline || g.size != glyphs[i-1].size {
			crossing = horizontal.between(g.baseline-strikeHigh*g.size, g.baseline-strikeLow*g.size)
		}
		for _, t := range crossing {
			if s := t.near((g.left+g.right)/2, 0); s != nil && g.char != ' ' && g.size < large {
				s.strikes = true
				g.mark |= markStruck
			}
		}
	}
}

func finite(value float64) bool { return !math.IsNaN(value) && !math.IsInf(value, 0) }
