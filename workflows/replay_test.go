package workflows

import (
	"bytes"
	"encoding/base64"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
	temporallog "go.temporal.io/sdk/log"
	"go.temporal.io/sdk/worker"
)

func replay(t *testing.T, path string) {
	replayer, err := worker.NewWorkflowReplayerWithOptions(worker.WorkflowReplayerOptions{
		DisableDeadlockDetection: true,
	})
	require.NoError(t, err)
	replayer.RegisterWorkflow(DeedAnalysis)
	replayer.RegisterWorkflow(Sweep)
	replayer.RegisterWorkflow(Webhook)
	replayer.RegisterWorkflow(Delivery)
	replayer.RegisterWorkflow(LeaseWatch)
	require.NoError(t, replayer.ReplayWorkflowHistoryFromJSONFile(temporallog.NewStructuredLogger(quiet), path))
}

// A failure here means that a deploy would strand running jobs. Never record over a history to
// make it pass: guard the change with workflow.GetVersion, and add histories under a new prefix with
//
//	go test ./e2e/service -record v3
func TestRecordedHistoriesReplay(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.json")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) { replay(t, path) })
	}
}

// Text that today's parser refuses stands in for a parser that has changed since the history was made.
func TestAHistoryReplaysWhateverTheParserNowMakesOfItsText(t *testing.T) {
	payload := func(text string) []byte { return base64.StdEncoding.AppendEncode(nil, []byte(text)) }
	typed, refused := payload(`{"deposit":"1억"}`), payload(`{"deposit":"한 장"}`)
	for _, name := range []string{"v1-approved.json", "v2-approved.json"} {
		history, err := os.ReadFile(filepath.Join("testdata", name))
		require.NoError(t, err)
		require.Contains(t, string(history), string(typed))
		path := filepath.Join(t.TempDir(), name)
		require.NoError(t, os.WriteFile(path, bytes.ReplaceAll(history, typed, refused), 0o600))
		replay(t, path)
	}
}
