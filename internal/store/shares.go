package store

import (
	"context"
	"database/sql"

	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/job"
)

const selectLiveShare = `SELECT id, job_id, token_hash, created_at, expires_at FROM shares WHERE expires_at > $1 `

func scanShare(row scanner) (share account.Share, err error) {
	err = row.Scan(&share.ID, &share.JobID, &share.TokenHash, millis{&share.CreatedAt}, millis{&share.ExpiresAt})
	return share, err
}

// CreateShare stores a share of a completed job.
func (s *Store) CreateShare(ctx context.Context, share account.Share, by job.Actor) error {
	err := s.transact(ctx, func(tx *sql.Tx) error {
		j, err := s.lockReported(ctx, tx, share.JobID)
		if err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, `INSERT INTO shares (id, job_id, token_hash, created_at, expires_at)
			VALUES ($1, $2, $3, $4, $5)`,
			share.ID, j.ID, share.TokenHash, share.CreatedAt.UnixMilli(), share.ExpiresAt.UnixMilli())
		if err != nil {
			return err
		}
		return s.audit(ctx, tx, j, by, "shared")
	})
	return wrap(err, "share job", share.JobID)
}

// onHome picks the shares of the job $2, and of the others in the home $3.
const onHome = `job_id IN (SELECT id FROM jobs WHERE id = $2 OR home_id = $3 AND $3 <> '')`

// Shares returns those that have not expired of a job and of the rest of its home, oldest first.
func (s *Store) Shares(ctx context.Context, j *job.Job) ([]account.Share, error) {
	shares, err := collect(ctx, s.reader, scanShare, selectLiveShare+`AND `+onHome+` ORDER BY created_at, id`,
		s.Now().UnixMilli(), j.ID, j.HomeID)
	return shares, wrap(err, "list the shares of", j.ID)
}

// ShareByToken returns the share that a token's hash opens, or ErrNotFound.
func (s *Store) ShareByToken(ctx context.Context, tokenHash string) (account.Share, error) {
	share, err := scanShare(s.reader.QueryRowContext(ctx, selectLiveShare+`AND token_hash = $2`,
		s.Now().UnixMilli(), tokenHash))
	return share, wrap(err, "look up", "a share")
}

// DeleteShare revokes one of those, or gives ErrNotFound.
func (s *Store) DeleteShare(ctx context.Context, j *job.Job, id string, by job.Actor) error {
	err := s.transact(ctx, func(tx *sql.Tx) error {
		_, err := scanText(tx.QueryRowContext(ctx, `DELETE FROM shares WHERE id = $1 AND `+onHome+` RETURNING id`,
			id, j.ID, j.HomeID))
		if err != nil {
			return err
		}
		return s.audit(ctx, tx, j, by, "share_revoked")
	})
	return wrap(err, "revoke a share of", j.ID)
}
