package server

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/labstack/echo/v4"
)

const eventStream = "text/event-stream"

func (s *Server) streamJob(c echo.Context, who caller) error {
	j, err := s.openJob(c, who, jobID(c))
	if err != nil {
		return retryStreamOr(c, err)
	}
	seen, err := strconv.Atoi(strings.TrimSpace(c.Request().Header.Get("Last-Event-ID")))
	if err != nil || seen < 0 {
		seen = 0
	}
	if seen >= len(j.Events) && j.Phase.Final() {
		// Nothing else stops an EventSource from reconnecting.
		return c.NoContent(http.StatusNoContent)
	}
	release, err := s.admitStream(who)
	if err != nil {
		return err
	}
	defer release()
	return s.stream(c, j.ID, min(seen, len(j.Events)))
}

// retryStreamOr turns an outage into an empty stream, after which an EventSource reconnects. Any
// status but 200 would stop it for good. Other errors and other clients get err.
func retryStreamOr(c echo.Context, err error) error {
	request := c.Request()
	if request.Method != http.MethodGet || request.Header.Get("Accept") != eventStream ||
		publicError(err).status < http.StatusInternalServerError {
		return err
	}
	return c.Blob(http.StatusOK, eventStream, []byte(": unavailable\nretry: 1000\n\n"))
}

// stream sends a job's events after the first seen, until the final one.
func (s *Server) stream(c echo.Context, jobID string, seen int) error {
	events, leave := s.progress.subscribe(jobID)
	defer leave()
	c.Response().Header().Set("Content-Type", eventStream)
	c.Response().Header().Set("X-Accel-Buffering", "no")
	heartbeat := time.NewTicker(s.config.Heartbeat)
	defer heartbeat.Stop()

	var frames []byte
	for {
		all, grew := events.current()
		for ; seen < len(all); seen++ {
			data, err := json.Marshal(all[seen])
			if err != nil {
				return err
			}
			frames = fmt.Appendf(frames, "id: %d\ndata: %s\n\n", all[seen].ID, data)
		}
		if err := s.send(c.Response(), frames); err != nil || ends(all) {
			return err
		}
		frames = frames[:0]

		select {
		case <-grew:
		case <-heartbeat.C:
			frames = append(frames, ": heartbeat\n\n"...)
		case <-events.gone:
			return nil
		case <-s.serving.Done():
			return nil
		case <-clientGone(c):
			return nil
		}
	}
}

// send gives each write its own deadline, in place of the server's one for the whole answer.
func (s *Server) send(response *echo.Response, frames []byte) error {
	connection := http.NewResponseController(response.Writer)
	if err := s.renewWriteDeadline(response); err != nil {
		return err
	}
	if _, err := response.Write(frames); err != nil {
		return err
	}
	if err := connection.Flush(); err != nil {
		return err
	}
	// A deadline that passed while the stream was idle could not be renewed.
	return connection.SetWriteDeadline(time.Time{})
}
