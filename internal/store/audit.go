package store

import (
	"cmp"
	"context"
	"database/sql"
	"time"

	"github.com/deedcheck/deedcheck/internal/job"
)

// AuditRecord says who did what to a job. The actor is a credential's ID, "operator" or "system".
type AuditRecord struct {
	At     time.Time `json:"at"`
	JobID  string    `json:"jobId"`
	Actor  string    `json:"actor"`
	Action string    `json:"action"`
}

// audit records an action in the action's own transaction, so it is recorded once or not at all.
// The savepoint keeps a failed record from failing the action.
func (s *Store) audit(ctx context.Context, tx *sql.Tx, j *job.Job, by job.Actor, action string) error {
	actor := string(cmp.Or(by, job.BySystem))
	if by == job.ByCaller {
		actor = j.CredentialID
	}
	if _, err := tx.ExecContext(ctx, `SAVEPOINT audit`); err != nil {
		return err
	}
	// Microseconds keep two actions of one transaction in order.
	_, err := tx.ExecContext(ctx, `INSERT INTO audit (at, job_id, actor, action) VALUES ($1, $2, $3, $4)`,
		s.Now().UnixMicro(), j.ID, actor, action)
	if err != nil {
		s.log.Error("audit record lost", "job", j.ID, "actor", actor, "action", action, "error", err)
		_, err = tx.ExecContext(ctx, `ROLLBACK TO SAVEPOINT audit`)
	}
	return err
}

// AuditTrail returns the records since a time, oldest first: one job's, or all if id is empty.
func (s *Store) AuditTrail(ctx context.Context, id string, since time.Time) ([]AuditRecord, error) {
	records, err := collect(ctx, s.reader, func(row scanner) (record AuditRecord, err error) {
		var at int64
		err = row.Scan(&at, &record.JobID, &record.Actor, &record.Action)
		record.At = time.UnixMicro(at)
		return record, err
	}, `SELECT at, job_id, actor, action FROM audit WHERE at >= $1 AND (job_id = $2 OR $2 = '') ORDER BY at`,
		since.UnixMicro(), id)
	return records, wrap(err, "read the audit trail of", cmp.Or(id, "all jobs"))
}
