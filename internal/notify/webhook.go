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
	"strconv"
	"time"

	"github.com/deedcheck/deedcheck/internal/job"
)

// Webhook is where the end of each job is announced.
type Webhook struct {
	URL, Secret string
}

// WebhookBody is what is posted. The receiver fetches the report with its own key.
type WebhookBody struct {
	JobID       string     `json:"jobId"`
	Caller      string     `json:"caller"`
	Status      job.Status `json:"status"`
	Phase       job.Phase  `json:"phase"`
	Code        string     `json:"code,omitempty"`
	SafetyLevel string     `json:"safetyLevel,omitempty"`
	EndedAt     time.Time  `json:"endedAt"`
}

// directClient follows no redirect, which could send a message somewhere that the operator did not choose.
var directClient = &http.Client{
	Timeout:       10 * time.Second,
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// Post signs and sends one announcement. Any answer but 2xx is an error.
func (w Webhook) Post(ctx context.Context, now time.Time, payload WebhookBody) error {
	body, err := json.Marshal(payload)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, w.URL, bytes.NewReader(body))
	if err != nil {
		return errors.New("--webhook-url is not a URL")
	}
	// Signing the time too lets a receiver refuse a replay.
	timestamp := strconv.FormatInt(now.Unix(), 10)
	mac := hmac.New(sha256.New, []byte(w.Secret))
	mac.Write(append([]byte(timestamp+"."), body...))
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Deedcheck-Timestamp", timestamp)
	request.Header.Set("Deedcheck-Signature", "sha256="+hex.EncodeToString(mac.Sum(nil)))

	response, err := directClient.Do(request)
	if err != nil {
		// The outer error quotes the URL, which may hold a token.
		return fmt.Errorf("post the webhook: %w", errors.Unwrap(err))
	}
	defer response.Body.Close()
	if response.StatusCode/100 != 2 {
		return fmt.Errorf("the webhook's receiver answered %d", response.StatusCode)
	}
	return nil
}
