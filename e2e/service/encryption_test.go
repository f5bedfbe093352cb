package service_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
)

// These are the steps of docs/data.md for encryption.
func TestAnOperatorEncryptsWhatIsStoredAndRotatesTheKey(t *testing.T) {
	t.Parallel()
	s, keys := harness.Serve(t), filepath.Join(t.TempDir(), "keys.json")
	encryption := func(command string, wantCode int) string {
		stdout, stderr, code := run(t, "encryption", command, "--encryption-keys", keys, "--data", s.Data)
		require.Equal(t, wantCode, code, stderr)
		return stdout + stderr
	}
	tenant := harness.NewCaller(t, s.URL)
	before := tenant.Ended(tenant.Start(harness.Fields{"landlordName": "임대인이름"}, deed))
	waiting, _ := tenant.Reviewing(deed)
	secrets := []string{"임대인이름", "%PDF", before.Readings[0].Owners[0].Name, before.Readings[0].Property.Address}
	for _, secret := range secrets {
		require.True(t, strings.Contains(readAll(t, filepath.Join(s.Data, "*")), secret), secret)
	}

	encryption("new-key", 0)
	s.Restart(t, "--encryption-keys", keys)
	encryption("apply", 0)
	tenant.Do("POST", jobs+waiting+"/approve", `{"landlordName":"임대인이름"}`).Job(t, 200)
	require.Equal(t, "DANGER", tenant.Ended(waiting).SafetyLevel)
	for _, secret := range secrets {
		require.False(t, strings.Contains(readAll(t, filepath.Join(s.Data, "*")), secret), secret)
	}
	_, complaint, _ := run(t, "worker", "--data", s.Data, "--temporal-address", s.TemporalAddress)
	require.Contains(t, complaint, "--encryption-keys")

	encryption("new-key", 0)
	require.Contains(t, encryption("retire", 1), "were not under the newest key")
	require.Equal(t, 503, tenant.Do("GET", "/readyz", "").Status, "it has not been restarted with that key")
	require.Contains(t, encryption("retire", 0), "Older backups need")
	s.Restart(t, "--encryption-keys", keys)
	after := tenant.Job(before.JobID)
	require.Equal(t, before.Standing.Decision, after.Standing.Decision)
	after.Standing = before.Standing
	require.Equal(t, before, after)
}
