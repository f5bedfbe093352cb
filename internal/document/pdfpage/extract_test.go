package pdfpage_test

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

func TestWhatIsNotAWholePDFIsRefusedByCause(t *testing.T) {
	whole := specimen.CleanApartment().PDF()
	for name, c := range map[string]struct {
		data         []byte
		code, korean string
	}{
		"empty":            {nil, pdfpage.EmptyFile, "PDF 파일이 비어 있습니다."},
		"text":             {[]byte("등기부등본"), pdfpage.NotPDF, "PDF 파일이 아닙니다."},
		"too large":        {make([]byte, pdfpage.MaxFileBytes+1), pdfpage.FileTooLarge, "30MB"},
		"too long":         {sheet{pages: pdfpage.MaxPages + 1}.pdf(), pdfpage.TooManyPages, "300쪽"},
		"too deep":         {sheet{content: strings.Repeat("q ", 2000)}.pdf(), pdfpage.TooComplex, "중첩 깊이"},
		"cut short":        {whole[:len(whole)*6/10], pdfpage.TruncatedPDF, "잘려"},
		"update cut short": {slices.Concat(whole, []byte("3 0 obj\n<< /Type")), pdfpage.TruncatedPDF, "잘려"},
		"header alone":     {[]byte("%PDF-1.4\nhello"), pdfpage.BrokenPDF, "손상"},
		"shifted objects": {
			slices.Concat(whole[:9], []byte("% a new comment\n"), whole[9:]), pdfpage.BrokenPDF, "손상",
		},
		"encrypted": {sheet{trailer: "/Encrypt 7 0 R"}.pdf(), pdfpage.BrokenPDF, "손상"},
		"corrupt content": {
			sheet{raw: stream("/Filter /FlateDecode", deflate("", 1)[:2]+"not deflated")}.pdf(), pdfpage.BrokenPDF,
			"손상",
		},
		"content unsized":   {sheet{raw: stream("/Length 99 0 R", "q")}.pdf(), pdfpage.BrokenPDF, "손상"},
		"content lost":      {sheet{page: "/Contents 99 0 R"}.pdf(), pdfpage.BrokenPDF, "손상"},
		"form lost":         {sheet{content: "/Strikes Do"}.pdf(), pdfpage.BrokenPDF, "손상"},
		"page lost":         {assemble("", "<< /Pages << /Kids [9 0 R] >> >>"), pdfpage.BrokenPDF, "손상"},
		"no pages":          {assemble("", "<< /Pages << /Kids [] >> >>"), pdfpage.BrokenPDF, "손상"},
		"text with no font": {sheet{content: "BT (A) Tj"}.pdf(), pdfpage.BrokenPDF, "손상"},
	} {
		t.Run(name, func(t *testing.T) {
			got := refused(t, c.data)
			assert.Equal(t, c.code, got.Code)
			assert.Contains(t, got.Message.Korean, c.korean)
			assert.NotContains(t, got.Message.Korean+got.Message.English, "{")
		})
	}
}

func TestAPageWithNoContentIsBlank(t *testing.T) {
	pages := extract(t, assemble("", "<< /Pages << /Kids [<< /MediaBox [0 0 200 100] >>] >> >>"))
	assert.Equal(t, []pdfpage.Page{{Width: 200, Height: 100}}, pages)
}

func TestTheLongestAllowedFileIsRead(t *testing.T) {
	file := specimen.File{Registries: slices.Repeat([]specimen.Registry{specimen.RiskyVilla()}, pdfpage.MaxPages/4)}
	assert.Len(t, extract(t, file.PDF()), pdfpage.MaxPages)
}

// cancelAfter is cancelled from the time that it has been asked so often.
type cancelAfter struct {
	context.Context
	asks int
}

func (c *cancelAfter) Err() error {
	if c.asks--; c.asks < 0 {
		return context.Canceled
	}
	return nil
}

func TestCancellationStopsExtractionAtAnyPoint(t *testing.T) {
	data := sheet{raw: deflated("", "q Q ", 20_000)}.pdf()
	for asks := 0; ; asks++ {
		ctx := &cancelAfter{t.Context(), asks}
		_, err := pdfpage.Extract(ctx, data)
		if ctx.asks >= 0 {
			require.NoError(t, err)
			assert.Greater(t, asks, 15, "it asks while drawing too")
			return
		}
		require.ErrorIs(t, err, context.Canceled)
	}
}

func TestWrappingDoesNotChangeThePages(t *testing.T) {
	data := specimen.RiskyVilla().PDF()
	want := extract(t, data)
	for name, wrapped := range map[string][]byte{
		"byte order mark": slices.Concat([]byte("\ufeff"), data),
		"trailing bytes":  slices.Concat(data, make([]byte, 300)),
		"PDF 2.0":         bytes.Replace(data, []byte("%PDF-1.4"), []byte("%PDF-2.0"), 1),
	} {
		assert.Equal(t, want, extract(t, wrapped), name)
	}
}

func TestAnUpdateReplacesAnObject(t *testing.T) {
	data := sheet{content: say(9, 9, "전")}.pdf()
	previous, at := bytes.Index(data, []byte("xref")), len(data)
	data = fmt.Appendf(data, "4 0 obj\n%s\nendobj\n", stream("", say(9, 9, "후")))
	data = fmt.Appendf(data,
		"xref\n4 1\n%010d 00000 n \ntrailer\n<< /Size 8 /Root 1 0 R /Prev %d >>\nstartxref\n%d\n%%%%EOF", at,
		previous, len(data))
	assert.Equal(t, "후", textOf(extract(t, data)[0]))
}

func assertSameGlyphs(t *testing.T, want, got []pdfpage.Page, scale, tolerance float64) {
	t.Helper()
	require.Len(t, got, len(want))
	for i := range want {
		require.Equal(t, textOf(want[i]), textOf(got[i]))
		assert.Empty(t, got[i].NeedsOCR)
		assert.GreaterOrEqual(t, len(got[i].Strokes), len(want[i].Strokes))
		first, gotFirst := want[i].Glyphs[0], got[i].Glyphs[0]
		for j, glyph := range want[i].Glyphs {
			require.InDelta(t, (glyph.Left-first.Left)*scale, got[i].Glyphs[j].Left-gotFirst.Left, tolerance)
			require.InDelta(t, (glyph.Baseline-first.Baseline)*scale,
				got[i].Glyphs[j].Baseline-gotFirst.Baseline, tolerance)
		}
	}
}

func TestQPDFsRewritesGiveTheSamePages(t *testing.T) {
	qpdf, original := needs.Program(t, "qpdf"), filepath.Join(t.TempDir(), "original.pdf")
	data := specimen.RiskyVilla().PDF()
	require.NoError(t, os.WriteFile(original, data, 0o600))
	for _, options := range []string{
		"--object-streams=generate", "--object-streams=generate --linearize", "--object-streams=generate --qdf",
		"--rotate=90", "--rotate=180", "--rotate=270 --flatten-rotation",
	} {
		t.Run(options, func(t *testing.T) {
			rewritten, err := exec.Command(qpdf, append(strings.Fields(options), original, "-")...).Output()
			require.NoError(t, err)
			assertSameGlyphs(t, extract(t, data), extract(t, rewritten), 1, 0.001)
		})
	}
}

func corpusFile(t *testing.T, name string) []byte {
	data, err := os.ReadFile(needs.Shared(t, "corpus/"+name+".pdf"))
	require.NoError(t, err)
	return data
}

func TestResavedRegistriesGiveTheSameGlyphs(t *testing.T) {
	want := extract(t, corpusFile(t, "registries/apartment-lease-seizures"))
	for name, scale := range map[string]float64{
		"black-and-white": 1, "object-streams-linearised": 1, "rotate-90": 1, "resaved-ghostscript": 1,
		"resaved-cairo": 0.9988, "letter-scaled": 0.898,
	} {
		t.Run(name, func(t *testing.T) {
			assertSameGlyphs(t, want, extract(t, corpusFile(t, "variants/"+name)), scale, 0.5)
		})
	}
}

func TestPrintedAndScannedRegistriesNeedOCR(t *testing.T) {
	for name, want := range map[string]pdfpage.Gap{
		"text-as-outlines": pdfpage.NoText, "scan-200dpi": pdfpage.NoText, "unrelated": "",
		"resaved-ghostscript-garbled": pdfpage.GarbledText, "rules-in-image": pdfpage.PartlyPicture,
	} {
		for _, page := range extract(t, corpusFile(t, "variants/"+name)) {
			assert.Equal(t, want, page.NeedsOCR, name)
		}
	}
}

func TestRegistriesHaveTheCharactersThatPopplerFinds(t *testing.T) {
	pdftotext := needs.Program(t, "pdftotext")
	paths, err := filepath.Glob(filepath.Join(needs.Shared(t, "corpus/registries"), "*.pdf"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	census := func(text string) map[rune]int {
		counts := map[rune]int{}
		for _, char := range strings.Join(strings.Fields(text), "") {
			counts[char]++
		}
		return counts
	}
	for _, path := range paths {
		want, err := exec.Command(pdftotext, "-layout", path, "-").Output()
		require.NoError(t, err)
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		var got string
		for _, page := range extract(t, data) {
			got += textOf(page)
		}
		assert.Equal(t, census(string(want)), census(got), path)
	}
}
