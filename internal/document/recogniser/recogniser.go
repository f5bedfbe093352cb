// Package recogniser reads a line of printed Korean, in serif or gothic type, at a fixed pitch or not.
//
// A line is scaled to one height and may be cut wherever it has little ink (line.go). One small network judges each
// such cut, and another names the ink between two (network.go), both from the directions of edges (features.go). The
// reading is the likeliest path through the cuts. The command in train makes the weights from free fonts.
package recogniser

import (
	"image"
	"math"
	"slices"
	"unicode"
	"unicode/utf8"
)

// Char is a character that was read.
type Char struct {
	Char rune
	// Ink is in pixels of the picture.
	Ink image.Rectangle
	// Spaced is set if it begins a word.
	Spaced bool
	// Chance is how likely it is to be right, against every other way to cut and name that ink.
	Chance float64
	// Struck is the logarithm of the odds that a line runs through it.
	Struck float64
}

// Sure is the least Chance of a character that need not be marked unsure.
const Sure = 0.9

// Reader reads one line at a time, and keeps its working space from one to the next.
type Reader struct {
	model         Model
	cutter, namer [][]float32
	features      []uint8
}

// NewReader returns a reader that uses a model.
func NewReader(m Model) *Reader {
	return &Reader{model: m, cutter: m.Cutter.Levels(), namer: m.Namer.Levels()}
}

// span is the ink between two cuts, taken for one character.
type span struct {
	naming
	from, to int
	ink      image.Rectangle
	// weight is the probability that it is one character, by both networks.
	weight float64
}

// Read returns a line's characters.
func (r *Reader) Read(l *Line) []Char {
	cuts := r.judge(l)
	spans := r.spans(l, cuts)
	// best is the likeliest way to each cut, and before and after sum all the ways to it and from it.
	last := len(cuts) - 1
	best, before, after := make([]float64, last+1), make([]float64, last+1), make([]float64, last+1)
	for i := range last {
		best[i+1], before[i+1], after[i] = math.Inf(-1), math.Inf(-1), math.Inf(-1)
	}
	way := make([]int, last+1)
	for i, s := range spans {
		before[s.to] = logSum(before[s.to], before[s.from]+math.Log(s.weight))
		if score := best[s.from] + math.Log(s.weight*s.share); score > best[s.to] {
			best[s.to], way[s.to] = score, i
		}
	}
	for _, s := range slices.Backward(spans) {
		after[s.from] = logSum(after[s.from], after[s.to]+math.Log(s.weight))
	}
	var chars []Char
	for at := last; at > 0; at = spans[way[at]].from {
		chosen := spans[way[at]]
		if chosen.char != Nothing {
			chars = append(chars, Char{Char: chosen.char, Ink: l.inPicture(chosen.ink), Struck: chosen.struck})
			// A cut a pixel away that gives the same character is no rival.
			middle := (chosen.ink.Min.X + chosen.ink.Max.X) / 2
			for _, s := range spans {
				if s.char == chosen.char && s.ink.Min.X <= middle && middle < s.ink.Max.X {
					chars[len(chars)-1].Chance += s.weight * s.share * math.Exp(before[s.from]+after[s.to]-before[last])
				}
			}
		}
		if cut := cuts[chosen.from]; len(chars) > 0 && cut[AtSpace] > cut[Between] {
			chars[len(chars)-1].Spaced = true
		}
	}
	slices.Reverse(chars)
	return chars
}

func logSum(a, b float64) float64 { return max(a, b) + math.Log1p(math.Exp(-math.Abs(a-b))) }

// judge returns the probabilities of what each cut is.
func (r *Reader) judge(l *Line) [][CutKinds]float32 {
	cuts := make([][CutKinds]float32, len(l.Cuts))
	for i, cut := range l.Cuts {
		if i == 0 || i == len(cuts)-1 || cut.To-cut.From > Height {
			cuts[i][AtSpace] = 1
		} else {
			r.features = l.CutFeatures(r.features[:0], i)
			copy(cuts[i][:], Softmax(r.model.Cutter.Run(r.cutter, r.features)))
		}
	}
	return cuts
}

// spans names the ink between each two cuts that may well be neighbours. They are in the order of their first cuts.
func (r *Reader) spans(l *Line, cuts [][CutKinds]float32) (spans []span) {
	const unlikely, latinPrior = 0.003, 0.05
	for from := range cuts {
		if cuts[from][Inside] > 1-unlikely {
			continue
		}
		uncut, found := 1.0, false
		for to := from + 1; to < len(cuts) && uncut > unlikely; to++ {
			if found && l.Cuts[to].From-l.Cuts[from].To > MaxWidth {
				break
			}
			inside := float64(cuts[to][Inside])
			if cuts[to][Inside] <= 1-unlikely {
				s := span{from: from, to: to, ink: l.Ink(from, to)}
				r.features = l.CharFeatures(r.features[:0], s.ink)
				s.naming = name(r.model.Namer.Run(r.namer, r.features))
				s.weight = uncut * (1 - inside) * s.whole
				// Two thin letters look like one syllable of round gothic type, which is far commoner: 0I and 이.
				if s.char < utf8.RuneSelf && unicode.IsLetter(s.char) {
					s.weight *= latinPrior
				}
				spans, found = append(spans, s), true
			}
			if uncut *= inside; !found {
				uncut = max(uncut, 2*unlikely)
			}
		}
	}
	return spans
}

func (l *Line) inPicture(ink image.Rectangle) image.Rectangle {
	at := func(origin float64, i int) int { return int(math.Round(origin + float64(i)*l.step)) }
	return image.Rect(at(l.originX, ink.Min.X), at(l.originY, ink.Min.Y), at(l.originX, ink.Max.X),
		at(l.originY, ink.Max.Y))
}
