package server

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/analysis/casefile"
	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/store"
)

func (s *Server) changes(c echo.Context, who caller, j *job.Job) error {
	return s.compare(c, who, j, func(*store.Comparison) error { return nil })
}

// keepChanges keeps a comparison with the job of the newer copy, which is whose headline it belongs in.
func (s *Server) keepChanges(c echo.Context, who caller, j *job.Job) error {
	if err := requireReport(j); err != nil {
		return err
	}
	s.auditRead(c, who, account.Subject{OwnerID: j.OwnerID, JobID: j.ID}, store.AuditDetail{Phase: j.Phase})
	return s.compare(c, who, j, func(comparison *store.Comparison) error {
		if comparison.Swapped {
			return casefile.ErrOlderCopy
		}
		return s.store.KeepComparison(c.Request().Context(), j.ID, comparison)
	})
}

func (s *Server) compare(c echo.Context, who caller, j *job.Job, then func(*store.Comparison) error) error {
	since := canonicalID(c.QueryParam("since"))
	if since == "" {
		return invalidField("since", "job_id", nil)
	}
	who.action = account.Read
	earlier, err := s.openJob(c, who, since)
	if err != nil {
		return err
	}
	lang, err := shownLanguage(c, j.ResolvedOptions().Language)
	if err != nil {
		return err
	}
	comparison, err := casefile.Compare(c.Request().Context(), s.store, earlier, j)
	if err == nil {
		err = then(comparison)
	}
	if err != nil {
		return err
	}
	return succeed(c, http.StatusOK, comparison.In(lang))
}

// overallLevel is the worse of a job's verdict and its kept comparison. It is empty with no verdict.
func overallLevel(j *job.Job) assess.SafetyLevel {
	return assess.SafetyLevel(j.Verdict).With(assess.Level(j.ChangesLevel))
}

// outcome is that of a job's decision, or a graver one if its kept comparison calls for it.
func outcome(j *job.Job) assess.Outcome {
	if j.Verdict == "" {
		return ""
	}
	return assess.Outcome(j.Decision).With(assess.Level(j.ChangesLevel))
}
