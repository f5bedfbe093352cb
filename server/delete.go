package server

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/store"
)

type deleted struct {
	JobID   string   `json:"jobId"`
	Deleted []string `json:"deleted"`
}

func (s *Server) deleteJob(c echo.Context, who caller, j *job.Job) (err error) {
	ctx := c.Request().Context()
	var ids []string
	switch scope := cmp.Or(c.QueryParam("scope"), "job"); scope {
	case "job":
	case "copy", "home":
		if ids, err = s.store.SameHome(ctx, j, scope == "copy"); err != nil {
			return err
		}
		if scope == "home" {
			if err := s.eraseLeasesOn(ctx, j); err != nil {
				return err
			}
		}
	default:
		return invalidField("scope", "scope", nil)
	}
	// The named job goes last, so that a request that fails halfway can be sent again.
	ids = append(slices.DeleteFunc(ids, func(id string) bool { return id == j.ID }), j.ID)
	for _, id := range ids {
		other, err := s.openJob(c, who, id)
		if err == nil {
			err = s.erase(ctx, who, other)
		}
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return err
		}
	}
	return succeed(c, http.StatusOK, deleted{JobID: j.ID, Deleted: ids})
}

func (s *Server) eraseLeasesOn(ctx context.Context, j *job.Job) error {
	leases, err := s.store.LeasesOn(ctx, j.OwnerID, j.UniqueNumber)
	return errors.Join(err, s.eraseLeases(ctx, leases...))
}

func (s *Server) erase(ctx context.Context, who caller, j *job.Job) error {
	if err := s.store.Delete(ctx, j.ID, who.actorOn(j)); err != nil {
		return err
	}
	// This only saves time: the tombstone stops the workflow at its next write, and Sweep deletes its history.
	go func() {
		if !j.Phase.Final() {
			_ = s.workflows.Cancel(s.serving, j.ID)
		}
		if err := s.workflows.Forget(s.serving, j.ID); err != nil && s.serving.Err() == nil {
			s.log.Warn("deleted job's history left to Sweep", "job", j.ID, "error", err)
		}
	}()
	return nil
}
