package server

import (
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
	if err != nil {
		return err
	}
	address, attempt, err := s.config.SignIn.Begin(c.Request().Context())
	if err != nil {
		return s.backToAccount(c, lang, err)
	}
	s.setAttempt(c, string(lang)+":"+attempt, int(attemptLife.Seconds()))
	return c.Redirect(http.StatusSeeOther, address)
}

func (s *Server) finishSignIn(c echo.Context, who caller) error {
	var lang, attempt string
	if cookie, err := c.Cookie(attemptCookieName); err == nil {
		lang, attempt, _ = strings.Cut(cookie.Value, ":")
	}
	s.setAttempt(c, "", -1)
	identity, err := s.config.SignIn.Finish(c.Request().Context(), attempt, c.QueryParams())
	if err == nil {
		err = s.signIn(c, who, identity)
	}
	return s.backToAccount(c, locale.Language(lang), err)
}

// signIn brings a browser's records to an identity's owner. An identity that is new becomes this owner's.
func (s *Server) signIn(c echo.Context, who caller, identity string) error {
	ctx := c.Request().Context()
	if has, err := s.describeAccount(ctx, who); err != nil || has.SignedIn {
		// Two identities' records are never joined.
		return err
	}
	holder, err := s.store.CallerBySecret(ctx, account.OIDC, identity)
	if errors.Is(err, store.ErrNotFound) {
		holder, err = who.Caller, s.store.SetCredential(ctx, who.Caller, account.OIDC.New(identity, s.store.Now()))
	}
	if err != nil {
		return err
	}
	return s.admit(c, who, holder.Owner.ID)
}

// backToAccount answers a person, not a program, so a failure is told by the page.
func (s *Server) backToAccount(c echo.Context, lang locale.Language, failure error) error {
	view := "/account"
	if failure != nil {
		s.log.Warn("sign-in failed", "error", failure)
		view += "/sign-in-failed"
	}
	return c.Redirect(http.StatusSeeOther, notify.PageURL("", lang, view))
}
