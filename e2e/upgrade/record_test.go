package upgrade_test

import (
	"encoding/json"
	"errors"
	"flag"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

var record = flag.String("record", "", "write what the binary stores to testdata, under this name")

// A release is recorded once, by its own binary, and never again:
//
//	DEEDCHECK_TEST_BINARY=/path/to/release go test ./e2e/upgrade -run TestRecord -record v3
func TestRecord(t *testing.T) {
	if *record == "" {
		t.Skip("needs -record")
	}
	for _, database := range []string{sqlite, postgres} {
		t.Run(database, func(t *testing.T) {
			dir := filepath.Join("testdata", *record, database)
			require.NoDirExists(t, dir)
			in := newInstallation(t, database)
			manifest, err := json.Marshal(use(t, in))
			require.NoError(t, err)

			require.NoError(t, os.MkdirAll(dir, 0o755))
			compress(t, filepath.Join(dir, manifestFile), manifest)
			compress(t, filepath.Join(dir, "temporal.db"), snapshot(t, filepath.Join(in.data, "temporal.db")))
			if database == sqlite {
				compress(t, filepath.Join(dir, "deedcheck.db"), snapshot(t, filepath.Join(in.data, "deedcheck.db")))
			} else {
				compress(t, filepath.Join(dir, dumpFile), dump(t, in.databaseURL))
			}
		})
	}
}

// use leaves records of every kind behind, and notes what the server says of them. A browser's are in plain, and most
// of an organisation's are encrypted.
func use(t *testing.T, in installation) manifest {
	newKey := func(args ...string) http.Header {
		return http.Header{"Authorization": {"Bearer " + in.run(t, append([]string{"keys"}, args...)...)}}
	}
	tenant := &user{Header: http.Header{"Cookie": {"deedcheck=ACOOKIETHATONLYTESTSEVERUSE"}}}
	lender := &user{Header: newKey("create", "보기 은행", "--daily-quota", "500")}
	m := manifest{
		Users:      map[string]*user{"cookie": tenant, "key": lender},
		RevokedKey: newKey("create", "옛 열쇠", "--daily-quota", "0"),
	}
	m.ReadOnlyKey = newKey("add", organisationOf(lender.Header), "--read-only")
	in.run(t, "keys", "revoke", organisationOf(m.RevokedKey))
	m.Estimate = importSales(t, in)

	s := in.serve(t, "--file-retention", "1s", "--sweep-every", "1s")
	for _, u := range m.Users {
		u.Jobs = jobsWithoutFiles(t, u.at(t, s))
	}
	require.Zero(t, s.Stop(t))

	smtp, push := harness.StartMailpit(t), harness.StartPushService(t)
	hook, operatorsHook := harness.StartReceiver(t), harness.StartReceiver(t)
	flags := slices.Concat(mailFlags(smtp), operatorFlags(operatorsHook), []string{"--push-services", push.URL})
	s = in.serve(t, flags...)
	addRecords(t, s, tenant)
	addChannels(t, tenant, tenant.at(t, s), smtp, push)
	require.Zero(t, s.Stop(t))

	in.keys = filepath.Join(t.TempDir(), "keys.json")
	in.run(t, "encryption", "new-key")
	m.WebhookSecrets = []string{
		in.run(t, "webhooks", "set", organisationOf(lender.Header), hook.URL),
		in.run(t, "webhooks", "rotate", organisationOf(lender.Header), "--overlap", forever),
	}
	s = in.serve(t, flags...)
	addRecords(t, s, lender)
	delivered := noteDeliveries(t, lender.at(t, s))
	m.Undelivered = leaveUndelivered(lender.at(t, s), hook, operatorsHook)

	tenant.note(t, s, harness.Account)
	lender.note(t, s, delivered, "/api/deed/organisation")
	m.Audit = in.run(t, "audit", "--since", forever)
	require.Zero(t, s.Stop(t))
	var err error
	m.EncryptionKeys, err = os.ReadFile(in.keys)
	require.NoError(t, err)
	return m
}

func addRecords(t *testing.T, s *harness.Server, u *user) {
	caller := u.at(t, s)
	addEndedJobs(t, caller, u.Jobs)
	addWaitingJobs(t, caller, u.Jobs)
	addLease(t, s, u)
}

// note keeps what the server says of a user's jobs and lease, and at other paths.
func (u *user) note(t *testing.T, s *harness.Server, paths ...string) {
	caller := u.at(t, s)
	u.Answers, u.Events = map[string]json.RawMessage{}, map[string][]job.Event{}
	for name, id := range u.Jobs {
		paths = append(paths, jobs+id)
		if name != deleted && caller.Job(id).Phase.Final() {
			events := caller.Stream(id)
			events.Last()
			u.Events[id] = events.Events
		}
	}
	for _, path := range append(paths,
		listPath, harness.Leases+u.Lease, jobs+u.Jobs[newerCopy]+"/shares", "/api/deed/shared/"+u.Share) {
		u.Answers[path] = caller.Do("GET", path, "").Body
	}
}

func jobsWithoutFiles(t *testing.T, caller *harness.Caller) map[string]string {
	building, land := specimen.MultiHousehold()
	ids := map[string]string{
		filesGone:       caller.Start(modestLease, harness.PDF(specimen.MortgagedApartment().PDF())),
		twoFilesGone:    caller.Start(modestLease, harness.PDF(building.PDF()), harness.PDF(land.PDF())),
		unreadFilesGone: caller.Start(nil, harness.PDF([]byte("not a PDF"))),
	}
	for _, id := range ids {
		// Retention has no event to wait on.
		needs.Until(t, 100*time.Millisecond, func() bool { return !caller.Job(id).FilesKept })
	}
	return ids
}

func addEndedJobs(t *testing.T, caller *harness.Caller, ids map[string]string) {
	building, land := specimen.MultiHousehold()
	ended := func(name, id string, phase job.Phase) {
		require.Equal(t, phase, caller.Ended(id).Phase, name)
		ids[name] = id
	}
	ended(completed, caller.Start(modestLease, named("등기부.pdf", specimen.CleanApartment().PDF())), job.Completed)
	again := caller.Do("POST", jobs+ids[completed]+"/reanalyze", `{"deposit":"9억","language":"en"}`)
	ended(reanalyzed, again.Job(t, http.StatusAccepted).JobID, job.Completed)
	ended(twoFiles, caller.Start(nil, named("토지.pdf", land.PDF()), named("건물, 2.pdf", building.PDF())), job.Completed)
	ended(scanned, caller.Start(nil, scannedPages(t)...), job.Completed)
	ended(failed, caller.Start(nil, harness.PDF(specimen.RiskyVilla().PDF()), harness.PDF(land.PDF())), job.Failed)
	ended(priced, pricedUpload(caller, harness.PDF(specimen.RiskyVilla().PDF()),
		named("대장.pdf", specimen.VillaLedger().PDF())).Job(t, http.StatusAccepted).JobID, job.Completed)
	require.NotNil(t, caller.Job(ids[priced]).Market.Estimate)
	ended(empty, caller.Start(nil, harness.PDF(nil)), job.Failed)

	id, _ := caller.Reviewing(harness.PDF(specimen.SeizedApartment().PDF()))
	caller.Do("POST", jobs+id+"/cancel", "").Job(t, http.StatusAccepted)
	ended(cancelled, id, job.Cancelled)

	ended(deleted, caller.Start(nil, harness.PDF(specimen.RiskyVilla().PDF())), job.Completed)
	caller.Do("DELETE", jobs+ids[deleted], "").Job(t, http.StatusOK)
}

func addWaitingJobs(t *testing.T, caller *harness.Caller, ids map[string]string) {
	deed := harness.PDF(specimen.CleanApartment().PDF())
	ids[waiting], _ = caller.Reviewing(deed)

	id := caller.Start(harness.Fields{"review": "true", "landlordName": strangerName, "asOf": copyDay}, deed)
	caller.Stream(id).Until(job.AwaitingApproval)
	caller.Do("PATCH", jobs+id+"/options", `{"deposit":"2억 5천만","price":"7억"}`).Job(t, http.StatusOK)
	caller.Do("PATCH", jobs+id+"/options", `{"price":"10억"}`).Job(t, http.StatusOK)
	ids[waitingChanged] = id
}

func named(name string, content []byte) job.File {
	return job.File{Name: name, Content: content}
}

func scannedPages(t *testing.T) (pages []job.File) {
	dir, sample := t.TempDir(), filepath.Join(needs.Root(t), "samples", "safe-apartment.pdf")
	draw := exec.Command(needs.Program(t, "pdftoppm"), "-r", "200", "-mono", "-png", sample, filepath.Join(dir, "page"))
	require.NoError(t, draw.Run())
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	for _, entry := range entries {
		content, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		require.NoError(t, err)
		pages = append(pages, named(entry.Name(), content))
	}
	return pages
}

// snapshot returns a SQLite database as one file, without its write-ahead log.
func snapshot(t *testing.T, path string) []byte {
	whole := filepath.Join(t.TempDir(), "whole.db")
	db := harness.OpenSQLite(t, path)
	_, err := db.Exec(`VACUUM INTO $1`, whole)
	require.NoError(t, errors.Join(err, db.Close()))
	content, err := os.ReadFile(whole)
	require.NoError(t, err)
	return content
}

// dump returns a PostgreSQL database as plain statements, without the commands that only psql knows.
func dump(t *testing.T, databaseURL string) []byte {
	statements, err := exec.Command(needs.Program(t, "pg_dump"), "--inserts", "--no-owner", databaseURL).Output()
	require.NoError(t, err)
	return regexp.MustCompile(`(?m)^\\.*$`).ReplaceAll(statements, nil)
}
