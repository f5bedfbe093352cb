package server

import (
	"crypto/rand"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/analysis/casefile"
	"github.com/deedcheck/deedcheck/internal/lease"
	"github.com/deedcheck/deedcheck/internal/notify"
)

const feedPath = "/api/deed/feeds/"

// link is an address with a token in it, which is shown this once.
type link struct {
	URL string `json:"url"`
}

func (s *Server) downloadCalendar(c echo.Context, _ caller, l *lease.Lease) (err error) {
	if l.Language, err = shownLanguage(c, l.Language); err != nil {
		return err
	}
	c.Response().Header().Set(echo.HeaderContentDisposition, `attachment; filename="deedcheck.ics"`)
	return s.sendCalendar(c, l)
}

func (s *Server) sendCalendar(c echo.Context, l *lease.Lease) error {
	_, current, err := casefile.OpenLease(c.Request().Context(), s.store, l)
	if err != nil {
		return notFoundAs(leaseNotFound, err)
	}
	current.Language = l.Language
	calendar := notify.Calendar(current, s.publicURL(c), s.config.ReminderHours, s.config.Retention.Leases,
		s.store.Now())
	return c.Blob(http.StatusOK, "text/calendar; charset=utf-8", []byte(calendar))
}

func (s *Server) createFeed(c echo.Context, _ caller, l *lease.Lease) error {
	token := rand.Text()
	if err := s.store.SetFeed(c.Request().Context(), l.ID, new(account.Hash(token))); err != nil {
		return err
	}
	return succeed(c, http.StatusCreated, link{s.publicURL(c) + feedPath + token + ".ics"})
}

func (s *Server) deleteFeed(c echo.Context, _ caller, l *lease.Lease) error {
	return done(c, s.store.SetFeed(c.Request().Context(), l.ID, nil))
}

func (s *Server) feed(c echo.Context) error {
	l, err := s.store.LeaseByFeed(c.Request().Context(), account.Hash(strings.TrimSuffix(c.Param("token"), ".ics")))
	if err != nil {
		return notFoundAs(linkNotFound, err)
	}
	return s.sendCalendar(c, l)
}
