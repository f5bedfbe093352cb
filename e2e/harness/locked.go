package harness

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/testkit/needs"
)

// Locked returns a PDF encrypted with a password.
func Locked(t testing.TB, pdf []byte, password string) []byte {
	plain := filepath.Join(t.TempDir(), "plain.pdf")
	require.NoError(t, os.WriteFile(plain, pdf, 0o600))
	locked, err := exec.Command(needs.Program(t, "qpdf"), "--encrypt", password, "owner", "256", "--", plain, "-").
		Output()
	require.NoError(t, err)
	return locked
}
