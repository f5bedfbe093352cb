package store

import (
	"context"
	"database/sql/driver"
	"errors"
	"io"
	"net"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"modernc.org/sqlite"
	sqlitecodes "modernc.org/sqlite/lib"
)

// A database that takes longer than pingTimeout to answer, the wait for a connection included, counts as down.
const pingEvery, pingTimeout = 500 * time.Millisecond, 3 * time.Second

// Ping reports whether the database answers, and whether this process can read it.
func (s *Store) Ping(ctx context.Context) error { return s.checkKeys(ctx) }

// WhileUp returns a context that ends with the cause ErrUnavailable when PostgreSQL stops answering, or at once if it
// has. Unlike a timeout, that leaves a slow upload alone. It needs Watch to be running.
func (s *Store) WhileUp(ctx context.Context) (_ context.Context, stop func()) {
	up := s.up.Load()
	if up == nil {
		return ctx, func() {}
	}
	ctx, cancel := context.WithCancelCause(ctx)
	if up.Err() != nil {
		cancel(ErrUnavailable)
	}
	forget := context.AfterFunc(up.Context, func() { cancel(ErrUnavailable) })
	return ctx, func() { forget(); cancel(nil) }
}

// uptime is a time in which PostgreSQL answers. Its context ends with it.
type uptime struct {
	context.Context
	end func()
}

func (s *Store) noticeOutages(ctx context.Context) {
	for ctx.Err() == nil {
		var up uptime
		up.Context, up.end = context.WithCancel(context.Background())
		s.up.Store(&up)
		if err := s.pingUntil(ctx, func(err error) bool { return err != nil }); ctx.Err() == nil {
			up.end()
			s.log.Error("the database does not answer; requests get 503 until it does", "error", err)
			_ = s.pingUntil(ctx, func(err error) bool { return err == nil })
		}
	}
}

func (s *Store) pingUntil(ctx context.Context, done func(error) bool) error {
	for {
		limited, cancel := context.WithTimeout(ctx, pingTimeout)
		err := s.Ping(limited)
		cancel()
		if done(err) {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(pingEvery):
		}
	}
}

// outageOf returns ErrDiskFull or ErrUnavailable for an error that passes with time, and else nil.
func outageOf(err error) error {
	if failed, ok := errors.AsType[*sqlite.Error](err); ok {
		switch primary := failed.Code() & 0xff; primary {
		case sqlitecodes.SQLITE_FULL:
			return ErrDiskFull
		case sqlitecodes.SQLITE_BUSY:
			return ErrUnavailable
		}
	}
	if failed, ok := errors.AsType[*pgconn.PgError](err); ok {
		if failed.Code == "53100" {
			return ErrDiskFull
		}
		// The connection, resources, a shutdown, a lock's timeout, a deadlock and a standby.
		for _, passing := range []string{"08", "53", "57", "55P03", "40", "25006", "25P03"} {
			if strings.HasPrefix(failed.Code, passing) {
				return ErrUnavailable
			}
		}
	}
	_, unreached := errors.AsType[*pgconn.ConnectError](err)
	_, cut := errors.AsType[*net.OpError](err)
	if unreached || cut || errors.Is(err, driver.ErrBadConn) || errors.Is(err, io.ErrUnexpectedEOF) ||
		errors.Is(err, pgconn.ErrConnClosed) {
		return ErrUnavailable
	}
	return nil
}
