//go:build release

package explain_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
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
