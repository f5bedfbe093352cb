package ocr

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// tally is the readings of a shape as one character.
type tally struct {
	count  int
	weight float64
}

// verdict is what a shape is taken for.
type verdict struct {
	char rune
	sure bool
}

func isSyllable(r rune) bool { return r >= '가' && r <= '힣' }

// fits reports whether a character could have this shape's size.
func (s *shape) fits(char rune) bool {
	switch height := s.height(); {
	case isSyllable(char):
		return s.wide
	case s.wide:
		return char >= 0x2460 && char <= 0x25ff // circled numbers and ○
	case char >= '0' && char <= '9', char >= 'A' && char <= 'Z':
		return height > 0.55
	case strings.ContainsRune("()[]/【】", char):
		return height > 0.65
	case strings.ContainsRune(".,-*·'\"~", char):
		return height < 0.55
	}
	return char >= 'a' && char <= 'z' || strings.ContainsRune(":;%+=&#@", char)
}

// mismatch is the cost of pairing the shape with a character, against 10 for pairing it with none.
func (s *shape) mismatch(char rune) int {
	switch {
	case char == s.char:
		return 0
	case !s.fits(char):
		return 13
	case s.sure:
		return 8
	}
	return 5
}

// count settles every shape from all that has been read. Each round aligns the strips with the
// verdicts of the last, which places characters that width alone could not.
func (set *shapeSet) count(strips []*strip) {
	const rounds = 3
	for range rounds {
		for _, s := range set.all {
			s.votes = map[rune]tally{}
		}
		for _, strip := range strips {
			for i, g := range strip.align() {
				if votes := strip.glyphs[i].shape.votes; g.char != 0 {
					votes[g.char] = tally{votes[g.char].count + 1, votes[g.char].weight + g.confidence}
				}
			}
		}
		for _, s := range set.all {
			s.verdict = s.judge()
		}
	}
	set.challenge()
}

// nameByResemblance names each unsettled shape after the settled one that it most resembles. Noise splits one
// glyph of a scan into several shapes, and the rare ones are read worst. It is sure only if Tesseract
// too has read the shape that way.
func (set *shapeSet) nameByResemblance() {
	models := slices.DeleteFunc(slices.Clone(set.all), func(s *shape) bool { return !s.sure || s.sightings < 3 })
	for _, s := range set.all {
		if s.sure {
			continue
		}
		least := s.tolerance * 3 / 2
		for _, model := range models {
			if d := model.distance(s.figure, least); d < least {
				least, s.verdict = d, verdict{model.char, s.votes[model.char].count > 0}
			}
		}
	}
}

// challenge withdraws the certainty of a shape that claims the same character as a commoner shape of
// the same size and weight, yet looks different. The font has one glyph for each character, so this
// is a misreading: often of a letter or a rare syllable that Tesseract has no name for.
func (set *shapeSet) challenge() {
	type claim struct {
		char     rune
		repaired bool
	}
	commonest := map[claim]*shape{}
	for _, s := range set.all {
		if rival := commonest[claim{s.char, s.repaired}]; s.sure && (rival == nil || s.sightings > rival.sightings) {
			commonest[claim{s.char, s.repaired}] = s
		}
	}
	for _, s := range set.all {
		rival := commonest[claim{s.char, s.repaired}]
		if !s.sure || s.symbol() != 0 || !s.isSetLike(rival.figure) ||
			s.difference(rival.figure, 2*s.tolerance) < 2*s.tolerance {
			continue
		}
		// All ten digits are common, so of two common claimants either may be the wrong one, unless one is
		// never in a date or a sum, like the letters of an issued copy's code.
		isLetter := s.beforeSyllable == 0 && rival.beforeSyllable >= 3
		s.sure, rival.sure = false, rival.sure && (s.wide || isLetter || 10*s.sightings < rival.sightings)
	}
}

// quorum is how often a shape is read if it is printed that often. Digits decide sums, so they get more.
func (s *shape) quorum() int {
	if s.wide {
		return 2
	}
	return 4
}

// judge is sure of a character that was read with confidence and little dissent, and for a digit more than once.
func (s *shape) judge() verdict {
	if symbol := s.symbol(); symbol != 0 {
		return verdict{symbol, true}
	}
	best, total := utf8.RuneError, 0.0
	for char, t := range s.votes {
		total += t.weight
		if lead := t.weight - s.votes[best].weight; lead > 0 || lead == 0 && char < best {
			best = char
		}
	}
	lead := s.votes[best]
	confident := lead.weight >= 1.5 || s.wide && s.shown == 1 && lead.weight >= 0.92
	sure := confident && lead.weight >= 0.7*total && 3*lead.count >= s.shown
	if (!sure || lead.weight < 0.85*float64(s.shown)) && s.afterDigit == s.sightings && s.isSquareMetre() {
		return verdict{'㎡', true}
	}
	return verdict{best, sure}
}
