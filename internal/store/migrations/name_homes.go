package migrations

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
)

// Like copy_date, approved_on and viewed_at hold JSON.
const nameHomesColumns = `
	ALTER TABLE jobs ADD COLUMN sample BOOLEAN NOT NULL DEFAULT FALSE;
	ALTER TABLE jobs ADD COLUMN approved_on TEXT NOT NULL DEFAULT 'null';
	ALTER TABLE jobs ADD COLUMN unique_number TEXT NOT NULL DEFAULT '';
	ALTER TABLE jobs ADD COLUMN viewed_at TEXT NOT NULL DEFAULT 'null';`

// nameHomes is migration 4, which notes in each job's row which home and which copy of its registry it is about.
func nameHomes(ctx context.Context, tx *sql.Tx) error {
	if _, err := tx.ExecContext(ctx, nameHomesColumns); err != nil {
		return err
	}
	for id := ""; ; {
		err := tx.QueryRowContext(ctx, `SELECT id FROM jobs WHERE id > $1 AND NOT deleted ORDER BY id LIMIT 1`,
			id).Scan(&id)
		if errors.Is(err, sql.ErrNoRows) {
			_, err = tx.ExecContext(ctx, `CREATE INDEX jobs_by_home ON jobs (owner_id, unique_number)`)
			return err
		}
		if err == nil {
			err = nameHome(ctx, tx, id)
		}
		if err != nil {
			return fmt.Errorf("name the home of job %s: %w", id, err)
		}
	}
}

type storedRegistry struct {
	Property struct{ Kind, UniqueNumber string }
	ViewedAt *string
}

func nameHome(ctx context.Context, tx *sql.Tx, jobID string) error {
	registries, err := loadRegistries(ctx, tx, jobID)
	if err != nil || len(registries) == 0 {
		return err
	}
	const land = "토지"
	home := registries[0]
	for _, r := range registries {
		if home.Property.Kind == land && r.Property.Kind != land {
			home = r
		}
	}
	viewedAt, _ := json.Marshal(home.ViewedAt) // a string or nil
	_, err = tx.ExecContext(ctx, `UPDATE jobs SET unique_number = $2, viewed_at = $3 WHERE id = $1`,
		jobID, home.Property.UniqueNumber, string(viewedAt))
	return err
}

func loadRegistries(ctx context.Context, tx *sql.Tx, jobID string) (all []storedRegistry, err error) {
	rows, err := tx.QueryContext(ctx, `SELECT body FROM job_documents JOIN readings USING (document_id, reader_version)
		WHERE job_id = $1 ORDER BY ordinal`, jobID)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var body []byte
		var reading struct{ Registries []storedRegistry }
		if err := rows.Scan(&body); err != nil {
			return nil, err
		}
		var into any = &reading
		if bytes.HasPrefix(body, []byte("[")) {
			into = &reading.Registries
		}
		if err := json.Unmarshal(body, into); err != nil {
			return nil, err
		}
		all = append(all, reading.Registries...)
	}
	return all, rows.Err()
}
