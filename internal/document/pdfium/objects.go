package pdfium

import (
	"image"
	"math"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
)

// object is a piece of text, a path or an image.
type object struct {
	ref         references.FPDF_PAGEOBJECT
	kind        enums.FPDF_PAGEOBJ
	area        image.Rectangle // in pixels of the fine rendering
	paint       paint
	imagePixels float64
}

// matrix is a PDF transformation: a, b, c, d, e, f.
type matrix [6]float64

func (m matrix) apply(x, y float64) (float64, float64) {
	return m[0]*x + m[2]*y + m[4], m[1]*x + m[3]*y + m[5]
}

func (m matrix) then(n matrix) matrix {
	e, f := n.apply(m[4], m[5])
	return matrix{m[0]*n[0] + m[1]*n[2], m[0]*n[1] + m[1]*n[3], m[2]*n[0] + m[3]*n[2], m[2]*n[1] + m[3]*n[3], e, f}
}

// toPixels returns the map from the page's own space to the fine rendering.
func (p page) toPixels() (matrix, error) {
	const span, precision = 1000, 64 // PDFium answers in whole pixels
	size := p.pixels(fineSide).Mul(precision)
	var at [3][2]float64
	for i, from := range [3][2]float64{{0, 0}, {span, 0}, {0, span}} {
		to, err := p.FPDF_PageToDevice(&requests.FPDF_PageToDevice{
			Page: p.which, SizeX: size.X, SizeY: size.Y, PageX: from[0], PageY: from[1],
		})
		if err != nil {
			return matrix{}, err
		}
		at[i] = [2]float64{float64(to.DeviceX) / precision, float64(to.DeviceY) / precision}
	}
	x, y := at[0][0], at[0][1]
	return matrix{(at[1][0] - x) / span, (at[1][1] - y) / span, (at[2][0] - x) / span, (at[2][1] - y) / span, x, y}, nil
}

// objects lists what the page draws, in order, looking inside forms. It lists none if there are too many.
func (p page) objects() ([]object, error) {
	toPixels, err := p.toPixels()
	if err != nil {
		return nil, err
	}
	count, err := p.FPDFPage_CountObjects(&requests.FPDFPage_CountObjects{Page: p.which})
	if err != nil {
		return nil, err
	}
	var found []object
	for i := 0; i < count.Count && len(found) <= maxObjects; i++ {
		child, err := p.FPDFPage_GetObject(&requests.FPDFPage_GetObject{Page: p.which, Index: i})
		if err != nil {
			return nil, err
		}
		if found, err = p.appendObject(found, child.PageObject, toPixels); err != nil {
			return nil, err
		}
	}
	if len(found) > maxObjects {
		return nil, nil
	}
	return found, nil
}

func (p page) appendObject(found []object, ref references.FPDF_PAGEOBJECT, toPixels matrix) ([]object, error) {
	kind, err := p.FPDFPageObj_GetType(&requests.FPDFPageObj_GetType{PageObject: ref})
	if err != nil {
		return nil, err
	}
	if kind.Type == enums.FPDF_PAGEOBJ_FORM {
		return p.appendForm(found, ref, toPixels)
	}
	bounds, err := p.FPDFPageObj_GetBounds(&requests.FPDFPageObj_GetBounds{PageObject: ref})
	if err != nil {
		return nil, err
	}
	x0, y0 := toPixels.apply(float64(bounds.Left), float64(bounds.Top))
	x1, y1 := toPixels.apply(float64(bounds.Right), float64(bounds.Bottom))
	o := object{ref: ref, kind: kind.Type, area: image.Rect(
		int(min(x0, x1)), int(min(y0, y1)), int(math.Ceil(max(x0, x1))), int(math.Ceil(max(y0, y1))),
	)}
	switch o.kind {
	case enums.FPDF_PAGEOBJ_PATH:
		o.paint = p.paintOf(ref)
	case enums.FPDF_PAGEOBJ_IMAGE:
		// An image of unknown size is simply not a reason to draw finely.
		if size, err := p.FPDFImageObj_GetImagePixelSize(
			&requests.FPDFImageObj_GetImagePixelSize{ImageObject: ref}); err == nil {
			o.imagePixels = float64(size.Width) * float64(size.Height)
		}
	}
	return append(found, o), nil
}

func (p page) appendForm(found []object, form references.FPDF_PAGEOBJECT, toPixels matrix) ([]object, error) {
	placed, err := p.FPDFPageObj_GetMatrix(&requests.FPDFPageObj_GetMatrix{PageObject: form})
	if err != nil {
		return nil, err
	}
	m := placed.Matrix
	toPixels = matrix{float64(m.A), float64(m.B), float64(m.C), float64(m.D), float64(m.E), float64(m.F)}.then(toPixels)
	count, err := p.FPDFFormObj_CountObjects(&requests.FPDFFormObj_CountObjects{PageObject: form})
	if err != nil {
		return nil, err
	}
	for i := 0; i < count.Count && len(found) <= maxObjects; i++ {
		child, err := p.FPDFFormObj_GetObject(&requests.FPDFFormObj_GetObject{PageObject: form, Index: uint64(i)})
		if err != nil {
			return nil, err
		}
		if found, err = p.appendObject(found, child.PageObject, toPixels); err != nil {
			return nil, err
		}
	}
	return found, nil
}

// paint is how a path is drawn.
type paint int

const (
	otherPaint paint = iota
	blackFill
	greyShade // a pale fill with no outline
)

// paintOf takes a pattern, which has no colour to ask for, as otherPaint.
func (p page) paintOf(path references.FPDF_PAGEOBJECT) paint {
	mode, err := p.FPDFPath_GetDrawMode(&requests.FPDFPath_GetDrawMode{PageObject: path})
	if err != nil || mode.FillMode == enums.FPDF_FILLMODE_NONE {
		return otherPaint
	}
	fill, err := p.FPDFPageObj_GetFillColor(&requests.FPDFPageObj_GetFillColor{PageObject: path})
	if err != nil {
		return otherPaint
	}
	c := fill.FillColor
	switch darkest, lightest := min(c.R, c.G, c.B), max(c.R, c.G, c.B); {
	case lightest < 64:
		return blackFill
	case darkest > 190 && darkest < 250 && !mode.Stroke:
		return greyShade
	}
	return otherPaint
}
