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

	"github.com/deedcheck/deedcheck/activities"
)

const webhookSecret = "made-up-secret"

// receiver takes webhooks, checks their signatures as docs/webhook.md says to, and fails now and then.
type receiver struct {
	t   *testing.T
	url string

	mu       sync.Mutex
	attempts int
	taken    map[string][]activities.WebhookBody
}

func startReceiver(t *testing.T) *receiver {
	r := &receiver{t: t, taken: map[string][]activities.WebhookBody{}}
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
	mac := hmac.New(sha256.New, []byte(webhookSecret))
	fmt.Fprintf(mac, "%s.%s", request.Header.Get("Deedcheck-Timestamp"), content)
	assert.Equal(r.t, fmt.Sprintf("sha256=%x", mac.Sum(nil)), request.Header.Get("Deedcheck-Signature"))
	var body activities.WebhookBody
	assert.NoError(r.t, json.Unmarshal(content, &body))

	r.mu.Lock()
	defer r.mu.Unlock()
	if r.attempts++; r.attempts%10 == 0 {
		w.WriteHeader(http.StatusServiceUnavailable)
		return
	}
	r.taken[body.JobID] = append(r.taken[body.JobID], body)
}

// await returns a job's webhooks, once there is one.
func (r *receiver) await(jobID string) (bodies []activities.WebhookBody) {
	r.t.Helper()
	eventually(r.t, "the webhook of "+jobID, func(context.Context) error {
		r.mu.Lock()
		defer r.mu.Unlock()
		if bodies = slices.Clone(r.taken[jobID]); len(bodies) == 0 {
			return errors.New("none came")
		}
		return nil
	})
	return bodies
}
