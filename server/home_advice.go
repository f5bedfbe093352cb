package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/deedcheck/deedcheck/internal/analysis/casefile"
	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/draft"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/store"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// These answer from a home and change nothing. They are posted, so that what is typed is in no address.

// openToAsk reads a request about a home, and gives the home's answers the language that it asks for.
func (s *Server) openToAsk(c echo.Context, row *store.Home) (*casefile.File, fields, error) {
	values, err := readJSON(c)
	if err != nil {
		return nil, nil, err
	}
	typed, _ := values.take("language")
	inBody, bodyErr := terms.Options{}.Apply(terms.Patch{"language": typed})
	lang, langErr := shownLanguage(c, inBody.Language)
	if err := cmp.Or(bodyErr, langErr); err != nil {
		return nil, nil, err
	}
	f, err := casefile.ViewFile(c.Request().Context(), s.store, row.ID, "")
	if err != nil {
		return nil, nil, notFoundAs(homeNotFound, err)
	}
	if len(f.Documents.Judged()) == 0 {
		return nil, nil, reject(http.StatusConflict, "NO_REPORT", nil)
	}
	f.Answers.Language = cmp.Or(lang, f.Answers.Language)
	return f, values, nil
}

func (s *Server) checkRenewal(c echo.Context, _ caller, row *store.Home) error {
	f, values, err := s.openToAsk(c, row)
	if err != nil {
		return err
	}
	patch := terms.Patch{}
	for _, name := range []string{"deposit", "rent", "asOf", "price", "officialPrice"} {
		patch[name], _ = values.take(name)
	}
	asked, err := terms.Options{}.Apply(patch)
	if err := errors.Join(err, values.refuseRest()); err != nil {
		return err
	}
	check, err := f.CheckRenewal(asked)
	if errors.Is(err, assess.ErrSumsUnknown) {
		return reject(http.StatusConflict, "SUMS_UNKNOWN", nil)
	} else if err != nil {
		return err
	}
	return succeed(c, http.StatusOK, check)
}

func (s *Server) writeDraft(c echo.Context, who caller, row *store.Home) error {
	kind := draft.Kind(c.Param("kind"))
	if !slices.Contains(draft.Kinds, kind) {
		kinds := strings.Trim(fmt.Sprint(draft.Kinds), "[]")
		return reject(http.StatusNotFound, "NO_SUCH_DRAFT", locale.Args{"kinds": kinds})
	}
	format, formatErr := readChoice(c, "format", "json", "pdf")
	f, values, err := s.openToAsk(c, row)
	if err := errors.Join(formatErr, err); err != nil {
		return err
	}
	d, err := draft.Write(kind, f.DraftCase(), terms.Patch(values))
	if err != nil {
		return err
	}
	if format != "pdf" {
		return succeed(c, http.StatusOK, d)
	}
	return s.sendPDF(c, who, string(kind), func(ctx context.Context) ([]byte, error) {
		return s.config.Printer.Draft(ctx, d, locale.Day(f.Now))
	})
}
