package explain_test

import (
	"bufio"
	"errors"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/explain"
	"github.com/deedcheck/deedcheck/internal/explain/model"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

func freeAddress(t *testing.T) string {
	t.Helper()
	free, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	require.NoError(t, free.Close())
	return free.Addr().String()
}

// serve starts a server and waits until it listens. It is interrupted when the test ends, so that it can stop its
// own children.
func serve(t *testing.T, program string, args ...string) {
	t.Helper()
	server := exec.CommandContext(t.Context(), needs.Program(t, program), args...)
	server.Cancel = func() error { return server.Process.Signal(os.Interrupt) }
	log, err := server.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() }) // its error is the interruption

	var printed strings.Builder
	for lines := bufio.NewScanner(log); lines.Scan(); printed.WriteString(lines.Text() + "\n") {
		if strings.Contains(strings.ToLower(lines.Text()), "listening on") {
			go func() { _, _ = io.Copy(io.Discard, log) }()
			return
		}
	}
	t.Fatalf("%s did not start:\n%s", program, &printed)
}

func startLlama(t *testing.T, weights string, flags ...string) (baseURL string) {
	t.Helper()
	address := freeAddress(t)
	host, port, _ := strings.Cut(address, ":")
	serve(t, "llama-server", append([]string{
		"--model", weights, "--host", host, "--port", port, "--threads", "1", "--parallel", "1", "--seed", "1",
	}, flags...)...)
	return "http://" + address
}

// startOllama imports the trained model as "whole", and as "cramped" with a context that no prompt fits. It also
// returns the weights as Ollama converted them.
func startOllama(t *testing.T) (baseURL, weights string) {
	t.Helper()
	folder := os.Getenv("DEEDCHECK_TEST_MODEL")
	if folder == "" {
		needs.Missing(t, "the files of HuggingFaceTB/SmolLM2-135M-Instruct in DEEDCHECK_TEST_MODEL")
	}
	address, home := freeAddress(t), t.TempDir()
	for name, value := range map[string]string{
		"HOME": home, "OLLAMA_MODELS": home, "OLLAMA_HOST": address, "OLLAMA_NO_CLOUD": "1",
	} {
		t.Setenv(name, value)
	}
	serve(t, "ollama", "serve")
	ollama := func(args ...string) string {
		printed, err := exec.CommandContext(t.Context(), "ollama", args...).CombinedOutput()
		require.NoError(t, err, "%s", printed)
		return string(printed)
	}
	for _, model := range [][2]string{{"whole", folder}, {"cramped", "whole\nPARAMETER num_ctx 256"}} {
		recipe := filepath.Join(home, "Modelfile")
		require.NoError(t, os.WriteFile(recipe, []byte("FROM "+model[1]+"\nPARAMETER num_thread 1"), 0o600))
		ollama("create", model[0], "--file", recipe)
	}
	from := regexp.MustCompile(`(?m)^FROM (.+)`).FindStringSubmatch(ollama("show", "--modelfile", "whole"))
	return "http://" + address, from[1]
}

// forLlama shrinks the weights, which is several times faster, and names the tokenizer, which Ollama's conversion
// does not. Without that " [" is two tokens, as the model never saw it in training.
func forLlama(t *testing.T, weights string) string {
	t.Helper()
	small := filepath.Join(t.TempDir(), "model.gguf")
	printed, err := exec.CommandContext(t.Context(), needs.Program(t, "llama-quantize"),
		"--override-kv", "tokenizer.ggml.pre=str:smollm", weights, small, "Q8_0").CombinedOutput()
	require.NoError(t, err, "%s", printed)
	return small
}

func ask(t *testing.T, config model.Config, c explain.Case) (model.Answer, error) {
	t.Helper()
	llm, err := model.New(config)
	require.NoError(t, err)
	return llm.Ask(t.Context(), c)
}

func assertNoOwnFigure(t *testing.T, c explain.Case, passages []model.Passage) {
	t.Helper()
	figure := regexp.MustCompile(`\d+(,\d+)*`)
	known := figure.FindAllString(toJSON(t, model.Compose(c, nil, "")), -1)
	for _, passage := range passages {
		if passage.Fault == "" {
			assert.Subset(t, known, figure.FindAllString(passage.Text, -1), passage.Text)
		}
	}
}

func TestATrainedModel(t *testing.T) {
	const patience = 10 * time.Minute // other packages' tests share the processor
	ollama, weights := startOllama(t)
	c := caseFrom(t, specimen.MortgagedApartment(), locale.English)

	t.Run("adds to the rules' words and writes no figure of its own", func(t *testing.T) {
		config := model.Config{
			Provider: "openai", BaseURL: startLlama(t, forLlama(t, weights), "--chat-template", "chatml"),
			Model: "whole", MaxOutputTokens: 250, Temperature: new(0.0), Timeout: patience,
		}
		var written int
		for _, deed := range []specimen.Registry{
			specimen.CleanApartment(), specimen.MortgagedApartment(), specimen.SeizedApartment(),
		} {
			c := caseFrom(t, deed, locale.English)
			answer, err := ask(t, config, c)
			if failure, ok := errors.AsType[*model.Failure](err); ok && failure.Cause == "truncated" {
				continue // it may repeat itself for good, and where it does differs between processors
			}
			require.NoError(t, err)
			report, passages := model.Review(c, &answer)
			t.Logf("%+v", passages)
			assertRulesStand(t, c, report)
			assertNoOwnFigure(t, c, passages)
			written += len(passages)
		}
		assert.GreaterOrEqual(t, written, 3)
	})

	t.Run("is held to the output limit by Ollama", func(t *testing.T) {
		_, err := ask(t, model.Config{
			Provider: "openai", BaseURL: ollama, Model: "whole", MaxOutputTokens: 5, Timeout: patience,
		}, c)
		require.ErrorContains(t, err, "model truncated")
		failure, _ := errors.AsType[*model.Failure](err)
		assert.LessOrEqual(t, failure.OutputTokens, 5)
	})

	t.Run("is not believed when Ollama has cut the prompt", func(t *testing.T) {
		_, err := ask(t, model.Config{Provider: "openai", BaseURL: ollama, Model: "cramped", MaxOutputTokens: 5}, c)
		assert.ErrorContains(t, err, "model input_too_long")
	})
}

func TestARealServersFailuresAreNamed(t *testing.T) {
	address := startLlama(t, needs.Shared(t, "models/random-tiny.gguf"), "--api-key", "right-key", "--ctx-size", "512")
	c := caseFrom(t, specimen.RiskyVilla(), locale.Korean)
	for _, protocol := range protocols {
		for key, cause := range map[string]string{"wrong-key": "bad_key", "right-key": "input_too_long"} {
			_, err := ask(t, model.Config{Provider: protocol, BaseURL: address, Model: "random-tiny", APIKey: key}, c)
			assert.ErrorContains(t, err, "model "+cause, protocol)
		}
	}
}
