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

	"github.com/deedcheck/deedcheck/internal/explain/model"
	"github.com/deedcheck/deedcheck/internal/explain/model/trial"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/testkit/modeltest"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

func setUp(t *testing.T, replies ...modeltest.Reply) (folder string, llm *model.Client, server *modeltest.Server) {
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
	llm, err := model.New(server.Config("openai"))
	require.NoError(t, err)
	return folder, llm, server
}

func run(ctx context.Context, llm *model.Client, path string, out io.Writer) error {
	cases, err := trial.FindPDFs([]string{path}, terms.Options{})
	if err != nil {
		return err
	}
	return trial.Run(ctx, llm, cases, true, out)
}

func TestACasebookGivesEachCaseItsOwnFilesAndTerms(t *testing.T) {
	folder, llm, server := setUp(t)
	require.NoError(t, os.WriteFile(filepath.Join(folder, "ledger.pdf"), specimen.VillaLedger().PDF(), 0o600))
	load := func(lines string) ([]trial.Case, error) {
		book := filepath.Join(t.TempDir(), "cases.jsonl")
		require.NoError(t, os.WriteFile(book, []byte(lines), 0o600))
		return trial.ReadCasebook(book, folder, terms.Options{Language: locale.English})
	}
	cases, err := load("\uFEFF" +
		`{"name":"villa","file":"b.PDF","with":["ledger.pdf"],"options":{"asOf":"2026-12-26"}}` +
		"\r\n\r\n" + `{"file":"a.pdf","options":{"deposit":200000000,"language":"ko","stage":"before_balance"}}`)
	require.NoError(t, err)
	var out strings.Builder
	require.NoError(t, trial.Run(t.Context(), llm, cases, false, &out))
	assert.Regexp(t, `s  villa\n.*s  a\.pdf\n`, out.String())
	villa, flat := server.Requests()[0].Brief, server.Requests()[1].Brief
	assert.Equal(t, []string{"[OFFICIAL_PRICE]", "[COPY_DATE]"}, villa.Figures)
	assert.Equal(t, []any{locale.English, locale.Korean, terms.BeforeBalance},
		[]any{villa.Language, flat.Language, flat.Stage})

	for lines, want := range map[string]string{
		`{"file":"a.pdf"}{"options":{"deposit":"much"}}`: "case 2: deposit", "name,file": "case 1: invalid character",
	} {
		_, err = load(lines)
		assert.ErrorContains(t, err, want)
	}
}

func TestATrialPrintsEachFileAndTheTotals(t *testing.T) {
	folder, llm, _ := setUp(t, modeltest.Well(), modeltest.Lie(), modeltest.Truncate())
	var out strings.Builder
	require.NoError(t, run(t.Context(), llm, folder, &out))

	for _, line := range []string{
		`100% +[1-9]\d* +0 +\d+ +340 +[\d.]+s +\S+a\.pdf`,
		` 0% +0 +[1-9]\d* +\d+ +340 +[\d.]+s +\S+b\.PDF`,
		`skipped .*broken\.pdf: \w`,
		`failed .*c\.pdf: model truncated`,
		`[1-9]\d?% +\d+ +\d+ +\d+ +1020 +total`,
		`Answered: 2 of 3 \(1 more could not be read\)`, `Latency: median`, `Dropped for: .*own_figure`,
		`Failed for: truncated 1`, `kept, overview: "가장 최근의 등기는 을구`, `unknown_word, overview: "\[E1\]`,
	} {
		assert.Regexp(t, line, out.String())
	}
}

func TestATrialStopsAtARejectedKey(t *testing.T) {
	folder, llm, server := setUp(t, modeltest.RejectKey())
	assert.ErrorContains(t, run(t.Context(), llm, folder, io.Discard),
		"DEEDCHECK_LLM_API_KEY")
	assert.Len(t, server.Requests(), 1)
}

func TestATrialWithNothingToMeasureIsAnError(t *testing.T) {
	folder, llm, _ := setUp(t, modeltest.Fail(500))
	for path, want := range map[string]string{folder: "no answer", t.TempDir(): "no PDF",
		filepath.Join(folder, "absent"): "absent"} {
		assert.ErrorContains(t, run(t.Context(), llm, path, io.Discard), want)
	}
}

func TestATrialEndsWhenCancelled(t *testing.T) {
	stall := modeltest.NewStall()
	folder, llm, server := setUp(t, stall.Reply)
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		<-stall.Arrived
		cancel()
	}()
	assert.ErrorIs(t, run(ctx, llm, folder, io.Discard), context.Canceled)
	assert.Len(t, server.Requests(), 1)
}
