package store

import (
	"context"
	"database/sql"

	"github.com/deedcheck/deedcheck/internal/job"
)

func (s *Store) insertFiles(ctx context.Context, tx *sql.Tx, documentID string, files []job.File) error {
	for ordinal, file := range files {
		// An empty file is a job's failure to report, while NULL is one that is past retention.
		if file.Content == nil {
			file.Content = []byte{}
		}
		_, err := tx.ExecContext(ctx, `INSERT INTO files (document_id, ordinal, name, sha256, content)
			VALUES ($1, $2, $3, $4, $5)`, documentID, ordinal, s.sealed(file.Name), file.SHA256, s.sealed(file.Content))
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) scanFile(row scanner) (file job.File, err error) {
	err = row.Scan(s.sealed(&file.Name), &file.SHA256, s.sealed(&file.Content))
	return file, err
}

// Files returns a document's files in order; none once they are past retention.
func (s *Store) Files(ctx context.Context, documentID string) ([]job.File, error) {
	files, err := collect(ctx, s.reader, s.scanFile, `SELECT name, sha256, content FROM files
		WHERE document_id = $1 AND content IS NOT NULL ORDER BY ordinal`, documentID)
	return files, wrap(err, "load the files of document", documentID)
}

// File returns one of a job's files by its place among them, or ErrNotFound once it is past retention.
func (s *Store) File(ctx context.Context, jobID string, index int) (job.File, error) {
	file, err := s.scanFile(s.reader.QueryRowContext(ctx, `SELECT name, sha256, content
		FROM job_documents JOIN files USING (document_id)
		WHERE job_id = $1 AND job_documents.ordinal + files.ordinal = $2 AND content IS NOT NULL`, jobID, index))
	return file, wrap(err, "load a file of", jobID)
}

// ListFiles returns a job's files in order, without their content. A name and a hash outlive their file.
func (s *Store) ListFiles(ctx context.Context, jobID string) ([]job.File, error) {
	files, err := collect(ctx, s.reader, s.scanFile, `SELECT name, sha256, NULL
		FROM job_documents JOIN files USING (document_id)
		WHERE job_id = $1 ORDER BY job_documents.ordinal, files.ordinal`, jobID)
	return files, wrap(err, "list the files of", jobID)
}
