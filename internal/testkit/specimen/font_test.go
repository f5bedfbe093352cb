package specimen_test

import (
	"bytes"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/testkit/needs"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

func TestAnEmbeddedFontMakesThePageLegible(t *testing.T) {
	font, err := specimen.LoadFont(specimen.NanumMyeongjo)
	if os.IsNotExist(err) {
		needs.Missing(t, "the font "+specimen.NanumMyeongjo)
	}
	require.NoError(t, err)
	data := specimen.File{Registries: []specimen.Registry{specimen.CleanApartment()}, Font: font}.PDF()
	for _, command := range [][]string{
		// The title.
		{"pdftoppm", "-r", "200", "-gray", "-singlefile", "-x", "480", "-y", "180", "-W", "900", "-H", "70", "-"},
		{"tesseract", "stdin", "stdout", "-l", "kor", "--psm", "7"},
	} {
		step := exec.Command(needs.Program(t, command[0]), command[1:]...)
		step.Stdin = bytes.NewReader(data)
		data, err = step.Output()
		require.NoError(t, err)
	}
	assert.Contains(t, strings.ReplaceAll(string(data), " ", ""), "증명서")
}
