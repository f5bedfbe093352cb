package bench_test

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

// copyJob multiplies the first job. One copy in 50 is DANGER, and all are a second apart.
const copyJob = `WITH RECURSIVE n(i) AS (SELECT $1 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < $2)
	INSERT INTO jobs (id, identity_key, reference, unique_number, verdict, created_at, %[1]s)
	SELECT printf('%%08d-0000-7000-8000-000000000000', i), '', 'loan-' || i, printf('0000-2020-%%06d', i),
		iif(i %% 50, 'CAUTION', 'DANGER'), created_at - 1000 * i, %[1]s FROM n, (SELECT * FROM jobs WHERE id = $3)`

// BenchmarkListing measures the slowest kind of page of one organisation's jobs.
func BenchmarkListing(b *testing.B) {
	s := harness.Serve(b)
	key, err := harness.Command(b, "keys", "create", "bank", "--data", s.Data).Output()
	require.NoError(b, err)
	bank := harness.NewCaller(b, s.URL).With("Authorization", "Bearer "+strings.TrimSpace(string(key)))
	id := bank.Ended(bank.Start(nil, harness.PDF(specimen.CleanApartment().PDF()))).JobID
	db := harness.OpenSQLite(b, filepath.Join(s.Data, "deedcheck.db"))
	var rest string
	require.NoError(b, db.QueryRow(`SELECT group_concat(name) FROM pragma_table_info('jobs') WHERE name NOT IN
		('id', 'identity_key', 'reference', 'unique_number', 'verdict', 'created_at')`).Scan(&rest))

	median := func(query string) time.Duration {
		times := make([]time.Duration, 101)
		for i := range times {
			began := time.Now()
			response := bank.Open("GET", "/api/deed/jobs?"+query, "", nil)
			_, err := io.Copy(io.Discard, response.Body)
			times[i] = time.Since(began)
			require.True(b, err == nil && response.StatusCode == 200)
		}
		slices.Sort(times)
		return times[len(times)/2]
	}
	made := 1
	for _, rows := range []int{1_000, 10_000, 100_000} {
		_, err := db.Exec(fmt.Sprintf(copyJob, rest), made, rows, id)
		require.NoError(b, err)
		made = rows
		late := harness.Decode[struct{ NextCursor string }](b,
			bank.Do("GET", fmt.Sprint("/api/deed/jobs?size=100&page=", rows/100-2), ""), 200).NextCursor
		var slowest time.Duration
		for _, query := range []string{
			"cursor=" + late, "safetyLevel=DANGER", "safetyLevel=SAFE", "status=COMPLETED&cursor=" + late,
			"status=FAILED", "reference=loan-500&status=COMPLETED", "uniqueNumber=0000-2020-000500",
			"from=2020-01-01&to=2099-01-01",
		} {
			slowest = max(slowest, median(query))
		}
		b.ReportMetric(milliseconds(median("")), fmt.Sprint("first-page-ms@", rows))
		b.ReportMetric(milliseconds(slowest), fmt.Sprint("slowest-ms@", rows))
	}
}
