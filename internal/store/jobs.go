package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"

	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/notify/outbox"
	"github.com/deedcheck/deedcheck/internal/refusal"
)

// Create stores a caller's new job with its documents. If a running or completed job has the same key, or any
// job has its Idempotency-Key, it stores nothing and returns that job instead.
func (s *Store) Create(
	ctx context.Context, who account.Caller, j *job.Job, documents []job.Document,
) (*job.Job, error) {
	var bytes int64
	for _, d := range documents {
		bytes += d.Bytes()
	}
	return s.create(ctx, who, j, "uploaded", bytes, func(tx *sql.Tx) error {
		return s.insertDocuments(ctx, tx, j, documents)
	})
}

// CreateFrom is Create with another job's documents. They are shared, not copied: each stays until its
// last job goes, and its files until their own retention ends.
func (s *Store) CreateFrom(ctx context.Context, who account.Caller, j *job.Job, sourceID string) (*job.Job, error) {
	return s.create(ctx, who, j, "reanalyzed", 0, func(tx *sql.Tx) error {
		// It will come to about the size of its source, and many can be asked for before the first has ended.
		extra, err := extraBytesOf(ctx, tx, sourceID)
		if err = cmp.Or(err, s.shareDocuments(ctx, tx, sourceID, j.ID)); err != nil || extra == 0 {
			return err
		}
		return cmp.Or(checkBounds(ctx, tx, who, extra), setExtraBytes(ctx, tx, j, extra))
	})
}

func (s *Store) create(
	ctx context.Context, who account.Caller, j *job.Job, action string, bytes int64, addDocuments func(*sql.Tx) error,
) (*job.Job, error) {
	stored := j
	err := s.transact(ctx, func(tx *sql.Tx) error {
		if err := upsertVisitor(ctx, tx, who, j.CreatedAt); err != nil {
			return err
		}
		id, err := s.placeJob(ctx, tx, j)
		if err != nil {
			return err
		}
		if id != j.ID {
			stored, err = s.scanJob(tx.QueryRowContext(ctx, selectJob+`WHERE id = $1`, id))
			return err
		}
		if err := cmp.Or(checkBounds(ctx, tx, who, bytes), s.CheckDisk(bytes)); err != nil {
			return err
		}
		if err := addDocuments(tx); err != nil {
			return err
		}
		if err := s.audit(ctx, tx, j, job.ByCaller, action); err != nil {
			return err
		}
		return countJobs(ctx, tx, j.OwnerID, 1, bytes)
	})
	return stored, wrap(err, "create job", j.ID)
}

// placeJob inserts a job's row and returns its ID, or returns the ID of the job that it repeats.
func (s *Store) placeJob(ctx context.Context, tx *sql.Tx, j *job.Job) (id string, err error) {
	if id, err = claimRequest(ctx, tx, j); err != nil || id != j.ID {
		return id, err
	}
	// The update changes nothing. It locks the job that has the key, so that it cannot end before it is read.
	err = tx.QueryRowContext(ctx, insertJob+` ON CONFLICT (identity_key) WHERE identity_key <> ''
		DO UPDATE SET revision = jobs.revision RETURNING id`, s.jobFields(j)...).Scan(&id)
	if err == nil && id != j.ID {
		err = answerRequest(ctx, tx, j, id)
	}
	return id, err
}

// Job returns a job, or its tombstone, whoever owns it.
func (s *Store) Job(ctx context.Context, id string) (*job.Job, error) {
	j, err := s.scanJob(s.reader.QueryRowContext(ctx, selectJob+`WHERE id = $1`, id))
	return j, wrap(err, "load job", id)
}

// Advance saves a workflow's snapshot. A job that has ended gives ErrFinal, and one that the snapshot
// contradicts gives ErrContradicted.
func (s *Store) Advance(ctx context.Context, id string, to job.Snapshot) (*job.Job, error) {
	j, err := s.changeRunning(ctx, id, func(tx *sql.Tx, j *job.Job) error {
		if j.Contradicts(to) {
			return ErrContradicted
		}
		version := j.OptionsVersion
		j.Advance(to, s.Now())
		if j.OptionsVersion == version {
			return nil
		}
		return s.audit(ctx, tx, j, to.OptionsBy, "options_changed")
	})
	return j, wrap(err, "advance job", id)
}

// SaveRefusal notes why a running job's files cannot be analysed.
func (s *Store) SaveRefusal(ctx context.Context, id string, refused *refusal.Error) error {
	_, err := s.changeRunning(ctx, id, func(_ *sql.Tx, j *job.Job) error {
		j.Refusal = refused
		return nil
	})
	return wrap(err, "save the refusal of", id)
}

// Finish writes a job's outcome and settles its hold, in one transaction. In that, too, a completed job joins its home,
// which join is to judge. A job that had ended already is returned as it stands, with ended false.
func (s *Store) Finish(
	ctx context.Context, id string, outcome job.Outcome, join Joiner,
) (j *job.Job, ended bool, err error) {
	j, err = s.changeInHome(ctx, id, func(tx *sql.Tx, j *job.Job) error {
		if j.Phase.Final() {
			return ErrFinal
		}
		if j.Finish(outcome, s.Now()); j.Phase == job.Completed {
			if err := s.joinHome(ctx, tx, j, join); err != nil {
				return err
			}
		}
		if err := s.settleEnd(ctx, tx, j, outcome.By); err != nil {
			return err
		}
		extra, err := extraBytesOf(ctx, tx, id)
		return cmp.Or(err, setExtraBytes(ctx, tx, j, extra))
	})
	if errors.Is(err, ErrFinal) {
		j, err = s.Job(ctx, id)
		return j, false, err
	}
	return j, err == nil, wrap(err, "finish job", id)
}

func (s *Store) settleEnd(ctx context.Context, tx *sql.Tx, j *job.Job, by job.Actor) error {
	if err := settleHold(ctx, tx, j); err != nil {
		return err
	}
	if err := errors.Join(deleteApprovals(ctx, tx, j), deleteAssessment(ctx, tx, j)); err != nil {
		return err
	}
	if err := cmp.Or(s.announce(ctx, tx, outbox.JobEnded(j)), s.announceToOperator(ctx, tx, j)); err != nil {
		return err
	}
	return s.auditEnd(ctx, tx, j, by)
}

// Delete cancels a job if it is running, erases its report and the documents that no other job has, and
// leaves a tombstone.
func (s *Store) Delete(ctx context.Context, id string, by job.Actor) error {
	s.prepareToErase(ctx)
	_, err := s.changeInHome(ctx, id, func(tx *sql.Tx, j *job.Job) error { return s.erase(ctx, tx, j, by) })
	if err == nil {
		s.scrub(ctx)
	}
	return wrap(err, "delete job", id)
}

func (s *Store) erase(ctx context.Context, tx *sql.Tx, j *job.Job, by job.Actor) error {
	if j.Deleted {
		return nil
	}
	if !j.Phase.Final() {
		j.Finish(job.Outcome{Phase: job.Cancelled, By: by}, s.Now())
		if err := s.settleEnd(ctx, tx, j, by); err != nil {
			return err
		}
	}
	homeID := j.HomeID
	j.Erase()
	err := execAll(ctx, tx, []string{
		`DELETE FROM artifacts WHERE job_id = $1`, `DELETE FROM shares WHERE job_id = $1`,
		`DELETE FROM request_keys WHERE job_id = $1`, forgetDetail,
		// A later job's comparison with it quotes its holders.
		`DELETE FROM artifacts WHERE kind = 'changes' AND job_id IN (SELECT id FROM jobs ` + comparedWith + `)`,
		`UPDATE jobs SET since_id = '' ` + comparedWith,
		`UPDATE jobs SET home_id = '', papers = '' WHERE id = $1`,
	}, j.ID)
	if err == nil {
		err = unsettleHome(ctx, tx, homeID)
	}
	if err != nil {
		return err
	}
	freed, err := s.releaseDocuments(ctx, tx, j.ID)
	if err == nil {
		err = s.insertErasedRun(ctx, tx, j.ID)
	}
	if err != nil {
		return err
	}
	if err := s.audit(ctx, tx, j, by, "deleted"); err != nil {
		return err
	}
	return cmp.Or(setExtraBytes(ctx, tx, j, 0), countJobs(ctx, tx, j.OwnerID, -1, -freed))
}

const comparedWith = `WHERE since_id = $1 AND since_id <> ''`

func (s *Store) lockJob(ctx context.Context, tx *sql.Tx, id string) (*job.Job, error) {
	return s.scanJob(tx.QueryRowContext(ctx, s.locking(selectJob+`WHERE id = $1`), id))
}

// lockReported locks a completed job, and gives ErrNotFound if it has been deleted.
func (s *Store) lockReported(ctx context.Context, tx *sql.Tx, id string) (*job.Job, error) {
	j, err := s.lockJob(ctx, tx, id)
	if err == nil && j.Deleted {
		return nil, ErrNotFound
	}
	return j, err
}

func (s *Store) saveJob(ctx context.Context, tx *sql.Tx, j *job.Job) error {
	_, err := tx.ExecContext(ctx, updateJob, append([]any{j.ID}, s.changingFields(j)...)...)
	return err
}

// changeRunning is change for a job that has not ended.
func (s *Store) changeRunning(ctx context.Context, id string, edit func(*sql.Tx, *job.Job) error) (*job.Job, error) {
	return s.change(ctx, id, func(tx *sql.Tx, j *job.Job) error {
		if j.Phase.Final() {
			return ErrFinal
		}
		return edit(tx, j)
	})
}

// change locks a job's row, lets edit change it, saves it, and then tells watchers of any new event.
func (s *Store) change(ctx context.Context, id string, edit func(*sql.Tx, *job.Job) error) (*job.Job, error) {
	return s.changeLocked(ctx, id, s.lockJob, edit)
}

// changeInHome is change for an edit that may reach the job's home.
func (s *Store) changeInHome(ctx context.Context, id string, edit func(*sql.Tx, *job.Job) error) (*job.Job, error) {
	return s.changeLocked(ctx, id, s.lockWithOwner, edit)
}

func (s *Store) lockWithOwner(ctx context.Context, tx *sql.Tx, id string) (*job.Job, error) {
	if err := s.lockOwnerOf(ctx, tx, "jobs", id); err != nil {
		return nil, err
	}
	return s.lockJob(ctx, tx, id)
}

func (s *Store) changeLocked(
	ctx context.Context, id string, lock func(context.Context, *sql.Tx, string) (*job.Job, error),
	edit func(*sql.Tx, *job.Job) error,
) (*job.Job, error) {
	var j *job.Job
	var news *Change
	err := s.transact(ctx, func(tx *sql.Tx) (err error) {
		if j, err = lock(ctx, tx, id); err != nil {
			return err
		}
		events := len(j.Events)
		if err := edit(tx, j); err != nil {
			return err
		}
		if err := s.saveJob(ctx, tx, j); err != nil || len(j.Events) == events {
			return err
		}
		byUpdate := j.Latest().OptionsVersion > 0 || j.Phase == job.Reserving
		news = &Change{JobID: id, Events: len(j.Events), Final: j.Phase.Final(), ByUpdate: byUpdate}
		return s.notifyOnCommit(ctx, tx, *news)
	})
	if err != nil {
		return nil, err
	}
	if news != nil {
		s.notifyInProcess(*news)
	}
	return j, nil
}
