package document

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/png"

	"github.com/deedcheck/deedcheck/internal/ocr"
	"github.com/deedcheck/deedcheck/internal/pdfium"
	"github.com/deedcheck/deedcheck/internal/pdfpage"
)

// ErrNoSuchPage means that the file has no page of that number.
var ErrNoSuchPage = errors.New("no such page")

// The widths to which RenderPage holds a request.
const (
	MinRenderWidth = 100
	MaxRenderWidth = 2480
)

// RenderPage returns a PNG of a page, counted from 1, of a PDF or an image. The page is set upright as
// it was for reading, so a reading's boxes fit it.
func RenderPage(ctx context.Context, data []byte, page, widthPixels int) ([]byte, error) {
	width := min(max(widthPixels, MinRenderWidth), MaxRenderWidth)
	picture, pose, err := drawPage(ctx, data, page-1, width)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	if err := encoder.Encode(&out, pose.Apply(picture, width)); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

func drawPage(ctx context.Context, data []byte, index, width int) (*image.RGBA, ocr.Pose, error) {
	if IsImage(data) {
		if index != 0 {
			return nil, ocr.Pose{}, ErrNoSuchPage
		}
		picture, err := decodeImage(ctx, data)
		if err != nil {
			return nil, ocr.Pose{}, err
		}
		return picture, ocr.FindPose(picture), nil
	}
	pages, err := extract(ctx, data)
	if err != nil {
		return nil, ocr.Pose{}, err
	}
	if index < 0 || index >= len(pages) {
		return nil, ocr.Pose{}, ErrNoSuchPage
	}
	if page := pages[index]; page.NeedsOCR == "" || page.NeedsOCR == pdfpage.RulesInImage {
		picture, err := pdfium.Render(ctx, data, index, width)
		return picture, ocr.Pose{Turns: page.Turns}, asRefusal(err)
	}
	picture, err := pdfium.Render(ctx, data, index, max(width, ocr.PoseSide))
	if err != nil {
		return nil, ocr.Pose{}, asRefusal(err)
	}
	return picture, ocr.FindPose(picture), nil
}
