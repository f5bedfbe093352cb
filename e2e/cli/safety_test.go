package cli_test

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
)

func TestARunThatIsKilledOrInterruptedKeepsYesterdaysResults(t *testing.T) {
	t.Parallel()
	for _, signal := range []os.Signal{os.Kill, os.Interrupt} {
		asked, done := make(chan struct{}, 10), make(chan struct{})
		server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
			asked <- struct{}{}
			<-done
		}))
		d := newDesk(t, server.URL)
		for _, name := range []string{"결과.xlsx", "결과.csv"} {
			require.NoError(t, os.WriteFile(filepath.Join(d.folder, name), []byte("yesterday"), 0o600))
		}
		r := d.start(t, harness.Binary(t), "analyze", "전세권.pdf", "--xlsx", "결과.xlsx", "--csv", "결과.csv")
		harness.Await(t, asked, "a request")
		require.NoError(t, r.Process.Signal(signal))
		require.Error(t, r.Wait())
		close(done)
		server.Close()
		for _, name := range []string{"결과.xlsx", "결과.csv"} {
			kept, err := os.ReadFile(filepath.Join(d.folder, name))
			require.NoError(t, err)
			require.Equal(t, "yesterday", string(kept), signal)
		}
	}
}

func TestARunWithNoKeyLeavesNothingOnTheServer(t *testing.T) {
	t.Parallel()
	s := harness.Serve(t)
	newDesk(t, s.URL).analyze(t, 1, "매물")
	var made, kept int
	require.NoError(t, harness.OpenSQLite(t, filepath.Join(s.Data, "deedcheck.db")).QueryRow(`SELECT count(*),
		(SELECT count(*) FROM documents) + (SELECT count(*) FROM artifacts)
		FROM jobs WHERE deleted`).Scan(&made, &kept))
	require.Equal(t, []int{3, 0}, []int{made, kept})
}
