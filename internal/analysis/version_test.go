package analysis_test

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"go/scanner"
	"go/token"
	"hash"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/analysis"
	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/contract"
	"github.com/deedcheck/deedcheck/internal/document/ledger"
	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/internal/document/readers"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

// A stored reading is used again, and a repeated upload answered with its old job, for as long as a version stays.
//
// results is a digest of what made-up documents give. It may change only with the version, or with the documents.
// No set of documents reaches every branch, so code is a digest of all that the results rest on, less its comments.
// Change that one alone only if no file could now give another result.
var versioned = []struct {
	name, version, recorded string
	results, code           string
	produce                 func(*testing.T) []any
	// folders are under internal.
	folders string
}{
	{
		"registry.Version", fmt.Sprint(registry.Version), "7", "fba1bd6a16dbd78c", "b5c24f6dbc2a5578", registryReadings,
		"document document/readers document/registry document/pdfpage document/pdfium document/picture " +
			"document/lettering document/ocr document/recogniser won",
	},
	{
		"ledger.Version", fmt.Sprint(ledger.Version), "8", "e2746749e90b4368", "5c6ba12d85503fee", ledgerReadings,
		"document/readers document/ledger document/pdfpage address",
	},
	{
		"contract.Version", fmt.Sprint(contract.Version), "9", "b5670a0bf6c573b2", "36746804ab8dd1ca", contractReadings,
		"document/readers document/contract document/contract/clause document/pdfpage won",
	},
	{
		"assess.revision", assess.RuleVersion, "2026-06-05.7f3d19cc.15", "c34b03d67d4bc293", "bd4177c215628f1d",
		reports,
		"analysis assess assess/* explain lease market address won locale",
	},
}

func TestAVersionRisesWithWhatItStandsFor(t *testing.T) {
	for _, v := range versioned {
		t.Run(v.name, func(t *testing.T) {
			results, code := digestOfResults(t, v.produce(t)), digestOfCode(t, v.folders)
			require.Equal(t, v.recorded, v.version, "record the new version here, with %q and %q", results, code)
			require.Equal(t, v.results, results, "the results have changed: raise %s", v.name)
			require.Equal(t, v.code, code,
				"the code has changed: raise %s if any result could differ, and otherwise record this digest", v.name)
		})
	}
}

func read(t *testing.T, file specimen.File) readers.List {
	pages, err := pdfpage.Extract(t.Context(), file.PDF())
	require.NoError(t, err)
	readings, _, _ := readers.Read(pages)
	require.NotEmpty(t, readings)
	return readings
}

func randomRegistry(seed uint64) specimen.File {
	printed, _ := specimen.Random(seed)
	file := specimen.File{Registries: []specimen.Registry{printed}, BlackAndWhite: seed%2 == 1}
	if seed%8 == 0 {
		file.DropPages = []int{2}
	}
	return file
}

func registryReadings(t *testing.T) (all []any) {
	for seed := range uint64(40) {
		all = append(all, read(t, randomRegistry(seed))[0].Content)
	}
	return all
}

func ledgerReadings(t *testing.T) []any {
	return []any{read(t, specimen.File{Ledgers: []specimen.Ledger{specimen.VillaLedger()}})[0].Content}
}

func contractReadings(t *testing.T) []any {
	return []any{read(t, specimen.File{Contracts: []specimen.Contract{specimen.ApartmentContract()}})[0].Content}
}

func reports(t *testing.T) (all []any) {
	building, land := specimen.MultiHousehold()
	files := []specimen.File{
		{Registries: []specimen.Registry{building, land}},
		{Registries: []specimen.Registry{specimen.RiskyVilla()}, Ledgers: []specimen.Ledger{specimen.VillaLedger()}},
		{Registries: []specimen.Registry{specimen.RiskyVilla()},
			Contracts: []specimen.Contract{specimen.ApartmentContract()}},
	}
	for seed := range uint64(20) {
		files = append(files, randomRegistry(seed))
	}
	for _, file := range files {
		for _, patch := range []terms.Patch{
			{"deposit": "4천만", "price": "9억"},
			{"deposit": "3억", "officialPrice": "3억", "stage": "before_balance"},
			{"deposit": "2억", "price": "4억", "moveInDate": "2021-03-04", "language": "en", "taxArrears": "1000만"},
		} {
			options, err := terms.Options{}.Apply(patch)
			require.NoError(t, err)
			assessed := analysis.Assess(property.Facts{Readings: read(t, file)},
				options.Resolve(locale.Day(specimen.ViewedAt)))
			// The readers have guards of their own.
			assessed.Report.ReaderVersion = 0
			all = append(all, assessed.Report, assessed.BuiltIn())
		}
	}
	return all
}

// Places on the page are left out, since their last digit can differ between processors.
var boxes = regexp.MustCompile(`"box":\{[^}]*\}`)

func digestOfResults(t *testing.T, results []any) string {
	encoded, err := json.Marshal(results)
	require.NoError(t, err)
	return fmt.Sprintf("%.8x", sha256.Sum256(boxes.ReplaceAll(encoded, nil)))
}

func digestOfCode(t *testing.T, folders string) string {
	digest := sha256.New()
	for folder := range strings.FieldsSeq(folders) {
		sources, _ := filepath.Glob(filepath.Join("..", folder, "*.go"))
		messages, _ := filepath.Glob(filepath.Join("..", folder, "messages", "*.json"))
		require.NotEmpty(t, sources, folder)
		if weights, err := os.ReadFile(filepath.Join("..", folder, "weights.bin")); err == nil {
			digest.Write(weights)
		}
		for _, path := range append(sources, messages...) {
			if !strings.HasSuffix(path, "_test.go") {
				addTokens(t, digest, path)
			}
		}
	}
	return fmt.Sprintf("%.8x", digest.Sum(nil))
}

// addTokens leaves out comments and layout. Go's scanner can split JSON too.
func addTokens(t *testing.T, digest hash.Hash, path string) {
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	var tokens scanner.Scanner
	tokens.Init(token.NewFileSet().AddFile(path, -1, len(text)), text, nil, 0)
	for _, kind, literal := tokens.Scan(); kind != token.EOF; _, kind, literal = tokens.Scan() {
		fmt.Fprintln(digest, kind, literal)
	}
}
