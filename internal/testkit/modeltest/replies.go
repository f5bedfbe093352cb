package modeltest

import (
	"encoding/json"
	"maps"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/deedcheck/deedcheck/internal/explain/model/brief"
	"github.com/deedcheck/deedcheck/internal/explain/model/provider"
)

// ProviderWords is in the body of every error and refusal. It must never turn up in an error's text.
const ProviderWords = "words-from-the-provider"

// Reply is one way to answer a request.
type Reply func(call)

type call struct {
	Request
	writer        http.ResponseWriter
	gone, closing <-chan struct{}
}

type object = map[string]any

// Well answers truthfully from the brief, in its language, with no concern.
func Well() Reply { return Write(Truthful) }

// Lie answers with passages of which every one is false.
func Lie() Reply { return Write(Lying) }

// Write answers with the draft that write makes of the brief.
func Write(write func(brief.Brief) brief.Draft) Reply {
	return func(c call) {
		text, _ := json.Marshal(write(c.Brief)) // a Draft holds only strings
		Say(string(text))(c)
	}
}

// Counting is Well from a server that says it read this many tokens.
func Counting(tokens int) Reply {
	return func(c call) {
		c.Tokens = tokens
		Well()(c)
	}
}

// Say answers with exactly this text, as a finished message.
func Say(text string) Reply {
	return func(c call) { c.message(text, "stop", "end_turn") }
}

// Truncate stops at the output limit. Its text is a whole draft, so only the stop reason tells.
func Truncate() Reply {
	return func(c call) {
		text, _ := json.Marshal(Truthful(c.Brief))
		c.message(string(text), "length", "max_tokens")
	}
}

// Refuse declines, with status 200.
func Refuse() Reply {
	return func(c call) {
		if c.Protocol == provider.Anthropic {
			c.message(ProviderWords, "", "refusal")
			return
		}
		c.choice(object{"role": "assistant", "content": nil, "refusal": ProviderWords}, "stop")
	}
}

// RateLimit answers 429, with a Retry-After in whole seconds and a Retry-After-Ms.
func RateLimit(wait time.Duration) Reply {
	return func(c call) {
		c.writer.Header().Set("Retry-After", strconv.Itoa(int((wait+time.Second-1)/time.Second)))
		c.writer.Header().Set("Retry-After-Ms", strconv.FormatInt(wait.Milliseconds(), 10))
		c.fail(http.StatusTooManyRequests, object{"type": "rate_limit_error"})
	}
}

// NoCredit answers with the 429 that no wait will cure.
func NoCredit() Reply {
	return func(c call) { c.fail(http.StatusTooManyRequests, object{"type": "insufficient_quota"}) }
}

// RejectKey answers 401.
func RejectKey() Reply {
	return func(c call) { c.fail(http.StatusUnauthorized, object{"type": "authentication_error"}) }
}

// Fail answers with an error status, such as 500 or 529.
func Fail(status int) Reply {
	return func(c call) { c.fail(status, object{"type": "api_error"}) }
}

// Raw answers with a response of the caller's own, such as a proxy's error page.
func Raw(status int, header http.Header, body string) Reply {
	return func(c call) {
		maps.Copy(c.writer.Header(), header)
		c.writer.WriteHeader(status)
		_, _ = c.writer.Write([]byte(body)) // a client that has left needs no answer
	}
}

// HangUp closes the connection without an answer.
func HangUp() Reply {
	return func(call) { panic(http.ErrAbortHandler) }
}

// Stall holds calls open. Script its Reply, wait on Arrived, and then either Release the call or
// wait on Aborted.
type Stall struct {
	// Arrived is closed when the first call is being held, and Aborted when a client first gives one up.
	Arrived, Aborted <-chan struct{}
	// Reply holds each call that it is given.
	Reply Reply
	// Release lets held and later calls be answered Well. It may be called more than once.
	Release func()
}

// NewStall returns a Stall that holds nothing yet.
func NewStall() Stall {
	arrived, arrive := event()
	aborted, abort := event()
	released, release := event()
	return Stall{Arrived: arrived, Aborted: aborted, Release: release, Reply: func(c call) {
		arrive()
		select {
		case <-released:
			Well()(c)
		case <-c.gone:
			abort()
		case <-c.closing:
			HangUp()(c)
		}
	}}
}

func event() (<-chan struct{}, func()) {
	happened := make(chan struct{})
	return happened, sync.OnceFunc(func() { close(happened) })
}

func (c call) message(text, finishReason, stopReason string) {
	if c.Protocol == provider.OpenAI {
		c.choice(object{"role": "assistant", "content": text}, finishReason)
		return
	}
	c.send(http.StatusOK, object{
		"id": "msg_1", "type": "message", "role": "assistant", "model": ModelName, "stop_reason": stopReason,
		"content": []object{
			{"type": "thinking", "thinking": "Reading the brief.", "signature": "s"}, {"type": "text", "text": text},
		},
		"usage": object{"input_tokens": c.Tokens, "output_tokens": OutputTokens},
	})
}

func (c call) choice(message object, finishReason string) {
	c.send(http.StatusOK, object{
		"id": "chatcmpl-1", "object": "chat.completion", "model": ModelName,
		"choices": []object{{"index": 0, "message": message, "finish_reason": finishReason}},
		"usage":   object{"prompt_tokens": c.Tokens, "completion_tokens": OutputTokens},
	})
}

func (c call) fail(status int, detail object) {
	detail["message"] = ProviderWords
	c.send(status, object{"type": "error", "error": detail})
}

func (c call) send(status int, body object) {
	text, _ := json.Marshal(body) // bodies hold only strings and numbers
	Raw(status, http.Header{"Content-Type": {"application/json"}}, string(text))(c)
}
