package document_test

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/jpeg"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/document"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/needs"
	"github.com/deedcheck/deedcheck/internal/ocr"
	"github.com/deedcheck/deedcheck/internal/pdfium"
	"github.com/deedcheck/deedcheck/internal/refusal"
	"github.com/deedcheck/deedcheck/internal/registry"
	"github.com/deedcheck/deedcheck/samples"
)

// villa is a legible made-up registry of four pages, with live and cancelled burdens.
func villa(t testing.TB) []byte {
	data, err := samples.Files.ReadFile("risky-villa.pdf")
	require.NoError(t, err)
	return data
}

func corpusFile(t testing.TB, name string) []byte {
	data, err := os.ReadFile(needs.Shared(t, "corpus/"+name+".pdf"))
	require.NoError(t, err)
	return data
}

func readOne(t testing.TB, data []byte) registry.Reading {
	contents, err := document.Read(t.Context(), data)
	require.NoError(t, err)
	require.Len(t, contents.Registries, 1)
	return contents.Registries[0]
}

// facts returns what a verdict rests on.
func facts(r registry.Reading) []string {
	all := []string{fmt.Sprint(r.MortgageTotal)}
	for _, right := range r.Rights {
		amount := int64(-1)
		if right.Amount != nil {
			amount = *right.Amount
		}
		all = append(all,
			fmt.Sprint(right.Section, " ", right.Rank, " ", right.Kind, " ", amount, " ", right.ReceivedOn))
	}
	for _, owner := range r.Owners {
		all = append(all, owner.Name+" "+owner.Share)
	}
	return all
}

func assertRefused(t testing.TB, code string, err error) locale.Text {
	t.Helper()
	var refused *refusal.Error
	require.ErrorAs(t, err, &refused)
	assert.Equal(t, code, refused.Code)
	assert.NotContains(t, refused.Message.Korean+refused.Message.English, "{")
	return refused.Message
}

// through passes a PDF through a program that takes its file as the last argument but those in after.
func through(t testing.TB, data []byte, program string, before []string, after ...string) []byte {
	path := filepath.Join(t.TempDir(), "in.pdf")
	require.NoError(t, os.WriteFile(path, data, 0o600))
	out, err := exec.CommandContext(t.Context(), needs.Program(t, program), append(append(before, path), after...)...).
		Output()
	require.NoError(t, err)
	return out
}

// outlined returns the PDF with every glyph turned into a path, as "Print to PDF" leaves it.
func outlined(t testing.TB, data []byte) []byte {
	return through(t, data, "gs", []string{"-q", "-dNoOutputFonts", "-sDEVICE=pdfwrite", "-o", "-"})
}

// scanner makes a JPEG of each page, with dull paper and noise.
type scanner struct {
	dpi, turns int
	degrees    float64
	grey       bool
}

func (s scanner) scan(t testing.TB, data []byte, pages int) [][]byte {
	noise := rand.New(rand.NewPCG(1, 2))
	scans := make([][]byte, pages)
	for i := range scans {
		picture, err := pdfium.Render(t.Context(), data, i, s.dpi*595/72)
		require.NoError(t, err)
		width := [2]int{picture.Rect.Dx(), picture.Rect.Dy()}[s.turns%2]
		picture = ocr.Pose{Turns: s.turns, Skew: s.degrees * math.Pi / 180}.Apply(picture, width)
		for at := 0; at < len(picture.Pix); at += 4 {
			speck := noise.IntN(13)
			for c := at; c < at+3; c++ {
				picture.Pix[c] = uint8(15 + int(picture.Pix[c])*7/8 + speck)
			}
		}
		var scanned draw.Image = picture
		if s.grey {
			scanned = image.NewGray(picture.Rect)
			draw.Draw(scanned, picture.Rect, picture, image.Point{}, draw.Src)
		}
		var out bytes.Buffer
		require.NoError(t, jpeg.Encode(&out, scanned, &jpeg.Options{Quality: 75}))
		scans[i] = out.Bytes()
	}
	return scans
}

func blankPNG(t testing.TB, width, height int) []byte {
	var out bytes.Buffer
	require.NoError(t, png.Encode(&out, image.NewAlpha(image.Rect(0, 0, width, height))))
	return out.Bytes()
}
