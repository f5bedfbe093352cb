package explain

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"
	"unicode"

	"github.com/deedcheck/deedcheck/internal/explain/brief"
	"github.com/deedcheck/deedcheck/internal/explain/provider"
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
}

// Failure is why a model gave no usable answer. Its text is safe for logs and workflow history.
type Failure = provider.Failure

// Model asks one language model. It is safe for concurrent use.
type Model struct {
	client                       *provider.Client
	name                         string
	inputBudget, maxOutputTokens int
}

// NewModel checks the settings and makes no call.
func NewModel(config Config) (*Model, error) {
	// Keys and names are often pasted, or read from a file, with white space around them.
	config.Provider = strings.ToLower(strings.TrimSpace(config.Provider))
	config.BaseURL, config.Model = strings.TrimSpace(config.BaseURL), strings.TrimSpace(config.Model)
	config.APIKey = strings.TrimSpace(config.APIKey)
	if err := config.check(); err != nil {
		return nil, err
	}
	client, err := provider.New(provider.Endpoint{
		Protocol: config.Provider, BaseURL: config.BaseURL, Model: config.Model, APIKey: config.APIKey,
		Timeout: cmp.Or(config.Timeout, DefaultTimeout),
	})
	if err != nil {
		return nil, fmt.Errorf("--llm-provider: %w", err)
	}
	return &Model{
		client: client, name: config.Model,
		inputBudget:     cmp.Or(config.InputBudget, DefaultInputBudget),
		maxOutputTokens: cmp.Or(config.MaxOutputTokens, DefaultMaxOutputTokens),
	}, nil
}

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
	}
	return nil
}

// Name returns the model's name, as configured.
func (m *Model) Name() string { return m.name }

// Answer is a model's reply, still masked and unchecked. It is stored as JSON.
type Answer struct {
	Model string      `json:"model"`
	Draft brief.Draft `json:"draft"`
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
func (m *Model) Ask(ctx context.Context, c Case) (Answer, error) {
	masked := maskCase(c)
	request, omitted := masked.brief.Request(m.inputBudget)
	start := time.Now()
	reply, err := m.client.Complete(ctx, provider.Request{
		System: request.System, User: request.User, Schema: request.Schema, MaxTokens: m.maxOutputTokens,
	})
	if err != nil {
		return Answer{}, err
	}
	draft, ok := brief.ParseDraft(reply.Text)
	if !ok {
		return Answer{}, reply.Unusable(provider.InvalidAnswer)
	}
	return Answer{
		Model: m.name, Draft: draft, Masking: masked.masker.Digest(), Omitted: omitted,
		InputTokens: reply.InputTokens, OutputTokens: reply.OutputTokens, Latency: time.Since(start),
	}, nil
}
