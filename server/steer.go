package server

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"
	"go.temporal.io/sdk/temporal"

	"github.com/deedcheck/deedcheck/internal/analysis/casefile"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/runs"
	"github.com/deedcheck/deedcheck/internal/store"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// steered answers an update.
type steered struct {
	JobID string `json:"jobId"`
	runs.State
}

type jobReference struct {
	JobID string `json:"jobId"`
}

func (s *Server) setOptions(c echo.Context, who caller, j *job.Job) error {
	values, err := readJSON(c)
	if err != nil {
		return err
	}
	// The workflow checks too, but a check here can answer in the caller's language, and keeps stray text out
	// of Temporal.
	patch := terms.Patch(values)
	changed, err := j.Options.Apply(patch)
	if err != nil {
		return err
	}
	if err := casefile.CheckEntries(c.Request().Context(), s.store, j, j.NewEntries(changed)); err != nil {
		return err
	}
	return s.update(c, j, func(ctx context.Context, key string) (runs.State, error) {
		state, err := s.workflows.As(who.actorOn(j)).SetOptions(ctx, j.ID, key, patch)
		// Temporal answers a key that it knows with its first answer, whatever comes with it now.
		if asked, _ := state.Options.Apply(patch); err == nil && len(asked.Differences(state.Options)) > 0 {
			return state, store.ErrKeyReused
		}
		return state, err
	})
}

// update sends an update whatever the row says, since a repeat of an earlier one must get that one's answer.
func (s *Server) update(
	c echo.Context, j *job.Job, send func(ctx context.Context, idempotencyKey string) (runs.State, error),
) error {
	ctx, key := c.Request().Context(), c.Request().Header.Get("Idempotency-Key")
	state, err := s.inTurn(ctx, j.ID, func() (runs.State, error) { return send(ctx, key) })
	if errors.Is(err, runs.ErrNotRunning) && j.Revision == 0 && !j.Phase.Final() {
		// The job was accepted while Temporal was down.
		if err = s.workflows.Start(ctx, j); err == nil {
			state, err = send(ctx, key)
		}
	}
	switch rejected, isRejection := errors.AsType[*temporal.ApplicationError](err); {
	case err == nil:
		state.Options = state.Options.Resolve(j.Day())
		return succeed(c, http.StatusOK, steered{JobID: j.ID, State: state})
	case errors.Is(err, store.ErrKeyReused):
		return err
	case isRejection:
		// A rejection leaves no trace in history.
		s.log.Info("update refused", "job", j.ID, "route", c.Path(), "code", rejected.Type())
		return err
	case errors.Is(err, runs.ErrNotRunning) || j.Phase.Final():
		return refusedByJob(job.CodeFinished)
	default:
		return unavailable("temporal", err)
	}
}

const (
	// updatesAtOnce is for one job on one gateway. Temporal admits ten, and an eleventh aborts them all.
	updatesAtOnce = 3
	longestQueue  = time.Minute
)

// inTurn sends a job's updates a few at a time.
func (s *Server) inTurn(
	ctx context.Context, jobID string, send func() (runs.State, error),
) (state runs.State, err error) {
	waiting, cancel := context.WithTimeout(ctx, longestQueue)
	defer cancel()
	err = s.updating.Do(waiting, jobID, func() (err error) {
		state, err = send()
		return err
	})
	return state, err
}

func (s *Server) cancel(c echo.Context, who caller, j *job.Job) error {
	if !j.Phase.Final() {
		ctx, by := c.Request().Context(), who.actorOn(j)
		err := s.workflows.As(by).Cancel(ctx, j.ID)
		if errors.Is(err, runs.ErrNotRunning) {
			// No workflow is there to end the job. If it has just ended, this does nothing.
			if _, _, err := casefile.Finish(ctx, s.store, j.ID, job.Outcome{Phase: job.Cancelled, By: by}); err != nil {
				return err
			}
		} else if err != nil {
			return unavailable("temporal", err)
		}
	}
	return succeed(c, http.StatusAccepted, jobReference{j.ID})
}
