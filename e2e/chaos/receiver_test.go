//go:build unix

package chaos

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/deedcheck/deedcheck/internal/notify/outbox"
)

const (
	webhookSecret = "made-up-secret"
	// organisationPath takes an organisation's events, of which only the reminders are kept.
	organisationPath = "/organisation"
)

// receiver takes webhooks, checks their signatures as docs/organisations.md says to, and fails now and then.
type receiver struct {
	t   testing.TB
	url string

	mu       sync.Mutex
	attempts int
	// taken has them by job, and the reminders by lease.
	taken map[string][]outbox.Event
}

func startReceiver(t testing.TB) *receiver {
	r := &receiver{t: t, taken: map[string][]outbox.Event{}}
	server := httptest.NewServer(r)
	t.Cleanup(server.Close)
	r.url = server.URL
	return r
}

func (r *receiver) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	content, err := io.ReadAll(request.Body)
	if err != nil {
		return // The worker was killed while it sent.
	}
	body := outbox.Event{ID: request.Header.Get("Webhook-Id")}
	assert.NoError(r.t, json.Unmarshal(content, &body))
	subject := body.LeaseID
	if request.URL.Path != organisationPath {
		mac := hmac.New(sha256.New, []byte(webhookSecret))
		fmt.Fprintf(mac, "%s.%s", request.Header.Get("Deedcheck-Timestamp"), content)
		assert.Equal(r.t, fmt.Sprintf("sha256=%x", mac.Sum(nil)), request.Header.Get("Deedcheck-Signature"))
		subject = body.JobID
	} else if body.Type != outbox.LeaseStepDue {
		return
	}

	r.mu.Lock()
	defer r.mu.Unlock()
	if r.attempts++; r.attempts%10 == 0 {
		w.WriteHeader(http.StatusServiceUnavailable)
		return
	}
	r.taken[subject] = append(r.taken[subject], body)
}

// await returns a job's or a lease's webhooks, once there is one.
func (r *receiver) await(id string) (bodies []outbox.Event) {
	r.t.Helper()
	eventually(r.t, "the webhook of "+id, func(context.Context) error {
		r.mu.Lock()
		defer r.mu.Unlock()
		if bodies = slices.Clone(r.taken[id]); len(bodies) == 0 {
			return errors.New("none came")
		}
		return nil
	})
	return bodies
}
