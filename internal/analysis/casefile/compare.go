package casefile

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/deedcheck/deedcheck/internal/assess/compare"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document"
	"github.com/deedcheck/deedcheck/internal/document/readers"
	"github.com/deedcheck/deedcheck/internal/home"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/store"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// Compare reports what changed in a home's registry between the copies of two jobs. It ranks the tenant by the later
// job's options alone, as that job's report does.
func Compare(ctx context.Context, db *store.Store, earlier, later *job.Job) (*store.Comparison, error) {
	// A promise that was made with the first copy still stands, and ranks nobody.
	options := later.ResolvedOptions().WithPromisesOf(earlier.Options)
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
	return compareFacts(earlier.ID, older, newer, options)
}

func compareFacts(sinceID string, older, newer property.Facts, options terms.Options) (*store.Comparison, error) {
	comparison := store.Comparison{SinceID: sinceID, Changes: map[locale.Language]json.RawMessage{}}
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

// KeepComparison keeps a comparison with the later job. Its home is then held to the earlier copy too.
func KeepComparison(ctx context.Context, db *store.Store, earlier, later *job.Job, c *store.Comparison) error {
	facts, err := Facts(ctx, db, earlier)
	if err == nil {
		err = db.KeepComparison(ctx, later.ID, c)
	}
	if err != nil || later.ShownHome() == "" {
		return err
	}
	_, err = ChangeHome(ctx, db, later.HomeID, func(f *File) error {
		var promised terms.Options
		if earlier.ShownHome() != f.ID {
			promised = earlier.Options
		}
		f.Answers.ComparedWith(home.Document{Facts: facts}, promised)
		return nil
	})
	return err
}
