package casefile

import (
	"context"
	"slices"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/registry"
	"github.com/deedcheck/deedcheck/internal/store"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// Compare reports what changed in a home's registry between the copies of two jobs. It ranks the tenant by the later
// job's terms alone, as that job's report does.
func Compare(
	ctx context.Context, db *store.Store, earlier, later *job.Job, lang locale.Language,
) (assess.Changes, error) {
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
	lease := later.Terms()
	lease.Language = lang
	// A promise that was made with the first copy still stands, and ranks nobody.
	promises := terms.List[terms.Condition](slices.Clone(lease.Conditions.Items()))
	for _, promise := range earlier.Options.Conditions.Items() {
		if !slices.ContainsFunc(promises, func(c terms.Condition) bool { return c.Entry == promise.Entry }) {
			promises = append(promises, promise)
		}
	}
	lease.Conditions = &promises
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
