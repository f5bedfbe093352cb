package cli_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

// deedcheck runs a command in the desk's folder with some input, and requires an exit code.
func (d desk) deedcheck(t *testing.T, code int, input string, args ...string) (stdout, stderr string) {
	r := &run{Cmd: harness.Command(t, args...)}
	r.Dir, r.Stdin, r.Stdout, r.Stderr = d.folder, strings.NewReader(input), &r.stdout, &r.stderr
	require.NoError(t, r.Start())
	return r.exits(t, code)
}

func (d desk) put(t *testing.T, name string, content []byte) {
	require.NoError(t, os.WriteFile(filepath.Join(d.folder, name), content, 0o600))
}

func TestPricesAreImportedWhileTheServerRunsAndReachItsReports(t *testing.T) {
	t.Parallel()
	s := harness.Serve(t)
	d, sales := newDesk(t, s.URL), specimen.VillaSales(24_000, 12)
	d.put(t, "old.csv", specimen.Download(slices.Values(sales[4:])))
	sales[4].Cancelled = true
	d.put(t, "new.csv", specimen.Download(slices.Values(sales[:8])))
	long := specimen.Download(slices.Values(slices.Repeat(specimen.VillaSales(99_000, 1), 20_000)))
	d.put(t, "cut.csv", long[:len(long)-9])

	stdout, stderr := d.deedcheck(t, 1, "",
		"prices", "import", "--data", s.Data, "old.csv", "cut.csv", "none.csv", "new.csv", "old.csv")
	assert.Equal(t, "old.csv: 8 villa sales, 8 new, 0 newly cancelled\n"+
		"new.csv: 8 villa sales, 4 new, 1 newly cancelled\nold.csv: 8 villa sales, 0 new, 0 newly cancelled\n", stdout)
	for _, said := range []string{"cut.csv: 20000 rows read", "cut.csv: nothing was loaded: it is cut", "none.csv"} {
		assert.Contains(t, stderr, said)
	}

	question := `{"address":"서울 강서구 가상동 27-4번지","housing":"villa","area":42.6,"floor":null,"asOf":"2026-09-14"}` + "\n"
	stdout, _ = d.deedcheck(t, 1, question+strings.Replace(question, "villa", "house", 1)+"\n{\n"+
		strings.Replace(question, "2026", "2020", 1), "prices", "estimate", "--data", s.Data, "--comparables")
	var answers []string
	for line := range strings.Lines(stdout) {
		var answer struct {
			Price         *int64
			Basis, Reason string
			Comparables   []any
		}
		require.NoError(t, json.Unmarshal([]byte(line), &answer))
		if answers = append(answers, answer.Basis+answer.Reason); answer.Price != nil {
			assert.EqualValues(t, 240_000_000, *answer.Price)
			assert.Len(t, answer.Comparables, 11)
		}
	}
	assert.Equal(t, []string{"same_size", "no_land_area", "bad_question", "no_data"}, answers)
	assert.Contains(t, stdout, `{"price":null,"reason":"bad_question","message":"line 4: `)

	d.put(t, "대장.pdf", specimen.VillaLedger().PDF())
	stdout, _ = d.analyze(t, 0, "--full", "--together", "--deposit", "1억", "--price", "4억", "매물/2 빌라.PDF", "대장.pdf")
	for _, said := range []string{"(건축물대장 2쪽)", "추정한 시세는 2억 4,000만원", "2026-08-14 가상동 27-4 보기빌라 42.6㎡", "1억 6,000만원"} {
		assert.Contains(t, strings.Join(strings.Fields(stdout), " "), said)
	}
}

func TestReadPrintsALedgerOnlyIfAsked(t *testing.T) {
	d := desk{folder: t.TempDir()}
	d.put(t, "대장.pdf", specimen.VillaLedger().PDF())
	stdout, _ := d.deedcheck(t, 1, "", "read", "대장.pdf")
	assert.Equal(t, "BUILDING_LEDGER", jsonLines(t, stdout)[0].Error.Code)

	stdout, _ = d.deedcheck(t, 0, "", "read", "--any-document", "대장.pdf")
	var printed struct {
		File   string
		Ledger map[string]any
	}
	require.NoError(t, json.Unmarshal([]byte(stdout), &printed))
	assert.Equal(t, "대장.pdf", printed.File)
	assert.Subset(t, printed.Ledger, map[string]any{
		"address": "서울특별시 강서구 가상동 27-4", "unit": "301", "use": "다세대주택", "area": 42.6, "violation": false,
		"officialPrice": 160e6, "issuedOn": "2026-09-14",
	})
}
