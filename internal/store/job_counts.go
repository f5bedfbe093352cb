package store

import (
	"context"
	"database/sql"

	"github.com/deedcheck/deedcheck/internal/account"
)

// countJobs changes an owner's count of jobs, and of bytes in files. It is the last lock that a transaction takes.
func countJobs(ctx context.Context, tx *sql.Tx, ownerID string, jobs int, bytes int64) error {
	_, err := tx.ExecContext(ctx, `INSERT INTO job_counts (owner_id, jobs, bytes) VALUES ($1, $2, $3)`+addCounts,
		ownerID, jobs, bytes)
	return err
}

const (
	addCounts = ` ON CONFLICT (owner_id) DO UPDATE
		SET jobs = job_counts.jobs + excluded.jobs, bytes = job_counts.bytes + excluded.bytes`

	// Each of these gives the open jobs, all jobs and the bytes in files. The new job has its row but no count yet.
	isOpen     = `status IN ('PENDING', 'IN_PROGRESS')`
	ownerHolds = `SELECT (SELECT count(*) FROM jobs WHERE owner_id = $1 AND NOT deleted AND ` + isOpen + `),
		coalesce(sum(jobs), 0) + 1, coalesce(sum(bytes), 0) FROM job_counts WHERE owner_id = $1`
	atNetwork    = ` WHERE network = $1 AND network <> ''`
	networkHolds = `SELECT (SELECT count(*) FROM jobs` + atNetwork + ` AND ` + isOpen + `),
		(SELECT count(*) FROM jobs` + atNetwork + `), coalesce(sum(bytes), 0) FROM documents` + atNetwork
)

// checkBounds refuses a job that has just been inserted, and is about to add some bytes, if its owner or its address
// would have too much. It takes no lock, so on PostgreSQL requests that come together may each take the last place.
func checkBounds(ctx context.Context, tx *sql.Tx, who account.Caller, adding int64) error {
	if who.Bounds == (account.Bounds{}) {
		return nil
	}
	for _, holder := range [][2]string{{ownerHolds, who.Owner.ID}, {networkHolds, who.Network}} {
		var open, jobs int
		var bytes int64
		if err := tx.QueryRowContext(ctx, holder[0], holder[1]).Scan(&open, &jobs, &bytes); err != nil {
			return err
		}
		if most := who.Bounds.OpenJobs; most > 0 && open > most {
			return ErrTooManyOpen
		}
		if most := who.Bounds.StoredBytes; most > 0 && bytes+adding+int64(jobs)*account.JobBytes > most {
			return ErrTooMuchStored
		}
	}
	return nil
}
