package store

import (
	"context"
	"database/sql"

	"github.com/deedcheck/deedcheck/internal/job"
)

// Reading is what one version of a reader made of a document.
type Reading struct {
	DocumentID    string
	Kind          string
	ReaderVersion int
	// Body is JSON.
	Body []byte
}

const (
	selectReading = `SELECT document_id, kind, reader_version, body FROM readings
		JOIN documents ON id = document_id `
	selectJobReadings = selectReading +
		`JOIN job_documents USING (document_id, reader_version) WHERE job_id = $1 ORDER BY ordinal`
)

func (s *Store) scanReading(row scanner) (r Reading, err error) {
	err = row.Scan(&r.DocumentID, &r.Kind, &r.ReaderVersion, s.sealed(&r.Body))
	return r, err
}

// Readings returns the readings that a job rests on, in upload order; none if it has not been read.
func (s *Store) Readings(ctx context.Context, jobID string) ([]Reading, error) {
	readings, err := collect(ctx, s.reader, s.scanReading, selectJobReadings, jobID)
	return readings, wrap(err, "load the readings of", jobID)
}

// NewestReading returns a document's reading by the latest reader, for whichever job that was, or ErrNotFound.
func (s *Store) NewestReading(ctx context.Context, documentID string) (Reading, error) {
	reading, err := s.scanReading(s.reader.QueryRowContext(ctx,
		selectReading+`WHERE document_id = $1 ORDER BY reader_version DESC LIMIT 1`, documentID))
	return reading, wrap(err, "load a reading of document", documentID)
}

// SaveReadings makes these the readings that a running job rests on, and puts it in any home that has one of the
// registries with those numbers, the main one's first. Then it lets edit change its row, in the same transaction. Other
// jobs on the same documents keep their readings, since their reports cite them.
func (s *Store) SaveReadings(
	ctx context.Context, jobID string, readings []Reading, numbers []string, edit func(*job.Job),
) error {
	_, err := s.changeInHome(ctx, jobID, func(tx *sql.Tx, j *job.Job) error {
		if j.Phase.Final() {
			return ErrFinal
		}
		if err := attach(ctx, tx, j, numbers); err != nil {
			return err
		}
		edit(j)
		// Taking the locks in their usual order keeps this from a deadlock with the deletion of another job.
		if _, err := s.lockDocuments(ctx, tx, jobID); err != nil {
			return err
		}
		for _, reading := range readings {
			if err := s.saveReading(ctx, tx, jobID, reading); err != nil {
				return err
			}
		}
		return nil
	})
	return wrap(err, "save the readings of", jobID)
}

func (s *Store) saveReading(ctx context.Context, tx *sql.Tx, jobID string, r Reading) error {
	_, err := tx.ExecContext(ctx, `INSERT INTO readings (document_id, reader_version, body) VALUES ($1, $2, $3)
		ON CONFLICT DO NOTHING`, r.DocumentID, r.ReaderVersion, s.sealed(r.Body))
	if err != nil {
		return err
	}
	if _, err := tx.ExecContext(ctx, `UPDATE documents SET kind = $2 WHERE id = $1`, r.DocumentID, r.Kind); err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, `UPDATE job_documents SET reader_version = $3 WHERE job_id = $1 AND document_id = $2`,
		jobID, r.DocumentID, r.ReaderVersion)
	return err
}
