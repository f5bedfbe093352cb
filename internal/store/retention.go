package store

import (
	"context"
	"database/sql"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/job"
)

// Retention is how long things are kept, counted from the upload or the action, and for a lease from its end.
type Retention struct {
	Files, Reports, Audit, Leases time.Duration
}

// fetchedDealsKept outlasts their expiry, so that they can stand in while the service is down. Imported deals stay.
const fetchedDealsKept = 90 * 24 * time.Hour

// Each of these deletes a small batch of what is older than $1, so that jobs are never kept waiting for the writer.
const (
	purgeFiles = `UPDATE files SET content = NULL WHERE content IS NOT NULL AND document_id IN (
		SELECT document_id FROM files JOIN documents ON id = document_id
		WHERE content IS NOT NULL AND uploaded_at < $1 AND NOT EXISTS (
			SELECT 1 FROM job_documents JOIN jobs ON jobs.id = job_id
			WHERE job_documents.document_id = documents.id AND ` + isRunning + `)
		LIMIT 100)`
	// The outer test of the age is made again after a wait for the row's lock, and so spares an owner who is uploading.
	purgeOwners = `DELETE FROM owners WHERE seen_at < $1 AND NOT leased AND id IN (
		SELECT id FROM owners WHERE kind = 'anonymous' AND seen_at < $1 AND NOT leased
			AND NOT EXISTS (SELECT 1 FROM jobs WHERE owner_id = owners.id)
			AND NOT EXISTS (SELECT 1 FROM documents WHERE owner_id = owners.id)
		LIMIT 100)`
	purgeShares      = `DELETE FROM shares WHERE expires_at < $1`
	purgeUnconfirmed = `DELETE FROM channels WHERE confirm_hash IS NOT NULL AND created_at < $1`
	purgeAudit       = `DELETE FROM audit WHERE at IN (SELECT at FROM audit WHERE at < $1 LIMIT 1000)`
	purgeDeliveries  = `DELETE FROM deliveries WHERE id IN (SELECT id FROM deliveries WHERE created_at < $1 LIMIT 1000)`
	purgeQuota       = `DELETE FROM quota_usage WHERE day < $1`
	purgeDeals       = `DELETE FROM deals WHERE district <> '' AND saved_at < $1`
)

// Purge deletes what is past retention and returns how many rows that was. It leaves running jobs alone.
func (s *Store) Purge(ctx context.Context, keep Retention) (int64, error) {
	now := s.Now()
	reportsBefore := now.Add(-keep.Reports).UnixMilli()
	// Each of these can free what the next one deletes.
	leases, leasesErr := s.purgeLeases(ctx, now.Add(-keep.Leases))
	jobs, jobsErr := s.purgeJobs(ctx, reportsBefore)
	total := leases + jobs
	if err := errors.Join(leasesErr, jobsErr); err != nil {
		return total, wrap(err, "purge", "old leases and jobs")
	}
	for _, purge := range []struct {
		statement string
		before    any
	}{
		{purgeFiles, now.Add(-keep.Files).UnixMilli()},
		{purgeOwners, reportsBefore},
		{purgeShares, now.UnixMilli()},
		{purgeUnconfirmed, now.Add(-account.ConfirmWithin).UnixMilli()},
		{purgeAudit, now.Add(-keep.Audit).UnixMicro()},
		{purgeDeliveries, now.Add(-keep.Audit).UnixMilli()},
		{purgeQuota, job.Day(now).AddDays(-1).String()},
		{purgeDeals, now.Add(-fetchedDealsKept).UnixMilli()},
	} {
		rows, err := repeatUntilIdle(ctx, s.writer, purge.statement, purge.before)
		if err != nil {
			return total, wrap(err, "purge", "old rows")
		}
		total += rows
	}
	if total > 0 {
		s.truncateLog(ctx)
	}
	return total, nil
}

func (s *Store) purgeLeases(ctx context.Context, before time.Time) (total int64, err error) {
	for {
		old, err := collect(ctx, s.reader, scanLease, selectLease+`WHERE kept_from <= $1 LIMIT 100`, before.UnixMilli())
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

func (s *Store) purgeJobs(ctx context.Context, before int64) (total int64, err error) {
	for {
		old, err := collect(ctx, s.reader, scanText,
			`SELECT id FROM jobs WHERE created_at < $1 AND NOT leased AND NOT (`+isRunning+`) LIMIT 100`, before)
		if err != nil || len(old) == 0 {
			return total, err
		}
		if err := s.transact(ctx, func(tx *sql.Tx) error { return s.dropJobs(ctx, tx, old) }); err != nil {
			return total, err
		}
		total += int64(len(old))
	}
}

func (s *Store) dropJobs(ctx context.Context, tx *sql.Tx, ids []string) error {
	dropped := map[string]int{}
	for _, id := range ids {
		j, err := s.lockJob(ctx, tx, id)
		// It may have gone or joined a lease since it was listed.
		if errors.Is(err, sql.ErrNoRows) || err == nil && j.Leased {
			continue
		}
		if err == nil {
			err = s.releaseDocuments(ctx, tx, id)
		}
		if err == nil {
			err = execAll(ctx, tx, []string{`DELETE FROM jobs WHERE id = $1`, forgetDetail}, id)
		}
		if err != nil {
			return err
		}
		if !j.Deleted {
			dropped[j.OwnerID]++
		}
	}
	for _, ownerID := range slices.Sorted(maps.Keys(dropped)) {
		if err := countJobs(ctx, tx, ownerID, -dropped[ownerID]); err != nil {
			return err
		}
	}
	return nil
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

// truncateLog empties SQLite's write-ahead log, which would keep a copy of erased content.
func (s *Store) truncateLog(ctx context.Context) {
	if s.postgres != nil {
		return
	}
	if _, err := s.writer.ExecContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`); err != nil {
		s.log.Warn("erased content stays in the write-ahead log for now", "error", err)
	}
}
