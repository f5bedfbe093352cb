package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"

	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// Comparison is what changed between the copies of two jobs. It is kept in every language, since the earlier job
// may be past retention when it is read.
type Comparison struct {
	SinceID string `json:"sinceId"`
	Level   string `json:"level"`
	// Swapped says that the job named by SinceID has the newer copy.
	Swapped bool                                `json:"swapped,omitempty"`
	Changes map[locale.Language]json.RawMessage `json:"changes"`
}

// In returns the changes in a language, or nil if there is no comparison.
func (c *Comparison) In(lang locale.Language) json.RawMessage {
	if c == nil {
		return nil
	}
	return c.Changes[lang]
}

// KeepComparison keeps a comparison with a completed job, in place of any other.
func (s *Store) KeepComparison(ctx context.Context, jobID string, c *Comparison) error {
	err := s.transact(ctx, func(tx *sql.Tx) error {
		// The earlier job must not be deleted meanwhile, or its names would stay.
		if err := s.lockOwnerOf(ctx, tx, "jobs", jobID); err != nil {
			return err
		}
		_, earlierErr := s.lockReported(ctx, tx, c.SinceID)
		j, err := s.lockReported(ctx, tx, jobID)
		if err := cmp.Or(earlierErr, err); err != nil {
			return err
		}
		j.SinceID, j.ChangesLevel = c.SinceID, c.Level
		if err := s.saveJob(ctx, tx, j); err != nil {
			return err
		}
		return s.saveArtifact(ctx, tx, j.ID, Changes, c)
	})
	return wrap(err, "keep a comparison with", jobID)
}

// Comparison returns the one that is kept with a job, or nil if there is none.
func (s *Store) Comparison(ctx context.Context, j *job.Job) (c *Comparison, err error) {
	if j.SinceID != "" {
		err = s.Load(ctx, j.ID, Changes, &c)
	}
	return c, err
}
