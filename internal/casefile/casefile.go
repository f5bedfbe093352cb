// Package casefile works on a job's stored documents: it reads them, gathers them into the facts of an
// assessment, compares two jobs and draws their pages. The gateway and the activities both come here, so
// neither handles a document itself.
package casefile

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/document"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/registry"
	"github.com/deedcheck/deedcheck/internal/store"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// The ways in which a job can lack readings.
var (
	ErrNotReadYet = errors.New("the job's files have not been read yet")
	ErrNeverRead  = errors.New("the job ended before its files were read")
)

// Facts returns what a job's documents say.
func Facts(ctx context.Context, db *store.Store, j *job.Job) (assess.Facts, error) {
	readings, err := db.Readings(ctx, j.ID)
	switch {
	case err != nil:
		return assess.Facts{}, err
	case len(readings) == 0 && j.Phase.Final():
		return assess.Facts{}, ErrNeverRead
	case len(readings) == 0:
		return assess.Facts{}, ErrNotReadYet
	}
	facts, err := factsOf(readings)
	if err != nil {
		return facts, err
	}
	hashes, err := db.FileHashes(ctx, j.ID)
	for index, hash := range hashes {
		// Version 1 kept no hash of a file that it had erased.
		if hash != "" {
			facts.Files = append(facts.Files, assess.File{Index: index, SHA256: hash})
		}
	}
	return facts, err
}

// CheckEntries gives a *terms.FieldError if the terms name an entry that a job's registry lacks. A job with no
// readings passes: its assessment checks again.
func CheckEntries(ctx context.Context, db *store.Store, j *job.Job, lease terms.Terms) error {
	if lease.OwnEntry == "" && len(lease.Conditions.Items()) == 0 {
		return nil
	}
	facts, err := Facts(ctx, db, j)
	switch {
	case errors.Is(err, ErrNotReadYet), errors.Is(err, ErrNeverRead):
		return nil
	case err != nil:
		return err
	}
	return assess.CheckEntries(facts, lease)
}

func factsOf(readings []store.Reading) (facts assess.Facts, err error) {
	for _, reading := range readings {
		registries, err := registriesIn[registry.Reading](reading)
		if err != nil {
			return facts, err
		}
		for _, r := range registries {
			r.ReaderVersion = reading.ReaderVersion
			facts.Registries = append(facts.Registries, r)
		}
	}
	return facts, nil
}

// Registries returns a job's readings as they were stored, so that one by an earlier release loses nothing.
// The list is empty if the job has not been read.
func Registries(ctx context.Context, db *store.Store, jobID string) ([]json.RawMessage, error) {
	readings, err := db.Readings(ctx, jobID)
	if err != nil {
		return nil, err
	}
	all := []json.RawMessage{}
	for _, reading := range readings {
		registries, err := registriesIn[json.RawMessage](reading)
		if err != nil {
			return nil, err
		}
		all = append(all, registries...)
	}
	return all, nil
}

// registriesIn returns none for a document of another kind.
func registriesIn[T any](reading store.Reading) (registries []T, err error) {
	if reading.Kind != document.Registry {
		return nil, nil
	}
	if err := json.Unmarshal(reading.Body, &registries); err != nil {
		return nil, fmt.Errorf("decode the reading of document %s: %w", reading.DocumentID, err)
	}
	return registries, nil
}
