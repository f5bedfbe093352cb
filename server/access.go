package server

import (
	"net/http"

	"github.com/google/uuid"
	"github.com/labstack/echo/v4"

	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/lease"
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

// ownJob is the one access check: a caller may read, steer and delete its owner's jobs, and no other is found.
func (s *Server) ownJob(c echo.Context, who caller, id string) (*job.Job, error) {
	return s.store.OwnJob(c.Request().Context(), who.Owner.ID, id)
}

// withJob loads the caller's job that the path names.
func (s *Server) withJob(next func(echo.Context, caller, *job.Job) error) callerHandler {
	return func(c echo.Context, who caller) error {
		j, err := s.ownJob(c, who, jobID(c))
		if err != nil {
			return err
		}
		preferLanguage(c, string(j.Options.Language))
		return next(c, who, j)
	}
}

// ownLease returns an owner's lease that the path names.
func (s *Server) ownLease(c echo.Context, ownerID string) (*lease.Lease, error) {
	l, err := s.store.OwnLease(c.Request().Context(), ownerID, canonicalID(c.Param("id")))
	return l, notFoundAs("LEASE_NOT_FOUND", err)
}

// withLease is withJob for a lease.
func (s *Server) withLease(next func(echo.Context, caller, *lease.Lease) error) callerHandler {
	return func(c echo.Context, who caller) error {
		l, err := s.ownLease(c, who.Owner.ID)
		if err != nil {
			return err
		}
		preferLanguage(c, string(l.Language))
		return next(c, who, l)
	}
}

// browsersOnly keeps API keys from what is about a tenant's browsers. An operator looks after keys.
func browsersOnly(next callerHandler) callerHandler {
	return func(c echo.Context, who caller) error {
		if who.cookie == "" {
			return reject(http.StatusForbidden, "BROWSERS_ONLY", nil)
		}
		return next(c, who)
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
