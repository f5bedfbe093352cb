package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"time"

	"github.com/deedcheck/deedcheck/internal/cli/client"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// cancelTimeout bounds the wait, after Ctrl-C, for a job to confirm that it has stopped.
const cancelTimeout = 10 * time.Second

// remote runs a job on a server for each home.
type remote struct {
	server   *client.Client
	extras   extras
	progress *progress
	// keyless jobs are trials. They share one cookie, so two rows on one registry would otherwise be one home. Each
	// is erased once it has been fetched, since nobody keeps that cookie.
	keyless bool
}

func (s remote) analyze(ctx context.Context, h home) (result, error) {
	fields := map[string]string{}
	if maps.Copy(fields, h.fields); s.keyless {
		fields["trial"] = "true"
	}
	id, err := s.server.Upload(ctx, h.paths, fields)
	if err != nil {
		return result{}, err
	}
	if s.keyless {
		defer s.erase(ctx, h, id)
	}
	final, err := s.server.Follow(ctx, id, s.progress.event)
	if err != nil {
		if ctx.Err() != nil {
			s.cancel(ctx, h, id)
		}
		return result{}, err
	}
	r := result{home: h}
	if r.job, err = s.server.Job(ctx, id); err != nil {
		return result{}, err
	}
	if r.job.Result == nil {
		r.failure = &job.Fault{Code: cmp.Or(final.Code, string(final.Status)), Message: final.Message}
		return r, nil
	}
	if r.job.Standing != nil {
		if err := json.Unmarshal(r.job.Standing, &r.standing); err != nil {
			return result{}, err
		}
	}
	if s.extras.pdf {
		r.pdf, r.pdfErr = s.server.PDF(ctx, id, s.extras.masked, s.extras.office)
	}
	if s.extras.statement {
		r.statement, err = s.server.Statement(ctx, id)
	}
	return r, err
}

func (s remote) erase(ctx context.Context, h home, id string) {
	ctx, done := context.WithTimeout(context.WithoutCancel(ctx), cancelTimeout)
	defer done()
	if err := s.server.Delete(ctx, id); err != nil {
		s.progress.say("erase.failed", locale.Args{"file": h.name(), "job": id})
	}
}

// cancel stops a job on the server, and says what became of it: it may have ended first.
func (s remote) cancel(ctx context.Context, h home, id string) {
	ctx, done := context.WithTimeout(context.WithoutCancel(ctx), cancelTimeout)
	defer done()
	// A refusal means that the job has ended, so the stream has the last word either way.
	_ = s.server.Cancel(ctx, id)
	final, err := s.server.Follow(ctx, id, func(job.Event) {})
	key := "cancel.too_late"
	if err != nil {
		key = "cancel.unconfirmed"
	} else if final.Status == job.StatusCancelled {
		key = "cancel.done"
	}
	s.progress.say(key, locale.Args{"file": h.name(), "job": id})
}
