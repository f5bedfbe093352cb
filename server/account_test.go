package server_test

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/activities"
	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/account/signin"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/server"
)

const accountPath = harness.Account

type accountState struct {
	SignedIn, SignedOut bool
	OtherBrowsers       int
	Channels            []struct{ ChannelID, Address string }
}

func accountOf(t *testing.T, c *harness.Caller) accountState {
	return harness.Decode[accountState](t, c.Do("GET", accountPath, ""), 200)
}

func opens(c *harness.Caller, jobID string) bool {
	return c.Do("GET", jobs+jobID, "").Status == http.StatusOK
}

// withCookieOf returns someone who has copied a browser's cookie as it is now.
func (g *gateway) withCookieOf(c *harness.Caller) *harness.Caller {
	address, err := url.Parse(g.url)
	require.NoError(g.t, err)
	return g.caller().With("Cookie", c.Client().Jar.Cookies(address)[0].String())
}

func TestARecoveryLinkCarriesRecordsThatCanBeExportedAndErased(t *testing.T) {
	alsoOnPostgres(t)
	g := newSequentialGateway(t, asShipped)
	kakao, safari, laptop := g.caller(), g.caller(), g.caller()
	id := reported(kakao, nil, job.File{Name: `등기:부.pdf`, Content: cleanDeed.Content})
	l := kakao.StartLease(id, g.today()).Lease(t, 201)
	enter := func(c *harness.Caller, link, more string) harness.Answer {
		return c.Do("POST", accountPath+"/recover", `{"token":" `+link+`\n"`+more+`}`)
	}
	replaced := kakao.Do("POST", accountPath+"/recovery-link", "").URL(t)
	link := kakao.Do("POST", accountPath+"/recovery-link", "").URL(t)
	enter(safari, replaced, "").Refused(t, 404, "LINK_NOT_FOUND")
	enter(safari, link, "").Job(t, 200)
	assert.True(t, opens(safari, id) && opens(kakao, id))

	waiting, _ := laptop.Reviewing(seizedDeed)
	planted := g.withCookieOf(laptop)
	enter(laptop, link, "").Refused(t, 409, "BROWSER_HAS_RECORDS")
	assert.False(t, opens(kakao, waiting))
	enter(laptop, harness.Token(link), `,"merge":true`).Job(t, 200)
	safari.Do("POST", jobs+waiting+"/approve", "").Job(t, 200)
	assert.Equal(t, job.Completed, kakao.Ended(waiting).Phase)
	assert.False(t, opens(planted, id) || opens(planted, waiting))
	assert.Equal(t, 2, accountOf(t, safari).OtherBrowsers)

	// This browser's cookie is the one that the owner was named after.
	copied := g.withCookieOf(kakao)
	kakao.Do("POST", accountPath+"/sign-out", "").Job(t, 200)
	safari.Do("POST", accountPath+"/sign-out-others", "").Job(t, 200)
	safari.Do("DELETE", accountPath+"/recovery-link", "").Job(t, 200)
	enter(kakao, link, "").Refused(t, 404, "LINK_NOT_FOUND")
	assert.False(t, opens(kakao, id) || opens(copied, id) || opens(laptop, id))

	shared := harness.Token(safari.Do("POST", jobs+id+"/shares", "").URL(t))
	zipped := safari.Do("GET", accountPath+"/export", "").Body
	export, err := zip.NewReader(bytes.NewReader(zipped), int64(len(zipped)))
	require.NoError(t, err)
	assert.Len(t, export.File, 10)
	for name, holds := range map[string]string{
		"homes/" + l.HomeID + ".json":      "standing",
		"jobs/" + waiting + "/report.html": "<h1>[위험]",
		"account.json":                     "otherBrowsers", "leases/" + l.LeaseID + ".json": "notice_deadline",
		"jobs/" + id + "/job.json": "김가상", "jobs/" + id + "/shares.json": "expiresAt",
		"jobs/" + id + "/1-등기_부.pdf": string(cleanDeed.Content), "jobs/" + waiting + "/job.json": "DANGER",
	} {
		content, err := fs.ReadFile(export, name)
		require.NoError(t, err)
		assert.True(t, strings.Contains(string(content), holds), name)
	}

	link, copied = safari.Do("POST", accountPath+"/recovery-link", "").URL(t), g.withCookieOf(safari)
	safari.Do("DELETE", accountPath, "").Job(t, 200)
	enter(g.caller(), link, "").Refused(t, 404, "LINK_NOT_FOUND")
	g.caller().Do("GET", "/api/deed/shared/"+shared, "").Refused(t, 404, "LINK_NOT_FOUND")
	assert.False(t, opens(copied, id))
	_, err = g.work.Store.Lease(t.Context(), l.LeaseID)
	require.Error(t, err)
	_, err = g.work.Store.Documents(t.Context(), waiting)
	require.Error(t, err)

	lender := g.organisation(0)
	lender.Do("DELETE", accountPath, "").Refused(t, 403, "BROWSERS_ONLY")
	lender.Do("POST", accountPath+"/recovery-link", "").Refused(t, 403, "BROWSERS_ONLY")
	lender.Do("POST", accountPath+"/mail", `{"address":"kim@example.com"}`).Refused(t, 409, "NOT_SET_UP")
}

// signingIn is a browser on its way through the provider.
type signingIn struct {
	t      *testing.T
	client http.Client
}

// follow goes on until it is sent to an address that holds stop, or is shown a page.
func (s signingIn) follow(address, stop string) *url.URL {
	at, err := url.Parse(address)
	for err == nil && !strings.Contains(at.String(), stop) {
		var response *http.Response
		response, err = s.client.Get(at.String())
		require.NoError(s.t, err)
		require.NoError(s.t, response.Body.Close())
		at, err = response.Location()
	}
	require.NoError(s.t, err)
	return at
}

// leave takes a browser to the provider and returns the address that it is sent back to. The parameter, unless
// empty, is replaced on the way there. The login may end in a query for the gateway.
func (g *gateway) leave(c *harness.Caller, login, parameter string) (signingIn, string) {
	login, choice, _ := strings.Cut(login, "?")
	s := signingIn{g.t, *c.Client()}
	s.client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	request := s.follow(g.url+"/auth/sign-in?"+choice, "client_id=")
	query := request.Query()
	require.Equal(g.t, "openid", query.Get("scope"))
	if query.Set("prompt", "login"); parameter != "" {
		query.Set(parameter, strings.Repeat("x", 43))
	}
	request.RawQuery = query.Encode()
	form := s.follow(request.String(), "/interaction/")
	return s, s.follow(form.String()+"?login="+login, signin.CallbackPath).String()
}

func (g *gateway) signIn(c *harness.Caller, login, parameter string) (view string) {
	s, back := g.leave(c, login, parameter)
	return s.follow(back, "#/").Fragment
}

func TestSigningInBringsRecordsOnlyIfAskedAndCanBeUndone(t *testing.T) {
	alsoOnPostgres(t)
	issuer := "http://" + harness.Address(harness.Ports(t))
	provider := &signin.Provider{Name: "Local", Issuer: issuer, ClientID: "deedcheck", ClientSecret: "secret"}
	unlinked := make(chan string, 2)
	kakao := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		unlinked <- r.Header.Get("Authorization") + " " + r.PostFormValue("target_id")
		w.WriteHeader(http.StatusBadGateway) // It must not keep anyone from leaving.
	}))
	t.Cleanup(kakao.Close)
	provider.KakaoAdminKey, provider.KakaoURL = "admin", kakao.URL
	g := newSequentialGateway(t, func(c *server.Config, _ *activities.Activities) { c.SignIn = provider })
	provider.PublicURL = g.url
	phone, laptop, stranger := g.caller(), g.caller(), g.caller()
	first, second := reported(phone, nil, cleanDeed), reported(laptop, nil, seizedDeed)
	const failed = "/account/sign-in-failed"
	down := phone.Open("GET", "/auth/sign-in", "", nil)
	assert.Equal(t, failed, down.Request.URL.Fragment, "the provider is not running yet")
	harness.StartProvider(t, issuer, g.url)

	for _, parameter := range []string{"state", "nonce", "code_challenge"} {
		assert.Equal(t, failed, g.signIn(phone, "kim", parameter), parameter)
	}
	assert.Equal(t, failed, g.signIn(phone, "", ""), "the user declines")
	_, strangersWayBack := g.leave(stranger, "lee", "")
	s, _ := g.leave(phone, "kim", "")
	assert.Equal(t, failed, s.follow(strangersWayBack, "#/").Fragment)
	require.False(t, accountOf(t, phone).SignedIn)

	planted := g.withCookieOf(phone)
	laptopsLink := laptop.Do("POST", accountPath+"/recovery-link", "").URL(t)
	require.Equal(t, "/account", g.signIn(phone, "kim", ""))
	require.Equal(t, "/account/has-records", g.signIn(laptop, "kim", ""))
	require.False(t, opens(phone, second) || opens(laptop, first), "nothing moves unasked")
	require.Equal(t, "/account", g.signIn(laptop, "kim?merge=true", ""))

	family, sibling := g.caller(), g.caller()
	siblings := reported(family, nil, cleanDeed)
	siblingsLink := family.Do("POST", accountPath+"/recovery-link", "").URL(t)
	require.Equal(t, "/account", g.signIn(family, "kim?merge=false", ""))
	sibling.Do("POST", accountPath+"/recover", `{"token":"`+siblingsLink+`"}`).Job(t, 200)
	assert.True(t, opens(family, first) && opens(sibling, siblings) && !opens(phone, siblings))

	require.Equal(t, "/account", g.signIn(sibling, "park", ""))
	sibling.Do("DELETE", accountPath+"/sign-in", "").Job(t, 200)
	park := g.caller()
	g.signIn(park, "park", "")
	assert.True(t, opens(sibling, siblings) && !opens(park, siblings), "an unlinked identity does not get back in")
	require.Equal(t, "/account", g.signIn(stranger, "lee", ""))
	assert.True(t, opens(phone, first) && opens(phone, second) && opens(laptop, first))
	assert.False(t, opens(planted, first) || opens(stranger, first))
	g.caller().Do("POST", accountPath+"/recover", `{"token":"`+laptopsLink+`"}`).Refused(t, 404, "LINK_NOT_FOUND")
	link := phone.Do("POST", accountPath+"/recovery-link", "").URL(t)
	stranger.Do("POST", accountPath+"/recover", `{"token":"`+link+`","merge":true}`).Refused(t, 409, "SIGN_OUT_FIRST")

	phone.Do("POST", accountPath+"/sign-out", "").Job(t, 200)
	assert.False(t, opens(phone, first))
	g.signIn(phone, "kim", "")
	assert.True(t, opens(phone, first))
	phone.Do("DELETE", accountPath, "").Job(t, 200)
	assert.True(t, accountOf(t, laptop).SignedOut)
	assert.Equal(t, []string{"KakaoAK admin park", "KakaoAK admin kim"}, []string{<-unlinked, <-unlinked})
	g.signIn(laptop, "kim", "")
	assert.True(t, accountOf(t, laptop).SignedIn && !opens(laptop, first), "the identity starts afresh")
}
