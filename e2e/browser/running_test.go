package browser_test

import (
	"context"
	"image"
	"io"
	"maps"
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
	"github.com/deedcheck/deedcheck/internal/testkit/modeltest"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

// network stands between the browser and the server, as a proxy would.
type network struct {
	*httptest.Server
	proxy http.Handler
	// outage, while set, answers every request in the server's place.
	outage atomic.Pointer[http.HandlerFunc]
}

func throughNetwork(t *testing.T, server string) *network {
	target, err := url.Parse(server)
	require.NoError(t, err)
	n := &network{proxy: httputil.NewSingleHostReverseProxy(target)}
	n.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if outage := n.outage.Load(); outage != nil {
			(*outage)(w, r)
			return
		}
		n.proxy.ServeHTTP(w, r)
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
		tb.interview(answers{"deposit": "3억", "price": "9억"})
		tb.press("결과 보기")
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
		// The model's overview, meaning and question are each marked, and follow the rules' own words.
		assert.Empty(t, tb.MustElements(`.summary .by-model, [data-section="explanation"] .by-model`))
		tb.see(`.finding .action + p:has(.by-model)`, "^AI 집을 빌릴 때")
		tb.see(`[data-section="steps"] ~ [data-section="overview"] p:has(.by-model)`, "^AI 가장 최근의 등기는 을구")
		tb.see(`.questions li:last-child:has(.by-model)`, "^AI .*달라진 것이")
		assert.Len(t, model.Requests(), 1)
		tb.inspect("report-caution")
	})

	t.Run("can be cancelled", func(t *testing.T) {
		tb, stall := held(t, server.URL)
		tb.press("분석 취소")
		tb.press("취소할게요")
		tb.view("cancelled")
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
		tb.press("다시 시도")
		assert.Contains(t, tb.view("review"), "김가상")
	})
}

// stall leaves the next requests unanswered, and returns a channel that is sent each one's path.
func (n *network) stall() <-chan string {
	arrived := make(chan string, 100)
	var silence http.HandlerFunc = func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		arrived <- r.URL.Path
		<-r.Context().Done()
	}
	n.outage.Store(&silence)
	return arrived
}

func TestAPoorConnection(t *testing.T) {
	browser, server := launch(t), harness.Serve(t)
	connect := func(t *testing.T) (*tab, *network) {
		network := throughNetwork(t, server.URL)
		tb := open(t, browser, network.URL)
		tb.refusalsExpected.Store(true)
		tb.see(".sample-list", "빌라")
		tb.see(".start", "7일")
		return tb, network
	}

	t.Run("never leaves a request spinning", func(t *testing.T) {
		tb, network := connect(t)
		// stalled makes a request that gets no answer, and then tries again as the page offers to.
		stalled := func(name string, request func()) {
			arrived := network.stall()
			request()
			<-arrived
			tb.MustEval(`() => timePasses()`)
			tb.see(".notice button", "다시 시도")
			tb.inspect("stalled-" + name)
			network.outage.Store(nil)
			tb.press("다시 시도")
		}
		stalled("upload", func() { tb.upload("등기부.pdf", specimen.MortgagedApartment().PDF()) })
		tb.interview(answers{"deposit": "3억"})
		stalled("approval", func() { tb.press("결과 보기") })
		tb.view("report")
		tb.see(".small-print", "7일")
		stalled("evidence", func() {
			tb.click(`[data-finding="mortgage"] .evidence`)
			assert.Contains(t, tb.text("dialog blockquote"), "240,000,000")
		})
		tb.MustElement(".highlight")
		tb.closeDialog()
		stalled("history", func() { tb.press("내 기록") })
		tb.view("history")
	})

	t.Run("does not hide a report behind a silent stream", func(t *testing.T) {
		tb, network := connect(t)
		tb.upload("등기부.pdf", specimen.CleanApartment().PDF())
		tb.interview(nil)
		network.fail(func(w http.ResponseWriter, r *http.Request) {
			if strings.HasSuffix(r.URL.Path, "/stream") {
				<-r.Context().Done()
				return
			}
			network.proxy.ServeHTTP(w, r)
		})
		tb.MustReload()
		tb.press("결과 보기")
		tb.await(`async () => (await storedJob()).result !== null`)
		tb.view("review")
		tb.MustEval(`() => timePasses()`)
		tb.view("report")
	})

	// cancelled cancels an upload that the server has stored. Its answer arrives once release is called.
	cancelled := func(t *testing.T) (tb *tab, release func()) {
		tb, network := connect(t)
		stored, released := make(chan struct{}), make(chan struct{})
		network.fail(func(w http.ResponseWriter, r *http.Request) {
			network.outage.Store(nil)
			answer := httptest.NewRecorder()
			network.proxy.ServeHTTP(answer, r)
			maps.Copy(w.Header(), answer.Header())
			w.WriteHeader(answer.Code)
			assert.NoError(t, http.NewResponseController(w).Flush())
			close(stored)
			<-released
			_, _ = answer.Body.WriteTo(w)
		})
		release = sync.OnceFunc(func() { close(released) })
		t.Cleanup(release)
		tb.upload("등기부.pdf", specimen.CleanApartment().PDF())
		harness.Await(t, stored, "the upload")
		tb.awaitJobCount(1)
		tb.press("취소")
		tb.MustElement(".sending:empty")
		return tb, release
	}

	t.Run("takes back an upload that is cancelled once it has all been sent", func(t *testing.T) {
		tb, release := cancelled(t)
		release()
		tb.awaitJobCount(0)
		assert.Contains(t, tb.text(".files"), "등기부.pdf")
	})

	t.Run("does not take back an upload that has been sent again", func(t *testing.T) {
		tb, release := cancelled(t)
		tb.submit()
		tb.view("review")
		release()
		tb.interview(nil)
		tb.send()
		tb.awaitJobCount(1)
	})
}

func TestADeleteWhoseAnswerWasLostHasWorked(t *testing.T) {
	n := throughNetwork(t, harness.Serve(t).URL)
	tb := open(t, launch(t), n.URL)
	tb.refusalsExpected.Store(true)
	twice := func(label string) {
		n.outage.Store(new(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Method != http.MethodDelete {
				n.proxy.ServeHTTP(w, r)
				return
			}
			n.outage.Store(nil)
			n.proxy.ServeHTTP(httptest.NewRecorder(), r)
			w.WriteHeader(http.StatusBadGateway)
		})))
		tb.press(label)
		tb.press("다시 시도")
	}
	tb.sampleReport("1")
	tb.press("결과 공유")
	tb.press("공유 링크 만들기")
	twice("링크 취소")
	tb.MustWait(`() => !document.querySelector(".new-link, dialog .notice")`)
	tb.closeDialog()

	tb.press("^삭제")
	twice("이 등본")
	tb.see(".news", "지웠어요")
	tb.press("기록 보관과 복구")
	tb.press("모두 삭제")
	twice("모두 삭제")
	tb.see(".news", "모든 기록을 지웠어요")
	tb.view("start")
}

func TestTheQuotaIsToldFirstAndCostsNoWork(t *testing.T) {
	tb := open(t, launch(t), harness.Serve(t, "--daily-quota", "1").URL)
	tb.refusalsExpected.Store(true)
	tb.sampleReport("1")
	tb.startOver()
	tb.see(".start", "1번 더 볼 수 있어요")
	tb.report(specimen.CleanApartment(), answers{"deposit": "3억"})

	tb.press("금액 바꿔 보기")
	tb.see("dialog .notice", "다 썼어요")
	tb.change("deposit", "2억")
	tb.press("다시 계산하기")
	tb.see("dialog .error-slot", "다 썼어요")
	tb.inspect("other-terms-quota")
	tb.closeDialog()
	tb.view("report")
	tb.awaitJobCount(2)

	tb.startOver()
	tb.see(".start", "다 썼어요")
	tb.inspect("home-quota")
	tb.upload("등기부.pdf", specimen.RiskyVilla().PDF())
	tb.see(`[data-view="review"] .notice`, "다 썼어요")
	tb.interview(answers{"landlordName": "박보기"})
	tb.press("결과 보기")
	tb.see(".interview .error-slot", "오늘")
	assert.Contains(t, tb.text(".answers"), "박보기")
	tb.inspect("review-quota")

	tb.startOver()
	tb.upload("image.jpg", blankPhoto(t, image.Pt(1200, 1600)))
	assert.Regexp(t, "(?s)같은 네트워크.*파일에는 문제가 없어요", tb.view("failed"))
	tb.inspect("failed-quota")
}

func TestWhatIsPastItsTime(t *testing.T) {
	server := harness.Serve(t, "--file-retention", "1ms", "--sweep-every", "1s")
	tb := open(t, launch(t), server.URL)
	tb.report(specimen.MortgagedApartment(), nil)
	tb.await(`async () => !(await storedJob()).filesKept`)
	tb.MustReload()
	tb.click(`[data-finding="mortgage"] .evidence`)
	assert.Regexp(t, "(?s)240,000,000.*보관 기간이 지나", tb.text("dialog"))
	tb.inspect("evidence-gone")
	tb.closeDialog()

	tb.refusalsExpected.Store(true)
	server.Restart(t, "--approval-timeout", "1ms")
	tb.startOver()
	tb.upload("등기부.pdf", specimen.RiskyVilla().PDF())
	assert.Contains(t, tb.view("cancelled"), "확인 시간이 지났어요")
	tb.inspect("expired")
}
