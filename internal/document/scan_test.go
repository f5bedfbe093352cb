package document_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/document"
	"github.com/deedcheck/deedcheck/internal/job"
)

func needOCR(t testing.TB) {
	if testing.Short() {
		t.Skip("takes seconds a page")
	}
}

func TestOutlinedPrintReadsAsTheOriginal(t *testing.T) {
	needOCR(t)
	want, printed := readOne(t, villa(t)), outlined(t, villa(t))
	_, err := document.Read(t.Context(), job.File{Content: printed})
	require.ErrorIs(t, err, document.ErrNeedsOCR)

	var steps []string
	got, err := document.Progress(func(page, pages int) {
		steps = append(steps, fmt.Sprint(page, "/", pages))
	}).ReadWithOCR(t.Context(), job.File{Content: printed})
	require.NoError(t, err)
	assert.Equal(t, facts(want), facts(got.Registries()[0]))
	assert.Empty(t, got.Registries()[0].Doubts)
	assert.True(t, got.Registries()[0].OCR)
	assert.Equal(t, []string{"1/4", "2/4", "3/4", "4/4"}, steps)
}

func TestATurnedPrintReadsAsTheOriginal(t *testing.T) {
	needOCR(t)
	turned := through(t, outlined(t, villa(t)), "qpdf",
		[]string{"--rotate=+90:1", "--rotate=+180:2", "--rotate=+270:3"}, "-")
	got, err := readFiles(t, job.File{Content: turned})
	require.NoError(t, err)
	assert.Equal(t, facts(readOne(t, villa(t))), facts(got.Registries()[0]))
	assert.Empty(t, got.Registries()[0].Doubts)
}

func TestSidewaysGreyScansReadAsTheOriginal(t *testing.T) {
	needOCR(t)
	want := readOne(t, villa(t))
	got, err := readFiles(t, pictures(t, villa(t), scanner(200, 1, 1.5, true))...)
	require.NoError(t, err)
	assert.Equal(t, facts(want), facts(got.Registries()[0]))
	require.Len(t, got.Registries()[0].Entries, len(want.Entries))
	for i, entry := range got.Registries()[0].Entries {
		assert.InDelta(t, want.Entries[i].Box.Y, entry.Box.Y, 0.003)
	}
}

func TestRealLayoutsReadFromPictures(t *testing.T) {
	needOCR(t)
	t.Run("a scan with no summary is right, and doubted", func(t *testing.T) {
		got, err := document.ReadWithOCR(t.Context(), job.File{Content: corpusFile(t, "variants/scan-200dpi")})
		require.NoError(t, err)
		assert.Equal(t, facts(readOne(t, corpusFile(t, "registries/house-no-summary"))), facts(got.Registries()[0]))
		require.Len(t, got.Registries()[0].Doubts, 1)
		assert.Equal(t, "OCR_NO_SUMMARY", got.Registries()[0].Doubts[0].Code)
	})
	t.Run("the older layout hides rules under its banners", func(t *testing.T) {
		original := corpusFile(t, "registries/old-layout-building-co-owners")
		got, err := document.ReadWithOCR(t.Context(), job.File{Content: outlined(t, original)})
		require.NoError(t, err)
		assert.Equal(t, facts(readOne(t, original)), facts(got.Registries()[0]))
		assert.Empty(t, got.Registries()[0].Doubts)
	})
}

func TestLiveTextIsStruckByLinesInImages(t *testing.T) {
	data, want := corpusFile(t, "variants/rules-in-image"), readOne(t, corpusFile(t, "registries/house-no-summary"))
	got, err := document.ReadWithOCR(t.Context(), job.File{Content: data})
	require.NoError(t, err)
	assert.Equal(t, facts(want), facts(got.Registries()[0]))
	assert.True(t, got.Registries()[0].OCR)
}
