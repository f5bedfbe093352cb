package server

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/account/signin"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/notify"
	"github.com/deedcheck/deedcheck/internal/store"
)

const (
	attemptCookieName = "deedcheck_sign_in"
	attemptLife       = 15 * time.Minute
)

func (s *Server) setAttempt(c echo.Context, value string, seconds int) {
	c.SetCookie(&http.Cookie{
		Name: attemptCookieName, Value: value, Path: signin.CallbackPath, MaxAge: seconds,
		HttpOnly: true, Secure: overTLS(c), SameSite: http.SameSiteLaxMode,
	})
}

func (s *Server) beginSignIn(c echo.Context, _ caller) error {
	lang, err := shownLanguage(c, locale.Korean)
	merge, mergeErr := readChoice(c, "merge", "true", "false")
	if err := errors.Join(err, mergeErr); err != nil {
		return err
	}
	address, attempt, err := s.config.SignIn.Begin(c.Request().Context())
	if err != nil {
		return s.backToAccount(c, lang, err)
	}
	s.setAttempt(c, string(lang)+":"+attempt+":"+merge, int(attemptLife.Seconds()))
	return c.Redirect(http.StatusSeeOther, address)
}

func (s *Server) finishSignIn(c echo.Context, who caller) error {
	var lang, attempt, merge string
	if cookie, err := c.Cookie(attemptCookieName); err == nil {
		lang, attempt, _ = strings.Cut(cookie.Value, ":")
		attempt, merge, _ = strings.Cut(attempt, ":")
	}
	s.setAttempt(c, "", -1)
	subject, err := s.config.SignIn.Finish(c.Request().Context(), attempt, c.QueryParams())
	if err == nil {
		err = s.signIn(c, who, subject, merge)
	}
	return s.backToAccount(c, locale.Language(lang), err)
}

// errHasRecords means that the tenant must first say what is to become of what their browser has.
var errHasRecords = errors.New("the browser has records of its own")

// signIn lets a browser in as an identity's owner. An identity that is new becomes this browser's owner's. On a shared
// computer the records may be somebody else's, so they go along only if merge is "true".
func (s *Server) signIn(c echo.Context, who caller, subject, merge string) error {
	ctx, identity := c.Request().Context(), s.config.SignIn.Issuer+" "+subject
	has, hasRecords, err := s.holdings(ctx, who)
	if err != nil || has.SignedIn {
		// Two identities' records are never joined.
		return err
	}
	holder, err := s.store.CallerBySecret(ctx, account.OIDC, identity)
	if errors.Is(err, store.ErrNotFound) {
		holder, err = who.Caller, s.store.SetCredential(ctx, who.Caller, account.OIDC.New(identity, s.store.Now()))
	} else if err == nil && hasRecords && merge == "" {
		return errHasRecords
	}
	if err == nil && s.config.SignIn.Unlinks() {
		err = s.store.SaveSubject(ctx, holder.Owner.ID, subject)
	}
	if err != nil {
		return err
	}
	return s.admit(c, who, holder.Owner.ID, merge == "true")
}

// unlinkSignIn stops an identity from opening the caller's records.
func (s *Server) unlinkSignIn(c echo.Context, who caller) error {
	ctx := c.Request().Context()
	s.tellProvider(ctx, who)
	return done(c, s.store.DeleteCredentials(ctx, who.Owner.ID, account.OIDC))
}

// tellProvider says that a caller's identity is about to go. A provider that is down must not keep it from going.
func (s *Server) tellProvider(ctx context.Context, who caller) {
	subject, err := s.store.Subject(ctx, who.Owner.ID)
	if subject != "" && s.config.SignIn != nil && s.config.SignIn.Unlinks() {
		err = s.config.SignIn.Unlink(ctx, subject)
	}
	if err != nil {
		s.log.Warn("the provider was not told of an unlinked sign-in", "error", err)
	}
}

// backToAccount answers a person, not a program, so a failure is told by the page.
func (s *Server) backToAccount(c echo.Context, lang locale.Language, failure error) error {
	view := "/account"
	if errors.Is(failure, errHasRecords) {
		view += "/has-records"
	} else if failure != nil {
		s.log.Warn("sign-in failed", "error", failure)
		view += "/sign-in-failed"
	}
	return c.Redirect(http.StatusSeeOther, notify.PageURL("", lang, view))
}
