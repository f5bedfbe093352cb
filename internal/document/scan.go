package document

import (
	"context"
	"errors"
	"image"
	"slices"

	"github.com/deedcheck/deedcheck/internal/document/ocr"
	"github.com/deedcheck/deedcheck/internal/document/pdfium"
	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/internal/document/picture"
	"github.com/deedcheck/deedcheck/internal/job"
)

// readPictures is the pageReader that uses OCR.
func (progress Progress) readPictures(ctx context.Context, files []job.File) ([]pdfpage.Page, []ocr.Flaw, error) {
	pages, err := pagesOf(ctx, files)
	if err != nil || !slices.ContainsFunc(pages, needsOCR) {
		return pages, nil, err
	}
	limited, cancel := context.WithTimeout(ctx, MaxOCRTime)
	defer cancel()
	flaws, err := ocr.Read(limited, pages, func(ctx context.Context, index int) (ocr.Sheet, error) {
		if picture.Is(files[0].Content) {
			decoded, err := decodeChecked(ctx, files[index])
			return ocr.Sheet{Picture: decoded}, err
		}
		return sheetOf(ctx, files[0].Content, pages[index], index)
	}, func(index int) {
		if progress != nil {
			progress(index+1, len(pages))
		}
	})
	switch {
	case ctx.Err() != nil:
		return nil, nil, ctx.Err()
	case limited.Err() != nil:
		return nil, nil, refuse(OCRTooSlow)
	}
	for i := range flaws {
		if picture.Is(files[0].Content) && checkImage(files[i]) != nil {
			pages[i], flaws[i] = pdfpage.Page{}, ImageTooSmall
		}
	}
	return pages, flaws, asRefusal(err)
}

// sheetOf draws a page of a PDF, counted from 0, in the way that tells most about it.
func sheetOf(ctx context.Context, data []byte, page pdfpage.Page, index int) (ocr.Sheet, error) {
	if page.Drawable {
		// Painting in Go halves the CPU that a print of outlines takes to read.
		if sheet, err := paint(ctx, data, page, index); !errors.Is(err, ocr.ErrUndrawable) {
			return sheet, err
		}
	}
	separate := pdfium.Separate
	if page.NeedsOCR == pdfpage.PartlyPicture {
		separate = pdfium.SeparateText
	}
	layers, err := separate(ctx, data, index)
	return ocr.Sheet{Picture: layers.Rest, Text: layers.Text}, err
}

func paint(ctx context.Context, data []byte, page pdfpage.Page, index int) (ocr.Sheet, error) {
	drawing, err := pdfpage.Draw(ctx, data, index, page.Turns)
	if err != nil {
		return ocr.Sheet{}, err
	}
	var text *image.Gray
	if page.NeedsOCR == pdfpage.PartlyPicture {
		if text, err = pdfium.Text(ctx, data, index); err != nil {
			return ocr.Sheet{}, err
		}
	}
	return ocr.Paint(ctx, drawing, text)
}
