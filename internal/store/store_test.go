package store

import (
	"log/slog"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
)

var (
	quiet  = slog.New(slog.DiscardHandler)
	tenant = visitor("a")
	deed   = []job.Document{
		{Files: []job.File{{Name: "등기부.pdf", Content: []byte("%PDF secret words\x00\xff")}}},
		{Files: []job.File{{Name: "1.png", Content: []byte("first page")}, {Name: "empty.png"}}},
	}
)

// visitor has a quota of two, which all visitors share through their network.
func visitor(cookie string) account.Caller {
	who := account.NewVisitor(cookie, time.Now())
	who.Network, who.Owner.DailyQuota = "network:home", 2
	return who
}

// onBoth runs a test on each database. Calling open again is a second process on the same one.
func onBoth(t *testing.T, test func(t *testing.T, open func() *Store)) {
	for name, opener := range map[string]func(*testing.T) func() (*Store, error){
		"sqlite": func(t *testing.T) func() (*Store, error) {
			path := filepath.Join(t.TempDir(), "내 자료 #1 100%.db")
			return func() (*Store, error) { return OpenSQLite(t.Context(), path, ToServe, quiet) }
		},
		"postgres": func(t *testing.T) func() (*Store, error) {
			url := needs.Postgres(t)
			return func() (*Store, error) { return OpenPostgres(t.Context(), url, ToServe, quiet) }
		},
	} {
		t.Run(name, func(t *testing.T) {
			open := opener(t)
			test(t, func() *Store {
				s, err := open()
				require.NoError(t, err)
				t.Cleanup(func() { require.NoError(t, s.Close()) })
				return s
			})
		})
	}
}

func newJob(s *Store, who account.Caller, digest string) *job.Job {
	j := &job.Job{
		ID: uuid.Must(uuid.NewV7()).String(), OwnerID: who.Owner.ID, CredentialID: who.Credential.ID,
		Network: who.Network, FileName: "등기부.pdf", LandlordName: "김가나",
	}
	j.Open(job.Identity{Digests: []string{digest}}, s.Now())
	return j
}

func load(t *testing.T, s *Store, id string) *job.Job {
	t.Helper()
	j, err := s.Job(t.Context(), id)
	require.NoError(t, err)
	return j
}

func rowsIn(t *testing.T, s *Store, table string) (count int) {
	t.Helper()
	require.NoError(t, s.reader.QueryRow(`SELECT count(*) FROM `+table).Scan(&count))
	return count
}

func create(t *testing.T, s *Store, who account.Caller, digest string) string {
	t.Helper()
	j, err := s.Create(t.Context(), who, newJob(s, who, digest), deed)
	require.NoError(t, err)
	return j.ID
}

func finish(t *testing.T, s *Store, id string, phase job.Phase) *job.Job {
	t.Helper()
	j, _, err := s.Finish(t.Context(), id, job.Outcome{Phase: phase}, func(*HomeFile, *job.Job) error { return nil })
	require.NoError(t, err)
	return j
}

func used(t *testing.T, s *Store, subject string) int {
	t.Helper()
	count, err := s.QuotaUsed(t.Context(), subject)
	require.NoError(t, err)
	return count
}

func actions(t *testing.T, s *Store, id string) (trail []string) {
	t.Helper()
	records, err := s.AuditTrail(t.Context(), id, time.Time{})
	require.NoError(t, err)
	for _, record := range records {
		trail = append(trail, record.Actor+" "+record.Action)
	}
	return trail
}

func TestProcessesThatStartTogetherMigrateOnce(t *testing.T) {
	url := needs.Postgres(t)
	var secrets [6]string
	var starting sync.WaitGroup
	for i := range secrets {
		starting.Go(func() {
			s, err := OpenPostgres(t.Context(), url, ToServe, quiet)
			if assert.NoError(t, err) {
				defer s.Close()
				secrets[i], err = s.Secret(t.Context(), "shared")
				assert.NoError(t, err)
			}
		})
	}
	starting.Wait()
	for _, secret := range secrets {
		require.Equal(t, secrets[0], secret)
	}
}

func TestADatabaseFromANewerBuildIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "d.db")
	s, err := OpenSQLite(t.Context(), path, ToServe, quiet)
	require.NoError(t, err)
	_, err = s.writer.Exec(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, TRUE)`)
	require.NoError(t, err)
	require.NoError(t, s.Close())
	_, err = OpenSQLite(t.Context(), path, ToServe, quiet)
	require.ErrorContains(t, err, "run a newer deedcheck")
}
