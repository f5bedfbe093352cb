package pdfium

import (
	"bytes"
	"context"

	"github.com/klippa-app/go-pdfium/requests"
)

// Resave returns the PDF written afresh, with a sound cross-reference table and no encryption, and
// says whether it was encrypted. A copy of more than maxBytes is ErrTooCostly.
func Resave(ctx context.Context, data []byte, password string, maxBytes int) (saved []byte, encrypted bool, err error) {
	out := &cappedBuffer{limit: maxBytes}
	err = shared.open(ctx, data, password, func(d document) error {
		security, err := d.FPDF_GetSecurityHandlerRevision(&requests.FPDF_GetSecurityHandlerRevision{Document: d.ref})
		if err != nil {
			return err
		}
		encrypted = security.SecurityHandlerRevision > 0
		_, err = d.FPDF_SaveWithVersion(&requests.FPDF_SaveWithVersion{
			Document: d.ref, Flags: requests.SaveFlagRemoveSecurity, FileVersion: 17, FileWriter: out,
		})
		if out.overflowed {
			return ErrTooCostly
		}
		return err
	})
	if err != nil {
		return nil, false, err
	}
	return out.buffer.Bytes(), encrypted, nil
}

// cappedBuffer remembers that it overflowed, because PDFium does not report every failed write.
type cappedBuffer struct {
	buffer     bytes.Buffer
	limit      int
	overflowed bool
}

func (b *cappedBuffer) Write(p []byte) (int, error) {
	if b.overflowed = b.overflowed || b.buffer.Len()+len(p) > b.limit; b.overflowed {
		return 0, ErrTooCostly
	}
	return b.buffer.Write(p)
}
