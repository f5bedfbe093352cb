//go:build unix

package chaos

import (
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/job"
)

var temporalDatabases = []string{"temporal", "temporal_visibility"}

// backUp dumps databases while everything runs. What it returns stops everything, restores them and starts again.
func (in *installation) backUp(databases ...string) (restore func()) {
	dir := in.t.TempDir()
	for _, name := range databases {
		in.postgres.client("pg_dump", "--format=custom", "--file", filepath.Join(dir, name), name)
	}
	return func() {
		for _, s := range append(in.deedchecks(), in.temporal) {
			s.Kill()
		}
		for _, name := range databases {
			in.postgres.client("dropdb", "--force", name)
			in.postgres.client("pg_restore", "--create", "--exit-on-error", "--dbname=postgres",
				filepath.Join(dir, name))
		}
		start(in.temporal)
		start(in.deedchecks()...)
	}
}

// restoring is a user whose jobs straddle a backup.
type restoring struct {
	*harness.Caller
	t    *testing.T
	jobs int
}

// waiting starts a job and returns once it waits for approval.
func (r *restoring) waiting() string {
	r.jobs++
	p := plainPlan(r.jobs)
	p.options["review"] = "true"
	id := r.Start(p.options, p.file)
	r.Stream(id).Until(job.AwaitingApproval)
	return id
}

func (r *restoring) complete(id string) harness.Job {
	r.t.Helper()
	r.Do(http.MethodPost, harness.Jobs+id+"/approve", "").Job(r.t, http.StatusOK)
	ended := r.Ended(id)
	require.Equal(r.t, job.Completed, ended.Phase)
	return ended
}

const changedDeposit = 777_000_000

func (r *restoring) changeDeposit(id string) {
	r.Do(http.MethodPatch, harness.Jobs+id+"/options", `{"deposit":777000000}`).Job(r.t, http.StatusOK)
}

// requireLostButRepeatable requires that Sweep ends the job, and that its files can be analysed again.
func (r *restoring) requireLostButRepeatable(id string) harness.Job {
	r.t.Helper()
	require.Equal(r.t, job.CodeTerminated, r.Stream(id).Last().Code)
	again := r.Ended(r.Do(http.MethodPost, harness.Jobs+id+"/reanalyze", "").Job(r.t, http.StatusAccepted).JobID)
	require.Equal(r.t, job.Completed, again.Phase)
	return again
}

func TestRestoringOneSideAlone(t *testing.T) {
	in := install(t)
	r := &restoring{Caller: in.newCaller(t), t: t}

	t.Log("the database goes back, and Temporal does not")
	done, untouched, changedSince, endedSince := r.complete(r.waiting()), r.waiting(), r.waiting(), r.waiting()
	restore := in.backUp(appDatabase)
	r.changeDeposit(changedSince)
	r.complete(endedSince)
	startedSince := r.waiting()
	restore()

	require.Equal(t, done, r.Job(done.JobID))
	r.complete(untouched)
	require.EqualValues(t, changedDeposit, *r.complete(changedSince).Options.Deposit)
	r.requireLostButRepeatable(endedSince)
	r.Do(http.MethodGet, harness.Jobs+startedSince, "").Refused(t, http.StatusNotFound, "JOB_NOT_FOUND")

	t.Log("Temporal goes back, and the database does not")
	untouched, changedSince, endedSince = r.waiting(), r.waiting(), r.waiting()
	restore = in.backUp(temporalDatabases...)
	r.changeDeposit(changedSince)
	done, startedSince = r.complete(endedSince), r.waiting()
	restore()

	r.complete(untouched)
	r.Do(http.MethodPost, harness.Jobs+endedSince+"/approve", "").Refused(t, http.StatusConflict, job.CodeFinished)
	require.Equal(t, done, r.Job(endedSince))
	r.requireLostButRepeatable(startedSince)
	// Its workflow knows only the old deposit, on which there must be no report.
	r.Do(http.MethodPost, harness.Jobs+changedSince+"/approve", "").Refused(t, http.StatusConflict, job.CodeFinished)
	require.EqualValues(t, changedDeposit, *r.requireLostButRepeatable(changedSince).Options.Deposit)
}

func TestRestoringOneMachine(t *testing.T) {
	if testing.Short() {
		t.Skip("starts a server three times")
	}
	server, backup := harness.Serve(t, "--sweep-every", "1s"), t.TempDir()
	r := &restoring{Caller: harness.NewCaller(t, server.URL), t: t}
	done, waiting := r.complete(r.waiting()), r.waiting()
	for _, name := range []string{"deedcheck.db", "temporal.db"} {
		db := harness.OpenSQLite(t, filepath.Join(server.Data, name))
		_, err := db.Exec(`VACUUM INTO $1`, filepath.Join(backup, name))
		require.NoError(t, errors.Join(err, db.Close()))
	}
	restore := func(lost ...string) {
		server.Kill()
		require.NoError(t, errors.Join(os.RemoveAll(server.Data), os.CopyFS(server.Data, os.DirFS(backup))))
		for _, name := range lost {
			require.NoError(t, os.Remove(filepath.Join(server.Data, name)))
		}
		server.Restart(t)
		require.Equal(t, done, r.Job(done.JobID))
	}

	restore()
	r.complete(waiting)

	restore("temporal.db")
	r.requireLostButRepeatable(waiting)
}
