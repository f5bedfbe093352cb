package document_test

import (
	"bytes"
	"cmp"
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/deedcheck/deedcheck/internal/document"
	"github.com/deedcheck/deedcheck/internal/document/readers"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/refusal"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen/camera"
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
	contents, err := document.Read(t.Context(), job.File{Content: data})
	require.NoError(t, err)
	require.Len(t, contents.Registries(), 1)
	return contents.Registries()[0]
}

// facts returns what a verdict rests on.
func facts(r registry.Reading) []string {
	all := []string{fmt.Sprint(r.MortgageTotal), r.Property.UniqueNumber, registry.Compact(r.Property.Address)}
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

// pictures returns one of each page, taken as shot says.
func pictures(t testing.TB, data []byte, shot func(index int) camera.Shot) []job.File {
	files := make([]job.File, readOne(t, data).Pages)
	var group errgroup.Group
	group.SetLimit(2)
	for i := range files {
		group.Go(func() (err error) {
			files[i].Name = fmt.Sprintf("IMG_%d.jpg", i+1)
			files[i].Content, err = shot(i).Take(t.Context(), data, i)
			return err
		})
	}
	require.NoError(t, group.Wait())
	return files
}

// scanner takes every page alike.
func scanner(dpi, turns int, degrees float64, grey bool) func(int) camera.Shot {
	shot := camera.Scan(dpi)
	shot.Turns, shot.Roll, shot.Grey = turns, degrees*math.Pi/180, grey
	return func(int) camera.Shot { return shot }
}

// phone takes each page in its own way.
func phone(seed uint64) func(int) camera.Shot {
	return func(index int) camera.Shot { return camera.Phone(100*seed + uint64(index)) }
}

func readFiles(t testing.TB, files ...job.File) (readers.List, error) {
	readings, err := document.ReadWithOCR(t.Context(), files...)
	return readings, cmp.Or(err, document.RequireRegistry(readings))
}

func loadFont(t testing.TB, path string) *specimen.Font {
	font, err := specimen.LoadFont(path)
	if err != nil {
		needs.Missing(t, "the font "+path)
	}
	return font
}

func blankPNG(t testing.TB, width, height int) []byte {
	var out bytes.Buffer
	require.NoError(t, png.Encode(&out, image.NewAlpha(image.Rect(0, 0, width, height))))
	return out.Bytes()
}
