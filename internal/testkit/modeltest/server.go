// Package modeltest is a fake model provider on loopback. One server speaks both protocols, answers
// each request as scripted, and keeps what it was sent.
//
//	server := modeltest.Start(modeltest.RateLimit(time.Second), modeltest.Well())
//	defer server.Close()
//	client, err := model.New(server.Config("openai"))
package modeltest

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"

	"github.com/deedcheck/deedcheck/internal/explain/model"
	"github.com/deedcheck/deedcheck/internal/explain/model/brief"
	"github.com/deedcheck/deedcheck/internal/explain/model/provider"
)

// What Config sets, and what every answer claims to have cost.
const (
	ModelName    = "fake-model"
	APIKey       = "fake-key"
	OutputTokens = 340
)

// Request is one call that the server received.
type Request struct {
	// Protocol is "openai" or "anthropic".
	Protocol string
	Header   http.Header
	Body     []byte
	// Prompt is the user message, and Brief the same decoded.
	Prompt string
	Brief  brief.Brief
	// Tokens is what the answer will say that the request cost.
	Tokens int
}

// Server is a running fake. It is safe for concurrent use.
type Server struct {
	http    *httptest.Server
	closing context.CancelFunc

	mu       sync.Mutex
	script   []Reply
	requests []Request
}

// Start starts a server with a Script.
func Start(replies ...Reply) *Server {
	s := &Server{}
	s.Script(replies...)
	open, closing := context.WithCancel(context.Background())
	routes := http.NewServeMux()
	routes.Handle("POST /v1/chat/completions", s.handler(open, provider.OpenAI))
	routes.Handle("POST /v1/messages", s.handler(open, provider.Anthropic))
	s.http, s.closing = httptest.NewServer(routes), closing
	return s
}

// Script sets the replies to the next requests, in order. The last one repeats; with none, it is Well.
func (s *Server) Script(replies ...Reply) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.script = replies; len(replies) == 0 {
		s.script = []Reply{Well()}
	}
}

// Close ends any stalled call and stops the server.
func (s *Server) Close() {
	s.closing()
	s.http.Close()
}

// BaseURL returns the value of --llm-base-url for a protocol.
func (s *Server) BaseURL(protocol string) string {
	if protocol == provider.OpenAI {
		return s.http.URL + "/v1"
	}
	return s.http.URL
}

// Config returns the settings that reach this server by a protocol, "openai" or "anthropic".
func (s *Server) Config(protocol string) model.Config {
	return model.Config{Provider: protocol, BaseURL: s.BaseURL(protocol), Model: ModelName, APIKey: APIKey}
}

// Requests returns what has been received so far.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

func (s *Server) handler(open context.Context, protocol string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		request, err := readRequest(r, protocol)
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		s.record(request)(call{Request: request, writer: w, gone: r.Context().Done(), closing: open.Done()})
	}
}

func (s *Server) record(request Request) Reply {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = append(s.requests, request)
	reply := s.script[0]
	if len(s.script) > 1 {
		s.script = s.script[1:]
	}
	return reply
}

func readRequest(r *http.Request, protocol string) (Request, error) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return Request{}, err
	}
	request := Request{Protocol: protocol, Header: r.Header, Body: body}
	request.Tokens = provider.Tokens(string(body)) | 1 // odd, so that it is never a context's size
	var chat struct {
		Messages []struct{ Content json.RawMessage }
	}
	if err := json.Unmarshal(body, &chat); err != nil {
		return Request{}, err
	}
	for _, message := range chat.Messages { // the user's is the last, as a string or as blocks
		var blocks []struct{ Text string }
		if json.Unmarshal(message.Content, &request.Prompt) != nil && json.Unmarshal(message.Content, &blocks) == nil &&
			len(blocks) > 0 {
			request.Prompt = blocks[0].Text
		}
	}
	return request, json.Unmarshal([]byte(request.Prompt), &request.Brief)
}
