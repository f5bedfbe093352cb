package store

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sethvargo/go-retry"
)

var errLogInUse = errors.New("a reader, such as a backup, is using the write-ahead log")

// scrubbing is the state of the attempts to take erased content out of SQLite's files.
type scrubbing struct {
	// attempts take turns, so that one that began before an erasure cannot clear its mark.
	attempts sync.Mutex
	// dueSince is in Unix milliseconds, and 0 when nothing is left.
	dueSince atomic.Int64
}

// scrub takes erased content out of SQLite's write-ahead log and free pages, and gives their space back. If it
// cannot now, keepScrubbing does later.
func (s *Store) scrub(ctx context.Context) {
	if err := s.tryToScrub(ctx); err != nil {
		s.log.Warn("erased content stays in the database's files for now; trying again every second", "cause", err)
	}
}

// awaitScrub is for a command, which will not be there to try later. It outwaits a running service's reads and
// checkpoints, though not a long backup.
func (s *Store) awaitScrub(ctx context.Context) error {
	pace := retry.WithMaxDuration(10*time.Second, retry.NewConstant(200*time.Millisecond))
	return retry.Do(ctx, pace, func(ctx context.Context) error { return retry.RetryableError(s.tryToScrub(ctx)) })
}

func (s *Store) tryToScrub(ctx context.Context) error {
	if s.postgres != nil {
		return nil
	}
	s.scrubbing.attempts.Lock()
	defer s.scrubbing.attempts.Unlock()
	err := s.shrink(ctx)
	if err == nil {
		s.scrubbing.dueSince.Store(0)
	} else {
		s.scrubbing.dueSince.CompareAndSwap(0, time.Now().UnixMilli())
	}
	return err
}

// ErasureDelay returns how long erased content has been waiting to leave SQLite's files.
func (s *Store) ErasureDelay() time.Duration {
	if since := s.scrubbing.dueSince.Load(); since != 0 {
		return time.Since(time.UnixMilli(since))
	}
	return 0
}

func (s *Store) keepScrubbing(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Second):
			if s.scrubbing.dueSince.Load() != 0 {
				_ = s.tryToScrub(ctx) // ErasureDelay tells of a failure.
			}
		}
	}
}

// shrink goes 2 MB at a time, which bounds both the log and the wait of other writes.
func (s *Store) shrink(ctx context.Context) error {
	for {
		if err := s.emptyLog(ctx); err != nil {
			return err
		}
		// It gives a row with no columns for each page that it frees.
		freed, err := collect(ctx, s.writer, func(scanner) (bool, error) { return true, nil },
			`PRAGMA incremental_vacuum(512)`)
		if err != nil || len(freed) == 0 {
			return err
		}
	}
}

// emptyLog waits only briefly for readers, since every write waits with it.
func (s *Store) emptyLog(ctx context.Context) error {
	conn, err := s.writer.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	ctx = context.WithoutCancel(ctx)
	_, hurryErr := conn.ExecContext(ctx, `PRAGMA busy_timeout = 100`)
	// A checkpoint that was held up says so in its row, and is no error.
	var busy bool
	err = conn.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&busy, new(int), new(int))
	if busy {
		err = errLogInUse
	}
	_, restoreErr := conn.ExecContext(ctx, `PRAGMA busy_timeout = `+busyMilliseconds)
	return errors.Join(hurryErr, err, restoreErr)
}
