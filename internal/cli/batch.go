package cli

import (
	"context"
	"errors"
	"io/fs"
	"net/http"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/broker"
	"github.com/deedcheck/deedcheck/internal/cli/client"
	standings "github.com/deedcheck/deedcheck/internal/home"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/refusal"
	"github.com/deedcheck/deedcheck/internal/report"
)

// result is how one home ended: with job.Result, or else with a failure.
type result struct {
	home home
	// job is zero if the upload was refused.
	job     client.Job
	failure *job.Fault
	// standing is that of the home that the server keeps for it, if it keeps one.
	standing *standings.Standing

	// These are set if they were asked for. A PDF that cannot be made does not undo the result.
	statement *broker.Statement
	pdf       []byte
	pdfErr    error
}

func (r result) subject() report.Subject {
	return report.Subject{
		Report: *r.job.Result, Standing: r.standing, Readings: r.job.Readings, Reference: r.home.fields["reference"],
	}
}

// level is the report's verdict, made graver by any alarm in its home.
func (r result) level() assess.SafetyLevel {
	if r.standing == nil || len(r.standing.Alarms) == 0 {
		return r.job.Result.SafetyLevel
	}
	return r.job.Result.SafetyLevel.With(r.standing.Alarms[0].Level)
}

// extras are what is wanted beside each report.
type extras struct {
	statement, pdf, masked bool
	office                 string
}

// batch analyses each home.
type batch struct {
	analyze  func(context.Context, home) (result, error)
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
				r.pdf = nil
				written = append(written, *r)
			}
		}
	}
	jobs, running := errgroup.WithContext(ctx)
	jobs.SetLimit(b.parallel)
	for i, h := range homes {
		jobs.Go(func() error {
			r, err := b.analyzeOne(running, h)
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

// analyzeOne returns an error only where going on to the next home would be pointless.
func (b batch) analyzeOne(ctx context.Context, h home) (result, error) {
	if ctx.Err() != nil {
		return result{}, ctx.Err()
	}
	r, err := b.analyze(ctx, h)
	if why := failureOf(err, b.language); why != nil {
		return result{home: h, failure: why}, nil
	}
	return r, err
}

// failureOf returns nil for an error that is not one home's own.
func failureOf(err error, language locale.Language) *job.Fault {
	if unreadable, ok := errors.AsType[*fs.PathError](err); ok {
		message := messages.Say(language, "file.unreadable", locale.Args{"cause": unreadable})
		return &job.Fault{Code: "FILE_UNREADABLE", Message: message}
	}
	if refused, ok := errors.AsType[*refusal.Error](err); ok {
		return &job.Fault{Code: refused.Code, Message: refused.Message.In(language)}
	}
	refused, ok := errors.AsType[*client.Error](err)
	if ok && refused.Status != http.StatusUnauthorized && refused.Status != http.StatusForbidden {
		return &job.Fault{Code: refused.Code, Message: refused.Message}
	}
	return nil
}
