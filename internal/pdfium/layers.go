package pdfium

import (
	"context"
	"image"
	"slices"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/requests"
)

// Layers is a page drawn in two parts, so that no strike or watermark touches the lettering.
type Layers struct {
	// Text is the text, and the small shapes that stand for glyphs. It is nil on a scan.
	Text *image.Gray
	// Outlines are the places in Text of the glyphs that are shapes.
	Outlines []image.Rectangle
	// Rest is all else: rules, strikes and images. It may be coarser than Text.
	Rest *image.RGBA
}

// Resolutions, as pixels along the short side of the page: 200 and 300 dpi on A4.
const (
	coarseSide = 1654
	fineSide   = 2480
)

// Sizes in points on A4.
const (
	a4Width        = 595
	maxGlyphSize   = 26 // the title is 18, the watermark 52
	maxBarWidth    = 2.2
	maxStrokeWidth = 4 // PDFium gives a stroked line twice its width
	maxDashLength  = 11
)

const (
	maxObjects = 30_000 // a page with more is drawn whole
	minGlyphs  = 5
)

// Separate draws a page, counted from 0, in layers.
func Separate(ctx context.Context, data []byte, index int) (layers Layers, err error) {
	err = shared.open(ctx, data, "", func(d document) error {
		p, err := d.page(index)
		if err == nil {
			layers, err = p.separate()
		}
		return err
	})
	return layers, err
}

func (p page) separate() (layers Layers, err error) {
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
	glyphs, rest := sortOut(objects, size)
	if len(glyphs) < minGlyphs {
		glyphs, rest = nil, objects
	}
	if glyphs != nil {
		if err := p.show(rest, false); err != nil {
			return Layers{}, err
		}
		if layers.Text, err = p.grey(fineSide); err != nil {
			return Layers{}, err
		}
		if err := p.show(rest, true); err != nil {
			return Layers{}, err
		}
		if err := p.show(glyphs, false); err != nil {
			return Layers{}, err
		}
	}
	for _, glyph := range glyphs {
		if glyph.kind == enums.FPDF_PAGEOBJ_PATH {
			layers.Outlines = append(layers.Outlines, glyph.area)
		}
	}
	side := coarseSide
	if slices.ContainsFunc(rest, func(o object) bool { return o.isFineImage(size) }) {
		side = fineSide
	}
	layers.Rest, err = p.colour(side)
	return layers, err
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

// isFineImage reports whether the coarse rendering would lose detail of a large image.
func (o object) isFineImage(page image.Point) bool {
	covered := pixelCount(o.area.Size())
	return covered > 0.05*pixelCount(page) && o.imagePixels > 0.55*covered
}

// sortOut tells glyphs from the rest by their size.
func sortOut(objects []object, page image.Point) (glyphs, rest []object) {
	point := float64(min(page.X, page.Y)) / a4Width
	var dashes []object
	for _, o := range objects {
		short, long := float64(min(o.area.Dx(), o.area.Dy()))/point, float64(max(o.area.Dx(), o.area.Dy()))/point
		switch isPath := o.kind == enums.FPDF_PAGEOBJ_PATH; {
		case o.kind == enums.FPDF_PAGEOBJ_IMAGE && pixelCount(o.area.Size()) > 0.6*pixelCount(page):
			// Some scanners hide their own guess at the text under the picture.
			rest = slices.Concat(rest, glyphs, dashes, []object{o})
			glyphs, dashes = nil, nil
		case o.kind == enums.FPDF_PAGEOBJ_TEXT && short < maxGlyphSize,
			isPath && long < maxGlyphSize && (short > maxStrokeWidth || short > maxBarWidth && o.paint == blackFill):
			glyphs = append(glyphs, o)
		case isPath && o.paint == blackFill && long < maxDashLength:
			dashes = append(dashes, o)
		default:
			rest = append(rest, o)
		}
	}
	// A hyphen stands alone. The same bar across a glyph is the strike on a one-digit rank.
	solid := glyphs
	for _, dash := range dashes {
		middle := dash.area.Min.Add(dash.area.Max).Div(2)
		if dash.area.Dx() > 2*dash.area.Dy() &&
			slices.ContainsFunc(solid, func(g object) bool { return middle.In(g.area) }) {
			rest = append(rest, dash)
		} else {
			glyphs = append(glyphs, dash)
		}
	}
	return glyphs, rest
}
