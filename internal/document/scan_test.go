package document_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/document"
	"github.com/deedcheck/deedcheck/internal/needs"
	"github.com/deedcheck/deedcheck/internal/registry"
	"github.com/deedcheck/deedcheck/internal/specimen"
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
	_, err := document.Read(t.Context(), printed)
	require.ErrorIs(t, err, document.ErrNeedsOCR)

	var steps []string
	got, err := document.ReadWithOCR(t.Context(), printed, func(page, pages int) {
		steps = append(steps, fmt.Sprint(page, "/", pages))
	})
	require.NoError(t, err)
	assert.Equal(t, facts(want), facts(got.Registries[0]))
	assert.Empty(t, got.Registries[0].Doubts)
	assert.True(t, got.Registries[0].OCR)
	assert.Equal(t, []string{"1/4", "2/4", "3/4", "4/4"}, steps)
}

func TestSidewaysGreyScansReadAsTheOriginal(t *testing.T) {
	needOCR(t)
	want := readOne(t, villa(t))
	got, err := document.ReadImages(t.Context(),
		scanner{dpi: 200, turns: 1, degrees: 1.5, grey: true}.scan(t, villa(t), want.Pages), nil)
	require.NoError(t, err)
	assert.Equal(t, facts(want), facts(got.Registries[0]))
	require.Len(t, got.Registries[0].Entries, len(want.Entries))
	for i, entry := range got.Registries[0].Entries {
		assert.InDelta(t, want.Entries[i].Box.Y, entry.Box.Y, 0.003)
	}
}

func TestRealLayoutsReadFromPictures(t *testing.T) {
	needOCR(t)
	t.Run("a scan with no summary is right, and doubted", func(t *testing.T) {
		got, err := document.ReadWithOCR(t.Context(), corpusFile(t, "variants/scan-200dpi"), nil)
		require.NoError(t, err)
		assert.Equal(t, facts(readOne(t, corpusFile(t, "registries/house-no-summary"))), facts(got.Registries[0]))
		require.Len(t, got.Registries[0].Doubts, 1)
		assert.Equal(t, "OCR_NO_SUMMARY", got.Registries[0].Doubts[0].Code)
	})
	t.Run("the older layout hides rules under its banners", func(t *testing.T) {
		original := corpusFile(t, "registries/old-layout-building-co-owners")
		got, err := document.ReadWithOCR(t.Context(), outlined(t, original), nil)
		require.NoError(t, err)
		assert.Equal(t, facts(readOne(t, original)), facts(got.Registries[0]))
		assert.Empty(t, got.Registries[0].Doubts)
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
	got, err := document.ReadWithOCR(t.Context(), data, nil)
	require.NoError(t, err)
	assert.Equal(t, facts(want), facts(got.Registries[0]))
	assert.True(t, got.Registries[0].OCR)
}

func TestMissingTesseractIsRefusedWithItsInstallCommand(t *testing.T) {
	t.Setenv("PATH", "")
	_, err := document.ReadWithOCR(t.Context(), blankPNG(t, 800, 1100), nil)
	message := assertRefused(t, document.OCRUnavailable, err)
	assert.Regexp(t, "original PDF.* install .*(?i:tesseract)", message.English)

	onlyTesseract(t, "echo eng")
	_, err = document.ReadWithOCR(t.Context(), blankPNG(t, 800, 1100), nil)
	assertRefused(t, document.OCRUnavailable, err)
}

func TestCancellingKillsTesseract(t *testing.T) {
	scan, pidFile := scanner{dpi: 150}.scan(t, villa(t), 1)[0], filepath.Join(t.TempDir(), "pid")
	onlyTesseract(t, fmt.Sprintf(`[ "$1" = --list-langs ] && echo kor && exit; echo $$ > '%s'; exec '%s' 3600`, pidFile,
		needs.Program(t, "sleep")))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	done := make(chan error, 1)
	go func() {
		_, err := document.ReadWithOCR(ctx, scan, nil)
		done <- err
	}()
	var pid int
	require.Eventually(t, func() bool {
		written, _ := os.ReadFile(pidFile)
		pid, _ = strconv.Atoi(strings.TrimSpace(string(written)))
		return pid > 0
	}, 5*time.Minute, 10*time.Millisecond)
	cancel()
	assert.ErrorIs(t, <-done, context.Canceled)
	process, err := os.FindProcess(pid)
	require.NoError(t, err)
	assert.ErrorIs(t, process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}

// BenchmarkOCR reads random registries as pictures, and counts how many come out right and how many
// come out wrong with no doubt.
func BenchmarkOCR(b *testing.B) {
	const registries = 4
	needOCR(b)
	font, err := specimen.LoadFont(specimen.NanumMyeongjo)
	if err != nil {
		needs.Missing(b, "the font "+specimen.NanumMyeongjo)
	}
	for _, form := range []struct {
		name string
		scanner
	}{
		{"outlines", scanner{}},
		{"colour-200dpi", scanner{dpi: 200, degrees: 0.8}},
		{"grey-150dpi-sideways", scanner{dpi: 150, turns: 3, degrees: -2, grey: true}},
	} {
		b.Run(form.name, func(b *testing.B) {
			var pages, right, doubted, silentlyWrong float64
			for seed := range uint64(registries * b.N) {
				b.StopTimer()
				printed, _ := specimen.Random(seed)
				original := specimen.File{Registries: []specimen.Registry{printed}, Font: font}.PDF()
				want := readOne(b, original)
				got := readAs(b, form.scanner, original, want.Pages)
				pages += float64(want.Pages)
				switch isRight := slices.Equal(facts(want), facts(got)); {
				case isRight:
					right++
				case len(got.Doubts) == 0:
					silentlyWrong++
				}
				doubted += float64(min(len(got.Doubts), 1))
			}
			for unit, value := range map[string]float64{
				"s/page": b.Elapsed().Seconds() / pages, "pages": pages, "right": right, "doubted": doubted,
				"silently-wrong": silentlyWrong,
			} {
				b.ReportMetric(value, unit)
			}
		})
	}
}

// readAs times the reading of a PDF's scans, or with no scanner of its outlines.
func readAs(b *testing.B, s scanner, original []byte, pages int) registry.Reading {
	var contents document.Contents
	var err error
	if s == (scanner{}) {
		printed := outlined(b, original)
		b.StartTimer()
		contents, err = document.ReadWithOCR(b.Context(), printed, nil)
	} else {
		scans := s.scan(b, original, pages)
		b.StartTimer()
		contents, err = document.ReadImages(b.Context(), scans, nil)
	}
	require.NoError(b, err)
	return contents.Registries[0]
}
