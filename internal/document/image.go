package document

import (
	"bytes"
	"context"
	"image"
	"image/jpeg"

	"golang.org/x/image/draw"

	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/internal/document/picture"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/refusal"
)

// checkImage refuses an image by its header.
func checkImage(file job.File) error {
	if len(file.Content) > pdfpage.MaxFileBytes {
		return refusal.Blame(pdfpage.Refusal(pdfpage.FileTooLarge), file.SHA256)
	}
	size, err := picture.Size(file.Content)
	switch {
	case err != nil:
		return refuseFile(BrokenImage, file)
	case float64(size.X)*float64(size.Y) > MaxImagePixels:
		return refuseFile(ImageTooLarge, file)
	case min(size.X, size.Y) < MinImageSide:
		return refuseFile(ImageTooSmall, file)
	}
	return nil
}

func decodeImage(ctx context.Context, file job.File) (*image.RGBA, error) {
	if err := checkImage(file); err != nil {
		return nil, err
	}
	return decodeChecked(ctx, file)
}

func decodeChecked(ctx context.Context, file job.File) (*image.RGBA, error) {
	decoded, err := picture.Decode(ctx, file.Content)
	if err != nil && ctx.Err() == nil {
		return nil, refuseFile(BrokenImage, file)
	}
	return decoded, err
}

// thumbnailSide is in pixels: enough to tell one page's photo from another's.
const thumbnailSide = 240

// Thumbnail returns a small JPEG of an image as it was taken, even of one that is too small to read.
func Thumbnail(ctx context.Context, file job.File) ([]byte, error) {
	if err := checkImage(file); err != nil && !isRefusal(err, ImageTooSmall) {
		return nil, err
	}
	whole, err := decodeChecked(ctx, file)
	if err != nil {
		return nil, err
	}
	size := whole.Rect.Size()
	size = size.Mul(thumbnailSide).Div(max(size.X, size.Y, 1))
	small := image.NewRGBA(image.Rect(0, 0, max(size.X, 1), max(size.Y, 1)))
	draw.BiLinear.Scale(small, small.Rect, whole, whole.Rect, draw.Src, nil)
	var out bytes.Buffer
	err = jpeg.Encode(&out, small, nil)
	return out.Bytes(), err
}
