package server

import (
	"errors"
	"net/http"
	"regexp"
	"strings"

	"github.com/labstack/echo/v4"
	"golang.org/x/text/unicode/norm"

	"github.com/deedcheck/deedcheck/internal/analysis/casefile"
	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/store"
	"github.com/deedcheck/deedcheck/internal/terms"
)

type jobList struct {
	cursorList[job.Summary]
	Pagination pagination `json:"pagination"`
}

func (s *Server) listJobs(c echo.Context, who caller) error {
	window, page, windowErr := readWindow(c, "safetyLevel", "status", "reference", "uniqueNumber")
	filter, filterErr := readJobFilter(c)
	if err := errors.Join(windowErr, filterErr); err != nil {
		return err
	}
	ctx := c.Request().Context()
	_, homesErr := casefile.CatchUp(ctx, s.store, who.Owner.ID, caughtUpAtOnce)
	found, total, err := s.store.FindJobs(ctx, who.Owner.ID, filter, window)
	if err := errors.Join(homesErr, err); err != nil {
		return err
	}
	page.Capped = total == store.MostCounted && filter.Narrows(window)
	return succeed(c, http.StatusOK, jobList{listOf(found, summarize), page.of(total)})
}

func readJobFilter(c echo.Context) (store.JobFilter, error) {
	verdict, verdictErr := readLevel(c, "safetyLevel")
	status, statusErr := readChoice(c, "status",
		job.StatusPending, job.StatusInProgress, job.StatusCompleted, job.StatusFailed, job.StatusCancelled)
	reference, referenceErr := terms.ParseReference(terms.Typed(c.QueryParam("reference")))
	number, numberErr := readUniqueNumber(c.QueryParam("uniqueNumber"))
	return store.JobFilter{Verdict: string(verdict), Status: status, Reference: reference, UniqueNumber: number},
		errors.Join(verdictErr, statusErr, referenceErr, numberErr)
}

func readLevel(c echo.Context, field string) (assess.SafetyLevel, error) {
	return readChoice(c, field, assess.Safe, assess.Caution, assess.Danger, assess.Unknown)
}

var uniqueNumberPattern = regexp.MustCompile(`^(\d{4})[\p{Pd} ]*(\d{4})[\p{Pd} ]*(\d{6})$`)

// readUniqueNumber takes a 고유번호 with or without its hyphens.
func readUniqueNumber(text string) (string, error) {
	if text = strings.TrimSpace(norm.NFKC.String(text)); text == "" {
		return "", nil
	}
	parts := uniqueNumberPattern.FindStringSubmatch(text)
	if parts == nil {
		return "", invalidField("uniqueNumber", "unique_number", nil)
	}
	return strings.Join(parts[1:], "-"), nil
}
