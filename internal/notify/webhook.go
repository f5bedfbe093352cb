// Package notify tells the outside world of jobs and leases: by webhook, mail, Web Push and calendar.
package notify

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/notify/outbox"
)

// standardSignature takes a secret of any other form, as --webhook-secret may be, as the key's own bytes.
func standardSignature(secret, id string, now time.Time, body []byte) (string, error) {
	signer, err := standardwebhooks.NewWebhook(secret)
	if err != nil || !strings.HasPrefix(secret, account.WebhookSecretPrefix) {
		signer, err = standardwebhooks.NewWebhookRaw([]byte(secret))
	}
	if err != nil {
		return "", err
	}
	return signer.Sign(id, now, body)
}

// directClient follows no redirect, which could send a message somewhere that the operator did not choose.
var directClient = &http.Client{
	Timeout:       10 * time.Second,
	Transport:     briefTransport(),
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// briefTransport reads little of a reply, of which only the status and one header count.
func briefTransport() *http.Transport {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxResponseHeaderBytes = 64 << 10
	return transport
}

// unanswered words why there was no reply. The outer error quotes the URL, which may hold a token or identify a
// browser, and the inner one may quote all that the other side sent.
func unanswered(err error) string {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err
	}
	return fmt.Sprintf("%.200s", strings.ToValidUTF8(err.Error(), "?"))
}

// ErrGone means that a webhook's receiver wants no more.
var ErrGone = errors.New("the webhook's receiver answered 410, so nothing is sent until the webhook is set again")

// BusyError is an answer that says when to try again.
type BusyError struct {
	error
	Wait time.Duration
}

// Post signs and sends one announcement. Any answer but 2xx is an error.
func Post(ctx context.Context, w account.Webhook, now time.Time, payload outbox.Event) error {
	if w.Gone {
		return ErrGone
	}
	body, err := json.Marshal(payload)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, w.URL, bytes.NewReader(body))
	if err != nil {
		return errors.New("the webhook's address is not a URL")
	}
	// Signing the time too lets a receiver refuse a replay.
	timestamp := strconv.FormatInt(now.Unix(), 10)
	mac := hmac.New(sha256.New, []byte(w.Secret))
	mac.Write(append([]byte(timestamp+"."), body...))
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Deedcheck-Timestamp", timestamp)
	request.Header.Set("Deedcheck-Signature", "sha256="+hex.EncodeToString(mac.Sum(nil)))
	var signatures []string
	for _, secret := range []string{w.Secret, w.OldSecret} {
		// One that is empty cannot sign.
		if signature, err := standardSignature(secret, payload.ID, now, body); err == nil {
			signatures = append(signatures, signature)
		}
	}
	request.Header.Set(standardwebhooks.HeaderWebhookID, payload.ID)
	request.Header.Set(standardwebhooks.HeaderWebhookTimestamp, timestamp)
	request.Header.Set(standardwebhooks.HeaderWebhookSignature, strings.Join(signatures, " "))

	response, err := directClient.Do(request)
	if err != nil {
		return errors.New("post the webhook: " + unanswered(err))
	}
	defer response.Body.Close()
	switch {
	case response.StatusCode/100 == 2:
		return nil
	case response.StatusCode == http.StatusGone:
		return ErrGone
	}
	err = fmt.Errorf("the webhook's receiver answered %d", response.StatusCode)
	after := response.Header.Get("Retry-After")
	if seconds, notSeconds := strconv.ParseUint(after, 10, 32); notSeconds == nil {
		return BusyError{err, time.Duration(seconds) * time.Second}
	} else if at, notDate := http.ParseTime(after); notDate == nil {
		return BusyError{err, at.Sub(now)}
	}
	return err
}
