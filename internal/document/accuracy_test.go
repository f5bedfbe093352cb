package document_test

import (
	"errors"
	"flag"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/document"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/refusal"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

// forms are the ways in which a registry arrives as pictures.
var forms = map[string]func(t testing.TB, original []byte, seed uint64) []job.File{
	"print":  func(t testing.TB, pdf []byte, _ uint64) []job.File { return []job.File{{Content: outlined(t, pdf)}} },
	"photos": func(t testing.TB, pdf []byte, seed uint64) []job.File { return pictures(t, pdf, phone(seed)) },
	"screenshots": func(t testing.TB, pdf []byte, _ uint64) (files []job.File) {
		for page := range readOne(t, pdf).Pages {
			shot, err := document.RenderPage(t.Context(), pdf, page+1, 1080, nil)
			require.NoError(t, err)
			files = append(files, job.File{Content: shot})
		}
		return files
	},
	"colour-200dpi": func(t testing.TB, pdf []byte, _ uint64) []job.File {
		return pictures(t, pdf, scanner(200, 0, 0.8, false))
	},
	"grey-150dpi-sideways": func(t testing.TB, pdf []byte, _ uint64) []job.File {
		return pictures(t, pdf, scanner(150, 3, -2, true))
	},
}

// readRandom reads a random registry in a font that the recogniser has never seen, and fails if it comes out wrong with
// no doubt. It returns "right", "doubted-needlessly", "wrong-and-doubted" or "refused".
func readRandom(t testing.TB, form string, seed uint64) string {
	printed, _ := specimen.Random(seed)
	original := specimen.File{Registries: []specimen.Registry{printed}, Font: loadFont(t, specimen.UnBatang)}.PDF()
	want := readOne(t, original)
	readings, err := readFiles(t, forms[form](t, original, seed)...)
	if _, refused := errors.AsType[*refusal.Error](err); refused {
		t.Log("seed", seed, err)
		return "refused"
	}
	require.NoError(t, err)
	got := readings.Registries()[0]
	// The lack of a summary is always a doubt, but no fault of the reading.
	doubts := slices.DeleteFunc(got.Doubts, func(d registry.Doubt) bool {
		return d.Code == "OCR_NO_SUMMARY" && !want.Copy.HasSummary
	})
	right := slices.Equal(facts(want), facts(got))
	switch {
	case len(doubts) == 0 && len(readings) == 1 && (want.Copy.HasSummary || right):
		assert.Equal(t, facts(want), facts(got), "seed %d", seed)
		return "right"
	case right:
		t.Log("seed", seed, doubts[:min(len(doubts), 1)])
		return "doubted-needlessly"
	}
	t.Log("seed", seed, facts(want), facts(got))
	return "wrong-and-doubted"
}

func TestRandomRegistriesInAnUnseenFontAreReadRight(t *testing.T) {
	needOCR(t)
	for seed, form := range slices.Sorted(maps.Keys(forms)) {
		t.Run(form, func(t *testing.T) {
			assert.Contains(t, []string{"right", "doubted-needlessly"}, readRandom(t, form, uint64(seed)))
		})
	}
}

func TestStrikesAndShadowsDoNotHideHowAPageLies(t *testing.T) {
	needOCR(t)
	assert.Equal(t, "right", readRandom(t, "colour-200dpi", 1003), "a page on which every long line is struck")
	assert.Equal(t, "right", readRandom(t, "photos", 1005), "a shadow in the shape of a sheet")
}

var firstSeed = flag.Uint64("seed", 1000, "the first of BenchmarkOCR's registries")

// BenchmarkOCR counts the outcomes of readRandom.
func BenchmarkOCR(b *testing.B) {
	for _, form := range slices.Sorted(maps.Keys(forms)) {
		b.Run(form, func(b *testing.B) {
			counts := map[string]float64{}
			for seed := *firstSeed; b.Loop(); seed++ {
				counts[readRandom(b, form, seed)]++
			}
			for outcome, count := range counts {
				b.ReportMetric(count, outcome)
			}
		})
	}
}
