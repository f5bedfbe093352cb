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
	"time"

	"github.com/bep/imagemeta"
	"github.com/gen2brain/heic"
	"golang.org/x/image/webp"
)

// ErrBroken means that a file cannot be decoded.
var ErrBroken = errors.New("the image is damaged or of an unknown format")

const maxDecodeTime = 20 * time.Second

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
	{4, "ftyphei", heicHeader, heic.Decode, 0},
	{4, "ftypmif1", heicHeader, heic.Decode, 0},
}

// heicHeader stands in for the decoder's own, which reads too little of a file that has EXIF, as every phone's does.
func heicHeader(data io.Reader) (image.Config, error) {
	found, err := imagemeta.Decode(imagemeta.Options{
		R: data.(io.ReadSeeker), ImageFormat: imagemeta.HEIF, Sources: imagemeta.CONFIG,
	})
	return image.Config{Width: found.ImageConfig.Width, Height: found.ImageConfig.Height}, err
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

// Decode returns the image as a viewer shows it, laid on white paper.
func Decode(ctx context.Context, data []byte) (*image.RGBA, error) {
	decoded, err := Stored(ctx, data)
	if err != nil {
		return nil, err
	}
	picture := image.NewRGBA(decoded.Bounds())
	draw.Draw(picture, picture.Rect, image.White, image.Point{}, draw.Src)
	draw.Draw(picture, picture.Rect, decoded, picture.Rect.Min, draw.Over)
	return oriented(picture, orientationOf(data)), nil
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

// oriented mirrors and turns a picture as one of EXIF's eight orientations says.
func oriented(from *image.RGBA, orientation uint16) *image.RGBA {
	if orientation < 2 || orientation > 8 {
		return from
	}
	size, start, across, down := from.Rect.Size(), 0, 4, from.Stride
	if orientation == 2 || orientation == 3 || orientation >= 7 {
		start, across = start+across*(size.X-1), -across
	}
	if orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7 {
		start, down = start+down*(size.Y-1), -down
	}
	if orientation >= 5 {
		size, across, down = image.Pt(size.Y, size.X), down, across
	}
	to := image.NewRGBA(image.Rectangle{Max: size})
	for y := range size.Y {
		for x := range size.X {
			copy(to.Pix[y*to.Stride+4*x:][:4], from.Pix[start+y*down+x*across:])
		}
	}
	return to
}
