package casefile

import (
	"context"
	"errors"
	"slices"

	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/lease"
	"github.com/deedcheck/deedcheck/internal/store"
)

// The ways in which a job cannot be a lease's next copy.
var (
	ErrOtherHome = errors.New("the job is on another home")
	ErrOlderCopy = errors.New("the job's copy is older than the lease's latest")
)

// AddCopy makes a completed job the latest copy of a lease, compared with the one before, and saves the lease. A
// job on the same files as the latest takes its place. It reports false if the job is a copy already.
func AddCopy(ctx context.Context, db *store.Store, l *lease.Lease, j *job.Job) (bool, error) {
	copies, err := db.Copies(ctx, l.ID)
	if err != nil || slices.ContainsFunc(copies, func(c store.Copy) bool { return c.JobID == j.ID }) {
		return false, err
	}
	var replacedID string
	if last := len(copies) - 1; last >= 0 {
		same, err := sameFiles(ctx, db, copies[last].JobID, j.ID)
		if err != nil {
			return false, err
		}
		if same {
			replacedID, copies = copies[last].JobID, copies[:last]
		}
	}
	l.Remember(j.Options)
	added := store.Copy{JobID: j.ID}
	if len(copies) > 0 {
		earlier, err := db.Job(ctx, copies[len(copies)-1].JobID)
		if err == nil {
			added.Comparison, err = compareOn(ctx, db, earlier, j, l.OptionsOn(j.Options, j.Day()))
		}
		if err != nil {
			return false, err
		}
		if added.Comparison.Swapped {
			return false, ErrOlderCopy
		}
	} else if j.UniqueNumber != l.UniqueNumber {
		return false, ErrOtherHome
	}
	if j.CopyDate != nil {
		l.TickCopy(*j.CopyDate)
	}
	return true, db.AddCopy(ctx, l, added, replacedID)
}

// sameFiles reports whether the second job has all of the first one's documents. It may have a ledger or a lot more.
func sameFiles(ctx context.Context, db *store.Store, firstID, secondID string) (bool, error) {
	first, firstErr := db.Documents(ctx, firstID)
	second, secondErr := db.Documents(ctx, secondID)
	lacks := func(d store.Document) bool {
		return !slices.ContainsFunc(second, func(other store.Document) bool { return other.Digest == d.Digest })
	}
	return !slices.ContainsFunc(first, lacks), errors.Join(firstErr, secondErr)
}
