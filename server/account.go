package server

import (
	"context"
	"crypto/rand"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/notify"
	"github.com/deedcheck/deedcheck/internal/store"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// accountDetail says how a caller's records can be reached, and what this installation offers for that.
type accountDetail struct {
	SignedIn bool `json:"signedIn"`
	// SignedOut says that this browser has lost its access.
	SignedOut bool `json:"signedOut"`
	// RecoveryLinkAt is when the recovery link was made; nil if there is none.
	RecoveryLinkAt *time.Time       `json:"recoveryLinkAt"`
	OtherBrowsers  int              `json:"otherBrowsers"`
	Channels       []channelSummary `json:"channels"`

	// These are empty for what is not set up.
	SignInWith string `json:"signInWith"`
	PushKey    string `json:"pushKey"`
	SendsMail  bool   `json:"sendsMail"`

	otherCookies []string
}

func (s *Server) describeAccount(ctx context.Context, who caller) (accountDetail, error) {
	detail := accountDetail{Channels: []channelSummary{}, SendsMail: s.config.Senders.Mail != nil}
	if detail.SignedOut = who.signedOut; s.config.SignIn != nil {
		detail.SignInWith = s.config.SignIn.Name
	}
	if s.config.Senders.Push != nil {
		detail.PushKey = s.config.Senders.Push.PublicKey()
	}
	credentials, credentialsErr := s.store.Credentials(ctx, who.Owner.ID)
	for _, credential := range credentials {
		switch {
		case credential.Kind == account.OIDC:
			detail.SignedIn = true
		case credential.Kind == account.Recovery:
			detail.RecoveryLinkAt = new(credential.CreatedAt.In(locale.Seoul))
		case credential.Kind == account.Cookie && credential.ID != who.Credential.ID:
			detail.otherCookies = append(detail.otherCookies, credential.ID)
		}
	}
	detail.OtherBrowsers = len(detail.otherCookies)
	channels, channelsErr := s.store.Channels(ctx, who.Owner.ID)
	for _, channel := range channels {
		detail.Channels = append(detail.Channels, summarizeChannel(channel, who))
	}
	return detail, errors.Join(credentialsErr, channelsErr)
}

func (s *Server) getAccount(c echo.Context, who caller) error {
	detail, err := s.describeAccount(c.Request().Context(), who)
	if err != nil {
		return err
	}
	return succeed(c, http.StatusOK, detail)
}

func (s *Server) createRecoveryLink(c echo.Context, who caller) error {
	return s.createWayIn(c, who, account.Recovery, time.Time{})
}

// handoverLife is how long another browser on the same phone may take to open.
const handoverLife = 10 * time.Minute

// createHandover is for leaving a messenger's own browser, in which a provider may refuse to sign anyone in.
func (s *Server) createHandover(c echo.Context, who caller) error {
	return s.createWayIn(c, who, account.Handover, s.store.Now().Add(handoverLife))
}

func (s *Server) createWayIn(c echo.Context, who caller, kind account.CredentialKind, expires time.Time) error {
	token := rand.Text()
	credential := kind.New(token, s.store.Now())
	credential.ExpiresAt = expires
	if err := s.store.SetCredential(c.Request().Context(), who.Caller, credential); err != nil {
		return err
	}
	s.remember(c, who)
	view := map[account.CredentialKind]string{account.Recovery: "/recover/", account.Handover: "/handover/"}[kind]
	return succeed(c, http.StatusCreated, link{notify.PageURL(s.publicURL(c), requestLanguage(c), view+token)})
}

func (s *Server) deleteRecoveryLink(c echo.Context, who caller) error {
	return done(c, s.store.DeleteCredentials(c.Request().Context(), who.Owner.ID, account.Recovery, account.Handover))
}

// recoverAccount lets a browser in by a recovery link. Anyone can send a tenant a link of their own, so what the
// browser has already goes with it only if asked.
func (s *Server) recoverAccount(c echo.Context, who caller) error {
	values, err := readJSON(c)
	if err != nil {
		return err
	}
	token, _ := values.take("token")
	typed, _ := values.take("merge")
	merge, err := terms.ParseBool("merge", typed)
	if err := errors.Join(err, values.refuseRest()); err != nil {
		return err
	}
	ctx := c.Request().Context()
	holder, err := s.store.CallerBySecret(ctx, account.Recovery, tokenIn(token))
	if errors.Is(err, store.ErrNotFound) {
		holder, err = s.store.CallerBySecret(ctx, account.Handover, tokenIn(token))
	}
	if holder.Credential.State(s.store.Now()) == account.Expired {
		err = store.ErrNotFound
	}
	if err != nil || holder.Owner.ID == who.Owner.ID {
		return done(c, notFoundAs(linkNotFound, err))
	}
	switch has, hasRecords, err := s.holdings(ctx, who); {
	case err != nil:
		return err
	case has.SignedIn:
		return reject(http.StatusConflict, "SIGN_OUT_FIRST", nil)
	case hasRecords && !merge:
		return reject(http.StatusConflict, "BROWSER_HAS_RECORDS", nil)
	}
	if err := s.admit(c, who, holder.Owner.ID, true); err != nil {
		return err
	}
	return done(c, s.store.DeleteCredentials(ctx, holder.Owner.ID, account.Handover))
}

// holdings describes a browser's account, and says whether it has anything that a merge would move.
func (s *Server) holdings(ctx context.Context, who caller) (has accountDetail, hasRecords bool, err error) {
	has, accountErr := s.describeAccount(ctx, who)
	_, jobs, jobsErr := s.store.OwnJobs(ctx, who.Owner.ID, 0, 0)
	_, leases, leasesErr := s.store.OwnLeases(ctx, who.Owner.ID, 0, 0)
	return has, jobs+leases+len(has.Channels) > 0, errors.Join(accountErr, jobsErr, leasesErr)
}

// tokenIn takes a token, or the whole of the link that it ends.
func tokenIn(typed terms.Typed) string {
	text := strings.ToUpper(strings.Join(strings.Fields(string(typed)), ""))
	return text[strings.LastIndex(text, "/")+1:]
}

// admit gives a browser a new cookie, so that one planted or copied before gains nothing.
func (s *Server) admit(c echo.Context, who caller, ownerID string, merge bool) error {
	who.cookie = rand.Text()
	cookie := account.Cookie.New(who.cookie, s.store.Now())
	err := s.store.Admit(c.Request().Context(), who.Caller, ownerID, cookie, merge)
	if err == nil {
		s.remember(c, who)
	}
	return err
}

func (s *Server) signOut(c echo.Context, who caller) error {
	err := s.store.SignOut(c.Request().Context(), who.Credential.ID)
	if err == nil {
		s.forget(c)
	}
	return done(c, err)
}

func (s *Server) signOutOthers(c echo.Context, who caller) error {
	has, err := s.describeAccount(c.Request().Context(), who)
	if err == nil {
		err = errors.Join(s.store.SignOut(c.Request().Context(), has.otherCookies...),
			s.store.DeleteCredentials(c.Request().Context(), who.Owner.ID, account.Handover))
	}
	return done(c, err)
}

// deleteAccount takes the credentials last, so that a request that fails halfway can be sent again.
func (s *Server) deleteAccount(c echo.Context, who caller) error {
	for ctx := c.Request().Context(); ; {
		leases, _, leasesErr := s.store.OwnLeases(ctx, who.Owner.ID, 0, maxPageSize)
		jobs, _, jobsErr := s.store.OwnJobs(ctx, who.Owner.ID, 0, maxPageSize)
		err := errors.Join(leasesErr, jobsErr, s.eraseLeases(ctx, leases...))
		for i := 0; i < len(jobs) && err == nil; i++ {
			err = s.erase(ctx, who, jobs[i])
		}
		if err != nil {
			return err
		}
		if len(leases)+len(jobs) == 0 {
			s.tellProvider(ctx, who)
			if err = s.store.Forget(ctx, who.Owner.ID); err == nil {
				s.forget(c)
			}
			return done(c, err)
		}
	}
}
