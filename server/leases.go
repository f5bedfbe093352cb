package server

import (
	"context"
	"errors"
	"net/http"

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

// maxTenantLeases bounds what a cookie can have kept for years. An organisation has no limit.
const maxTenantLeases = 20

func (s *Server) createLease(c echo.Context, who caller) error {
	ctx, now := c.Request().Context(), s.store.Now()
	values, j, err := s.readReportedJob(c, who)
	if err != nil {
		return err
	}
	l := &lease.Lease{
		ID: uuid.Must(uuid.NewV7()).String(), OwnerID: who.Owner.ID, CreatedAt: now, ChangedOn: job.Day(now),
		UniqueNumber: j.UniqueNumber, Address: j.Address, Language: j.ResolvedOptions().Language,
	}
	l.Remember(j.Options)
	if err := l.Apply(terms.Patch(values)); err != nil {
		return err
	}
	if j.CopyDate != nil {
		l.TickCopy(*j.CopyDate)
	}
	if who.Owner.Kind == account.Anonymous {
		if _, count, err := s.store.OwnLeases(ctx, who.Owner.ID, 0, 0); err != nil {
			return err
		} else if count >= maxTenantLeases {
			return reject(http.StatusConflict, "TOO_MANY_LEASES", locale.Args{"limit": maxTenantLeases})
		}
	}
	stored, err := s.store.CreateLease(ctx, l, j.ID)
	if err != nil {
		return err
	}
	s.remember(c, who)
	s.wakeLease(ctx, stored.ID)
	return s.showLease(c, createdOrOK(stored.ID == l.ID), stored)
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

func (s *Server) patchLease(c echo.Context, who caller, l *lease.Lease) error {
	return s.editLease(c, who, l, (*lease.Lease).Apply)
}

func (s *Server) renewLease(c echo.Context, who caller, l *lease.Lease) error {
	return s.editLease(c, who, l, func(l *lease.Lease, patch terms.Patch) error {
		return l.Renew(patch, l.ChangedOn)
	})
}

func (s *Server) editLease(
	c echo.Context, who caller, l *lease.Lease, edit func(*lease.Lease, terms.Patch) error,
) error {
	values, err := readJSON(c)
	if err != nil {
		return err
	}
	return s.changeLease(c, who, l, func(l *lease.Lease) (int, error) {
		if err := edit(l, terms.Patch(values)); err != nil {
			return 0, err
		}
		return http.StatusOK, s.store.SaveLease(c.Request().Context(), l)
	})
}

func (s *Server) addCopy(c echo.Context, who caller, l *lease.Lease) error {
	values, j, err := s.readReportedJob(c, who)
	if err == nil {
		err = values.refuseRest()
	}
	if err != nil {
		return err
	}
	return s.changeLease(c, who, l, func(l *lease.Lease) (int, error) {
		added, err := casefile.AddCopy(c.Request().Context(), s.store, l, j)
		return createdOrOK(added), err
	})
}

// changeLease runs save, again on a fresh lease if another request came first, and answers with the result.
func (s *Server) changeLease(
	c echo.Context, who caller, l *lease.Lease, save func(*lease.Lease) (status int, err error),
) error {
	ctx := c.Request().Context()
	for {
		l.ChangedOn = job.Day(s.store.Now())
		status, err := save(l)
		if err == nil {
			s.wakeLease(ctx, l.ID)
			return s.showLease(c, status, l)
		}
		if !errors.Is(err, store.ErrChanged) {
			return err
		}
		if l, err = s.openLease(c, who); err != nil {
			return err
		}
	}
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
