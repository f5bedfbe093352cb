package trial_test

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/explain"
	"github.com/deedcheck/deedcheck/internal/explain/modeltest"
	"github.com/deedcheck/deedcheck/internal/explain/trial"
	"github.com/deedcheck/deedcheck/internal/specimen"
	"github.com/deedcheck/deedcheck/internal/terms"
)

func setUp(t *testing.T, replies ...modeltest.Reply) (folder string, model *explain.Model, server *modeltest.Server) {
	t.Helper()
	folder = t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(folder, "more"), 0o700))
	for name, data := range map[string][]byte{
		"a.pdf": specimen.CleanApartment().PDF(), "b.PDF": specimen.RiskyVilla().PDF(),
		"more/c.pdf": specimen.SeizedApartment().PDF(),
		"broken.pdf": []byte("not a PDF"), "._a.pdf": []byte("a resource fork"), "notes.txt": []byte("notes"),
	} {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), data, 0o600))
	}
	server = modeltest.Start(replies...)
	t.Cleanup(server.Close)
	model, err := explain.NewModel(server.Config("openai"))
	require.NoError(t, err)
	return folder, model, server
}

func TestATrialPrintsEachFileAndTheTotals(t *testing.T) {
	folder, model, _ := setUp(t, modeltest.Well(), modeltest.Lie(), modeltest.Truncate())
	var out strings.Builder
	require.NoError(t, trial.Run(t.Context(), model, []string{folder}, terms.Terms{}, &out))

	for _, line := range []string{
		`100% +[1-9]\d* +0 +1200 +340 +[\d.]+s +\S+a\.pdf`,
		` 0% +0 +[1-9]\d* +1200 +340 +[\d.]+s +\S+b\.PDF`,
		`skipped .*broken\.pdf: \w`,
		`failed .*c\.pdf: model truncated`,
		`[1-9]\d?% +\d+ +\d+ +3600 +1020 +total`,
		`Answered: 2 of 3 \(1 more could not be read\)`, `Latency: median`, `Dropped for: .*called_live`,
		`Failed for: truncated 1`,
	} {
		assert.Regexp(t, line, out.String())
	}
}

func TestATrialStopsAtARejectedKey(t *testing.T) {
	folder, model, server := setUp(t, modeltest.RejectKey())
	assert.ErrorContains(t, trial.Run(t.Context(), model, []string{folder}, terms.Terms{}, io.Discard),
		"DEEDCHECK_LLM_API_KEY")
	assert.Len(t, server.Requests(), 1)
}

func TestATrialWithNothingToMeasureIsAnError(t *testing.T) {
	folder, model, _ := setUp(t, modeltest.Fail(500))
	for path, want := range map[string]string{folder: "no answer", t.TempDir(): "no PDF",
		filepath.Join(folder, "absent"): "absent"} {
		assert.ErrorContains(t, trial.Run(t.Context(), model, []string{path}, terms.Terms{}, io.Discard), want)
	}
}

func TestATrialEndsWhenCancelled(t *testing.T) {
	stall := modeltest.NewStall()
	folder, model, server := setUp(t, stall.Reply)
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		<-stall.Arrived
		cancel()
	}()
	assert.ErrorIs(t, trial.Run(ctx, model, []string{folder}, terms.Terms{}, io.Discard), context.Canceled)
	assert.Len(t, server.Requests(), 1)
}
