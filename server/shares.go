package server

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"net/http"
	"time"

	"github.com/google/uuid"
	"github.com/labstack/echo/v4"

	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/analysis/casefile"
	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/report"
	"github.com/deedcheck/deedcheck/internal/store"
)

const (
	sharePath = "/share/"

	defaultShareDays, maxShareDays = 7, 30
	maxSharesOfAHome               = 20
)

type shareSummary struct {
	ShareID string `json:"shareId"`
	// URL is known only when the share is made.
	URL       string    `json:"url,omitempty"`
	CreatedAt time.Time `json:"createdAt"`
	ExpiresAt time.Time `json:"expiresAt"`
}

// sharedReport is all that a share's token opens. It names no job, so it leads nowhere.
type sharedReport struct {
	OverallLevel assess.SafetyLevel `json:"overallLevel"`
	Standing     any                `json:"standing"`
	Report       any                `json:"report"`
	Changes      any                `json:"changes"`
	ExpiresAt    time.Time          `json:"expiresAt"`
	MakesPDF     bool               `json:"makesPdf"`
}

func summarizeShares(shares ...account.Share) []shareSummary {
	summaries := []shareSummary{}
	for _, share := range shares {
		summaries = append(summaries, shareSummary{
			ShareID: share.ID, CreatedAt: share.CreatedAt.In(locale.Seoul), ExpiresAt: share.ExpiresAt.In(locale.Seoul),
		})
	}
	return summaries
}

func (s *Server) createShare(c echo.Context, who caller, j *job.Job) error {
	values, err := readJSON(c)
	if err != nil {
		return err
	}
	typed, _ := values.take("days")
	days, err := wholeNumber("days", string(typed), defaultShareDays, 1, maxShareDays)
	if err := errors.Join(err, values.refuseRest(), requireReport(j)); err != nil {
		return err
	}
	ctx, now, token := c.Request().Context(), s.store.Now().Truncate(time.Second), rand.Text()
	if live, err := s.store.Shares(ctx, j); err != nil {
		return err
	} else if len(live) >= maxSharesOfAHome {
		return reject(http.StatusConflict, "TOO_MANY_SHARES", locale.Args{"limit": maxSharesOfAHome})
	}
	share := account.Share{
		ID: uuid.Must(uuid.NewV7()).String(), JobID: j.ID, TokenHash: account.Hash(token),
		CreatedAt: now, ExpiresAt: now.Add(time.Duration(days) * 24 * time.Hour),
	}
	if purged := j.CreatedAt.Add(s.config.Retention.Reports); !j.Leased && purged.Before(share.ExpiresAt) {
		share.ExpiresAt = purged
	}
	if err := s.store.CreateShare(ctx, share, who.actorOn(j)); err != nil {
		return err
	}
	summary := summarizeShares(share)[0]
	summary.URL = s.publicURL(c) + sharePath + token
	return succeed(c, http.StatusCreated, summary)
}

func (s *Server) listShares(c echo.Context, _ caller, j *job.Job) error {
	shares, err := s.store.Shares(c.Request().Context(), j)
	if err := cmp.Or(checkFilters(c), err); err != nil {
		return err
	}
	return succeed(c, http.StatusOK, summarizeShares(shares...))
}

func (s *Server) revokeShare(c echo.Context, who caller, j *job.Job) error {
	err := s.store.DeleteShare(c.Request().Context(), j, canonicalID(c.Param("share")), who.actorOn(j))
	return done(c, notFoundAs(linkNotFound, err))
}

func (s *Server) shareInPath(c echo.Context) (account.Share, error) {
	return s.store.ShareByToken(c.Request().Context(), account.Hash(c.Param("token")))
}

// sharePage serves the page under a share's address. Even for a dead link it is the page, which says so.
func (s *Server) sharePage(c echo.Context) error {
	switch _, err := s.shareInPath(c); {
	case errors.Is(err, store.ErrNotFound):
		return c.HTMLBlob(http.StatusNotFound, s.page.Index)
	case err != nil:
		return err
	}
	return c.HTMLBlob(http.StatusOK, s.page.Index)
}

func (s *Server) shared(c echo.Context, who caller, j *job.Job) error {
	ctx := c.Request().Context()
	lang, err := shownLanguage(c, j.ResolvedOptions().Language)
	if err != nil {
		return err
	}
	result, reportErr := casefile.Report(ctx, s.store, j, lang)
	comparison, comparisonErr := s.store.Comparison(ctx, j)
	standing, standingErr := casefile.Standing(ctx, s.store, j, lang)
	answer := sharedReport{ExpiresAt: who.Share.ExpiresAt.In(locale.Seoul), MakesPDF: s.config.Printer != nil}
	if standing != nil {
		// Whichever report was shared, the link shows the home as it stands today.
		standingErr = json.Unmarshal(standing, &j.Current)
		j.ChangesLevel = ""
	}
	if err := errors.Join(reportErr, comparisonErr, standingErr); err != nil {
		return err
	}
	answer.OverallLevel, _ = overall(j)
	answer.Report, reportErr = report.Masked(result)
	answer.Changes, comparisonErr = report.Masked(comparison.In(lang))
	answer.Standing, standingErr = report.Masked(standing)
	if err := errors.Join(reportErr, comparisonErr, standingErr); err != nil {
		return err
	}
	return succeed(c, http.StatusOK, answer)
}
