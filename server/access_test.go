package server_test

import (
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/activities"
	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/account/signin"
	"github.com/deedcheck/deedcheck/server"
)

// scope is whose things a route is about.
type scope int

const (
	anyone scope = iota
	// ofCaller is the caller's own account, whatever it holds.
	ofCaller
	ofBrowser
	ofOrganisation
	// named is a job, a home, a lease or a delivery that the path names.
	named
	// byShare is opened by a share link's token, and byOtherToken by none that this test has.
	byShare
	byOtherToken
)

type rule struct {
	scope  scope
	writes bool
}

// accessRules has to name every route of the router. Paths are under /api/deed unless they begin with two slashes.
var accessRules = map[rule][]string{
	{anyone, false}: {
		"GET //", "GET //healthz", "GET //readyz", "GET //metrics",
		"GET //openapi.yaml", "GET //assets/*", "GET //samples/*", "GET //worker.js",
		// These answer alike whether or not the token is known.
		"GET /unsubscribe/:token", "POST /unsubscribe/:token",
	},
	{ofCaller, false}: {
		"GET /allowance", "GET /amount", "GET /jobs", "GET /homes", "GET /leases", "GET /account",
		"GET /account/export",
	},
	{ofCaller, true}: {
		"POST /upload", "POST /analyze", "POST /samples/:file", "POST /leases", "POST /account/mail",
		"DELETE /account/channels/:channel",
	},
	{ofBrowser, true}: {
		"POST /account/push", "POST /account/recovery-link", "DELETE /account/recovery-link", "POST /account/recover",
		"POST /account/handover", "DELETE /account/sign-in",
		"POST /account/sign-out", "POST /account/sign-out-others", "DELETE /account",
		"GET //auth/sign-in", "GET /" + signin.CallbackPath,
	},
	{ofOrganisation, false}: {"GET /organisation", "GET /audit", "GET /deliveries"},
	{ofOrganisation, true}:  {"POST /deliveries/:delivery/redeliver"},
	{named, false}: {
		"GET /jobs/:id", "GET /jobs/:id/stream", "GET /jobs/:id/questions", "GET /jobs/:id/changes",
		"GET /jobs/:id/readings/:reading/pages/:page", "GET /jobs/:id/report.pdf", "GET /jobs/:id/broker-statement",
		"GET /jobs/:id/shares", "GET /leases/:id", "GET /leases/:id/calendar.ics", "GET /homes/:id",
		"GET /jobs/:id/files/:file/thumbnail", "POST /homes/:id/renewal-check", "POST /homes/:id/drafts/:kind",
	},
	{named, true}: {
		"DELETE /jobs/:id", "PATCH /jobs/:id/options", "POST /jobs/:id/approve", "POST /jobs/:id/cancel",
		"POST /jobs/:id/reanalyze", "POST /jobs/:id/files", "PUT /jobs/:id/changes", "POST /jobs/:id/shares",
		"DELETE /jobs/:id/shares/:share", "PATCH /leases/:id", "DELETE /leases/:id", "POST /leases/:id/copies",
		"POST /leases/:id/renewals", "POST /leases/:id/feed", "DELETE /leases/:id/feed",
		"PATCH /homes/:id", "DELETE /homes/:id",
	},
	{byShare, false}:      {"GET /shared/:token", "GET /shared/:token/report.pdf", "GET //share/:token"},
	{byOtherToken, false}: {"GET /feeds/:token", "POST /confirm/:token"},
}

// visitor is one kind of caller.
type visitor struct {
	*harness.Caller
	owns, hasKey, readOnly bool
	// refusal is the code that any route gives which asks who they are.
	refusal string
}

// want returns the code with which access is refused, or nothing.
func (v visitor) want(r rule, path string) string {
	switch {
	case r.scope == byShare, r.scope == anyone:
		return ""
	case r.scope == byOtherToken:
		return "LINK_NOT_FOUND"
	case v.refusal != "":
		return v.refusal
	case r.scope == ofBrowser && v.hasKey:
		return "BROWSERS_ONLY"
	case r.scope == ofOrganisation && !v.hasKey:
		return "ORGANISATIONS_ONLY"
	case r.scope == named && !v.owns && strings.Contains(path, "/leases/"):
		return "LEASE_NOT_FOUND"
	case r.scope == named && !v.owns && strings.Contains(path, "/homes/"):
		return "HOME_NOT_FOUND"
	case r.scope == named && !v.owns:
		return "JOB_NOT_FOUND"
	case r.writes && v.readOnly:
		return "READ_ONLY_KEY"
	case strings.HasSuffix(path, "/recover"):
		return "LINK_NOT_FOUND"
	case strings.Contains(path, "/deliveries/") && !v.owns:
		return "DELIVERY_NOT_FOUND"
	}
	return ""
}

// holdings are an owner's job, lease, share and delivery, with every kind of caller who might ask for them.
type holdings struct {
	parameters *strings.Replacer
	visitors   map[string]visitor
}

func (g *gateway) newHoldings(ofAnOrganisation bool) holdings {
	t, bank := g.t, g.organisation(0)
	bank.webhook()
	revoked, revokedID := bank.key(account.Limits{})
	require.NoError(t, g.work.Store.Revoke(t.Context(), revokedID))
	expired, _ := bank.key(account.Limits{ExpiresAt: g.work.Store.Now().Add(-time.Second)})
	sibling, _ := bank.key(account.Limits{})
	reader, _ := bank.key(account.Limits{ReadOnly: true})

	tenant, stranger, owner := g.caller(), g.caller(), bank.Caller
	if !ofAnOrganisation {
		owner = tenant
	}
	stranger.Do("POST", harness.Account+"/recovery-link", "").URL(t)
	id := reported(owner, nil, cleanDeed)
	token := harness.Token(owner.Do("POST", jobs+id+"/shares", "").URL(t))
	shares := harness.Decode[[]struct{ ShareID string }](t, owner.Do("GET", jobs+id+"/shares", ""), 200)
	delivery := "none"
	if ofAnOrganisation {
		delivery = deliveries(t, bank.Caller, "")[0].DeliveryID
	}
	return holdings{
		parameters: strings.NewReplacer(
			"/leases/:id", "/leases/"+owner.StartLease(id, g.today()).Lease(t, 201).LeaseID,
			"/homes/:id", "/homes/"+owner.Job(id).HomeID, ":id", id,
			":share", shares[0].ShareID, ":token", token, ":delivery", delivery,
			":kind", "demand", ":reading", "0", ":page", "0", ":file", "none", ":channel", "none", "*", "none"),
		visitors: map[string]visitor{
			"the tenant":                 {Caller: tenant, owns: !ofAnOrganisation},
			"another tenant":             {Caller: stranger},
			"a new browser":              {Caller: g.caller()},
			"the first key":              {Caller: bank.Caller, hasKey: true, owns: ofAnOrganisation},
			"a second key":               {Caller: sibling, hasKey: true, owns: ofAnOrganisation},
			"a read-only key":            {Caller: reader, hasKey: true, owns: ofAnOrganisation, readOnly: true},
			"another organisation's key": {Caller: g.organisation(0).Caller, hasKey: true},
			"an expired key":             {Caller: expired, refusal: "API_KEY_EXPIRED"},
			"a revoked key":              {Caller: revoked, refusal: "INVALID_API_KEY"},
			"a share link as a cookie":   {Caller: g.caller().With("Cookie", "deedcheck="+token)},
			"a share link as a key": {
				Caller: g.caller().With("Authorization", "Bearer "+token), refusal: "INVALID_API_KEY",
			},
		},
	}
}

// refusalOf sends a request with no body, and returns the code if it is refused for who sent it. One that gets past
// the access check may well fail for its body.
func (v visitor) refusalOf(t *testing.T, method, path string) string {
	response := v.Open(method, path, "application/json", nil)
	body, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	var answer struct{ Code string }
	switch _ = json.Unmarshal(body, &answer); {
	case answer.Code == "NOT_FOUND":
	case response.StatusCode == http.StatusNotFound && answer.Code == "":
		return "LINK_NOT_FOUND"
	case slices.Contains([]int{401, 403, 404, 500}, response.StatusCode):
		return answer.Code
	}
	return ""
}

func TestEveryRouteAgainstEveryKindOfCaller(t *testing.T) {
	g := newSequentialGateway(t, func(c *server.Config, a *activities.Activities) {
		asShipped(c, a)
		c.SignIn = &signin.Provider{}
	})
	rules := map[string]rule{}
	for r, routes := range accessRules {
		for _, route := range routes {
			rules[strings.Replace(strings.Replace(route, " /", " /api/deed/", 1), "/api/deed//", "/", 1)] = r
		}
	}
	var served []string
	for _, route := range g.server.Routes() {
		if route.Method != http.MethodHead {
			served = append(served, route.Method+" "+route.Path)
		}
	}
	require.ElementsMatch(t, served, slices.Collect(maps.Keys(rules)), "a new route needs a line in accessRules")

	slices.Sort(served)
	for _, ofAnOrganisation := range []bool{false, true} {
		h := g.newHoldings(ofAnOrganisation)
		for _, route := range served {
			method, pattern, _ := strings.Cut(route, " ")
			if strings.Contains(pattern, ":delivery") && !ofAnOrganisation {
				continue
			}
			for _, name := range slices.Sorted(maps.Keys(h.visitors)) {
				v := h.visitors[name]
				want := v.want(rules[route], pattern)
				assert.Equal(t, want, v.refusalOf(t, method, h.parameters.Replace(pattern)),
					"%s by %s; an organisation's: %t", route, name, ofAnOrganisation)
				endsAccess := strings.HasSuffix(pattern, "/sign-out") || route == "DELETE "+harness.Account
				if want == "" && (endsAccess || v.owns && method == http.MethodDelete) {
					h = g.newHoldings(ofAnOrganisation)
				}
			}
		}
	}
}

func TestOnlyAShareLinksOwnTokenOpensItsReport(t *testing.T) {
	g := newSequentialGateway(t, asShipped)
	tenant := g.caller()
	id := reported(tenant, nil, cleanDeed)
	share := account.Share{JobID: id}.Caller()
	for action, allowed := range map[account.Action]bool{
		account.ReadMasked: true, account.Read: false, account.Steer: false, account.Delete: false,
	} {
		assert.Equal(t, allowed, share.May(action, account.Subject{JobID: id}) == nil, action)
		assert.ErrorIs(t, share.May(action, account.Subject{JobID: "another"}), account.ErrNotTheirs)
	}
	for _, path := range []string{"/api/deed/shared/" + id, "/api/deed/shared/" + id + "/report.pdf"} {
		tenant.Do("GET", path, "").Refused(t, 404, "LINK_NOT_FOUND")
	}
	tenant.Do("GET", jobs+"%00", "").Refused(t, 404, "JOB_NOT_FOUND")
}
