package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// MostCounted is where the count of a filtered list stops, so that a page costs the same however many jobs match.
const MostCounted = 1000

// JobFilter picks among an owner's jobs. An empty field picks all.
type JobFilter struct {
	Reference, UniqueNumber, Verdict string
	Status                           job.Status
}

// Narrows reports whether the filter or the window's times leave any job out.
func (f JobFilter) Narrows(w Window) bool {
	return f != JobFilter{} || !w.From.IsZero() || !w.Before.IsZero()
}

// selectJobs names the index of the narrowest filter to SQLite, which has no statistics to choose it by.
func (s *Store) selectJobs(ownerID string, f JobFilter) selection {
	picked, index := selection{}.and("owner_id = ? AND NOT deleted", ownerID), "jobs_listed"
	for _, filter := range []struct{ column, value, index string }{
		{"status", string(f.Status), "jobs_by_status"},
		{"verdict", f.Verdict, "jobs_by_verdict"},
		{"unique_number", f.UniqueNumber, "jobs_by_home"},
		{"reference", f.Reference, "jobs_by_reference"},
	} {
		if filter.value != "" {
			// The second test is that of the partial indexes.
			picked, index = picked.and(filter.column+" = ? AND "+filter.column+" <> ''", filter.value), filter.index
		}
	}
	if s.postgres == nil {
		picked.hint = "INDEXED BY " + index + " "
	}
	return picked
}

// FindJobs returns part of an owner's jobs, and how many the filter and the window's times pick in all. With either,
// that count stops at MostCounted.
func (s *Store) FindJobs(ctx context.Context, ownerID string, f JobFilter, w Window) (Page[*job.Job], int, error) {
	if f.Verdict != "" && f.Status != "" && f.Status != job.StatusCompleted {
		// Only a completed job has a verdict, and finding that out would read them all.
		return Page[*job.Job]{}, 0, nil
	}
	picked := s.selectJobs(ownerID, f)
	listed := picked.within(w, "created_at", time.Time.UnixMilli)
	jobs, listErr := collect(ctx, s.reader, s.scanJob, selectJob+listed.newestFirst(w, "created_at"), listed.args...)

	var total int
	var err error
	if f.Narrows(w) {
		total, err = s.countUpToMost(ctx, "jobs", picked, w)
	} else {
		err = s.reader.QueryRowContext(ctx, `SELECT coalesce(sum(jobs), 0) FROM job_counts WHERE owner_id = $1`,
			ownerID).Scan(&total)
	}
	page := pageOf(jobs, w, func(j *job.Job) Cursor { return Cursor{j.CreatedAt.UnixMilli(), j.ID} })
	return page, total, wrap(errors.Join(listErr, err), "list jobs of", ownerID)
}

// countUpToMost counts the rows that are picked within a window's times, as far as MostCounted.
func (s *Store) countUpToMost(ctx context.Context, table string, picked selection, w Window) (total int, err error) {
	all := Window{From: w.From, Before: w.Before, Limit: MostCounted - 1}
	counted := picked.within(all, "created_at", time.Time.UnixMilli)
	err = s.reader.QueryRowContext(ctx, `SELECT count(*) FROM (SELECT 1 FROM `+table+` `+
		counted.newestFirst(all, "created_at")+`) AS counted`, counted.args...).Scan(&total)
	return total, err
}

// OwnJobs is FindJobs with no filter.
func (s *Store) OwnJobs(ctx context.Context, ownerID string, offset, limit int) ([]*job.Job, int, error) {
	page, total, err := s.FindJobs(ctx, ownerID, JobFilter{}, Window{Offset: offset, Limit: limit})
	return page.Rows, total, err
}

// Kin picks the jobs that are deleted together.
type Kin struct {
	OwnerID string
	// JobID is one of them, if any is named. The others are in the home, or on the registry, that is not empty.
	JobID, HomeID, UniqueNumber string
	// SameCopy narrows those on the registry to the copy that was issued at ViewedAt.
	SameCopy bool
	ViewedAt *time.Time
}

// KinOf returns their IDs. A job that was never read counts if it holds a file of theirs. A 발급용 copy prints only its
// day, so two of those are the same copy only if they share a file.
func (s *Store) KinOf(ctx context.Context, k Kin) ([]string, error) {
	timed := k.ViewedAt != nil && !k.ViewedAt.Equal(locale.Day(*k.ViewedAt).In(locale.Seoul))
	ids, err := collect(ctx, s.reader, scanText, `
		WITH own AS (SELECT id, unique_number, viewed_at FROM jobs
			WHERE owner_id = $1 AND unique_number IN ($3, '') AND NOT deleted),
		named AS (SELECT id FROM own WHERE id = $2 OR unique_number <> '' AND (viewed_at = $4 AND $7 OR NOT $5)
			UNION SELECT id FROM jobs WHERE home_id = $6 AND $6 <> ''),
		hashes AS (SELECT sha256 FROM named JOIN job_documents ON job_id = id JOIN files USING (document_id)
			WHERE sha256 <> '')
		SELECT id FROM named UNION
		SELECT id FROM own JOIN job_documents ON job_id = id JOIN files USING (document_id)
			WHERE (unique_number = '' OR viewed_at = $4) AND sha256 IN (SELECT sha256 FROM hashes)`,
		k.OwnerID, k.JobID, k.UniqueNumber, asJSON{k.ViewedAt}, k.SameCopy, k.HomeID, timed)
	return ids, wrap(err, "list the jobs to delete of", k.OwnerID)
}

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
		(SELECT count(*) FROM jobs` + atNetwork + `), coalesce(sum(bytes), 0) +
		(SELECT coalesce(sum(extra_bytes), 0) FROM jobs` + atNetwork + `) FROM documents` + atNetwork
)

// extraBytesOf returns by how much a job's report and readings exceed account.JobBytes. A long registry's are many
// times that.
func extraBytesOf(ctx context.Context, tx *sql.Tx, jobID string) (bytes int64, err error) {
	err = tx.QueryRowContext(ctx, `SELECT
		(SELECT coalesce(sum(octet_length(body)), 0) FROM artifacts WHERE job_id = $1) +
		(SELECT coalesce(sum(octet_length(body)), 0) FROM job_documents JOIN readings USING (document_id)
			WHERE job_id = $1)`, jobID).Scan(&bytes)
	return max(bytes-account.JobBytes, 0), err
}

// setExtraBytes has a job count for that much more than account.JobBytes.
func setExtraBytes(ctx context.Context, tx *sql.Tx, j *job.Job, bytes int64) error {
	var before int64
	err := tx.QueryRowContext(ctx, `SELECT extra_bytes FROM jobs WHERE id = $1`, j.ID).Scan(&before)
	if err != nil || before == bytes {
		return err
	}
	_, err = tx.ExecContext(ctx, `UPDATE jobs SET extra_bytes = $2 WHERE id = $1`, j.ID, bytes)
	return errors.Join(err, countJobs(ctx, tx, j.OwnerID, 0, bytes-before))
}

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
