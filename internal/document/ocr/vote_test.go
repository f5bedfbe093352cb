package ocr

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
)

// font makes up one distinct shape for each character that it is asked to print.
type font struct {
	shapeSet
	byChar map[rune]*shape
	strips []*strip
}

func (f *font) print(text string) []glyph {
	var line []glyph
	for _, char := range text {
		if f.byChar[char] == nil {
			s := &shape{
				tolerance: drawnTolerance,
				figure: &figure{
					mass: 1000, em: 42, left: -0.2, right: 0.2, top: -0.35, bottom: 0.35, wide: isSyllable(char),
				},
			}
			s.soft[len(f.all)] = 255
			if f.byChar == nil {
				f.byChar = map[rune]*shape{}
			}
			f.byChar[char], f.all = s, append(f.all, s)
		}
		f.byChar[char].sightings++
		line = append(line, glyph{shape: f.byChar[char]})
	}
	return line
}

// readAs records that Tesseract saw one text and answered another.
func (f *font) readAs(printed, read string) {
	s := &strip{glyphs: f.print(printed)}
	for _, g := range s.glyphs {
		g.shape.shown++
	}
	for _, char := range read {
		s.read = append(s.read, guess{char, 0.9})
	}
	f.strips = append(f.strips, s)
	f.count(f.strips)
}

func TestOneMisreadingIsOutvoted(t *testing.T) {
	var f font
	f.readAs("금380원", "금330원")
	f.readAs("8월8일", "8월8일")
	f.readAs("제8호", "제8호")
	assert.Equal(t, verdict{'8', true}, f.byChar['8'].verdict)
}

func TestDroppedCharacterCastsNoFalseVotes(t *testing.T) {
	var f font
	f.readAs("제1234호", "제134호")
	for _, digit := range "1234" {
		assert.Empty(t, f.byChar[digit].votes, "nothing says which digit was dropped")
	}
	f.readAs("1년3월4일", "1년3월4일")
	assert.Equal(t, verdict{'3', true}, f.byChar['3'].verdict, "now something does")
	assert.False(t, f.byChar['2'].sure)
}

func TestTwoShapesCannotBothBeOneDigit(t *testing.T) {
	var f font
	for range 3 {
		f.readAs("5월6일5일", "6월6일6일")
	}
	assert.False(t, f.byChar['5'].sure)
	assert.False(t, f.byChar['6'].sure)
	assert.True(t, f.byChar['월'].sure)
}

func TestALetterInACodeDoesNotUnsettleItsDigit(t *testing.T) {
	var f font
	f.print("4A")
	f.byChar['4'].beforeSyllable = 3
	for range 3 {
		f.readAs("4월4일4호AA", "4월4일4호44")
	}
	assert.True(t, f.byChar['4'].sure)
	assert.False(t, f.byChar['A'].sure)
}

func TestLostPunctuationIsRestored(t *testing.T) {
	for printed, want := range map[string]string{
		"금53.367.526원": "금53,367,526원", "199.347㎡": "199.347㎡", "5번가압류.8번압류": "5번가압류,8번압류",
		"7 1": "7-1", "700101 ***": "700101-***", "1층 2": "1층2",
	} {
		var line []glyph
		for i, char := range []rune(printed) {
			if char != ' ' {
				line = append(line, glyph{
					Glyph: pdfpage.Glyph{Left: 5 * float64(i), Right: 5 * float64(i+1), Size: 10},
					shape: &shape{figure: &figure{repaired: true}, verdict: verdict{char, true}},
				})
			}
		}
		got := ""
		for _, g := range appendLine(nil, line) {
			got += string(g.Char)
			assert.Equal(t, g.Char == '-', g.Unsure, "only a guess is unsure")
		}
		assert.Equal(t, want, got)
	}
}
