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
	"strings"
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
}

// ErrNotOurs means that the browser came back without the attempt that it left with.
var ErrNotOurs = errors.New("the state is not that of this browser's attempt")

var client = &http.Client{Timeout: 10 * time.Second}

// discover asks each time, so that a provider that is down stops nothing but a sign-in.
func (p Provider) discover(ctx context.Context) (*oidc.Provider, oauth2.Config, error) {
	found, err := oidc.NewProvider(oidc.ClientContext(ctx, client), p.Issuer)
	if err != nil {
		return nil, oauth2.Config{}, fmt.Errorf("discover --oidc-issuer: %w", err)
	}
	return found, oauth2.Config{
		ClientID: p.ClientID, ClientSecret: p.ClientSecret, Endpoint: found.Endpoint(),
		RedirectURL: p.PublicURL + CallbackPath, Scopes: []string{oidc.ScopeOpenID},
	}, nil
}

// Begin returns where to send a browser, and the attempt that only this browser may keep until it is back.
func (p Provider) Begin(ctx context.Context) (address, attempt string, err error) {
	_, config, err := p.discover(ctx)
	state, nonce, verifier := rand.Text(), rand.Text(), oauth2.GenerateVerifier()
	address = config.AuthCodeURL(state, oidc.Nonce(nonce), oauth2.S256ChallengeOption(verifier))
	return address, state + "." + nonce + "." + verifier, err
}

// Finish checks what a browser came back with, and returns the identity that it proves.
func (p Provider) Finish(ctx context.Context, attempt string, answer url.Values) (identity string, err error) {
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
	return p.Issuer + " " + token.Subject, nil
}

func same(a, b string) bool { return a != "" && subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1 }
