package pdfpage_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

func benchmarkFiles(b *testing.B, files ...[]byte) {
	pages := 0
	b.ReportAllocs()
	for b.Loop() {
		for _, data := range files {
			extracted, err := pdfpage.Extract(b.Context(), data)
			require.NoError(b, err)
			pages += len(extracted)
		}
	}
	b.ReportMetric(b.Elapsed().Seconds()*1e6/float64(pages), "µs/page")
}

// The cost of a page should not depend on how many there are.
func BenchmarkExtractByLength(b *testing.B) {
	for _, copies := range []int{2, 20, 75} {
		const pagesEach = 4
		file := specimen.File{Registries: slices.Repeat([]specimen.Registry{specimen.RiskyVilla()}, copies)}
		b.Run(fmt.Sprintf("%d pages", copies*pagesEach), func(b *testing.B) { benchmarkFiles(b, file.PDF()) })
	}
}

func BenchmarkExtractCorpus(b *testing.B) {
	paths, err := filepath.Glob(filepath.Join(needs.Shared(b, "corpus/registries"), "*.pdf"))
	require.NoError(b, err)
	files := make([][]byte, len(paths))
	for i, path := range paths {
		files[i], err = os.ReadFile(path)
		require.NoError(b, err)
	}
	benchmarkFiles(b, files...)
}
