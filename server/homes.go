package server

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/deedcheck/deedcheck/internal/analysis/casefile"
	"github.com/deedcheck/deedcheck/internal/home"
	"github.com/deedcheck/deedcheck/internal/lease"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/store"
	"github.com/deedcheck/deedcheck/internal/terms"
)

type homeDetail struct {
	HomeID       string          `json:"homeId"`
	Address      string          `json:"address"`
	UniqueNumber string          `json:"uniqueNumber"`
	Reference    string          `json:"reference"`
	Sample       bool            `json:"sample,omitempty"`
	Answers      home.Said       `json:"answers"`
	Copies       []casefile.Copy `json:"copies"`
	LeaseID      string          `json:"leaseId,omitempty"`
	Standing     json.RawMessage `json:"standing"`
	CreatedAt    time.Time       `json:"createdAt"`
}

type homeList struct {
	cursorList[homeDetail]
	Pagination pagination `json:"pagination"`
}

// describeHome takes an empty language for the home's own.
func describeHome(h *casefile.Home, lang locale.Language) homeDetail {
	return homeDetail{
		HomeID: h.ID, Address: h.Address, UniqueNumber: h.UniqueNumber, Reference: h.Reference, Sample: h.Sample,
		Answers: h.Said, Copies: h.Copies, LeaseID: h.LeaseID, CreatedAt: h.CreatedAt.In(locale.Seoul),
		Standing: h.Standings[cmp.Or(lang, h.Said.Language, locale.Korean)],
	}
}

func (s *Server) getHome(c echo.Context, who caller, row *store.Home) error {
	lang, langErr := shownLanguage(c, "")
	h, err := casefile.Current(c.Request().Context(), s.store, row)
	if err := cmp.Or(langErr, err); err != nil {
		return err
	}
	if h.LeaseID != "" {
		// A lease outlasts a cookie.
		s.remember(c, who)
	}
	return succeed(c, http.StatusOK, describeHome(h, lang))
}

func (s *Server) patchHome(c echo.Context, _ caller, row *store.Home) error {
	values, err := readJSON(c)
	lang, langErr := shownLanguage(c, "")
	if err := cmp.Or(err, langErr); err != nil {
		return err
	}
	ctx := c.Request().Context()
	h, err := casefile.ChangeHome(ctx, s.store, row.ID, func(f *casefile.File) error {
		return f.ChangeAnswers(terms.Patch(values))
	})
	if err != nil {
		return err
	}
	if h.LeaseID != "" {
		s.wakeLease(ctx, h.LeaseID)
	}
	return succeed(c, http.StatusOK, describeHome(h, lang))
}

// caughtUpAtOnce bounds what a list waits for. Sweep judges any more that are due.
const caughtUpAtOnce = 100

func (s *Server) listHomes(c echo.Context, who caller) error {
	window, page, windowErr := readWindow(c, "level", "stage", "reference", "uniqueNumber")
	level, levelErr := readLevel(c, "level")
	stage, stageErr := readChoice(c, "stage",
		terms.BeforeContract, terms.BeforeBalance, terms.Living, terms.Overdue, lease.Returned)
	reference, referenceErr := terms.ParseReference(terms.Typed(c.QueryParam("reference")))
	number, numberErr := readUniqueNumber(c.QueryParam("uniqueNumber"))
	lang, langErr := shownLanguage(c, "")
	if err := errors.Join(windowErr, levelErr, stageErr, referenceErr, numberErr, langErr); err != nil {
		return err
	}
	ctx := c.Request().Context()
	_, err := casefile.CatchUp(ctx, s.store, who.Owner.ID, caughtUpAtOnce)
	filter := store.HomeFilter{Level: string(level), Stage: string(stage), Reference: reference, UniqueNumber: number}
	found, total, findErr := s.store.FindHomes(ctx, who.Owner.ID, filter, window)
	homes := store.Page[homeDetail]{Next: found.Next}
	for _, row := range found.Rows {
		if h, openErr := casefile.Current(ctx, s.store, row); openErr == nil {
			homes.Rows = append(homes.Rows, describeHome(h, lang))
		} else if !errors.Is(openErr, store.ErrNotFound) {
			return openErr
		}
	}
	if err := errors.Join(err, findErr); err != nil {
		return err
	}
	page.Capped = total == store.MostCounted
	items := listOf(homes, func(h homeDetail) homeDetail { return h })
	return succeed(c, http.StatusOK, homeList{items, page.of(total)})
}
