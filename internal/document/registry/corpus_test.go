package registry_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

// corpus returns the pages of each de-identified real registry, by its path less ".pdf".
func corpus(t testing.TB) map[string][]pdfpage.Page {
	paths, err := filepath.Glob(filepath.Join(needs.Shared(t, "corpus/registries"), "*.pdf"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	files := make(map[string][]pdfpage.Page)
	for _, path := range paths {
		pdf, err := os.ReadFile(path)
		require.NoError(t, err)
		files[strings.TrimSuffix(path, ".pdf")] = pagesOf(t, pdf)
	}
	return files
}

// labelled returns the facts that the corpus labels.
func labelled(r registry.Reading) map[string]any {
	return map[string]any{
		"property": r.Property, "viewedAt": r.ViewedAt.Unix(), "owners": ownersIn(r), "rights": rightsIn(r),
		"mortgageTotal": r.MortgageTotal,
		"receivedOn":    listed(r.Rights, func(right registry.Right) string { return right.ReceivedOn.String() }),
		"entries": listed(r.Entries, func(e registry.Entry) string {
			return fmt.Sprint(e.Section, e.Rank, e.Purpose, e.Cancelled, e.Page)
		}),
	}
}

func TestRealRegistriesReadAsLabelled(t *testing.T) {
	for path, pages := range corpus(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			label, err := os.ReadFile(path + ".json")
			require.NoError(t, err)
			var want registry.Reading
			require.NoError(t, json.Unmarshal(label, &want))
			got := readOne(t, pages)
			assert.Equal(t, labelled(want), labelled(got))
			assert.Empty(t, got.Doubts)
		})
	}
}

func benchmarkPages(b *testing.B, files ...[]pdfpage.Page) {
	count := 0
	for b.Loop() {
		for _, pages := range files {
			if len(registry.LayOut(pages).Read()) == 0 {
				b.Fatal("no registry")
			}
			count += len(pages)
		}
	}
	b.ReportMetric(b.Elapsed().Seconds()*1e3/float64(count), "ms/page")
}

func BenchmarkCorpus(b *testing.B) {
	var files [][]pdfpage.Page
	for _, pages := range corpus(b) {
		files = append(files, pages)
	}
	benchmarkPages(b, files...)
}

// BenchmarkLength shows whether the time for a page stays the same as a registry grows.
func BenchmarkLength(b *testing.B) {
	for _, loans := range []int{8, 80, 800} {
		b.Run(fmt.Sprint(loans, " loans"), func(b *testing.B) {
			h := specimen.NewHistory(specimen.Apartment())
			h.On("2012-04-09").Preserve("김가상")
			for range loans {
				h.Cancel(h.Mortgage("주식회사가상은행", 120_000_000))
			}
			benchmarkPages(b, pagesOf(b, h.Registry().PDF()))
		})
	}
}
