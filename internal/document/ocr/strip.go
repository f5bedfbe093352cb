package ocr

import (
	"math"
	"slices"
)

// strip is glyphs set in one tidy line for Tesseract, and what it read there.
type strip struct {
	glyphs []glyph
	read   []guess
}

// guess is one character from Tesseract, with its confidence from 0 to 1.
type guess struct {
	char       rune
	confidence float64
}

// setting is one way to set a strip. Tesseract's mistakes depend on spacing and proportion, so a
// shape that reads the same in several settings is seldom wrong.
type setting struct {
	tracking float64 // the gap between glyphs, in ems
	stretch  float64 // of the width
	margin   int     // pixels above and below, which Tesseract scales along with the text
}

var settings = []setting{
	{tracking: 0.10, stretch: 1, margin: 2},
	{tracking: 0.16, stretch: 1.15, margin: 0},
	{tracking: 0.07, stretch: 0.92, margin: 5},
}

// stripLength is how many glyphs are enough to give a short word some context.
const stripLength = 16

// words cuts a line into pieces that keep some context round each glyph. Letter-spaced words stay whole.
func words(line []glyph) [][]glyph {
	const shortest, longest = 3, 9
	var found [][]glyph
	start := 0
	for i, g := range line {
		afterWord := g.spaced || i-start >= longest && line[i-1].shape.wide
		if afterWord && i-start >= shortest && len(line)-i >= 2 {
			found, start = append(found, line[start:i]), i
		}
	}
	return append(found, line[start:])
}

func sameShapes(a, b []glyph) bool {
	return slices.EqualFunc(a, b, func(g, h glyph) bool { return g.shape == h.shape })
}

// choose returns few words that between them show each shape as often as it is wanted. Tesseract's time goes by
// the glyph, so the words that are richest in wanted shapes come first.
func choose(words [][]glyph) (chosen [][]glyph) {
	const context = 1
	isWanted := func(g glyph) bool { return g.shape.wanted > 0 }
	// The same word set the same way would only be misread the same way, and count twice.
	seen := map[*shape][][]glyph{}
	for _, share := range []float64{1, 0.7, 0.5, 0} {
		for _, word := range words {
			first, last, count := slices.IndexFunc(word, isWanted), 0, 0
			for i, g := range word {
				if isWanted(g) {
					last, count = i, count+1
				}
			}
			if count == 0 || float64(count) < share*float64(len(word)) ||
				slices.ContainsFunc(seen[word[0].shape], func(other []glyph) bool { return sameShapes(word, other) }) {
				continue
			}
			seen[word[0].shape] = append(seen[word[0].shape], word)
			word = word[max(0, first-context):min(len(word), last+1+context)]
			for _, g := range word {
				g.shape.shown++
				g.shape.wanted--
			}
			chosen = append(chosen, word)
		}
	}
	return chosen
}

// pack joins words into strips.
func pack(words [][]glyph) []*strip {
	var strips []*strip
	for _, word := range words {
		if len(strips) == 0 || len(strips[len(strips)-1].glyphs) >= stripLength {
			strips = append(strips, &strip{})
		}
		last := strips[len(strips)-1]
		last.glyphs = append(last.glyphs, word...)
		last.glyphs[len(last.glyphs)-len(word)].spaced = true
	}
	return strips
}

// draw sets the strip from its shapes, with every wide gap closed to one space.
func (s *strip) draw(set setting) plane {
	const space = 0.3
	centres := make([]int, len(s.glyphs))
	x := 0.3
	for i, g := range s.glyphs {
		if i > 0 && g.spaced {
			x += space
		}
		centres[i] = int(math.Round((x - g.shape.left) * patchEm))
		x += g.shape.width() + set.tracking
	}
	out := newPlane(int((x+0.3)*patchEm), patchEm+4+2*set.margin)
	for i, g := range s.glyphs {
		left, top := centres[i]-patchSide/2, (out.height-patchSide)/2+int(math.Round(g.shape.drop*patchEm))
		for j, v := range g.shape.sharp {
			if x, y := left+j%patchSide, top+j/patchSide; x >= 0 && x < out.width && y >= 0 && y < out.height {
				out.pix[y*out.width+x] = max(out.pix[y*out.width+x], v)
			}
		}
	}
	stretched := newPlane(int(float64(out.width)*set.stretch), out.height)
	for i := range stretched.pix {
		stretched.pix[i] = out.sample(float64(i%stretched.width)/set.stretch, float64(i/stretched.width))
	}
	return stretched
}

// align pairs each glyph with the character that was read for it, or with none. A glyph is paired
// only if every best alignment agrees, so a dropped or doubled character casts no false votes.
func (s *strip) align() []guess {
	const gap = 10
	n, m := len(s.glyphs), len(s.read)
	costs := func(pair func(i, j int) int) [][]int {
		table := make([][]int, n+1)
		for i := range table {
			table[i] = make([]int, m+1)
			for j := range table[i] {
				if table[i][j] = gap * (i + j); i > 0 && j > 0 {
					table[i][j] = min(table[i-1][j]+gap, table[i][j-1]+gap, table[i-1][j-1]+pair(i-1, j-1))
				}
			}
		}
		return table
	}
	pair := func(i, j int) int { return s.glyphs[i].shape.mismatch(s.read[j].char) }
	before, after := costs(pair), costs(func(i, j int) int { return pair(n-1-i, m-1-j) })
	paired := make([]guess, n)
	for i, g := range s.glyphs {
		var options []guess
		for j := 0; j <= m; j++ {
			if before[i][j]+gap+after[n-1-i][m-j] == before[n][m] {
				options = append(options, guess{})
			}
			if j < m && before[i][j]+pair(i, j)+after[n-1-i][m-1-j] == before[n][m] {
				options = append(options, s.read[j])
			}
		}
		if g.shape.fits(options[0].char) &&
			!slices.ContainsFunc(options, func(o guess) bool { return o.char != options[0].char }) {
			paired[i] = options[0]
		}
	}
	return paired
}
