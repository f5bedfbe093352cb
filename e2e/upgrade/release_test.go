// Package upgrade_test opens what each release stored with today's build. A folder of testdata holds one
// release's databases, and what that release's own API said of the jobs in them.
package upgrade_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/needs"
	"github.com/deedcheck/deedcheck/internal/specimen"
)

const (
	sqlite, postgres = "sqlite", "postgres"
	manifestFile     = "manifest.json"
	dumpFile         = "deedcheck.sql"

	jobs     = harness.Jobs
	listPath = "/api/deed/jobs?size=100"
	// forever keeps the recorded jobs from expiring, however much later the tests run.
	forever      = "876000h"
	strangerName = "남의이름"
)

// The jobs that each user has.
const (
	completed       = "completed"
	reanalyzed      = "reanalyzed"
	twoFiles        = "two files"
	scanned         = "scanned"
	failed          = "failed"
	empty           = "empty file"
	cancelled       = "cancelled"
	deleted         = "deleted"
	filesGone       = "files gone"
	twoFilesGone    = "two files gone"
	unreadFilesGone = "unread files gone"
	waiting         = "waiting"
	waitingChanged  = "waiting with changed options"
)

var (
	copyDay     = job.Day(specimen.ViewedAt).String()
	modestLease = harness.Fields{"deposit": "2억", "price": "10억", "asOf": copyDay}
)

// manifest is who used a release, and what it told them.
type manifest struct {
	Users      map[string]*user
	RevokedKey http.Header
	// Audit is the output of `deedcheck audit`.
	Audit string
}

type user struct {
	Header http.Header
	// Jobs has IDs by name, Answers has bodies by path, and Events has each ended job's by its ID.
	Jobs    map[string]string
	Answers map[string]json.RawMessage
	Events  map[string][]job.Event
}

func (u *user) at(t *testing.T, s *harness.Server) *harness.Caller {
	caller := harness.NewCaller(t, s.URL)
	for name := range u.Header {
		caller = caller.With(name, u.Header.Get(name))
	}
	return caller
}

// installation is a data folder, and a PostgreSQL database if it uses one.
type installation struct {
	data, databaseURL string
}

func newInstallation(t *testing.T, database string) installation {
	in := installation{data: t.TempDir()}
	if database == postgres {
		in.databaseURL = needs.Postgres(t)
	}
	return in
}

// restore puts a recorded release's data into a new installation.
func restore(t *testing.T, dir string) (in installation, m manifest) {
	in = newInstallation(t, filepath.Base(dir))
	files := []string{"temporal.db", "deedcheck.db"}
	if in.databaseURL != "" {
		files = files[:1]
		conn, err := pgx.Connect(t.Context(), in.databaseURL)
		require.NoError(t, err)
		defer conn.Close(t.Context())
		_, err = conn.Exec(t.Context(), string(expand(t, filepath.Join(dir, dumpFile))))
		require.NoError(t, err)
	}
	for _, name := range files {
		require.NoError(t, os.WriteFile(filepath.Join(in.data, name), expand(t, filepath.Join(dir, name)), 0o600))
	}
	require.NoError(t, json.Unmarshal(expand(t, filepath.Join(dir, manifestFile)), &m))
	return in, m
}

func (in installation) serve(t *testing.T, flags ...string) *harness.Server {
	return harness.ServeOn(t, in.data, slices.Concat([]string{
		"--database-url", in.databaseURL, "--daily-quota", "500", "--approval-timeout", forever,
		"--file-retention", forever, "--report-retention", forever, "--audit-retention", forever,
	}, flags)...)
}

// run runs a command that works on the database, and returns what it printed.
func (in installation) run(t *testing.T, args ...string) string {
	output, err := harness.Command(t, append(args, "--data", in.data, "--database-url", in.databaseURL)...).Output()
	require.NoError(t, err)
	return string(output)
}

func compress(t *testing.T, path string, content []byte) {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, err := packer.Write(content)
	require.NoError(t, err)
	require.NoError(t, packer.Close())
	require.NoError(t, os.WriteFile(path+".gz", packed.Bytes(), 0o644))
}

func expand(t *testing.T, path string) []byte {
	packed, err := os.ReadFile(path + ".gz")
	require.NoError(t, err)
	unpacker, err := gzip.NewReader(bytes.NewReader(packed))
	require.NoError(t, err)
	content, err := io.ReadAll(unpacker)
	require.NoError(t, err)
	return content
}
