package store

import (
	"context"
	"database/sql"
	"time"

	"github.com/deedcheck/deedcheck/internal/job"
)

// Retention is how long things are kept, counted from the upload or the action.
type Retention struct {
	Files, Reports, Audit time.Duration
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
	purgeJobs = `DELETE FROM jobs WHERE id IN (
		SELECT id FROM jobs WHERE created_at < $1 AND NOT (` + isRunning + `) LIMIT 100)`
	// A document is as old as its first job, so it is past the same limit when its last one goes.
	purgeDocuments = `DELETE FROM documents WHERE id IN (
		SELECT id FROM documents WHERE uploaded_at < $1 AND ` + hasNoJob + ` LIMIT 100)`
	// The outer test of the age is made again after a wait for the row's lock, and so spares an owner who is uploading.
	purgeOwners = `DELETE FROM owners WHERE seen_at < $1 AND id IN (
		SELECT id FROM owners WHERE kind = 'anonymous' AND seen_at < $1
			AND NOT EXISTS (SELECT 1 FROM jobs WHERE owner_id = owners.id)
			AND NOT EXISTS (SELECT 1 FROM documents WHERE owner_id = owners.id)
		LIMIT 100)`
	purgeAudit = `DELETE FROM audit WHERE at IN (SELECT at FROM audit WHERE at < $1 LIMIT 1000)`
	purgeQuota = `DELETE FROM quota_usage WHERE day < $1`
	purgeDeals = `DELETE FROM deals WHERE district <> '' AND saved_at < $1`
)

// Purge deletes what is past retention and returns how many rows that was. It leaves running jobs alone.
func (s *Store) Purge(ctx context.Context, keep Retention) (int64, error) {
	now := s.Now()
	reportsBefore := now.Add(-keep.Reports).UnixMilli()
	var total int64
	for _, purge := range []struct {
		statement string
		before    any
	}{
		{purgeFiles, now.Add(-keep.Files).UnixMilli()},
		{purgeJobs, reportsBefore},
		{purgeDocuments, reportsBefore},
		{purgeOwners, reportsBefore},
		{purgeAudit, now.Add(-keep.Audit).UnixMicro()},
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
