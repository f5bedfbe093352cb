package server

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/google/uuid"
	"github.com/labstack/echo/v4"

	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/analysis/casefile"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/lease"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/store"
	"github.com/deedcheck/deedcheck/internal/terms"
)

func (s *Server) createLease(c echo.Context, who caller) error {
	ctx := c.Request().Context()
	values, j, err := s.readReportedJob(c, who)
	if err != nil {
		return err
	}
	asked := &lease.Lease{
		ID: uuid.Must(uuid.NewV7()).String(), CreatedAt: s.store.Now(),
		UniqueNumber: j.UniqueNumber, Address: j.Address, Language: j.ResolvedOptions().Language,
	}
	var l *lease.Lease
	_, err = casefile.ChangeHome(ctx, s.store, j.HomeID, func(f *casefile.File) (err error) {
		l, err = f.StartLease(asked, terms.Patch(values))
		return err
	})
	if errors.Is(err, casefile.ErrHasLease) {
		exists := reject(http.StatusConflict, "LEASE_EXISTS", nil)
		exists.details = map[string]string{"leaseId": l.ID}
		return exists
	} else if errors.Is(err, store.ErrTooManyLeases) {
		return reject(http.StatusConflict, "TOO_MANY_LEASES", locale.Args{"limit": account.MaxTenantLeases})
	} else if err != nil {
		return err
	}
	s.remember(c, who)
	s.wakeLease(ctx, l.ID)
	return s.showLease(c, createdOrOK(l == asked), l)
}

func createdOrOK(created bool) int {
	if created {
		return http.StatusCreated
	}
	return http.StatusOK
}

// readReportedJob reads a body whose jobId names a completed job of the caller's, and returns its other fields.
func (s *Server) readReportedJob(c echo.Context, who caller) (fields, *job.Job, error) {
	values, err := readJSON(c)
	if err != nil {
		return nil, nil, err
	}
	id, _ := values.take("jobId")
	if canonicalID(string(id)) == "" {
		return nil, nil, invalidField("jobId", "reported_job", nil)
	}
	j, err := s.openJob(c, who, canonicalID(string(id)))
	if err != nil {
		return nil, nil, err
	}
	if j.Trial {
		return nil, nil, invalidField("jobId", "trial", nil)
	}
	return values, j, requireReport(j)
}

func requireReport(j *job.Job) error {
	if j.Phase != job.Completed {
		return reject(http.StatusConflict, "NO_REPORT", nil)
	}
	return nil
}

func (s *Server) getLease(c echo.Context, who caller, l *lease.Lease) error {
	// A lease outlasts a cookie.
	s.remember(c, who)
	return s.showLease(c, http.StatusOK, l)
}

func (s *Server) patchLease(c echo.Context, _ caller, l *lease.Lease) error {
	return s.editLease(c, l, (*lease.Lease).Apply)
}

func (s *Server) renewLease(c echo.Context, _ caller, l *lease.Lease) error {
	return s.editLease(c, l, (*lease.Lease).Renew)
}

func (s *Server) editLease(
	c echo.Context, l *lease.Lease, edit func(*lease.Lease, terms.Patch, time.Time) error,
) error {
	values, err := readJSON(c)
	if err != nil {
		return err
	}
	ctx := c.Request().Context()
	_, err = casefile.ChangeHome(ctx, s.store, l.HomeID, func(f *casefile.File) (err error) {
		l, err = f.ChangeLease(l.ID, func(l *lease.Lease) error { return edit(l, terms.Patch(values), f.Now) })
		return err
	})
	if err != nil {
		return notFoundAs(leaseNotFound, err)
	}
	s.wakeLease(ctx, l.ID)
	return s.showLease(c, http.StatusOK, l)
}

func (s *Server) addCopy(c echo.Context, who caller, l *lease.Lease) error {
	values, j, err := s.readReportedJob(c, who)
	if err == nil {
		err = values.refuseRest()
	}
	if err != nil {
		return err
	}
	ctx := c.Request().Context()
	added, err := casefile.AddCopy(ctx, s.store, l, j)
	if err != nil {
		return err
	}
	s.wakeLease(ctx, l.ID)
	return s.showLease(c, createdOrOK(added), l)
}

func (s *Server) deleteLease(c echo.Context, _ caller, l *lease.Lease) error {
	if err := s.eraseLeases(c.Request().Context(), l); err != nil {
		return err
	}
	return succeed(c, http.StatusOK, map[string]string{"leaseId": l.ID})
}

func (s *Server) eraseLeases(ctx context.Context, leases ...*lease.Lease) error {
	for _, l := range leases {
		if err := s.store.DeleteLease(ctx, l); err != nil {
			return err
		}
		s.wakeLease(ctx, l.ID)
	}
	return nil
}

// wakeLease only saves time: the row says that the lease's workflow is due, and Sweep reads that.
func (s *Server) wakeLease(ctx context.Context, id string) {
	if err := s.workflows.WakeLease(context.WithoutCancel(ctx), id); err != nil {
		s.log.Warn("lease's workflow not woken; Sweep will wake it", "lease", id, "error", err)
	}
}
