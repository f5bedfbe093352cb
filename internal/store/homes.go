package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/deedcheck/deedcheck/internal/locale"
)

// Home is a home's row. Package casefile gives its JSON a meaning.
type Home struct {
	ID, OwnerID, Reference, UniqueNumber string
	// Answers has one set. It has none if they are yet to be taken from the jobs, and several after a merge.
	Answers []json.RawMessage
	// Judged is what follows from its jobs, answers and lease, and the words after it are from that, for queries.
	Judged                       string
	Level, Outcome, Stage, JobID string
	// Due is the day from which it must be judged again, as YYYY-MM-DD. It is empty for at once.
	Due       string
	CreatedAt time.Time
}

// NeverDue is the Due of a home that time does not change.
const NeverDue = "9999-12-31"

const (
	homeColumns         = "id, owner_id, created_at, " + changingHomeColumns
	changingHomeColumns = "reference, unique_number, answers, judged, level, outcome, stage, job_id, due"
	selectHome          = "SELECT " + homeColumns + " FROM homes "
)

var upsertHome = "INSERT INTO homes (" + homeColumns + ") VALUES (" + placeholders(homeColumns, 1) +
	") ON CONFLICT (id) DO UPDATE SET (" + changingHomeColumns + ") = (" + placeholders(changingHomeColumns, 4) + ")"

func (s *Store) homeFields(h *Home) []any {
	return []any{
		&h.ID, &h.OwnerID, millis{&h.CreatedAt}, &h.Reference, &h.UniqueNumber, s.sealed(asJSON{&h.Answers}),
		s.sealed(&h.Judged), &h.Level, &h.Outcome, &h.Stage, &h.JobID, &h.Due,
	}
}

func (s *Store) scanHome(row scanner) (*Home, error) {
	var h Home
	return &h, row.Scan(s.homeFields(&h)...)
}

// Home returns a home's row, whoever owns it.
func (s *Store) Home(ctx context.Context, id string) (*Home, error) {
	h, err := s.scanHome(s.reader.QueryRowContext(ctx, selectHome+`WHERE id = $1`, id))
	return h, wrap(err, "load home", id)
}

// HomeFilter picks among an owner's homes. An empty field picks all.
type HomeFilter struct{ Level, Stage, Reference, UniqueNumber string }

// FindHomes returns part of an owner's homes, and how many the filter and the window's times pick, up to MostCounted.
func (s *Store) FindHomes(ctx context.Context, ownerID string, f HomeFilter, w Window) (Page[*Home], int, error) {
	picked, index := selection{}.and("owner_id = ?", ownerID), "homes_by"
	for _, filter := range [][2]string{{"level", f.Level}, {"stage", f.Stage}, {"reference", f.Reference}} {
		if filter[1] != "" {
			picked, index = picked.and(filter[0]+" = ?", filter[1]), index+"_"+filter[0]
		}
	}
	switch {
	case f.UniqueNumber != "":
		picked = picked.and("id IN (SELECT home_id FROM home_numbers WHERE owner_id = ? AND unique_number = ?)",
			ownerID, f.UniqueNumber)
		index = "sqlite_autoindex_homes_1"
	case f.Reference != "":
		index = "homes_by_reference"
	case f == HomeFilter{}:
		index = "homes_listed"
	}
	if s.postgres == nil {
		picked.hint = "INDEXED BY " + index + " "
	}
	listed := picked.within(w, "created_at", time.Time.UnixMilli)
	homes, listErr := collect(ctx, s.reader, s.scanHome, selectHome+listed.newestFirst(w, "created_at"), listed.args...)
	total, err := s.countUpToMost(ctx, "homes", picked, w)
	page := pageOf(homes, w, func(h *Home) Cursor { return Cursor{h.CreatedAt.UnixMilli(), h.ID} })
	return page, total, wrap(errors.Join(listErr, err), "list homes of", ownerID)
}

// DueHomes returns up to limit homes that are to be judged again: an owner's, or anyone's if that is empty.
func (s *Store) DueHomes(ctx context.Context, ownerID string, limit int) ([]string, error) {
	due := selection{}.and("due <= ?", locale.Day(s.Now()).String())
	if ownerID != "" {
		due = due.and("owner_id = ?", ownerID)
	}
	ids, err := collect(ctx, s.reader, scanText,
		fmt.Sprint(`SELECT id FROM homes `, due.where(), ` ORDER BY due LIMIT `, limit), due.args...)
	return ids, wrap(err, "list", "the homes that are due")
}

// unsettleHome is for when a home has gained or lost a job or its lease. It drops what was judged, which may have names
// from a deleted copy, and the home itself if it has no copy and no lease.
func unsettleHome(ctx context.Context, tx *sql.Tx, id string) error {
	if id == "" {
		return nil
	}
	return execAll(ctx, tx, []string{
		`UPDATE homes SET judged = '', due = '' WHERE id = $1`,
		`DELETE FROM homes WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM leases WHERE home_id = $1)
			AND NOT EXISTS (SELECT 1 FROM jobs WHERE home_id = $1 AND papers > '')`,
		`UPDATE jobs SET home_id = '' WHERE home_id = $1 AND NOT EXISTS (SELECT 1 FROM homes WHERE id = $1)`,
	}, id)
}

// mergeHomes gives one owner's homes to those that another has on the same registries.
func (s *Store) mergeHomes(ctx context.Context, tx *sql.Tx, from, into string) error {
	homes, err := collect(ctx, tx, s.scanHome, selectHome+`WHERE owner_id = $1 AND unique_number <> ''`, from)
	for i := 0; i < len(homes) && err == nil; i++ {
		var same []*Home
		same, err = collect(ctx, tx, s.scanHome, selectHome+`WHERE owner_id = $1 AND unique_number = $2 AND id <> $3`,
			into, homes[i].UniqueNumber, homes[i].ID)
		if err == nil && len(same) > 0 {
			err = s.absorbHome(ctx, tx, homes[i], same[0])
		}
	}
	return err
}

func (s *Store) absorbHome(ctx context.Context, tx *sql.Tx, from, into *Home) error {
	into.Answers, into.Due = append(into.Answers, from.Answers...), ""
	if _, err := tx.ExecContext(ctx, upsertHome, s.homeFields(into)...); err != nil {
		return err
	}
	err := execAll(ctx, tx, []string{
		`UPDATE jobs SET home_id = $2 WHERE home_id = $1`, `UPDATE leases SET home_id = $2 WHERE home_id = $1`,
	}, from.ID, into.ID)
	if err != nil {
		return err
	}
	return unsettleHome(ctx, tx, from.ID)
}
