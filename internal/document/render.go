package document

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"image/png"

	"golang.org/x/image/font/sfnt"

	"github.com/deedcheck/deedcheck/internal/document/ocr"
	"github.com/deedcheck/deedcheck/internal/document/pdfium"
	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/internal/document/picture"
	"github.com/deedcheck/deedcheck/internal/job"
)

// ErrNoSuchPage means that the file has no page of that number.
var ErrNoSuchPage = errors.New("no such page")

// The widths to which RenderPage holds a request.
const (
	MinRenderWidth = 100
	MaxRenderWidth = 2480
)

// RenderPage returns a PNG of a page, counted from 1, of a PDF or an image. The page is set upright and flat as
// it was for reading, so a reading's boxes fit it. Hangul whose font the file lacks is set in spare, if there is one.
func RenderPage(ctx context.Context, data []byte, page, widthPixels int, spare *sfnt.Font) ([]byte, error) {
	width := min(max(widthPixels, MinRenderWidth), MaxRenderWidth)
	pages, err := pagesOf(ctx, []job.File{{Content: data}})
	if err != nil {
		return nil, asRefusal(err)
	} else if page < 1 || page > len(pages) {
		return nil, ErrNoSuchPage
	}
	drawn, pose, err := drawPage(ctx, data, pages[page-1], page-1, width)
	if err != nil {
		return nil, asRefusal(err)
	}
	var out bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	var shown image.Image
	if upright := pose.Apply(drawn, width); picture.Is(data) {
		shown = upright
	} else {
		letter(upright, pages[page-1], spare)
		shown = withPalette(upright)
	}
	if err := encoder.Encode(&out, shown); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

// withPalette returns a printed page in 64 greys and a few coarser colours, which is encoded in a quarter of the time.
// One that has too many is returned as it is.
func withPalette(page *image.RGBA) image.Image {
	out := image.NewPaletted(page.Rect, nil)
	for grey := range 64 {
		out.Palette = append(out.Palette, color.Gray{Y: uint8(grey * 255 / 63)})
	}
	var places [1 << 12]uint8
	for y := range page.Rect.Dy() {
		from, to := page.Pix[y*page.Stride:], out.Pix[y*out.Stride:][:page.Rect.Dx()]
		for x := range to {
			r, g, b := from[4*x], from[4*x+1], from[4*x+2]
			if r == g && g == b {
				to[x] = r >> 2
				continue
			}
			place := &places[int(r>>4)<<8|int(g&0xf0)|int(b>>4)]
			if *place == 0 && len(out.Palette) == 256 {
				return page
			} else if *place == 0 {
				*place, out.Palette = uint8(len(out.Palette)), append(out.Palette, color.RGBA{r, g, b, 255})
			}
			to[x] = *place
		}
	}
	return out
}

// CountPages returns how many pages a PDF or an image has.
func CountPages(ctx context.Context, data []byte) (int, error) {
	pages, err := pagesOf(ctx, []job.File{{Content: data}})
	return len(pages), err
}

func drawPage(ctx context.Context, data []byte, page pdfpage.Page, index, width int) (*image.RGBA, ocr.Pose, error) {
	if picture.Is(data) {
		decoded, err := decodeImage(ctx, job.File{Content: data})
		if err != nil {
			return nil, ocr.Pose{}, err
		}
		return decoded, ocr.Sheet{Picture: decoded}.Pose(), nil
	}
	drawn, err := pdfium.Render(ctx, data, index, width)
	if err != nil {
		return nil, ocr.Pose{}, err
	}
	if page.NeedsOCR == "" || page.NeedsOCR == pdfpage.PartlyPicture || page.Drawable {
		return drawn, ocr.Turned(drawn.Rect.Size(), page.Turns), nil
	}
	sheet, err := sheetOf(ctx, data, page, index)
	if err != nil {
		return nil, ocr.Pose{}, err
	}
	return drawn, sheet.Pose(), nil
}
