package server_test

import (
	"fmt"
	"net"
	"net/http"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/activities"
	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/server"
)

func TestForwardedHeadersCountOnlyFromATrustedProxy(t *testing.T) {
	_, loopback, err := net.ParseCIDR("127.0.0.0/8")
	require.NoError(t, err)
	for name, proxies := range map[string][]*net.IPNet{"direct": nil, "behind a proxy": {loopback}} {
		t.Run(name, func(t *testing.T) {
			g := newSequentialGateway(t, func(c *server.Config, _ *activities.Activities) {
				c.DailyQuota, c.TrustedProxies = 1, proxies
			})
			// Each call is a new cookie, so only the address can be counted.
			completes := func(forwardedFor string) bool {
				return g.caller().With("X-Forwarded-For", forwardedFor).Analyze(nil, cleanDeed).Last().
					Phase == job.Completed
			}
			require.True(t, completes("2001:db8::1"))
			require.False(t, completes("2001:db8::2"), "one /64 is one subscriber")
			require.False(t, completes("192.0.2.9, 2001:db8::1"), "a client can write the start of the header")
			require.Equal(t, proxies != nil, completes("192.0.2.1"))

			cookie, err := http.ParseSetCookie(g.caller().With("X-Forwarded-Proto", "https").Upload(nil, cleanDeed).
				Header.Get("Set-Cookie"))
			require.NoError(t, err)
			require.True(t, cookie.HttpOnly)
			require.Equal(t, proxies != nil, cookie.Secure)
		})
	}
}

func TestKeysHaveTheirOwnQuotasAndAnonymousUseCanBeOff(t *testing.T) {
	alsoOnPostgres(t)
	g := newSequentialGateway(t, func(c *server.Config, _ *activities.Activities) {
		c.RequireKey, c.DailyQuota = true, 1
	})
	g.caller().Upload(nil, cleanDeed).Refused(t, 401, "API_KEY_REQUIRED")
	g.caller().With("Authorization", "Bearer wrong").Upload(nil, cleanDeed).Refused(t, 401, "INVALID_API_KEY")

	lender := g.organisation(2)
	for i, want := range []job.Phase{job.Completed, job.Completed, job.Failed} {
		require.Equal(t, want, lender.Analyze(harness.Fields{"deposit": fmt.Sprint(i+1, "억")}, cleanDeed).Last().Phase)
	}
	other := g.organisation(1)
	require.Equal(t, job.Completed, other.Analyze(nil, cleanDeed).Last().Phase)
	require.NoError(t, g.work.Store.Revoke(t.Context(), lender.id))
	lender.Do("GET", "/api/deed/jobs", "").Refused(t, 401, "INVALID_API_KEY")
}

func TestOnlyAllowedSitesCanWrite(t *testing.T) {
	const friend = "https://app.example"
	g := newSequentialGateway(t, func(c *server.Config, _ *activities.Activities) {
		c.AllowedOrigins = []string{friend}
		c.TrustedProxies = []*net.IPNet{{IP: net.IPv4(127, 0, 0, 1), Mask: net.CIDRMask(128, 128)}}
	})
	tenant := g.caller()
	id, _ := tenant.Reviewing(cleanDeed)
	tenant.With("Origin", "https://other.example").Do("POST", jobs+id+"/cancel", "").Refused(t, 403,
		"CROSS_SITE_REQUEST")
	tenant.With("Sec-Fetch-Site", "same-site").Do("DELETE", jobs+id, "").Refused(t, 403, "CROSS_SITE_REQUEST")
	require.Empty(t,
		tenant.With("Origin", "https://other.example").Do("GET", jobs+id, "").Header.Get("Access-Control-Allow-Origin"))

	frontend := tenant.With("Origin", friend).With("Sec-Fetch-Site", "cross-site")
	preflight := frontend.With("Access-Control-Request-Method", "PATCH").Do("OPTIONS", jobs+id+"/options", "")
	require.Equal(t, friend, preflight.Header.Get("Access-Control-Allow-Origin"))
	frontend.Do("PATCH", jobs+id+"/options", "{}").Job(t, 200)
	tenant.With("Origin", g.url).Do("PATCH", jobs+id+"/options", "{}").Job(t, 200)

	cookieFor := func(who *harness.Caller) string {
		return who.With("X-Forwarded-Proto", "https").Upload(nil, cleanDeed).Header.Get("Set-Cookie")
	}
	require.Contains(t, cookieFor(frontend), "Secure; SameSite=None; Partitioned")
	require.NotContains(t, cookieFor(tenant.With("Sec-Fetch-Site", "same-origin")), "Partitioned")

	page := tenant.Do("GET", "/", "")
	require.Contains(t, page.Header.Get("Content-Security-Policy"), "default-src 'self'")
	require.Contains(t, string(page.Body), "<html")
	require.Equal(t, 404, tenant.Do("GET", "/assets/%2e%2e/web.go", "").Status)
}

func TestTheRateLimitIsForEachAddressOrKey(t *testing.T) {
	g := newSequentialGateway(t, func(c *server.Config, _ *activities.Activities) { c.RequestRate = 0.001 })
	g.caller().Do("GET", "/api/deed/jobs", "").Job(t, 200)
	limited := g.caller().Do("GET", "/api/deed/jobs", "").Refused(t, 429, "RATE_LIMITED")
	require.NotEmpty(t, limited.Header.Get("Retry-After"))
	require.Equal(t, 200, g.caller().Do("GET", "/readyz", "").Status)
	g.organisation(0).Do("GET", "/api/deed/jobs", "").Job(t, 200)
}

func TestAStreamsPlaceIsFreedWhenItEnds(t *testing.T) {
	tenant := newSequentialGateway(t, func(c *server.Config, _ *activities.Activities) { c.MaxStreams = 1 }).caller()
	id, events := tenant.Reviewing(cleanDeed)
	tenant.Do("GET", jobs+id+"/stream", "").Refused(t, 429, "TOO_MANY_STREAMS")
	tenant.Do("POST", jobs+id+"/cancel", "").Job(t, 202)
	events.Last()
	require.Equal(t, job.Cancelled, tenant.Stream(id).Last().Phase)
}
