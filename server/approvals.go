package server

import (
	"context"
	"errors"
	"math"

	"github.com/labstack/echo/v4"
	"go.temporal.io/sdk/temporal"

	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/analysis/casefile"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/runs"
	"github.com/deedcheck/deedcheck/internal/store"
	"github.com/deedcheck/deedcheck/internal/terms"
)

func (s *Server) approve(c echo.Context, who caller, j *job.Job) error {
	approval, landlordName, err := readApproval(c)
	if err != nil {
		return err
	}
	if code := j.Phase.RefusesApproval(); code == job.CodeNotReady {
		// The row can say so at once, even while no worker is running.
		return refusedByJob(code)
	}
	ctx := c.Request().Context()
	if j.Phase == job.AwaitingApproval {
		// An entry named at upload could not be checked then, and can still be put right now.
		if err := casefile.CheckEntries(ctx, s.store, j, j.NewEntries(j.Options)); err != nil {
			return err
		}
	}
	if who.Owner.Kind == account.Anonymous {
		// The setting may have changed since the upload.
		if err := s.store.SaveQuota(ctx, who.Owner); err != nil {
			return err
		}
	}
	if landlordName != nil {
		// The name must not pass through Temporal, so the update carries an ID. A repeat gets the same one,
		// and with it the first request's answer, also after the job has ended.
		approval.ID = s.keyedHash(j.ID + *landlordName)
		err := s.store.SaveApproval(ctx, j.ID, approval.ID, *landlordName)
		if err != nil && !errors.Is(err, store.ErrFinal) {
			return err
		}
	}
	return s.update(c, j, func(ctx context.Context, key string) (runs.State, error) {
		state, err := s.workflows.As(who.actorOn(j)).Approve(ctx, j.ID, key, approval)
		if isNotReady(err) {
			// The row is ahead: Temporal dropped the task that saved it, and the approval came with that task's
			// next attempt, before the workflow had got as far again.
			state, err = s.workflows.As(who.actorOn(j)).Approve(ctx, j.ID, key, approval)
		}
		if isNotReady(err) {
			return state, errWorkflowBehind
		}
		if asked := approval.OptionsVersion; err == nil && asked != nil && *asked != state.OptionsVersion {
			return state, store.ErrKeyReused
		}
		if approved, rereadErr := s.store.Job(ctx, j.ID); rereadErr == nil {
			// The answer is resolved on the day that the approval has just set.
			j.ApprovedOn = approved.ApprovedOn
		}
		return state, err
	})
}

var errWorkflowBehind = errors.New("the job's workflow has not caught up with its row")

func isNotReady(err error) bool {
	rejected, ok := errors.AsType[*temporal.ApplicationError](err)
	return ok && rejected.Type() == job.CodeNotReady
}

func readApproval(c echo.Context) (approval runs.Approval, landlordName *string, err error) {
	values, err := readJSON(c)
	if err != nil {
		return approval, nil, err
	}
	if typed, _ := values.take("optionsVersion"); typed != "" {
		version, err := wholeNumber("optionsVersion", string(typed), 0, 0, math.MaxInt32)
		if err != nil {
			return approval, nil, err
		}
		approval.OptionsVersion = &version
	}
	if typed, given := values.take("landlordName"); given {
		name, err := terms.ParseLandlordName(typed)
		if err != nil {
			return approval, nil, err
		}
		landlordName = &name
	}
	for field := range values {
		return approval, nil, invalidField(field, "not_in_approval", nil)
	}
	return approval, landlordName, nil
}
