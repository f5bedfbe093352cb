package document

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"
	"strings"

	"github.com/deedcheck/deedcheck/internal/document/ocr"
	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/internal/document/picture"
	"github.com/deedcheck/deedcheck/internal/document/readers"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/refusal"
)

// pageReader returns the pages of one PDF or of some images, and the flaws of those that it read as pictures.
type pageReader func(ctx context.Context, files []job.File) ([]pdfpage.Page, []ocr.Flaw, error)

// bundle is files whose pages are read as one: a PDF, images that follow one another, or parts of one registry.
type bundle struct {
	// first is the place of its first file among all.
	first    int
	files    []job.File
	pages    []pdfpage.Page
	readings readers.List
	err      error
}

// bundles reads files in order, and joins each to those before it if they are parts of one registry.
func bundles(ctx context.Context, files iter.Seq2[job.File, error], read pageReader) iter.Seq[bundle] {
	return func(yield func(bundle) bool) {
		var held bundle
		for next := range runs(files) {
			if next.err == nil {
				next.read(ctx, read)
			}
			if both, ok := join(held, next); ok {
				next = both
			} else if held.files != nil && !yield(held) {
				return
			}
			// A file that cannot be read is reported before the time is spent on the next.
			if held = next; held.err != nil && !held.isSummary() {
				if !yield(held) {
					return
				}
				held = bundle{}
			}
		}
		if held.files != nil {
			yield(held)
		}
	}
}

// runs puts images that follow one another together, and every other file by itself.
func runs(files iter.Seq2[job.File, error]) iter.Seq[bundle] {
	return func(yield func(bundle) bool) {
		var run bundle
		for file, err := range files {
			if run.files != nil && (err != nil || !picture.Is(file.Content) || !picture.Is(run.files[0].Content)) {
				if !yield(run) {
					return
				}
				run = bundle{first: run.first + len(run.files)}
			}
			run.files, run.err = append(run.files, file), err
		}
		if run.files != nil {
			yield(run)
		}
	}
}

func (b *bundle) read(ctx context.Context, read pageReader) {
	var flaws []ocr.Flaw
	if b.pages, flaws, b.err = read(ctx, b.files); b.err != nil {
		return
	}
	for i, page := range b.pages {
		b.pages[i].Loose = page.OCR
	}
	if layout := b.lay(); picture.Is(b.files[0].Content) {
		b.sortOut(layout, flaws)
	}
}

// sortOut deals with the pictures that are no usable page of anything. They are set aside if the rest are a whole
// registry, and otherwise refused if taking them again would help.
func (b *bundle) sortOut(layout registry.Layout, flaws []ocr.Flaw) {
	rest := bundle{first: b.first, files: b.files, pages: slices.Clone(b.pages)}
	var faults []error
	var papers []readers.Paper
	for _, index := range layout.Unusable() {
		page, file := b.pages[index], b.files[index]
		if readers.Claims(page) {
			continue
		}
		_, kind, _ := readers.Read([]pdfpage.Page{page})
		cause := refusal.Blame(refuseKind(kind), file.SHA256)
		if flaws[index] != "" && (kind == readers.Registry || kind == readers.Illegible ||
			kind == readers.Unrecognised) ||
			b.isKind(readers.Illegible) {
			cause = refuseFile(strings.ToUpper(string(cmp.Or(flaws[index], ocr.CutOff))), file)
			faults = append(faults, cause)
		} else if kind == readers.Registry {
			continue
		}
		rest.pages[index] = pdfpage.Page{}
		papers = append(papers, paperOf(cause, file, b.first+index))
	}
	if papers == nil {
		return
	}
	rest.lay()
	if len(rest.readings.Registries()) > 0 && !rest.isPart() ||
		len(rest.readings) > 0 && rest.readings[0].Kind != readers.Registry {
		*b = rest
		b.readings = readers.Join(b.readings, readers.Of(readers.Unread, papers...))
	} else if faults != nil {
		b.readings, b.err = nil, refuseAll(faults)
	}
}

// paperOf names a file as not read, by its first page.
func paperOf(cause error, file job.File, index int) readers.Paper {
	refused, _ := errors.AsType[*refusal.Error](cause)
	return readers.Paper{Source: registry.Source{File: file.Name, FileIndex: index, Pages: 1}, Cause: *refused}
}

// lay reads the bundle's pages as whatever they are.
func (b *bundle) lay() (layout registry.Layout) {
	var kind readers.Kind
	if b.readings, kind, layout = readers.Read(b.pages); len(b.readings) == 0 {
		b.err = refuseKind(kind)
	}
	for _, reading := range b.readings {
		source := reading.Content.Where()
		source.File, source.FileIndex = b.files[0].Name, b.first
	}
	return layout
}

func (b bundle) hashes() (hashes []string) {
	for _, file := range b.files {
		hashes = append(hashes, file.SHA256)
	}
	return hashes
}

func (b bundle) isKind(kind readers.Kind) bool {
	return isRefusal(b.err, kind.Code())
}

func (b bundle) isSummary() bool { return b.isKind(readers.SummaryOnly) }

// isPart reports whether the bundle is a summary, or a registry that lacks pages.
func (b bundle) isPart() bool {
	return b.isSummary() || slices.ContainsFunc(b.readings.Registries(), registry.Reading.LacksPages)
}

func (b bundle) lacksSummary() bool {
	return slices.ContainsFunc(b.readings.Registries(), func(r registry.Reading) bool { return !r.Copy.HasSummary })
}

// join returns two bundles as one, if they are parts of the same registry.
func join(a, b bundle) (bundle, bool) {
	wanted := a.isPart() && b.isPart() || a.lacksSummary() && b.isSummary() || a.isSummary() && b.lacksSummary()
	if !wanted || len(a.pages)+len(b.pages) > pdfpage.MaxPages {
		return bundle{}, false
	}
	both := bundle{first: a.first, files: slices.Concat(a.files, b.files), pages: slices.Concat(a.pages, b.pages)}
	for i := range both.pages {
		both.pages[i].Loose = true
	}
	both.lay()
	found := both.readings.Registries()
	return both, len(found) <= max(1, len(a.readings.Registries())) &&
		!slices.ContainsFunc(found, registry.Reading.MixesCopies)
}
