package recogniser

import (
	"bytes"
	"image"
	"image/draw"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/deedcheck/deedcheck/internal/testkit/needs"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

func loadFace(t testing.TB, path string, pixels float64) font.Face {
	data, err := os.ReadFile(path)
	if err != nil {
		needs.Missing(t, "the font "+path)
	}
	parsed, err := opentype.Parse(data)
	require.NoError(t, err)
	face, err := opentype.NewFace(parsed, &opentype.FaceOptions{Size: pixels, DPI: 72})
	require.NoError(t, err)
	return face
}

// printed sets a line in the font's own widths, and returns where its ink is.
func printed(face font.Face, text string) (*image.Alpha, image.Rectangle) {
	bounds, _ := font.BoundString(face, text)
	ink := image.Rect(bounds.Min.X.Floor(), bounds.Min.Y.Floor(), bounds.Max.X.Ceil(), bounds.Max.Y.Ceil())
	origin := image.Pt(8, 8).Sub(ink.Min)
	paper := image.NewAlpha(image.Rect(0, 0, ink.Dx()+16, ink.Dy()+16))
	(&font.Drawer{Dst: paper, Src: image.Opaque, Face: face, Dot: fixed.P(origin.X, origin.Y)}).DrawString(text)
	return paper, ink.Add(origin)
}

func textOf(chars []Char) (text string) {
	for i, c := range chars {
		if c.Spaced && i > 0 {
			text += " "
		}
		text += string(c.Char)
	}
	return text
}

func TestLinesInUnseenFontsAreRead(t *testing.T) {
	reader := NewReader(Trained())
	for _, path := range []string{specimen.UnBatang, specimen.UnDotum} {
		for _, pixels := range []float64{20, 42} {
			for _, text := range []string{"채권최고액 금348,000,000원", "가상빌라B동 제2층 제201호", "소유자 변혜윤 750912-*******"} {
				assert.Equal(t, text, textOf(reader.Read(NewLine(printed(loadFace(t, path, pixels), text)))), path)
			}
		}
	}
}

func TestAStrikeIsSeenAndReadThrough(t *testing.T) {
	const text = "근저당권설정2016년"
	paper, ink := printed(loadFace(t, specimen.UnBatang, 42), text)
	for _, struck := range []bool{false, true} {
		chars := NewReader(Trained()).Read(NewLine(paper, ink))
		assert.Equal(t, text, textOf(chars))
		for _, c := range chars {
			assert.Equal(t, struck, c.Struck > 0, string(c.Char))
		}
		draw.Draw(paper, image.Rect(ink.Min.X, 30, ink.Max.X, 32), image.Opaque, image.Point{}, draw.Src)
	}
}

// TestAWrongSyllableIsSeldomSure reads every syllable of KS X 1001, rare ones too, at the size of a screenshot's.
func TestAWrongSyllableIsSeldomSure(t *testing.T) {
	reader, face := NewReader(Trained()), loadFace(t, specimen.UnBatang, 18)
	right, sureButWrong := 0, 0
	for word := range slices.Chunk(Standard(), 10) {
		for _, c := range reader.Read(NewLine(printed(face, string(word)))) {
			if at := min(len(word)-1, (c.Ink.Min.X+c.Ink.Max.X-14)/2/18); word[at] == c.Char {
				right++
			} else if c.Chance >= Sure {
				sureButWrong++
			}
		}
	}
	t.Log(right, "right and", sureButWrong, "sure but wrong")
	assert.Greater(t, right, 2320)
	assert.Less(t, sureButWrong, 3)
}

func TestNoiseIsNeverSurelyText(t *testing.T) {
	reader := NewReader(Trained())
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 0))
		paper := image.NewAlpha(image.Rect(0, 0, 1+random.IntN(400), 1+random.IntN(60)))
		for i := range paper.Pix {
			paper.Pix[i] = uint8(random.IntN(256) * min(int(seed%3), 1))
		}
		for _, c := range reader.Read(NewLine(paper, paper.Rect)) {
			assert.False(t, IsSyllable(c.Char) && c.Chance >= Sure, "seed %d: %c", seed, c.Char)
		}
	}
}

func TestTheWeightsAreThoseOfTheseNetworks(t *testing.T) {
	assert.True(t, bytes.Equal(weights, Trained().Bytes()))
}
