package upgrade_test

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"net/http"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	_ "github.com/jackc/pgx/v5/stdlib"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/readers"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
)

func TestWhatEachReleaseStoredOpensWhole(t *testing.T) {
	dirs, err := filepath.Glob(filepath.Join("testdata", "*", "*"))
	require.NoError(t, err)
	require.NotEmpty(t, dirs)
	for _, dir := range dirs {
		t.Run(dir, func(t *testing.T) {
			t.Parallel()
			in, m := restore(t, dir)
			// No worker runs until the webhook points at a receiver of this test's.
			s := in.serve(t, "--no-worker")
			require.Equal(t, strings.TrimSpace(m.Audit), in.run(t, "audit", "--since", forever))
			hook, operatorsHook := harness.StartReceiver(t), harness.StartReceiver(t)
			if m.WebhookSecrets != nil {
				checkOrganisation(t, in, m, s)
				require.Equal(t, m.WebhookSecrets[1],
					in.run(t, "webhooks", "set", organisationOf(m.Users["key"].Header), hook.URL))
			}
			require.Zero(t, s.Stop(t))

			s = in.serve(t, append(operatorFlags(operatorsHook), "--sweep-every", "1s")...)
			require.Regexp(t, `active +500 +\d+ +"보기 은행"\n.*revoked +unlimited +0 +"옛 열쇠"`, in.run(t, "keys", "list"))
			(&user{Header: m.RevokedKey}).at(t, s).Do("GET", listPath, "").Refused(t, 401, "INVALID_API_KEY")
			m.Users["key"].at(t, s).Do("GET", jobs+m.Users["cookie"].Jobs[completed], "").Refused(t,
				404, "JOB_NOT_FOUND")

			trail := string(m.Users["key"].at(t, s).Do("GET", "/api/deed/audit?size=100", "").Data)
			require.Regexp(t, m.Users["key"].Jobs[completed]+`","actor":"system","action":"completed"`, trail)
			require.NotContains(t, trail, m.Users["cookie"].Jobs[completed])

			for name, u := range m.Users {
				t.Run(name, func(t *testing.T) {
					caller := u.at(t, s)
					checkAnswers(t, caller, u)
					if u.Lease != "" {
						checkLease(t, s, u)
					}
					checkFiles(t, caller, u.Jobs)
					checkListAndPapers(t, caller, u.Jobs)
					checkHomes(t, caller, u.Jobs)
					checkLeaseAndShare(t, caller, u.Jobs[completed])
					checkReanalysis(t, caller, u.Jobs)
					checkWaitingJobs(t, caller, u.Jobs)
				})
			}
			if m.WebhookSecrets != nil {
				checkWebhooks(t, m, hook, operatorsHook)
				require.Zero(t, s.Stop(t))
				t.Run("channels", func(t *testing.T) { checkChannels(t, in, m.Users["cookie"]) })
			}
		})
	}
}

// checkListAndPapers uses on old jobs what the release did not have.
func checkListAndPapers(t *testing.T, caller *harness.Caller, ids map[string]string) {
	for _, id := range []string{ids[completed], ids[failed], ids[waiting]} {
		old := caller.Job(id)
		filtered := caller.Do("GET", fmt.Sprintf("/api/deed/jobs?size=100&status=%s&safetyLevel=%s", old.Status,
			old.SafetyLevel), "")
		require.Contains(t, string(filtered.Data), id)
	}
	path := jobs + ids[completed]
	require.Contains(t, string(caller.Do("GET", path+"/broker-statement", "").Data), "소액임차인범위")
	t.Run("PDF", func(t *testing.T) {
		needs.KoreanFont(t)
		text := needs.PDFText(t, caller.Do("GET", path+"/report.pdf", "").Body)
		old := caller.Job(ids[completed]).Result
		require.Contains(t, text, old.Headline)
		require.Equal(t, old.SafetyLevel, old.Decision.Level)
		require.NotEmpty(t, old.Deposit.Shown.Recovery)
		require.Regexp(t, `[0-9a-f]{64}`, text)
	})
}

func checkLeaseAndShare(t *testing.T, caller *harness.Caller, id string) {
	old := caller.Job(id)
	h := caller.Home(old.HomeID)
	require.Equal(t, h.Standing.Outcome, old.Standing.Outcome)
	if h.LeaseID != "" {
		caller.Do("DELETE", harness.Leases+h.LeaseID, "").Job(t, 200)
	}
	l := caller.StartLease(id, locale.Day(time.Now())).Lease(t, 201)
	require.Equal(t, h.HomeID, l.HomeID)
	shared := caller.Do("GET", "/api/deed/shared/"+harness.Token(caller.Do("POST", jobs+id+"/shares", "").URL(t)), "")
	require.EqualValues(t, l.Standing.Level, shared.Job(t, 200).OverallLevel)
	require.NotContains(t, string(shared.Body), old.Readings[0].Owners[0].Name)
}

// checkAnswers requires all that the release said, to the last field. Today's build may say more.
func checkAnswers(t *testing.T, caller *harness.Caller, u *user) {
	for path, body := range u.Answers {
		var want, got any
		require.NoError(t, json.Unmarshal(body, &want))
		require.NoError(t, json.Unmarshal(caller.Do("GET", path, "").Body, &got))
		requireCovers(t, path, want, got)
	}
	for id, want := range u.Events {
		events := caller.Stream(id)
		events.Last()
		require.Equal(t, want, events.Events)
	}
}

// passing are the fields of a route that go by the day or by the server's flags, and not by what is stored.
var (
	route   = regexp.MustCompile(`leases|account|organisation|shares|shared`)
	passing = map[string][]string{
		"leases": {"today", "stage", "nextStep"}, "account": {"sendsMail"}, "organisation": {"webhookHost"},
		"shares": {"expiresAt"}, "shared": {"expiresAt", "makesPdf"},
	}
)

// growing are a lease's lists that now have its home's other copies and its earlier terms, by what names an item.
var growing = map[string]string{"copies": "jobId", "steps": "id"}

// matching picks the items that the release had. A copy's changes are since whichever copy is now before it, so those
// that were stored are checked on its job.
func matching(t *testing.T, key string, want, got []any) (picked []any) {
	for _, item := range want {
		was := item.(map[string]any)
		n := slices.IndexFunc(got, func(now any) bool { return now.(map[string]any)[key] == was[key] })
		require.NotEqual(t, -1, n, "%s is gone", was[key])
		delete(was, "changes")
		picked = append(picked, got[n])
	}
	return picked
}

func requireCovers(t *testing.T, path string, want, got any) {
	t.Helper()
	switch want := want.(type) {
	case map[string]any:
		require.IsType(t, want, got, path)
		for key, value := range want {
			if slices.Contains(passing[route.FindString(path)], key) {
				continue
			}
			require.Contains(t, got, key, path)
			now := got.(map[string]any)[key]
			if key == "overallLevel" && now != "SAFE" {
				// It is now the standing of a home, which may be graver than the job alone.
				continue
			}
			requireCovers(t, path+"."+key, value, now)
		}
	case []any:
		if key, grows := growing[path[strings.LastIndex(path, ".")+1:]]; grows && strings.Contains(path, "/leases/") {
			got = matching(t, key, want, got.([]any))
		}
		require.Len(t, got, len(want), path)
		for i, value := range want {
			requireCovers(t, fmt.Sprint(path, ".", i), value, got.([]any)[i])
		}
	default:
		require.Equal(t, want, got, path)
	}
}

func checkFiles(t *testing.T, caller *harness.Caller, ids map[string]string) {
	page := func(name string, reading, page int) harness.Answer {
		return caller.Do("GET", fmt.Sprintf("%s/readings/%d/pages/%d?width=200", jobs+ids[name], reading, page), "")
	}
	pictures := map[string]bool{}
	for _, answer := range []harness.Answer{
		page(reanalyzed, 0, 1), page(twoFiles, 0, 1), page(twoFiles, 1, 1), page(scanned, 0, 1), page(scanned, 0, 2),
	} {
		require.Equal(t, http.StatusOK, answer.Status, "%s", answer.Body)
		require.False(t, pictures[string(answer.Body)], "two pages look the same")
		pictures[string(answer.Body)] = true
	}
	page(twoFilesGone, 1, 1).Refused(t, http.StatusGone, job.CodeFilesGone)
}

// checkHomes requires what the history is grouped by, which a release may not have noted.
func checkHomes(t *testing.T, caller *harness.Caller, ids map[string]string) {
	for _, name := range []string{completed, twoFiles, filesGone, waiting} {
		j := caller.Job(ids[name])
		home := property.MainRegistry(readers.Of(readers.Registry, j.Readings...))
		require.Equal(t, home.Property.UniqueNumber, j.UniqueNumber, name)
		require.Equal(t, home.ViewedAt.Format(time.RFC3339), j.ViewedAt, name)
		require.NotEmpty(t, caller.Job(j.JobID+"?language=en").Readings, name)
	}
}

func checkReanalysis(t *testing.T, caller *harness.Caller, ids map[string]string) {
	again := func(name string) harness.Job {
		answer := caller.Do("POST", jobs+ids[name]+"/reanalyze", `{"deposit":"1억","language":"en"}`)
		return caller.Ended(answer.Job(t, http.StatusAccepted).JobID)
	}
	for name, filesKept := range map[string]bool{completed: true, twoFiles: true, filesGone: false,
		twoFilesGone: false} {
		was, now := caller.Job(ids[name]), again(name)
		require.Equal(t, job.Completed, now.Phase, name)
		require.Len(t, now.Readings, len(was.Readings), name)
		for i, reading := range was.Readings {
			require.Equal(t, reading.Property, now.Readings[i].Property, name)
			require.Equal(t, reading.File, now.Readings[i].File, name)
			require.Equal(t, reading.FileIndex, now.Readings[i].FileIndex, name)
		}
		outdated := !filesKept && was.Result.ReaderVersion < registry.Version
		require.Equal(t, outdated, strings.Contains(now.Result.CopyNotice, "earlier version of the reader"), name)
		require.Contains(t, string(caller.Do("GET", jobs+now.JobID+"/changes?since="+was.JobID, "").Data),
			`"changes":[]`)
	}
	for name, code := range map[string]string{
		failed: "UNRELATED_PROPERTIES", empty: "EMPTY_FILE", unreadFilesGone: job.CodeFilesGone,
	} {
		require.Equal(t, code, caller.Stream(again(name).JobID).Last().Code)
	}

	caller.Do("DELETE", jobs+ids[completed], "").Job(t, http.StatusOK)
	require.True(t, caller.Job(ids[reanalyzed]).FilesKept)
}

// checkWaitingJobs finishes the workflows that the release left running.
func checkWaitingJobs(t *testing.T, caller *harness.Caller, ids map[string]string) {
	id := ids[waitingChanged]
	caller.Do("PATCH", jobs+id+"/options", `{"price":"11억"}`).Job(t, http.StatusOK)
	caller.Do("POST", jobs+id+"/approve", `{"optionsVersion":4}`).Job(t, http.StatusOK)
	report := caller.Ended(id).Result
	require.EqualValues(t, 250_000_000, report.Deposit.Amount)
	require.EqualValues(t, 1_100_000_000, report.Deposit.Price)
	require.Equal(t, "owner_mismatch", report.Findings[0].ID)

	id = ids[waiting]
	owner := caller.Job(id).Readings[0].Owners[0].Name
	caller.Do("POST", jobs+id+"/approve", `{"landlordName":"`+owner+`"}`).Job(t, http.StatusOK)
	ended := caller.Ended(id)
	require.Equal(t, job.Completed, ended.Phase)
	require.True(t, ended.Result.LandlordChecked)
}

func TestNothingUpgradesADatabaseUnderARunningRelease(t *testing.T) {
	for _, database := range []string{"sqlite", "postgres"} {
		t.Run(database, func(t *testing.T) {
			t.Parallel()
			in, _ := restore(t, filepath.Join("testdata", "v2", database))
			// An open connection is all that shows of the release's server.
			release, err := sql.Open("pgx", in.databaseURL)
			require.NoError(t, err)
			if database == "sqlite" {
				release = harness.OpenSQLite(t, filepath.Join(in.data, "deedcheck.db"))
				_, err = release.Exec(`PRAGMA journal_mode = wal`)
				require.NoError(t, err)
			}
			defer release.Close()
			schema := func() (version int) {
				require.NoError(t, release.QueryRow(`SELECT max(version_id) FROM goose_db_version`).Scan(&version))
				return version
			}
			require.Equal(t, 7, schema())
			sample := filepath.Join(needs.Root(t), "samples", "safe-apartment.pdf")
			for _, command := range [][]string{
				{"analyze", "--local", sample}, {"keys", "list"}, {"keys", "create", "bank"}, {"worker"},
				{"serve", "--listen", harness.Address(harness.Ports(t))},
			} {
				args := slices.Concat(command, []string{"--data", in.data, "--database-url", in.databaseURL})
				said, err := harness.Command(t, args...).CombinedOutput()
				require.Error(t, err)
				require.Contains(t, string(said), "earlier release's (schema 7)")
			}
			require.Equal(t, 7, schema())
			in.run(t, "migrate")
			require.Greater(t, schema(), 7)
		})
	}
}
