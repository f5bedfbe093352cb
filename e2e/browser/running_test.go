package browser_test

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/explain/modeltest"
	"github.com/deedcheck/deedcheck/internal/specimen"
)

// network stands between the browser and the server, as a proxy would.
type network struct {
	*httptest.Server
	// outage, while set, answers every request in the server's place.
	outage atomic.Pointer[http.HandlerFunc]
}

func throughNetwork(t *testing.T, server string) *network {
	target, err := url.Parse(server)
	require.NoError(t, err)
	proxy := httputil.NewSingleHostReverseProxy(target)
	n := &network{}
	n.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if outage := n.outage.Load(); outage != nil {
			(*outage)(w, r)
			return
		}
		proxy.ServeHTTP(w, r)
	}))
	t.Cleanup(n.Close)
	return n
}

func (n *network) fail(answer http.HandlerFunc) {
	n.outage.Store(&answer)
	n.CloseClientConnections()
}

func TestARunningJob(t *testing.T) {
	browser := launch(t)
	model := modeltest.Start()
	t.Cleanup(model.Close)
	server := harness.Serve(t, "--llm-provider", "openai", "--llm-base-url", model.BaseURL("openai"), "--llm-model",
		modeltest.ModelName)

	// held starts a job, and returns once the model has it and is keeping it waiting.
	held := func(t *testing.T, address string) (*tab, modeltest.Stall) {
		stall := modeltest.NewStall()
		model.Script(stall.Reply)
		tb := open(t, browser, address)
		tb.upload("등기부.pdf", specimen.MortgagedApartment().PDF())
		tb.view("review")
		tb.enter("deposit", "3억")
		tb.enter("price", "9억")
		tb.submit()
		tb.see(".steps .current", "AI가 등본을 분석중이에요")
		harness.Await(t, stall.Arrived, "the model call")
		return tb, stall
	}

	t.Run("survives a reload", func(t *testing.T) {
		tb, stall := held(t, server.URL)
		tb.inspect("progress")
		tb.MustReload()
		tb.see(".steps .current", "AI가 등본을 분석중이에요")
		assert.Len(t, tb.MustElements(".steps .done"), 3)
		stall.Release()
		assert.Contains(t, tb.section("explanation"), "AI")
		assert.Len(t, model.Requests(), 1)
		tb.inspect("report-caution")
	})

	t.Run("can be cancelled", func(t *testing.T) {
		tb, stall := held(t, server.URL)
		tb.press("분석 취소")
		tb.view("cancelled")
		tb.inspect("cancelled")
		harness.Await(t, stall.Aborted, "the model call to be dropped")
	})

	t.Run("survives a lost connection", func(t *testing.T) {
		network := throughNetwork(t, server.URL)
		tb, stall := held(t, network.URL)
		tb.refusalsExpected.Store(true)
		// A browser stops reconnecting after an HTTP error, so this is the harder case.
		refused := make(chan struct{})
		once := sync.OnceFunc(func() { close(refused) })
		network.fail(func(w http.ResponseWriter, r *http.Request) {
			w.WriteHeader(http.StatusBadGateway)
			if strings.HasSuffix(r.URL.Path, "/stream") {
				once()
			}
		})
		tb.see(".notice", "연결이 끊겨")
		tb.inspect("reconnecting")
		stall.Release()
		harness.Await(t, refused, "a reconnection")
		network.outage.Store(nil)
		assert.Equal(t, "CAUTION", tb.verdict())
	})

	t.Run("shows its upload, and keeps the file if that fails", func(t *testing.T) {
		network := throughNetwork(t, server.URL)
		tb := open(t, browser, network.URL)
		tb.refusalsExpected.Store(true)
		tb.see(".sample-list", "빌라")
		answer, release := context.WithCancel(t.Context())
		defer release()
		network.fail(func(w http.ResponseWriter, r *http.Request) {
			_, _ = io.Copy(io.Discard, r.Body)
			<-answer.Done()
			w.WriteHeader(http.StatusBadGateway)
		})
		tb.upload("등기부.pdf", specimen.CleanApartment().PDF())
		tb.see(".sending", "100%")
		tb.inspect("uploading")
		release()
		tb.see(".error-slot", "502")
		network.outage.Store(nil)
		tb.submit()
		assert.Contains(t, tb.view("review"), "김가상")
	})
}

func TestAPageThatFailsToLoadStillQuotesItsRow(t *testing.T) {
	browser := launch(t)
	server := harness.Serve(t)
	network := throughNetwork(t, server.URL)
	tb := open(t, browser, network.URL)
	tb.refusalsExpected.Store(true)
	tb.sampleReport("2")
	network.fail(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusBadGateway) })
	tb.MustElement(`[data-finding="mortgage"] .evidence`).MustClick()
	tb.see("dialog .notice", "불러오지 못했어요")
	assert.Contains(t, tb.text("dialog blockquote"), "156,000,000")
	network.outage.Store(nil)
	tb.press("다시 시도")
	tb.MustElement(".highlight")
}

func TestASpentQuotaLeavesTheReviewOpen(t *testing.T) {
	browser := launch(t)
	tb := open(t, browser, harness.Serve(t, "--daily-quota", "1").URL)
	tb.refusalsExpected.Store(true)
	tb.sampleReport("1")
	tb.press("deedcheck")
	tb.press("빌라")
	tb.view("review")
	tb.enter("landlordName", "박보기")
	tb.submit()
	tb.see(`[data-view="review"] .error-slot`, "오늘")
	assert.Equal(t, "박보기", tb.value("landlordName"))
	tb.inspect("review-quota")
}
