package pdfium

import (
	"context"
	"errors"
	"image"
	"math"
	"slices"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/requests"
)

// maxPixels bounds a rendering, whatever the shape of the page.
const maxPixels = 16_000_000

// Render draws a page, counted from 0, on white and with its annotations, with shortSide pixels along its shorter side.
func Render(ctx context.Context, data []byte, index, shortSide int) (*image.RGBA, error) {
	return onPage(ctx, data, index, func(p page) (*image.RGBA, error) {
		p.flags = enums.FPDF_RENDER_FLAG_ANNOT
		return p.colour(shortSide)
	})
}

// onPage returns what use makes of a page, counted from 0.
func onPage[T any](ctx context.Context, data []byte, index int, use func(page) (T, error)) (made T, err error) {
	err = shared.open(ctx, data, "", func(d document) error {
		p, err := d.page(index)
		if err == nil {
			made, err = use(p)
		}
		return err
	})
	return made, err
}

type page struct {
	document
	which         requests.Page
	width, height float64 // points, as displayed
	flags         enums.FPDF_RENDER_FLAG
}

func (d document) page(index int) (page, error) {
	count, err := d.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: d.ref})
	if err != nil {
		return page{}, err
	}
	if index < 0 || index >= count.PageCount {
		return page{}, ErrNoSuchPage
	}
	which := requests.Page{ByIndex: &requests.PageByIndex{Document: d.ref, Index: index}}
	size, err := d.GetPageSize(&requests.GetPageSize{Page: which})
	if err != nil {
		return page{}, err
	}
	return page{document: d, which: which, width: size.Width, height: size.Height}, nil
}

// pixels returns the size of the page's rendering.
func (p page) pixels(shortSide int) image.Point {
	scale := min(float64(shortSide)/min(p.width, p.height), math.Sqrt(maxPixels/(p.width*p.height)))
	side := func(points float64) int { return min(max(1, int(math.Round(points*scale))), math.MaxInt16) }
	return image.Pt(side(p.width), side(p.height))
}

// draw lends use the rendering, which lies in the instance's memory.
func (p page) draw(shortSide int, format requests.RenderImageFormat, use func(image.Image)) error {
	size := p.pixels(shortSide)
	drawn, err := p.RenderPageInPixels(&requests.RenderPageInPixels{
		Page: p.which, Width: size.X, Height: size.Y, ImageFormat: format, RenderFlags: p.flags,
	})
	if err != nil {
		return err
	}
	defer drawn.Cleanup()
	if drawn.Result.RenderedImage.Bounds().Empty() {
		return errors.New("the page has no area")
	}
	use(drawn.Result.RenderedImage)
	return nil
}

func (p page) colour(shortSide int) (picture *image.RGBA, err error) {
	err = p.draw(shortSide, requests.RenderImageFormatRGBA, func(drawn image.Image) {
		lent := drawn.(*image.RGBA)
		picture = &image.RGBA{Pix: slices.Clone(lent.Pix), Stride: lent.Stride, Rect: lent.Rect}
		layOnWhite(picture.Pix)
	})
	return picture, err
}

func (p page) grey(shortSide int) (picture *image.Gray, err error) {
	err = p.draw(shortSide, requests.RenderImageFormatGrayscale, func(drawn image.Image) {
		lent := drawn.(*image.Gray)
		picture = &image.Gray{Pix: slices.Clone(lent.Pix), Stride: lent.Stride, Rect: lent.Rect}
	})
	return picture, err
}

// layOnWhite makes pixels opaque. A page with transparency is drawn on nothing, with straight alpha.
func layOnWhite(pix []uint8) {
	for i := 3; i < len(pix); i += 4 {
		if alpha := int(pix[i]); alpha != 255 {
			for c := i - 3; c < i; c++ {
				pix[c] = uint8(255 - (255-int(pix[c]))*alpha/255)
			}
			pix[i] = 255
		}
	}
}
