package server

import (
	"github.com/google/uuid"
	"github.com/labstack/echo/v4"

	"github.com/deedcheck/deedcheck/internal/job"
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
