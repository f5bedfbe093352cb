package server

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/deedcheck/deedcheck/internal/casefile"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/store"
)

func (s *Server) getJob(c echo.Context, _ caller, j *job.Job) error {
	ctx := c.Request().Context()
	readings, ledgers, err := casefile.Stored(ctx, s.store, j.ID)
	if err != nil {
		return err
	}
	found, err := casefile.Market(ctx, s.store, j.ID)
	if err != nil {
		return err
	}
	detail := jobDetail{
		jobSummary: summarize(j), Readings: readings, Ledgers: ledgers, Market: found.In(j.Terms().Language),
	}
	if j.Phase == job.Completed {
		if err := s.store.Load(ctx, j.ID, store.Report, &detail.Result); err != nil {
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
