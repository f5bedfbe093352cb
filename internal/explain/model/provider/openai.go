package provider

import (
	"context"
	"errors"
	"net/url"
	"strings"
	"sync/atomic"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
)

// openAIModel speaks Chat Completions, the one route that Ollama, llama.cpp and vLLM all serve.
type openAIModel struct {
	service openai.ChatCompletionService
	model   string
	hosted  bool
	// refusesMaxTokens is learnt from the server's first complaint.
	refusesMaxTokens atomic.Bool
}

func newOpenAI(endpoint Endpoint) *openAIModel {
	options := []option.RequestOption{
		option.WithEnvironmentProduction(), option.WithMaxRetries(0), option.WithHTTPClient(httpClient),
	}
	if endpoint.BaseURL != "" {
		options = append(options, option.WithBaseURL(withVersion(endpoint.BaseURL)))
	}
	if endpoint.APIKey != "" {
		options = append(options, option.WithAPIKey(endpoint.APIKey))
	}
	// The bare service, unlike openai.NewClient, reads no environment variable.
	return &openAIModel{
		service: openai.NewChatCompletionService(options...), model: endpoint.Model, hosted: endpoint.BaseURL == "",
	}
}

// withVersion completes a bare host, which is how Ollama, llama.cpp and vLLM print their address.
func withVersion(baseURL string) string {
	if parsed, err := url.Parse(baseURL); err == nil && strings.Trim(parsed.Path, "/") == "" {
		return parsed.JoinPath("v1").String()
	}
	return baseURL
}

func (m *openAIModel) complete(ctx context.Context, request Request) (Reply, error) {
	messages := []openai.ChatCompletionMessageParamUnion{openai.SystemMessage(request.System)}
	for _, example := range request.Examples {
		messages = append(messages, openai.UserMessage(example.User), openai.AssistantMessage(example.Answer))
	}
	params := openai.ChatCompletionNewParams{
		Model:               m.model,
		Messages:            append(messages, openai.UserMessage(request.User)),
		MaxCompletionTokens: openai.Int(int64(request.MaxTokens)),
		ResponseFormat: openai.ChatCompletionNewParamsResponseFormatUnion{
			OfJSONSchema: &openai.ResponseFormatJSONSchemaParam{
				JSONSchema: openai.ResponseFormatJSONSchemaJSONSchemaParam{
					Name: "explanation", Strict: openai.Bool(true), Schema: request.Schema,
				},
			},
		},
	}
	if request.Temperature != nil {
		params.Temperature = openai.Float(*request.Temperature)
	}
	if m.hosted {
		params.Store = openai.Bool(false) // some compatible servers reject the field
	} else if !m.refusesMaxTokens.Load() {
		// Ollama knows only this older name of the limit. OpenAI, behind a proxy or on Azure, refuses it.
		params.MaxTokens = params.MaxCompletionTokens
	}
	completion, err := m.service.New(ctx, params)
	if failure, ok := errors.AsType[*Failure](err); ok && failure.namesMaxTokens && params.MaxTokens.Valid() {
		m.refusesMaxTokens.Store(true)
		return m.complete(ctx, request)
	}
	if err != nil {
		return Reply{}, err
	}
	if completion == nil {
		return Reply{}, Reply{}.Unusable(InvalidAnswer)
	}
	reply := Reply{
		InputTokens: int(completion.Usage.PromptTokens), OutputTokens: int(completion.Usage.CompletionTokens),
	}
	if request.wasCut(reply.InputTokens) {
		return Reply{}, reply.Unusable(InputTooLong)
	}
	if len(completion.Choices) == 0 {
		return Reply{}, reply.Unusable(InvalidAnswer)
	}
	switch choice := completion.Choices[0]; {
	case choice.Message.Refusal != "", choice.FinishReason == "content_filter":
		return Reply{}, reply.Unusable(Refused)
	case choice.FinishReason == "length":
		return Reply{}, reply.Unusable(Truncated)
	case choice.FinishReason != "stop":
		return Reply{}, reply.Unusable(InvalidAnswer)
	default:
		reply.Text = choice.Message.Content
		return reply, nil
	}
}
