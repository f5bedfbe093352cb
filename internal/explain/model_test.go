package explain_test

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/explain"
	"github.com/deedcheck/deedcheck/internal/explain/model"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/testkit/modeltest"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

func eachProtocol(t *testing.T, check func(t *testing.T, protocol string, c explain.Case)) {
	c := caseFrom(t, specimen.MortgagedApartment(), locale.Korean)
	for _, protocol := range protocols {
		t.Run(protocol, func(t *testing.T) { check(t, protocol, c) })
	}
}

func TestAskSendsTheSchemaAndRecordsUsage(t *testing.T) {
	eachProtocol(t, func(t *testing.T, protocol string, c explain.Case) {
		llm, server := start(t, protocol)
		answer, err := llm.Ask(t.Context(), c)
		require.NoError(t, err)
		assert.Equal(t, llm.Name(), answer.Model)
		assert.Equal(t, server.Requests()[0].Tokens, answer.InputTokens)
		assert.Equal(t, modeltest.OutputTokens, answer.OutputTokens)
		assert.Positive(t, answer.Latency)
		assert.Contains(t, answer.Draft.Overview, "[E", "a stored answer is still masked")

		request := server.Requests()[0]
		wanted := []string{`"response_format"`, `"strict":true`, `"max_completion_tokens":8000`, `"max_tokens":8000`}
		if protocol == "anthropic" {
			wanted = []string{`"output_config"`, `"max_tokens":8000`}
		}
		for _, part := range append(wanted, `"json_schema"`, `"additionalProperties":false`) {
			assert.Contains(t, string(request.Body), part)
		}
		assert.NotContains(t, string(request.Body), "temperature")
		assert.Contains(t, request.Header.Get("Authorization")+request.Header.Get("X-Api-Key"), modeltest.APIKey)
	})
}

func TestATemperatureOfZeroIsSent(t *testing.T) {
	_, server := start(t, "openai")
	config := server.Config("openai")
	config.Temperature = new(0.0)
	_, err := ask(t, config, caseFrom(t, specimen.CleanApartment(), locale.Korean))
	require.NoError(t, err)
	assert.Contains(t, string(server.Requests()[0].Body), `"temperature":0`)
}

func TestEachFailureIsNamedAndNeverRetriedHere(t *testing.T) {
	paid := func(cause string) model.Failure {
		return model.Failure{Cause: cause, Status: 200, OutputTokens: modeltest.OutputTokens}
	}
	again := func(cause string, status int, wait time.Duration) model.Failure {
		return model.Failure{Cause: cause, Status: status, Retryable: true, RetryAfter: wait}
	}
	asJSON := http.Header{"Content-Type": {"application/json"}}
	anthropic := func(status int, detail string) modeltest.Reply {
		return modeltest.Raw(status, asJSON, `{"type":"error","error":{`+detail+`}}`)
	}
	const invalid = `"type":"invalid_request_error","message":`
	cases := map[string]struct {
		reply modeltest.Reply
		want  model.Failure
	}{
		"rate limit": {
			modeltest.RateLimit(1500 * time.Millisecond), again("rate_limited", 429, 1500*time.Millisecond),
		},
		"server error":    {modeltest.Fail(500), again("unavailable", 500, 0)},
		"overload":        {modeltest.Fail(529), again("unavailable", 529, 0)},
		"request timeout": {modeltest.Fail(408), again("unavailable", 408, 0)},
		"conflict":        {modeltest.Fail(409), again("unavailable", 409, 0)},
		"proxy page": {
			modeltest.Raw(503, http.Header{"Retry-After": {"7"}}, "<h1>"+modeltest.ProviderWords),
			again("unavailable", 503, 7*time.Second),
		},
		"hang-up": {modeltest.HangUp(), again("unavailable", 0, 0)},
		"cut body": {
			modeltest.Raw(200, http.Header{"Content-Length": {"999"}}, "{"), again("unavailable", 0, 0),
		},
		"no credit": {modeltest.NoCredit(), model.Failure{Cause: "no_credit", Status: 429}},
		"empty balance": {
			anthropic(400, invalid+`"Your credit balance is too low to access the Anthropic API."`),
			model.Failure{Cause: "no_credit", Status: 400},
		},
		"own spend limit": {
			anthropic(400, invalid+`"You have reached your specified API usage limits."`),
			model.Failure{Cause: "no_credit", Status: 400},
		},
		"enforced spend limit": {
			anthropic(429, `"type":"rate_limit_error","details":{"error_code":"enforced_spend_limit_reached"}`),
			model.Failure{Cause: "no_credit", Status: 429},
		},
		"bad key":       {modeltest.RejectKey(), model.Failure{Cause: "bad_key", Status: 401}},
		"no such model": {modeltest.Fail(404), model.Failure{Cause: "not_found", Status: 404}},
		"redirect": {
			modeltest.Raw(307, http.Header{"Location": {"/v1/messages"}}, ""),
			model.Failure{Cause: "not_found", Status: 307},
		},
		"bad request": {modeltest.Fail(400), model.Failure{Cause: "bad_request", Status: 400}},
		"long prompt": {
			modeltest.Raw(400, asJSON, `{"error":{"code":"context_length_exceeded"}}`),
			model.Failure{Cause: "input_too_long", Status: 400},
		},
		"refusal":    {modeltest.Refuse(), paid("refused")},
		"truncation": {modeltest.Truncate(), paid("truncated")},
		"prose":      {modeltest.Say(modeltest.ProviderWords), paid("invalid_answer")},
		"other JSON": {modeltest.Say(`{"safetyLevel":"SAFE"}`), paid("invalid_answer")},
		"web page": {
			modeltest.Raw(200, nil, "<h1>"+modeltest.ProviderWords),
			model.Failure{Cause: "invalid_answer", Status: 200},
		},
		"null": {modeltest.Raw(200, asJSON, "null"), model.Failure{Cause: "invalid_answer", Status: 200}},
		"endless body": {
			modeltest.Raw(200, asJSON, strings.Repeat(" ", 5<<20)),
			model.Failure{Cause: "invalid_answer", Status: 200},
		},
	}
	eachProtocol(t, func(t *testing.T, protocol string, c explain.Case) {
		for name, test := range cases {
			llm, server := start(t, protocol, test.reply)
			_, err := llm.Ask(t.Context(), c)
			if test.want.OutputTokens > 0 {
				test.want.InputTokens = server.Requests()[0].Tokens
			}
			assert.Equal(t, &test.want, err, name)
			assert.NotContains(t, err.Error(), modeltest.ProviderWords, name)
			assert.Len(t, server.Requests(), 1, name)
		}
	})
}

func TestAPromptThatTheServerCutIsNoticed(t *testing.T) {
	c := caseFrom(t, longRegistry(), locale.Korean)
	for _, protocol := range protocols {
		// About 7,000 tokens are sent.
		for counted, wasCut := range map[int]bool{0: false, 2000: true, 4096: true, 4500: false, 8192: false} {
			_, server := start(t, protocol, modeltest.Counting(counted))
			config := server.Config(protocol)
			config.InputBudget = 7000
			llm, err := model.New(config)
			require.NoError(t, err)
			if _, err = llm.Ask(t.Context(), c); wasCut {
				assert.ErrorContains(t, err, "OLLAMA_CONTEXT_LENGTH", counted)
			} else {
				assert.NoError(t, err, counted)
			}
		}
	}
}

func TestAServerThatRefusesTheOlderNameOfTheLimitIsAskedWithoutIt(t *testing.T) {
	refusal := modeltest.Raw(400, nil, `{"error":{"param":"max_tokens","code":"unsupported_parameter"}}`)
	llm, server := start(t, "openai", refusal, modeltest.Well(), refusal)
	c := caseFrom(t, specimen.CleanApartment(), locale.Korean)
	_, err := llm.Ask(t.Context(), c)
	require.NoError(t, err)
	_, err = llm.Ask(t.Context(), c)
	require.ErrorContains(t, err, "bad_request")
	require.Len(t, server.Requests(), 3)
	for i, request := range server.Requests() {
		assert.Equal(t, i == 0, strings.Contains(string(request.Body), `"max_tokens"`))
		assert.Contains(t, string(request.Body), `"max_completion_tokens"`)
	}
}

func TestCancelAbortsTheCall(t *testing.T) {
	eachProtocol(t, func(t *testing.T, protocol string, c explain.Case) {
		stall := modeltest.NewStall()
		llm, _ := start(t, protocol, stall.Reply)
		ctx, cancel := context.WithCancel(t.Context())
		go func() {
			<-stall.Arrived
			cancel()
		}()
		_, err := llm.Ask(ctx, c)
		assert.Equal(t, context.Canceled, err)
		<-stall.Aborted
	})
}

func TestAStalledCallTimesOutAndIsNotRetried(t *testing.T) {
	eachProtocol(t, func(t *testing.T, protocol string, c explain.Case) {
		_, server := start(t, protocol, modeltest.NewStall().Reply)
		config := server.Config(protocol)
		config.Timeout = 20 * time.Millisecond
		llm, err := model.New(config)
		require.NoError(t, err)
		_, err = llm.Ask(t.Context(), c)
		assert.Equal(t, &model.Failure{Cause: "timeout"}, err)
	})
}

func TestAReleasedStallAnswers(t *testing.T) {
	stall := modeltest.NewStall()
	go func() {
		<-stall.Arrived
		stall.Release()
	}()
	report, _ := explained(t, caseFrom(t, specimen.CleanApartment(), locale.Korean), stall.Reply)
	assert.Equal(t, explain.FromModel, report.Explanation.Source)
}

func TestTheSDKsOwnEnvironmentIsIgnored(t *testing.T) {
	other := modeltest.Start()
	defer other.Close()
	for _, name := range []string{"OPENAI_API_KEY", "OPENAI_ORG_ID", "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"} {
		t.Setenv(name, "from-the-environment")
	}
	for _, protocol := range protocols {
		t.Setenv(strings.ToUpper(protocol)+"_BASE_URL", other.BaseURL(protocol))
		t.Setenv(strings.ToUpper(protocol)+"_CUSTOM_HEADERS", "X-Extra: from-the-environment")
	}
	eachProtocol(t, func(t *testing.T, protocol string, c explain.Case) {
		_, server := start(t, protocol)
		config := server.Config(protocol)
		config.APIKey = ""
		llm, err := model.New(config)
		require.NoError(t, err)
		_, err = llm.Ask(t.Context(), c)
		require.NoError(t, err)
		assert.NotContains(t, toJSON(t, server.Requests()[0].Header), "from-the-environment")
	})
	assert.Empty(t, other.Requests())
}

func TestABaseURLWorksWithOrWithoutItsVersion(t *testing.T) {
	eachProtocol(t, func(t *testing.T, protocol string, c explain.Case) {
		_, server := start(t, protocol)
		root := server.BaseURL("anthropic")
		for _, base := range []string{root, root + "/", root + "/v1", " " + root + "/v1/\n"} {
			llm, err := model.New(model.Config{
				Provider: protocol, BaseURL: base, Model: "m", APIKey: "key\n",
			})
			require.NoError(t, err)
			_, err = llm.Ask(t.Context(), c)
			assert.NoError(t, err, base)
		}
	})
}

func TestAnAnswerIsFoundInsideAFenceOrAfterReasoning(t *testing.T) {
	c := caseFrom(t, specimen.CleanApartment(), locale.Korean)
	_, request := explained(t, c, modeltest.Well())
	draft, err := json.Marshal(modeltest.Truthful(request.Brief))
	require.NoError(t, err)
	for _, text := range []string{"```json\n" + string(draft) + "\n```", "<think>{?}</think>\n" + string(draft)} {
		report, _ := explained(t, c, modeltest.Say(text))
		assert.Equal(t, explain.FromModel, report.Explanation.Source)
	}
}

func TestBadSettingsNameTheirFlag(t *testing.T) {
	for flag, config := range map[string]model.Config{
		"--llm-provider":                   {Provider: "ollama", Model: "m", APIKey: "secret"},
		"--llm-model":                      {Provider: "openai", APIKey: "secret"},
		"DEEDCHECK_LLM_API_KEY is missing": {Provider: "anthropic", Model: "m"},
		"DEEDCHECK_LLM_API_KEY holds":      {Provider: "openai", Model: "m", APIKey: "Bearer secret"},
		"--llm-base-url":                   {Provider: "openai", Model: "m", BaseURL: "secret@localhost:11434"},
		"--llm-timeout":                    {Provider: "openai", Model: "m", APIKey: "secret", Timeout: -1},
		"--llm-input-budget":               {Provider: "openai", Model: "m", APIKey: "secret", InputBudget: 100},
		"--llm-temperature":                {Provider: "openai", Model: "m", APIKey: "secret", Temperature: new(3.0)},
		"--llm-output-limit":               {Provider: "openai", Model: "m", APIKey: "secret", MaxOutputTokens: -1},
	} {
		_, err := model.New(config)
		require.ErrorContains(t, err, flag)
		assert.NotContains(t, err.Error(), "secret")
	}
}
