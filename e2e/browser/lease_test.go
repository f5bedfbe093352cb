package browser_test

import (
	"net/url"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/proto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

// startLease makes one from the report on screen, whose balance is that many days from now.
func (tb *tab) startLease(balance int) {
	tb.press("이 집의 현황과 일정")
	tb.press("계약 일정 만들기")
	tb.enter("contractDate", daysFromNow(balance-7))
	tb.enter("balanceDate", daysFromNow(balance))
	tb.enter("endDate", daysFromNow(balance+730))
	tb.submit()
	tb.MustElement("[data-stage]")
}

func (tb *tab) newLink() string { return tb.text(".new-link") }

func balanceDay(t *testing.T, tb *tab) {
	home := specimen.NewHistory(specimen.Apartment())
	home.On("2016-05-20").Preserve("김가상")
	home.Mortgage("주식회사가상은행", 100_000_000)
	given := answers{"stage": "before_balance", "deposit": "2억", "price": "9억", "promise 을구 1": "strike"}
	given["officialPrice"] = "7억"
	home.Base.ViewedAt = time.Now().In(locale.Seoul).AddDate(0, 0, -7)
	tb.report(home.Registry(), given)

	tb.press("이 집의 현황과 일정")
	tb.inspect("home-no-lease")
	tb.refusalsExpected.Store(true)
	tb.press("계약 일정 만들기")
	tb.submit()
	tb.see(`[name="endDate"] + .answer`, "^날짜를 골라 주세요.$")
	for name, days := range map[string]int{"contractDate": -7, "balanceDate": 0, "endDate": -1} {
		tb.enter(name, daysFromNow(days))
	}
	tb.submit()
	tb.see(`[name="endDate"] + .answer`, "^만료일은 잔금일보다 뒤")
	tb.inspect("lease-dates")
	tb.enter("endDate", daysFromNow(730))
	tb.submit()
	tb.see(`[data-next="tax_check"]`, "오늘")
	tb.see(".warn .banner", "말소 여부를 확인하지 못함")
	tb.press("했어요")
	tb.MustElement(`[data-step="tax_check"] :checked`)

	home.Base.ViewedAt = time.Now().In(locale.Seoul)
	tb.click(`[data-next="balance_day_copy"] .primary`)
	tb.upload("등기부.pdf", home.Registry().PDF())
	tb.see(`[data-view="report"] [data-verdict="DANGER"]`, "약속과 달리 말소되지 않음: 을구 1번")
	assert.NotContains(t, tb.text("[data-verdict] .banner"), "안전", "the copy alone would be safe")
	tb.inspect("report-broken-promise")

	tb.press("내 기록")
	tb.see(".home-card", "위험")
	tb.inspect("history-with-lease")
	tb.MustEval(`() => location.assign("/")`)
	tb.see(`[data-view="home"] .stop .banner`, "잔금을 보내지 마세요")
	assert.False(t, tb.MustHas("[data-next]"), "no step towards moving in is offered")
	tb.MustElement(`[data-step="balance_day_copy"] :checked`)
	tb.press("달력 구독 주소 만들기")
	assert.Contains(t, tb.newLink(), "/feeds/")
	tb.MustElement(`[href^="https://calendar.google.com/calendar/r?cid=webcal%3A"]`)
	tb.inspect("lease")

	tb.MustEval(`() => ["lease_report", "guarantee_deadline", "notice_opens", "move_in_report"].forEach((id) => {
		const box = document.querySelector("[data-step=" + id + "] input");
		box.classList.add("stale");
		box.focus();
		box.click();
	})`)
	tb.MustElement(`[data-step="move_in_report"] :checked:focus:not(.stale)`)
	tb.confirm("그만 확인")
	tb.see(`[data-verdict="SAFE"] [data-passed]`, ".")
	tb.inspect("lease-passed")
	tb.press("날짜 바꾸기")
	tb.enter("balanceDate", daysFromNow(1))
	tb.submit()
	tb.awaitNoDialog()
	tb.MustReload()
	assert.NotContains(t, tb.view("home"), "그만 확인")
	assert.Len(t, tb.MustElements("[data-step] :checked"), 6, "no tick is dropped, and none goes with its day")
}

func leaseEnds(t *testing.T, tb *tab) {
	tb.sampleReport("1")
	tb.startLease(-735)
	tb.see(`[data-next="registration_order"]`, "신청만 하고 이사하면 안 돼요")
	assert.Contains(t, tb.view("home"), "에 지워져요")
	tb.inspect("lease-overdue")
	tb.press("아직 못 받았어요")
	tb.MustElement(`[data-step="sue"]`)
	tb.press("달력 구독 주소 만들기")
	tb.newLink()
	tb.press("보증금을 돌려받았어요")
	tb.inspect("confirm-returned")
	tb.closeDialog()
	tb.confirm("보증금을 돌려받았어요")
	tb.MustElement(`[data-stage="returned"]`)
	tb.MustReload()
	tb.press("링크 취소")
	assert.NotContains(t, tb.view("home"), "임차권등기")

	tb.press("계약을 갱신했어요")
	tb.enter("deposit", "3억 1천만")
	tb.inspect("renewal")
	tb.submit()
	tb.MustElement(`[data-stage="living"]`)
	tb.MustElement(`[data-step="renewal_report"]`)
	tb.press("갱신 내용 고치기")
	tb.enter("deposit", "3억 500만")
	tb.submit()
	tb.see(".basis", "보증금 3억 500만원")
	tb.press("English")
	tb.see(`[data-step="notice_deadline"]`, "Last day for your notice")
	tb.confirm("Delete this lease")
	tb.see(".news", "were deleted")
	tb.click(".home-card")
	tb.see(`[data-view="home"] button`, "Track this lease")
	assert.False(t, tb.MustHas("[data-step]"))
}

func anyTwoCopies(t *testing.T, tb *tab) {
	older, newer := twoCopies()
	for _, deed := range []specimen.Registry{older, newer} {
		tb.startOver()
		tb.report(deed, answers{"deposit": "1억", "price": "9억"})
	}
	assert.Equal(t, "DANGER", tb.verdict(), "nobody has to ask for a comparison")
	tb.press("내 기록")
	tb.click(".home-card")
	tb.press("두 등본 비교")
	tb.press("비교하기")
	tb.see(`[data-section="changes"]`, "3억 6,000만원")

	tb.press("결과 공유")
	tb.press("공유 링크 만들기")
	parent := open(t, tb.root, tb.newLink())
	shown := parent.view("shared")
	assert.Equal(t, "DANGER", parent.verdict())
	assert.Contains(t, shown, "3억 6,000만원")
	assert.NotRegexp(t, "김가상|가상은행|삭제", shown)
	assert.False(t, parent.MustHas(".evidence"))
	parent.inspect("shared")

	tb.MustActivate()
	tb.inspect("share")
	tb.press("링크 취소")
	tb.MustWait(`() => !document.querySelector(".new-link")`)
	parent.refusalsExpected.Store(true)
	parent.MustActivate().MustReload()
	parent.see(`[data-view="error"]`, "취소된 링크")

	tb.MustActivate().MustReload()
	tb.press("English")
	tb.press("Share")
	tb.press("Make a link")
	link := tb.newLink()
	parent.MustActivate().MustNavigate(link)
	parent.see(`[data-view="shared"]`, "was shared with you")
	parent.inspect("shared-english")
}

func anotherBrowser(t *testing.T, tb *tab) {
	tb.sampleReport("1")
	tb.startLease(30)
	// A mail app's own browser has no cookie.
	safari := open(t, tb.root, "about:blank")
	safari.refusalsExpected.Store(true)
	safari.MustNavigate(tb.MustInfo().URL)
	safari.see(`[data-view="error"]`, "링크를 복사해")
	safari.inspect("elsewhere")

	tb.MustActivate()
	tb.press("기록 보관과 복구")
	tb.press("복구 링크 만들기")
	tb.newLink()
	tb.MustReload()
	tb.confirm("새 링크로 바꾸기")
	link := tb.newLink()
	safari.MustActivate()
	safari.enter("link", link)
	safari.submit()
	safari.view("recover")
	safari.press("내 기록 가져오기")
	safari.click(".home-card")
	assert.NotContains(t, safari.view("home"), "복구 링크를 만들어")

	safari.press("내 기록")
	safari.press("기록 보관과 복구")
	safari.press("모두 삭제")
	safari.click(".destructive")
	safari.see(".news", "모든 기록을 지웠어요")
	safari.view("start")
	safari.inspect("account-deleted")
	tb.MustActivate()
	tb.refusalsExpected.Store(true)
	tb.press("내 기록")
	assert.NotContains(t, tb.view("signed-out"), "모두 삭제")
	tb.inspect("signed-out")
	tb.press("기록 없이 새로 시작")
	tb.view("start")
	tb.press("내 기록")
	tb.see(".empty", "아직")
}

// Chromium subscribes only through Google's service, so the subscription that it hands to the page is ours. What
// the server pushes is then given to the real service worker.
const subscribeWith = `(subscription) => { PushManager.prototype.subscribe = async () => JSON.parse(subscription); }`

func TestATenantSignsInAndIsRemindedByMailAndPush(t *testing.T) {
	browser, smtp, push := launch(t), harness.StartMailpit(t), harness.StartPushService(t)
	port := harness.Ports(t)
	site, issuer := "http://"+harness.Address(port), "http://"+harness.Address(port+1)
	harness.StartProvider(t, issuer, site)
	harness.Serve(t, "--listen", harness.Address(port), "--public-url", site, "--push-services", push.URL,
		"--reminder-hours", "0-24", "--smtp-url", "smtp+plain://"+smtp.Address, "--mail-from", "a@deedcheck.example",
		"--oidc-issuer", issuer, "--oidc-client-id", "deedcheck", "--oidc-client-secret", "secret", "--oidc-name", "가상")
	// A private window can neither install a page nor be notified.
	tb := openIn(t, browser, site+"/#/account")
	require.NoError(t, proto.BrowserGrantPermissions{
		Permissions: []proto.BrowserPermissionType{proto.BrowserPermissionTypeNotifications},
	}.Call(browser))
	obstacles, err := proto.PageGetInstallabilityErrors{}.Call(tb)
	require.NoError(t, err)
	assert.Empty(t, obstacles.InstallabilityErrors)

	registered := make(chan proto.ServiceWorkerRegistrationID, 10)
	go tb.untimed.Context(t.Context()).EachEvent(func(e *proto.ServiceWorkerWorkerRegistrationUpdated) {
		for _, registration := range e.Registrations {
			registered <- registration.RegistrationID
		}
	})()
	tb.MustEval(subscribeWith, push.Subscription())
	tb.press("이 기기로 알림 받기")
	tb.see(".channels", "이 기기로 알림을 보내요")
	tb.enter("address", " kim@example.com ")
	tb.press("확인 메일 보내기")
	tb.see(".channels", "링크를 열어야")
	tb.inspect("account")
	inbox := open(t, browser, smtp.Await(1).Link("confirm"))
	inbox.press("알림 받기")
	inbox.see(".notice", "확인했어요")

	tb.MustActivate()
	tb.startOver()
	tb.sampleReport("1")
	tb.startLease(0)
	pushed := harness.Await(t, push.Received, "the push")
	message := proto.ServiceWorkerDeliverPushMessage{
		Origin: site, RegistrationID: harness.Await(t, registered, "the service worker"), Data: pushed.Text,
	}
	// A busy Chromium can lose one, and tells of no event. One that is sent again takes its own place.
	needs.Until(t, time.Second, func() bool {
		shown := tb.MustEval(`async (url, id) => {
			const shown = await (await navigator.serviceWorker.ready).getNotifications();
			return shown.length === 1 && shown[0].data.startsWith(url) && shown[0].tag === id;
		}`, site+"/#/leases/", pushed.ID).Bool()
		if !shown {
			require.NoError(t, message.Call(tb))
		}
		return shown
	})

	signIn := func(tb *tab) {
		tb.press("가상 계정으로 로그인")
		tb.enter("login", "kim")
		tb.submit()
		tb.see(".notice", "로그인했어요")
	}
	tb.press("기록 보관과 복구")
	signIn(tb)
	inbox.MustActivate().MustNavigate(site + "/#/account")
	signIn(inbox)
	inbox.MustNavigate(smtp.Await(2).Link("leases"))
	inbox.see(".channels", "kim@example.com 주소로 알림을")
	inbox.MustNavigate(smtp.Await(2).Link("unsubscribe"))
	inbox.see("h1", "그만 받을까요")
	inbox.press("그만 받기")
	inbox.see(".notice", "주소도 지웠어요")

	kakao := open(t, browser, site)
	kakao.MustSetUserAgent(&proto.NetworkSetUserAgentOverride{UserAgent: "Android KAKAOTALK"})
	kakao.sampleReport("2")
	kakao.MustNavigate(site + "/#/account")
	kakao.MustEval(`() => navigation.addEventListener("navigate", (e) => {
		e.preventDefault();
		document.body.dataset.left = e.destination.url;
	})`)
	kakao.press("기본 브라우저에서 계속하기")
	left, err := url.Parse(*kakao.MustElement("[data-left^='kakaotalk://web/openExternal']").MustAttribute("data-left"))
	require.NoError(t, err)
	chrome := open(t, browser, left.Query().Get("url"))
	chrome.press("내 기록 가져오기")
	chrome.press("가상 계정으로 로그인")
	chrome.enter("login", "kim")
	chrome.submit()
	chrome.see(".notice", "다른 기록이 있어요")
	chrome.inspect("sign-in-has-records")
	chrome.press("내 기록이에요, 합치기")
	chrome.see(".notice", "로그인했어요")
	chrome.awaitJobCount(2)

	tb.MustActivate()
	tb.press("이 브라우저에서 로그아웃")
	tb.click(".destructive")
	tb.view("start")
	tb.awaitJobCount(0)
}
