package explain_test

import (
	"bufio"
	"io"
	"net"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/explain"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/needs"
	"github.com/deedcheck/deedcheck/internal/specimen"
)

// startLlama serves a model of random weights on loopback, and returns its address once it has loaded.
func startLlama(t *testing.T, flags ...string) string {
	t.Helper()
	program, weights := needs.Program(t, "llama-server"), needs.Shared(t, "models/random-tiny.gguf")
	free, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	require.NoError(t, free.Close())
	port := strconv.Itoa(free.Addr().(*net.TCPAddr).Port)

	server := exec.CommandContext(t.Context(), program,
		append([]string{"--model", weights, "--host", "127.0.0.1", "--port", port, "--threads", "1", "--parallel", "1",
			"--seed", "1"}, flags...)...)
	log, err := server.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() }) // it is killed when the test's context ends

	var printed strings.Builder
	for lines := bufio.NewScanner(log); lines.Scan(); printed.WriteString(lines.Text() + "\n") {
		if strings.Contains(lines.Text(), "listening on") {
			go func() { _, _ = io.Copy(io.Discard, log) }()
			return "http://127.0.0.1:" + port
		}
	}
	t.Fatalf("llama-server did not start:\n%s", &printed)
	return ""
}

// The model has a token for each byte, so a prompt overflows the 4,096 that its file allows.
var longContext = []string{"--ctx-size", "16384", "--override-kv", "llama.context_length=int:16384"}

// steered puts a proxy before the server that adds a logit bias to each request. Left alone, the
// model writes broken UTF-8, which the server answers with a 500, so no noise would reach the guard.
// The bias keeps it to ASCII, and makes it end its strings and lists before the output limit.
func steered(t *testing.T, address string) string {
	t.Helper()
	const firstByteToken = 3
	bias := [][2]int{{firstByteToken + '"', 2}, {firstByteToken + '\\', -100}}
	for b := 127; b < 256; b++ {
		bias = append(bias, [2]int{firstByteToken + b, -100})
	}
	opening := `{"logit_bias":` + toJSON(t, bias) + ","
	target, err := url.Parse(address)
	require.NoError(t, err)
	proxy := httptest.NewServer(&httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(target)
		body, _ := io.ReadAll(r.In.Body) // a short body fails the call, and so the test
		steered := strings.Replace(string(body), "{", opening, 1)
		r.Out.Body, r.Out.ContentLength = io.NopCloser(strings.NewReader(steered)), int64(len(steered))
	}})
	t.Cleanup(proxy.Close)
	return proxy.URL
}

func llamaModel(t *testing.T, address string, maxOutputTokens int) *explain.Model {
	t.Helper()
	model, err := explain.NewModel(explain.Config{
		Provider: "openai", BaseURL: address, Model: "random-tiny", MaxOutputTokens: maxOutputTokens,
	})
	require.NoError(t, err)
	return model
}

func TestARealServersNoiseChangesNothing(t *testing.T) {
	address := steered(t, startLlama(t, longContext...))
	model := llamaModel(t, address, 4000)
	for _, deed := range []specimen.Registry{specimen.CleanApartment(), specimen.RiskyVilla()} {
		for _, lang := range languages {
			c := caseFrom(t, deed, lang)
			answer, err := model.Ask(t.Context(), c)
			require.NoError(t, err, "the server should hold even noise to the schema")
			assert.Positive(t, answer.InputTokens*answer.OutputTokens)
			report := explain.Compose(c, &answer, "")
			assertBuiltIn(t, c, report)
			assert.Positive(t, report.Explanation.Dropped)
		}
	}
	_, err := llamaModel(t, address, 5).Ask(t.Context(), caseFrom(t, specimen.CleanApartment(), locale.Korean))
	assert.ErrorContains(t, err, "model truncated")
}

func TestARealServersFailuresAreNamed(t *testing.T) {
	address := startLlama(t, "--api-key", "right-key")
	c := caseFrom(t, specimen.RiskyVilla(), locale.Korean)
	for _, protocol := range protocols {
		for key, cause := range map[string]string{"wrong-key": "bad_key", "right-key": "input_too_long"} {
			model, err := explain.NewModel(explain.Config{
				Provider: protocol, BaseURL: address, Model: "random-tiny", APIKey: key,
			})
			require.NoError(t, err)
			_, err = model.Ask(t.Context(), c)
			assert.ErrorContains(t, err, "model "+cause, protocol)
		}
	}
}
