package pdfpage_test

import (
	"bytes"
	"compress/zlib"
	"encoding/ascii85"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/internal/refusal"
)

// assemble numbers objects from 1 and makes the first the catalogue. In the trailer's extra
// entries, {xref} stands for the table's own offset.
func assemble(trailer string, objects ...string) []byte {
	out := []byte("%PDF-1.4\n")
	table := fmt.Sprintf("xref\n0 %d\n0000000000 65535 f \n", len(objects)+1)
	for i, object := range objects {
		table += fmt.Sprintf("%010d 00000 n \n", len(out))
		out = fmt.Appendf(out, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	trailer = strings.ReplaceAll(trailer, "{xref}", fmt.Sprint(len(out)))
	return fmt.Appendf(out, "%strailer\n<< /Size %d /Root 1 0 R %s >>\nstartxref\n%d\n%%%%EOF\n", table, len(objects)+1,
		trailer, len(out))
}

func stream(entries, data string) string {
	return fmt.Sprintf("<< /Length %d %s >>\nstream\n%s\nendstream", len(data), entries, data)
}

// deflate compresses some copies of data.
func deflate(data string, copies int) string {
	var packed bytes.Buffer
	w, _ := zlib.NewWriterLevel(&packed, zlib.BestSpeed)
	perWrite := min(copies, 1<<12)
	for chunk := []byte(strings.Repeat(data, perWrite)); copies > 0; copies -= perWrite {
		_, _ = w.Write(chunk[:len(data)*min(copies, perWrite)])
	}
	_ = w.Close()
	return packed.String()
}

func ascii85Of(data string) string {
	encoded := make([]byte, ascii85.MaxEncodedLen(len(data)))
	return string(encoded[:ascii85.Encode(encoded, []byte(data))]) + "~>"
}

func deflated(entries, data string, copies int) string {
	return stream("/Filter /FlateDecode "+entries, deflate(data, copies))
}

// sheet is a file whose pages, 600 by 800 points, all draw one content stream (object 4).
// /K is a composite font whose codes are Unicode, with ASCII at half width. /L is a simple font whose
// A, B and C are 0.6, 0.7 and 0.8 wide. /I is an image, and /Clear a state that paints nothing.
type sheet struct {
	content   string   // the content stream's text, unless raw is set
	raw       string   // the stream object
	catalogue string   // more entries of the catalogue
	page      string   // more entries of the page
	fonts     string   // more fonts
	xObjects  string   // more images and forms
	more      []string // objects, numbered from 8
	pages     int      // 1 if zero
	trailer   string
}

const image = "/Subtype /Image /Width 1 /Height 1 /ColorSpace /DeviceGray /BitsPerComponent 8"

func (s sheet) pdf() []byte {
	if s.raw == "" {
		s.raw = stream("", s.content)
	}
	return assemble(s.trailer, slices.Concat([]string{
		"<< /Type /Catalog /Pages 2 0 R " + s.catalogue + " >>",
		"<< /Type /Pages /MediaBox [0 0 600 800] /Kids [" + strings.Repeat("3 0 R ", max(1, s.pages)) +
			"] /Resources <<" +
			" /Font << /K 5 0 R /L << /Subtype /TrueType /FirstChar 65 /Widths [600 700 800] >> " + s.fonts + " >>" +
			" /ExtGState << /Clear << /ca 0 /CA 0 >> /Plain << /LW 1 >> /Marker << /BM /Multiply >> >>" +
			" /Properties << /Layer 8 0 R /Rule << /Type /OCMD /OCGs [8 0 R] >> >>" +
			" /XObject << /I 7 0 R " + s.xObjects + " >> >> >>",
		"<< /Type /Page /Parent 2 0 R /Contents 4 0 R " + s.page + " >>",
		s.raw,
		"<< /Subtype /Type0 /ToUnicode 6 0 R /DescendantFonts [<< /W [32 126 500] >>] >>",
		stream("", "1 beginbfrange <0000> <FFFF> <0000> endbfrange"),
		stream(image, "x"),
	}, s.more)...)
}

func (s sheet) extract(t *testing.T) pdfpage.Page {
	t.Helper()
	return extract(t, s.pdf())[0]
}

func extract(t *testing.T, data []byte) []pdfpage.Page {
	t.Helper()
	pages, err := pdfpage.Extract(t.Context(), data)
	require.NoError(t, err)
	return pages
}

func refused(t *testing.T, data []byte) *refusal.Error {
	t.Helper()
	_, err := pdfpage.Extract(t.Context(), data)
	var refused *refusal.Error
	require.ErrorAs(t, err, &refused)
	return refused
}

// say shows text in /K at 10 points.
func say(x, y float64, text string) string {
	var codes string
	for _, char := range text {
		codes += fmt.Sprintf("%04x", char)
	}
	return fmt.Sprintf("BT /K 10 Tf %g %g Td <%s> Tj ET\n", x, y, codes)
}

func textOf(page pdfpage.Page) string {
	var text []rune
	for _, glyph := range page.Glyphs {
		text = append(text, glyph.Char)
	}
	return string(text)
}

// places lists each glyph as its character, left, right and baseline.
func places(page pdfpage.Page) string {
	var list []string
	for _, g := range page.Glyphs {
		list = append(list, fmt.Sprintf("%c %.5g-%.5g %.5g", g.Char, g.Left, g.Right, g.Baseline))
	}
	return strings.Join(list, ", ")
}
