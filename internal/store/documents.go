package store

import (
	"context"
	"database/sql"
	"errors"

	"github.com/google/uuid"

	"github.com/deedcheck/deedcheck/internal/job"
)

// Document is a stored document, as one job has it.
type Document struct {
	ID string
	// FileIndex is the place of its first file among the job's files.
	FileIndex int
	Digest    string
	// Pictures are the places, among its own files, of those known to be pictures.
	Pictures []int
}

// Documents returns a job's documents in upload order, or ErrNotFound if it has been deleted.
func (s *Store) Documents(ctx context.Context, jobID string) ([]Document, error) {
	documents, err := collect(ctx, s.reader, func(row scanner) (d Document, err error) {
		err = row.Scan(&d.ID, &d.FileIndex, &d.Digest, asJSON{&d.Pictures})
		return d, err
	}, `SELECT id, ordinal, digest, pictures FROM job_documents JOIN documents ON id = document_id
		WHERE job_id = $1 ORDER BY ordinal`, jobID)
	if err == nil && len(documents) == 0 {
		err = ErrNotFound
	}
	return documents, wrap(err, "list the documents of", jobID)
}

func (s *Store) insertDocuments(ctx context.Context, tx *sql.Tx, j *job.Job, documents []job.Document) error {
	fileIndex := 0
	for _, d := range documents {
		id := uuid.NewString()
		_, err := tx.ExecContext(ctx, `INSERT INTO documents
			(id, owner_id, kind, digest, uploaded_at, bytes, network, pictures)
			VALUES ($1, $2, '', $3, $4, $5, $6, $7)`,
			id, j.OwnerID, d.Digest, j.CreatedAt.UnixMilli(), d.Bytes(), j.Network, asJSON{d.Pictures})
		if err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, `INSERT INTO job_documents (job_id, ordinal, document_id) VALUES ($1, $2, $3)`,
			j.ID, fileIndex, id)
		if err != nil {
			return err
		}
		if err := s.insertFiles(ctx, tx, id, d.Files); err != nil {
			return err
		}
		fileIndex += len(d.Files)
	}
	return nil
}

// lockDocuments makes jobs that share a document take turns in adding and dropping their claim to it.
// Otherwise two that are deleted together would each leave it for the other.
func (s *Store) lockDocuments(ctx context.Context, tx *sql.Tx, jobID string) ([]string, error) {
	return collect(ctx, tx, scanText, s.locking(`SELECT id FROM documents
		WHERE id IN (SELECT document_id FROM job_documents WHERE job_id = $1) ORDER BY id`), jobID)
}

// shareDocuments gives ErrNotFound if the source has just been deleted.
func (s *Store) shareDocuments(ctx context.Context, tx *sql.Tx, sourceID, jobID string) error {
	if _, err := s.lockDocuments(ctx, tx, sourceID); err != nil {
		return err
	}
	shared, err := collect(ctx, tx, scanText, `INSERT INTO job_documents (job_id, ordinal, document_id, reader_version)
		SELECT $1, ordinal, document_id, reader_version FROM job_documents WHERE job_id = $2
		RETURNING document_id`, jobID, sourceID)
	if err == nil && len(shared) == 0 {
		return ErrNotFound
	}
	return err
}

// hasNoJob is a condition on documents.
const hasNoJob = `NOT EXISTS (SELECT 1 FROM job_documents WHERE document_id = documents.id)`

// releaseDocuments takes a job's documents from it, erases those that no other job has, and returns their bytes.
func (s *Store) releaseDocuments(ctx context.Context, tx *sql.Tx, jobID string) (freed int64, err error) {
	ids, err := s.lockDocuments(ctx, tx, jobID)
	if err != nil {
		return 0, err
	}
	if _, err := tx.ExecContext(ctx, `DELETE FROM job_documents WHERE job_id = $1`, jobID); err != nil {
		return 0, err
	}
	for _, id := range ids {
		var bytes int64
		err := tx.QueryRowContext(ctx, `DELETE FROM documents WHERE id = $1 AND `+hasNoJob+` RETURNING bytes`,
			id).Scan(&bytes)
		if err != nil && !errors.Is(err, sql.ErrNoRows) {
			return 0, err
		}
		freed += bytes
	}
	return freed, nil
}
