package harness

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/notify/outbox"
)

// Receiver takes a webhook's posts.
type Receiver struct {
	*httptest.Server
	// Down makes it answer 502.
	Down atomic.Bool

	t     testing.TB
	posts chan Post
}

// Post is one request to a Receiver.
type Post struct {
	outbox.Event
	Header http.Header
	Body   []byte
}

// SignedBy verifies it as Standard Webhooks does, but for the time: a test's gateway may have a clock of its own.
func (p Post) SignedBy(secret string) bool {
	verifier, err := standardwebhooks.NewWebhook(secret)
	return err == nil && verifier.VerifyIgnoringTimestamp(p.Body, p.Header) == nil
}

// StartReceiver starts one, until the test ends.
func StartReceiver(t testing.TB) *Receiver {
	r := &Receiver{t: t, posts: make(chan Post, 1000)}
	r.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		p := Post{Header: request.Header}
		p.Body, _ = io.ReadAll(request.Body)
		p.ID = request.Header.Get("Webhook-Id")
		if r.Down.Load() {
			w.WriteHeader(http.StatusBadGateway)
		}
		r.posts <- p
	}))
	t.Cleanup(r.Close)
	return r
}

// Next waits for a post, and checks it against openapi.yaml.
func (r *Receiver) Next() Post {
	r.t.Helper()
	p := Await(r.t, r.posts, "a webhook")
	CheckSchema(r.t, "WebhookEvent", p.Body)
	require.NoError(r.t, json.Unmarshal(p.Body, &p.Event))
	return p
}

// EndsOf skips posts until it has had the end of each of the jobs, and returns those.
func (r *Receiver) EndsOf(jobIDs ...string) map[string]Post {
	r.t.Helper()
	ends := map[string]Post{}
	for _, id := range jobIDs {
		for ends[id].JobID == "" {
			if p := r.Next(); p.LeaseID == "" {
				ends[p.JobID] = p
			}
		}
	}
	return ends
}
