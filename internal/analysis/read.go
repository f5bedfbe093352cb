package analysis

import (
	"context"
	"encoding/json"
	"path/filepath"

	"golang.org/x/text/unicode/norm"

	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document"
	"github.com/deedcheck/deedcheck/internal/document/readers"
	"github.com/deedcheck/deedcheck/internal/job"
)

// Reader reads one document, with or without OCR.
type Reader func(context.Context, ...job.File) (readers.List, error)

// ReadDocument reads a document whose files come after so many others of its home.
func ReadDocument(ctx context.Context, read Reader, files []job.File, filesBefore int) (readers.List, error) {
	readings, err := read(ctx, files...)
	for _, reading := range readings {
		reading.Content.Where().FileIndex += filesBefore
	}
	return readings, err
}

// CheckReadings refuses readings that have no registry, or are not of one home.
func CheckReadings(readings readers.List) error {
	if err := document.RequireRegistry(readings); err != nil {
		return err
	}
	return property.CheckOneProperty(readings)
}

// Papers returns a job's view of the readings that are no registry's.
func Papers(byKind map[readers.Kind][]json.RawMessage) job.Papers {
	list := func(kind readers.Kind) []json.RawMessage { return append([]json.RawMessage{}, byKind[kind]...) }
	return job.Papers{Ledgers: list(readers.BuildingLedger), Contracts: list(readers.LeaseContract),
		Unread: list(readers.Unread)}
}

// Hashes lists a home's files as its report does.
func Hashes(files []job.File) (hashes []property.File) {
	for index, file := range files {
		// Format version 1 kept no hash of a file that it had erased.
		if file.SHA256 != "" {
			hashes = append(hashes, property.File{Index: index, SHA256: file.SHA256})
		}
	}
	return hashes
}

// ReadFiles returns what one home's files say, as a job on them would have it.
func ReadFiles(ctx context.Context, paths []string, password string) (facts property.Facts, err error) {
	files := make([]job.File, len(paths))
	for i, path := range paths {
		files[i].Name = norm.NFC.String(filepath.Base(path))
		if files[i].Content, err = document.Load(path); err != nil {
			return facts, err
		}
	}
	upload, err := document.Receive(ctx, files, password)
	if err != nil {
		return facts, err
	} else if upload.Refusal != nil {
		return facts, upload.Refusal
	}
	var received []job.File
	for _, d := range upload.Documents {
		readings, err := ReadDocument(ctx, document.ReadWithOCR, d.Files, len(received))
		if err != nil {
			return facts, err
		}
		facts.Readings, received = readers.Join(facts.Readings, readings), append(received, d.Files...)
	}
	facts.Files = Hashes(received)
	return facts, CheckReadings(facts.Readings)
}
