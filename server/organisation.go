package server

import (
	"errors"
	"net/http"
	"net/url"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/store"
)

type organisation struct {
	OrganisationID string       `json:"organisationId"`
	Name           string       `json:"name"`
	Keys           []keySummary `json:"keys"`
	// WebhookHost is all that is shown of the webhook, whose URL may hold a token.
	WebhookHost string `json:"webhookHost,omitempty"`
}

type keySummary struct {
	KeyID     string        `json:"keyId"`
	State     account.State `json:"state"`
	ReadOnly  bool          `json:"readOnly"`
	Current   bool          `json:"current"`
	CreatedAt time.Time     `json:"createdAt"`
	ExpiresAt time.Time     `json:"expiresAt,omitzero"`
}

func (s *Server) getOrganisation(c echo.Context, who caller) error {
	ctx, answer := c.Request().Context(), organisation{OrganisationID: who.Owner.ID, Name: who.Owner.Name}
	keys, err := s.store.Keys(ctx, who.Owner.ID)
	if err != nil {
		return err
	}
	for _, holder := range keys {
		key := holder.Credential
		answer.Keys = append(answer.Keys, keySummary{
			KeyID: key.ID, State: key.State(s.store.Now()), ReadOnly: key.ReadOnly,
			Current:   key.ID == who.Credential.ID,
			CreatedAt: key.CreatedAt.In(locale.Seoul), ExpiresAt: key.ExpiresAt.In(locale.Seoul),
		})
	}
	webhook, err := s.store.Webhook(ctx, who.Owner.ID)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	if address, err := url.Parse(webhook.URL); err == nil {
		answer.WebhookHost = address.Host
	}
	return succeed(c, http.StatusOK, answer)
}

func (s *Server) listAudit(c echo.Context, who caller) error {
	window, _, err := readWindow(c, "jobId")
	id := canonicalID(c.QueryParam("jobId"))
	if id == "" && c.QueryParam("jobId") != "" {
		err = invalidField("jobId", "any_job", nil)
	}
	if err != nil {
		return err
	}
	page, err := s.store.OwnTrail(c.Request().Context(), who.Owner.ID, id, window)
	if err != nil {
		return err
	}
	return succeed(c, http.StatusOK, listOf(page, func(record store.AuditRecord) store.AuditRecord {
		record.At = record.At.In(locale.Seoul)
		return record
	}))
}
