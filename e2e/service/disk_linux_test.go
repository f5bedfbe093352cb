package service_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
)

func TestAFullDiskRefusesUploadsIsPurgedAndRecoversWithNoRestart(t *testing.T) {
	t.Parallel()
	disk := t.TempDir()
	if err := syscall.Mount("tmpfs", disk, "tmpfs", 0, "size=150m"); err != nil {
		needs.Missing(t, "the right to mount a small disk")
	}
	t.Cleanup(func() { require.NoError(t, syscall.Unmount(disk, syscall.MNT_DETACH)) })
	free := func() uint64 {
		var stat syscall.Statfs_t
		require.NoError(t, syscall.Statfs(disk, &stat))
		return stat.Bavail * uint64(stat.Bsize)
	}
	s := harness.ServeOn(t, disk, "--sweep-every", "1h")
	tenant := harness.NewCaller(t, s.URL)
	ready := func() bool { return tenant.Do("GET", "/readyz", "").Status == 200 }
	waiting, _ := tenant.Reviewing(deed)

	large := harness.PDF(bytes.Repeat([]byte("secret words"), 1e6))
	answer := tenant.Upload(nil, large)
	for ; answer.Status == 202; answer = tenant.Upload(nil, large) {
		tenant.Ended(answer.Job(t, 202).JobID)
	}
	answer.Refused(t, 503, "DISK_FULL")
	require.Equal(t, job.Completed, tenant.Analyze(nil, deed).Last().Phase, "there is room for a small one")

	// Something else takes every last byte, and then leaves less than one file's worth.
	filler := filepath.Join(disk, "filler")
	require.ErrorIs(t, os.WriteFile(filler, make([]byte, 100e6), 0o600), syscall.ENOSPC)
	require.Contains(t, string(tenant.Do("GET", "/readyz", "").Body), `"dependency":"disk"`)
	tenant.Upload(harness.Fields{"deposit": "1억"}, deed).Refused(t, 503, "DISK_FULL")
	require.Equal(t, job.AwaitingApproval, tenant.Job(waiting).Phase)
	require.Error(t, s.Temporal(t).SignalWorkflow(briefly(t), "deed-"+waiting, "", "unheard", make([]byte, 1e6)))
	info, err := os.Stat(filler)
	require.NoError(t, errors.Join(err, os.Truncate(filler, info.Size()-8e6)))

	_, err = harness.OpenSQLite(t, filepath.Join(disk, "deedcheck.db")).Exec(`UPDATE documents SET uploaded_at = 0`)
	require.NoError(t, err)
	needs.Until(t, 100*time.Millisecond, func() bool { return ready() && free() > 60e6 })
	needs.Until(t, 500*time.Millisecond, func() bool {
		return !strings.Contains(readAll(t, filepath.Join(disk, "deedcheck.db*")), "secret words")
	})
	tenant.Do("POST", jobs+waiting+"/approve", "").Job(t, 200)
	require.Equal(t, job.Completed, tenant.Ended(waiting).Phase)
	require.Equal(t, job.Completed, tenant.Analyze(harness.Fields{"deposit": "1억"}, deed).Last().Phase)
}

func briefly(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), time.Second)
	t.Cleanup(cancel)
	return ctx
}
