package pdfpage_test

import (
	"bytes"
	"compress/lzw"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/korean"
)

func TestEveryFilterGivesTheSamePage(t *testing.T) {
	content := say(100, 700, "근저당권 1번")
	var packed bytes.Buffer
	w := lzw.NewWriter(&packed, lzw.MSB, 8)
	_, _ = w.Write([]byte(content))
	require.NoError(t, w.Close())
	// One row, each byte stored as its difference from the last.
	differences := []byte{1, content[0]}
	for i := 1; i < len(content); i++ {
		differences = append(differences, content[i]-content[i-1])
	}
	whole := deflate(content, 1)
	for filter, data := range map[string]string{
		"/LZWDecode /DecodeParms << /EarlyChange 0 >>": packed.String(),
		"/RunLengthDecode":               string([]byte{byte(len(content) - 1)}) + content + "\x80",
		"/ASCIIHexDecode":                fmt.Sprintf("%x>", content),
		"[/ASCIIHexDecode /FlateDecode]": fmt.Sprintf("%x>", whole),
		"/FlateDecode":                   whole[:len(whole)-4], // no checksum
		fmt.Sprintf("/FlateDecode /DecodeParms << /Predictor 15 /Columns %d >>",
			len(content)): deflate(string(differences), 1),
	} {
		assert.Equal(t, sheet{content: content}.extract(t), sheet{raw: stream("/Filter "+filter, data)}.extract(t),
			filter)
	}
}

func TestFontsThatOnlyNameTheirCharacterMapAreRead(t *testing.T) {
	windows, err := korean.EUCKR.NewEncoder().String("금15원")
	require.NoError(t, err)
	for encoding, codes := range map[string]string{
		"UniKS-UCS2-H": "ae0800310035c6d0", "UniKS-UTF16-H": "ae0800310035c6d0",
		"KSCms-UHC-H": fmt.Sprintf("%x", windows), "KSC-EUC-H": fmt.Sprintf("%x", windows),
	} {
		page := sheet{
			content: "BT /N 10 Tf 100 700 Td <" + codes + "> Tj ET",
			fonts: "/N << /Type /Font /Subtype /Type0 /BaseFont /HYSMyeongJo-Medium /Encoding /" + encoding +
				" /DescendantFonts [<< /Type /Font /Subtype /CIDFontType0 /BaseFont /HYSMyeongJo-Medium" +
				" /W [1 95 500 8094 8190 500] /CIDSystemInfo << /Registry (Adobe) /Ordering (Korea1) >> >>] >>",
		}.extract(t)
		assert.Equal(t, "금 100-110 100, 1 110-115 100, 5 115-120 100, 원 120-130 100", places(page), encoding)
		assert.True(t, page.Glyphs[0].Shapeless, encoding)
	}
}
