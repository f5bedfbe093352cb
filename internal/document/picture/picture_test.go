package picture_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/document/picture"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
)

// Every file in testdata shows as 192 by 128 pixels, black in the top left quarter and white elsewhere. The number in
// its name is the orientation in which it is stored. 6.heic is as long as a photo, by way of its EXIF.
func TestEveryFormatIsDecodedAsAViewerShowsIt(t *testing.T) {
	paths, err := filepath.Glob("testdata/*")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		require.True(t, picture.Is(data), path)
		size, err := picture.Size(data)
		require.NoError(t, err, path)
		assert.Equal(t, 192*128, size.X*size.Y, path)

		decoded, err := picture.Decode(t.Context(), data)
		require.NoError(t, err, path)
		require.Equal(t, image.Pt(192, 128), decoded.Rect.Size(), path)
		var dark []string
		for _, at := range []image.Point{{10, 10}, {180, 10}, {10, 120}, {180, 120}} {
			dark = append(dark, fmt.Sprint(decoded.RGBAAt(at.X, at.Y).G < 128))
		}
		assert.Equal(t, "true false false false", strings.Join(dark, " "), path)

		_, err = picture.Decode(t.Context(), data[:len(data)/2])
		assert.ErrorIs(t, err, picture.ErrBroken, path)
	}
}

func TestAVeryLargePictureComesAtHalfSizeWithItsThinLines(t *testing.T) {
	large := image.NewGray(image.Rect(0, 0, 6001, 5001))
	for i := range large.Pix {
		large.Pix[i] = 255
	}
	for y := range 5001 {
		large.Pix[large.PixOffset(101, y)] = 0
	}
	var file bytes.Buffer
	require.NoError(t, (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&file, large))
	decoded, err := picture.Decode(t.Context(), file.Bytes())
	require.NoError(t, err)
	require.Equal(t, image.Pt(3000, 2500), decoded.Rect.Size())
	assert.Equal(t, color.RGBA{128, 128, 128, 255}, decoded.RGBAAt(50, 2499))
	assert.Equal(t, color.RGBA{255, 255, 255, 255}, decoded.RGBAAt(51, 2499))
}

func TestAHEICGetsNoMoreMemoryThanItsHeaderCallsFor(t *testing.T) {
	data, err := os.ReadFile(needs.Shared(t, "inputs/larger-than-it-says.heic"))
	require.NoError(t, err)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err = picture.Decode(t.Context(), data)
	runtime.ReadMemStats(&after)
	require.ErrorIs(t, err, picture.ErrBroken)
	assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(200<<20))
}
