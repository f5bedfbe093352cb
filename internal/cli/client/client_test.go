package client

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/locale"
)

const accepted = `{"type":"success","data":{"jobId":"j1"}}`

// serve returns a client of a server that answers each request with the next handler, and then repeats the last.
func serve(t *testing.T, handlers ...http.HandlerFunc) *Client {
	var calls atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		handlers[min(int(calls.Add(1)), len(handlers))-1](w, r)
	}))
	t.Cleanup(server.Close)
	c, err := New(server.URL, "", locale.English)
	require.NoError(t, err)
	c.reconnectPause = time.Millisecond
	return c
}

func answer(status int, body string, header ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		for i := 0; i < len(header); i += 2 {
			w.Header().Set(header[i], header[i+1])
		}
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	}
}

func stream(body string) http.HandlerFunc {
	return answer(http.StatusOK, body, "Content-Type", "text/event-stream")
}

func event(id int, phase job.Phase) string {
	return fmt.Sprintf("id: %d\ndata: {\"phase\":%q}\n\n", id, phase)
}

func tempFile(t *testing.T, name string) []string {
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte("%PDF"), 0o600))
	return []string{path}
}

func TestABrokenStreamResumesAfterItsLastWholeEvent(t *testing.T) {
	c := serve(t,
		stream(event(1, job.Queued)+": heartbeat\n\n"+"id: 2\ndata: {\"pha"),
		answer(http.StatusBadGateway, "<h1>Bad Gateway</h1>"),
		func(w http.ResponseWriter, r *http.Request) {
			assert.Equal(t, "1", r.Header.Get("Last-Event-ID"))
			stream(event(2, job.Parsing)+event(3, job.Completed))(w, r)
		})
	var phases []job.Phase
	final, err := c.Follow(t.Context(), "j1", func(e job.Event) { phases = append(phases, e.Phase) })
	require.NoError(t, err)
	assert.Equal(t, job.Completed, final.Phase)
	assert.Equal(t, []job.Phase{job.Queued, job.Parsing, job.Completed}, phases)
}

func TestFollowingEndsWhenTheJobIsGone(t *testing.T) {
	c := serve(t, stream(event(1, job.Queued)),
		answer(http.StatusNotFound, `{"type":"error","code":"NOT_FOUND","message":"gone"}`))
	_, err := c.Follow(t.Context(), "j1", func(job.Event) {})
	assert.Equal(t, &Error{Status: http.StatusNotFound, Code: "NOT_FOUND", Message: "gone"}, err)
}

func TestFollowingGivesUpOnAServerThatStaysDown(t *testing.T) {
	c := serve(t, answer(http.StatusBadGateway, "down"))
	c.reconnectFor = 20 * time.Millisecond
	_, err := c.Follow(t.Context(), "j1", func(job.Event) {})
	assert.ErrorIs(t, err, ErrNotAPI)
}

func TestFirstUploadsAtOnceAreOneCaller(t *testing.T) {
	var cookiesSet atomic.Int32
	c := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if len(r.Cookies()) == 0 {
			http.SetCookie(w, &http.Cookie{Name: "caller", Value: fmt.Sprint(cookiesSet.Add(1)), Path: "/"})
		}
		answer(http.StatusAccepted, accepted)(w, r)
	})
	paths := tempFile(t, "a.pdf")
	var uploads sync.WaitGroup
	for range 8 {
		uploads.Go(func() {
			_, err := c.Upload(t.Context(), paths, nil)
			assert.NoError(t, err)
		})
	}
	uploads.Wait()
	assert.EqualValues(t, 1, cookiesSet.Load())
}

func TestARateLimitedUploadIsSentAgainWhole(t *testing.T) {
	c := serve(t,
		answer(http.StatusTooManyRequests, `{"type":"error","code":"RATE_LIMITED"}`, "Retry-After", "0"),
		func(w http.ResponseWriter, r *http.Request) {
			assert.Equal(t, "Bearer key", r.Header.Get("Authorization"))
			assert.Equal(t, "3억", r.FormValue("deposit"))
			if _, file, err := r.FormFile("file"); assert.NoError(t, err) {
				assert.Equal(t, `등기 "부" .pdf`, file.Filename)
				assert.EqualValues(t, 4, file.Size)
			}
			fmt.Fprint(w, accepted)
		})
	c.apiKey = "key"
	id, err := c.Upload(t.Context(), tempFile(t, "등기\n\"부\"\x1b.pdf"), map[string]string{"deposit": "3억"})
	require.NoError(t, err)
	assert.Equal(t, "j1", id)
}

func TestTomorrowsQuotaIsNotWaitedFor(t *testing.T) {
	c := serve(t,
		answer(http.StatusTooManyRequests, `{"type":"error","code":"DAILY_LIMIT_EXCEEDED"}`, "Retry-After", "3600"))
	_, err := c.Upload(t.Context(), tempFile(t, "a.pdf"), nil)
	assert.EqualError(t, err, "DAILY_LIMIT_EXCEEDED (HTTP 429)")
}

func TestAnInterruptedUploadStillLearnsItsJob(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	c := serve(t, func(w http.ResponseWriter, r *http.Request) {
		interrupt()
		answer(http.StatusAccepted, accepted)(w, r)
	})
	id, err := c.Upload(ctx, tempFile(t, "a.pdf"), nil)
	require.NoError(t, err)
	assert.Equal(t, "j1", id)
}

func TestAnUnreadableFileIsNotBlamedOnTheServer(t *testing.T) {
	c := serve(t, answer(http.StatusBadRequest, ""))
	_, err := c.Upload(t.Context(), []string{filepath.Join(t.TempDir(), "gone.pdf")}, nil)
	assert.ErrorIs(t, err, fs.ErrNotExist)
	assert.NotErrorIs(t, err, ErrUnreachable)
}

func TestServerAddressesAreReadAsPeopleTypeThem(t *testing.T) {
	for typed, want := range map[string]string{
		"127.0.0.1:8080":              "http://127.0.0.1:8080/healthz",
		"https://deed.example/":       "https://deed.example/healthz",
		"https://deed.example/check/": "https://deed.example/check/healthz",
	} {
		c, err := New(typed, "", locale.Korean)
		require.NoError(t, err)
		assert.Equal(t, want, c.request(t.Context(), http.MethodGet, "healthz").URL.String())
	}
	for _, typed := range []string{"", "ftp://deed.example", "http://a b"} {
		_, err := New(typed, "", locale.Korean)
		assert.Error(t, err, typed)
	}
}
