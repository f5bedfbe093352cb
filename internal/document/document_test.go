package document_test

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"hash/crc32"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/unicode/norm"

	"github.com/deedcheck/deedcheck/internal/document"
	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

func TestFileWithWrongOffsetsIsRepaired(t *testing.T) {
	data := specimen.RiskyVilla().PDF()
	shifted := bytes.Replace(data, []byte("endobj"), []byte("endobj\n% a mail gateway was here"), 1)
	_, err := pdfpage.Extract(t.Context(), shifted)
	assertRefused(t, pdfpage.BrokenPDF, err)
	assert.Equal(t, readOne(t, data), readOne(t, shifted))
}

func TestWhatCannotBeRepairedIsRefused(t *testing.T) {
	data := specimen.RiskyVilla().PDF()
	for code, file := range map[string][]byte{
		pdfpage.EmptyFile:    nil,
		pdfpage.NotPDF:       []byte("GIF89a"),
		pdfpage.TruncatedPDF: data[:len(data)*9/10],
		pdfpage.BrokenPDF:    []byte("%PDF-1.4\nnothing\n%%EOF"),
	} {
		_, err := document.Read(t.Context(), job.File{Content: file})
		assertRefused(t, code, err)
		_, err = document.ReadWithOCR(t.Context(), job.File{Content: file})
		assertRefused(t, code, err)
		_, err = document.RenderPage(t.Context(), file, 1, 600, nil)
		assertRefused(t, code, err)
	}
}

func TestPasswordOpensALockedFileOnce(t *testing.T) {
	const password = "전세 2026"
	plain := specimen.RiskyVilla().PDF()
	locked := through(t, plain, "qpdf", []string{"--encrypt", password, "owner", "256", "--"}, "-")

	_, err := document.Read(t.Context(), job.File{Content: locked})
	assert.Contains(t, assertRefused(t, document.PasswordRequired, err).Korean, "password")
	_, err = document.Decrypt(t.Context(), locked, "")
	assertRefused(t, document.PasswordRequired, err)
	_, err = document.Decrypt(t.Context(), locked, "월세")
	assertRefused(t, document.WrongPassword, err)

	for _, typed := range []string{password, norm.NFD.String(password), password + " "} {
		opened, err := document.Decrypt(t.Context(), locked, typed)
		require.NoError(t, err)
		assert.NotContains(t, string(opened), "/Encrypt")
		assert.Equal(t, readOne(t, plain), readOne(t, opened))
	}
}

func TestFileThatAsksForNoPasswordIgnoresOne(t *testing.T) {
	plain := specimen.RiskyVilla().PDF()
	for _, file := range [][]byte{plain, plain[:500], blankPNG(t, 8, 8), append(slices.Clone(plain), "% /Encrypt"...)} {
		same, err := document.Decrypt(t.Context(), file, "needless")
		require.NoError(t, err)
		assert.Equal(t, file, same)
	}

	restricted := through(t, plain, "qpdf", []string{"--encrypt", "", "owner", "256", "--"}, "-")
	opened, err := document.Decrypt(t.Context(), restricted, "needless")
	require.NoError(t, err)
	assert.Equal(t, readOne(t, plain), readOne(t, opened))
	assert.Equal(t, readOne(t, plain), readOne(t, restricted))
}

func TestImagesAreJudgedByTheirHeaders(t *testing.T) {
	page := blankPNG(t, 800, 1100)
	_, err := document.Read(t.Context(), job.File{Content: page})
	assert.ErrorIs(t, err, document.ErrNeedsOCR)

	huge := slices.Clone(page)
	binary.BigEndian.PutUint32(huge[16:], 1_000_000) // the width
	binary.BigEndian.PutUint32(huge[29:], crc32.ChecksumIEEE(huge[12:29]))
	for code, file := range map[string][]byte{
		document.ImageTooLarge: huge, document.ImageTooSmall: blankPNG(t, 400, 600), document.BrokenImage: page[:20],
	} {
		readings, err := document.Read(t.Context(), job.File{Content: file})
		assertRefused(t, code, cmp.Or(err, document.RequireRegistry(readings)))
		// Among others, one that is too small is only a paper that was not read.
		if code != document.ImageTooSmall {
			_, err = readFiles(t, job.File{Name: "a.png", Content: page}, job.File{Name: "b.png", Content: file})
			assert.Contains(t, assertRefused(t, code, err).Korean, "b.png")
		}
	}
	_, err = document.RenderPage(t.Context(), page[:len(page)/2], 1, 600, nil)
	assertRefused(t, document.BrokenImage, err)
	_, err = readFiles(t, slices.Repeat([]job.File{{Content: page}}, document.MaxOCRPages+1)...)
	assertRefused(t, document.TooManyScans, err)
}
