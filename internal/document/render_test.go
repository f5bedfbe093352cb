package document_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font/sfnt"

	"github.com/deedcheck/deedcheck/internal/document"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/report"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

func render(t *testing.T, data []byte, page, width int) image.Image {
	return renderIn(t, nil, data, page, width)
}

func renderIn(t *testing.T, spare *sfnt.Font, data []byte, page, width int) image.Image {
	encoded, err := document.RenderPage(t.Context(), data, page, width, spare)
	require.NoError(t, err)
	picture, err := png.Decode(bytes.NewReader(encoded))
	require.NoError(t, err)
	return picture
}

// assertRuledAt checks that a rule runs along the top of a box from end to end.
func assertRuledAt(t *testing.T, picture image.Image, box registry.Box) {
	t.Helper()
	width, height := float64(picture.Bounds().Dx()), float64(picture.Bounds().Dy())
	for _, along := range []float64{0.02, 0.3, 0.98} {
		darkest := uint8(255)
		for dy := -2; dy <= 2; dy++ {
			at := picture.At(int((box.X+along*box.Width)*width), int(box.Y*height)+dy)
			darkest = min(darkest, color.GrayModel.Convert(at).(color.Gray).Y)
		}
		assert.Less(t, darkest, uint8(200), "%v of the way along", along)
	}
}

func TestBoxesFitTheRenderedPageHoweverItWasTurned(t *testing.T) {
	original := villa(t)
	entries := readOne(t, original).Entries
	entry := entries[len(entries)-1]

	t.Run("as downloaded", func(t *testing.T) {
		picture := render(t, original, entry.Page, 900)
		assert.Equal(t, 900, picture.Bounds().Dx())
		assertRuledAt(t, picture, entry.Box)
	})
	t.Run("text displayed sideways", func(t *testing.T) {
		assertRuledAt(t, render(t, through(t, original, "qpdf", []string{"--rotate=+90"}, "-"), entry.Page, 900),
			entry.Box)
	})
	t.Run("outlines displayed sideways", func(t *testing.T) {
		assertRuledAt(t, render(t, through(t, outlined(t, original), "qpdf", []string{"--rotate=+270"}, "-"),
			entry.Page, 900), entry.Box)
	})
	t.Run("a crooked scan upside down", func(t *testing.T) {
		if testing.Short() {
			t.Skip("turns whole pages")
		}
		scan, err := scanner(150, 2, 2, false)(0).Take(t.Context(), original, entry.Page-1)
		require.NoError(t, err)
		assertRuledAt(t, render(t, scan, 1, 900), entry.Box)
	})
}

func TestRenderingIsBounded(t *testing.T) {
	for _, page := range []int{-1, 0, 5} {
		for _, data := range [][]byte{villa(t), blankPNG(t, 800, 1100)} {
			_, err := document.RenderPage(t.Context(), data, page, 600, nil)
			assert.ErrorIs(t, err, document.ErrNoSuchPage)
		}
	}
	assert.Equal(t, document.MinRenderWidth, render(t, villa(t), 1, -5).Bounds().Dx())
	assert.Equal(t, document.MaxRenderWidth, render(t, villa(t), 1, 1<<30).Bounds().Dx())
}

// inkIn is the share of a box that is dark, leaving out any rule along its edges.
func inkIn(picture image.Image, box registry.Box) float64 {
	width, height := float64(picture.Bounds().Dx()), float64(picture.Bounds().Dy())
	area := image.Rect(int(box.X*width), int(box.Y*height), int((box.X+box.Width)*width),
		int((box.Y+box.Height)*height)).Inset(3)
	dark := 0
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if color.GrayModel.Convert(picture.At(x, y)).(color.Gray).Y < 128 {
				dark++
			}
		}
	}
	return float64(dark) / float64(area.Dx()*area.Dy())
}

func TestHangulIsDrawnOnceWhetherOrNotTheFileHasItsFont(t *testing.T) {
	printer, err := report.NewPrinter(needs.KoreanFont(t))
	require.NoError(t, err)
	lettered := func(data []byte) image.Image { return renderIn(t, printer.Font(), data, 1, 1200) }
	bare := specimen.RiskyVilla().PDF()
	heading := readOne(t, bare).Places[registry.AddressPrinted].Box
	assert.Greater(t, inkIn(lettered(bare), heading), inkIn(render(t, bare, 1, 1200), heading)+0.03)
	assert.Equal(t, render(t, villa(t), 1, 1200), lettered(villa(t)))
}
