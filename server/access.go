package server

import (
	"errors"
	"net/http"

	"github.com/google/uuid"
	"github.com/labstack/echo/v4"

	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/lease"
	"github.com/deedcheck/deedcheck/internal/store"
)

// jobID returns the job that the path names, or "" if that is no job ID, so that it is safe to log.
func jobID(c echo.Context) string {
	return canonicalID(c.Param("id"))
}

func canonicalID(text string) string {
	id, err := uuid.Parse(text)
	if err != nil {
		return ""
	}
	return id.String()
}

// permit asks the access check whether a caller may do their route's action to a subject, and records a read.
// What is another caller's is not found.
func (s *Server) permit(c echo.Context, who caller, subject account.Subject, read store.AuditDetail) error {
	err := who.May(who.action, subject)
	if errors.Is(err, account.ErrNotTheirs) {
		return store.ErrNotFound
	}
	if err == nil && who.action <= account.Read {
		s.auditRead(c, who, subject, read)
	}
	return err
}

// auditRead leaves out a tenant's reads of anything but a job, which no trail would show.
func (s *Server) auditRead(c echo.Context, who caller, subject account.Subject, read store.AuditDetail) {
	if subject.JobID == "" && !account.IsOrganisation(subject.OwnerID) {
		return
	}
	read.Route = c.Path()
	ctx := c.Request().Context()
	if err := s.store.AuditRead(ctx, who.Credential.ID, subject, read); err != nil && ctx.Err() == nil {
		s.log.Error("audit record lost", "job", subject.JobID, "actor", who.Credential.ID, "error", err)
	}
}

// openJob returns a job to a caller who may have it.
func (s *Server) openJob(c echo.Context, who caller, id string) (*job.Job, error) {
	j, err := s.store.Job(c.Request().Context(), id)
	if err != nil {
		return nil, err
	} else if j.Deleted {
		return nil, store.ErrNotFound
	}
	return j, s.permit(c, who, account.Subject{OwnerID: j.OwnerID, JobID: j.ID}, store.AuditDetail{Phase: j.Phase})
}

type jobHandler func(echo.Context, caller, *job.Job) error

// withJob opens the job that the path names.
func (s *Server) withJob(next jobHandler) callerHandler {
	return func(c echo.Context, who caller) error {
		j, err := s.openJob(c, who, jobID(c))
		if err != nil {
			return err
		}
		preferLanguage(c, string(j.Options.Language))
		return next(c, who, j)
	}
}

// withShare is withJob for whoever has the share link that the path names.
func (s *Server) withShare(next jobHandler) echo.HandlerFunc {
	return func(c echo.Context) error {
		share, err := s.shareInPath(c)
		if err == nil {
			who := caller{Caller: share.Caller(), action: account.ReadMasked}
			who.FairKey = s.fairKey(c, who.Caller)
			var j *job.Job
			if j, err = s.openJob(c, who, share.JobID); err == nil {
				err = next(c, who, j)
			}
		}
		return notFoundAs(linkNotFound, err)
	}
}

// openHome returns a home's row to a caller who may have it.
func (s *Server) openHome(c echo.Context, who caller, id string) (*store.Home, error) {
	row, err := s.store.Home(c.Request().Context(), canonicalID(id))
	if err == nil {
		err = s.permit(c, who, account.Subject{OwnerID: row.OwnerID}, store.AuditDetail{HomeID: row.ID})
	}
	return row, notFoundAs(homeNotFound, err)
}

const homeNotFound, leaseNotFound = "HOME_NOT_FOUND", "LEASE_NOT_FOUND"

// withHome is withJob for a home.
func (s *Server) withHome(next func(echo.Context, caller, *store.Home) error) callerHandler {
	return func(c echo.Context, who caller) error {
		row, err := s.openHome(c, who, c.Param("id"))
		if err != nil {
			return err
		}
		return notFoundAs(homeNotFound, next(c, who, row))
	}
}

// openLease returns the lease that the path names to a caller who may have it.
func (s *Server) openLease(c echo.Context, who caller) (*lease.Lease, error) {
	l, err := s.store.Lease(c.Request().Context(), canonicalID(c.Param("id")))
	if err == nil {
		err = s.permit(c, who, account.Subject{OwnerID: l.OwnerID}, store.AuditDetail{LeaseID: l.ID})
	}
	return l, notFoundAs(leaseNotFound, err)
}

// withLease is withJob for a lease.
func (s *Server) withLease(next func(echo.Context, caller, *lease.Lease) error) callerHandler {
	return func(c echo.Context, who caller) error {
		l, err := s.openLease(c, who)
		if err != nil {
			return err
		}
		preferLanguage(c, string(l.Language))
		return next(c, who, l)
	}
}

// own is for a route whose subject is the caller's own account, with all that it has.
func (s *Server) own(next callerHandler) callerHandler {
	return func(c echo.Context, who caller) error {
		if err := s.permit(c, who, account.Subject{OwnerID: who.Owner.ID}, store.AuditDetail{}); err != nil {
			return err
		}
		return next(c, who)
	}
}

// browsersOnly keeps API keys from what is about a tenant's browsers. An operator looks after keys.
func (s *Server) browsersOnly(next callerHandler) callerHandler {
	return func(c echo.Context, who caller) error {
		if who.cookie == "" {
			return reject(http.StatusForbidden, "BROWSERS_ONLY", nil)
		}
		return s.own(next)(c, who)
	}
}

// keysOnly is for what only an organisation has.
func (s *Server) keysOnly(next callerHandler) callerHandler {
	return func(c echo.Context, who caller) error {
		if who.Owner.Kind != account.Organisation {
			return unauthorized(c, "ORGANISATIONS_ONLY")
		}
		return s.own(next)(c, who)
	}
}

// tokenGuards are for the routes whose path holds all the proof that they need. It must not get out.
func (s *Server) tokenGuards(allow func(key string) bool) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			c.Response().Header().Set("Referrer-Policy", "no-referrer")
			c.Response().Header().Set("X-Robots-Tag", "noindex, nofollow, noarchive")
			if !allow(s.network(c)) {
				return rateLimited()
			}
			return next(c)
		}
	}
}
