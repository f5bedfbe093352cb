package store

import (
	"context"
	"math"
	"path/filepath"

	"github.com/shirou/gopsutil/v4/disk"
)

const (
	// reservedBytes are left for what must go on when uploads stop: running jobs, Temporal, and deleting.
	reservedBytes = 32 << 20
	// tightBytes is twice what overwriting the largest upload adds to the write-ahead log.
	tightBytes = 128 << 20
)

// FreeDisk returns the free bytes beside SQLite's file. They are infinite if unknown, as they are on PostgreSQL.
func (s *Store) FreeDisk() float64 {
	if s.postgres == nil {
		if usage, err := disk.Usage(filepath.Dir(s.path)); err == nil {
			return float64(usage.Free)
		}
	}
	return math.Inf(1)
}

// CheckDisk gives ErrDiskFull unless there is room to store so many bytes, which pass through the write-ahead log.
func (s *Store) CheckDisk(bytes int64) error {
	if s.FreeDisk() < float64(reservedBytes+2*bytes) {
		return ErrDiskFull
	}
	return nil
}

// prepareToErase reports whether the disk is tight. SQLite then leaves the pages that it frees as they are, since
// overwriting them takes as much disk as they had. scrub cuts them from the file either way.
func (s *Store) prepareToErase(ctx context.Context) (tight bool) {
	if s.postgres != nil {
		return false
	}
	mode := "on"
	if tight = s.FreeDisk() < tightBytes; tight {
		mode = "fast"
	}
	_, _ = s.writer.ExecContext(ctx, `PRAGMA secure_delete = `+mode) // If this fails, so does the erasing.
	return tight
}

// letShrink rewrites a file that cannot give freed pages back, as none could before schema 7.
func (s *Store) letShrink(ctx context.Context) error {
	const incremental = 2
	var mode int
	var liveBytes int64
	err := s.writer.QueryRowContext(ctx, `SELECT auto_vacuum, (page_count - freelist_count) * page_size
		FROM pragma_auto_vacuum, pragma_page_count, pragma_freelist_count, pragma_page_size`).Scan(&mode, &liveBytes)
	if err != nil || mode == incremental {
		return err
	}
	if err := s.CheckDisk(liveBytes); err != nil {
		return err
	}
	_, err = s.writer.ExecContext(ctx, `PRAGMA auto_vacuum = incremental; VACUUM`)
	return err
}
