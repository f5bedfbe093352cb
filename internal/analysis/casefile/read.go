package casefile

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/document"
	"github.com/deedcheck/deedcheck/internal/document/ledger"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/refusal"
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
func Read(ctx context.Context, db *store.Store, j *job.Job, read Reader) error {
	switch {
	case j.Phase.Final():
		return store.ErrFinal
	case j.Refusal != nil:
		return j.Refusal
	}
	readings, err := bestReadings(ctx, db, j.ID, read)
	if err != nil {
		return err
	}
	facts, err := factsOf(readings)
	if err != nil {
		return err
	}
	if err := (document.Contents{Registries: facts.Registries}).RequireRegistry(); err != nil {
		return err
	}
	if err := assess.CheckOneProperty(facts.Registries); err != nil {
		return blameStray(ctx, db, j.ID, facts.Registries, err)
	}
	return db.SaveReadings(ctx, j.ID, readings, func(j *job.Job) {
		home := assess.HomeRegistry(facts.Registries)
		j.UniqueNumber, j.Address = home.Property.UniqueNumber, home.Property.Address
		j.MultiTenant = assess.IsMultiTenant(facts.Registries)
		if !home.ViewedAt.IsZero() {
			j.ViewedAt = &home.ViewedAt
		}
	})
}

// blameStray names the file of the first registry that does not go with those before it.
func blameStray(ctx context.Context, db *store.Store, jobID string, registries []registry.Reading, why error) error {
	files, err := db.ListFiles(ctx, jobID)
	for n, r := range registries {
		if r.FileIndex < len(files) && assess.CheckOneProperty(registries[:n+1]) != nil {
			return refusal.Blame(why, files[r.FileIndex].SHA256)
		}
	}
	return cmp.Or(err, why)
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
	placeAt(contents, d.FileIndex)
	body, err := json.Marshal(storedContents[registry.Reading, ledger.Ledger]{contents.Registries, contents.Ledgers})
	return store.Reading{DocumentID: d.ID, Kind: contents.Kind(), ReaderVersion: registry.Version, Body: body}, err
}

// placeAt counts a document's files on from those of the home's documents before it.
func placeAt(contents document.Contents, firstFile int) {
	for i := range contents.Registries {
		contents.Registries[i].FileIndex += firstFile
	}
	for i := range contents.Ledgers {
		contents.Ledgers[i].FileIndex += firstFile
	}
}
