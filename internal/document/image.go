package document

import (
	"context"
	"image"

	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/internal/document/picture"
	"github.com/deedcheck/deedcheck/internal/job"
)

// checkImage refuses an image by its header.
func checkImage(file job.File) error {
	if len(file.Content) > pdfpage.MaxFileBytes {
		return pdfpage.Refusal(pdfpage.FileTooLarge)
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
	decoded, err := picture.Decode(ctx, file.Content)
	if err != nil && ctx.Err() == nil {
		return nil, refuseFile(BrokenImage, file)
	}
	return decoded, err
}
