package cli

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"net/http"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/deedcheck/deedcheck/internal/client"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// cancelTimeout bounds the wait, after Ctrl-C, for a job to confirm that it has stopped.
const cancelTimeout = 10 * time.Second

// result is how one home ended: with job.Result, or else with a failure.
type result struct {
	home home
	// job is zero if the upload was refused.
	job     client.Job
	failure *failure
}

type failure struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

// batch runs a job for each home.
type batch struct {
	server   *client.Client
	fields   map[string]string
	language locale.Language
	parallel int
	progress *progress
}

// run hands each result to write in the order of homes, as soon as those before it are in. An
// error that would befall every home stops the run; what has ended by then is still written.
func (b batch) run(ctx context.Context, homes []home, write func(result)) ([]result, error) {
	var (
		mu      sync.Mutex
		ended   = make([]*result, len(homes))
		next    int
		written []result
	)
	flush := func(skipGaps bool) {
		for ; next < len(ended) && (ended[next] != nil || skipGaps); next++ {
			if r := ended[next]; r != nil {
				b.progress.aside(func() { write(*r) })
				written = append(written, *r)
			}
		}
	}
	jobs, running := errgroup.WithContext(ctx)
	jobs.SetLimit(b.parallel)
	for i, h := range homes {
		jobs.Go(func() error {
			r, err := b.analyze(running, h)
			if err != nil {
				return err
			}
			mu.Lock()
			defer mu.Unlock()
			ended[i] = &r
			b.progress.ended(r)
			flush(false)
			return nil
		})
	}
	err := jobs.Wait()
	flush(true)
	return written, err
}

// analyze returns an error only where going on to the next home would be pointless.
func (b batch) analyze(ctx context.Context, h home) (result, error) {
	r, err := b.runJob(ctx, h)
	if unreadable, ok := errors.AsType[*fs.PathError](err); ok {
		message := messages.Say(b.language, "file.unreadable", locale.Args{"cause": unreadable})
		return result{home: h, failure: &failure{Code: "FILE_UNREADABLE", Message: message}}, nil
	}
	if refused, ok := errors.AsType[*client.Error](err); ok && refused.Status != http.StatusUnauthorized {
		return result{home: h, failure: &failure{Code: refused.Code, Message: refused.Message}}, nil
	}
	return r, err
}

func (b batch) runJob(ctx context.Context, h home) (result, error) {
	id, err := b.server.Upload(ctx, h.paths, b.fields)
	if err != nil {
		return result{}, err
	}
	final, err := b.server.Follow(ctx, id, b.progress.event)
	if err != nil {
		if ctx.Err() != nil {
			b.cancel(ctx, h, id)
		}
		return result{}, err
	}
	r := result{home: h}
	if r.job, err = b.server.Job(ctx, id); err != nil {
		return result{}, err
	}
	if r.job.Result == nil {
		r.failure = &failure{Code: cmp.Or(final.Code, string(final.Status)), Message: final.Message}
	}
	return r, nil
}

// cancel stops a job on the server, and says what became of it: it may have ended first.
func (b batch) cancel(ctx context.Context, h home, id string) {
	ctx, done := context.WithTimeout(context.WithoutCancel(ctx), cancelTimeout)
	defer done()
	// A refusal means that the job has ended, so the stream has the last word either way.
	_ = b.server.Cancel(ctx, id)
	final, err := b.server.Follow(ctx, id, func(job.Event) {})
	key := "cancel.too_late"
	if err != nil {
		key = "cancel.unconfirmed"
	} else if final.Status == job.StatusCancelled {
		key = "cancel.done"
	}
	b.progress.say(key, locale.Args{"file": h.name(), "job": id})
}
