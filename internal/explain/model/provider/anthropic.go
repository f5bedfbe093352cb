package provider

import (
	"context"
	"strings"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"
)

// anthropicModel speaks the Messages API, since Anthropic's OpenAI layer ignores the schema.
type anthropicModel struct {
	service anthropic.MessageService
	model   string
}

func newAnthropic(endpoint Endpoint) anthropicModel {
	options := []option.RequestOption{
		option.WithEnvironmentProduction(), option.WithMaxRetries(0), option.WithHTTPClient(httpClient),
		// Without a timeout of ours the SDK refuses a large output limit unless it streams.
		option.WithRequestTimeout(endpoint.Timeout),
	}
	if endpoint.BaseURL != "" {
		// This SDK adds the version itself, though people who know the other one type it.
		options = append(options,
			option.WithBaseURL(strings.TrimSuffix(strings.TrimRight(endpoint.BaseURL, "/"), "/v1")))
	}
	if endpoint.APIKey != "" {
		options = append(options, option.WithAPIKey(endpoint.APIKey))
	}
	// The bare service, unlike anthropic.NewClient, reads no environment variable or profile.
	return anthropicModel{service: anthropic.NewMessageService(options...), model: endpoint.Model}
}

func (m anthropicModel) complete(ctx context.Context, request Request) (Reply, error) {
	var messages []anthropic.MessageParam
	for _, example := range request.Examples {
		messages = append(messages, anthropic.NewUserMessage(anthropic.NewTextBlock(example.User)),
			anthropic.NewAssistantMessage(anthropic.NewTextBlock(example.Answer)))
	}
	message, err := m.service.New(ctx, anthropic.MessageNewParams{
		Model:        m.model,
		MaxTokens:    int64(request.MaxTokens),
		System:       []anthropic.TextBlockParam{{Text: request.System}},
		Messages:     append(messages, anthropic.NewUserMessage(anthropic.NewTextBlock(request.User))),
		OutputConfig: anthropic.OutputConfigParam{Format: anthropic.JSONOutputFormatParam{Schema: request.Schema}},
	})
	if err != nil {
		return Reply{}, err
	}
	if message == nil {
		return Reply{}, Reply{}.Unusable(InvalidAnswer)
	}
	usage := message.Usage
	reply := Reply{
		InputTokens:  int(usage.InputTokens + usage.CacheCreationInputTokens + usage.CacheReadInputTokens),
		OutputTokens: int(usage.OutputTokens),
	}
	if request.wasCut(reply.InputTokens) {
		return Reply{}, reply.Unusable(InputTooLong)
	}
	switch message.StopReason {
	case "end_turn":
	case "refusal":
		return Reply{}, reply.Unusable(Refused)
	case "max_tokens", "model_context_window_exceeded":
		return Reply{}, reply.Unusable(Truncated)
	default:
		return Reply{}, reply.Unusable(InvalidAnswer)
	}
	for _, block := range message.Content {
		if block.Type == "text" { // reasoning comes first, in blocks of its own
			reply.Text += block.Text
		}
	}
	return reply, nil
}
