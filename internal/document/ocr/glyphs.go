package ocr

import (
	"context"
	"image"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/internal/document/recogniser"
)

// The height of the ink of a line of syllables and of a digit, and how far its middle is above the baseline, in ems.
const syllableHeight, digitHeight, middleToBaseline = 0.93, 0.7, 0.32

// read returns the glyphs of a sheet that has so many pixels to the point, and adds the strikes that it sees on them.
func (u *upright) read(ctx context.Context, found layout, scale float64) (glyphs []pdfpage.Glyph) {
	reader := recogniser.NewReader(recogniser.Trained())
	for _, stain := range found.stains {
		size := float64(found.height)
		glyphs = append(glyphs, pdfpage.Glyph{
			Char: utf8.RuneError, Unsure: true, Size: size,
			Left: float64(stain.Min.X), Right: float64(stain.Min.X) + size/2, Baseline: float64(stain.Min.Y) + size,
		})
	}
	var strikes []blot
	for _, line := range found.lines {
		if ctx.Err() != nil {
			return nil
		}
		// Scaled up to a line's height, a low mark would look like a letter.
		short := max(0, found.height*7/10-line.Dy()) / 2
		line.Min.Y, line.Max.Y = line.Min.Y-short, line.Max.Y+short
		chars := closeUp(reader.Read(recogniser.NewLine(u.dark.alpha(), line)))
		placed := set(chars, float64(found.height)/syllableHeight)
		if u.lettering.pix == nil {
			strikes = append(strikes, u.strikesOn(chars, placed)...)
		}
		glyphs = append(glyphs, placed...)
	}
	if u.lettering.pix == nil {
		u.strikes = strikes
	}
	u.mend(glyphs)
	for i := range glyphs {
		g := &glyphs[i]
		g.Left, g.Right, g.Baseline, g.Size = g.Left/scale, g.Right/scale, g.Baseline/scale, g.Size/scale
	}
	return glyphs
}

// closeUp joins what was read apart.
func closeUp(chars []recogniser.Char) []recogniser.Char {
	for i := 1; i+1 < len(chars); i++ {
		before, c, after := chars[i-1], &chars[i], &chars[i+1]
		switch {
		// A number's hyphen is narrow enough to seem to have spaces.
		case c.Char == '-' && unicode.IsDigit(before.Char) && strings.ContainsRune("0123456789*", after.Char) &&
			2*(after.Ink.Min.X-before.Ink.Max.X) < 3*before.Ink.Dy():
			c.Spaced, after.Spaced = false, false
		// In round gothic type, the 이 that ends a word is drawn as 01 is.
		case c.Char == '0' && after.Char == '1' && after.Chance < recogniser.Sure && !c.Spaced &&
			recogniser.IsSyllable(before.Char) && (i+2 == len(chars) || chars[i+2].Spaced):
			c.Char, c.Chance, c.Ink = '이', 0, c.Ink.Union(after.Ink)
			chars = slices.Delete(chars, i+1, i+2)
		}
	}
	return chars
}

// set gives a line's characters the size, baseline and advances that a text layer would, in pixels.
func set(chars []recogniser.Char, bodyEm float64) (glyphs []pdfpage.Glyph) {
	var em, middle, weights float64
	for _, c := range chars {
		height := float64(c.Ink.Dy())
		weight := height * height * height * height // the taller ones say most
		middle, weights = middle+weight*(float64(c.Ink.Min.Y)+height/2), weights+weight
		if recogniser.IsSyllable(c.Char) {
			em = max(em, height/syllableHeight)
		} else if unicode.IsDigit(c.Char) {
			em = max(em, height/digitHeight)
		}
	}
	// Ink tells size only roughly, and some syllables are low.
	if em < 1.2*bodyEm {
		em = bodyEm
	}
	for i, c := range chars {
		g := pdfpage.Glyph{Char: c.Char, Unsure: c.Chance < recogniser.Sure || c.Char == recogniser.Unknown, Size: em}
		centre, advance := float64(c.Ink.Min.X+c.Ink.Max.X)/2, em
		if c.Char < utf8.RuneSelf {
			advance /= 2
		}
		g.Left, g.Right, g.Baseline = centre-advance/2, centre+advance/2, middle/weights+middleToBaseline*em
		if i > 0 {
			last, meeting := &glyphs[len(glyphs)-1], float64(chars[i-1].Ink.Max.X+c.Ink.Min.X)/2
			if !c.Spaced || last.Right > g.Left {
				last.Right, g.Left = meeting, meeting
			}
			if c.Spaced {
				glyphs = append(glyphs,
					pdfpage.Glyph{Char: ' ', Left: last.Right, Right: g.Left, Baseline: g.Baseline, Size: em})
			}
		}
		glyphs = append(glyphs, g)
	}
	return glyphs
}

// strikesOn returns a bar for each stretch of struck words. A word's characters are judged together.
func (r ruling) strikesOn(chars []recogniser.Char, placed []pdfpage.Glyph) (strikes []blot) {
	const strongest, red = 8, 6 // in logarithms of the odds
	joins := false
	for len(chars) > 0 {
		count := 1
		for count < len(chars) && !chars[count].Spaced {
			count++
		}
		odds := 0.0
		for _, c := range chars[:count] {
			odds += min(max(c.Struck, -strongest), strongest)
			if slices.ContainsFunc(r.strikes, func(b blot) bool { return b.area.Overlaps(c.Ink) }) {
				odds += red
			}
		}
		if first := placed[0]; odds > 0 {
			y := int(first.Baseline - middleToBaseline*first.Size)
			bar := image.Rect(int(first.Left), y, int(placed[count-1].Right)+1, y+1)
			if joins {
				bar, strikes = bar.Union(strikes[len(strikes)-1].area), strikes[:len(strikes)-1]
			}
			strikes = append(strikes, blot{area: bar, pixels: bar.Dx(), rows: []image.Rectangle{bar}})
		}
		chars, placed, joins = chars[count:], placed[min(count+1, len(placed)):], odds > 0
	}
	return strikes
}

// mend settles what only its neighbours can tell of a character.
func (r ruling) mend(line []pdfpage.Glyph) {
	is := func(i int, set string) bool {
		return i >= 0 && i < len(line) && strings.ContainsRune(set, line[i].Char)
	}
	const digits, small = "0123456789", "abcdefghijklmnopqrstuvwxyz"
	for i := range line {
		if is(i, "Oo") && (is(i-1, digits) || is(i+1, digits)) {
			line[i].Char = '0'
		}
	}
	for i := range line {
		g := &line[i]
		switch {
		// A strike covers a hyphen completely, and ranks such as 1-1 depend on it.
		case is(i, " ") && is(i-1, digits) && is(i+1, digits+"*") && math.Abs(g.Right-g.Left-g.Size/2) < g.Size/5 &&
			slices.ContainsFunc(r.strikes, func(b blot) bool { return b.area.Overlaps(placeOf(*g, 1)) }):
			g.Char, g.Unsure = '-', true
		case is(i, "1") && (is(i-1, small) || is(i+1, small)) && !is(i-1, digits) && !is(i+1, digits):
			g.Char, g.Unsure = 'l', true
		// Blur takes the tail off a comma.
		case is(i, ".,") && afterComma.MatchString(charsOf(line[i+1:min(i+20, len(line))])):
			g.Char, g.Unsure = ',', false
		}
	}
}

// afterComma matches what follows a comma and never a full stop: the rest of a sum, or another rank.
var afterComma = regexp.MustCompile(`^(\d{3}([.,]\d{3})*원| ?[\d-]+번)`)

func charsOf(glyphs []pdfpage.Glyph) string {
	chars := make([]rune, len(glyphs))
	for i, g := range glyphs {
		chars[i] = g.Char
	}
	return string(chars)
}
