package casefile

import (
	"context"
	"errors"

	"golang.org/x/sync/semaphore"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/document"
	"github.com/deedcheck/deedcheck/internal/store"
)

// ErrFilesGone means that a job's files are past retention.
var ErrFilesGone = errors.New("the job's files are past retention")

// renderers bounds memory: drawing a large scan takes a few hundred megabytes.
var renderers = semaphore.NewWeighted(2)

// Span is where a registry or a ledger lies among a job's files.
type Span struct {
	FileIndex, PageOffset, Pages int
}

// Spans lists them as evidence numbers them: the registries, then the ledgers.
func Spans(facts assess.Facts) (spans []Span) {
	for _, r := range facts.Registries {
		spans = append(spans, Span{r.FileIndex, r.PageOffset, r.Pages})
	}
	for _, l := range facts.Ledgers {
		spans = append(spans, Span{l.FileIndex, l.PageOffset, l.Pages})
	}
	return spans
}

// RenderPage returns a PNG of a page of one of a job's readings, counted from 1 as its evidence counts them.
func RenderPage(
	ctx context.Context, db *store.Store, jobID string, reading Span, page, widthPixels int,
) ([]byte, error) {
	if err := renderers.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer renderers.Release(1)
	page += reading.PageOffset
	// A registry's pages may run on through the files that follow.
	for index := reading.FileIndex; ; index++ {
		file, err := db.File(ctx, jobID, index)
		if errors.Is(err, store.ErrNotFound) {
			return nil, ErrFilesGone
		} else if err != nil {
			return nil, err
		}
		drawn, err := document.RenderPage(ctx, file.Content, page, widthPixels)
		if !errors.Is(err, document.ErrNoSuchPage) || page < 1 {
			return drawn, err
		}
		pages, err := document.CountPages(ctx, file.Content)
		if err != nil {
			return nil, err
		}
		page -= pages
	}
}
