// Package upgrade_test opens what each release stored with today's build. A folder of testdata holds one
// release's databases, and what that release's own API said of the jobs in them.
package upgrade_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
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

	site, mailbox  = "https://deedcheck.example", "tenant@example.com"
	operatorSecret = "whsec_b3BlcmF0b3I="
	priceQuestion  = `{"address":"서울 강서구 가상동 27-4","housing":"villa","area":42.6,"asOf":"2026-09-14"}`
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
	firstCopy       = "first copy"
	newerCopy       = "newer copy"
	priced          = "priced, with a ledger"
)

var (
	copyDay     = locale.Day(specimen.ViewedAt).String()
	modestLease = harness.Fields{"deposit": "2억", "price": "10억", "asOf": copyDay}
)

// manifest is who used a release, and what it told them.
type manifest struct {
	Users      map[string]*user
	RevokedKey http.Header
	// Audit is the output of `deedcheck audit`.
	Audit string

	// The rest is empty for version 1, which had none of it.
	EncryptionKeys json.RawMessage `json:",omitempty"`
	ReadOnlyKey    http.Header
	// WebhookSecrets are the organisation's, both of which sign.
	WebhookSecrets []string
	// Undelivered is a job of the organisation's whose end neither its webhook nor the operator's has taken.
	Undelivered string
	// Estimate is what `deedcheck prices estimate` answered to priceQuestion.
	Estimate string
}

type user struct {
	Header http.Header
	// Jobs has IDs by name, Answers has bodies by path, and Events has each ended job's by its ID.
	Jobs    map[string]string
	Answers map[string]json.RawMessage
	Events  map[string][]job.Event
	// Lease is an ID, and the others are tokens. They are empty for version 1.
	Lease, Share, Feed, RecoveryLink string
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
	// keys is the file of encryption keys, if there is one.
	keys string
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
		in.exec(t, string(expand(t, filepath.Join(dir, dumpFile))))
	}
	for _, name := range files {
		require.NoError(t, os.WriteFile(filepath.Join(in.data, name), expand(t, filepath.Join(dir, name)), 0o600))
	}
	require.NoError(t, json.Unmarshal(expand(t, filepath.Join(dir, manifestFile)), &m))
	if m.EncryptionKeys != nil {
		in.keys = filepath.Join(t.TempDir(), "keys.json")
		require.NoError(t, os.WriteFile(in.keys, m.EncryptionKeys, 0o600))
	}
	if m.Users["cookie"].Share != "" {
		// No flag makes a share last longer than 30 days.
		in.exec(t, fmt.Sprint("UPDATE shares SET expires_at = ", time.Now().Add(time.Hour).UnixMilli()))
	}
	return in, m
}

// exec runs SQL on a database that no server has open.
func (in installation) exec(t *testing.T, statements string) {
	if in.databaseURL == "" {
		db := harness.OpenSQLite(t, filepath.Join(in.data, "deedcheck.db"))
		_, err := db.Exec(statements)
		require.NoError(t, errors.Join(err, db.Close()))
		return
	}
	conn, err := pgx.Connect(t.Context(), in.databaseURL)
	require.NoError(t, err)
	defer conn.Close(t.Context())
	_, err = conn.Exec(t.Context(), statements)
	require.NoError(t, err)
}

func (in installation) serve(t *testing.T, flags ...string) *harness.Server {
	return harness.ServeOn(t, in.data, slices.Concat([]string{
		"--database-url", in.databaseURL, "--daily-quota", "500", "--approval-timeout", forever,
		"--file-retention", forever, "--report-retention", forever, "--audit-retention", forever,
		"--lease-retention", forever, "--public-url", site, "--reminder-hours", "0-24",
	}, in.keyFlag(), flags)...)
}

func (in installation) keyFlag() []string {
	if in.keys == "" {
		return nil
	}
	return []string{"--encryption-keys", in.keys}
}

// run runs a command that works on the database, and returns what it printed. One that reads gets priceQuestion.
func (in installation) run(t *testing.T, args ...string) string {
	command := harness.Command(t,
		slices.Concat(args, []string{"--data", in.data, "--database-url", in.databaseURL}, in.keyFlag())...)
	command.Stdin = strings.NewReader(priceQuestion)
	output, err := command.Output()
	require.NoError(t, err, args)
	return strings.TrimSpace(string(output))
}

// organisationOf returns the ID in a key.
func organisationOf(key http.Header) string { return strings.Split(key.Get("Authorization"), "_")[1] }

// pricedUpload sends a villa and its ledger, as a request that may be repeated.
func pricedUpload(caller *harness.Caller, files ...job.File) harness.Answer {
	return caller.With("Idempotency-Key", "once").Upload(harness.Fields{
		"deposit": "1억", "asOf": copyDay, "reference": "loan-1", "taxes": "[]", "conditions": "을구 1",
		"raises": `[{"amount":"1000만","fixedDate":"none"}]`,
	}, files...)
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
