package service_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
)

func TestAProcessWithAnotherRetentionDoesNotStart(t *testing.T) {
	t.Parallel()
	s := harness.Serve(t, "--report-retention", "8760h")
	_, complaint, code := run(t, "worker", "--data", s.Data, "--temporal-address", s.TemporalAddress)
	require.Equal(t, 1, code)
	require.Contains(t, complaint, "start with --report-retention 8760h")
	require.Contains(t, complaint, "deedcheck retention --report-retention 2160h")

	shown, _, _ := run(t, "retention", "--data", s.Data, "--report-retention", "4000h")
	require.Contains(t, shown, "--file-retention 168h --lease-retention 8760h --report-retention 4000h")
	s.Restart(t, "--report-retention", "4000h")
}

func TestABackupOfARunningServerRestoresAndAWrongPathFails(t *testing.T) {
	t.Parallel()
	s, backup := harness.Serve(t), filepath.Join(t.TempDir(), "오늘")
	tenant := harness.NewCaller(t, s.URL)
	before := tenant.Ended(tenant.Start(nil, deed))

	slip := s.Data + "-slip"
	for _, command := range [][]string{{"backup", backup}, {"keys", "list"}, {"audit"}} {
		_, complaint, code := run(t, append(command, "--data", slip)...)
		require.Equal(t, 1, code)
		require.Contains(t, complaint, slip)
	}
	require.NoDirExists(t, slip)
	require.NoDirExists(t, backup)

	for _, want := range []int{0, 1} {
		_, complaint, code := run(t, "backup", backup, "--data", s.Data)
		require.Equal(t, want, code, "the second must not write over the first: %s", complaint)
	}
	files, err := os.ReadDir(backup)
	require.NoError(t, err)
	require.Len(t, files, 2)
	require.Equal(t, before, tenant.At(harness.ServeOn(t, backup).URL).Job(before.JobID))
}

func TestBehindAProxyOnLoopbackThereAreLimitsAndMetricsAreApart(t *testing.T) {
	t.Parallel()
	probes := harness.Address(harness.Ports(t))
	s := harness.Serve(t, "--trusted-proxies", "127.0.0.1", "--metrics-listen", probes)
	visitor := harness.NewCaller(t, s.URL)
	require.Equal(t, 404, visitor.Do("GET", "/metrics", "").Status)
	require.Contains(t, fetch(t, "http://"+probes+"/metrics"), "deedcheck_")
	for sent := 0; visitor.Do("GET", "/api/deed/allowance", "").Status != 429; sent++ {
		require.Less(t, sent, 2000)
	}
}
