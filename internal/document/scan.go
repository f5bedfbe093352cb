package document

import (
	"context"

	"github.com/deedcheck/deedcheck/internal/ocr"
	"github.com/deedcheck/deedcheck/internal/pdfium"
	"github.com/deedcheck/deedcheck/internal/pdfpage"
)

// ReadWithOCR reads a PDF, a JPEG or a PNG, and takes as pictures the pages that
// need it. progress, which may be nil, is called as each such page begins, counting from 1.
func ReadWithOCR(ctx context.Context, data []byte, progress func(page, pages int)) (Contents, error) {
	if IsImage(data) {
		return ReadImages(ctx, [][]byte{data}, progress)
	}
	pages, err := extract(ctx, data)
	if err != nil {
		return Contents{}, err
	}
	return readPictures(ctx, pages, progress, func(ctx context.Context, index int) (ocr.Sheet, error) {
		layers, err := pdfium.Separate(ctx, data, index)
		return ocr.Sheet{Picture: layers.Rest, Text: layers.Text, Outlines: layers.Outlines}, err
	})
}

// ReadImages is ReadWithOCR for JPEG or PNG scans that are the pages of one document, in order.
func ReadImages(ctx context.Context, images [][]byte, progress func(page, pages int)) (Contents, error) {
	pages := make([]pdfpage.Page, len(images))
	for i, data := range images {
		if err := checkImage(data); err != nil {
			return Contents{}, err
		}
		pages[i].NeedsOCR = pdfpage.NoText
	}
	return readPictures(ctx, pages, progress, func(ctx context.Context, index int) (ocr.Sheet, error) {
		picture, err := decodeImage(ctx, images[index])
		return ocr.Sheet{Picture: picture}, err
	})
}

// drawing returns the picture of a page, counted from 0.
type drawing func(ctx context.Context, index int) (ocr.Sheet, error)

func readPictures(
	ctx context.Context, pages []pdfpage.Page, progress func(page, pages int), draw drawing,
) (Contents, error) {
	if countNeedingOCR(pages) > MaxOCRPages {
		return Contents{}, refuse(TooManyScans)
	}
	limited, cancel := context.WithTimeout(ctx, MaxOCRTime)
	defer cancel()
	switch err := fillIn(limited, pages, progress, draw); {
	case ctx.Err() != nil:
		return Contents{}, ctx.Err()
	case limited.Err() != nil:
		return Contents{}, refuse(OCRTooSlow)
	case err != nil:
		return Contents{}, asRefusal(err)
	}
	return readPages(pages)
}

// fillIn replaces each page that needs OCR with what its picture shows.
func fillIn(ctx context.Context, pages []pdfpage.Page, progress func(page, pages int), draw drawing) (err error) {
	// A page with live text needs only its lines found, which takes no Tesseract.
	var reader *ocr.Reader
	var recognised []int
	for i, page := range pages {
		if page.NeedsOCR == "" {
			continue
		}
		keepsText := page.NeedsOCR == pdfpage.RulesInImage
		if !keepsText && reader == nil {
			if reader, err = ocr.NewReader(ctx); err != nil {
				return err
			}
		}
		if progress != nil {
			progress(i+1, len(pages))
		}
		sheet, err := draw(ctx, i)
		if err != nil {
			return err
		}
		if keepsText {
			pages[i] = ocr.WithStrokes(page, sheet)
			continue
		}
		if err := reader.Add(ctx, sheet); err != nil {
			return err
		}
		recognised = append(recognised, i)
	}
	if reader == nil {
		return nil
	}
	read, err := reader.Pages(ctx)
	for n, page := range read {
		pages[recognised[n]] = page
	}
	return err
}
