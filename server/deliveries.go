package server

import (
	"context"
	"errors"
	"net/http"
	"regexp"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/notify/outbox"
	"github.com/deedcheck/deedcheck/internal/store"
)

type deliverySummary struct {
	DeliveryID  string              `json:"deliveryId"`
	State       store.DeliveryState `json:"state"`
	Event       outbox.Event        `json:"event"`
	Attempts    int                 `json:"attempts"`
	LastError   string              `json:"lastError,omitempty"`
	AttemptedAt time.Time           `json:"attemptedAt,omitzero"`
	CreatedAt   time.Time           `json:"createdAt"`
}

func summarizeDelivery(d store.Delivery) deliverySummary {
	return deliverySummary{
		DeliveryID: d.Event.ID, State: d.State, Event: d.Event, Attempts: d.Attempts, LastError: d.LastError,
		AttemptedAt: d.AttemptedAt.In(locale.Seoul), CreatedAt: d.CreatedAt.In(locale.Seoul),
	}
}

func (s *Server) listDeliveries(c echo.Context, who caller) error {
	window, _, windowErr := readWindow(c, "state")
	state, stateErr := readChoice(c, "state", store.Pending, store.Delivered, store.Failed)
	if err := errors.Join(windowErr, stateErr); err != nil {
		return err
	}
	page, err := s.store.OwnDeliveries(c.Request().Context(), who.Owner.ID, state, window)
	if err != nil {
		return err
	}
	return succeed(c, http.StatusOK, listOf(page, summarizeDelivery))
}

var deliveryID = regexp.MustCompile(`^\w+$`)

func (s *Server) redeliver(c echo.Context, who caller) error {
	ctx := c.Request().Context()
	d, err := s.store.Delivery(ctx, deliveryID.FindString(c.Param("delivery")))
	if err == nil {
		err = s.permit(c, who, account.Subject{OwnerID: d.OwnerID}, store.AuditDetail{})
	}
	if err == nil {
		err = s.store.Redeliver(ctx, d, who.Credential.ID)
	}
	if err != nil {
		return notFoundAs("DELIVERY_NOT_FOUND", err)
	}
	if err := s.workflows.Deliver(context.WithoutCancel(ctx), d.ID, d.OwnerID, true); err != nil {
		s.log.Warn("delivery not started; Sweep will start it", "delivery", d.Event.ID, "error", err)
	}
	d.State = store.Pending
	return succeed(c, http.StatusAccepted, summarizeDelivery(d))
}
