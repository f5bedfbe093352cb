package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"
	"unicode"

	"github.com/deedcheck/deedcheck/internal/explain"
	"github.com/deedcheck/deedcheck/internal/explain/model/brief"
	"github.com/deedcheck/deedcheck/internal/explain/model/provider"
)

// The defaults of a Config.
const (
	DefaultTimeout         = 2 * time.Minute
	DefaultInputBudget     = 16_000
	DefaultMaxOutputTokens = 8_000
	// MinInputBudget leaves room for the instructions, the figures and the findings.
	MinInputBudget = 4_000
)

// Config says which model to ask.
type Config struct {
	// Provider is "openai", which covers compatible servers, or "anthropic".
	Provider string
	// BaseURL is empty for the provider's own service, which needs an APIKey.
	BaseURL, Model, APIKey string
	// Timeout bounds one call; 0 means DefaultTimeout.
	Timeout time.Duration
	// InputBudget bounds a prompt, in estimated tokens; 0 means DefaultInputBudget.
	InputBudget int
	// MaxOutputTokens bounds an answer, its reasoning included; 0 means DefaultMaxOutputTokens.
	MaxOutputTokens int
	// Temperature is nil for the provider's own, which is all that some models accept.
	Temperature *float64
}

// Failure is why a model gave no usable answer. Its text is safe for logs and workflow history.
type Failure = provider.Failure

// check never quotes the base URL or the key, since either may hold a secret.
func (c Config) check() error {
	base, err := url.Parse(c.BaseURL)
	switch {
	case c.Provider != provider.OpenAI && c.Provider != provider.Anthropic:
		return fmt.Errorf("--llm-provider is %q: use openai (also for Ollama, llama.cpp and vLLM) or anthropic",
			c.Provider)
	case c.Model == "":
		return errors.New("--llm-model is missing: name the model to ask")
	case c.BaseURL == "" && c.APIKey == "":
		return errors.New(
			"DEEDCHECK_LLM_API_KEY is missing: set it, or give --llm-base-url for a server that needs no key")
	case c.BaseURL != "" && (err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https"):
		return errors.New("--llm-base-url is not an http or https address such as http://localhost:11434/v1")
	case strings.ContainsFunc(c.APIKey, func(r rune) bool { return r <= ' ' || r >= unicode.MaxASCII }):
		return errors.New("DEEDCHECK_LLM_API_KEY holds a space or a character that no key has: copy it again")
	case c.Timeout < 0:
		return errors.New("--llm-timeout is negative")
	case c.InputBudget != 0 && c.InputBudget < MinInputBudget:
		return fmt.Errorf("--llm-input-budget is %d: it must be at least %d tokens", c.InputBudget, MinInputBudget)
	case c.MaxOutputTokens < 0:
		return errors.New("--llm-output-limit is negative")
	case c.Temperature != nil && !(c.Provider == provider.OpenAI && *c.Temperature >= 0 && *c.Temperature <= 2):
		return errors.New("--llm-temperature takes a number from 0 to 2, and only with --llm-provider openai")
	}
	return nil
}

// Name returns the model's name, as configured.
func (m *Client) Name() string { return m.config.Model }

// Timeout returns the limit on one call.
func (m *Client) Timeout() time.Duration { return m.config.Timeout }

// Probe makes the cheapest call that shows whether the model is there. Its errors are those of Ask.
func (m *Client) Probe(ctx context.Context) error {
	_, err := m.client.Complete(ctx, brief.Probe)
	return err
}

// Answer is a model's reply, still masked and unchecked. It is stored as JSON.
type Answer struct {
	Model string `json:"model"`
	// Stored answers may have a "draft" of another shape, which must not fail to decode.
	Draft brief.Draft `json:"passages"`
	// Masking identifies the placeholders that Draft was written for.
	Masking string `json:"masking"`
	// Omitted counts the entries that did not fit the input budget.
	Omitted      int           `json:"omitted"`
	InputTokens  int           `json:"inputTokens"`
	OutputTokens int           `json:"outputTokens"`
	Latency      time.Duration `json:"latency"`
}

// Ask makes one call, with no retry. If ctx ends, the call is aborted and the error is ctx's; any
// other error is a *Failure.
func (m *Client) Ask(ctx context.Context, c explain.Case) (Answer, error) {
	b := newBriefing(c)
	request, omitted := b.brief.Request(m.config.InputBudget)
	request.MaxTokens, request.Temperature = m.config.MaxOutputTokens, m.config.Temperature
	start := time.Now()
	reply, err := m.client.Complete(ctx, request)
	if err != nil {
		return Answer{}, err
	}
	draft, ok := brief.ParseDraft(reply.Text)
	if !ok {
		return Answer{}, reply.Unusable(provider.InvalidAnswer)
	}
	return Answer{
		Model: m.config.Model, Draft: draft, Masking: b.masker.Digest(), Omitted: omitted,
		InputTokens: reply.InputTokens, OutputTokens: reply.OutputTokens, Latency: time.Since(start),
	}, nil
}

// Client asks one language model. It is safe for concurrent use.
type Client struct {
	client *provider.Client
	config Config
}

// New checks the settings and makes no call.
func New(config Config) (*Client, error) {
	// Keys and names are often pasted, or read from a file, with white space around them.
	config.Provider = strings.ToLower(strings.TrimSpace(config.Provider))
	config.BaseURL, config.Model = strings.TrimSpace(config.BaseURL), strings.TrimSpace(config.Model)
	config.APIKey = strings.TrimSpace(config.APIKey)
	if err := config.check(); err != nil {
		return nil, err
	}
	config.Timeout = cmp.Or(config.Timeout, DefaultTimeout)
	config.InputBudget = cmp.Or(config.InputBudget, DefaultInputBudget)
	config.MaxOutputTokens = cmp.Or(config.MaxOutputTokens, DefaultMaxOutputTokens)
	return &Client{config: config, client: provider.New(provider.Endpoint{
		Protocol: config.Provider, BaseURL: config.BaseURL, Model: config.Model, APIKey: config.APIKey,
		Timeout: config.Timeout,
	})}, nil
}
