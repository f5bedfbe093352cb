package pdfium

import (
	"context"
	"fmt"

	"github.com/klippa-app/go-pdfium/requests"
)

// Decode undoes the filters of a stream, given as the entries of its dictionary. PDFium has no call for that, but
// does it for a page's thumbnail, so the stream is made one.
func Decode(ctx context.Context, filters string, packed []byte) ([]byte, error) {
	file, table := []byte("%PDF-1.7\n"), "xref\n0 5\n0000000000 65535 f \n"
	for i, object := range []string{
		"<</Type/Catalog/Pages 2 0 R>>",
		"<</Type/Pages/Count 1/Kids[3 0 R]>>",
		"<</Type/Page/Parent 2 0 R/MediaBox[0 0 1 1]/Thumb 4 0 R>>",
		fmt.Sprintf("<</Length %d %s>>\nstream\n%s\nendstream", len(packed), filters, packed),
	} {
		table += fmt.Sprintf("%010d 00000 n \n", len(file))
		file = fmt.Appendf(file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	file = fmt.Appendf(file, "%strailer<</Size 5/Root 1 0 R>>\nstartxref\n%d\n%%%%EOF\n", table, len(file))
	return onPage(ctx, file, 0, func(p page) ([]byte, error) {
		decoded, err := p.FPDFPage_GetDecodedThumbnailData(&requests.FPDFPage_GetDecodedThumbnailData{Page: p.which})
		if err != nil {
			return nil, err
		}
		// What it cannot decode it gives back as it was.
		if plain := decoded.Thumbnail; len(plain) == 0 || string(plain) == string(packed) {
			return nil, ErrDamaged
		}
		return decoded.Thumbnail, nil
	})
}
