package server

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/deedcheck/deedcheck/internal/casefile"
	"github.com/deedcheck/deedcheck/internal/job"
)

func (s *Server) getJob(c echo.Context, _ caller, j *job.Job) error {
	ctx := c.Request().Context()
	lang, err := shownLanguage(c, j)
	if err != nil {
		return err
	}
	readings, ledgers, err := casefile.Stored(ctx, s.store, j.ID)
	if err != nil {
		return err
	}
	found, err := casefile.Market(ctx, s.store, j.ID)
	if err != nil {
		return err
	}
	files, err := s.store.ListFiles(ctx, j.ID)
	if err != nil {
		return err
	}
	detail := jobDetail{
		jobSummary: summarize(j), GivenOptions: j.Options, Files: describeFiles(j, files),
		Readings: readings, Ledgers: ledgers, Market: found.In(lang),
	}
	if failure := j.Failure(); failure != nil && lang != j.Terms().Language {
		detail.Error.Message = failure.Message.In(lang)
	}
	if j.Phase == job.Completed {
		if detail.Result, err = casefile.Report(ctx, s.store, j, lang); err != nil {
			return err
		}
	}
	return succeed(c, http.StatusOK, detail)
}

func (s *Server) listJobs(c echo.Context, who caller) error {
	page, pageErr := wholeNumber("page", c.QueryParam("page"), 0, 0, 1_000_000)
	size, sizeErr := wholeNumber("size", c.QueryParam("size"), 20, 1, 100)
	if err := errors.Join(pageErr, sizeErr); err != nil {
		return err
	}
	jobs, total, err := s.store.OwnJobs(c.Request().Context(), who.Owner.ID, page*size, size)
	if err != nil {
		return err
	}
	list := jobList{
		Items: make([]jobSummary, len(jobs)), Pagination: pagination{page, size, total, (total + size - 1) / size},
	}
	for i, j := range jobs {
		list.Items[i] = summarize(j)
	}
	return succeed(c, http.StatusOK, list)
}
