package server_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/assess/compare"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

func TestACopyOrAWholeHomeCanBeDeleted(t *testing.T) {
	alsoOnPostgres(t)
	g := newSequentialGateway(t, nil)
	tenant, neighbour, later := g.caller(), g.caller(), specimen.CleanApartment()
	later.ViewedAt = later.ViewedAt.AddDate(0, 1, 0)
	ended := func(id string) string { return tenant.Ended(id).JobID }
	first := ended(tenant.Start(nil, cleanDeed))
	recalculated := ended(tenant.Do("POST", jobs+first+"/reanalyze", `{"deposit":"1억"}`).Job(t, 202).JobID)
	uploadedAgain := ended(tenant.Start(harness.Fields{"language": "en"}, cleanDeed))
	neverRead := ended(tenant.Start(nil, cleanDeed, harness.PDF(nil)))
	newer := ended(tenant.Start(nil, harness.PDF(later.PDF())))
	newest, _ := tenant.Reviewing(harness.PDF(later.PDF()))
	others := []string{
		ended(tenant.Start(nil, harness.PDF(specimen.RiskyVilla().PDF()))),
		ended(tenant.Start(nil, harness.PDF([]byte("a letter")))),
	}
	theirs := neighbour.Ended(neighbour.Start(nil, cleanDeed)).JobID

	erase := func(id, scope string) []string {
		var answer struct{ Deleted []string }
		require.NoError(t, json.Unmarshal(tenant.Do("DELETE", jobs+id+"?scope="+scope, "").Data, &answer))
		for _, gone := range answer.Deleted {
			tenant.Do("GET", jobs+gone, "").Refused(t, 404, "JOB_NOT_FOUND")
		}
		return answer.Deleted
	}
	tenant.Do("DELETE", jobs+first+"?scope=all", "").Refused(t, 400, "INVALID_OPTION")
	require.ElementsMatch(t, []string{first, recalculated, uploadedAgain, neverRead}, erase(recalculated, "copy"))
	again := ended(tenant.Start(nil, cleanDeed))
	require.ElementsMatch(t, []string{again, newer, newest}, erase(again, "home"))
	g.requireClosedAs(newest, "Canceled")
	for _, id := range others {
		require.Equal(t, []string{id}, erase(id, "home"))
	}
	require.True(t, neighbour.Job(theirs).FilesKept)
}

func TestAHomeIsItsBuildingWhicheverFileComesFirst(t *testing.T) {
	g := newSequentialGateway(t, nil)
	tenant := g.caller()
	building, land := specimen.MultiHousehold()
	j := tenant.Ended(tenant.Start(nil, harness.PDF(land.PDF()), harness.PDF(building.PDF())))
	require.Equal(t, j.Readings[1].Property.UniqueNumber, j.UniqueNumber)
}

func TestAComparisonRanksTheTenantAsTheReportBesideItDoes(t *testing.T) {
	g := newSequentialGateway(t, nil)
	tenant := g.caller()
	home := specimen.NewHistory(specimen.Apartment()).On("2020-01-02")
	home.Preserve("김가나")
	before := tenant.Ended(tenant.Start(harness.Fields{"moveInDate": "2026-03-02"}, harness.PDF(home.Registry().PDF())))
	home.On("2026-09-10").Mortgage("주식회사보기은행", 120_000_000)

	for moveInDate, outranked := range map[string]bool{"": true, "2026-03-02": false} {
		given := harness.Fields{"moveInDate": moveInDate, "asOf": "2026-09-14"}
		after := tenant.Ended(tenant.Start(given, harness.PDF(home.Registry().PDF())))
		var changes compare.Changes
		answer := tenant.Do("GET", jobs+after.JobID+"/changes?language=en&since="+before.JobID, "")
		require.NoError(t, json.Unmarshal(answer.Data, &changes))
		require.Equal(t, outranked, after.Result.Rights[0].OutranksTenant)
		require.Equal(t, outranked, changes.Items[0].OutranksTenant)
		require.Contains(t, changes.Items[0].Title, "Mortgage")
	}
}
