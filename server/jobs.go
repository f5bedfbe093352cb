package server

import (
	"context"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/deedcheck/deedcheck/internal/analysis/casefile"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/locale"
)

func (s *Server) getJob(c echo.Context, _ caller, j *job.Job) error {
	lang, err := shownLanguage(c, j.ResolvedOptions().Language)
	if err != nil {
		return err
	}
	detail, err := s.describeJob(c.Request().Context(), j, lang)
	if err != nil {
		return err
	}
	return succeed(c, http.StatusOK, detail)
}

func (s *Server) describeJob(ctx context.Context, j *job.Job, lang locale.Language) (jobDetail, error) {
	readings, ledgers, err := casefile.Stored(ctx, s.store, j.ID)
	if err != nil {
		return jobDetail{}, err
	}
	found, err := casefile.Market(ctx, s.store, j.ID)
	if err != nil {
		return jobDetail{}, err
	}
	files, err := s.store.ListFiles(ctx, j.ID)
	if err != nil {
		return jobDetail{}, err
	}
	detail := jobDetail{
		jobSummary: summarize(j), GivenOptions: j.Options, Files: describeFiles(j, files),
		Readings: readings, Ledgers: ledgers, Market: found.In(lang),
	}
	if failure := j.Failure(); failure != nil && lang != j.ResolvedOptions().Language {
		detail.Error.Message = failure.Message.In(lang)
	}
	if j.Phase == job.Completed {
		if detail.Result, err = casefile.Report(ctx, s.store, j, lang); err != nil {
			return jobDetail{}, err
		}
	}
	comparison, err := s.store.Comparison(ctx, j)
	detail.Changes = comparison.In(lang)
	return detail, err
}
