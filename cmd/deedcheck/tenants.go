package main

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"slices"
	"strings"

	"github.com/deedcheck/deedcheck/internal/account/signin"
	"github.com/deedcheck/deedcheck/internal/lease"
	"github.com/deedcheck/deedcheck/internal/notify"
	"github.com/deedcheck/deedcheck/internal/store"
)

type reminderFlags struct {
	PublicURL     string      `name:"public-url" placeholder:"URL" help:"Address at which users reach the page, for links. It turns Web Push on, and mail and sign-in need it."`
	ReminderHours lease.Hours `default:"9-21" help:"Hours of the day in Seoul in which reminders are sent."`
	SMTPURL       string      `name:"smtp-url" placeholder:"URL" and:"mail" help:"smtp:// (STARTTLS), smtps:// or smtp+plain://, then [USER:PASSWORD@]HOST[:PORT]. Prefer the variable: flags show in the process list."`
	MailFrom      string      `placeholder:"ADDRESS" and:"mail" help:"Sender of the mail."`
	PushServices  []string    `placeholder:"ORIGIN" default:"https://fcm.googleapis.com,https://jmt17.google.com,https://*.push.apple.com,https://*.push.services.mozilla.com,https://*.notify.windows.com" help:"The only push services that are sent to; none turns Web Push off. Default: Google's, Apple's, Mozilla's and Microsoft's."`
}

// origin returns --public-url with no slash at its end, which is empty if it is not set.
func (f reminderFlags) origin() (string, error) {
	origin := strings.TrimSuffix(f.PublicURL, "/")
	if parsed, err := url.Parse(origin); origin != "" && (err != nil || origin != parsed.Scheme+"://"+parsed.Host) {
		return "", errors.New("--public-url must be an origin with no path, such as https://deedcheck.example.com")
	}
	return origin, nil
}

func (f reminderFlags) senders(ctx context.Context, db *store.Store) (senders notify.Senders, err error) {
	if senders.PublicURL, err = f.origin(); err != nil {
		return senders, err
	}
	if senders.PublicURL == "" {
		if f.SMTPURL != "" {
			err = errors.New("--smtp-url needs --public-url, for the links in a mail")
		}
		return senders, err
	}
	mailSecret, mailErr := db.Secret(ctx, "unsubscribe")
	pushSecret, pushErr := db.Secret(ctx, "push")
	if err = errors.Join(mailErr, pushErr); err == nil && f.SMTPURL != "" {
		senders.Mail, err = notify.NewMailer(f.SMTPURL, f.MailFrom, senders.PublicURL, mailSecret)
	}
	if err == nil && len(f.PushServices) > 0 && !slices.Equal(f.PushServices, []string{"none"}) {
		senders.Push, err = notify.NewPusher(f.PushServices, senders.PublicURL, pushSecret)
	}
	return senders, err
}

type signInFlags struct {
	OIDCIssuer       string `name:"oidc-issuer" placeholder:"URL" and:"oidc" help:"OpenID Connect provider that tenants may sign in with. Register --public-url/auth/callback there."`
	OIDCClientID     string `name:"oidc-client-id" placeholder:"ID" and:"oidc" help:"The ID that it gave this installation."`
	OIDCClientSecret string `name:"oidc-client-secret" placeholder:"SECRET" help:"Its secret, if it has one. Prefer the variable."`
	OIDCName         string `name:"oidc-name" placeholder:"NAME" help:"The provider's name on the button. Default: its host."`
	KakaoAdminKey    string `placeholder:"KEY" help:"With Kakao as the provider, the key with which a deleted account is unlinked there. Prefer the variable."`
}

// provider returns nil if none is configured.
func (f signInFlags) provider(publicURL string) (*signin.Provider, error) {
	if f.OIDCIssuer == "" {
		return nil, nil
	}
	issuer, err := url.Parse(f.OIDCIssuer)
	if err != nil || issuer.Host == "" || publicURL == "" {
		return nil, errors.New("--oidc-issuer must be a URL, and needs --public-url to send the browser back to")
	}
	if (issuer.Host == "kauth.kakao.com") != (f.KakaoAdminKey != "") {
		return nil, errors.New("--kakao-admin-key goes with the issuer https://kauth.kakao.com, which requires that " +
			"a deleted account is unlinked")
	}
	return &signin.Provider{
		Name: cmp.Or(f.OIDCName, issuer.Hostname()), Issuer: f.OIDCIssuer, PublicURL: publicURL,
		ClientID: f.OIDCClientID, ClientSecret: f.OIDCClientSecret,
		KakaoAdminKey: f.KakaoAdminKey, KakaoURL: "https://kapi.kakao.com",
	}, nil
}
