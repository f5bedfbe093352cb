// Package ocr reads pictures of registry pages into the same glyphs and strokes as a text layer gives.
//
// Tesseract alone drops, doubles and misreads too many characters for sums of money. But a registry
// is set in one fixed-pitch font, so this package does all else itself and asks Tesseract only for votes:
//
//  1. light.go evens out the light, and pose.go sets the page upright and flat. paint.go draws a print instead.
//  2. strokes.go and strikes.go find its lines and wipe them, and hidden.go checks any text that it came with.
//  3. lines.go cuts each column of cells into lines, and pitch.go cuts each line into glyphs.
//  4. shapes.go gathers the glyphs that look alike, across all pages, into shapes.
//  5. strip.go sets words afresh from those shapes, and tesseract.go has them read.
//  6. vote.go settles each shape from all of its readings. What it cannot settle is marked unsure.
//
// Not handled: two pages in one picture; creases; handwriting.
package ocr

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/internal/fair"
)

// A page past these limits is a photograph or noise, and is left unread.
const (
	maxPageRuns   = 1_000_000 // stretches of ink along a row of pixels
	maxPageBlots  = 30_000
	maxPageGlyphs = 6000
	maxShapes     = 30_000 // in the whole document
)

// workers is how many pages, or runs of Tesseract, one document has under way. Memory grows with it.
func workers() int { return min(runtime.GOMAXPROCS(0), 4) }

// Source returns the sheet of a page, counted from 0. It is called for several pages at once.
type Source func(ctx context.Context, index int) (Sheet, error)

// Read replaces each page that needs OCR with what its sheet shows, and returns the flaws of their pictures. begin
// is told of each such page in turn. A page that cannot be text keeps its NeedsOCR. Without Tesseract so does one
// whose live text is not all that it shows, and a page with none gives ErrUnavailable.
func Read(ctx context.Context, pages []pdfpage.Page, source Source, begin func(index int)) ([]Flaw, error) {
	var r reader
	var err error
	if r.tesseract, err = findTesseract(ctx); err != nil &&
		(!errors.Is(err, ErrUnavailable) || slices.ContainsFunc(pages, isAllPicture)) {
		return nil, err
	}
	surveys, err := r.surveyAll(ctx, pages, source, begin)
	if err != nil {
		return nil, err
	}
	if err := r.settle(ctx); err != nil {
		return nil, err
	}
	flaws := make([]Flaw, len(pages))
	for i, s := range surveys {
		if s != nil {
			pages[i], flaws[i] = s.finished(), s.flaw
		}
	}
	return flaws, nil
}

func isAllPicture(p pdfpage.Page) bool {
	return p.NeedsOCR != "" && p.NeedsOCR != pdfpage.PartlyPicture
}

// reader reads the pages of one document, so that each page helps to settle the others.
type reader struct {
	tesseract string // empty if there is none
	shapes    shapeSet
	words     [][]glyph
	strips    []*strip
}

// surveyAll has a survey for each page that needs OCR.
func (r *reader) surveyAll(
	ctx context.Context, pages []pdfpage.Page, source Source, begin func(int),
) ([]*survey, error) {
	surveys := make([]*survey, len(pages))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(workers())
	// Shapes are gathered in the order of the pages, so that a file always reads the same.
	turn := make(chan struct{})
	close(turn)
	for i, page := range pages {
		if page.NeedsOCR == "" || ctx.Err() != nil {
			continue
		}
		mine, next := turn, make(chan struct{})
		turn = next
		begin(i)
		group.Go(guarded(func() error {
			defer func() {
				<-mine
				close(next)
			}()
			err := fair.Heavy(ctx, func() error {
				sheet, err := source(ctx, i)
				if err == nil {
					surveys[i] = surveyOf(ctx, page, sheet)
				}
				return err
			})
			if err != nil {
				return err
			}
			<-mine
			return fair.Heavy(ctx, func() error {
				r.gather(ctx, surveys[i])
				return ctx.Err()
			})
		}))
	}
	return surveys, group.Wait()
}

// guarded makes a panic an error. On a goroutine of its own it would end every other job in the process too.
func guarded(work func() error) func() error {
	return func() (err error) {
		defer func() {
			if fault := recover(); fault != nil {
				err = fmt.Errorf("OCR panicked: %v\n%s", fault, debug.Stack())
			}
		}()
		return work()
	}
}

// gather turns a page's figures into sightings of shapes.
func (r *reader) gather(ctx context.Context, s *survey) {
	if len(s.lines) > 0 && (r.tesseract == "" || len(r.shapes.all) > maxShapes) {
		s.page.NeedsOCR, s.lines = s.gap, nil
	}
	for _, line := range s.lines {
		if ctx.Err() != nil {
			return
		}
		for i := range line {
			g := &line[i]
			g.shape, g.figure = r.shapes.add(g.figure, s.tolerance), nil
			if i > 0 && !line[i-1].shape.wide {
				g.shape.afterDigit++
				if g.shape.wide && !g.spaced {
					line[i-1].shape.beforeSyllable++
				}
			}
		}
		r.words = append(r.words, words(line)...)
	}
}

// settle has every shape read, and then the unsettled ones again in other settings.
func (r *reader) settle(ctx context.Context) error {
	for _, set := range settings {
		for _, s := range r.shapes.all {
			if s.wanted = s.quorum(); s.sure || s.symbol() != 0 {
				s.wanted = 0
			}
		}
		if err := r.read(ctx, pack(choose(r.words)), set); err != nil {
			return err
		}
		r.shapes.count(r.strips)
	}
	r.shapes.nameByResemblance()
	return ctx.Err()
}

// read shares the strips among runs of Tesseract.
func (r *reader) read(ctx context.Context, strips []*strip, set setting) error {
	const fewest, most = 24, 500 // a run takes as long to start as to read three
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(workers())
	for batch := range slices.Chunk(strips, min(max(len(strips)/workers()+1, fewest), most)) {
		group.Go(guarded(func() error {
			pictures := make([]plane, len(batch))
			for i, s := range batch {
				pictures[i] = s.draw(set)
			}
			read, err := recognise(ctx, r.tesseract, pictures)
			for i, guesses := range read {
				batch[i].read = guesses
			}
			return err
		}))
	}
	r.strips = append(r.strips, strips...)
	return group.Wait()
}
