package server

import (
	"context"
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/deedcheck/deedcheck/internal/analysis/casefile"
	"github.com/deedcheck/deedcheck/internal/assess/broker"
	"github.com/deedcheck/deedcheck/internal/fair"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
)

func (s *Server) reportPDF(c echo.Context, who caller, j *job.Job) error {
	lang, langErr := shownLanguage(c, j.ResolvedOptions().Language)
	masked, maskErr := terms.ParseBool("mask", terms.Typed(c.QueryParam("mask")))
	// A slip in the name must not hand a client the names that it was meant to hide.
	if c.QueryParams().Has("masked") {
		maskErr = invalidField("masked", "misspelt", locale.Args{"name": "mask"})
	}
	office, officeErr := terms.ParseOffice(terms.Typed(c.QueryParam("office")))
	err := errors.Join(checkQuery(c, []string{"mask", "office"}), langErr, maskErr, officeErr, requireReport(j))
	if err != nil {
		return err
	}
	ctx := c.Request().Context()
	subject, err := casefile.Printable(ctx, s.store, j, lang)
	if err != nil {
		return err
	}
	subject.Masked, subject.Office = masked || who.Share != nil, office
	if who.Share != nil {
		subject.Reference, subject.Office, subject.Report.Files = "", "", nil
	}
	return s.sendPDF(c, who, subject.Report.AsOf.String(), func(ctx context.Context) ([]byte, error) {
		return s.config.Printer.PDF(ctx, subject)
	})
}

// sendPDF prints in the caller's turn. The name goes into a header, so it must not be a user's text.
func (s *Server) sendPDF(c echo.Context, who caller, name string, write func(context.Context) ([]byte, error)) error {
	var content []byte
	ctx := c.Request().Context()
	err := fair.Heavy(fair.For(ctx, who.FairKey), func() (err error) {
		content, err = write(ctx)
		return err
	})
	if err != nil {
		return err
	}
	c.Response().Header().Set(echo.HeaderContentDisposition, `attachment; filename="deedcheck-`+name+`.pdf"`)
	return c.Blob(http.StatusOK, "application/pdf", content)
}

func (s *Server) brokerStatement(c echo.Context, _ caller, j *job.Job) error {
	format, err := readChoice(c, "format", "json", "text")
	if err := errors.Join(err, requireReport(j)); err != nil {
		return err
	}
	facts, err := casefile.LookedUp(c.Request().Context(), s.store, j)
	if err != nil {
		return err
	}
	statement := broker.Draft(facts, j.ResolvedOptions())
	if format == "text" {
		return c.String(http.StatusOK, statement.Text)
	}
	return succeed(c, http.StatusOK, statement)
}
