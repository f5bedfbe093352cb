package explain_test

import (
	"bufio"
	"io"
	"net"
	"os"
	"os/exec"
	"strings"
	"testing"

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

func ask(t *testing.T, config model.Config, c explain.Case) (model.Answer, error) {
	t.Helper()
	llm, err := model.New(config)
	require.NoError(t, err)
	return llm.Ask(t.Context(), c)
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
