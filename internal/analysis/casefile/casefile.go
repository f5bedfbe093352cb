// Package casefile works on a job's stored documents: it reads them, gathers them into the facts of an
// assessment, compares two jobs and draws their pages. The gateway and the activities both come here, so
// neither handles a document itself.
package casefile

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/document/ledger"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/market"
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
	files, err := db.ListFiles(ctx, j.ID)
	for index, file := range files {
		// Version 1 kept no hash of a file that it had erased.
		if file.SHA256 != "" {
			facts.Files = append(facts.Files, assess.File{Index: index, SHA256: file.SHA256})
		}
	}
	return facts, err
}

// LookedUp is Facts with what was looked up.
func LookedUp(ctx context.Context, db *store.Store, j *job.Job) (assess.Facts, error) {
	facts, err := Facts(ctx, db, j)
	if err == nil {
		facts.Market, err = Market(ctx, db, j.ID)
	}
	return facts, err
}

// Market returns what was looked up for a job, or nil if nothing has been.
func Market(ctx context.Context, db *store.Store, jobID string) (found *market.Market, err error) {
	if err := db.Load(ctx, jobID, store.Market, &found); !errors.Is(err, store.ErrNotFound) {
		return found, err
	}
	return nil, nil
}

// CheckEntries gives a *terms.FieldError if the terms name an entry that a job's registry lacks. A job with no
// readings passes: its assessment checks again.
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
	return assess.CheckEntries(facts, options)
}

func factsOf(readings []store.Reading) (facts assess.Facts, err error) {
	for _, reading := range readings {
		contents, err := contentsOf[registry.Reading, ledger.Ledger](reading)
		if err != nil {
			return facts, err
		}
		for _, r := range contents.Registries {
			r.ReaderVersion = reading.ReaderVersion
			facts.Registries = append(facts.Registries, r)
		}
		facts.Ledgers = append(facts.Ledgers, contents.Ledgers...)
	}
	return facts, nil
}

// Stored returns a job's readings as they were stored, so that one by an earlier release loses nothing.
// The lists are empty if the job has not been read.
func Stored(ctx context.Context, db *store.Store, jobID string) (registries, ledgers []json.RawMessage, err error) {
	readings, err := db.Readings(ctx, jobID)
	registries, ledgers = []json.RawMessage{}, []json.RawMessage{}
	for _, reading := range readings {
		contents, err := contentsOf[json.RawMessage, json.RawMessage](reading)
		if err != nil {
			return nil, nil, err
		}
		registries, ledgers = append(registries, contents.Registries...), append(ledgers, contents.Ledgers...)
	}
	return registries, ledgers, err
}

// storedContents is the body of a reading.
type storedContents[Registry, Ledger any] struct {
	Registries []Registry `json:"registries"`
	Ledgers    []Ledger   `json:"ledgers,omitempty"`
}

func contentsOf[Registry, Ledger any](reading store.Reading) (contents storedContents[Registry, Ledger], err error) {
	var into any = &contents
	// Readers before version 3 stored the list of registries alone.
	if bytes.HasPrefix(reading.Body, []byte("[")) {
		into = &contents.Registries
	}
	if err := json.Unmarshal(reading.Body, into); err != nil {
		return contents, fmt.Errorf("decode the reading of document %s: %w", reading.DocumentID, err)
	}
	return contents, nil
}
