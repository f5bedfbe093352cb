package server

import (
	"cmp"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/account/signin"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/store"
)

const (
	cookieName = "deedcheck"
	cookieLife = 365 * 24 * time.Hour
	// minCookieLength is that of the cookies we set. A shorter one could be guessed, so it is replaced.
	minCookieLength = 26
)

// caller is who sent a request.
type caller struct {
	account.Caller
	// cookie is an anonymous caller's secret. A visitor who brought none gets a new one, which owns no jobs.
	cookie string
	// signedOut says that the browser's cookie has been revoked, so the new one stands in for it.
	signedOut bool
	// action is what their route does.
	action account.Action
}

// actorOn is who a change to a job is recorded as.
func (who caller) actorOn(j *job.Job) job.Actor {
	if who.Credential.ID == j.CredentialID {
		return job.ByCaller
	}
	return job.Actor(who.Credential.ID)
}

// limitKey is what rate and stream limits count by. Cookies are free, so it is never one.
func (who caller) limitKey() string {
	if who.Network != "" {
		return who.Network
	}
	return who.Credential.ID
}

// waysBackIn are the routes that a browser may use once its cookie is revoked. On any other it would pass for a new
// visitor, and be told that it has no records or has just deleted them.
var waysBackIn = []string{
	"GET /api/deed/account", "POST /api/deed/account/recover", "POST /api/deed/account/sign-out",
	"GET /auth/sign-in", "GET " + signin.CallbackPath,
}

type callerHandler func(echo.Context, caller) error

// withCaller returns a wrapper for routes of one action, which identifies the caller and applies the rate limit.
func (s *Server) withCaller(allow func(key string) bool, action account.Action) func(callerHandler) echo.HandlerFunc {
	return func(next callerHandler) echo.HandlerFunc {
		return func(c echo.Context) error {
			who, err := s.identify(c)
			if !allow(who.limitKey()) {
				return rateLimited()
			}
			if err == nil && who.signedOut && !slices.Contains(waysBackIn, c.Request().Method+" "+c.Path()) {
				err = store.ErrSignedOut
			}
			if err != nil {
				return retryStreamOr(c, err)
			}
			who.action, who.FairKey = action, s.fairKey(c, who.Caller)
			if !s.config.BoundsNeedQuota || who.Owner.DailyQuota > 0 {
				bounds := account.Bounds{OpenJobs: s.config.MaxOpenJobs, StoredBytes: s.config.MaxStoredBytes}
				who.Bounds = bounds.For(who.Owner)
			}
			return next(c, who)
		}
	}
}

// identify returns the network even with an error, so that bad keys count against the rate limit.
func (s *Server) identify(c echo.Context) (who caller, err error) {
	scheme, secret, _ := strings.Cut(c.Request().Header.Get("Authorization"), " ")
	switch {
	case strings.EqualFold(scheme, "Bearer"):
		if who, err = s.keyHolder(c, strings.TrimSpace(secret)); err == nil {
			return who, nil
		}
	case s.config.RequireKey:
		err = unauthorized(c, "API_KEY_REQUIRED")
	default:
		who, err = s.visitor(c)
		who.Owner.DailyQuota = s.config.DailyQuota
	}
	who.Network = s.network(c)
	return who, err
}

func (s *Server) keyHolder(c echo.Context, secret string) (caller, error) {
	known, err := s.store.CallerBySecret(c.Request().Context(), account.Key, secret)
	if errors.Is(err, store.ErrNotFound) || known.Credential.Revoked {
		return caller{}, unauthorized(c, "INVALID_API_KEY")
	}
	if known.Credential.State(s.store.Now()) == account.Expired {
		return caller{}, unauthorized(c, "API_KEY_EXPIRED")
	}
	return caller{Caller: known}, err
}

// visitor identifies a caller by cookie. One who is new is stored only with their first job.
func (s *Server) visitor(c echo.Context) (caller, error) {
	secret, signedOut := rand.Text(), false
	// A browser can have a partitioned cookie beside an ordinary one.
	cookies := c.Request().CookiesNamed(cookieName)
	for _, cookie := range cookies[:min(len(cookies), 2)] {
		if len(cookie.Value) < minCookieLength {
			continue
		}
		known, err := s.store.CallerBySecret(c.Request().Context(), account.Cookie, cookie.Value)
		if errors.Is(err, store.ErrNotFound) {
			secret = cookie.Value
		} else if !known.Credential.Revoked {
			return caller{Caller: known, cookie: cookie.Value}, err
		} else {
			signedOut = true
		}
	}
	return caller{Caller: account.NewVisitor(secret, s.store.Now()), cookie: secret, signedOut: signedOut}, nil
}

func unauthorized(c echo.Context, code string) error {
	c.Response().Header().Set("WWW-Authenticate", "Bearer")
	return reject(http.StatusUnauthorized, code, nil)
}

// remember sets an anonymous caller's cookie, or renews it so that it outlives the newest report. The browser may
// have got another while this request was under way, which must not be overwritten.
func (s *Server) remember(c echo.Context, who caller) {
	if who.cookie == "" {
		return
	}
	if now, _ := s.store.CallerBySecret(c.Request().Context(), account.Cookie, who.cookie); !now.Credential.Revoked {
		s.setCookie(c, who.cookie, int(cookieLife.Seconds()))
	}
}

func (s *Server) forget(c echo.Context) { s.setCookie(c, "", -1) }

func (s *Server) setCookie(c echo.Context, value string, seconds int) {
	cookie := &http.Cookie{
		Name: cookieName, Value: value, Path: "/", MaxAge: seconds,
		HttpOnly: true, Secure: overTLS(c), SameSite: http.SameSiteLaxMode,
	}
	if cookie.Secure && len(s.config.AllowedOrigins) > 0 {
		cookie.SameSite = http.SameSiteNoneMode
		// Browsers that block other sites' cookies keep a partitioned one.
		site := c.Request().Header.Get("Sec-Fetch-Site")
		cookie.Partitioned = site != "same-origin" && site != "same-site"
	}
	c.SetCookie(cookie)
}

// publicURL is for links that go back to the caller. With no --public-url it is the address that they used.
func (s *Server) publicURL(c echo.Context) string {
	scheme := "http://"
	if overTLS(c) {
		scheme = "https://"
	}
	return cmp.Or(s.config.Senders.PublicURL, scheme+c.Request().Host)
}

// keyedHash stands for text that could be guessed, and so found from a plain hash.
func (s *Server) keyedHash(text string) string {
	mac := hmac.New(sha256.New, s.hashKey)
	mac.Write([]byte(text))
	return hex.EncodeToString(mac.Sum(nil)[:16])
}
