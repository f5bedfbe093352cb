package provider

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"slices"
	"strconv"
	"time"
)

// The causes of a Failure. They are stable: operators see them in history, logs and metrics.
const (
	RateLimited   = "rate_limited"
	Unavailable   = "unavailable"
	TimedOut      = "timeout"
	BadKey        = "bad_key"
	NoCredit      = "no_credit"
	NotFound      = "not_found"
	InputTooLong  = "input_too_long"
	BadRequest    = "bad_request"
	Refused       = "refused"
	Truncated     = "truncated"
	InvalidAnswer = "invalid_answer"
)

// Failure is why a model gave no usable answer. It holds codes and numbers only, never a
// provider's words, which may echo the prompt or the key.
type Failure struct {
	Cause string
	// Status is the HTTP status, or 0 if no response came.
	Status int
	// Retryable is set when the same request may succeed later.
	Retryable bool
	// RetryAfter is the wait that the provider asked for, or 0. The caller clamps it.
	RetryAfter time.Duration
	// InputTokens and OutputTokens are what the failed call was billed, where the provider said.
	InputTokens, OutputTokens int
	// namesMaxTokens is set if the provider's complaint was of that field.
	namesMaxTokens bool
}

// Dead reports whether the model cannot be used at all, whatever it is asked.
func (f *Failure) Dead() bool {
	return slices.Contains([]string{Unavailable, TimedOut, BadKey, NoCredit, NotFound}, f.Cause)
}

var advice = map[string]string{
	RateLimited: "the provider is limiting calls; lower --llm-rate",
	Unavailable: "the provider is down or cannot be reached; check --llm-base-url",
	TimedOut:    "no answer came in time; raise --llm-timeout",
	BadKey:      "the provider rejected the key; check DEEDCHECK_LLM_API_KEY",
	NoCredit:    "the account has no credit left or has reached its spending limit",
	NotFound:    "no such model or address; check --llm-model and --llm-base-url",
	InputTooLong: "the prompt does not fit the model's context; raise that (OLLAMA_CONTEXT_LENGTH, --ctx-size) " +
		"or lower --llm-input-budget",
	BadRequest:    "the provider rejected the request; the model may lack structured output",
	Refused:       "the model declined to answer",
	Truncated:     "the answer was cut off; raise --llm-output-limit",
	InvalidAnswer: "the answer is not the JSON that was asked for",
}

func (f *Failure) Error() string {
	if f.Status == 0 || f.Status == http.StatusOK {
		return fmt.Sprintf("model %s: %s", f.Cause, advice[f.Cause])
	}
	return fmt.Sprintf("model %s (HTTP %d): %s", f.Cause, f.Status, advice[f.Cause])
}

// Unusable is the failure of a reply that arrived, and was paid for, but cannot be used.
func (r Reply) Unusable(cause string) *Failure {
	return &Failure{Cause: cause, Status: http.StatusOK, InputTokens: r.InputTokens, OutputTokens: r.OutputTokens}
}

// transportFailure judges an error that came with no error status.
func transportFailure(err error) *Failure {
	_, network := errors.AsType[net.Error](err)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return &Failure{Cause: TimedOut} // the tenant has waited long enough
	case network, errors.Is(err, io.ErrUnexpectedEOF):
		return &Failure{Cause: Unavailable, Retryable: true}
	}
	// What is left is a 200 that the SDK could not decode.
	return Reply{}.Unusable(InvalidAnswer)
}

func statusFailure(status int, header http.Header, body []byte, now time.Time) *Failure {
	failure := &Failure{Cause: BadRequest, Status: status}
	switch {
	case status == http.StatusPaymentRequired, status < 500 && mentions(body, outOfCredit...):
		failure.Cause = NoCredit
	case status == http.StatusUnauthorized, status == http.StatusForbidden:
		failure.Cause = BadKey
	case status == http.StatusTooManyRequests:
		failure.Cause, failure.Retryable = RateLimited, true
	case status == http.StatusRequestTimeout, status == http.StatusConflict, status >= 500:
		failure.Cause, failure.Retryable = Unavailable, true
	case status == http.StatusNotFound, status < 400:
		failure.Cause = NotFound
	case status == http.StatusRequestEntityTooLarge, mentions(body, overContext...):
		failure.Cause = InputTooLong
	default:
		failure.namesMaxTokens = mentions(body, "max_tokens")
	}
	if failure.Retryable {
		failure.RetryAfter = retryAfter(header, now)
	}
	return failure
}

var (
	// outOfCredit tells the 429s and 400s that no wait will cure. Anthropic gives the last two no code of their own.
	outOfCredit = []string{
		"insufficient_quota", "billing_error", "enforced_spend_limit_reached", "credit balance is too low",
		"API usage limits",
	}
	// overContext holds the words of OpenAI, llama.cpp, vLLM and Anthropic, in that order.
	overContext = []string{
		"context_length_exceeded", "exceed_context_size_error", "maximum context length", "prompt is too long",
	}
)

func mentions(body []byte, signs ...string) bool {
	return slices.ContainsFunc(signs, func(sign string) bool { return bytes.Contains(body, []byte(sign)) })
}

// retryAfter reads Retry-After-Ms, then Retry-After in seconds or as a date. A day is the most
// that it returns, so that no header can overflow a Duration.
func retryAfter(header http.Header, now time.Time) time.Duration {
	const longest = 24 * time.Hour
	scaled := func(name string, unit time.Duration) time.Duration {
		count, err := strconv.ParseFloat(header.Get(name), 64)
		if err != nil || !(count > 0) {
			return 0
		}
		return time.Duration(min(count*float64(unit), float64(longest)))
	}
	if wait := scaled("Retry-After-Ms", time.Millisecond); wait > 0 {
		return wait
	}
	if date, err := http.ParseTime(header.Get("Retry-After")); err == nil {
		return min(max(date.Sub(now), 0), longest)
	}
	return scaled("Retry-After", time.Second)
}
