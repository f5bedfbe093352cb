package store

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/gob"
	"maps"
	"slices"
	"time"

	"github.com/deedcheck/deedcheck/internal/address"
	"github.com/deedcheck/deedcheck/internal/market"
)

// Series names the deals of one kind in one city.
type Series struct {
	City    string
	Housing market.Housing
	Kind    market.Kind
}

// Batch is a month of a series, from one source.
type Batch struct {
	Month market.Month
	// District is the code that the service was asked for. It is empty for imported files.
	District string
	SavedAt  time.Time
	Deals    []market.Deal
}

// Batches returns what is stored of a series from one month to another, oldest first.
func (s *Store) Batches(ctx context.Context, of Series, first, last market.Month) ([]Batch, error) {
	batches, err := collect(ctx, s.reader, scanBatch, selectBatch+`month BETWEEN $4 AND $5 ORDER BY month, district`,
		of.City, of.Housing, of.Kind, first.Number(), last.Number())
	return batches, wrap(err, "load deals of", string(of.Housing))
}

const selectBatch = `SELECT month, district, saved_at, body FROM deals
	WHERE city = $1 AND housing = $2 AND kind = $3 AND `

func scanBatch(row scanner) (b Batch, err error) {
	var (
		month   int
		savedAt int64
		body    []byte
	)
	if err := row.Scan(&month, &b.District, &savedAt, &body); err != nil {
		return b, err
	}
	b.Month, b.SavedAt = market.MonthNumbered(month), time.UnixMilli(savedAt)
	// Gob decodes faster than JSON, and a large city has tens of thousands of sales.
	return b, gob.NewDecoder(bytes.NewReader(body)).Decode(&b.Deals)
}

// SaveBatches replaces months that were fetched from the service.
func (s *Store) SaveBatches(ctx context.Context, of Series, batches []Batch) error {
	return wrap(s.transact(ctx, func(tx *sql.Tx) error {
		for _, b := range batches {
			if err := saveBatch(ctx, tx, of, b); err != nil {
				return err
			}
		}
		return nil
	}), "save deals of", string(of.Housing))
}

func saveBatch(ctx context.Context, tx *sql.Tx, of Series, b Batch) error {
	var body bytes.Buffer
	if err := gob.NewEncoder(&body).Encode(b.Deals); err != nil {
		return err
	}
	_, err := tx.ExecContext(ctx, `INSERT INTO deals (city, housing, kind, month, district, saved_at, body)
		VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (city, housing, kind, month, district)
		DO UPDATE SET saved_at = excluded.saved_at, body = excluded.body`,
		of.City, of.Housing, of.Kind, b.Month.Number(), b.District, b.SavedAt.UnixMilli(), body.Bytes())
	return err
}

// Imported counts what an import changed.
type Imported struct {
	// Added are the deals that were new, and Cancelled those that were known and are now cancelled.
	Added, Cancelled int
}

// Import merges a file's listings into those that were imported before, all or none.
func (s *Store) Import(ctx context.Context, listings []market.Listing) (done Imported, err error) {
	err = s.transact(ctx, func(tx *sql.Tx) error {
		if s.postgres != nil {
			// Two imports would each merge with what was there before the other. Readers are not held up.
			const takeTurns = `SET LOCAL lock_timeout = 0; LOCK TABLE deals IN SHARE ROW EXCLUSIVE MODE`
			if _, err := tx.ExecContext(ctx, takeTurns); err != nil {
				return err
			}
		}
		for _, listing := range listings {
			for city, deals := range listing.Cities {
				series := Series{city, listing.Housing, listing.Kind}
				if err := s.importSeries(ctx, tx, series, deals, &done); err != nil {
					return err
				}
			}
		}
		return nil
	})
	return done, wrap(err, "import", "deals")
}

func (s *Store) importSeries(ctx context.Context, tx *sql.Tx, of Series, deals []market.Deal, done *Imported) error {
	months := market.ByMonth(deals)
	for _, month := range slices.Sorted(maps.Keys(months)) {
		stored, err := collect(ctx, tx, scanBatch, selectBatch+`month = $4 AND district = ''`,
			of.City, of.Housing, of.Kind, month.Number())
		if err != nil {
			return err
		}
		var known []market.Deal
		if len(stored) > 0 {
			known = stored[0].Deals
		}
		merged := market.Merge(known, months[month])
		if slices.Equal(merged, known) {
			continue
		}
		done.Added += len(merged) - len(known)
		for i, was := range known {
			if merged[i].Cancelled && !was.Cancelled {
				done.Cancelled++
			}
		}
		if err := saveBatch(ctx, tx, of, Batch{Month: month, SavedAt: s.Now(), Deals: merged}); err != nil {
			return err
		}
	}
	return nil
}

// LastImport returns when an import last changed any deal, in milliseconds; 0 if none has.
func (s *Store) LastImport(ctx context.Context) (at int64, err error) {
	err = s.reader.QueryRowContext(ctx, `SELECT coalesce(max(saved_at), 0) FROM deals WHERE district = ''`).Scan(&at)
	return at, wrap(err, "find", "the last import")
}

// SaveCodes adds or replaces some 법정동코드, all or none.
func (s *Store) SaveCodes(ctx context.Context, codes []address.Code) error {
	return wrap(s.transact(ctx, func(tx *sql.Tx) error {
		insert, err := tx.PrepareContext(ctx, `INSERT INTO place_codes (code, city, ward, town, retired)
			VALUES ($1, $2, $3, $4, $5) ON CONFLICT (code) DO UPDATE
			SET city = excluded.city, ward = excluded.ward, town = excluded.town, retired = excluded.retired`)
		for i := 0; i < len(codes) && err == nil; i++ {
			c := codes[i]
			_, err = insert.ExecContext(ctx, c.Digits, c.City, c.Ward, c.Town, c.Retired)
		}
		return err
	}), "save", "place codes")
}

// Codes returns the imported codes of a city. Higher ones come first, since they tend to be the later.
func (s *Store) Codes(ctx context.Context, city string) ([]address.Code, error) {
	codes, err := collect(ctx, s.reader, func(row scanner) (c address.Code, err error) {
		err = row.Scan(&c.Digits, &c.City, &c.Ward, &c.Town, &c.Retired)
		return c, err
	}, `SELECT code, city, ward, town, retired FROM place_codes WHERE city = $1 ORDER BY code DESC`, city)
	return codes, wrap(err, "load", "place codes")
}
