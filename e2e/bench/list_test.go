package bench_test

import (
	"errors"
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

// listed is a table whose first row is multiplied. In the copies, one in 50 is DANGER, and all are a second apart.
type listed struct {
	table string
	// columns are given the values, in which i is the copy's number, and the rest are copied.
	columns, values string
	// after is run on each batch of copies.
	after   string
	queries []string
}

const (
	copyRow = `WITH RECURSIVE n(i) AS (SELECT $1 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < $2)
		INSERT INTO %[1]s (id, reference, unique_number, created_at, %[2]s, %[4]s)
		SELECT printf('%%08d-0000-7000-8000-000000000000', i), 'loan-' || i, printf('0000-2020-%%06d', i),
			created_at - 1000 * i, %[3]s, %[4]s FROM n, (SELECT * FROM %[1]s ORDER BY created_at DESC LIMIT 1)`
	someLevel = `iif(i % 50, 'CAUTION', 'DANGER')`
)

// BenchmarkListing measures the slowest kind of page of one organisation's jobs, and of its homes.
func BenchmarkListing(b *testing.B) {
	for _, l := range []listed{
		{"jobs", "identity_key, verdict", "'', " + someLevel, "SELECT 1", []string{
			"safetyLevel=DANGER", "safetyLevel=SAFE", "status=COMPLETED&cursor=LATE", "status=FAILED",
			"reference=loan-500&status=COMPLETED",
		}},
		{"homes", "level", someLevel, `REPLACE INTO home_numbers SELECT owner_id, unique_number, id FROM homes`,
			[]string{
				"level=DANGER", "level=SAFE", "stage=before_contract&cursor=LATE", "level=DANGER&stage=living",
				"reference=loan-500&level=DANGER",
			}},
	} {
		b.Run(l.table, l.measure)
	}
}

func (l listed) measure(b *testing.B) {
	s := harness.Serve(b)
	key, err := harness.Command(b, "keys", "create", "bank", "--data", s.Data).Output()
	require.NoError(b, err)
	bank := harness.NewCaller(b, s.URL).With("Authorization", "Bearer "+strings.TrimSpace(string(key)))
	bank.Ended(bank.Start(harness.Fields{"deposit": "3억"}, harness.PDF(specimen.CleanApartment().PDF())))
	db, path := harness.OpenSQLite(b, filepath.Join(s.Data, "deedcheck.db")), "/api/deed/"+l.table+"?"
	var rest string
	require.NoError(b, db.QueryRow(
		`SELECT group_concat(name) FROM pragma_table_info($1) WHERE NOT instr($2, ' ' || name || ',')`,
		l.table, " id, reference, unique_number, created_at, "+l.columns+",").Scan(&rest))

	median := func(query string) time.Duration {
		times := make([]time.Duration, 101)
		for i := range times {
			began := time.Now()
			response := bank.Open("GET", path+query, "", nil)
			_, err := io.Copy(io.Discard, response.Body)
			times[i] = time.Since(began)
			require.True(b, err == nil && response.StatusCode == 200)
		}
		slices.Sort(times)
		return times[len(times)/2]
	}
	made := 1
	for _, rows := range []int{1_000, 10_000, 100_000} {
		_, err := db.Exec(fmt.Sprintf(copyRow, l.table, l.columns, l.values, rest), made, rows)
		_, afterErr := db.Exec(l.after)
		require.NoError(b, errors.Join(err, afterErr))
		made = rows
		late := harness.Decode[struct{ NextCursor string }](b,
			bank.Do("GET", fmt.Sprint(path, "size=100&page=", rows/100-2), ""), 200).NextCursor
		var slowest time.Duration
		for _, query := range append(l.queries,
			"cursor=LATE", "uniqueNumber=0000-2020-000500", "from=2020-01-01&to=2099-01-01") {
			slowest = max(slowest, median(strings.Replace(query, "LATE", late, 1)))
		}
		b.ReportMetric(milliseconds(median("")), fmt.Sprint("first-page-ms@", rows))
		b.ReportMetric(milliseconds(slowest), fmt.Sprint("slowest-ms@", rows))
	}
}
