package bench_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen/camera"
)

func BenchmarkOCRAgainstTesseract(b *testing.B) {
	tesseract, pdftoppm, gs := needs.Program(b, "tesseract"), needs.Program(b, "pdftoppm"), needs.Program(b, "gs")
	qpdf := needs.Program(b, "qpdf")
	outline := func(original, dir string, _ int) []string {
		path := filepath.Join(dir, "print.pdf")
		// Set inline, a made-up copy's tiny security pattern would send its pages to PDFium, which has its own row.
		require.NoError(b, exec.Command(gs, "-q", "-dNoOutputFonts", "-dMaxInlineImageSize=0", "-sDEVICE=pdfwrite",
			"-o", path, original).Run())
		return []string{path}
	}
	for name, form := range map[string]func(original, dir string, pages int) []string{
		"prints": outline,
		"prints-sideways": func(original, dir string, pages int) []string {
			paths := outline(original, dir, pages)
			require.NoError(b, exec.Command(qpdf, "--rotate=+90", "--replace-input", paths[0]).Run())
			return paths
		},
		// A page with a clip that is no rectangle is left to PDFium to draw.
		"prints-by-pdfium": func(original, dir string, pages int) []string {
			paths, clip := outline(original, dir, pages), filepath.Join(dir, "clip.pdf")
			require.NoError(b, exec.Command(gs, "-q", "-sDEVICE=pdfwrite", "-o", clip, "-c",
				"0 0 moveto 9 0 lineto 0 9 lineto clip 0 0 6 6 rectfill showpage").Run())
			require.NoError(b,
				exec.Command(qpdf, paths[0], "--replace-input", "--overlay", clip, "--repeat=1", "--").Run())
			return paths
		},
		"photos": func(original, dir string, pages int) (paths []string) {
			pdf, err := os.ReadFile(original)
			require.NoError(b, err)
			for i := range pages {
				photo, err := camera.Phone(uint64(10*pages+i)).Take(b.Context(), pdf, i)
				require.NoError(b, err)
				paths = append(paths, filepath.Join(dir, fmt.Sprint(i, ".jpg")))
				require.NoError(b, os.WriteFile(paths[i], photo, 0o600))
			}
			return paths
		},
	} {
		b.Run(name, func(b *testing.B) {
			var ours, theirs, waited time.Duration
			pages := 0
			for seed := range uint64(rounds) {
				dir := b.TempDir()
				original := filepath.Join(dir, "original.pdf")
				require.NoError(b, os.WriteFile(original, harness.LegibleRegistry(b, seed), 0o600))
				require.NoError(b, exec.Command(pdftoppm, "-r", "300", "-gray", original,
					filepath.Join(dir, "page")).Run())
				clean, err := filepath.Glob(filepath.Join(dir, "page*"))
				require.NoError(b, err)
				for _, page := range clean {
					plain := exec.Command(tesseract, page, "-", "-l", "kor", "--psm", "6")
					plain.Env = append(os.Environ(), "OMP_THREAD_LIMIT=1") // its threads would add CPU time
					theirs += cpuOf(b, plain)
				}
				read := harness.Command(b, append([]string{"read"}, form(original, dir, len(clean))...)...)
				started := time.Now()
				ours += cpuOf(b, read)
				waited, pages = waited+time.Since(started), pages+len(clean)
			}
			reportPair(b, "cpu-s/page", ours.Seconds()/float64(pages), theirs.Seconds()/float64(pages))
			b.ReportMetric(waited.Seconds()/float64(pages), "wait-s/page")
		})
	}
}
