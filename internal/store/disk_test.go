package store

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/store/keyring"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
)

func onDisk(t *testing.T, path string) (all string) {
	for _, suffix := range []string{"", "-wal"} {
		content, err := os.ReadFile(path + suffix)
		require.NoError(t, err)
		all += string(content)
	}
	return all
}

func TestADeleteDuringABackupWarnsLetsWritesGoOnAndErasesAfterIt(t *testing.T) {
	path := filepath.Join(t.TempDir(), "d.db")
	var log strings.Builder
	s, err := OpenSQLite(t.Context(), path, ToServe, slog.New(slog.NewTextHandler(&log, nil)))
	require.NoError(t, err)
	defer s.Close()
	s.scrub(t.Context())
	id := create(t, s, tenant, "1")
	backup, err := s.reader.BeginTx(t.Context(), &sql.TxOptions{ReadOnly: true})
	require.NoError(t, err)
	require.NoError(t, backup.QueryRow(`SELECT count(*) FROM files`).Scan(new(int)))

	// A checkpoint that waited for the backup as long as a write would wait would outlast this.
	brief, cancel := context.WithTimeout(t.Context(), 8*time.Second)
	defer cancel()
	require.NoError(t, s.Delete(brief, id, job.ByCaller))
	_, err = s.Create(brief, tenant, newJob(s, tenant, "2"), []job.Document{{Files: []job.File{{}}}})
	require.NoError(t, err)
	require.Contains(t, log.String(), "such as a backup")
	require.Positive(t, s.ErasureDelay())

	require.NoError(t, backup.Rollback())
	needs.Until(t, 20*time.Millisecond, func() bool { return s.ErasureDelay() == 0 })
	require.NotContains(t, onDisk(t, path), "secret words")
}

func TestEncryptingOutwaitsAPassingReader(t *testing.T) {
	path, keyFile := filepath.Join(t.TempDir(), "d.db"), filepath.Join(t.TempDir(), "keys.json")
	s, err := OpenSQLite(t.Context(), path, ToServe, quiet)
	require.NoError(t, err)
	defer s.Close()
	s.scrub(t.Context())
	create(t, s, tenant, "1")
	_, err = keyring.AddKey(keyFile)
	require.NoError(t, err)
	keys, err := keyring.Load(keyFile)
	require.NoError(t, err)
	require.NoError(t, errors.Join(s.UseKeys(t.Context(), keys), s.AdoptKey(t.Context())))
	reader, err := s.reader.BeginTx(t.Context(), &sql.TxOptions{ReadOnly: true})
	require.NoError(t, err)
	require.NoError(t, reader.QueryRow(`SELECT count(*) FROM files`).Scan(new(int)))

	ended := make(chan error, 1)
	go func() { _, err := s.Encrypt(t.Context()); ended <- err }()
	needs.Until(t, 20*time.Millisecond, func() bool { return s.ErasureDelay() > 0 })
	require.NoError(t, reader.Rollback())
	require.NoError(t, <-ended)
	require.NotContains(t, onDisk(t, path), "secret words")
}

func TestAnOldFileBecomesPrivateAndGivesFreedSpaceBack(t *testing.T) {
	path := filepath.Join(t.TempDir(), "d.db")
	s, err := OpenSQLite(t.Context(), path, ToServe, quiet)
	require.NoError(t, err)
	large := []job.Document{{Files: []job.File{{Content: bytes.Repeat([]byte("secret words"), 500_000)}}}}
	j, err := s.Create(t.Context(), tenant, newJob(s, tenant, "1"), large)
	require.NoError(t, err)
	_, err = s.writer.Exec(`PRAGMA auto_vacuum = none; VACUUM`)
	require.NoError(t, errors.Join(err, s.Close(), os.Chmod(path, 0o644)))

	s, err = OpenSQLite(t.Context(), path, ToServe, quiet)
	require.NoError(t, err)
	defer s.Close()
	require.NoError(t, s.Delete(t.Context(), j.ID, job.ByCaller))
	assert.Less(t, len(onDisk(t, path)), 1_000_000)
	for _, suffix := range []string{"", "-wal", "-shm"} {
		info, err := os.Stat(path + suffix)
		require.NoError(t, err)
		assert.True(t, info.Mode().Perm() == 0o600 || runtime.GOOS == "windows", "%s is %s", suffix, info.Mode())
	}
}
