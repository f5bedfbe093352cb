package casefile

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/document"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/ledger"
	"github.com/deedcheck/deedcheck/internal/registry"
	"github.com/deedcheck/deedcheck/internal/store"
)

// Reader reads one document, with or without OCR.
type Reader func(context.Context, document.Document) (document.Contents, error)

// ReadText is the Reader that uses no OCR.
func ReadText(ctx context.Context, d document.Document) (document.Contents, error) {
	return d.Read(ctx)
}

// Read gives a running job the best reading of each of its documents. Whatever is wrong with them comes back
// as a *refusal.Error.
func Read(ctx context.Context, db *store.Store, jobID string, read Reader) error {
	j, err := db.Job(ctx, jobID)
	switch {
	case err != nil:
		return err
	case j.Phase.Final():
		return store.ErrFinal
	case j.Refusal != nil:
		return j.Refusal
	}
	readings, err := bestReadings(ctx, db, jobID, read)
	if err != nil {
		return err
	}
	facts, err := factsOf(readings)
	if err != nil {
		return err
	}
	contents := document.Contents{Registries: facts.Registries}
	if err := cmp.Or(contents.RequireRegistry(), assess.CheckOneProperty(facts.Registries)); err != nil {
		return err
	}
	return db.SaveReadings(ctx, jobID, readings, func(j *job.Job) {
		j.Address, j.MultiTenant = facts.Registries[0].Property.Address, assess.IsMultiTenant(facts.Registries)
	})
}

func bestReadings(ctx context.Context, db *store.Store, jobID string, read Reader) ([]store.Reading, error) {
	documents, err := db.Documents(ctx, jobID)
	if err != nil {
		return nil, err
	}
	readings := make([]store.Reading, len(documents))
	for i, d := range documents {
		if readings[i], err = bestReading(ctx, db, d, read); err != nil {
			return nil, err
		}
	}
	return readings, nil
}

// bestReading takes a stored reading if today's reader made it, or if the files are gone. Otherwise it reads them.
func bestReading(ctx context.Context, db *store.Store, d store.Document, read Reader) (store.Reading, error) {
	stored, err := db.NewestReading(ctx, d.ID)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return stored, err
	}
	wasRead := err == nil
	if wasRead && stored.ReaderVersion >= registry.Version {
		return stored, nil
	}
	files, err := db.Files(ctx, d.ID)
	switch {
	case err != nil:
		return stored, err
	case len(files) == 0 && wasRead:
		return stored, nil
	case len(files) == 0:
		return stored, job.Refuse(job.CodeFilesGone)
	}

	contents, err := read(ctx, document.Document{Files: files})
	if err != nil {
		return stored, err
	}
	for i := range contents.Registries {
		contents.Registries[i].FileIndex += d.FileIndex
	}
	for i := range contents.Ledgers {
		contents.Ledgers[i].FileIndex += d.FileIndex
	}
	body, err := json.Marshal(storedContents[registry.Reading, ledger.Ledger]{contents.Registries, contents.Ledgers})
	return store.Reading{DocumentID: d.ID, Kind: contents.Kind(), ReaderVersion: registry.Version, Body: body}, err
}
