// Package cli_test runs `deedcheck analyze` as a broker would, against a real server.
package cli_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/testkit/modeltest"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

// desk is a folder of registries, and the server that commands run there talk to.
type desk struct{ folder, server string }

func newDesk(t *testing.T, server string) desk {
	building, land := specimen.MultiHousehold()
	d := desk{folder: t.TempDir(), server: server}
	for name, content := range map[string][]byte{
		"전세권.pdf":                 specimen.JeonseApartment().PDF(),
		"매물/1 아파트.pdf":            specimen.CleanApartment().PDF(),
		"매물/2 빌라.PDF":             specimen.RiskyVilla().PDF(),
		"매물/10 메모.pdf":            []byte("not a registry"),
		"다가구/건물.pdf":              building.PDF(),
		"다가구/토지.pdf":              land.PDF(),
		"=1+1\x1b[2J\u009b0m.pdf": specimen.MortgagedApartment().PDF(),
	} {
		path := filepath.Join(d.folder, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
		require.NoError(t, os.WriteFile(path, content, 0o600))
	}
	return d
}

type run struct {
	*exec.Cmd
	stdout, stderr bytes.Buffer
}

func (d desk) start(t *testing.T, program string, args ...string) *run {
	r := &run{Cmd: exec.CommandContext(t.Context(), program, args...)}
	r.Dir, r.Stdout, r.Stderr = d.folder, &r.stdout, &r.stderr
	r.Env = append(harness.Command(t).Env, "DEEDCHECK_SERVER="+d.server, "DEEDCHECK_AS_OF=2026.9.14")
	require.NoError(t, r.Start())
	return r
}

func (r *run) exits(t *testing.T, code int) (stdout, stderr string) {
	_ = r.Wait() // The exit code says more than the error.
	require.Equal(t, code, r.ProcessState.ExitCode(), "stdout:\n%s\nstderr:\n%s", &r.stdout, &r.stderr)
	return r.stdout.String(), r.stderr.String()
}

// analyze runs the command to its end, and requires an exit code.
func (d desk) analyze(t *testing.T, code int, args ...string) (stdout, stderr string) {
	return d.start(t, harness.Binary(t), append([]string{"analyze"}, args...)...).exits(t, code)
}

type line struct {
	File     string
	Options  map[string]any
	Readings []json.RawMessage
	Result   struct{ SafetyLevel string }
	Error    struct{ Code string }
}

func jsonLines(t *testing.T, stdout string) []line {
	var lines []line
	for text := range strings.Lines(stdout) {
		var l line
		require.NoError(t, json.Unmarshal([]byte(text), &l), text)
		lines = append(lines, l)
	}
	return lines
}

func TestAnalyze(t *testing.T) {
	server := harness.Serve(t)
	d := newDesk(t, server.URL)

	t.Run("shows each step and then the report", func(t *testing.T) {
		flags := []string{"매물/2 빌라.PDF", "--deposit", "1억 8천만", "--price", "260,000,000원", "--landlord-name", "박보기"}
		page, stderr := d.analyze(t, 0, flags...)
		stdout, _ := d.analyze(t, 0, append(flags, "--full")...)
		assert.True(t, strings.HasPrefix(stdout, page), "--full only adds to the page")
		assert.Less(t, strings.Count(page, "\n"), 24)
		assert.Regexp(t, `(?s)시작되었습니다.*분석중이에요.*정리중이에요.*완료 됐습니다!`, stderr)
		assert.Regexp(t, `^\s*\[위험\] 매물/2 빌라.PDF`, stdout)
		for _, want := range []string{"갑구 6번", "1억 5,600만원", "1억 8,000만원", "나누는 순서", "특약", "납세증명서"} {
			assert.Contains(t, stdout, want)
		}
		assert.NotRegexp(t, `\{[\w.]+\}`, stdout)
	})

	t.Run("passes every option on", func(t *testing.T) {
		stdout, _ := d.analyze(t, 0, "매물/1 아파트.pdf", "--json", "--deposit=3억", "--price=10억", "--official-price=7억",
			"--senior-deposits=0", "--tax-arrears=500만", "--auction-rate=80%", "--lease-type=월세",
			"--move-in-date=2026-10-01", "--language=en")
		assert.Equal(t, map[string]any{
			"deposit": 3e8, "price": 1e9, "officialPrice": 7e8, "seniorDeposits": 0.0, "taxArrears": 5e6,
			"auctionRate": 0.8,
			"leaseType":   "월세", "asOf": "2026-09-14", "moveInDate": "2026-10-01", "language": "en",
		}, jsonLines(t, stdout)[0].Options)
	})

	t.Run("passes the situation on", func(t *testing.T) {
		stdout, _ := d.analyze(t, 0, "전세권.pdf", "--json", "--stage=living", "--move-in-date=2024-03-04",
			"--fixed-date=none", `--raises=[{"amount":"1천만"}]`, "--own-entry=을구2번", "--conditions=을구 1",
			"--other-tenants=[]", `--taxes=[{"amount":"300만"}]`, "--tenant-kind=foreigner", "--signed-by=agent")
		options, err := json.Marshal(jsonLines(t, stdout)[0].Options)
		require.NoError(t, err)
		assert.JSONEq(t, `{
			"leaseType": "전세", "asOf": "2026-09-14", "language": "ko", "stage": "living", "moveInDate": "2024-03-04",
			"fixedDate": "none", "raises": [{"amount": 10000000}], "ownEntry": "을구 2",
			"conditions": [{"entry": "을구 1"}], "otherTenants": [], "taxes": [{"amount": 3000000}],
			"tenantKind": "foreigner", "signedBy": "agent"
		}`, string(options))
	})

	t.Run("prints both verdicts, the day of protection, the steps and the questions", func(t *testing.T) {
		stdout, _ := d.analyze(t, 0, "전세권.pdf", "--deposit=3억", "--price=6억", "--conditions=을구 1, 을구 2",
			"--move-in-date=2026-10-01", "--full")
		assert.Regexp(t, `(?s)^\s*\[주의\].*을구 1번 근저당권 말소.*지켜지지 않는다면\s+\[위험\]`, stdout)
		for _, want := range []string{"2026년 10월 2일", "채권자에게 직접", "1566-9009", "나요?"} {
			assert.Contains(t, stdout, want)
		}
	})

	t.Run("goes on past a bad file in a folder", func(t *testing.T) {
		stdout, stderr := d.analyze(t, 1, "매물", "--deposit=2억", "--price=9억", "--json", "--csv", "결과.csv")
		lines := jsonLines(t, stdout)
		require.Len(t, lines, 3)
		assert.Equal(t, "SAFE", lines[0].Result.SafetyLevel)
		assert.Equal(t, "DANGER", lines[1].Result.SafetyLevel)
		assert.Equal(t, "NOT_PDF", lines[2].Error.Code)
		assert.Contains(t, stderr, "[3/3]")

		saved, err := os.ReadFile(filepath.Join(d.folder, "결과.csv"))
		require.NoError(t, err)
		text, marked := strings.CutPrefix(string(saved), "\ufeff")
		assert.True(t, marked, "Excel needs the mark to read UTF-8")
		assert.Equal(t, 4, strings.Count(text, "\r\n"))
		assert.NotRegexp(t, `\{[\w.]+\}`, text)
		rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
		require.NoError(t, err)
		assert.Equal(t, []string{"매물/1 아파트.pdf", "안전"}, rows[1][:2])
		assert.Subset(t, rows[1], []string{"김가상", "2026-09-14", "200000000", "22.2%"})
		assert.Equal(t, []string{"매물/10 메모.pdf", "실패"}, rows[3][:2])
	})

	t.Run("draws a bar on a terminal", func(t *testing.T) {
		screen, _ := d.start(t, needs.Program(t, "script"), "-qec", "'"+harness.Binary(t)+"' analyze 다가구",
			os.DevNull).exits(t, 0)
		assert.Regexp(t, `50% \|█+ +\| \(1/2\)`, screen)
		assert.Contains(t, screen, "--together", "land on its own earns a hint")
	})

	t.Run("judges building and land as one home", func(t *testing.T) {
		stdout, _ := d.analyze(t, 0, "--together", "다가구/건물.pdf", "다가구/토지.pdf", "--json")
		lines := jsonLines(t, stdout)
		require.Len(t, lines, 1)
		assert.Len(t, lines[0].Readings, 2)
	})

	t.Run("keeps a file's name from acting", func(t *testing.T) {
		for _, format := range []string{"--full", "--json", "--csv=-"} {
			stdout, stderr := d.analyze(t, 0, "=1+1\x1b[2J\u009b0m.pdf", "매물/1 아파트.pdf", format)
			assert.Contains(t, stdout, "=1+1")
			assert.False(t, strings.ContainsAny(stdout+stderr, "\x1b\u009b"), format)
			assert.NotContains(t, stdout, "\n=1+1")
		}
	})

	t.Run("fails on a verdict only when asked to", func(t *testing.T) {
		d.analyze(t, 4, "매물/2 빌라.PDF", "--fail-on=danger")
		d.analyze(t, 0, "매물/1 아파트.pdf", "--fail-on=danger")
		d.analyze(t, 4, "매물/1 아파트.pdf", "--fail-on=caution")
	})

	t.Run("opens a protected file with its password", func(t *testing.T) {
		d.start(t, needs.Program(t, "qpdf"), "--encrypt", "sesame", "owner", "256", "--", "매물/1 아파트.pdf",
			"locked.pdf").exits(t, 0)
		stdout, _ := d.analyze(t, 1, "locked.pdf")
		assert.Contains(t, stdout, "--password")
		stdout, _ = d.analyze(t, 0, "locked.pdf", "--password", "sesame", "--full")
		assert.Contains(t, stdout, "김가상")
	})

	t.Run("acts as its key, and stops at a wrong one", func(t *testing.T) {
		key, _ := d.start(t, harness.Binary(t), "keys", "create", "broker", "--daily-quota=1", "--data",
			server.Data).exits(t, 0)
		stdout, _ := d.analyze(t, 1, "다가구", "--api-key", key, "--parallel=1", "--json")
		lines := jsonLines(t, stdout)
		assert.Empty(t, lines[0].Error.Code)
		assert.Equal(t, "DAILY_LIMIT_EXCEEDED", lines[1].Error.Code)

		_, stderr := d.analyze(t, 3, "매물", "--api-key", "no-such-key")
		assert.Contains(t, stderr, "--api-key")
		assert.NotContains(t, stderr, "no-such-key")
	})

	t.Run("names a wrong flag", func(t *testing.T) {
		_, stderr := d.analyze(t, 2, "매물", "--deposit", "25000")
		assert.Contains(t, stderr, "--deposit")
		_, stderr = d.analyze(t, 2, "매물", "--deposti", "3억")
		assert.Contains(t, stderr, "--deposti")
	})
}

func TestWhileAJobRuns(t *testing.T) {
	model := modeltest.Start()
	t.Cleanup(model.Close)
	server := harness.Serve(t, "--llm-provider", "openai", "--llm-base-url", model.BaseURL("openai"), "--llm-model",
		modeltest.ModelName)
	d := newDesk(t, server.URL)

	t.Run("Ctrl-C cancels it, starts no more and keeps what has ended", func(t *testing.T) {
		stall := modeltest.NewStall()
		model.Script(modeltest.Well(), stall.Reply)
		command := d.start(t, harness.Binary(t), "analyze", "매물", "--parallel=1", "--json")
		harness.Await(t, stall.Arrived, "the model call")
		require.NoError(t, command.Process.Signal(os.Interrupt))
		stdout, stderr := command.exits(t, 130)
		assert.Len(t, jsonLines(t, stdout), 1)
		assert.Contains(t, stderr, "매물/2 빌라.PDF: 분석을 취소했습니다")
		assert.NotContains(t, stderr, "메모")
		harness.Await(t, stall.Aborted, "the model call to be dropped")
	})

	t.Run("a restart of the server loses nothing", func(t *testing.T) {
		stall := modeltest.NewStall()
		model.Script(stall.Reply, modeltest.Well())
		command := d.start(t, harness.Binary(t), "analyze", "매물/2 빌라.PDF")
		harness.Await(t, stall.Arrived, "the model call")
		server.Restart(t)
		stdout, stderr := command.exits(t, 0)
		assert.Contains(t, stdout, "[위험]")
		assert.Equal(t, 1, strings.Count(stderr, "시작되었습니다"), "no step is shown twice")
	})
}

func TestWithNoServerItSaysHowToStartOne(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	require.NoError(t, listener.Close())
	_, stderr := newDesk(t, listener.Addr().String()).analyze(t, 3, "매물")
	assert.Contains(t, stderr, "deedcheck serve")
}

func TestHelpHasExamplesAndExitCodes(t *testing.T) {
	stdout, _ := desk{}.analyze(t, 0, "--help")
	assert.Contains(t, stdout, "deedcheck analyze 등기부.pdf --deposit 3억 --price 10억")
	assert.Regexp(t, `130 +interrupted`, stdout)
}
