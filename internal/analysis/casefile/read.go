package casefile

import (
	"context"
	"errors"
	"slices"

	"github.com/deedcheck/deedcheck/internal/analysis"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/readers"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/refusal"
	"github.com/deedcheck/deedcheck/internal/store"
)

// Read gives a running job the best reading of each of its documents, and brings j up to date. Whatever is wrong with
// them comes back as a *refusal.Error.
func Read(ctx context.Context, db *store.Store, j *job.Job, read analysis.Reader) error {
	switch {
	case j.Phase.Final():
		return store.ErrFinal
	case j.Refusal != nil:
		return j.Refusal
	}
	readings, stored, err := bestReadings(ctx, db, j.ID, read)
	if err != nil {
		return err
	}
	err = analysis.CheckReadings(readings)
	if refused, ok := errors.AsType[*refusal.Error](err); ok {
		return withHomes(ctx, db, j.ID, readings, *refused)
	}
	if err == nil && j.Inherited.Named {
		err = checkHome(ctx, db, j.HomeID, readings)
	}
	if err != nil {
		return err
	}
	return db.SaveReadings(ctx, j.ID, stored, numbersOf(readings), func(saved *job.Job) {
		home := property.MainRegistry(readings)
		saved.UniqueNumber, saved.Address = home.Property.UniqueNumber, home.Property.Address
		saved.MultiTenant = home.Property.Kind == registry.Building
		if !home.ViewedAt.IsZero() {
			saved.ViewedAt = &home.ViewedAt
		}
		if saved.ForAnotherHome() && saved.LandlordName == saved.Inherited.Landlord {
			saved.LandlordName = ""
		}
		*j = *saved
	})
}

// withHomes adds to a refusal which home each file is about, since only the tenant knows which is the right one. A file
// that is about two is at fault itself.
func withHomes(ctx context.Context, db *store.Store, jobID string, readings readers.List, refused refusal.Error) error {
	files, filesErr := db.ListFiles(ctx, jobID)
	pictures, picturesErr := picturesOf(ctx, db, jobID)
	if err := errors.Join(filesErr, picturesErr); err != nil {
		return err
	}
	refused.Homes = map[string]string{}
	for reading, home := range property.HomesOf(readings) {
		from, to := filesOf(readings, reading, pictures, len(files))
		for _, file := range files[from:to] {
			if other, claimed := refused.Homes[file.SHA256]; claimed && other != home {
				refused.Files = append(refused.Files, file.SHA256)
			}
			refused.Homes[file.SHA256] = home
		}
	}
	if refused.Files != nil {
		refused.Homes = nil
	}
	return &refused
}

// filesOf returns the range of the files that a reading's pages are in. It may run on up to the next reading's.
func filesOf(readings readers.List, reading int, pictures map[int]bool, count int) (from, to int) {
	source := readings[reading].Content.Where()
	from, to = min(source.FileIndex, count), count
	for _, other := range readings {
		if index := other.Content.Where().FileIndex; index > from {
			to = min(to, index)
		}
	}
	if pictures[from] && pictures[to-1] {
		return min(from+source.PageOffset, to), min(from+source.PageOffset+source.Pages, to)
	}
	return from, to
}

// numbersOf lists the 고유번호 of the registries, with the main one's first.
func numbersOf(readings readers.List) (numbers []string) {
	for _, r := range property.Records(readings) {
		if r.Property.UniqueNumber == "" {
			break
		}
		numbers = append(numbers, r.Property.UniqueNumber)
	}
	return numbers
}

// bestReadings returns those of a job's documents, as one list and as they are to be stored.
func bestReadings(
	ctx context.Context, db *store.Store, jobID string, read analysis.Reader,
) (all readers.List, stored []store.Reading, err error) {
	documents, err := db.Documents(ctx, jobID)
	for _, d := range documents {
		readings, row, err := bestReading(ctx, db, d, read)
		if err != nil {
			return nil, nil, err
		}
		all, stored = readers.Join(all, readings), append(stored, row)
	}
	return all, stored, err
}

// bestReading takes a stored reading if its readers have not changed or its files are gone, and else reads them.
func bestReading(
	ctx context.Context, db *store.Store, d store.Document, read analysis.Reader,
) (readings readers.List, row store.Reading, err error) {
	if row, err = db.NewestReading(ctx, d.ID); err == nil {
		if readings, err = decode(row); err != nil || !slices.ContainsFunc(readings, readers.Reading.Outdated) {
			return readings, row, err
		}
	} else if !errors.Is(err, store.ErrNotFound) {
		return nil, row, err
	}
	files, err := db.Files(ctx, d.ID)
	switch {
	case err != nil, len(files) == 0 && readings != nil:
		return readings, row, err
	case len(files) == 0:
		return nil, row, job.Refuse(job.CodeFilesGone)
	}
	if readings, err = analysis.ReadDocument(ctx, read, files, d.FileIndex); err != nil {
		return nil, row, err
	}
	row = store.Reading{DocumentID: d.ID, Kind: string(readings[0].Kind), ReaderVersion: readers.Version()}
	row.Body, err = readings.Encode()
	return readings, row, err
}
