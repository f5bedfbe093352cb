package harness

import (
	"bufio"
	"encoding/json"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/job"
)

// Stream reads a job's events, and holds each frame to the format that clients rely on.
type Stream struct {
	// Events are those read so far.
	Events []job.Event

	t     testing.TB
	lines *bufio.Scanner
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
	return &Stream{t: c.t, lines: bufio.NewScanner(response.Body)}
}

// Frame reads one event, or one comment, for which it returns no event. It reports false at the end.
func (s *Stream) Frame() (event *job.Event, open bool) {
	s.t.Helper()
	var lines []string
	for s.lines.Scan() && s.lines.Text() != "" {
		lines = append(lines, s.lines.Text())
	}
	require.NoError(s.t, s.lines.Err())
	if len(lines) == 0 || strings.HasPrefix(lines[0], ":") {
		return nil, len(lines) > 0
	}
	require.Len(s.t, lines, 2)
	data := []byte(strings.TrimPrefix(lines[1], "data: "))
	CheckSchema(s.t, "Event", data)
	require.NoError(s.t, json.Unmarshal(data, &event))
	require.Equal(s.t, "id: "+strconv.Itoa(event.ID), lines[0])
	if len(s.Events) > 0 {
		require.Equal(s.t, s.Events[len(s.Events)-1].ID+1, event.ID)
	}
	s.Events = append(s.Events, *event)
	return event, true
}

// Until reads up to the next event in a phase.
func (s *Stream) Until(phase job.Phase) job.Event {
	s.t.Helper()
	for {
		event, open := s.Frame()
		require.True(s.t, open, "the stream ended before %s: %+v", phase, s.Events)
		if event != nil && event.Phase == phase {
			return *event
		}
	}
}

// Last reads until the server closes the stream, and returns the final event.
func (s *Stream) Last() job.Event {
	s.t.Helper()
	for open := true; open; {
		_, open = s.Frame()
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
