// Package casefile loads from the store what package analysis needs of a job, and saves what it gives. The gateway and
// the activities both come here, so neither handles a document itself.
package casefile

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/deedcheck/deedcheck/internal/analysis"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/readers"
	"github.com/deedcheck/deedcheck/internal/explain"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/market"
	"github.com/deedcheck/deedcheck/internal/report"
	"github.com/deedcheck/deedcheck/internal/store"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// The ways in which a job can lack readings.
var (
	ErrNotReadYet = errors.New("the job's files have not been read yet")
	ErrNeverRead  = errors.New("the job ended before its files were read")
)

// Facts returns what a job's documents say.
func Facts(ctx context.Context, db *store.Store, j *job.Job) (facts property.Facts, err error) {
	stored, err := db.Readings(ctx, j.ID)
	switch {
	case err != nil:
		return facts, err
	case len(stored) == 0 && j.Phase.Final():
		return facts, ErrNeverRead
	case len(stored) == 0:
		return facts, ErrNotReadYet
	}
	facts.Readings, err = decodeAll(stored)
	return facts, err
}

func decodeAll(stored []store.Reading) (all readers.List, err error) {
	for _, document := range stored {
		readings, err := decode(document)
		if err != nil {
			return nil, err
		}
		all = readers.Join(all, readings)
	}
	return all, nil
}

func decode(stored store.Reading) (readers.List, error) {
	readings, err := readers.Decode(stored.Body, stored.ReaderVersion)
	if err != nil {
		return nil, fmt.Errorf("decode the reading of document %s: %w", stored.DocumentID, err)
	}
	return readings, nil
}

// LookedUp is Facts with what was looked up, and the files' hashes.
func LookedUp(ctx context.Context, db *store.Store, j *job.Job) (property.Facts, error) {
	facts, err := Facts(ctx, db, j)
	if err != nil {
		return facts, err
	}
	files, filesErr := db.ListFiles(ctx, j.ID)
	facts.Files = analysis.Hashes(files)
	facts.Market, err = Market(ctx, db, j.ID)
	return facts, errors.Join(filesErr, err)
}

// Market returns what was looked up for a job, or nil if nothing has been.
func Market(ctx context.Context, db *store.Store, jobID string) (found *market.Market, err error) {
	if err := db.Load(ctx, jobID, store.Market, &found); !errors.Is(err, store.ErrNotFound) {
		return found, err
	}
	return nil, nil
}

// CheckEntries gives a *terms.FieldError if the options name an entry that a job's registry lacks. A job with no
// readings passes: its assessment checks again. The options are to be only the NewEntries.
func CheckEntries(ctx context.Context, db *store.Store, j *job.Job, options terms.Options) error {
	if options.OwnEntry == "" && len(options.Conditions) == 0 {
		return nil
	}
	facts, err := Facts(ctx, db, j)
	switch {
	case errors.Is(err, ErrNotReadYet), errors.Is(err, ErrNeverRead):
		return nil
	case err != nil:
		return err
	}
	return property.CheckEntries(facts, options)
}

// RawReadings returns a job's readings as they were stored, by kind. There are none if it has not been read.
func RawReadings(ctx context.Context, db *store.Store, jobID string) (map[readers.Kind][]json.RawMessage, error) {
	byKind := map[readers.Kind][]json.RawMessage{}
	stored, err := db.Readings(ctx, jobID)
	for i := 0; i < len(stored) && err == nil; i++ {
		err = readers.AddRaw(byKind, stored[i].Body)
	}
	return byKind, err
}

// Report returns a completed job's report in a language. In the job's own, or if it cannot be put into the other, it
// is as it was stored.
func Report(ctx context.Context, db *store.Store, j *job.Job, lang locale.Language) (json.RawMessage, error) {
	var stored json.RawMessage
	options := j.ResolvedOptions()
	err := db.Load(ctx, j.ID, store.Report, &stored)
	if err == nil && j.Decision == "" {
		stored, err = withDecision(stored)
	}
	if err != nil || lang == options.Language {
		return stored, err
	}
	var original explain.Report
	if err := json.Unmarshal(stored, &original); err != nil {
		return nil, fmt.Errorf("decode the report of %s: %w", j.ID, err)
	}
	facts, err := LookedUp(ctx, db, j)
	if err != nil {
		return nil, err
	}
	options.Language = lang
	if translated, ok := analysis.Translate(original, facts, options); ok {
		return json.Marshal(translated)
	}
	return stored, nil
}

// Printable returns a completed job's report with all that its PDF shows.
func Printable(ctx context.Context, db *store.Store, j *job.Job, lang locale.Language) (report.Subject, error) {
	subject := report.Subject{Reference: j.Reference}
	report, reportErr := Report(ctx, db, j, lang)
	facts, factsErr := LookedUp(ctx, db, j)
	comparison, comparisonErr := db.Comparison(ctx, j)
	standing, standingErr := Standing(ctx, db, j, lang)
	if err := errors.Join(reportErr, factsErr, comparisonErr, standingErr); err != nil {
		return subject, err
	}
	err := json.Unmarshal(report, &subject.Report)
	if changes := comparison.In(subject.Report.Language); changes != nil && err == nil {
		err = json.Unmarshal(changes, &subject.Changes)
	}
	if standing != nil && err == nil {
		err = json.Unmarshal(standing, &subject.Standing)
	}
	// A report of version 1 has no hashes.
	subject.Readings, subject.Report.Files = facts.Readings.Registries(), facts.Files
	return subject, err
}
