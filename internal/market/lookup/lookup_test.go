package lookup_test

import (
	"bytes"
	"context"
	"log/slog"
	"net/http"
	"path/filepath"
	"testing"
	"time"

	"cloud.google.com/go/civil"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/address"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/market"
	"github.com/deedcheck/deedcheck/internal/market/lookup"
	"github.com/deedcheck/deedcheck/internal/market/publicdata"
	"github.com/deedcheck/deedcheck/internal/metrics"
	"github.com/deedcheck/deedcheck/internal/store"
	"github.com/deedcheck/deedcheck/internal/testkit/standin"
)

const (
	trade  = "getRTMSDataSvcRHTrade"
	places = "getStanReginCdList"
)

var (
	today = civil.Date{Year: 2026, Month: 9, Day: 14}
	villa = market.Home{
		Address: address.Parse("서울특별시 강서구 가상동 27-4 보기빌라 제3층 제301호"), Housing: market.Villa, Area: 42.6, Floor: 3,
	}
)

type trial struct {
	lookup.Finder
	*standin.Server
	t   *testing.T
	now time.Time
	log bytes.Buffer
}

func newTrial(t *testing.T) *trial {
	t.Parallel()
	r := &trial{Server: standin.New(t), t: t, now: today.In(locale.Seoul).Add(12 * time.Hour)}
	log := slog.New(slog.NewTextHandler(&r.log, nil))
	db, err := store.OpenSQLite(t.Context(), filepath.Join(t.TempDir(), "d.db"), store.ToServe, log)
	require.NoError(t, err)
	t.Cleanup(func() {
		require.NoError(t, db.Close())
		assert.NotRegexp(t, "(?i)s3cret|가상동", r.log.String())
	})
	db.Now = func() time.Time { return r.now }
	r.Finder = lookup.Finder{Store: db, Metrics: metrics.New(), Log: log, Config: lookup.Config{
		DailyQuota: 1000, Rate: 1e6, Config: publicdata.Config{
			Key: standin.Key, URL: r.URL, VWorldKey: standin.VWorldKey, VWorldURL: r.URL,
			Backoff: time.Microsecond,
		},
	}}
	r.KnowVilla(24_000)
	return r
}

func (r *trial) find() *market.Market {
	r.t.Helper()
	found, err := r.Find(r.t.Context(), villa, today, lookup.Services)
	require.NoError(r.t, err)
	for _, lang := range []locale.Language{locale.Korean, locale.English} {
		worded := found.In(lang)
		assert.NotContains(r.t, worded.Summary, "{")
		for _, n := range worded.Notices {
			assert.NotContains(r.t, n.Message, "{")
		}
		for _, s := range worded.Sources {
			assert.NotContains(r.t, s.Label, "{")
		}
	}
	return &found
}

func notice(fact market.Fact, cause market.Cause) []market.Notice {
	return []market.Notice{{Fact: fact, Cause: cause}}
}

func TestEveryFactComesWithItsSourceAndDate(t *testing.T) {
	found := newTrial(t).find()
	assert.Empty(t, found.Notices)
	assert.InEpsilon(t, 245e6, found.Estimate.Price, 0.01)
	assert.Len(t, found.Deposits, 12)
	assert.EqualValues(t, 160e6, found.OfficialPrice.Price)
	assert.Equal(t, market.Building{Use: "다세대주택", Area: 42.6, ApprovedOn: civil.Date{Year: 2011, Month: 5, Day: 20}},
		*found.Building)
	assert.Equal(t, []market.Source{
		{Fact: market.Official, Origin: market.VWorld, Date: today},
		{Fact: market.BuildingFact, Origin: market.Hub, Date: today},
		{Fact: market.Sales, Origin: market.RTMS, Date: today, Through: today.AddDays(-5)},
		{Fact: market.Leases, Origin: market.RTMS, Date: today, Through: today.AddDays(-9)},
	}, found.Sources)
}

func TestMonthsAreCachedUntilTheyExpire(t *testing.T) {
	r := newTrial(t)
	for _, step := range []struct{ hours, requests int }{{0, 24}, {23, 0}, {2, 3}, {6 * 24, 24}} {
		r.now = r.now.Add(time.Duration(step.hours) * time.Hour)
		r.find()
		assert.Len(t, r.Requests(trade), step.requests)
	}
	r.KnowVilla(20_000)
	r.now = r.now.Add(8 * 24 * time.Hour)
	assert.InEpsilon(t, 205e6, r.find().Estimate.Price, 0.01, "a month is replaced, not added to")
}

func TestAnOutageIsANoticeAndExpiredMonthsStandIn(t *testing.T) {
	r := newTrial(t)
	r.Answer(trade, standin.Reply(503, ""))
	found := r.find()
	assert.Equal(t, notice(market.Sales, market.Unavailable), found.Notices)
	assert.Equal(t, market.NotFetched, found.Reason)
	assert.Less(t, len(r.Requests(trade)), 24, "it stops asking")

	r.KnowVilla(24_000)
	before := r.find()
	r.now = r.now.Add(30 * 24 * time.Hour)
	r.Answer(trade, standin.Reply(503, ""))
	found = r.find()
	assert.Equal(t, before.Estimate, found.Estimate)
	assert.True(t, found.Incomplete())
	assert.Contains(t, found.Sources, before.Sources[2], "with the day that they were fetched")
}

func TestAWrongCodeIsNeverNoSales(t *testing.T) {
	r := newTrial(t)
	r.Answer(places, standin.Place("1199999900", "서울특별시 강서구 가상동"))
	found := r.find()
	assert.Contains(t, found.Notices, notice(market.Sales, market.NothingFound)[0])
	assert.Equal(t, market.NotFetched, found.Reason)

	// A code that is retired after its months were cached must not empty them.
	r.KnowVilla(24_000)
	before := r.find()
	r.now = r.now.Add(2 * 24 * time.Hour)
	r.Answer(trade, nil)
	found = r.find()
	assert.Equal(t, notice(market.Sales, market.NothingFound), found.Notices)
	assert.Equal(t, before.Estimate, found.Estimate)
}

func TestAnImportedCodeStandsInForTheCodeService(t *testing.T) {
	r := newTrial(t)
	for cause, answer := range map[market.Cause]http.HandlerFunc{
		market.NothingFound: standin.Place("1168099900", "서울특별시 강남구 가상동"),
		market.KeyRefused:   standin.Reply(403, "Forbidden"),
	} {
		r.Answer(places, answer)
		assert.Equal(t, notice(market.PlaceCode, cause), r.find().Notices)
		assert.Empty(t, r.Requests(trade))
	}
	require.NoError(t, r.Store.SaveCodes(t.Context(), []address.Code{
		{Region: villa.Address.Region, Digits: "1147099900", Retired: true},
		{Region: villa.Address.Region, Digits: "1150099900"},
	}))
	found := r.find()
	assert.Empty(t, found.Notices)
	assert.NotNil(t, found.Estimate)
}

func TestVWorldAloneNeedsAnImportedCodeAndTheSalesDoNot(t *testing.T) {
	r := newTrial(t)
	r.Key = ""
	found := r.find()
	assert.Equal(t, notice(market.Official, market.NothingFound), found.Notices)
	assert.False(t, found.Incomplete())
	code := address.Code{Region: villa.Address.Region, Digits: "1150099900"}
	require.NoError(t, r.Store.SaveCodes(t.Context(), []address.Code{code}))
	assert.EqualValues(t, 160e6, r.find().OfficialPrice.Price)
}

func TestADaysQuotaIsKeptAndBelieved(t *testing.T) {
	r := newTrial(t)
	r.DailyQuota = 15
	found := r.find()
	assert.Equal(t, notice(market.Sales, market.QuotaSpent), found.Notices)
	assert.LessOrEqual(t, len(r.Requests(trade)), 15)

	r.now, r.DailyQuota = r.now.Add(24*time.Hour), 1000
	r.Answer(trade, standin.Reply(429, "API token quota exceeded"))
	r.find()
	require.NotEmpty(t, r.Requests(trade))
	assert.Equal(t, notice(market.Sales, market.QuotaSpent), r.find().Notices)
	assert.Empty(t, r.Requests(trade), "nobody asks again today")
}

func TestADealInAFileAndInTheServiceCountsOnce(t *testing.T) {
	r := newTrial(t)
	before := r.find()
	sales, err := lookup.Sales(t.Context(), r.Store, villa, today)
	require.NoError(t, err)
	_, err = r.Store.Import(t.Context(), []market.Listing{{
		Housing: market.Villa, Kind: market.Sale, Cities: map[string][]market.Deal{villa.Address.City: sales},
	}})
	require.NoError(t, err)
	assert.Equal(t, before.Estimate, r.find().Estimate)
}

func TestNothingIsAskedUnlessItIsToBe(t *testing.T) {
	r := newTrial(t)
	found, err := r.Find(t.Context(), villa, today, lookup.Stored)
	require.NoError(t, err)
	assert.Equal(t, market.NoData, found.Reason)
	assert.Empty(t, r.Requests(places))

	ctx, cancel := context.WithCancel(t.Context())
	r.Answer(trade, func(_ http.ResponseWriter, request *http.Request) {
		cancel()
		<-request.Context().Done()
	})
	_, err = r.Find(ctx, villa, today, lookup.Services)
	require.ErrorIs(t, err, context.Canceled, "a look-up that was interrupted is not an answer")
}
