package server

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/google/uuid"
	"github.com/labstack/echo/v4"

	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/notify"
	"github.com/deedcheck/deedcheck/internal/store"
)

// These keep the service from being used to flood a stranger's mailbox. They count a day: a mailbox's what
// was sent, and a caller's every attempt.
const confirmationsToAMailbox, confirmationsByACaller = 3, 20

type channelSummary struct {
	ChannelID string              `json:"channelId"`
	Kind      account.ChannelKind `json:"kind"`
	// Address is a mailbox. A push endpoint is never shown.
	Address     string `json:"address,omitempty"`
	Confirmed   bool   `json:"confirmed"`
	ThisBrowser bool   `json:"thisBrowser"`
}

func summarizeChannel(c account.Channel, who caller) channelSummary {
	summary := channelSummary{
		ChannelID: c.ID, Kind: c.Kind, Confirmed: c.Confirmed(), ThisBrowser: c.CredentialID == who.Credential.ID,
	}
	if c.Kind == account.Mail {
		summary.Address = c.Address
	}
	return summary
}

func (s *Server) newChannel(who caller, kind account.ChannelKind, address string) account.Channel {
	return account.Channel{
		ID: uuid.NewString(), OwnerID: who.Owner.ID, CredentialID: who.Credential.ID, Kind: kind, Address: address,
		CreatedAt: s.store.Now(),
	}
}

// addChannel runs first and stores a channel, unless the caller has it working already: a new one would be sent
// today's reminders again.
func (s *Server) addChannel(c echo.Context, who caller, channel account.Channel, first func() error) error {
	ctx := c.Request().Context()
	known, err := s.store.Channels(ctx, who.Owner.ID)
	if err != nil {
		return err
	}
	for _, other := range known {
		if other.Confirmed() && other.Address == channel.Address && other.Keys == channel.Keys {
			return succeed(c, http.StatusOK, summarizeChannel(other, who))
		}
	}
	if err = first(); err == nil {
		err = s.store.AddChannel(ctx, who.Caller, channel)
	}
	if err != nil {
		return err
	}
	s.remember(c, who)
	return succeed(c, http.StatusCreated, summarizeChannel(channel, who))
}

func notSetUp(flag string) error {
	return reject(http.StatusConflict, "NOT_SET_UP", locale.Args{"flag": flag})
}

func (s *Server) addMailbox(c echo.Context, who caller) error {
	if s.config.Senders.Mail == nil {
		return notSetUp("--smtp-url")
	}
	values, err := readJSON(c)
	if err != nil {
		return err
	}
	typed, _ := values.take("address")
	mailbox, valid := notify.ParseMailbox(string(typed))
	if !valid {
		return invalidField("address", "mailbox", nil)
	}
	if err := values.refuseRest(); err != nil {
		return err
	}
	channel, token := s.newChannel(who, account.Mail, mailbox), rand.Text()
	channel.ID, channel.ConfirmHash = mailboxID(token), new(account.Hash(token))
	return s.addChannel(c, who, channel, func() error { return s.askToConfirm(c, who, mailbox, token) })
}

// mailboxID lets a token find its mailbox after that has been confirmed.
func mailboxID(token string) string { return uuid.NewSHA1(uuid.Nil, []byte(token)).String() }

func (s *Server) askToConfirm(c echo.Context, who caller, mailbox, token string) error {
	ctx := c.Request().Context()
	var refund func() error
	_, err := s.store.Spend(ctx, "mail by "+who.limitKey(), confirmationsByACaller)
	if err == nil {
		refund, err = s.store.Spend(ctx, "mail to "+s.keyedHash(strings.ToLower(mailbox)), confirmationsToAMailbox)
	}
	switch {
	case errors.Is(err, store.ErrQuotaExceeded):
		return reject(http.StatusTooManyRequests, "TOO_MANY_MAILS", nil)
	case err != nil:
		return err
	}
	if err := s.config.Senders.Mail.Confirm(ctx, mailbox, token, requestLanguage(c)); err != nil {
		failed := reject(http.StatusServiceUnavailable, "MAIL_NOT_SENT", nil)
		failed.cause = errors.Join(err, refund())
		return failed
	}
	return nil
}

func (s *Server) confirmMailbox(c echo.Context) error {
	token := c.Param("token")
	err := s.store.ConfirmMailbox(c.Request().Context(), account.Hash(token), mailboxID(token))
	return done(c, notFoundAs(linkNotFound, err))
}

// unsubscribe is what a mail program calls for its own button (RFC 8058), so it needs no cookie.
func (s *Server) unsubscribe(c echo.Context) error {
	if s.config.Senders.Mail == nil {
		return notSetUp("--smtp-url")
	}
	id, genuine := s.config.Senders.Mail.ChannelOf(c.Param("token"))
	if !genuine {
		return reject(http.StatusNotFound, linkNotFound, nil)
	}
	return done(c, s.store.DeleteChannel(c.Request().Context(), id))
}

// offerToUnsubscribe changes nothing, since scanners open every link in a mail.
func (s *Server) offerToUnsubscribe(c echo.Context) error {
	return c.Redirect(http.StatusSeeOther,
		notify.PageURL("", requestLanguage(c), "/unsubscribe/"+url.PathEscape(c.Param("token"))))
}

// addPush takes a subscription as a browser's PushSubscription.toJSON gives it.
func (s *Server) addPush(c echo.Context, who caller) error {
	if s.config.Senders.Push == nil {
		return notSetUp("--public-url")
	}
	values, err := readJSON(c)
	if err != nil {
		return err
	}
	channel := s.newChannel(who, account.Push, string(values["endpoint"]))
	unreadable := json.Unmarshal([]byte(values["keys"]), &channel.Keys)
	switch err := s.config.Senders.Push.Check(channel); {
	case errors.Is(err, notify.ErrUnknownPushService):
		return invalidField("endpoint", "push_service", nil)
	case err != nil || unreadable != nil:
		return invalidField("keys", "push_keys", nil)
	}
	return s.addChannel(c, who, channel, func() error { return nil })
}

func (s *Server) deleteChannel(c echo.Context, who caller) error {
	ctx, id := c.Request().Context(), c.Param("channel")
	channels, err := s.store.Channels(ctx, who.Owner.ID)
	if err == nil && slices.ContainsFunc(channels, func(c account.Channel) bool { return c.ID == id }) {
		err = s.store.DeleteChannel(ctx, id)
	}
	return done(c, err)
}
