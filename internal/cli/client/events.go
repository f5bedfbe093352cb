package client

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/sethvargo/go-retry"
	"github.com/tmaxmax/go-sse"

	"github.com/deedcheck/deedcheck/internal/job"
)

// silenceLimit is several of the server's heartbeats: a stream that is quiet for so long is dead.
const silenceLimit = 90 * time.Second

// Follow passes each of a job's events to onEvent, once and in order, and returns the final one.
// A broken stream is resumed from its last event, for up to a minute without a connection, so a
// restart of the server loses nothing.
func (c *Client) Follow(ctx context.Context, id string, onEvent func(job.Event)) (job.Event, error) {
	stream := eventStream{client: c, jobID: id, onEvent: onEvent, heardAt: time.Now()}
	return retry.DoValue(ctx, retry.NewConstant(c.reconnectPause), func(ctx context.Context) (job.Event, error) {
		final, err := stream.read(ctx)
		refused, ok := errors.AsType[*Error](err)
		lasting := ok && refused.Status < http.StatusInternalServerError && refused.Status != http.StatusTooManyRequests
		if lasting || time.Since(stream.heardAt) > c.reconnectFor {
			return final, err
		}
		return final, retry.RetryableError(err)
	})
}

// eventStream is what lasts from one connection to the next.
type eventStream struct {
	client  *Client
	jobID   string
	onEvent func(job.Event)
	lastID  string
	// heardAt is when the last open stream ended.
	heardAt time.Time
}

// read follows one connection, and fails unless it reaches the final event.
func (s *eventStream) read(ctx context.Context) (job.Event, error) {
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	request := s.client.request(ctx, http.MethodGet, "api/deed/jobs", s.jobID, "stream")
	if s.lastID != "" {
		request.Header.Set("Last-Event-ID", s.lastID)
	}
	response, err := s.client.send(request)
	if err != nil {
		return job.Event{}, err
	}
	defer response.Body.Close()
	if !strings.HasPrefix(response.Header.Get("Content-Type"), "text/event-stream") {
		return job.Event{}, cmp.Or(decode(response, nil), ErrNotAPI)
	}
	defer func() { s.heardAt = time.Now() }()

	silence := watchdog{time.AfterFunc(silenceLimit, hangUp)}
	defer silence.Stop()
	// An error comes with no data, and ends the loop.
	for frame := range sse.Read(io.TeeReader(response.Body, silence), nil) {
		if frame.Data == "" {
			continue
		}
		var event job.Event
		if err := json.Unmarshal([]byte(frame.Data), &event); err != nil {
			return job.Event{}, fmt.Errorf("%w: %w", ErrNotAPI, err)
		}
		s.lastID = frame.LastEventID
		if s.onEvent(event); event.Phase.Final() {
			return event, nil
		}
	}
	return job.Event{}, fmt.Errorf("%w: the stream ended before the job did", ErrUnreachable)
}

// watchdog is a timer that any bytes put off, a heartbeat's included.
type watchdog struct{ *time.Timer }

func (w watchdog) Write(heard []byte) (int, error) {
	w.Reset(silenceLimit)
	return len(heard), nil
}
