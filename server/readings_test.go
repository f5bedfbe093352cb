package server_test

import (
	"bytes"
	"encoding/json"
	"image/png"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/analysis/casefile"
	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/compare"
	"github.com/deedcheck/deedcheck/internal/document"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/store"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

func TestReanalyzeWorksFromTheReadingAfterTheFilesAreGone(t *testing.T) {
	alsoOnPostgres(t)
	g := newSequentialGateway(t, nil)
	tenant := g.caller()
	first := tenant.Start(modestLease, cleanDeed)
	tenant.Ended(first)
	require.Equal(t, first, tenant.Do("POST", jobs+first+"/reanalyze", "").Job(t, 200).JobID)

	g.sweep(g.work.Retention.Files + time.Minute)
	tenant.Do("GET", jobs+first+"/readings/0/pages/1", "").Refused(t, 410, "FILES_GONE")

	second := tenant.Ended(tenant.Do("POST", jobs+first+"/reanalyze", `{"deposit":"9억 9천만"}`).Job(t, 202).JobID)
	require.Equal(t, assess.Danger, second.Result.SafetyLevel)
	require.Equal(t, int64(1e9), *second.Options.Price)
	require.False(t, second.FilesKept)
	require.Equal(t, assess.Safe, tenant.Job(first).Result.SafetyLevel)

	g.sweep(g.work.Retention.Reports + time.Minute)
	tenant.Do("GET", jobs+first, "").Refused(t, 404, "JOB_NOT_FOUND")
}

func TestChangesComparesTwoCopiesOfOneRegistry(t *testing.T) {
	g := newSequentialGateway(t, nil)
	tenant := g.caller()
	history := specimen.NewHistory(specimen.Apartment()).On("2020-01-02")
	history.Preserve("김가나")
	before := tenant.Ended(tenant.Start(nil, harness.PDF(history.Registry().PDF()))).JobID
	history.On("2026-09-10").Mortgage("주식회사보기은행", 120_000_000)
	after := tenant.Ended(tenant.Start(nil, harness.PDF(history.Registry().PDF()))).JobID

	answer := tenant.Do("GET", jobs+after+"/changes?since="+before, "")
	require.Equal(t, 200, answer.Status)
	require.Contains(t, string(answer.Data), "120000000")

	other := tenant.Ended(tenant.Start(nil, harness.PDF(specimen.RiskyVilla().PDF()))).JobID
	tenant.Do("GET", jobs+other+"/changes?since="+before, "").Refused(t, 422, "DIFFERENT_REGISTRY")
	tenant.Do("GET", jobs+after+"/changes", "").Refused(t, 400, "INVALID_OPTION")
	unread := tenant.Ended(tenant.Start(nil, harness.PDF(nil))).JobID
	tenant.Do("GET", jobs+after+"/changes?since="+unread, "").Refused(t, 409, "NO_READING")
	stranger := g.caller()
	stranger.Do("GET", jobs+stranger.Start(nil, cleanDeed)+"/changes?since="+before, "").Refused(t,
		404, "JOB_NOT_FOUND")
}

func TestEvidenceOpensItsPage(t *testing.T) {
	tenant := newSequentialGateway(t, nil).caller()
	id := tenant.Ended(tenant.Start(nil, seizedDeed)).JobID
	page, err := png.Decode(bytes.NewReader(tenant.Do("GET", jobs+id+"/readings/0/pages/2?width=300", "").Body))
	require.NoError(t, err)
	require.Equal(t, 300, page.Bounds().Dx())
	require.Equal(t, "page",
		tenant.Do("GET", jobs+id+"/readings/0/pages/99", "").Refused(t, 400, "INVALID_OPTION").Details["field"])
	require.Equal(t, "reading", tenant.Do("GET", jobs+id+"/readings/1/pages/1", "").Details["field"])
}

func TestEvidenceOpensItsPageInALaterFile(t *testing.T) {
	tenant, villa := newSequentialGateway(t, nil).caller(), []specimen.Registry{specimen.RiskyVilla()}
	third := func(files ...job.File) []byte {
		id := tenant.Ended(tenant.Start(nil, files...)).JobID
		answer := tenant.Do("GET", jobs+id+"/readings/0/pages/3?width=300", "")
		require.Equal(t, 200, answer.Status)
		return answer.Body
	}
	require.Equal(t, third(harness.PDF(villa[0].PDF())), third(
		harness.PDF(specimen.File{Registries: villa, DropPages: []int{3, 4}}.PDF()),
		harness.PDF(specimen.File{Registries: villa, DropPages: []int{1, 2}}.PDF())))
}

// misread stores a job as an older reader would have left it, had that reader missed every right.
func (g *gateway) misread(tenant *harness.Caller, file job.File) string {
	t, ctx, db := g.t, g.t.Context(), g.work.Store
	// The tenant's first job only tells who they are.
	first, err := db.Job(ctx, tenant.Ended(tenant.Start(nil, harness.PDF(nil))).JobID)
	require.NoError(t, err)
	who := account.Caller{Owner: account.Owner{ID: first.OwnerID}}
	upload, err := document.Receive(ctx, []job.File{file}, "")
	require.NoError(t, err)
	j, err := casefile.Intake{Store: db}.Upload(ctx, who, &job.Job{}, upload)
	require.NoError(t, err)
	documents, err := db.Documents(ctx, j.ID)
	require.NoError(t, err)

	contents, err := document.Read(ctx, job.File{Content: file.Content})
	require.NoError(t, err)
	registries := contents.Registries()
	require.NotEmpty(t, registries[0].Rights)
	registries[0].Rights = []registry.Right{}
	body, err := json.Marshal(registries)
	require.NoError(t, err)
	old := store.Reading{
		DocumentID: documents[0].ID, Kind: "registry", ReaderVersion: registry.Version - 1, Body: body,
	}
	require.NoError(t, db.SaveReadings(ctx, j.ID, []store.Reading{old}, nil, func(*job.Job) {}))
	_, _, err = casefile.Finish(ctx, db, j.ID, job.Outcome{Phase: job.Cancelled})
	require.NoError(t, err)
	return j.ID
}

func TestAFixToTheReaderReachesAStoredJobWhileItsFilesAreKept(t *testing.T) {
	g := newSequentialGateway(t, nil)
	tenant := g.caller()
	old := g.misread(tenant, seizedDeed)
	again := tenant.Ended(tenant.Do("POST", jobs+old+"/reanalyze", `{"language":"en"}`).Job(t, 202).JobID)
	require.Equal(t, assess.Danger, again.Result.SafetyLevel)
	require.NotContains(t, again.Result.CopyNotice, "reader")
	require.Empty(t, tenant.Job(old).Readings[0].Rights, "the older job keeps the reading that it had")
}

func TestAReportOnAnOlderReadingWithoutItsFilesSaysSo(t *testing.T) {
	g := newSequentialGateway(t, nil)
	tenant := g.caller()
	old := g.misread(tenant, seizedDeed)
	g.sweep(g.work.Retention.Files + time.Minute)
	again := tenant.Ended(tenant.Do("POST", jobs+old+"/reanalyze", `{"language":"en"}`).Job(t, 202).JobID)
	require.Contains(t, again.Result.CopyNotice, "An earlier version of the reader")
}

func TestAComparisonDoesNotShowAReadersChangeAsTheRegistrys(t *testing.T) {
	g := newSequentialGateway(t, nil)
	tenant := g.caller()
	old, fresh := g.misread(tenant, seizedDeed), tenant.Ended(tenant.Start(nil, seizedDeed)).JobID
	compared := func() (changes compare.Changes) {
		require.NoError(t, json.Unmarshal(tenant.Do("GET", jobs+fresh+"/changes?since="+old, "").Data, &changes))
		require.Empty(t, changes.Items)
		return changes
	}
	require.Empty(t, compared().Doubts, "the older copy is read again")

	g.sweep(g.work.Retention.Files + time.Minute)
	require.Equal(t, "reader_changed", compared().Doubts[0].Code)
}
