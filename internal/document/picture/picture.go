// Package picture decodes what phones and scanners save: JPEG, PNG, WebP and HEIC.
package picture

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"image"
	"image/draw"
	"image/jpeg"
	"image/png"
	"io"
	"runtime"
	"slices"
	"time"

	"github.com/bep/imagemeta"
	"golang.org/x/image/webp"
	"golang.org/x/sync/semaphore"
)

// ErrBroken means that a file cannot be decoded.
var ErrBroken = errors.New("the image is damaged or of an unknown format")

const (
	maxDecodeTime = 20 * time.Second
	// largePixels is above the 24 million that phones save unless told to save all of their sensor's.
	largePixels = 30_000_000
)

// largeDecodes take turns, since each holds up to 200 MB.
var largeDecodes = semaphore.NewWeighted(1)

type format struct {
	// signature is found at an offset in the file.
	offset    int
	signature string
	header    func(io.Reader) (image.Config, error)
	decode    func(io.Reader) (image.Image, error)
	// exif is 0 where the decoder turns the image itself.
	exif imagemeta.ImageFormat
}

var formats = []format{
	{0, "\xff\xd8\xff", jpeg.DecodeConfig, jpeg.Decode, imagemeta.JPEG},
	{0, "\x89PNG\r\n\x1a\n", png.DecodeConfig, png.Decode, imagemeta.PNG},
	{8, "WEBPVP8", webp.DecodeConfig, webp.Decode, imagemeta.WebP},
	{4, "ftyphei", heicHeader, decodeHEIC, 0},
	{4, "ftypmif1", heicHeader, decodeHEIC, 0},
}

func formatOf(data []byte) (format, bool) {
	for _, f := range formats {
		if len(data) > f.offset && bytes.HasPrefix(data[f.offset:], []byte(f.signature)) {
			return f, true
		}
	}
	return format{}, false
}

// Is reports whether a file begins as an image, whatever its name.
func Is(data []byte) bool {
	_, known := formatOf(data)
	return known
}

// Size reads only the header, so that an image can be refused before any memory is spent on its pixels.
func Size(data []byte) (image.Point, error) {
	f, known := formatOf(data)
	if !known {
		return image.Point{}, ErrBroken
	}
	header, err := f.header(bytes.NewReader(data))
	if err != nil || header.Width == 0 {
		return image.Point{}, ErrBroken
	}
	return image.Pt(header.Width, header.Height), nil
}

// Decode returns the image as a viewer shows it, laid on white paper. One of more than largePixels comes at half
// its width and height, which is still as fine as a page is ever read.
func Decode(ctx context.Context, data []byte) (*image.RGBA, error) {
	size, err := Size(data)
	if err != nil {
		return nil, err
	}
	step := 1
	if size.X*size.Y > largePixels {
		if err := largeDecodes.Acquire(ctx, 1); err != nil {
			return nil, err
		}
		defer largeDecodes.Release(1)
		// Otherwise the next one's pixels would come on top of this one's.
		defer runtime.GC()
		step = 2
	}
	decoded, err := Stored(ctx, data)
	if err != nil {
		return nil, err
	}
	return shown(decoded, step, orientationOf(data)), nil
}

// Stored returns the pixels as they are stored, which is how a PDF places them.
func Stored(ctx context.Context, data []byte) (image.Image, error) {
	f, known := formatOf(data)
	if !known {
		return nil, ErrBroken
	}
	// A progressive JPEG can ask for thousands of passes over its pixels.
	limited, cancel := context.WithTimeout(ctx, maxDecodeTime)
	defer cancel()
	decoded, err := f.decode(interruptible{limited, bytes.NewReader(data)})
	if err != nil {
		return nil, cmp.Or(ctx.Err(), ErrBroken)
	}
	return decoded, nil
}

// interruptible fails once its context ends, which is the only way to stop a decoder.
type interruptible struct {
	ctx  context.Context
	from io.Reader
}

func (r interruptible) Read(p []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.from.Read(p)
}

// orientationOf returns EXIF's, or 0. Damaged metadata does not spoil the pixels.
func orientationOf(data []byte) (orientation uint16) {
	if f, _ := formatOf(data); f.exif != 0 {
		_, _ = imagemeta.Decode(imagemeta.Options{
			R: bytes.NewReader(data), ImageFormat: f.exif, Sources: imagemeta.EXIF,
			ShouldHandleTag: func(tag imagemeta.TagInfo) bool {
				return tag.Tag == "Orientation" && tag.Namespace == "IFD0"
			},
			HandleTag: func(tag imagemeta.TagInfo) error {
				orientation, _ = tag.Value.(uint16)
				return imagemeta.ErrStopWalking
			},
		})
	}
	return orientation
}

// shown averages squares of step pixels a side, and mirrors and turns them as one of EXIF's eight orientations says.
// It goes a row at a time, so that there is never a second copy of the whole.
func shown(from image.Image, step int, orientation uint16) *image.RGBA {
	size := from.Bounds().Size().Div(step)
	to, across, down := image.NewRGBA(image.Rectangle{Max: size}), 4, 4*size.X
	if orientation >= 5 && orientation <= 8 {
		to.Rect.Max, to.Stride, across, down = image.Pt(size.Y, size.X), 4*size.Y, 4*size.Y, 4
	}
	if opaque, known := from.(interface{ Opaque() bool }); step == 1 && orientation <= 1 && known && opaque.Opaque() {
		draw.Draw(to, to.Rect, from, from.Bounds().Min, draw.Src)
		return to
	}
	start := 0
	if slices.Contains([]uint16{2, 3, 7, 8}, orientation) {
		start, across = start+across*(size.X-1), -across
	}
	if slices.Contains([]uint16{3, 4, 6, 7}, orientation) {
		start, down = start+down*(size.Y-1), -down
	}
	strip := image.NewRGBA(image.Rect(0, 0, size.X*step, step))
	for y := range size.Y {
		draw.Draw(strip, strip.Rect, image.White, image.Point{}, draw.Src)
		draw.Draw(strip, strip.Rect, from, from.Bounds().Min.Add(image.Pt(0, y*step)), draw.Over)
		if step == 2 {
			halve(strip)
		}
		for x := range size.X {
			*(*[4]byte)(to.Pix[start+y*down+x*across:]) = [4]byte(strip.Pix[4*x:])
		}
	}
	return to
}

// halve leaves the averages of two rows' squares at the start of the first.
func halve(strip *image.RGBA) {
	upper, lower := strip.Pix[:strip.Stride], strip.Pix[strip.Stride:]
	for i := range strip.Stride / 2 {
		at := 2*i - i%4
		upper[i] = uint8((int(upper[at]) + int(upper[at+4]) + int(lower[at]) + int(lower[at+4]) + 2) / 4)
	}
}
