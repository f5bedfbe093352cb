package server

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/deedcheck/deedcheck/internal/analysis/casefile"
	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/fair"
	"github.com/deedcheck/deedcheck/internal/job"
)

func (s *Server) questions(c echo.Context, _ caller, j *job.Job) error {
	facts, err := casefile.LookedUp(c.Request().Context(), s.store, j)
	if err != nil {
		return err
	}
	return succeed(c, http.StatusOK, assess.Ask(facts, j.ResolvedOptions().AsOf))
}

func (s *Server) pageImage(c echo.Context, who caller, j *job.Job) error {
	ctx := c.Request().Context()
	facts, err := casefile.Facts(ctx, s.store, j)
	if err != nil {
		return err
	}
	index, err := wholeNumber("reading", c.Param("reading"), 0, 0, len(facts.Readings)-1)
	if err != nil {
		return err
	}
	reading := *facts.Readings[index].Content.Where()
	page, pageErr := wholeNumber("page", c.Param("page"), 1, 1, reading.Pages)
	width, widthErr := wholeNumber("width", c.QueryParam("width"), 1200, 200, 2400)
	if err := errors.Join(pageErr, widthErr); err != nil {
		return err
	}
	return sendDrawn(c, who, "image/png", func() ([]byte, error) {
		return casefile.RenderPage(ctx, s.store, j.ID, reading, page, width, s.config.Printer.Font())
	})
}

func (s *Server) thumbnail(c echo.Context, who caller, j *job.Job) error {
	ctx := c.Request().Context()
	files, err := s.store.ListFiles(ctx, j.ID)
	if err != nil {
		return err
	}
	index, err := wholeNumber("file", c.Param("file"), 0, 0, len(files)-1)
	if err != nil {
		return err
	}
	return sendDrawn(c, who, "image/jpeg", func() ([]byte, error) {
		return casefile.Thumbnail(ctx, s.store, j.ID, index)
	})
}

// sendDrawn answers with an image, which is drawn when the caller's turn comes.
func sendDrawn(c echo.Context, who caller, contentType string, draw func() ([]byte, error)) error {
	var image []byte
	err := fair.Heavy(fair.For(c.Request().Context(), who.FairKey), func() (err error) {
		image, err = draw()
		return err
	})
	if err != nil {
		return err
	}
	return c.Blob(http.StatusOK, contentType, image)
}
