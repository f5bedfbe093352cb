package pdfium

import (
	"context"
	"image"
	"slices"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/requests"

	"github.com/deedcheck/deedcheck/internal/document/lettering"
)

// Layers is a page drawn in two parts, so that no strike or watermark touches the lettering.
type Layers struct {
	// Text is the text, and the small shapes that stand for glyphs. It is nil on a scan.
	Text *image.Gray
	// Rest is all else: rules, strikes and images. It may be coarser than Text.
	Rest *image.RGBA
}

// Resolutions, as pixels along the short side of the page: 200 and 300 dpi on A4.
const (
	coarseSide = 1654
	fineSide   = 2480
)

const (
	maxObjects = 30_000 // a page with more is drawn whole
	minGlyphs  = 5
)

// Separate draws a page, counted from 0, in layers.
func Separate(ctx context.Context, data []byte, index int) (Layers, error) {
	return onPage(ctx, data, index, func(p page) (Layers, error) { return p.separate(sortOut) })
}

// SeparateText is Separate with all of the live text in Text, and nothing else. What is transparent or covered is
// drawn too, so that it can be compared with what the page shows in its place.
func SeparateText(ctx context.Context, data []byte, index int) (Layers, error) {
	return onPage(ctx, data, index, func(p page) (Layers, error) { return p.separate(sortText) })
}

// Text returns that layer alone, or nil if there is no text.
func Text(ctx context.Context, data []byte, index int) (*image.Gray, error) {
	return onPage(ctx, data, index, func(p page) (*image.Gray, error) {
		objects, err := p.objects()
		if err != nil {
			return nil, err
		}
		glyphs, rest, err := sortText(p, objects, image.Point{})
		if err != nil || glyphs == nil {
			return nil, err
		}
		return p.greyWithout(rest)
	})
}

func sortText(p page, objects []object, _ image.Point) (text, rest []object, _ error) {
	for _, o := range objects {
		if o.kind != enums.FPDF_PAGEOBJ_TEXT {
			rest = append(rest, o)
			continue
		}
		text = append(text, o)
		if err := p.makeOpaque(o); err != nil {
			return nil, nil, err
		}
	}
	return text, rest, nil
}

// makeOpaque keeps the object's colour, so that a watermark stays pale.
func (p page) makeOpaque(o object) error {
	fill, err := p.FPDFPageObj_GetFillColor(&requests.FPDFPageObj_GetFillColor{PageObject: o.ref})
	if err != nil || fill.FillColor.A > 0 {
		return nil //nolint:nilerr // A pattern has no colour to ask for.
	}
	colour := fill.FillColor
	colour.A = 255
	if _, err := p.FPDFPageObj_SetFillColor(
		&requests.FPDFPageObj_SetFillColor{PageObject: o.ref, FillColor: colour}); err != nil {
		return err
	}
	_, err = p.FPDFPageObj_SetStrokeColor(&requests.FPDFPageObj_SetStrokeColor{PageObject: o.ref, StrokeColor: colour})
	return err
}

// sorter picks the objects of the Text layer on a page of some size in pixels.
type sorter func(p page, objects []object, size image.Point) (glyphs, rest []object, err error)

func (p page) separate(sort sorter) (layers Layers, err error) {
	objects, err := p.objects()
	if err != nil {
		return Layers{}, err
	}
	// The watermark and the banners' shading say nothing, and may be painted over rules.
	isShade := func(o object) bool { return o.paint == greyShade }
	if err := p.show(slices.DeleteFunc(slices.Clone(objects), func(o object) bool { return !isShade(o) }),
		false); err != nil {
		return Layers{}, err
	}
	objects = slices.DeleteFunc(objects, isShade)
	size := p.pixels(fineSide)
	glyphs, rest, err := sort(p, objects, size)
	if err != nil {
		return Layers{}, err
	}
	if glyphs != nil {
		if layers.Text, err = p.greyWithout(rest); err != nil {
			return Layers{}, err
		}
		if err := p.show(rest, true); err != nil {
			return Layers{}, err
		}
		if err := p.show(glyphs, false); err != nil {
			return Layers{}, err
		}
	}
	side := coarseSide
	if slices.ContainsFunc(rest, func(o object) bool { return o.isFineImage(size) }) {
		side = fineSide
	}
	layers.Rest, err = p.colour(side)
	return layers, err
}

func (p page) greyWithout(objects []object) (*image.Gray, error) {
	if err := p.show(objects, false); err != nil {
		return nil, err
	}
	return p.grey(fineSide)
}

func (p page) show(objects []object, shown bool) error {
	for _, o := range objects {
		_, err := p.FPDFPageObj_SetIsActive(&requests.FPDFPageObj_SetIsActive{PageObject: o.ref, Active: shown})
		if err != nil {
			return err
		}
	}
	return nil
}

func pixelCount(size image.Point) float64 { return float64(size.X) * float64(size.Y) }

// isFineImage reports whether the coarse rendering would lose detail of an image.
func (o object) isFineImage(page image.Point) bool {
	covered := pixelCount(o.area.Size())
	return covered > 0.002*pixelCount(page) && o.imagePixels > 0.55*covered
}

// sortOut finds no glyphs on a scan.
func sortOut(_ page, objects []object, size image.Point) (glyphs, rest []object, _ error) {
	marks := make([]lettering.Mark, len(objects))
	for i, o := range objects {
		marks[i] = lettering.Mark{Kind: o.markKind(), Area: o.area}
	}
	for i, isGlyph := range lettering.Pick(marks, size) {
		if isGlyph {
			glyphs = append(glyphs, objects[i])
		} else {
			rest = append(rest, objects[i])
		}
	}
	if len(glyphs) < minGlyphs {
		return nil, objects, nil
	}
	return glyphs, rest, nil
}

func (o object) markKind() lettering.Kind {
	switch {
	case o.kind == enums.FPDF_PAGEOBJ_TEXT:
		return lettering.Text
	case o.kind == enums.FPDF_PAGEOBJ_IMAGE:
		return lettering.Image
	case o.paint == blackFill:
		return lettering.BlackFill
	case o.kind == enums.FPDF_PAGEOBJ_PATH:
		return lettering.OtherPath
	}
	return lettering.Other
}
