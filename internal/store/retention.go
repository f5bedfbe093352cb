package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// fetchedDealsKept outlasts their expiry, so that they can stand in while the service is down. Imported deals stay.
const fetchedDealsKept = 90 * 24 * time.Hour

// Each of these takes a small batch of what is older than $1, so that jobs are never kept waiting for the writer.
const (
	isUnused = `NOT EXISTS (SELECT 1 FROM job_documents JOIN jobs ON jobs.id = job_id
		WHERE job_documents.document_id = documents.id AND ` + isRunning + `)`
	oldFiles = `SELECT DISTINCT document_id FROM files JOIN documents ON id = document_id
		WHERE content IS NOT NULL AND uploaded_at < $1 AND ` + isUnused + ` LIMIT 100`
	oldJobs = `SELECT id FROM jobs WHERE created_at < $1 AND NOT leased AND NOT (` + isRunning + `) LIMIT 100`

	// The outer test of the age is made again after a wait for the row's lock, and so spares an owner who is uploading.
	purgeOwners = `DELETE FROM owners WHERE seen_at < $1 AND NOT leased AND id IN (
		SELECT id FROM owners WHERE kind = 'anonymous' AND seen_at < $1 AND NOT leased
			AND NOT EXISTS (SELECT 1 FROM jobs WHERE owner_id = owners.id)
			AND NOT EXISTS (SELECT 1 FROM homes WHERE owner_id = owners.id)
			AND NOT EXISTS (SELECT 1 FROM documents WHERE owner_id = owners.id)
		LIMIT 100)`
	purgeShares      = `DELETE FROM shares WHERE expires_at < $1`
	purgeUnconfirmed = `DELETE FROM channels WHERE confirm_hash IS NOT NULL AND created_at < $1`
	purgeAudit       = `DELETE FROM audit WHERE at IN (SELECT at FROM audit WHERE at < $1 LIMIT 1000)`
	purgeDeliveries  = `DELETE FROM deliveries WHERE id IN (SELECT id FROM deliveries WHERE created_at < $1 LIMIT 1000)`
	purgeQuota       = `DELETE FROM quota_usage WHERE day < $1`
	purgeDeals       = `DELETE FROM deals WHERE (city, housing, kind, month, district) IN (
		SELECT city, housing, kind, month, district FROM deals WHERE district <> '' AND saved_at < $1 LIMIT 10)`
)

// Purge deletes what is past retention and returns how many rows that was. It leaves running jobs alone.
func (s *Store) Purge(ctx context.Context, keep Retention) (int64, error) {
	lag, err := s.clockLag(ctx)
	if err != nil {
		return 0, wrap(err, "check", "the clock")
	}
	now := s.Now().Add(-lag)
	reportsBefore := now.Add(-keep.Reports).UnixMilli()
	// Each of these can free what the next one deletes.
	s.prepareToErase(ctx)
	leases, leasesErr := s.purgeLeases(ctx, now.Add(-keep.Leases))
	jobs, jobsErr := s.purgeEach(ctx, oldJobs, reportsBefore, s.dropJob)
	files, filesErr := s.purgeEach(ctx, oldFiles, now.Add(-keep.Files).UnixMilli(), s.dropFiles)
	total := leases + jobs + files
	if err := errors.Join(leasesErr, jobsErr, filesErr); err != nil {
		return total, wrap(err, "purge", "old leases, jobs and files")
	}
	for _, purge := range []struct {
		statement string
		before    any
	}{
		{purgeOwners, reportsBefore},
		{purgeShares, now.UnixMilli()},
		{purgeUnconfirmed, now.Add(-account.ConfirmWithin).UnixMilli()},
		{purgeAudit, now.Add(-keep.Audit).UnixMicro()},
		{purgeDeliveries, now.Add(-keep.Audit).UnixMilli()},
		{purgeQuota, locale.Day(now).AddDays(-1).String()},
		{purgeDeals, now.Add(-fetchedDealsKept).UnixMilli()},
	} {
		rows, err := repeatUntilIdle(ctx, s.writer, purge.statement, purge.before)
		if err != nil {
			return total, wrap(err, "purge", "old rows")
		}
		total += rows
	}
	if total > 0 {
		s.scrub(ctx)
	}
	return total, nil
}

func (s *Store) purgeLeases(ctx context.Context, before time.Time) (total int64, err error) {
	for {
		old, err := collect(ctx, s.reader, s.scanLease, selectLease+`WHERE kept_from <= $1 LIMIT 100`,
			before.UnixMilli())
		if err != nil || len(old) == 0 {
			return total, err
		}
		for _, l := range old {
			if err := s.deleteLease(ctx, l, before.UnixMilli()); err != nil {
				return total, err
			}
			total++
		}
	}
}

// purgeEach drops what a query lists, each in a transaction of its own. With many files in one, the write-ahead
// log would grow by the size of them all.
func (s *Store) purgeEach(
	ctx context.Context, list string, before int64, drop func(context.Context, *sql.Tx, string) error,
) (total int64, err error) {
	for {
		old, err := collect(ctx, s.reader, scanText, list, before)
		if err != nil || len(old) == 0 {
			return total, err
		}
		for _, id := range old {
			if tight := s.prepareToErase(ctx); tight {
				_ = s.tryToScrub(ctx) // Purge tries again at its end.
			}
			if err := s.transact(ctx, func(tx *sql.Tx) error { return drop(ctx, tx, id) }); err != nil {
				return total, err
			}
			total++
		}
	}
}

func (s *Store) dropJob(ctx context.Context, tx *sql.Tx, id string) error {
	j, err := s.lockWithOwner(ctx, tx, id)
	// It may have gone or joined a lease since it was listed.
	if errors.Is(err, sql.ErrNoRows) || err == nil && j.Leased {
		return nil
	} else if err != nil {
		return err
	}
	freed, err := s.releaseDocuments(ctx, tx, id)
	if err = cmp.Or(err, setExtraBytes(ctx, tx, j, 0)); err == nil {
		err = execAll(ctx, tx, []string{`DELETE FROM jobs WHERE id = $1`, forgetDetail}, id)
	}
	if err != nil || j.Deleted {
		return err
	}
	if err := unsettleHome(ctx, tx, j.HomeID); err != nil {
		return err
	}
	return countJobs(ctx, tx, j.OwnerID, -1, -freed)
}

// dropFiles takes all of a document's at once, so that no job reads some of its pages.
func (s *Store) dropFiles(ctx context.Context, tx *sql.Tx, documentID string) error {
	var ownerID string
	var freed int64
	err := tx.QueryRowContext(ctx, s.locking(`SELECT owner_id, bytes FROM documents WHERE id = $1 AND `+isUnused),
		documentID).Scan(&ownerID, &freed)
	if errors.Is(err, sql.ErrNoRows) {
		return nil
	} else if err != nil {
		return err
	}
	err = execAll(ctx, tx, []string{
		`UPDATE files SET content = NULL WHERE document_id = $1`,
		`UPDATE documents SET bytes = 0, network = '' WHERE id = $1`,
	}, documentID)
	if err != nil {
		return err
	}
	return countJobs(ctx, tx, ownerID, 0, -freed)
}

func repeatUntilIdle(ctx context.Context, db *sql.DB, statement string, arg any) (total int64, err error) {
	for {
		result, err := db.ExecContext(ctx, statement, arg)
		if err != nil {
			return total, err
		}
		rows, err := result.RowsAffected()
		if err != nil || rows == 0 {
			return total, err
		}
		total += rows
	}
}

func (s *Store) insertErasedRun(ctx context.Context, tx *sql.Tx, jobID string) error {
	_, err := tx.ExecContext(ctx, `INSERT INTO erased_runs (job_id, erased_at) VALUES ($1, $2) ON CONFLICT DO NOTHING`,
		jobID, s.Now().UnixMilli())
	return err
}

// ErasedRuns returns up to limit jobs that were deleted before a time, and whose history may still be in Temporal.
func (s *Store) ErasedRuns(ctx context.Context, before time.Time, limit int) ([]string, error) {
	ids, err := collect(ctx, s.reader, scanText,
		`SELECT job_id FROM erased_runs WHERE erased_at <= $1 ORDER BY erased_at LIMIT $2`, before.UnixMilli(), limit)
	return ids, wrap(err, "list", "erased runs")
}

// CloseErasedRun notes that Temporal no longer has a deleted job's history.
func (s *Store) CloseErasedRun(ctx context.Context, jobID string) error {
	_, err := s.writer.ExecContext(ctx, `DELETE FROM erased_runs WHERE job_id = $1`, jobID)
	return wrap(err, "close the erased run of", jobID)
}
