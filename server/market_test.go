package server_test

import (
	"bytes"
	"image/png"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/korean"

	"github.com/deedcheck/deedcheck/activities"
	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/market"
	"github.com/deedcheck/deedcheck/internal/market/lookup"
	"github.com/deedcheck/deedcheck/internal/market/publicdata"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
	"github.com/deedcheck/deedcheck/internal/testkit/standin"
	"github.com/deedcheck/deedcheck/samples"
	"github.com/deedcheck/deedcheck/server"
)

var (
	villaDeed = harness.PDF(specimen.RiskyVilla().PDF())
	villaDay  = specimen.ViewedAt.Format(time.DateOnly)
)

func findingIn(j harness.Job, id string) assess.Finding {
	for _, f := range j.Result.Findings {
		if f.ID == id {
			return f
		}
	}
	return assess.Finding{}
}

func TestALedgerIsReadBesideARegistryAndItsCellsAreCited(t *testing.T) {
	tenant := newGateway(t, nil).caller()
	marked := specimen.VillaLedger()
	marked.Violation = true
	ledger := harness.PDF(marked.PDF())
	both := specimen.File{Registries: []specimen.Registry{specimen.RiskyVilla()}, Ledgers: []specimen.Ledger{marked}}
	for name, files := range map[string][]job.File{
		"after": {villaDeed, ledger}, "before": {ledger, villaDeed}, "in one file": {harness.PDF(both.PDF())},
	} {
		j := tenant.Ended(tenant.Start(harness.Fields{"deposit": "1억", "asOf": villaDay}, files...))
		require.Equal(t, job.Completed, j.Phase, name)
		assert.Empty(t, j.Result.Doubts, name)
		assert.Len(t, j.Ledgers, 1)
		assert.EqualValues(t, 224_000_000, j.Result.Deposit.Price)
		assert.Equal(t, j.Market, j.Result.Market)
		assert.EqualValues(t, 160_000_000, j.Market.OfficialPrice.Price)

		cited := findingIn(j, "illegal_building").Evidence[0]
		require.Equal(t, []any{1, 1, "위반건축물"}, []any{cited.Reading, cited.Page, cited.Quote}, name)
		if !testing.Short() {
			drawn := tenant.Do("GET", jobs+j.JobID+"/readings/1/pages/1", "").Body
			page, err := png.DecodeConfig(bytes.NewReader(drawn))
			require.NoError(t, err)
			assert.Greater(t, page.Width, page.Height, "the ledger's page, which is on its side")
		}
	}
	assert.Equal(t, "BUILDING_LEDGER", tenant.Analyze(nil, ledger).Last().Code)
}

func TestImportedSalesPriceAHomeAsOfTheDayThatIsApproved(t *testing.T) {
	alsoOnPostgres(t)
	g := newGateway(t, nil)
	tenant, given := g.caller(), harness.Fields{"deposit": "1억", "asOf": villaDay}
	before := tenant.Ended(tenant.Start(given, villaDeed))
	assert.Equal(t, market.NoData, before.Market.Reason)
	assert.Nil(t, before.Result.Deposit)

	sales := slices.Concat(specimen.VillaSales(30_000, 6), specimen.VillaSales(20_000, 12)[6:])
	download, err := publicdata.ReadDownload(specimen.Download(slices.Values(sales)), korean.EUCKR, func(int) {})
	require.NoError(t, err)
	_, err = g.work.Store.Import(t.Context(), download.Listings)
	require.NoError(t, err)
	after := tenant.Ended(tenant.Start(given, villaDeed)).Result
	assert.Equal(t, "estimate", after.Deposit.PriceSource, "the same request is a new job after an import")
	assert.Greater(t, after.Deposit.Price, int64(270_000_000))
	assert.Nil(t, tenant.Job(before.JobID).Market.Estimate, "a report stays as it was made")

	id, _ := tenant.Reviewing(villaDeed)
	require.NotNil(t, tenant.Job(id).Market, "in time for the form")
	tenant.Do("PATCH", jobs+id+"/options", `{"deposit":"1억","asOf":"2026-03-01","language":"en"}`).Job(t, 200)
	tenant.Do("POST", jobs+id+"/approve", "").Job(t, 200)
	earlier := tenant.Ended(id).Result
	assert.EqualValues(t, 200_000_000, earlier.Deposit.Price)
	assert.Contains(t, earlier.Market.Summary, "From 6 reported sales")
}

func TestAFailedLookUpIsANoticeAndCanBeTriedAgain(t *testing.T) {
	alsoOnPostgres(t)
	services := standin.New(t)
	services.KnowVilla(24_000)
	services.Answer("getRTMSDataSvcRHTrade", standin.Reply(503, ""))
	g := newGateway(t, func(_ *server.Config, work *activities.Activities) {
		work.PublicData = lookup.Config{DailyQuota: 1000, Rate: 1e6, Config: publicdata.Config{
			Key: standin.Key, URL: services.URL, Backoff: time.Microsecond,
		}}
	})
	tenant, given := g.caller(), harness.Fields{"deposit": "7천만", "price": "4억", "asOf": villaDay}
	failed := tenant.Ended(tenant.Start(given, villaDeed))
	require.Equal(t, job.Completed, failed.Phase)
	assert.Contains(t, failed.Result.Market.Notices[0].Message, "응답하지 않습니다")
	assert.NotEmpty(t, findingIn(failed, "price_unsupported"))
	assert.Contains(t, g.scrape(), `look_up_requests_total{dataset="RTMSDataSvcRHTrade",result="unavailable"}`)

	services.KnowVilla(24_000)
	again := tenant.Ended(tenant.Start(given, villaDeed))
	assert.Empty(t, again.Market.Notices)
	assert.NotEmpty(t, findingIn(again, "price_inflated"))
	assert.Equal(t, again.Market.Estimate.Price, again.Result.Deposit.Price)

	services.Answer("getBrExposPubuseAreaInfo",
		standin.Rows(standin.Row("hoNm", 301, "exposPubuseGbCd", 1, "mainPurpsCdNm", "오피스텔", "area", 42.6)))
	tenant.Ended(tenant.Start(nil, villaDeed))
	assert.NotEmpty(t, services.Requests("getRTMSDataSvcOffiTrade"), "sales are of the kind that the ledger says")
}

func TestMadeUpSalesAreForTheSampleRouteAlone(t *testing.T) {
	tenant := newGateway(t, nil).caller()
	for _, name := range []string{"safe-apartment.pdf", "risky-villa.pdf"} {
		content, err := samples.Files.ReadFile(name)
		require.NoError(t, err)
		found := tenant.Ended(tenant.Do("POST", "/api/deed/samples/"+name, "").Job(t, 202).JobID).Market
		require.NotNil(t, found.Estimate, name)
		assert.NotEmpty(t, found.Deposits)
		assert.Equal(t, market.MadeUp, found.Sources[0].Origin)
		assert.Contains(t, found.Summary, "지어낸")

		uploaded := tenant.Ended(tenant.Start(nil, job.File{Name: name, Content: content})).Market
		assert.Nil(t, uploaded.Estimate)
		assert.Empty(t, uploaded.Sources)
	}
}
