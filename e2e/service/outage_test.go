package service_test

import (
	"net/http"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	enumspb "go.temporal.io/api/enums/v1"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
)

// refuseWrites makes each write of a job's row that meets a condition fail, until the returned function is called.
func refuseWrites(t *testing.T, s *harness.Server, condition string) (allow func()) {
	db := harness.OpenSQLite(t, filepath.Join(s.Data, "deedcheck.db"))
	_, err := db.Exec(`CREATE TRIGGER outage BEFORE UPDATE ON jobs WHEN ` + condition +
		` BEGIN SELECT RAISE(ABORT, 'outage'); END`)
	require.NoError(t, err)
	return func() {
		_, err := db.Exec(`DROP TRIGGER outage`)
		require.NoError(t, err)
	}
}

// awaitActivity returns once a job's workflow has scheduled an ordinary activity of that name.
func (w *witness) awaitActivity(jobID, name string) {
	const waitForMore = true
	events := w.temporal.GetWorkflowHistory(w.t.Context(), "deed-"+jobID, "", waitForMore,
		enumspb.HISTORY_EVENT_FILTER_TYPE_ALL_EVENT)
	for events.HasNext() {
		event, err := events.Next()
		require.NoError(w.t, err)
		if event.GetActivityTaskScheduledEventAttributes().GetActivityType().GetName() == name {
			return
		}
	}
	require.FailNow(w.t, "the workflow closed without "+name)
}

func TestAWriteThatFailsAtOnceIsRetriedUntilTheDatabaseIsBack(t *testing.T) {
	t.Parallel()
	s := harness.Serve(t)
	w, tenant := &witness{t: t, temporal: s.Temporal(t)}, harness.NewCaller(t, s.URL)
	allow := refuseWrites(t, s, `NEW.phase = 'parsing'`)
	id := tenant.Start(nil, deed)
	w.awaitActivity(id, "SaveState")
	allow()

	w.ended("write-retried", tenant, id, job.Completed)
}

func TestAJobGoesBackToWaitingThoughBothItsReservationAndTheNextSaveFailed(t *testing.T) {
	t.Parallel()
	s := harness.Serve(t)
	w, tenant := &witness{t: t, temporal: s.Temporal(t)}, harness.NewCaller(t, s.URL)
	id, _ := tenant.Reviewing(deed)
	allow := refuseWrites(t, s, `OLD.phase = 'reserving'`)
	tenant.Do("POST", jobs+id+"/approve", "").Refused(t, http.StatusServiceUnavailable, "RESERVATION_FAILED")
	require.Equal(t, job.Reserving, tenant.Job(id).Phase)
	allow()
	// Going back to waiting makes no event.
	needs.Until(t, 100*time.Millisecond, func() bool { return tenant.Job(id).Phase == job.AwaitingApproval })
	tenant.Do("POST", jobs+id+"/approve", "").Job(t, http.StatusOK)
	w.ended("reservation-unsaved", tenant, id, job.Completed)
}
