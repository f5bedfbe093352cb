package server_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/activities"
	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/store"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
	"github.com/deedcheck/deedcheck/server"
)

func enter(c *harness.Caller, link string) harness.Answer {
	return c.Do("POST", accountPath+"/recover", `{"token":"`+link+`","merge":true}`)
}

// uploadAcross has something happen after the gateway has identified an upload's caller, and before it has the file.
func uploadAcross(t *testing.T, c *harness.Caller, meanwhile func()) harness.Answer {
	contentType, form := harness.Form(t, nil, seizedDeed)
	body, sending := io.Pipe()
	answered := make(chan harness.Answer)
	go func() { answered <- c.With("Expect", "100-continue").UploadForm(contentType, body) }()
	_, err := sending.Write(form.Next(100))
	meanwhile()
	_, restErr := form.WriteTo(sending)
	require.NoError(t, errors.Join(err, restErr, sending.Close()))
	return <-answered
}

func TestAnUploadInFlightUndoesNeitherAMergeNorADeletion(t *testing.T) {
	alsoOnPostgres(t)
	g := newGateway(t, asShipped)
	phone, laptop := g.caller(), g.caller()
	first, second := reported(phone, nil, cleanDeed), reported(laptop, nil, cleanDeed)
	link := phone.Do("POST", accountPath+"/recovery-link", "").URL(t)
	uploadAcross(t, laptop, func() { enter(laptop, link).Job(t, 200) }).Refused(t, 401, "SIGNED_OUT")
	assert.True(t, opens(laptop, first) && opens(laptop, second))

	uploadAcross(t, phone, func() { phone.Do("DELETE", accountPath, "").Job(t, 200) }).Refused(t, 401, "SIGNED_OUT")
	assert.Empty(t, everyPage[harness.Job](t, phone, "jobs", ""))
}

func TestLeasesMadeAtOnceAndDuringAMergeKeepToTheLimit(t *testing.T) {
	alsoOnPostgres(t)
	g := newGateway(t, asShipped)
	tenant, other := g.caller(), g.caller()
	ids := make([]string, account.MaxTenantLeases+3)
	for i := range ids {
		deed := specimen.CleanApartment()
		deed.UniqueNumber = fmt.Sprintf("0000-2012-%06d", i)
		ids[i] = reported(tenant, nil, harness.PDF(deed.PDF()))
	}
	statuses := map[int]int{}
	start := func(i int) harness.Answer { return tenant.StartLease(ids[i], g.today()) }
	for _, answer := range atOnce(len(ids), start) {
		statuses[answer.Status]++
	}
	assert.Equal(t, map[int]int{201: account.MaxTenantLeases, 409: 3}, statuses)

	id, link := reported(other, nil, cleanDeed), g.caller().Do("POST", accountPath+"/recovery-link", "").URL(t)
	old := g.withCookieOf(other)
	for _, answer := range atOnce(10, func(i int) harness.Answer {
		if i == 5 {
			return enter(other, link)
		}
		return old.StartLease(id, g.today())
	}) {
		assert.Less(t, answer.Status, 500, "%s", answer.Body)
	}
}

func TestABrowserThatWasSignedOutIsToldSo(t *testing.T) {
	g := newSequentialGateway(t, asShipped)
	safari, installed := g.caller(), g.caller()
	id := reported(safari, nil, cleanDeed)
	link := safari.Do("POST", accountPath+"/recovery-link", "").URL(t)
	enter(installed, link).Job(t, 200)
	safari.Do("POST", accountPath+"/sign-out-others", "").Job(t, 200)
	installed.Do("DELETE", accountPath, "").Refused(t, 401, "SIGNED_OUT")
	installed.Upload(nil, cleanDeed).Refused(t, 401, "SIGNED_OUT")
	assert.True(t, accountOf(t, installed).SignedOut)
	enter(installed, link).Job(t, 200)
	assert.True(t, opens(installed, id))
}

func TestAHandoverLetsOneBrowserInSoon(t *testing.T) {
	alsoOnPostgres(t)
	g := newSequentialGateway(t, asShipped)
	kakao, chrome := g.caller(), g.caller()
	id, recovery := reported(kakao, nil, cleanDeed), kakao.Do("POST", accountPath+"/recovery-link", "").URL(t)
	link := kakao.Do("POST", accountPath+"/handover", "").URL(t)
	enter(chrome, link).Job(t, 200)
	assert.True(t, opens(chrome, id))
	enter(g.caller(), link).Refused(t, 404, "LINK_NOT_FOUND")

	link = kakao.Do("POST", accountPath+"/handover", "").URL(t)
	g.ahead.Store(int64(11 * time.Minute))
	enter(g.caller(), link).Refused(t, 404, "LINK_NOT_FOUND")
	enter(g.caller(), recovery).Job(t, 200)
}

func TestAnExportHasEachJobOnceWhileOthersComeAndGo(t *testing.T) {
	g := newGateway(t, asShipped)
	bank := g.organisation(0)
	// These cannot be packed, so the export waits for its reader before its first page is done.
	random, ids := rand.NewChaCha8([32]byte{30}), map[string]bool{}
	var newest []string
	for i := range 110 {
		noise := make([]byte, 1000+i/60*300_000)
		_, _ = random.Read(noise)
		newest = append(newest, bank.Start(nil, harness.PDF(noise)))
		ids[newest[i]] = true
	}
	response := bank.Open("GET", accountPath+"/export", "", nil)
	for _, id := range slices.Concat(newest[12:17], newest[20:23]) {
		bank.Do("DELETE", jobs+id, "").Job(t, 200)
		delete(ids, id)
	}
	zipped, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	export, err := zip.NewReader(bytes.NewReader(zipped), int64(len(zipped)))
	require.NoError(t, err)
	counts := map[string]int{}
	for _, file := range export.File {
		counts[file.Name]++
	}
	for id := range ids {
		assert.Equal(t, 1, counts["jobs/"+id+"/job.json"], id)
	}
}

func TestAnExportThatFailsBreaksItsConnection(t *testing.T) {
	g := newSequentialGateway(t, asShipped)
	tenant := g.caller()
	id := reported(tenant, nil, cleanDeed)
	require.NoError(t, g.work.Store.KeepComparison(t.Context(), id, &store.Comparison{
		SinceID: id, Changes: map[locale.Language]json.RawMessage{locale.Korean: []byte(`"not a comparison"`)},
	}))
	response, err := tenant.Client().Get(g.url + accountPath + "/export")
	if err == nil {
		defer response.Body.Close()
		_, err = io.ReadAll(response.Body)
	}
	require.Error(t, err)
}

func TestAKeyThatComesWithAnotherChangeIsRefused(t *testing.T) {
	tenant := newSequentialGateway(t, nil).caller()
	id, _ := tenant.Reviewing(cleanDeed)
	again := tenant.With("Idempotency-Key", "one")
	again.Do("PATCH", jobs+id+"/options", `{"deposit":"1억"}`).Job(t, 200)
	again.Do("PATCH", jobs+id+"/options", `{"deposit":"100,000,000"}`).Job(t, 200)
	again.Do("PATCH", jobs+id+"/options", `{"deposit":"3억"}`).Refused(t, 422, "IDEMPOTENCY_KEY_REUSED")
	again.Do("POST", jobs+id+"/approve", `{"optionsVersion":2}`).Job(t, 200)
	again.Do("POST", jobs+id+"/approve", `{"optionsVersion":1}`).Refused(t, 422, "IDEMPOTENCY_KEY_REUSED")
}

func TestEveryListRefusesAFilterThatItLacks(t *testing.T) {
	bank := newSequentialGateway(t, nil).organisation(0)
	shares := "jobs/" + reported(bank.Caller, nil, cleanDeed) + "/shares"
	for _, list := range []string{"jobs", "homes", "leases", "audit", "deliveries", shares} {
		refused := bank.Do("GET", "/api/deed/"+list+"?overallLevel=DANGER", "").Refused(t, 400, "INVALID_OPTION")
		assert.Equal(t, "overallLevel", refused.Details["field"])
		assert.Equal(t, 200, bank.Do("GET", "/api/deed/"+list+"?_=1&language=en", "").Status)
	}
}

func TestReanalysingALongRegistryCountsForItsSize(t *testing.T) {
	alsoOnPostgres(t)
	const bound = 2_000_000
	g := newSequentialGateway(t, func(c *server.Config, _ *activities.Activities) { c.MaxStoredBytes = bound })
	tenant := g.caller()
	long, _ := mortgagedHome()
	for range 100 {
		long.Mortgage("주식회사보기은행", 1_000_000)
	}
	first := tenant.Ended(tenant.Start(nil, harness.PDF(long.Registry().PDF()))).JobID
	size, made := len(tenant.Do("GET", jobs+first, "").Body), []string{}
	reanalyze := func() harness.Answer {
		return tenant.Do("POST", jobs+first+"/reanalyze", fmt.Sprintf(`{"deposit":"%d억"}`, len(made)+1))
	}
	for answer := reanalyze(); answer.Status == http.StatusAccepted; answer = reanalyze() {
		made = append(made, answer.Job(t, 202).JobID)
	}
	assert.Less(t, len(made)*size, bound)
	for _, id := range made {
		require.Equal(t, job.Completed, tenant.Ended(id).Phase)
		tenant.Do("DELETE", jobs+id, "").Job(t, 200)
	}
	reanalyze().Job(t, 202)
}

func TestAReceiverIsHeededAndWhatItSendsIsNotKept(t *testing.T) {
	alsoOnPostgres(t)
	g := newGateway(t, asShipped)
	bank, arrivals := g.organisation(0), make(chan time.Time, 10)
	receiver := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		switch arrivals <- time.Now(); len(arrivals) {
		case 1:
			w.Header().Set("Retry-After", "2")
			w.WriteHeader(http.StatusTooManyRequests)
		case 2:
			connection, _, _ := http.NewResponseController(w).Hijack()
			_, _ = io.WriteString(connection, strings.Repeat("\xff\x00", 20_000)+"\r\n\r\n")
			_ = connection.Close()
		default:
			w.WriteHeader(http.StatusGone)
		}
	}))
	t.Cleanup(receiver.Close)
	_, err := g.work.Store.SetWebhook(t.Context(), bank.id, receiver.URL)
	require.NoError(t, err)
	failed := func(count int) (all []delivery) {
		needs.Until(t, 50*time.Millisecond, func() bool {
			for _, d := range deliveries(t, bank.Caller, "") {
				require.Less(t, len(d.LastError), 300)
			}
			all = deliveries(t, bank.Caller, "state=failed")
			return len(all) == count
		})
		return all
	}
	reported(bank.Caller, nil, cleanDeed)
	assert.Equal(t, 3, failed(1)[0].Attempts)
	reported(bank.Caller, nil, seizedDeed)
	assert.Contains(t, failed(2)[0].LastError, "410")
	require.Len(t, arrivals, 3, "nothing is sent after a 410")
	first := <-arrivals
	assert.GreaterOrEqual(t, (<-arrivals).Sub(first), 2*time.Second)
}

func TestMetricsAreNotServedThroughAProxy(t *testing.T) {
	g := newSequentialGateway(t, nil)
	assert.Equal(t, 404, g.caller().With("X-Forwarded-For", "192.0.2.1").Do("GET", "/metrics", "").Status)
}
