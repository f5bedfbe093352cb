package store

import (
	"database/sql"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
)

func TestAWatcherHearsAChangeOnlyOnceItIsCommitted(t *testing.T) {
	onBoth(t, func(t *testing.T, open func() *Store) {
		watching, writing := open(), open()
		if watching.postgres == nil {
			writing = watching
		}
		heard := make(chan Change, 1000)
		watching.Watch(t.Context(), func(change Change) { heard <- change })
		// LISTEN begins in the background, so jobs end until one is heard.
		needs.Until(t, 10*time.Millisecond, func() bool {
			finish(t, writing, create(t, writing, tenant, uuid.NewString()), job.Failed)
			return len(heard) > 0
		})

		// A deferred constraint lets every statement succeed, and fails the commit itself.
		_, err := writing.writer.Exec(`CREATE TABLE veto (id TEXT REFERENCES jobs (id) DEFERRABLE INITIALLY DEFERRED)`)
		require.NoError(t, err)
		vetoed := create(t, writing, tenant, "vetoed")
		_, err = writing.change(t.Context(), vetoed, func(tx *sql.Tx, j *job.Job) error {
			j.Finish(job.Outcome{Phase: job.Cancelled}, time.Now())
			_, err := tx.Exec(`INSERT INTO veto VALUES ('no such job')`)
			require.NoError(t, err)
			return nil
		})
		require.Error(t, err)

		committed := finish(t, writing, create(t, writing, tenant, "committed"), job.Failed)
		for change := range heard {
			require.NotEqual(t, vetoed, change.JobID)
			if change.JobID == committed.ID {
				require.Equal(t, Change{JobID: committed.ID, Events: len(committed.Events), Final: true}, change)
				return
			}
		}
	})
}
