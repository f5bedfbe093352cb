package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"time"

	"github.com/jackc/pgx/v5"
)

const changeChannel = "deedcheck_jobs"

// Change tells that a job has a new event, after it was committed.
type Change struct {
	JobID string `json:"jobId"`
	// Events is how many the job has now.
	Events int  `json:"events"`
	Final  bool `json:"final"`
	// ByUpdate is set when the event tells of a change of options or of an approval that is under way.
	ByUpdate bool `json:"byUpdate,omitempty"`
}

// Watch calls wake, which must not block, for each change until ctx ends. On PostgreSQL it hears every
// process; on SQLite only this one. Changes are missed while the connection is down, so a watcher also polls.
func (s *Store) Watch(ctx context.Context, wake func(Change)) {
	s.watcher.Store(&wake)
	if s.postgres == nil {
		return
	}
	go s.noticeOutages(ctx)
	go func() {
		for {
			err := s.listen(ctx, wake)
			select {
			case <-ctx.Done():
				return
			case <-time.After(time.Second):
				s.log.Warn("listening for job changes again", "error", err)
			}
		}
	}()
}

func (s *Store) listen(ctx context.Context, wake func(Change)) error {
	conn, err := pgx.ConnectConfig(ctx, s.postgres)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	if _, err := conn.Exec(ctx, `LISTEN `+changeChannel); err != nil {
		return err
	}
	for {
		notice, err := conn.WaitForNotification(ctx)
		if err != nil {
			return err
		}
		var change Change
		if err := json.Unmarshal([]byte(notice.Payload), &change); err != nil {
			return err
		}
		wake(change)
	}
}

func (s *Store) notifyOnCommit(ctx context.Context, tx *sql.Tx, change Change) error {
	if s.postgres == nil {
		return nil
	}
	_, err := tx.ExecContext(ctx, `SELECT pg_notify($1, $2)`, changeChannel, asJSON{change})
	return err
}

func (s *Store) notifyInProcess(change Change) {
	if wake := s.watcher.Load(); wake != nil {
		(*wake)(change)
	}
}
