package document

import (
	"image"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
)

// letter draws on an upright page the characters that PDFium leaves blank: it has no font but Latin ones and the
// file's own.
func letter(drawn *image.RGBA, page pdfpage.Page, spare *sfnt.Font) {
	if spare == nil {
		return
	}
	scale := float64(drawn.Rect.Dx()) / page.Width
	pen, size := font.Drawer{Dst: drawn, Src: image.Black}, 0.0
	for _, g := range page.Glyphs {
		if !g.Shapeless || !g.IsType() || g.Char < 0x100 || g.Size*scale > maxLetterPixels {
			continue
		}
		if g.Size != size {
			// It never fails.
			pen.Face, _ = opentype.NewFace(spare, &opentype.FaceOptions{Size: g.Size * scale, DPI: 72})
			size = g.Size
		}
		pen.Dot = fixed.P(int(g.Left*scale+0.5), int(g.Baseline*scale+0.5))
		pen.DrawString(string(g.Char))
	}
}

// maxLetterPixels bounds the work of one character on a tiny page.
const maxLetterPixels = 120
