// Package needs finds what a test requires from outside the repository. Without it the test is
// skipped by name, except in CI, where a skip would hide a broken install.
package needs

import (
	"bytes"
	"context"
	"crypto/rand"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"
)

// Program returns the path of a program on PATH.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(t, name+" on PATH")
	}
	return path
}

// Shared returns the path of a file or folder in the reference material beside the checkout.
func Shared(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join(Root(t), "..", "shared", name)
	if _, err := os.Stat(path); err != nil {
		Missing(t, "../shared/"+name)
	}
	return path
}

// Missing ends a test that lacks what.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf("CI must provide %s", what)
	}
	t.Skipf("needs %s", what)
}

// Root returns the top folder of the checkout.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	t.Fatal("no go.mod above the test's folder")
	return ""
}

// Until asks at an interval until something that has no event to wait on is so. Unlike require.Eventually it asks on
// the test's own goroutine, so the question may use require.
func Until(t testing.TB, every time.Duration, done func() bool) {
	t.Helper()
	limit := 5 * time.Minute
	if _, isBenchmark := t.(*testing.B); isBenchmark {
		limit = 30 * time.Minute
	}
	for start := time.Now(); !done(); time.Sleep(every) {
		if time.Since(start) > limit {
			t.Fatal("gave up waiting")
		}
	}
}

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

const postgresVariable = "DEEDCHECK_TEST_DATABASE_URL"

// Postgres returns the URL of a new, empty database, which is dropped when the test ends.
func Postgres(t testing.TB) string {
	t.Helper()
	server := os.Getenv(postgresVariable)
	if server == "" {
		Missing(t, "a PostgreSQL server in "+postgresVariable)
	}
	run := func(statement string) {
		conn, err := pgx.Connect(context.Background(), server)
		require.NoError(t, err)
		defer conn.Close(context.Background())
		_, err = conn.Exec(context.Background(), statement)
		require.NoError(t, err)
	}
	name := "test_" + strings.ToLower(rand.Text())
	run("CREATE DATABASE " + name)
	t.Cleanup(func() { run("DROP DATABASE " + name + " WITH (FORCE)") })

	database, err := url.Parse(server)
	require.NoError(t, err)
	database.Path = name
	return database.String()
}
