package explain_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"cloud.google.com/go/civil"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document"
	"github.com/deedcheck/deedcheck/internal/document/readers"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/explain"
	"github.com/deedcheck/deedcheck/internal/explain/model"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/testkit/modeltest"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

var (
	protocols = []string{"openai", "anthropic"}
	languages = []locale.Language{locale.Korean, locale.English}
)

func read(t testing.TB, pdf []byte) []registry.Reading {
	t.Helper()
	contents, err := document.Read(t.Context(), job.File{Content: pdf})
	require.NoError(t, err)
	return contents.Registries()
}

// caseOf assesses a deposit of 2억 on a home worth 8억, on the day that the copy was issued.
func caseOf(readings []registry.Reading, lang locale.Language, adjust ...func(*terms.Options)) explain.Case {
	options := terms.Options{
		LeaseType: terms.Jeonse, Deposit: new(int64(200_000_000)), Price: new(int64(800_000_000)),
		AsOf: civil.DateOf(readings[0].ViewedAt), Language: lang,
	}
	for _, change := range adjust {
		change(&options)
	}
	facts := property.Facts{Readings: readers.Of(readers.Registry, readings...)}
	return explain.Case{Facts: facts, Options: options, Report: assess.Assess(facts, options)}
}

func caseFrom(t testing.TB, deed specimen.Registry, lang locale.Language) explain.Case {
	t.Helper()
	return caseOf(read(t, deed.PDF()), lang)
}

func corpusFiles(t testing.TB) []string {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(needs.Shared(t, "corpus/registries"), "*.pdf"))
	require.NoError(t, err)
	require.NotEmpty(t, files)
	return files
}

func readFile(t testing.TB, path string) []registry.Reading {
	t.Helper()
	pdf, err := os.ReadFile(path)
	require.NoError(t, err)
	return read(t, pdf)
}

// eachCase runs check on generated registries and, where it is at hand, on the corpus, in both languages.
func eachCase(t *testing.T, check func(*testing.T, explain.Case)) {
	run := func(t *testing.T, name string, readings []registry.Reading) {
		for _, lang := range languages {
			t.Run(name+"/"+string(lang), func(t *testing.T) { check(t, caseOf(readings, lang)) })
		}
	}
	building, land := specimen.MultiHousehold()
	run(t, "building and land", read(t, specimen.File{Registries: []specimen.Registry{building, land}}.PDF()))
	run(t, "clean", read(t, specimen.CleanApartment().PDF()))
	run(t, "page missing", read(t,
		specimen.File{Registries: []specimen.Registry{specimen.RiskyVilla()}, DropPages: []int{2}}.PDF()))
	for seed := range uint64(6) {
		deed, _ := specimen.Random(seed)
		run(t, fmt.Sprint("seed ", seed), read(t, deed.PDF()))
	}
	t.Run("corpus", func(t *testing.T) {
		for _, file := range corpusFiles(t) {
			run(t, filepath.Base(file), readFile(t, file))
		}
	})
}

func start(t testing.TB, protocol string, replies ...modeltest.Reply) (*model.Client, *modeltest.Server) {
	t.Helper()
	server := modeltest.Start(replies...)
	t.Cleanup(server.Close)
	llm, err := model.New(server.Config(protocol))
	require.NoError(t, err)
	return llm, server
}

// explained takes a case the whole way, storing the answer between the steps as a job does.
func explained(t testing.TB, c explain.Case, reply modeltest.Reply) (explain.Report, modeltest.Request) {
	t.Helper()
	llm, server := start(t, "openai", reply)
	answer, err := llm.Ask(t.Context(), c)
	require.NoError(t, err)
	var stored model.Answer
	require.NoError(t, json.Unmarshal([]byte(toJSON(t, answer)), &stored))
	return model.Compose(c, &stored, ""), server.Requests()[0]
}

func toJSON(t testing.TB, value any) string {
	t.Helper()
	data, err := json.Marshal(value)
	require.NoError(t, err)
	return string(data)
}

// withNote returns a clean apartment whose 갑구 ends with a 부기 entry in free words.
func withNote(purpose, details string) specimen.Registry {
	deed := specimen.CleanApartment()
	last := deed.Ownership[len(deed.Ownership)-1]
	deed.Ownership = append(deed.Ownership, specimen.Entry{
		Rank: last.Rank + "-1", Purpose: purpose, Receipt: "2020년3월2일\n제77123호",
		Cause: "2020년3월2일\n약정", Details: details,
	})
	return deed
}
