package casefile

import (
	"context"
	"errors"

	"golang.org/x/image/font/sfnt"

	"github.com/deedcheck/deedcheck/internal/document"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/store"
)

// ErrFilesGone means that a job's files are past retention.
var ErrFilesGone = errors.New("the job's files are past retention")

// RenderPage returns a PNG of a page of one of a job's readings, counted from 1 as its evidence counts them.
func RenderPage(
	ctx context.Context, db *store.Store, jobID string, reading registry.Source, page, widthPixels int,
	spare *sfnt.Font,
) ([]byte, error) {
	pictures, err := picturesOf(ctx, db, jobID)
	if err != nil {
		return nil, err
	}
	page += reading.PageOffset
	// A registry's pages may run on through the files that follow.
	for index := reading.FileIndex; ; index++ {
		if page > 1 && pictures[index] {
			page--
			continue
		}
		file, err := keptFile(ctx, db, jobID, index)
		if err != nil {
			return nil, err
		}
		drawn, err := document.RenderPage(ctx, file.Content, page, widthPixels, spare)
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

// picturesOf marks the files of a job that need not be loaded to know that they are one page.
func picturesOf(ctx context.Context, db *store.Store, jobID string) (map[int]bool, error) {
	documents, err := db.Documents(ctx, jobID)
	pictures := map[int]bool{}
	for _, d := range documents {
		for _, place := range d.Pictures {
			pictures[d.FileIndex+place] = true
		}
	}
	return pictures, err
}

// CountPages returns how many pages a job's files have. One that cannot be opened has none.
func CountPages(ctx context.Context, db *store.Store, jobID string) (total int, err error) {
	pictures, err := picturesOf(ctx, db, jobID)
	for index := 0; err == nil; index++ {
		if pictures[index] {
			total++
			continue
		}
		var file job.File
		if file, err = db.File(ctx, jobID, index); errors.Is(err, store.ErrNotFound) {
			return total, nil
		} else if err == nil {
			pages, _ := document.CountPages(ctx, file.Content)
			total += pages
		}
	}
	return total, err
}

// Thumbnail returns a small JPEG of one of a job's files, if that is an image.
func Thumbnail(ctx context.Context, db *store.Store, jobID string, index int) ([]byte, error) {
	file, err := keptFile(ctx, db, jobID, index)
	if err != nil {
		return nil, err
	}
	return document.Thumbnail(ctx, file)
}

func keptFile(ctx context.Context, db *store.Store, jobID string, index int) (job.File, error) {
	file, err := db.File(ctx, jobID, index)
	if errors.Is(err, store.ErrNotFound) {
		err = ErrFilesGone
	}
	return file, err
}
