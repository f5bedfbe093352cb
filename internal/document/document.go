// Package document reads an uploaded file, whatever it has been through: it gets the file's pages,
// and hands them to package readers. It is the one way in to pdfpage, pdfium and ocr.
//
// Read is quick and serves the download itself and most re-saved copies. When it returns ErrNeedsOCR,
// ReadWithOCR takes up to half a second a page, and callers limit how many run at once. A sound file that cannot be
// read becomes a readers.Paper, whatever else is wrong with one comes back as a *refusal.Error, and any other error
// is the context's or the machine's.
package document

import (
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/deedcheck/deedcheck/internal/document/ocr"
	"github.com/deedcheck/deedcheck/internal/document/pdfium"
	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/internal/document/picture"
	"github.com/deedcheck/deedcheck/internal/document/readers"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/refusal"
)

// ErrNeedsOCR means that the file can be read only by ReadWithOCR.
var ErrNeedsOCR = errors.New("the file needs OCR")

// Progress is told as each page that is read as a picture begins, counting from 1. It may be nil.
type Progress func(page, pages int)

// Read reads a document's PDFs from their text layers.
func Read(ctx context.Context, files ...job.File) (readers.List, error) {
	return readAll(ctx, files, readText)
}

// ReadWithOCR takes as pictures the pages that need it.
func (progress Progress) ReadWithOCR(ctx context.Context, files ...job.File) (readers.List, error) {
	return readAll(ctx, files, progress.readPictures)
}

// ReadWithOCR is Progress.ReadWithOCR with nobody to tell.
func ReadWithOCR(ctx context.Context, files ...job.File) (readers.List, error) {
	return readAll(ctx, files, Progress(nil).readPictures)
}

func readAll(ctx context.Context, files []job.File, read pageReader) (all readers.List, err error) {
	each := func(yield func(job.File, error) bool) {
		for _, file := range files {
			if !yield(file, nil) {
				return
			}
		}
	}
	for b := range bundles(ctx, each, read) {
		if err := refusal.Blame(b.err, b.hashes()...); isAboutThePaper(err) {
			b.readings = readers.Of(readers.Unread, paperOf(err, b.files[0], b.first))
		} else if err != nil {
			return nil, err
		}
		all = readers.Join(all, b.readings)
	}
	return all, nil
}

// RequireRegistry refuses other documents that come without one, by the name of the first. The land's is not enough
// beside a paper that may be the building's.
func RequireRegistry(readings readers.List) error {
	registries := readings.Registries()
	onlyLand := !slices.ContainsFunc(registries, func(r registry.Reading) bool {
		return r.Property.Kind != registry.Land
	})
	for _, paper := range readers.All[*readers.Paper](readings) {
		if len(registries) == 0 || onlyLand && !paper.IsOther() {
			return &paper.Cause
		}
	}
	switch {
	case len(readings) == 0:
		return refuseKind(readers.Unrecognised)
	case readings[0].Kind != readers.Registry:
		return refuseKind(readings[0].Kind)
	}
	return nil
}

// Outcome is what some of several files say. File is the name of the first.
type Outcome struct {
	File     string
	Readings readers.List
	Err      error
}

// ReadEach reads any number of files with OCR, holding few at a time. Those that make up one registry have one
// outcome. A file that comes with an error has that as its own.
func ReadEach(ctx context.Context, files iter.Seq2[job.File, error]) iter.Seq[Outcome] {
	return func(yield func(Outcome) bool) {
		for b := range bundles(ctx, files, Progress(nil).readPictures) {
			if !yield(Outcome{b.files[0].Name, b.readings, b.err}) {
				return
			}
		}
	}
}

// readText is the pageReader that uses no OCR.
func readText(ctx context.Context, files []job.File) ([]pdfpage.Page, []ocr.Flaw, error) {
	pages, err := pagesOf(ctx, files)
	if err == nil && slices.ContainsFunc(pages, needsOCR) {
		err = ErrNeedsOCR
	}
	return pages, nil, err
}

func needsOCR(p pdfpage.Page) bool { return p.NeedsOCR != "" }

// pagesOf returns the pages of one PDF, or of some images, before any OCR.
func pagesOf(ctx context.Context, files []job.File) (pages []pdfpage.Page, err error) {
	if !picture.Is(files[0].Content) {
		if pages, err = extract(ctx, files[0].Content); err != nil {
			return nil, err
		}
		for i, page := range pages {
			// Another document's seal and security marks are pictures, and it has no strikes that could be.
			if page.NeedsOCR == pdfpage.PartlyPicture && readers.Claims(page) {
				pages[i].NeedsOCR = ""
			}
		}
	} else {
		var faults []error
		for _, file := range files {
			if err := checkImage(file); err != nil {
				faults = append(faults, err)
			}
			pages = append(pages, pdfpage.Page{NeedsOCR: pdfpage.NoText})
		}
		// One that is too small may be of a paper that the rest can do without.
		if len(faults) == len(files) || slices.ContainsFunc(faults,
			func(err error) bool { return !isAboutThePaper(err) }) {
			return nil, refuseAll(faults)
		}
	}
	if len(slices.DeleteFunc(slices.Clone(pages), func(p pdfpage.Page) bool { return !needsOCR(p) })) > MaxOCRPages {
		return nil, refuse(TooManyScans)
	}
	return pages, nil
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
	pages, err = pdfpage.Extract(ctx, repaired)
	for i := range pages {
		// Only PDFium can open the file itself again.
		pages[i].Drawable = false
	}
	return pages, err
}

func isRefusal(err error, code string) bool {
	refused, ok := errors.AsType[*refusal.Error](err)
	return ok && refused.Code == code
}
