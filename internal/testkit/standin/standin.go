// Package standin is a local server that answers as the government's services do, for tests.
package standin

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/testkit/needs"
)

// The keys that it takes. The portal's has the characters that break if they are escaped twice, or not at all.
const (
	Key       = "s3cret+portal/key=="
	VWorldKey = "S3CRET-VWORLD-KEY"
)

// Server answers each operation, which is the last part of a path, as it has been told to, and others with no rows.
type Server struct {
	URL string

	mu       sync.Mutex
	answers  map[string]http.HandlerFunc
	requests map[string][]url.Values
}

// New starts a server that lasts as long as the test.
func New(t testing.TB) *Server {
	s := &Server{answers: map[string]http.HandlerFunc{}, requests: map[string][]url.Values{}}
	running := httptest.NewServer(http.HandlerFunc(s.serve))
	t.Cleanup(running.Close)
	s.URL = running.URL
	return s
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	operation, query := path.Base(r.URL.Path), r.URL.Query()
	s.mu.Lock()
	s.requests[operation] = append(s.requests[operation], query)
	answer := s.answers[operation]
	s.mu.Unlock()
	switch isVWorld := strings.HasPrefix(r.URL.Path, "/ned/"); {
	case r.UserAgent() == "" || r.Header.Get("Accept") == "":
		answer = Reply(http.StatusBadRequest, "<HTML><H1>Request Blocked</H1></HTML>")
	case isVWorld && query.Get("key") != VWorldKey:
		answer = Reply(http.StatusOK, `{"apartHousingPrices":{"resultCode":"INVALID_KEY","resultMsg":"no"}}`)
	case !isVWorld && query.Get("serviceKey") != Key:
		answer = Reply(http.StatusUnauthorized, "Unauthorized")
	case answer == nil && isVWorld:
		answer = Reply(http.StatusOK, `{"response":{"totalCount":"0","resultCode":""}}`)
	case answer == nil:
		answer = Rows()
	}
	answer(w, r)
}

// Answer sets how an operation is answered.
func (s *Server) Answer(operation string, answer http.HandlerFunc) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.answers[operation] = answer
}

// Requests returns the queries that an operation has had, and forgets them.
func (s *Server) Requests(operation string) []url.Values {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer delete(s.requests, operation)
	return s.requests[operation]
}

// Reply always gives the same answer.
func Reply(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body) // The client may have gone.
	}
}

// HangUp drops the connection.
func HangUp(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }

// Recorded returns one of the replies that were recorded from the real services.
func Recorded(t testing.TB, name string) string {
	t.Helper()
	body, err := os.ReadFile(needs.Shared(t, "market/responses/"+name))
	require.NoError(t, err)
	return string(body)
}

// RowsOf returns the rows of an XML reply.
func RowsOf(reply string) []string {
	return regexp.MustCompile(`<item>.*?</item>`).FindAllString(reply, -1)
}

// Row writes a row from its fields' names and values.
func Row(namesAndValues ...any) string {
	row := "<item>"
	for i := 0; i < len(namesAndValues); i += 2 {
		row += fmt.Sprintf("<%s>%v</%[1]s>", namesAndValues[i], namesAndValues[i+1])
	}
	return row + "</item>"
}

// Rows answers a page at a time, of at most 100 whatever is asked for.
func Rows(rows ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		size, _ := strconv.Atoi(r.FormValue("numOfRows"))
		page, _ := strconv.Atoi(r.FormValue("pageNo"))
		size = min(size, 100)
		items := strings.Join(rows[min((page-1)*size, len(rows)):min(page*size, len(rows))], "")
		Reply(http.StatusOK, fmt.Sprintf("<response><header><resultCode>000</resultCode></header><body>"+
			"<items>%s</items><totalCount>%d</totalCount></body></response>", items, len(rows)))(w, r)
	}
}

// District answers for one district with each month's rows, and like the real one, with none for another code.
func District(code string, rowsOf func(month int) []string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var rows []string
		if month, _ := strconv.Atoi(r.FormValue("DEAL_YMD")); r.FormValue("LAWD_CD") == code {
			rows = rowsOf(month)
		}
		Rows(rows...)(w, r)
	}
}

// Place answers as the code service does when one place has the name.
func Place(code, name string) http.HandlerFunc {
	return Reply(http.StatusOK, fmt.Sprintf(`{"StanReginCd":[{"head":[{"totalCount":1},{"type":"JSON"},`+
		`{"RESULT":{"resultCode":"INFO-0"}}]},{"row":[{"region_cd":%q,"locatadd_nm":%q}]}]}`, code, name))
}

// KnowVilla answers about the made-up villa of package specimen. Its like sell monthly for about that many 만원.
func (s *Server) KnowVilla(price int) {
	deal := func(month, day int, lot string, sums ...any) string {
		return Row(append([]any{
			"umdNm", "가상동", "jibun", lot, "mhouseNm", "보기빌라", "excluUseAr", 42.6, "floor", 3, "buildYear", 2011,
			"dealYear", month / 100, "dealMonth", month % 100, "dealDay", day, "cdealType", " ",
		}, sums...)...)
	}
	s.Answer("getStanReginCdList", Place("1150099900", "서울특별시 강서구 가상동"))
	s.Answer("getRTMSDataSvcRHTrade", District("11500", func(month int) []string {
		return []string{deal(month, 3, "27-4", "dealAmount", price+500), deal(month, 9, "28", "dealAmount", price-500)}
	}))
	s.Answer("getRTMSDataSvcRHRent", District("11500", func(month int) []string {
		return []string{deal(month, 5, "27-4", "deposit", "12,000", "monthlyRent", 0)}
	}))
	s.Answer("getBrTitleInfo", Rows(Row("mainAtchGbCd", 0, "dongNm", " ", "useAprDay", "20110520")))
	s.Answer("getBrExposPubuseAreaInfo", Rows(
		Row("hoNm", "301호", "exposPubuseGbCd", 1, "mainPurpsCdNm", "다세대주택", "area", 42.6),
		Row("hoNm", "301호", "exposPubuseGbCd", 2, "mainPurpsCdNm", "계단실", "area", 5)))
	s.Answer("getApartHousingPriceAttr", func(w http.ResponseWriter, r *http.Request) {
		Reply(http.StatusOK, fmt.Sprintf(`{"apartHousingPrices":{"field":[{"stdrYear":%q,"stdrMt":"01",`+
			`"hoNm":"3층301호","pblntfPc":"160000000"}],"totalCount":"1","resultCode":""}}`,
			r.FormValue("stdrYear")))(w, r)
	})
}
