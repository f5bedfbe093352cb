package store

import (
	"context"
	"database/sql"
	"encoding/json"

	"github.com/deedcheck/deedcheck/internal/job"
)

// Artifact is something that an activity makes and a later one, or the caller, reads.
type Artifact string

// The artifacts.
const (
	Market     Artifact = "market"
	Assessment Artifact = "assessment"
	Answer     Artifact = "answer"
	Report     Artifact = "report"
	Changes    Artifact = "changes"
)

// Save stores value as JSON for a job that has not ended. If edit is not nil, it changes the job's
// row in the same transaction.
func (s *Store) Save(ctx context.Context, id string, kind Artifact, value any, edit func(*job.Job)) error {
	_, err := s.changeRunning(ctx, id, func(tx *sql.Tx, j *job.Job) error {
		if edit != nil {
			edit(j)
		}
		return s.saveArtifact(ctx, tx, id, kind, value)
	})
	return wrap(err, "save "+string(kind)+" of", id)
}

func (s *Store) saveArtifact(ctx context.Context, tx *sql.Tx, id string, kind Artifact, value any) error {
	body, err := json.Marshal(value)
	if err == nil {
		_, err = tx.ExecContext(ctx, `INSERT INTO artifacts (job_id, kind, body) VALUES ($1, $2, $3)
			ON CONFLICT (job_id, kind) DO UPDATE SET body = excluded.body`, id, kind, s.sealed(body))
	}
	return err
}

// Load decodes a job's artifact into value, or gives ErrNotFound.
func (s *Store) Load(ctx context.Context, id string, kind Artifact, value any) error {
	var body []byte
	err := s.reader.QueryRowContext(ctx, `SELECT body FROM artifacts WHERE job_id = $1 AND kind = $2`,
		id, kind).Scan(s.sealed(&body))
	if err == nil {
		err = json.Unmarshal(body, value)
	}
	return wrap(err, "load "+string(kind)+" of", id)
}

// deleteAssessment is for a job that has ended: if it has a report, the assessment is in it.
func deleteAssessment(ctx context.Context, tx *sql.Tx, j *job.Job) error {
	_, err := tx.ExecContext(ctx, `DELETE FROM artifacts WHERE job_id = $1 AND kind = $2`, j.ID, Assessment)
	return err
}
