// Package provider makes one structured-output call to a language model, through the official SDK
// of its protocol, and turns whatever goes wrong into a Failure.
//
// It leaves retries to the workflow, and takes no setting from the SDKs' environment
// variables: a key exported for another program must not send a registry anywhere.
package provider

import (
	"context"
	"errors"
	"io"
	"math/bits"
	"net/http"
	"time"
	"unicode"
)

// The protocols.
const (
	OpenAI    = "openai"
	Anthropic = "anthropic"
)

// maxResponseBytes is far above any answer, and keeps a wrong base URL from filling memory.
const maxResponseBytes = 4 << 20

// Endpoint says where a model is and how long to wait for it.
type Endpoint struct {
	Protocol string
	// BaseURL is empty for the protocol maker's own service.
	BaseURL string
	Model   string
	APIKey  string
	Timeout time.Duration
}

// Request is one question.
type Request struct {
	System, User string
	// Examples go between the two, as earlier turns.
	Examples []Exchange
	// Schema is the JSON Schema of the answer, in the strict subset that both protocols accept.
	Schema      map[string]any
	MaxTokens   int
	Temperature *float64
}

// Exchange is a question and its answer.
type Exchange struct{ User, Answer string }

// Text returns all that the model is to read.
func (r Request) Text() string {
	text := r.System
	for _, example := range r.Examples {
		text += example.User + example.Answer
	}
	return text + r.User
}

// Reply is an answer that the model finished. Text is not validated.
type Reply struct {
	Text                      string
	InputTokens, OutputTokens int
}

// Client calls one model. It is safe for concurrent use.
type Client struct {
	complete func(context.Context, Request) (Reply, error)
	timeout  time.Duration
}

// New returns a client for the endpoint. It makes no call.
func New(endpoint Endpoint) *Client {
	if endpoint.Protocol == Anthropic {
		return &Client{complete: newAnthropic(endpoint).complete, timeout: endpoint.Timeout}
	}
	return &Client{complete: newOpenAI(endpoint).complete, timeout: endpoint.Timeout}
}

// Complete makes one call. The error is ctx's if ctx ended, and otherwise a *Failure.
func (c *Client) Complete(ctx context.Context, request Request) (Reply, error) {
	bounded, cancel := context.WithTimeout(ctx, c.timeout)
	defer cancel()
	reply, err := c.complete(bounded, request)
	if err == nil {
		return reply, nil
	}
	if ctx.Err() != nil {
		return Reply{}, ctx.Err()
	}
	if failure, ok := errors.AsType[*Failure](err); ok {
		return Reply{}, failure
	}
	return Reply{}, transportFailure(err)
}

// httpClient refuses redirects, which would hand the prompt and the key to a host nobody configured.
var httpClient = &http.Client{
	Transport:     boundedTransport{},
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// boundedTransport limits the size of each response, and judges its status itself, because the
// SDKs lose the status of an error whose body is not theirs, such as a proxy's HTML page.
type boundedTransport struct{}

func (boundedTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	response.Body = http.MaxBytesReader(nil, response.Body, maxResponseBytes)
	if response.StatusCode == http.StatusOK {
		return response, nil
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body) // the status decides, even if its body is cut short
	return nil, statusFailure(response.StatusCode, response.Header, body, time.Now())
}

// Tokens estimates what text costs, erring high for most tokenizers: a token for each digit,
// one and a half for each Hangul syllable, and one for three other characters.
func Tokens(text string) int {
	sixths := 0
	for _, r := range text {
		switch {
		case r > unicode.MaxASCII:
			sixths += 9
		case unicode.IsDigit(r):
			sixths += 6
		default:
			sixths += 2
		}
	}
	return (sixths + 5) / 6
}

// wasCut reports whether a server that counted this many tokens read only part of the prompt, as Ollama does
// without an error. Even a thrifty tokenizer counts about half the estimate. A smaller cut shows as a count that is
// exactly the size of a context, a power of two. A server that does not count gives 0.
func (r Request) wasCut(counted int) bool {
	const smallestContext = 2048
	sent := Tokens(r.Text())
	fillsContext := counted >= smallestContext && bits.OnesCount(uint(counted)) == 1
	return counted > 0 && counted < sent*2/5 || fillsContext && counted < sent
}
