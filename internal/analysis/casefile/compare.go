package casefile

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/deedcheck/deedcheck/internal/assess/compare"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document"
	"github.com/deedcheck/deedcheck/internal/document/readers"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/lease"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/store"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// Compare reports what changed in a home's registry between the copies of two jobs. It ranks the tenant by the later
// job's options alone, as that job's report does.
func Compare(ctx context.Context, db *store.Store, earlier, later *job.Job) (*store.Comparison, error) {
	// A promise that was made with the first copy still stands, and ranks nobody.
	return compareOn(ctx, db, earlier, later, later.ResolvedOptions().WithPromisesOf(earlier.Options))
}

func compareOn(
	ctx context.Context, db *store.Store, earlier, later *job.Job, options terms.Options,
) (*store.Comparison, error) {
	older, err := Facts(ctx, db, earlier)
	if err != nil {
		return nil, err
	}
	newer, err := Facts(ctx, db, later)
	if err != nil {
		return nil, err
	}
	if !readAlike(slices.Concat(older.Readings, newer.Readings)) {
		older, newer = readAgain(ctx, db, earlier.ID, older), readAgain(ctx, db, later.ID, newer)
	}
	comparison := store.Comparison{SinceID: earlier.ID, Changes: map[locale.Language]json.RawMessage{}}
	for _, options.Language = range []locale.Language{locale.Korean, locale.English} {
		changes, err := compare.Copies(older, newer, options)
		if err == nil {
			comparison.Changes[options.Language], err = json.Marshal(changes)
		}
		if err != nil {
			return nil, err
		}
		comparison.Level, comparison.Swapped = string(changes.Level), changes.Swapped
	}
	return &comparison, nil
}

func readAlike(readings readers.List) bool {
	return !slices.ContainsFunc(readings, func(r readers.Reading) bool {
		return r.Kind == readers.Registry && r.ReaderVersion != readings[0].ReaderVersion
	})
}

// readAgain returns a job's facts by today's reader, if that is quick. If it would take OCR, or fails, the
// stored facts stand and the comparison allows for their reader.
func readAgain(ctx context.Context, db *store.Store, jobID string, stored property.Facts) property.Facts {
	if readings, _, err := bestReadings(ctx, db, jobID, document.Read); err == nil {
		return property.Facts{Readings: readings}
	}
	return stored
}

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
