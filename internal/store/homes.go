package store

import (
	"context"

	"github.com/deedcheck/deedcheck/internal/job"
)

// SameHome returns the IDs of j and of its owner's other jobs on its home, or with sameCopy only of those on the same
// copy of the registry. A job that was never read has no home, and counts if it holds a file of theirs.
func (s *Store) SameHome(ctx context.Context, j *job.Job, sameCopy bool) ([]string, error) {
	ids, err := collect(ctx, s.reader, scanText, `
		WITH own AS (SELECT id, unique_number, viewed_at FROM jobs
			WHERE owner_id = $1 AND unique_number IN ($3, '') AND NOT deleted),
		named AS (SELECT id FROM own WHERE id = $2 OR unique_number <> '' AND (viewed_at = $4 OR NOT $5)),
		held AS (SELECT job_id, sha256 FROM own JOIN job_documents ON job_id = own.id JOIN files USING (document_id)
			WHERE sha256 <> '')
		SELECT id FROM named UNION
		SELECT id FROM own JOIN held ON job_id = id WHERE unique_number = ''
			AND sha256 IN (SELECT sha256 FROM held JOIN named ON id = job_id)`,
		j.OwnerID, j.ID, j.UniqueNumber, asJSON{j.ViewedAt}, sameCopy)
	return ids, wrap(err, "list the jobs on the home of", j.ID)
}
