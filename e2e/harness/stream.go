package harness

import (
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tmaxmax/go-sse"

	"github.com/deedcheck/deedcheck/internal/job"
)

// Stream reads a job's events, and holds each frame to the format that clients rely on.
type Stream struct {
	// Events are those read so far.
	Events []job.Event

	t    testing.TB
	sent strings.Builder
	next func() (sse.Event, error, bool)
}

// Stream subscribes to a job.
func (c *Caller) Stream(id string) *Stream {
	c.t.Helper()
	return c.stream(c.Open(http.MethodGet, Jobs+id+"/stream", "", nil)) //nolint:bodyclose // Open does.
}

// Analyze uploads files to the route that answers with the stream.
func (c *Caller) Analyze(fields Fields, files ...job.File) *Stream {
	c.t.Helper()
	contentType, body := Form(c.t, fields, files...)
	return c.stream(c.Open(http.MethodPost, "/api/deed/analyze", contentType, body)) //nolint:bodyclose // Open does.
}

func (c *Caller) stream(response *http.Response) *Stream {
	c.t.Helper()
	require.Equal(c.t, http.StatusOK, response.StatusCode)
	require.Equal(c.t, "text/event-stream", response.Header.Get("Content-Type"))
	s := &Stream{t: c.t}
	next, stop := iter.Pull2(sse.Read(io.TeeReader(response.Body, &s.sent), nil))
	s.next = next
	c.t.Cleanup(stop)
	return s
}

// Next reads one event. It reports false at the end.
func (s *Stream) Next() (event job.Event, open bool) {
	s.t.Helper()
	frame, err, open := s.next()
	if require.NoError(s.t, err); !open {
		return event, false
	}
	CheckSchema(s.t, "Event", []byte(frame.Data))
	require.NoError(s.t, json.Unmarshal([]byte(frame.Data), &event))
	require.Contains(s.t, s.sent.String(), fmt.Sprintf("id: %d\ndata: %s\n\n", event.ID, frame.Data))
	require.Empty(s.t, frame.Type)
	if len(s.Events) > 0 {
		require.Equal(s.t, s.Events[len(s.Events)-1].ID+1, event.ID)
	}
	s.Events = append(s.Events, event)
	return event, true
}

// Until reads up to the next event in a phase.
func (s *Stream) Until(phase job.Phase) job.Event {
	s.t.Helper()
	for {
		event, open := s.Next()
		require.True(s.t, open, "the stream ended before %s: %+v", phase, s.Events)
		if event.Phase == phase {
			return event
		}
	}
}

// Last reads until the server closes the stream, and returns the final event.
func (s *Stream) Last() job.Event {
	s.t.Helper()
	for open := true; open; {
		_, open = s.Next()
	}
	require.NotEmpty(s.t, s.Events)
	last := s.Events[len(s.Events)-1]
	require.True(s.t, last.Phase.Final(), "the stream ended early: %+v", s.Events)
	return last
}

// Phases reads to the end, and returns the phase of each event.
func (s *Stream) Phases() (phases []job.Phase) {
	s.t.Helper()
	s.Last()
	for _, event := range s.Events {
		phases = append(phases, event.Phase)
	}
	return phases
}
