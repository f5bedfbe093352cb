package store

import (
	"cmp"
	"context"
	"database/sql"
	"maps"
	"slices"
	"time"
)

// Retention is how long things are kept, counted from the upload or the action, and for a lease from its end.
type Retention struct {
	Files, Reports, Audit, Leases time.Duration
}

// ByName has each period by the name of its setting, which is that of its flag.
func (r *Retention) ByName() map[string]*time.Duration {
	return map[string]*time.Duration{
		"file-retention": &r.Files, "report-retention": &r.Reports, "audit-retention": &r.Audit,
		"lease-retention": &r.Leases,
	}
}

func settings(ctx context.Context, db querier) (map[string]int64, error) {
	all := map[string]int64{}
	_, err := collect(ctx, db, func(row scanner) (name string, err error) {
		var value int64
		err = row.Scan(&name, &value)
		all[name] = value
		return name, err
	}, `SELECT name, value FROM settings`)
	return all, err
}

const (
	insertSetting = `INSERT INTO settings (name, value) VALUES ($1, $2) ON CONFLICT (name) DO `
	saveSetting   = insertSetting + `UPDATE SET value = excluded.value`
)

// Retention returns the installation's, or ErrNotFound until a gateway has started.
func (s *Store) Retention(ctx context.Context) (keep Retention, err error) {
	all, err := settings(ctx, s.reader)
	for name, period := range keep.ByName() {
		milliseconds, found := all[name]
		if *period = time.Duration(milliseconds) * time.Millisecond; !found && err == nil {
			err = ErrNotFound
		}
	}
	return keep, wrap(err, "load", "the retention")
}

// SetRetention stores the installation's. Unless replace is set, it leaves any that is there.
func (s *Store) SetRetention(ctx context.Context, keep Retention, replace bool) error {
	statement := insertSetting + `NOTHING`
	if replace {
		statement = saveSetting
	}
	return wrap(s.transact(ctx, func(tx *sql.Tx) (err error) {
		for _, name := range slices.Sorted(maps.Keys(keep.ByName())) {
			if _, err = tx.ExecContext(ctx, statement, name, keep.ByName()[name].Milliseconds()); err != nil {
				break
			}
		}
		return err
	}), "store", "the retention")
}

// longestPause is the most that is believed to have passed between two purges.
const longestPause = 30 * 24 * time.Hour

// clockLag returns how far purging is to stay behind the system's clock. A clock that jumps cannot be told from a long
// shutdown, so after either, purging goes on from where it was, at twice the speed until it has caught up.
func (s *Store) clockLag(ctx context.Context) (time.Duration, error) {
	all, err := settings(ctx, s.reader)
	if err != nil {
		return 0, err
	}
	now, lag := time.Now().UnixMilli(), all["purge-lag"]
	switch passed := now - cmp.Or(all["purged-at"], now); {
	case passed > longestPause.Milliseconds():
		lag += passed
		s.log.Error("the clock is far past the last purge, so retention will catch up slowly; "+
			"if the clock is right, run: deedcheck retention --trust-clock", "days", passed/86_400_000)
	case passed < 0:
		lag = max(lag+passed, 0)
	default:
		lag = max(lag-passed, 0)
	}
	if err := s.saveClock(ctx, now, lag); lag > 0 {
		return time.Duration(lag) * time.Millisecond, err
	}
	// With no lag, a failure to note the time must not stop the purge that would free a full disk.
	return 0, nil
}

// TrustClock has the next purge go by the system's clock.
func (s *Store) TrustClock(ctx context.Context) error {
	return wrap(s.saveClock(ctx, time.Now().UnixMilli(), 0), "trust", "the clock")
}

func (s *Store) saveClock(ctx context.Context, now, lag int64) error {
	_, err := s.writer.ExecContext(ctx, `INSERT INTO settings (name, value) VALUES ('purged-at', $1), ('purge-lag', $2)
		ON CONFLICT (name) DO UPDATE SET value = excluded.value`, now, lag)
	return err
}
