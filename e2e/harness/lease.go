package harness

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"cloud.google.com/go/civil"
	"github.com/stretchr/testify/require"
	historypb "go.temporal.io/api/history/v1"
	"go.temporal.io/sdk/client"

	"github.com/deedcheck/deedcheck/internal/assess/compare"
	"github.com/deedcheck/deedcheck/internal/home"
	"github.com/deedcheck/deedcheck/internal/lease"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
)

// The paths under which homes, leases and the account are found.
const (
	Homes   = "/api/deed/homes/"
	Leases  = "/api/deed/leases/"
	Account = "/api/deed/account"
)

// Home is a home as the API shows it.
type Home struct {
	HomeID, LeaseID, Reference string
	Answers                    home.Said
	Copies                     []struct{ JobID string }
	Standing                   home.Standing
}

// Home fetches a home.
func (c *Caller) Home(id string) Home {
	c.t.Helper()
	return Decode[Home](c.t, c.Do(http.MethodGet, Homes+id, ""), http.StatusOK)
}

// Lease is a lease as the API shows it.
type Lease struct {
	LeaseID, HomeID, Stage, NextStep string
	Standing                         home.Standing
	EndDate, ErasedOn                civil.Date
	HasFeed                          bool
	Steps                            []lease.Step
	Copies                           []struct {
		JobID, SafetyLevel, OverallLevel, Outcome string
		Changes                                   *compare.Changes
	}
}

// Decode requires the status, and decodes the data.
func Decode[T any](t testing.TB, a Answer, status int) (data T) {
	t.Helper()
	require.Equal(t, status, a.Status, "%s", a.Body)
	require.NoError(t, json.Unmarshal(a.Data, &data))
	return data
}

// Lease requires the status, and decodes the data.
func (a Answer) Lease(t testing.TB, status int) Lease {
	t.Helper()
	return Decode[Lease](t, a, status)
}

// URL requires a new link, and returns it.
func (a Answer) URL(t testing.TB) string {
	t.Helper()
	return Decode[struct{ URL string }](t, a, http.StatusCreated).URL
}

// Token returns the last part of a link.
func Token(link string) string { return link[strings.LastIndex(link, "/")+1:] }

// StartLease asks for a lease of two years, which was signed a week before its balance day.
func (c *Caller) StartLease(jobID string, balance civil.Date) Answer {
	c.t.Helper()
	return c.Do(http.MethodPost, strings.TrimSuffix(Leases, "/"),
		fmt.Sprintf(`{"jobId":%q,"contractDate":"%s","balanceDate":"%s","endDate":"%s"}`,
			jobID, balance.AddDays(-7), balance, balance.AddYears(2).AddDays(-1)))
}

// AwaitWatch waits until a lease's workflow is on its timer, in a run other than after, and returns that run.
func AwaitWatch(t testing.TB, temporal client.Client, leaseID, after string) (runID string) {
	t.Helper()
	needs.Until(t, 50*time.Millisecond, func() bool {
		found, err := temporal.DescribeWorkflowExecution(t.Context(), "lease-"+leaseID, "")
		if runID = found.GetWorkflowExecutionInfo().GetExecution().GetRunId(); err != nil || runID == after {
			return false
		}
		var last *historypb.HistoryEvent
		for events := temporal.GetWorkflowHistory(t.Context(), "lease-"+leaseID, runID, false, 0); events.HasNext(); {
			if last, err = events.Next(); err != nil {
				return false
			}
		}
		return last.GetTimerStartedEventAttributes() != nil
	})
	return runID
}
