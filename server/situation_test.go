package server_test

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.temporal.io/sdk/client"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/runs"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

// everyOption is as the API shows it back.
const everyOption = `{
	"leaseType": "월세", "deposit": 300000000, "price": 600000000, "officialPrice": 400000000, "seniorDeposits": 0,
	"taxArrears": 0, "auctionRate": 0.8, "asOf": "2026-09-14", "moveInDate": "2024-03-04", "language": "en",
	"stage": "living", "fixedDate": "2024-03-05", "raises": [{"amount": 10000000, "fixedDate": "none"}],
	"ownEntry": "을구 2", "conditions": [{"entry": "을구 1", "reduceTo": 50000000}],
	"otherTenants": [{"deposit": 20000000, "moveInDate": "2025-01-06", "fixedDate": "2025-01-07"}],
	"taxes": [{"amount": 3000000, "dueDate": "2025-06-01", "onThisHome": true, "owner": "current"}],
	"movedOutDate": "2026-09-01", "wasOwner": false, "contractDate": "2024-02-05", "endDate": "2028-03-03",
	"tenantKind": "foreigner", "signedBy": "agent", "rent": 600000
}`

func TestEveryOptionWorksByEveryRoute(t *testing.T) {
	g := newSequentialGateway(t, nil)
	var patch terms.Patch
	require.NoError(t, json.Unmarshal([]byte(everyOption), &patch))
	schemas := harness.OpenAPI(t).Components.Schemas
	for _, option := range terms.All {
		require.Contains(t, patch, option.Name)
		require.Contains(t, schemas["TypedOptions"].Value.Properties, option.Name)
	}
	form, pdf := harness.Fields{}, specimen.JeonseApartment().PDF()
	for name, value := range patch {
		form[name] = string(value)
	}
	reviewed := func(change func(*harness.Caller, string)) func(*harness.Caller) string {
		return func(tenant *harness.Caller) string {
			id, _ := tenant.Reviewing(harness.PDF(pdf))
			change(tenant, id)
			tenant.Do("POST", jobs+id+"/approve", "").Job(t, 200)
			return id
		}
	}

	for route, start := range map[string]func(*harness.Caller) string{
		"form": func(tenant *harness.Caller) string { return tenant.Start(form, harness.PDF(pdf)) },
		"PATCH": reviewed(func(tenant *harness.Caller, id string) {
			tenant.Do("PATCH", jobs+id+"/options", everyOption).Job(t, 200)
		}),
		"set_options": reviewed(func(_ *harness.Caller, id string) {
			update, err := g.work.Temporal.UpdateWorkflow(t.Context(), client.UpdateWorkflowOptions{
				WorkflowID: runs.JobID(id), UpdateName: runs.SetOptionsUpdate,
				Args: []any{json.RawMessage(everyOption)}, WaitForStage: client.WorkflowUpdateStageCompleted,
			})
			require.NoError(t, err)
			require.NoError(t, update.Get(t.Context(), nil))
		}),
		"reanalyze": func(tenant *harness.Caller) string {
			first := tenant.Ended(tenant.Start(nil, harness.PDF(pdf))).JobID
			return tenant.Do("POST", jobs+first+"/reanalyze", everyOption).Job(t, 202).JobID
		},
	} {
		tenant := g.caller()
		j := tenant.Ended(start(tenant))
		require.NotNil(t, j.Result, route)
		assert.JSONEq(t, everyOption, j.Options.Canonical(), route)
		// Of 4억 7,040만, the other tenant takes 2,000만 and the bank 3억 6,000만, or 5,000만 once it is cut.
		assert.EqualValues(t, 90_400_000, j.Result.Deposit.ExpectedRecovery, route)
		assert.EqualValues(t, 300_000_000, j.Result.IfConditionsMet.Deposit.ExpectedRecovery, route)
		hash := sha256.Sum256(pdf)
		assert.Equal(t, []property.File{{SHA256: hex.EncodeToString(hash[:])}}, j.Result.Files, route)
	}
}

func TestAnEntryThatTheRegistryLacksIsNamedAsEarlyAsItCanBe(t *testing.T) {
	g := newSequentialGateway(t, nil)
	tenant, deed := g.caller(), harness.PDF(specimen.JeonseApartment().PDF())
	requireNamed := func(answer harness.Answer) {
		t.Helper()
		require.Equal(t, "conditions", answer.Refused(t, 400, "INVALID_OPTION").Details["field"])
		require.Contains(t, answer.Message, "을구 7")
	}

	last := tenant.Analyze(harness.Fields{"conditions": "을구 7"}, deed).Last()
	require.Equal(t, job.CodeEntryNotFound, last.Code)
	require.Contains(t, last.Message, "을구 7")
	require.Zero(t, g.quotaUsed(last.JobID))

	id := tenant.Start(harness.Fields{"conditions": "을구 7", "review": "true"}, deed)
	tenant.Stream(id).Until(job.AwaitingApproval)
	requireNamed(tenant.Do("POST", jobs+id+"/approve", ""))
	tenant.Do("PATCH", jobs+id+"/options", `{"conditions":"을구 1"}`).Job(t, 200)
	requireNamed(tenant.Do("PATCH", jobs+id+"/options", `{"conditions":"을구 7"}`))
	tenant.Do("POST", jobs+id+"/approve", "").Job(t, 200)
	require.Equal(t, job.Completed, tenant.Ended(id).Phase)
	requireNamed(tenant.Do("POST", jobs+id+"/reanalyze", `{"conditions":"을구 7"}`))
}
