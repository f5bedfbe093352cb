// Package ocr reads pictures of pages into the same glyphs and strokes as a text layer gives.
//
//  1. light.go evens out the light, and pose.go sets the page upright and flat. paint.go draws a print instead.
//  2. strokes.go finds its rules and wipes them, strikes.go its strikes, and hidden.go checks any text it came with.
//  3. lines.go cuts each column of cells into lines, and glyphs.go has package recogniser read them.
//
// Not handled: two pages in one picture; creases; handwriting.
package ocr

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"

	"golang.org/x/sync/errgroup"

	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/internal/fair"
)

// A page past these limits is a photograph or noise, and is left unread.
const (
	maxPageRuns  = 1_000_000 // stretches of ink along a row of pixels
	maxPageBlots = 30_000
	maxPageEms   = 6000 // the length of all its lines
)

// maxWorkers is how many pages one document has under way. Memory grows with it.
const maxWorkers = 4

// Source returns the sheet of a page, counted from 0. It is called for several pages at once.
type Source func(ctx context.Context, index int) (Sheet, error)

// Read replaces each page that needs OCR with what its sheet shows, and returns the flaws of their pictures. begin
// is told of each such page in turn. A page that cannot be text keeps its NeedsOCR.
func Read(ctx context.Context, pages []pdfpage.Page, source Source, begin func(index int)) ([]Flaw, error) {
	flaws := make([]Flaw, len(pages))
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(min(runtime.GOMAXPROCS(0), maxWorkers))
	for i := range pages {
		if pages[i].NeedsOCR == "" || running.Err() != nil {
			continue
		}
		begin(i)
		group.Go(func() (err error) {
			// On a goroutine of its own, a panic would end every other job in the process too.
			defer func() {
				if fault := recover(); fault != nil {
					err = fmt.Errorf("OCR panicked: %v\n%s", fault, debug.Stack())
				}
			}()
			return fair.Heavy(running, func() error {
				sheet, err := source(running, i)
				if err == nil {
					pages[i], flaws[i] = readPage(running, pages[i], sheet)
				}
				return err
			})
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return flaws, ctx.Err()
}
