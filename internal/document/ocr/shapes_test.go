package ocr

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
)

// drawn returns the figure of a half-width glyph made of bars, at an em of 42 pixels.
func drawn(bars ...image.Rectangle) *figure {
	sheet := newPlane(60, 60)
	var ink image.Rectangle
	for _, bar := range bars {
		ink = ink.Union(bar)
		for y := bar.Min.Y; y < bar.Max.Y; y++ {
			for x := bar.Min.X; x < bar.Max.X; x++ {
				sheet.row(y)[x] = 255
			}
		}
	}
	return figureOf(sheet, slot{ink: ink, em: 42}, 30)
}

func TestABoldThreeIsNotABannersBracket(t *testing.T) {
	top, bottom, stem := image.Rect(20, 14, 38, 19), image.Rect(20, 41, 38, 46), image.Rect(31, 14, 38, 46)
	waist := image.Rect(26, 28, 38, 32)
	assert.Equal(t, '】', drawn(top, bottom, stem).symbol())
	assert.Zero(t, drawn(top, bottom, stem, waist).symbol(), "it is left to Tesseract")
}
