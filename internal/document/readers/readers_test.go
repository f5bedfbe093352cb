package readers_test

import (
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/internal/document/readers"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

func TestACharacterThatWasNotReadIsWrittenAsABoxAndDoubted(t *testing.T) {
	pages, err := pdfpage.Extract(t.Context(), specimen.CleanApartment().PDF())
	require.NoError(t, err)
	for _, page := range pages {
		for i, g := range page.Glyphs {
			if g.Char == '김' {
				page.Glyphs[i].Char, page.Glyphs[i].Unsure = utf8.RuneError, true
			}
		}
	}
	readings, _, _ := readers.Read(pages)
	reading := readings.Registries()[0]
	assert.Equal(t, "□가상", reading.Owners[0].Name)
	assert.NotEmpty(t, reading.Doubts)
}
