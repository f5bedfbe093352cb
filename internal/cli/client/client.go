// Package client calls a deedcheck server's HTTP API: upload, follow, cancel and fetch a job.
//
// A Client is one caller. Without an API key that caller is the cookie which the server sets on
// the first upload, and it lasts as long as the Client.
package client

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/sethvargo/go-retry"
	"golang.org/x/sync/semaphore"

	"github.com/deedcheck/deedcheck/internal/assess/broker"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/explain"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/locale"
)

const (
	answerTimeout = 2 * time.Minute
	// A rate limit is waited out, up to maxWaits times a request. A longer wait, such as for
	// tomorrow's quota, is the caller's to decide on.
	maxRetryAfter = time.Minute
	maxWaits      = 10
)

// The ways in which a call fails without an answer from the API.
var (
	ErrUnreachable = errors.New("server unreachable")
	ErrNotAPI      = errors.New("not an answer of the deedcheck API")
)

// Error is a refusal by the server. Its Message is in the client's language.
type Error struct {
	Status  int    `json:"-"`
	Code    string `json:"code"`
	Message string `json:"message"`
}

// Error leaves out the message, which may quote a document.
func (e *Error) Error() string { return fmt.Sprintf("%s (HTTP %d)", e.Code, e.Status) }

// Job is a job as the API shows it. Its Result is nil unless it completed.
type Job struct {
	job.Detail[registry.Reading, *explain.Report]
	// Fields is the whole job as it was sent, so that what a newer server adds is passed on.
	Fields map[string]json.RawMessage `json:"-"`
}

// Client is safe for concurrent use.
type Client struct {
	server   *url.URL
	apiKey   string
	language locale.Language
	http     *http.Client
	// uploading lets one upload run at a time. Two first uploads at once would be given two
	// cookies, and the one that lost its place in the jar would take its job with it.
	uploading *semaphore.Weighted
	// reconnectPause and reconnectFor pace and bound the attempts to resume a broken stream.
	reconnectPause, reconnectFor time.Duration
}

// New returns a client of the server at an address such as https://deed.example or
// 127.0.0.1:8080, which means http. The API key may be empty.
func New(server, apiKey string, language locale.Language) (*Client, error) {
	if !strings.Contains(server, "://") {
		server = "http://" + server
	}
	address, err := url.Parse(server)
	if err != nil || address.Host == "" || (address.Scheme != "http" && address.Scheme != "https") {
		return nil, errors.New("the server's address is not an http or https URL")
	}
	jar, err := cookiejar.New(nil)
	if err != nil {
		return nil, fmt.Errorf("make cookie jar: %w", err)
	}
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.ResponseHeaderTimeout = answerTimeout
	// The API never redirects, and following one would turn an upload into a GET.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Client{
		server: address, apiKey: apiKey, language: language,
		http:           &http.Client{Jar: jar, Transport: transport, CheckRedirect: stay},
		uploading:      semaphore.NewWeighted(1),
		reconnectPause: 500 * time.Millisecond, reconnectFor: time.Minute,
	}, nil
}

// Server returns the server's address, less any password.
func (c *Client) Server() string { return c.server.Redacted() }

// Ping checks that something answers at the server's address.
func (c *Client) Ping(ctx context.Context) error {
	response, err := c.send(c.request(ctx, http.MethodGet, "healthz"))
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return decode(response, nil)
	}
	return nil
}

// Job fetches a job.
func (c *Client) Job(ctx context.Context, id string) (Job, error) {
	var data json.RawMessage
	request := func() *http.Request { return c.request(ctx, http.MethodGet, "api/deed/jobs", id) }
	if err := c.call(ctx, request, &data); err != nil {
		return Job{}, err
	}
	var fetched Job
	if err := errors.Join(json.Unmarshal(data, &fetched), json.Unmarshal(data, &fetched.Fields)); err != nil {
		return Job{}, fmt.Errorf("%w: %w", ErrNotAPI, err)
	}
	return fetched, nil
}

// Statement fetches the draft of a completed job's 확인·설명서.
func (c *Client) Statement(ctx context.Context, id string) (statement *broker.Statement, err error) {
	err = c.call(ctx, func() *http.Request {
		return c.request(ctx, http.MethodGet, "api/deed/jobs", id, "broker-statement")
	}, &statement)
	return statement, err
}

// pdfFile is an answer that is no JSON.
type pdfFile []byte

// PDF fetches a completed job's report.
func (c *Client) PDF(ctx context.Context, id string, masked bool, office string) ([]byte, error) {
	var content pdfFile
	err := c.call(ctx, func() *http.Request {
		request := c.request(ctx, http.MethodGet, "api/deed/jobs", id, "report.pdf")
		request.URL.RawQuery = url.Values{"mask": {strconv.FormatBool(masked)}, "office": {office}}.Encode()
		return request
	}, &content)
	return content, err
}

// Cancel asks for a job to be cancelled. Its events tell the outcome.
func (c *Client) Cancel(ctx context.Context, id string) error {
	return c.call(ctx, func() *http.Request { return c.request(ctx, http.MethodPost, "api/deed/jobs", id, "cancel") },
		nil)
}

// Delete erases a job.
func (c *Client) Delete(ctx context.Context, id string) error {
	return c.call(ctx, func() *http.Request { return c.request(ctx, http.MethodDelete, "api/deed/jobs", id) }, nil)
}

func (c *Client) request(ctx context.Context, method string, path ...string) *http.Request {
	address := *c.server
	address.Path = strings.TrimSuffix(address.Path, "/") + "/" + strings.Join(path, "/")
	request := &http.Request{
		Method: method, URL: &address, Header: http.Header{"Accept-Language": {string(c.language)}},
	}
	if c.apiKey != "" {
		request.Header.Set("Authorization", "Bearer "+c.apiKey)
	}
	return request.WithContext(ctx)
}

func (c *Client) send(request *http.Request) (*http.Response, error) {
	response, err := c.http.Do(request)
	if err == nil {
		return response, nil
	}
	if cause := request.Context().Err(); cause != nil {
		return nil, cause
	}
	return nil, fmt.Errorf("%w: %w", ErrUnreachable, err)
}

// call sends a request, anew after each short Retry-After, and decodes the answer's data.
func (c *Client) call(ctx context.Context, newRequest func() *http.Request, data any) error {
	var wait time.Duration
	asAsked := retry.BackoffFunc(func() (time.Duration, bool) { return wait, false })
	return retry.Do(ctx, retry.WithMaxRetries(maxWaits, asAsked), func(context.Context) error {
		response, err := c.send(newRequest())
		if err != nil {
			return err
		}
		defer response.Body.Close()
		seconds, noHeader := strconv.Atoi(response.Header.Get("Retry-After"))
		if wait = time.Duration(seconds) * time.Second; noHeader == nil && wait <= maxRetryAfter {
			return retry.RetryableError(decode(response, data))
		}
		return decode(response, data)
	})
}

// decode reads the API's envelope into data, which may be nil, or returns the error in it.
func decode(response *http.Response, data any) error {
	body, err := io.ReadAll(response.Body)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrUnreachable, err)
	}
	if file, wanted := data.(*pdfFile); wanted && response.Header.Get("Content-Type") == "application/pdf" {
		*file = body
		return nil
	}
	envelope := struct {
		Type string `json:"type"`
		Data any    `json:"data"`
		Error
	}{Data: data}
	if json.Unmarshal(body, &envelope) != nil || (envelope.Type != "success" && envelope.Type != "error") {
		return fmt.Errorf("%w: HTTP %d", ErrNotAPI, response.StatusCode)
	}
	if envelope.Type == "error" {
		envelope.Status = response.StatusCode
		return &envelope.Error
	}
	return nil
}
