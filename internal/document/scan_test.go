package document_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/document"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen/camera"
)

func needOCR(t testing.TB) {
	if testing.Short() {
		t.Skip("takes seconds a page")
	}
	needs.Program(t, "tesseract")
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

// onlyTesseract empties PATH but for a tesseract that is the given shell script.
func onlyTesseract(t *testing.T, script string) {
	if runtime.GOOS == "windows" {
		t.Skip("needs a shell")
	}
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "tesseract"), []byte("#!/bin/sh\n"+script), 0o700))
	t.Setenv("PATH", dir)
}

func TestLiveTextWithStrikesInImagesNeedsNoTesseract(t *testing.T) {
	data, want := corpusFile(t, "variants/rules-in-image"), readOne(t, corpusFile(t, "registries/house-no-summary"))
	t.Setenv("PATH", "")
	got, err := document.ReadWithOCR(t.Context(), job.File{Content: data})
	require.NoError(t, err)
	assert.Equal(t, facts(want), facts(got.Registries()[0]))
	assert.True(t, got.Registries()[0].OCR)
}

func TestMissingTesseractIsRefusedWithItsInstallCommand(t *testing.T) {
	t.Setenv("PATH", "")
	_, err := document.ReadWithOCR(t.Context(), job.File{Content: blankPNG(t, 800, 1100)})
	message := assertRefused(t, document.OCRUnavailable, err)
	assert.Regexp(t, "original PDF.* install .*(?i:tesseract)", message.English)

	onlyTesseract(t, "echo eng")
	_, err = document.ReadWithOCR(t.Context(), job.File{Content: blankPNG(t, 800, 1100)})
	assertRefused(t, document.OCRUnavailable, err)
}

func TestCancellingKillsTesseract(t *testing.T) {
	scan, err := camera.Scan(150).Take(t.Context(), villa(t), 0)
	require.NoError(t, err)
	pidFile := filepath.Join(t.TempDir(), "pid")
	onlyTesseract(t, fmt.Sprintf(`[ "$1" = --list-langs ] && echo kor && exit; echo $$ > '%s'; exec '%s' 3600`, pidFile,
		needs.Program(t, "sleep")))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	done := make(chan error, 1)
	go func() {
		_, err := document.ReadWithOCR(ctx, job.File{Content: scan})
		done <- err
	}()
	var pid int
	needs.Until(t, 10*time.Millisecond, func() bool {
		written, _ := os.ReadFile(pidFile)
		pid, _ = strconv.Atoi(strings.TrimSpace(string(written)))
		return pid > 0
	})
	cancel()
	assert.ErrorIs(t, <-done, context.Canceled)
	process, err := os.FindProcess(pid)
	require.NoError(t, err)
	assert.ErrorIs(t, process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}
