package store

import (
	"context"
	"database/sql"
	"errors"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/job"
)

// SaveApproval stores the landlord's name that an approval brings. It counts only once Reserve is given its ID.
func (s *Store) SaveApproval(ctx context.Context, jobID, id, landlordName string) error {
	_, err := s.changeRunning(ctx, jobID, func(tx *sql.Tx, _ *job.Job) error {
		_, err := tx.ExecContext(ctx, `INSERT INTO approvals (job_id, id, landlord_name) VALUES ($1, $2, $3)
			ON CONFLICT DO NOTHING`, jobID, id, s.sealed(landlordName))
		return err
	})
	return wrap(err, "save an approval of", jobID)
}

// Approval is the one that a reservation is made for. A job without review has the zero value.
type Approval struct {
	By job.Actor
	// ID is empty if the approval brought no name.
	ID string
	// Revision is that of the snapshot that it saved; 0 if unknown.
	Revision int
}

func (s *Store) applyApproval(ctx context.Context, tx *sql.Tx, j *job.Job, approval Approval, today civil.Date) error {
	if approval.Revision != 0 && approval.Revision < j.Revision {
		// This attempt timed out, and the workflow has moved on, perhaps to another approval.
		return ErrApprovalGone
	}
	var name *string
	if approval.ID != "" {
		err := tx.QueryRowContext(ctx, `SELECT landlord_name FROM approvals WHERE job_id = $1 AND id = $2`,
			j.ID, approval.ID).Scan(s.sealed(&name))
		if errors.Is(err, sql.ErrNoRows) {
			return ErrApprovalGone
		} else if err != nil {
			return err
		}
	}
	j.Approve(name)
	if approval.By != "" {
		j.ApprovedOn = &today
	}
	return nil
}

func deleteApprovals(ctx context.Context, tx *sql.Tx, j *job.Job) error {
	_, err := tx.ExecContext(ctx, `DELETE FROM approvals WHERE job_id = $1`, j.ID)
	return err
}
