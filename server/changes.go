package server

import (
	"cmp"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/analysis/casefile"
	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/store"
)

func (s *Server) changes(c echo.Context, who caller, j *job.Job) error {
	return s.compare(c, who, j, func(*job.Job, *store.Comparison) error { return nil })
}

// keepChanges keeps a comparison with the job of the newer copy, which is whose headline it belongs in.
func (s *Server) keepChanges(c echo.Context, who caller, j *job.Job) error {
	if err := requireReport(j); err != nil {
		return err
	}
	s.auditRead(c, who, account.Subject{OwnerID: j.OwnerID, JobID: j.ID}, store.AuditDetail{Phase: j.Phase})
	return s.compare(c, who, j, func(earlier *job.Job, comparison *store.Comparison) error {
		if comparison.Swapped {
			return casefile.ErrOlderCopy
		}
		return casefile.KeepComparison(c.Request().Context(), s.store, earlier, j, comparison)
	})
}

func (s *Server) compare(c echo.Context, who caller, j *job.Job, then func(*job.Job, *store.Comparison) error) error {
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
		err = then(earlier, comparison)
	}
	if err != nil {
		return err
	}
	return succeed(c, http.StatusOK, comparison.In(lang))
}

// overall is a job's standing: its home's while it has the newest copy, and otherwise what that was as it completed.
// A comparison that was kept with it can make that graver. Both words are empty for a job with no verdict.
func overall(j *job.Job) (assess.SafetyLevel, assess.Outcome) {
	if j.Verdict == "" {
		return "", ""
	}
	words := cmp.Or(j.Current, j.Overall, job.Overall{Level: j.Verdict, Outcome: j.Decision})
	changes := assess.Level(j.ChangesLevel)
	return assess.SafetyLevel(words.Level).With(changes), assess.Outcome(words.Outcome).With(changes)
}
