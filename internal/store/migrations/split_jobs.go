package migrations

import (
	"bytes"
	"context"
	"crypto/sha256"
	"database/sql"
	_ "embed" // for splitJobsTables
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

//go:embed split_jobs.sql
var splitJobsTables string

const splitJobsLeftovers = `
	DROP TABLE job_files;
	DELETE FROM artifacts WHERE kind = 'readings';
	ALTER TABLE jobs DROP COLUMN daily_quota;
	ALTER TABLE jobs DROP COLUMN digest;
	ALTER TABLE jobs DROP COLUMN files_kept;`

// splitJobs is migration 2, which takes owners and documents out of the jobs table.
func splitJobs(ctx context.Context, tx *sql.Tx) error {
	if _, err := tx.ExecContext(ctx, splitJobsTables); err != nil {
		return err
	}
	// One job at a time, so that memory holds no more than an upload.
	var j oldJob
	for {
		err := tx.QueryRowContext(ctx, `SELECT id, owner_id, digest, created_at FROM jobs
			WHERE id > $1 AND NOT deleted ORDER BY id LIMIT 1`, j.id).Scan(&j.id, &j.owner, &j.digest, &j.uploadedAt)
		if errors.Is(err, sql.ErrNoRows) {
			_, err = tx.ExecContext(ctx, splitJobsLeftovers)
			return err
		}
		if err == nil {
			err = j.moveDocuments(ctx, tx)
		}
		if err != nil {
			return fmt.Errorf("move the documents of job %s: %w", j.id, err)
		}
	}
}

type oldJob struct {
	id, owner, digest string
	uploadedAt        int64
}

type oldFile struct {
	ordinal int
	sha256  string
	isImage bool
}

type newDocument struct {
	files    []oldFile
	readings []string
}

func (j oldJob) moveDocuments(ctx context.Context, tx *sql.Tx) error {
	files, err := j.loadFiles(ctx, tx)
	if err != nil {
		return err
	}
	// Documents go by the ordinal of their first file. There is one even if nothing of it is left.
	documents := map[int]newDocument{0: {}}
	first := 0
	for i, file := range files {
		if i > 0 && (!file.isImage || !files[i-1].isImage) {
			first = file.ordinal
		}
		documents[first] = newDocument{files: append(documents[first].files, file)}
	}
	if err := j.addReadings(ctx, tx, documents); err != nil {
		return err
	}
	for ordinal, document := range documents {
		if err := j.insert(ctx, tx, ordinal, document); err != nil {
			return err
		}
	}
	return nil
}

// loadFiles also sets the time of the upload, which for a reanalysed job is before the job's own.
func (j *oldJob) loadFiles(ctx context.Context, tx *sql.Tx) (files []oldFile, err error) {
	rows, err := tx.QueryContext(ctx,
		`SELECT ordinal, uploaded_at, content FROM job_files WHERE job_id = $1 ORDER BY ordinal`, j.id)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	digest := sha256.New()
	for rows.Next() {
		var file oldFile
		var content []byte
		if err := rows.Scan(&file.ordinal, &j.uploadedAt, &content); err != nil {
			return nil, err
		}
		file.sha256 = fmt.Sprintf("%x", sha256.Sum256(content))
		file.isImage = bytes.HasPrefix(content, []byte("\xff\xd8\xff")) ||
			bytes.HasPrefix(content, []byte("\x89PNG\r\n\x1a\n"))
		fmt.Fprint(digest, file.sha256, ";")
		files = append(files, file)
	}
	if fmt.Sprintf("%x", digest.Sum(nil)) != j.digest {
		// A password was used, so these may not be the bytes that were sent.
		for i := range files {
			files[i].sha256 = ""
		}
	}
	return files, rows.Err()
}

// addReadings gives each reading, byte for byte, to the document that it came from.
func (j oldJob) addReadings(ctx context.Context, tx *sql.Tx, documents map[int]newDocument) error {
	var body []byte
	err := tx.QueryRowContext(ctx, `SELECT body FROM artifacts WHERE job_id = $1 AND kind = 'readings'`, j.id).
		Scan(&body)
	if errors.Is(err, sql.ErrNoRows) {
		return nil
	} else if err != nil {
		return err
	}
	var readings []json.RawMessage
	if err := json.Unmarshal(body, &readings); err != nil {
		return err
	}
	for _, reading := range readings {
		var source struct{ FileIndex int }
		if err := json.Unmarshal(reading, &source); err != nil {
			return err
		}
		document := documents[source.FileIndex]
		document.readings = append(document.readings, string(reading))
		documents[source.FileIndex] = document
	}
	return nil
}

func (j oldJob) insert(ctx context.Context, tx *sql.Tx, ordinal int, document newDocument) (err error) {
	exec := func(statement string, args ...any) {
		if err == nil {
			_, err = tx.ExecContext(ctx, statement, args...)
		}
	}
	id := fmt.Sprint(j.id, "/", ordinal)
	exec(`INSERT INTO documents (id, owner_id, kind, digest, uploaded_at) VALUES ($1, $2, '', $3, $4)`,
		id, j.owner, j.digest, j.uploadedAt)
	exec(`INSERT INTO job_documents (job_id, ordinal, document_id) VALUES ($1, $2, $3)`, j.id, ordinal, id)
	for i, file := range document.files {
		exec(`INSERT INTO files (document_id, ordinal, name, sha256, content)
			SELECT $1, $2, name, $3, content FROM job_files WHERE job_id = $4 AND ordinal = $5`,
			id, i, file.sha256, j.id, file.ordinal)
	}
	if len(document.readings) > 0 {
		exec(`INSERT INTO readings (document_id, reader_version, body) VALUES ($1, 0, $2)`,
			id, []byte("["+strings.Join(document.readings, ",")+"]"))
		exec(`UPDATE documents SET kind = 'registry' WHERE id = $1`, id)
		exec(`UPDATE job_documents SET reader_version = 0 WHERE document_id = $1`, id)
	}
	return err
}
