package pdfium

import (
	"bytes"
	"compress/zlib"
	"context"
	"fmt"
	"image"
	"image/color"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/testkit/needs"
)

// onePage returns an A4 page with no cross-reference table, which PDFium has to rebuild. /Form draws form.
func onePage(pageKeys, streamKeys, content, form string) []byte {
	return fmt.Appendf(nil, `%%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Count 1/Kids[3 0 R]>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R %s
/Resources<</XObject<</Form 5 0 R>>/ExtGState<</Half<</ca 0.5/BM/Multiply>>>>>>>> endobj
4 0 obj <</Length %d %s>> stream
%s
endstream endobj
5 0 obj <</Subtype/Form/BBox[0 0 595 842]/Matrix[1 0 0 1 100 0]/Length %d>> stream
%s
endstream endobj
trailer <</Root 1 0 R>>
%%%%EOF`, pageKeys, len(content), streamKeys, content, len(form), form)
}

func drawing(content string) []byte { return onePage("", "", content, "") }

// endless takes minutes to draw.
var endless = drawing("/Half gs " + strings.Repeat("0 0 m 595 1 l 595 842 l 1 842 l f ", 50_000))

func TestResaveRebuildsTheCrossReferences(t *testing.T) {
	broken := drawing("100 700 m 300 700 l S")
	saved, encrypted, err := Resave(t.Context(), broken, "", 1<<20)
	require.NoError(t, err)
	assert.False(t, encrypted)
	assert.Contains(t, string(saved), "startxref")

	_, _, err = Resave(t.Context(), broken, "", 100)
	assert.ErrorIs(t, err, ErrTooCostly)
	_, _, err = Resave(t.Context(), []byte("%PDF-1.4 and no more"), "", 1<<20)
	assert.ErrorIs(t, err, ErrDamaged)
}

func TestRenderLaysATranslucentPageOnWhite(t *testing.T) {
	picture, err := Render(t.Context(), drawing("/Half gs 0 0 100 842 re f"), 0, 595)
	require.NoError(t, err)
	assert.Equal(t, image.Pt(595, 842), picture.Rect.Size())
	assert.InDelta(t, 128, picture.RGBAAt(50, 50).R, 2)
	assert.Equal(t, color.RGBA{255, 255, 255, 255}, picture.RGBAAt(300, 50))

	for _, index := range []int{-1, 1} {
		_, err = Render(t.Context(), drawing(""), index, 595)
		assert.ErrorIs(t, err, ErrNoSuchPage)
	}
}

func TestRenderBoundsThePixelsOfALongPage(t *testing.T) {
	picture, err := Render(t.Context(), onePage("/CropBox[0 0 10 842]", "", "", ""), 0, fineSide)
	require.NoError(t, err)
	assert.LessOrEqual(t, pixelCount(picture.Rect.Size()), 1.01*maxPixels)
}

func TestSeparateLiftsGlyphsOffStrikesAndShading(t *testing.T) {
	var glyphs string
	for x := 0; x < 60; x += 10 {
		glyphs += fmt.Sprintf("%d 700 8 8 re f ", x)
	}
	const (
		hyphen      = "162 703.7 4 0.6 re f "
		redStrike   = "1 0 0 RG 0.5 w 100 704 m 120 704 l S "
		blackStrike = "129 703.7 10 0.6 re f "
		coveredRule = "0 G 100 600 m 300 600 l S 0.9 g 90 590 300 20 re f"
	)
	layers, err := Separate(t.Context(), onePage("", "", "/Form Do "+hyphen+redStrike+blackStrike+coveredRule, glyphs),
		0)
	require.NoError(t, err)

	at := func(picture image.Image, x, y float64) color.RGBA {
		scale := float64(picture.Bounds().Dx()) / 595
		return color.RGBAModel.Convert(picture.At(int(x*scale), int((842-y)*scale))).(color.RGBA)
	}
	assert.Zero(t, at(layers.Text, 104, 704).G, "a glyph is whole under its strike")
	assert.Less(t, at(layers.Text, 164, 704).G, uint8(128), "a hyphen is text")
	assert.EqualValues(t, 255, at(layers.Text, 138.6, 704).G, "a short strike is not")
	assert.EqualValues(t, 255, at(layers.Rest, 104, 701).G)
	assert.Less(t, at(layers.Rest, 104, 704).G, uint8(200))
	assert.Less(t, at(layers.Rest, 134, 704).R, uint8(200))
	assert.Less(t, at(layers.Rest, 200, 600).R, uint8(200), "the rule under the shading")
}

func drawIn(ctx context.Context, e *engine, data []byte, begun func()) error {
	return e.open(ctx, data, "", func(d document) error {
		p, err := d.page(0)
		if err == nil {
			begun()
			_, err = p.colour(fineSide)
		}
		return err
	})
}

func TestCancellingStopsADrawingAndFreesItsInstance(t *testing.T) {
	for range maxInstances + 1 {
		ctx, cancel := context.WithCancel(t.Context())
		assert.ErrorIs(t, drawIn(ctx, shared, endless, func() { time.AfterFunc(20*time.Millisecond, cancel) }),
			context.Canceled)
		cancel()
	}
	_, err := Render(t.Context(), drawing(""), 0, 100)
	assert.NoError(t, err)
}

func TestEngineLimitsTimeAndUnloadsWhenIdle(t *testing.T) {
	e := &engine{timeLimit: 200 * time.Millisecond, idleLimit: time.Millisecond}
	for range 2 {
		assert.ErrorIs(t, drawIn(t.Context(), e, endless, func() {}), ErrTooCostly)
		needs.Until(t, time.Millisecond, func() bool {
			e.mu.Lock()
			defer e.mu.Unlock()
			return e.current == nil
		})
	}
}

func TestDecompressionBombSpoilsOnlyItsOwnCall(t *testing.T) {
	if testing.Short() {
		t.Skip("fills an instance's memory")
	}
	var bomb bytes.Buffer
	deflate, err := zlib.NewWriterLevel(&bomb, zlib.BestSpeed)
	require.NoError(t, err)
	spaces := bytes.Repeat([]byte(" "), 1<<20)
	for range memoryLimit>>20 + 64 {
		_, err := deflate.Write(spaces)
		require.NoError(t, err)
	}
	require.NoError(t, deflate.Close())

	_, err = Render(t.Context(), onePage("", "/Filter/FlateDecode", bomb.String(), ""), 0, 100)
	assert.ErrorIs(t, err, ErrTooCostly)
	_, err = Render(t.Context(), drawing(""), 0, 100)
	assert.NoError(t, err)
}
