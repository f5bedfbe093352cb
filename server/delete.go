package server

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"github.com/deedcheck/deedcheck/internal/analysis/casefile"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/lease"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/store"
)

type deleted struct {
	JobID   string   `json:"jobId,omitempty"`
	HomeID  string   `json:"homeId,omitempty"`
	Deleted []string `json:"deleted"`
}

func (s *Server) deleteJob(c echo.Context, who caller, j *job.Job) (err error) {
	ctx, ids := c.Request().Context(), []string{j.ID}
	// The home must have been judged on this copy, to keep its warning once it has gone.
	if _, err := casefile.Standing(ctx, s.store, j, locale.Korean); err != nil {
		s.log.Warn("home not judged before a copy was deleted", "job", j.ID, "error", err)
	}
	kin := store.Kin{OwnerID: j.OwnerID, JobID: j.ID, UniqueNumber: j.UniqueNumber, ViewedAt: j.ViewedAt}
	switch cmp.Or(c.QueryParam("scope"), "job") {
	case "job":
		err = s.eraseJobs(c, who, ids)
	case "copy":
		kin.SameCopy = true
		ids, err = s.eraseKin(c, who, kin)
	case "home":
		kin.HomeID = j.ShownHome()
		ids, err = s.eraseKin(c, who, kin)
	default:
		err = invalidField("scope", "scope", nil)
	}
	if err != nil {
		return err
	}
	return succeed(c, http.StatusOK, deleted{JobID: j.ID, Deleted: ids})
}

func (s *Server) deleteHome(c echo.Context, who caller, row *store.Home) error {
	ids, err := s.eraseKin(c, who, store.Kin{OwnerID: row.OwnerID, HomeID: row.ID})
	if err != nil {
		return err
	}
	return succeed(c, http.StatusOK, deleted{HomeID: row.ID, Deleted: ids})
}

// eraseKin erases their leases too, unless they are only one copy. A home goes with its last job or lease.
func (s *Server) eraseKin(c echo.Context, who caller, kin store.Kin) ([]string, error) {
	ctx := c.Request().Context()
	ids, err := s.store.KinOf(ctx, kin)
	if err == nil && !kin.SameCopy {
		var leases []*lease.Lease
		leases, err = s.store.LeasesOn(ctx, kin.OwnerID, kin.HomeID, kin.UniqueNumber)
		err = errors.Join(err, s.eraseLeases(ctx, leases...))
	}
	if err != nil {
		return nil, err
	}
	// The named job goes last, so that a request that fails halfway can be sent again.
	if n := slices.Index(ids, kin.JobID); n >= 0 {
		ids = append(slices.Delete(ids, n, n+1), kin.JobID)
	}
	return append([]string{}, ids...), s.eraseJobs(c, who, ids)
}

func (s *Server) eraseJobs(c echo.Context, who caller, ids []string) error {
	for _, id := range ids {
		j, err := s.openJob(c, who, id)
		if err == nil {
			err = s.erase(c.Request().Context(), who, j)
		}
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return err
		}
	}
	return nil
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
