// Package document reads an uploaded file, whatever it has been through: it gets the file's pages,
// decides what kind of document they are, and calls that kind's reader. It is the one way in to pdfpage,
// pdfium, ocr and the readers.
//
// Read is quick and serves the download itself and most re-saved copies. When it returns ErrNeedsOCR,
// ReadWithOCR takes seconds a page, and callers limit how many run at once. Whatever is wrong with a
// file comes back as a *refusal.Error; any other error is the context's or the machine's.
package document

import (
	"context"
	"errors"
	"slices"

	"github.com/deedcheck/deedcheck/internal/pdfium"
	"github.com/deedcheck/deedcheck/internal/pdfpage"
	"github.com/deedcheck/deedcheck/internal/refusal"
)

// ErrNeedsOCR means that the file can be read only by ReadWithOCR.
var ErrNeedsOCR = errors.New("the file needs OCR")

// Read reads a PDF from its text layer.
func Read(ctx context.Context, data []byte) (Contents, error) {
	if IsImage(data) {
		if err := checkImage(data); err != nil {
			return Contents{}, err
		}
		return Contents{}, ErrNeedsOCR
	}
	pages, err := extract(ctx, data)
	if err != nil {
		return Contents{}, err
	}
	switch count := countNeedingOCR(pages); {
	case count > MaxOCRPages:
		return Contents{}, refuse(TooManyScans)
	case count > 0:
		return Contents{}, ErrNeedsOCR
	}
	return readPages(pages)
}

func countNeedingOCR(pages []pdfpage.Page) int {
	return len(slices.DeleteFunc(slices.Clone(pages), func(p pdfpage.Page) bool { return p.NeedsOCR == "" }))
}

// extract returns a PDF's pages, having PDFium write the file afresh if it cannot be opened as it is.
func extract(ctx context.Context, data []byte) ([]pdfpage.Page, error) {
	pages, err := pdfpage.Extract(ctx, data)
	if !isRefusal(err, pdfpage.BrokenPDF) {
		return pages, err
	}
	repaired, _, err := pdfium.Resave(ctx, data, "", pdfpage.MaxFileBytes)
	if err != nil {
		return nil, asRefusal(err)
	}
	return pdfpage.Extract(ctx, repaired)
}

func isRefusal(err error, code string) bool {
	refused, ok := errors.AsType[*refusal.Error](err)
	return ok && refused.Code == code
}
