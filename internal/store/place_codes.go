package store

import (
	"context"
	"database/sql"

	"github.com/deedcheck/deedcheck/internal/address"
)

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
