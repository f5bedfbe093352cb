// Package signin learns from an OpenID Connect provider that a browser's user is the same person as before. It asks
// for no name or address.
package signin

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"
)

// CallbackPath is where the provider sends the browser back to.
const CallbackPath = "/auth/callback"

// Provider is the operator's registration at a provider.
type Provider struct {
	// Name is for the button.
	Name                           string
	Issuer, ClientID, ClientSecret string
	PublicURL                      string
	// KakaoAdminKey, if set, is for telling Kakao at KakaoURL that a user has left.
	KakaoAdminKey, KakaoURL string

	// found keeps the provider's signing keys too, which Kakao does not want fetched for each sign-in.
	found atomic.Pointer[oidc.Provider]
}

// ErrNotOurs means that the browser came back without the attempt that it left with.
var ErrNotOurs = errors.New("the state is not that of this browser's attempt")

var client = &http.Client{Timeout: 10 * time.Second}

// discover asks at the first sign-in, so that a provider that is down stops nothing else.
func (p *Provider) discover(ctx context.Context) (found *oidc.Provider, config oauth2.Config, err error) {
	if found = p.found.Load(); found == nil {
		if found, err = oidc.NewProvider(oidc.ClientContext(ctx, client), p.Issuer); err != nil {
			return nil, config, fmt.Errorf("discover --oidc-issuer: %w", err)
		}
		p.found.Store(found)
	}
	var offers struct {
		Methods []string `json:"token_endpoint_auth_methods_supported"`
	}
	endpoint, err := found.Endpoint(), found.Claims(&offers)
	if m := offers.Methods; slices.Contains(m, "client_secret_post") && !slices.Contains(m, "client_secret_basic") {
		// Left to guess, the library would first send the code in a way that fails.
		endpoint.AuthStyle = oauth2.AuthStyleInParams
	}
	return found, oauth2.Config{
		ClientID: p.ClientID, ClientSecret: p.ClientSecret, Endpoint: endpoint,
		RedirectURL: p.PublicURL + CallbackPath, Scopes: []string{oidc.ScopeOpenID},
	}, err
}

// Begin returns where to send a browser, and the attempt that only this browser may keep until it is back.
func (p *Provider) Begin(ctx context.Context) (address, attempt string, err error) {
	_, config, err := p.discover(ctx)
	state, nonce, verifier := rand.Text(), rand.Text(), oauth2.GenerateVerifier()
	address = config.AuthCodeURL(state, oidc.Nonce(nonce), oauth2.S256ChallengeOption(verifier))
	return address, state + "." + nonce + "." + verifier, err
}

// Finish checks what a browser came back with, and returns the ID at the provider that it proves.
func (p *Provider) Finish(ctx context.Context, attempt string, answer url.Values) (subject string, err error) {
	parts := strings.Split(attempt, ".")
	if len(parts) != 3 || !same(parts[0], answer.Get("state")) {
		return "", ErrNotOurs
	}
	nonce, verifier := parts[1], parts[2]
	if !answer.Has("code") {
		return "", errors.New("the user or the provider declined")
	}
	found, config, err := p.discover(ctx)
	if err != nil {
		return "", err
	}
	ctx = oidc.ClientContext(ctx, client)
	tokens, err := config.Exchange(ctx, answer.Get("code"), oauth2.VerifierOption(verifier))
	if err != nil {
		return "", fmt.Errorf("exchange the code: %w", err)
	}
	signed, _ := tokens.Extra("id_token").(string)
	token, err := found.Verifier(&oidc.Config{ClientID: p.ClientID}).Verify(ctx, signed)
	switch {
	case err != nil:
		return "", fmt.Errorf("verify the ID token: %w", err)
	case !same(token.Nonce, nonce) || token.Subject == "":
		return "", errors.New("the ID token is not for this attempt")
	}
	return token.Subject, nil
}

// Unlinks reports whether the provider is told when a user leaves.
func (p *Provider) Unlinks() bool { return p.KakaoAdminKey != "" }

// Unlink tells it.
func (p *Provider) Unlink(ctx context.Context, subject string) error {
	form := url.Values{"target_id_type": {"user_id"}, "target_id": {subject}}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, p.KakaoURL+"/v1/user/unlink",
		strings.NewReader(form.Encode()))
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "KakaoAK "+p.KakaoAdminKey)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded;charset=utf-8")
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("the provider answered %d", response.StatusCode)
	}
	return nil
}

func same(a, b string) bool { return a != "" && subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1 }
