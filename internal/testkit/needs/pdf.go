package needs

import (
	"bytes"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// KoreanFont returns the path of Debian's Nanum Gothic.
func KoreanFont(t testing.TB) string {
	t.Helper()
	const path = "/usr/share/fonts/truetype/nanum/NanumGothic.ttf"
	if _, err := os.Stat(path); err != nil {
		Missing(t, "fonts-nanum")
	}
	return path
}

// PDFText returns what Poppler reads in a PDF, with one space between words.
func PDFText(t testing.TB, content []byte) string {
	t.Helper()
	command := exec.Command(Program(t, "pdftotext"), "-raw", "-", "-")
	command.Stdin = bytes.NewReader(content)
	text, err := command.Output()
	require.NoError(t, err)
	return strings.Join(strings.Fields(string(text)), " ")
}
