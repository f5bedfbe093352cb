package pdfium

import (
	"context"

	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
)

// Character is one that a page draws, in the page's own space.
type Character struct {
	Char rune
	// Matrix maps an em, from the start of the character's baseline.
	Matrix [6]float64
	// Box spans its advance: left, bottom, right and top.
	Box [4]float64
}

// Characters returns the text of a page, counted from 0, whether it is shown or not.
func Characters(ctx context.Context, data []byte, index int) ([]Character, error) {
	return onPage(ctx, data, index, func(p page) (found []Character, err error) {
		text, err := p.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: p.which})
		if err != nil {
			return nil, err
		}
		count, err := p.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: text.TextPage})
		for i := 0; err == nil && i < count.Count; i++ {
			found, err = p.appendCharacter(found, text.TextPage, i)
		}
		return found, err
	})
}

// appendCharacter leaves out the spaces and line ends that PDFium adds.
func (p page) appendCharacter(found []Character, text references.FPDF_TEXTPAGE, i int) ([]Character, error) {
	added, err := p.FPDFText_IsGenerated(&requests.FPDFText_IsGenerated{TextPage: text, Index: i})
	if err != nil || added.IsGenerated {
		return found, err
	}
	char, err := p.FPDFText_GetUnicode(&requests.FPDFText_GetUnicode{TextPage: text, Index: i})
	if err != nil {
		return nil, err
	}
	origin, err := p.FPDFText_GetCharOrigin(&requests.FPDFText_GetCharOrigin{TextPage: text, Index: i})
	if err != nil {
		return nil, err
	}
	size, err := p.FPDFText_GetFontSize(&requests.FPDFText_GetFontSize{TextPage: text, Index: i})
	if err != nil {
		return nil, err
	}
	placed, err := p.FPDFText_GetMatrix(&requests.FPDFText_GetMatrix{TextPage: text, Index: i})
	if err != nil {
		return nil, err
	}
	box, err := p.FPDFText_GetLooseCharBox(&requests.FPDFText_GetLooseCharBox{TextPage: text, Index: i})
	if err != nil {
		return nil, err
	}
	const hyphenAtLineEnd = 2
	if char.Unicode == hyphenAtLineEnd {
		char.Unicode = '-'
	}
	m, em, r := placed.Matrix, size.FontSize, box.Rect
	return append(found, Character{
		Char: rune(char.Unicode),
		Matrix: [6]float64{
			em * float64(m.A), em * float64(m.B), em * float64(m.C), em * float64(m.D), origin.X, origin.Y,
		},
		Box: [4]float64{float64(r.Left), float64(r.Bottom), float64(r.Right), float64(r.Top)},
	}), nil
}
