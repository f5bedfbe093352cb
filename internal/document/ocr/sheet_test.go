package ocr

import (
	"context"
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/document/pdfium"
	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/samples"
)

// struckPage is the page of the sample on which entries are cancelled.
const struckPage = 1

// samplePage returns a page of a made-up registry from its text layer, and a picture of it.
func samplePage(t *testing.T, index, shortSide int) (pdfpage.Page, *image.RGBA) {
	data, err := samples.Files.ReadFile("risky-villa.pdf")
	require.NoError(t, err)
	pages, err := pdfpage.Extract(t.Context(), data)
	require.NoError(t, err)
	picture, err := pdfium.Render(t.Context(), data, index, shortSide)
	require.NoError(t, err)
	return pages[index], picture
}

func withoutColour(picture *image.RGBA) *image.RGBA {
	grey, out := image.NewGray(picture.Rect), image.NewRGBA(picture.Rect)
	draw.Draw(grey, grey.Rect, picture, image.Point{}, draw.Src)
	draw.Draw(out, out.Rect, grey, image.Point{}, draw.Src)
	return out
}

// readSheet returns what one sheet makes of a page.
func readSheet(t *testing.T, page pdfpage.Page, sheet Sheet) pdfpage.Page {
	pages := []pdfpage.Page{page}
	_, err := Read(t.Context(), pages, func(context.Context, int) (Sheet, error) { return sheet, nil }, func(int) {})
	require.NoError(t, err)
	return pages[0]
}

// struckText returns the characters that a stroke runs through.
func struckText(page pdfpage.Page) (text string) {
	for _, g := range page.Glyphs {
		x := (g.Left + g.Right) / 2
		if g.Char != ' ' && g.Size < 20 && slices.ContainsFunc(page.Strokes, func(s pdfpage.Stroke) bool {
			return s.Y0 == s.Y1 && s.X0 < x && x < s.X1 && math.Abs(g.Baseline-3-s.Y0) < 2
		}) {
			text += string(g.Char)
		}
	}
	return text
}

func TestStrikesAreFoundInPixelsWithOrWithoutColour(t *testing.T) {
	page, picture := samplePage(t, struckPage, 1654)
	want := struckText(page)
	require.Contains(t, want, "근저당권설정")
	data, err := samples.Files.ReadFile("risky-villa.pdf")
	require.NoError(t, err)
	text, err := pdfium.Text(t.Context(), data, struckPage)
	require.NoError(t, err)
	for name, picture := range map[string]*image.RGBA{"colour": picture, "grey": withoutColour(picture)} {
		page.NeedsOCR = pdfpage.PartlyPicture
		found := readSheet(t, page, Sheet{Picture: picture, Text: text})
		assert.True(t, found.PixelStrokes)
		assert.Equal(t, want, struckText(found), name)
	}
}

func TestScannedPageIsReadCharacterForCharacter(t *testing.T) {
	page, picture := samplePage(t, struckPage, 1654)
	read := readSheet(t, pdfpage.Page{NeedsOCR: pdfpage.NoText}, Sheet{Picture: picture})

	right, all := 0, 0
	for _, want := range page.Glyphs {
		if want.Char == ' ' || want.Size > 20 {
			continue
		}
		all++
		for _, got := range read.Glyphs {
			if math.Abs(got.Left+got.Right-want.Left-want.Right) > 3 || math.Abs(got.Baseline-want.Baseline) > 2 {
				continue
			}
			if got.Char == want.Char {
				right++
			} else if want.Char >= '0' && want.Char <= '9' {
				assert.True(t, got.Unsure, "%c read as %c", want.Char, got.Char)
			}
		}
	}
	assert.Greater(t, float64(right)/float64(all), 0.97)
}

func TestNoiseAndBlankPaperYieldNoText(t *testing.T) {
	noise := image.NewRGBA(image.Rect(0, 0, 1240, 1754))
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix)
	blank := image.NewRGBA(image.Rect(0, 0, 3, 900))
	draw.Draw(blank, blank.Rect, image.White, image.Point{}, draw.Src)

	scan := pdfpage.Page{NeedsOCR: pdfpage.NoText}
	noisy, bare := readSheet(t, scan, Sheet{Picture: noise}), readSheet(t, scan, Sheet{Picture: blank})
	assert.Equal(t, pdfpage.NoText, noisy.NeedsOCR)
	assert.Empty(t, bare.NeedsOCR)
	assert.Empty(t, slices.Concat(noisy.Glyphs, bare.Glyphs))
}

func TestAnyPatchworkHasAPose(t *testing.T) {
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 0))
		picture := image.NewRGBA(image.Rect(0, 0, 1+random.IntN(900), 1+random.IntN(900)))
		for range random.IntN(40) {
			x, y := random.IntN(picture.Rect.Dx()), random.IntN(picture.Rect.Dy())
			patch := image.Rect(x, y, x+1<<random.IntN(11), y+1<<random.IntN(11))
			draw.Draw(picture, patch, image.NewUniform(color.Gray{uint8(255 - random.IntN(2)*random.IntN(256))}),
				image.Point{}, draw.Src)
		}
		size := Sheet{Picture: picture}.Pose().Apply(picture, 300).Rect.Size()
		assert.True(t, size.X <= 300 && size.Y <= 900, "seed %d: %v", seed, size)
	}
}

func TestAPanicOnOnePageFailsOnlyItsDocument(t *testing.T) {
	pages := slices.Repeat([]pdfpage.Page{{NeedsOCR: pdfpage.PartlyPicture}}, 6)
	_, err := Read(t.Context(), pages, func(context.Context, int) (Sheet, error) { panic("a fault") }, func(int) {})
	assert.ErrorContains(t, err, "a fault")
}
