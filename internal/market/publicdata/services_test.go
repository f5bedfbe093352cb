package publicdata_test

import (
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"cloud.google.com/go/civil"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/address"
	"github.com/deedcheck/deedcheck/internal/market"
	"github.com/deedcheck/deedcheck/internal/market/publicdata"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
	"github.com/deedcheck/deedcheck/internal/testkit/standin"
)

const aptTrade = "getRTMSDataSvcAptTrade"

var gangnam = address.Code{Digits: "1168010300"}

func newServices(t *testing.T) (*publicdata.Services, *standin.Server) {
	server := standin.New(t)
	return &publicdata.Services{
		Config: publicdata.Config{
			Key: standin.Key, URL: server.URL, Backoff: time.Microsecond,
			VWorldKey: standin.VWorldKey, VWorldURL: server.URL, VWorldDomain: "example.test",
		},
		Before: func(context.Context, string) error { return nil },
		After:  func(context.Context, string, error) {},
	}, server
}

func sales(t *testing.T, s *publicdata.Services) ([]market.Deal, error) {
	return s.Deals(t.Context(), gangnam, market.Apartment, market.Sale, market.MonthNumbered(202405))
}

func TestRecordedMonthsAreReadToTheLastPage(t *testing.T) {
	for _, c := range []struct {
		file, dataset           string
		housing                 market.Housing
		kind                    market.Kind
		month, deals, cancelled int
	}{
		{"apt-trade-11680", "AptTrade", market.Apartment, market.Sale, 202405, 324, 15},
		{"apt-rent-11680", "AptRent", market.Apartment, market.Lease, 202506, 637, 0},
		{"offi-trade-11680", "OffiTrade", market.Officetel, market.Sale, 202506, 59, 4},
		{"offi-rent-11680", "OffiRent", market.Officetel, market.Lease, 202506, 339, 0},
		{"sh-trade-11680", "SHTrade", market.House, market.Sale, 202506, 2, 0},
		{"rh-trade-11680", "RHTrade", market.Villa, market.Sale, 202506, 18, 1},
		{"rh-rent-11680", "RHRent", market.Villa, market.Lease, 202506, 194, 0},
	} {
		recorded := standin.Recorded(t, fmt.Sprintf("rtms-%s-%d.xml", c.file, c.month))
		whole, paged := standin.Reply(200, recorded), standin.Rows(standin.RowsOf(recorded)...)
		for _, answer := range []http.HandlerFunc{whole, paged} {
			s, server := newServices(t)
			server.Answer("getRTMSDataSvc"+c.dataset, answer)
			deals, err := s.Deals(t.Context(), gangnam, c.housing, c.kind, market.MonthNumbered(c.month))
			require.NoError(t, err, c.file)
			assert.Len(t, deals, c.deals, c.file)
			cancelled := slices.DeleteFunc(deals, func(d market.Deal) bool { return !d.Cancelled })
			assert.Len(t, cancelled, c.cancelled, c.file)
		}
	}
}

func TestADealHasWhatItsRowSays(t *testing.T) {
	s, server := newServices(t)
	server.Answer("getRTMSDataSvcRHTrade", standin.Rows(standin.Row("umdNm", "가상읍 가상리", "jibun", "산133-15",
		"mhouseNm", "A&amp;B", "excluUseAr", "39.2400", "floor", -1, "buildYear", " ", "dealAmount", "49,000",
		"dealYear", 2025, "dealMonth", 6, "dealDay", 6, "dealingGbn", "직거래", "cdealType", "O")))
	// The portal issues its key in this form too.
	s.Key = url.QueryEscape(standin.Key)
	deals, err := s.Deals(t.Context(), gangnam, market.Villa, market.Sale, market.MonthNumbered(202506))
	require.NoError(t, err)
	assert.Equal(t, []market.Deal{{
		Town: "가상읍 가상리", Lot: "산133-15", Building: "A&B", Area: 39.24, Floor: -1, Amount: 490_000_000,
		Date: civil.Date{Year: 2025, Month: 6, Day: 6}, Direct: true, Cancelled: true,
	}}, deals)
	asked := server.Requests("getRTMSDataSvcRHTrade")[0]
	assert.Equal(t, "11680 202506", asked.Get("LAWD_CD")+" "+asked.Get("DEAL_YMD"))
}

func gateway(message, code string) string {
	return fmt.Sprintf("<OpenAPI_ServiceResponse><cmmMsgHeader><errMsg>SERVICE ERROR</errMsg><returnAuthMsg>%s"+
		"</returnAuthMsg><returnReasonCode>%s</returnReasonCode></cmmMsgHeader></OpenAPI_ServiceResponse>",
		message, code)
}

func own(code string) string {
	return "<response><header><resultCode>" + code + "</resultCode></header><body><items/>" +
		"<totalCount>0</totalCount></body></response>"
}

func requireFailure(t *testing.T, answer http.HandlerFunc, cause market.Cause, requests int) {
	t.Helper()
	s, server := newServices(t)
	server.Answer(aptTrade, answer)
	_, err := sales(t, s)
	var failure *publicdata.Failure
	require.ErrorAs(t, err, &failure)
	assert.Equal(t, cause, failure.Cause)
	assert.Len(t, server.Requests(aptTrade), requests)
	assert.NotContains(t, fmt.Sprintf("%+v", err), "s3cret")
}

func TestNoFailurePassesForNoSalesAndOnlyPassingOnesAreRetried(t *testing.T) {
	row := standin.Row("dealAmount", "1", "excluUseAr", 84, "dealYear", 2024, "dealMonth", 5, "dealDay", 1)
	page := func(rows string, total int) http.HandlerFunc {
		return standin.Reply(200, strings.Replace(strings.Replace(own("000"), "<items/>", rows, 1), ">0</total",
			fmt.Sprintf(">%d</total", total), 1))
	}
	for name, c := range map[string]struct {
		answer   http.HandlerFunc
		cause    market.Cause
		requests int
	}{
		"the service's own error":   {standin.Reply(200, own("02")), market.Unavailable, 3},
		"a bad parameter":           {standin.Reply(200, own("10")), market.BadReply, 1},
		"the gateway's, on a 200":   {standin.Reply(200, gateway("", "30")), market.KeyRefused, 1},
		"an expired key":            {standin.Reply(200, gateway("DEADLINE_HAS_EXPIRED", "")), market.KeyRefused, 1},
		"the day's quota":           {standin.Reply(200, gateway("", "22")), market.QuotaSpent, 1},
		"the second's quota":        {standin.Reply(200, gateway("", "23")), market.Unavailable, 3},
		"plain: not applied for":    {standin.Reply(403, "Forbidden"), market.KeyRefused, 1},
		"plain: the day's quota":    {standin.Reply(429, "API token quota exceeded"), market.QuotaSpent, 1},
		"plain: a burst":            {standin.Reply(429, "API rate limit exceeded"), market.Unavailable, 3},
		"a bad gateway":             {standin.Reply(502, ""), market.Unavailable, 3},
		"an empty 200":              {standin.Reply(200, ""), market.BadReply, 3},
		"a page for people":         {standin.Reply(200, "<html><body>점검 중</body></html>"), market.BadReply, 3},
		"a reply that is cut off":   {standin.Reply(200, "<a><totalCount>2</totalCount>"+row), market.BadReply, 3},
		"fewer rows than it counts": {page("", 5), market.BadReply, 1},
		"pages without end":         {page(row, 999), market.BadReply, 30},
		"a row with no price":       {page(strings.Replace(row, ">1</dealA", "> </dealA", 1), 1), market.BadReply, 1},
		"a dropped connection":      {standin.HangUp, market.Unavailable, 3},
		"a redirect": {func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, r.URL.String(), http.StatusFound)
		}, market.BadReply, 1},
	} {
		t.Run(name, func(t *testing.T) { requireFailure(t, c.answer, c.cause, c.requests) })
	}
}

func TestRecordedFailuresAndEmptyMonths(t *testing.T) {
	replay := func(status int, name string) http.HandlerFunc {
		return standin.Reply(status, standin.Recorded(t, name))
	}
	requireFailure(t, replay(403, "gateway-403-key-not-registered.json"), market.KeyRefused, 1)
	requireFailure(t, replay(429, "gateway-per-second-limit.json"), market.Unavailable, 3)
	requireFailure(t, replay(400, "gateway-request-blocked.html"), market.BadReply, 1)
	requireFailure(t, replay(200, "gateway-timeout.xml"), market.Unavailable, 3)
	for _, name := range []string{"rtms-empty.xml", "rtms-empty.json"} {
		s, server := newServices(t)
		server.Answer(aptTrade, replay(200, name))
		deals, err := sales(t, s)
		require.NoError(t, err)
		assert.Empty(t, deals)
	}
}

func TestAPassingFailureIsForgotten(t *testing.T) {
	s, server := newServices(t)
	server.Answer(aptTrade, func(w http.ResponseWriter, r *http.Request) {
		server.Answer(aptTrade, nil)
		standin.Reply(503, "SERVICETIMEOUT")(w, r)
	})
	_, err := sales(t, s)
	require.NoError(t, err)
}

func TestAnOldNameGetsTodaysCodeEvenIfTheFilterFindsNothing(t *testing.T) {
	s, server := newServices(t)
	server.Answer("getStanReginCdList", func(w http.ResponseWriter, r *http.Request) {
		answer := standin.Place("2829010100", "인천광역시 검단구 가상동")
		if r.FormValue("locatadd_nm") != "" {
			answer = standin.Reply(200, `{"RESULT":{"resultCode":"INFO-3","resultMsg":"no data"}}`)
		}
		answer(w, r)
	})
	code, err := s.Code(t.Context(), address.Parse("인천광역시 서구 가상동 1").Region)
	require.NoError(t, err)
	assert.Equal(t, "28290", code.District())
	_, err = s.Code(t.Context(), address.Parse("인천광역시 부평구 가상동 1").Region)
	require.ErrorIs(t, err, publicdata.ErrNothingFound)
}

func unit(text string) market.Home {
	return market.Home{Address: address.Parse(text), Housing: market.Villa}
}

func TestTheRecordedBuildingAndItsUnit(t *testing.T) {
	s, server := newServices(t)
	server.Answer("getBrTitleInfo", standin.Reply(200, standin.Recorded(t, "hub-title-villa.json")))
	rows := standin.RowsOf(standin.Recorded(t, "hub-unit-area.xml"))
	empty := standin.Reply(200, standin.Recorded(t, "hub-empty.xml"))
	server.Answer("getBrExposPubuseAreaInfo", func(w http.ResponseWriter, r *http.Request) {
		if r.FormValue("hoNm") == "407" {
			empty(w, r)
		} else {
			standin.Rows(rows...)(w, r)
		}
	})
	approved := civil.Date{Year: 2003, Month: 6, Day: 27}
	building, err := s.Building(t.Context(), gangnam, unit("서울특별시 강남구 개포동 산12 가상 제302동 제4층 제407호"))
	require.NoError(t, err)
	assert.Equal(t, market.Building{Use: "아파트, 아파트(일부공유면적포함)", Area: 39.53, ApprovedOn: approved}, building)
	asked := server.Requests("getBrTitleInfo")[0]
	assert.Subset(t, asked, url.Values{
		"sigunguCd": {"11680"}, "bjdongCd": {"10300"}, "platGbCd": {"1"}, "bun": {"0012"}, "ji": {"0000"},
	})

	building, err = s.Building(t.Context(), gangnam, unit("서울특별시 강남구 개포동 12 가상 제301동 제4층 제407호"))
	require.ErrorIs(t, err, publicdata.ErrNothingFound, "the same door in another 동")
	assert.Equal(t, market.Building{ApprovedOn: approved}, building)
}

func TestTheRecordedOfficialPriceUnderAnOldCodeAndLastYear(t *testing.T) {
	const operation = "getApartHousingPriceAttr"
	s, server := newServices(t)
	found, none := standin.Recorded(t, "vworld-apart-price-villa.json"), standin.Recorded(t, "vworld-empty.json")
	server.Answer(operation, func(w http.ResponseWriter, r *http.Request) {
		body := none
		if r.FormValue("pnu") == "1162010100100010070" && r.FormValue("domain") == "example.test" {
			body = found
		}
		standin.Reply(200, body)(w, r)
	})
	codes, home := []address.Code{{Digits: "1299910100"}, {Digits: "1162010100"}}, "서울특별시 관악구 봉천동 1-70 가상 제2층 "
	price, err := s.OfficialPrice(t.Context(), codes, unit(home+"제201호"), 2007)
	require.NoError(t, err)
	assert.Equal(t, market.OfficialPrice{Price: 63_000_000, Date: civil.Date{Year: 2007, Month: 1, Day: 1}}, price)
	price, err = s.OfficialPrice(t.Context(), codes, unit(home+"제201호"), 2027)
	require.NoError(t, err)
	assert.Equal(t, 2026, price.Date.Year)

	_, err = s.OfficialPrice(t.Context(), codes, unit(home+"제202호"), 2026)
	require.ErrorIs(t, err, publicdata.ErrNothingFound)
	s.VWorldKey = "another"
	_, err = s.OfficialPrice(t.Context(), codes, unit(home+"제201호"), 2026)
	require.EqualError(t, err, string(market.KeyRefused))
}

func TestAHouseGetsItsOwnPriceOrNoneUnderItsDistrictsOldCode(t *testing.T) {
	s, server := newServices(t)
	house := unit("인천광역시 제물포구 중앙동1가 1-70")
	house.Housing = market.House
	row := `{"stdrYear":"2026","housePc":"300000000","dongCode":"%d","bildRegstrEsntlNo":"281101010010001007%[1]d"}`
	for second, want := range map[int]error{1: nil, 2: publicdata.ErrNothingFound} {
		server.Answer("getIndvdHousingPriceAttr", func(w http.ResponseWriter, r *http.Request) {
			body := `{"response":{"totalCount":"0","resultCode":""}}`
			if strings.HasPrefix(r.FormValue("pnu"), "2811010100") {
				body = `{"indvdHousingPrices":{"totalCount":"2","resultCode":"","field":[` +
					fmt.Sprintf(row, 1) + "," + fmt.Sprintf(row, second) + `]}}`
			}
			standin.Reply(200, body)(w, r)
		})
		_, err := s.OfficialPrice(t.Context(), []address.Code{{Digits: "2812510800"}}, house, 2026)
		assert.Equal(t, want, err)
	}
}

func TestEveryCodeOfJuly2026KnowsItsFormerOne(t *testing.T) {
	file, err := os.Open(needs.Shared(t, "market/legal-dong-20260701-changes.tsv.gz"))
	require.NoError(t, err)
	defer file.Close()
	unpacked, err := gzip.NewReader(file)
	require.NoError(t, err)
	table, err := io.ReadAll(unpacked)
	require.NoError(t, err)
	pairs := regexp.MustCompile(`(?m)^(\d{5}[1-9]\d{4})\t.*\t(\d{10})\t`).FindAllStringSubmatch(string(table), -1)
	require.Greater(t, len(pairs), 3000)
	for _, pair := range pairs {
		former, _ := address.Code{Digits: pair[2]}.Former()
		require.Equal(t, pair[1], former.Digits)
	}
	_, had := gangnam.Former()
	assert.False(t, had)
}

func TestAUnitOnALargeLotIsAskedForByItsBuilding(t *testing.T) {
	const operation = "getBrExposPubuseAreaInfo"
	s, server := newServices(t)
	server.Answer("getBrTitleInfo", standin.Rows(standin.Row("dongNm", "101동"), standin.Row("dongNm", "102동")))
	server.Answer(operation,
		standin.Rows(standin.Row("dongNm", "102동", "hoNm", "301", "exposPubuseGbCd", 1, "area", 84.5)))
	building, err := s.Building(t.Context(), gangnam, unit("서울특별시 강남구 개포동 12 보기아파트 제102동 제3층 제301호"))
	require.NoError(t, err)
	assert.InDelta(t, 84.5, building.Area, 0.01)
	assert.Equal(t, "102동", server.Requests(operation)[0].Get("dongNm"))
}
