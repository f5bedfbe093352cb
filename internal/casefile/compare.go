package casefile

import (
	"cmp"
	"context"
	"slices"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/registry"
	"github.com/deedcheck/deedcheck/internal/store"
)

// Compare reports what changed in a home's registry between the copies of two jobs.
func Compare(ctx context.Context, db *store.Store, earlier, later *job.Job) (assess.Changes, error) {
	older, err := Facts(ctx, db, earlier)
	if err != nil {
		return assess.Changes{}, err
	}
	newer, err := Facts(ctx, db, later)
	if err != nil {
		return assess.Changes{}, err
	}
	if !readAlike(slices.Concat(older.Registries, newer.Registries)) {
		older, newer = readAgain(ctx, db, earlier.ID, older), readAgain(ctx, db, later.ID, newer)
	}
	// What holds for the whole lease is usually given once, with the first copy.
	lease, first := later.Terms(), earlier.Options
	if later.Options.MoveInDate.IsZero() {
		lease.MoveInDate = cmp.Or(first.MoveInDate, lease.MoveInDate)
	}
	lease.FixedDate = cmp.Or(lease.FixedDate, first.FixedDate)
	lease.TenantKind = cmp.Or(lease.TenantKind, first.TenantKind)
	lease.OwnEntry = cmp.Or(lease.OwnEntry, first.OwnEntry)
	if lease.Conditions == nil {
		lease.Conditions = first.Conditions
	}
	return assess.Compare(older, newer, lease)
}

func readAlike(registries []registry.Reading) bool {
	return !slices.ContainsFunc(registries, func(r registry.Reading) bool {
		return r.ReaderVersion != registries[0].ReaderVersion
	})
}

// readAgain returns a job's facts by today's reader, if that is quick. If it would take OCR, or fails, the
// stored facts stand and the comparison allows for their reader.
func readAgain(ctx context.Context, db *store.Store, jobID string, stored assess.Facts) assess.Facts {
	readings, err := bestReadings(ctx, db, jobID, ReadText)
	if err != nil {
		return stored
	}
	facts, err := factsOf(readings)
	if err != nil {
		return stored
	}
	return facts
}
