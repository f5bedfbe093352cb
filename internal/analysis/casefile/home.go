package casefile

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/deedcheck/deedcheck/internal/document/readers"
	"github.com/deedcheck/deedcheck/internal/home"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/store"
)

// Home is a home as it stands today. The fields with JSON names are stored as its row's Judged.
type Home struct {
	*store.Home `json:"-"`
	Address     string `json:"address"`
	Sample      bool   `json:"sample,omitempty"`
	LeaseID     string `json:"leaseId,omitempty"`
	// Said has the dates and the stage of any lease.
	Said      home.Said                           `json:"said"`
	Copies    []Copy                              `json:"copies"`
	Standings map[locale.Language]json.RawMessage `json:"standings"`
}

// Copy is a copy of one of a home's registries, by the latest job on it.
type Copy struct {
	JobID        string    `json:"jobId"`
	UniqueNumber string    `json:"uniqueNumber"`
	ViewedAt     time.Time `json:"viewedAt,omitzero"`
	// SafetyLevel is that of its own report, and is empty for one that is waiting.
	SafetyLevel string `json:"safetyLevel,omitempty"`
}

// OpenHome returns a home, or store.ErrNotFound.
func OpenHome(ctx context.Context, db *store.Store, id string) (*Home, error) {
	row, err := db.Home(ctx, id)
	if err != nil {
		return nil, err
	}
	return Current(ctx, db, row)
}

// Current returns the home of a row, which is judged again if that is due.
func Current(ctx context.Context, db *store.Store, row *store.Home) (*Home, error) {
	if row.Due <= locale.Day(db.Now()).String() {
		return ChangeHome(ctx, db, row.ID, func(*File) error { return nil })
	}
	h := &Home{Home: row}
	if err := json.Unmarshal([]byte(row.Judged), h); err != nil {
		return nil, fmt.Errorf("decode home %s: %w", row.ID, err)
	}
	return h, nil
}

// CatchUp judges up to limit homes that are due, so that a filter finds them: an owner's, or anyone's if that is empty.
// It returns how many.
func CatchUp(ctx context.Context, db *store.Store, ownerID string, limit int) (int, error) {
	ids, err := db.DueHomes(ctx, ownerID, limit)
	for _, id := range ids {
		// One that cannot be judged must not hold up the rest.
		if _, failed := OpenHome(ctx, db, id); !errors.Is(failed, store.ErrNotFound) {
			err = errors.Join(err, failed)
		}
	}
	return len(ids), err
}

// ChangeHome lets edit change a home's answers and leases, and then judges and saves it.
func ChangeHome(ctx context.Context, db *store.Store, id string, edit func(*File) error) (h *Home, err error) {
	err = db.ChangeHome(ctx, id, func(stored *store.HomeFile) error {
		f, err := openFile(stored, db.Now())
		if err == nil {
			err = edit(f)
		}
		if err == nil {
			h, err = f.judge()
		}
		return err
	})
	return h, err
}

// Finish is the store's, with a completed job judged in its home.
func Finish(ctx context.Context, db *store.Store, id string, outcome job.Outcome) (*job.Job, bool, error) {
	return db.Finish(ctx, id, outcome, func(stored *store.HomeFile, j *job.Job) error {
		return join(stored, j, j, db.Now())
	})
}

// Repeat takes the answers of a request that was answered with an earlier job. The tenant has gone back to them.
func Repeat(ctx context.Context, db *store.Store, earlier, asked *job.Job) error {
	if earlier.Phase != job.Completed || earlier.ShownHome() == "" {
		return nil
	}
	return db.Rejoin(ctx, earlier.ID, earlier.HomeID, func(stored *store.HomeFile, j *job.Job) error {
		return join(stored, j, asked, db.Now())
	})
}

// join takes into a home what was asked with its last member, j.
func join(stored *store.HomeFile, j, asked *job.Job, now time.Time) error {
	f, err := openFile(stored, now)
	if err != nil {
		return err
	}
	if f.take(asked); j.Trial {
		j.Overall = overallOf(f.standing(locale.Korean))
		return nil
	}
	if j == asked {
		f.announceCopy()
	}
	_, err = f.judge()
	j.Overall = job.Overall{Level: f.Level, Outcome: f.Outcome}
	return err
}

// Standing returns that of a job's home as JSON, or nil if it has none, and brings the job's Current up to date. A
// trial's is what the home's would be on its answers.
func Standing(ctx context.Context, db *store.Store, j *job.Job, lang locale.Language) (json.RawMessage, error) {
	if j.HomeID == "" {
		return nil, nil
	}
	standing, err := standingOf(ctx, db, j, lang)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	return standing, err
}

func standingOf(ctx context.Context, db *store.Store, j *job.Job, lang locale.Language) (json.RawMessage, error) {
	if j.Trial && j.Phase == job.Completed {
		f, err := ViewFile(ctx, db, j.HomeID, j.ID)
		if err != nil {
			return nil, err
		}
		f.take(j)
		s := f.standing(lang)
		j.Current = overallOf(s)
		return json.Marshal(s)
	}
	h, err := OpenHome(ctx, db, j.HomeID)
	if err != nil {
		return nil, err
	}
	if j.Current = (job.Overall{}); h.JobID == j.ID {
		j.Current = job.Overall{Level: h.Level, Outcome: h.Outcome}
	}
	return h.Standings[lang], nil
}

func overallOf(s home.Standing) job.Overall {
	return job.Overall{Level: string(s.Level), Outcome: string(s.Outcome)}
}

// checkHome refuses readings that are not of the home that their job named, since it has that home's answers.
func checkHome(ctx context.Context, db *store.Store, homeID string, readings readers.List) error {
	f, err := ViewFile(ctx, db, homeID, "")
	if errors.Is(err, store.ErrNotFound) || err == nil && f.Documents.Admits(readings, f.UniqueNumber) {
		return nil
	} else if err != nil {
		return err
	}
	return job.Refuse(job.CodeDifferentRegistry)
}
