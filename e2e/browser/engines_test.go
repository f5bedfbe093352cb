//go:build release

package browser_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
)

// session is a browser driven over WebDriver, which unlike Chromium's protocol every engine speaks.
type session struct {
	t   *testing.T
	url string
}

type object = map[string]any

func (s session) send(method, path string, body, value any) {
	s.t.Helper()
	encoded, err := json.Marshal(body)
	require.NoError(s.t, err)
	request, err := http.NewRequest(method, s.url+path, bytes.NewReader(encoded))
	require.NoError(s.t, err)
	request.Header.Set("Content-Type", "application/json")
	response, err := (&http.Client{Timeout: 2 * harness.Timeout}).Do(request)
	require.NoError(s.t, err)
	defer response.Body.Close()
	var answer struct{ Value json.RawMessage }
	require.NoError(s.t, json.NewDecoder(response.Body).Decode(&answer))
	require.Equal(s.t, http.StatusOK, response.StatusCode, "%s %s: %s", path, encoded, answer.Value)
	require.NoError(s.t, json.Unmarshal(answer.Value, &value))
}

// find waits for an element, and returns the path of its commands.
func (s session) find(selector string) string {
	s.t.Helper()
	var found map[string]string
	s.send("POST", "/element", object{"using": "css selector", "value": selector}, &found)
	return "/element/" + found["element-6066-11e4-a52e-4f735466cecf"]
}

func (s session) click(selector string) { s.send("POST", s.find(selector)+"/click", object{}, nil) }

func (s session) enter(selector, text string) {
	s.send("POST", s.find(selector)+"/value", object{"text": text}, nil)
}

func (s session) run(script string) (value any) {
	s.send("POST", "/execute/sync", object{"script": "return " + script, "args": []any{}}, &value)
	return value
}

// drive starts a driver, and opens a session.
func drive(t *testing.T, driver string, capabilities object, environment ...string) session {
	port := harness.Ports(t)
	command := exec.Command(driver, "--port="+strconv.Itoa(port))
	command.Env = append(append(os.Environ(), "HOME="+t.TempDir()), environment...)
	harness.Start(t, command)
	s := session{t, "http://" + harness.Address(port)}
	// A driver does not say when it is listening.
	needs.Until(t, 50*time.Millisecond, func() bool {
		response, err := http.Get(s.url + "/status")
		return err == nil && response.Body.Close() == nil
	})

	capabilities["timeouts"] = object{"implicit": harness.Timeout.Milliseconds()}
	var opened struct{ SessionID string }
	s.send("POST", "/session", object{"capabilities": object{"alwaysMatch": capabilities}}, &opened)
	s.url += "/session/" + opened.SessionID
	t.Cleanup(func() { s.send("DELETE", "", object{}, nil) })
	return s
}

func firefox(t *testing.T) session {
	// Everything but the page itself goes to a proxy that is not there.
	nowhere := harness.Ports(t)
	return drive(t, needs.Program(t, "geckodriver"), object{"moz:firefoxOptions": object{
		"binary": needs.Program(t, "firefox-esr"), "args": []string{"-headless"},
		"prefs": object{
			"network.proxy.type": 1, "network.proxy.socks": "127.0.0.1", "network.proxy.socks_port": nowhere,
			"network.proxy.socks_remote_dns": true, "network.proxy.failover_direct": false,
			"network.proxy.allow_bypass": false, "network.dns.disablePrefetch": true,
		},
	}})
}

func webKit(t *testing.T) session {
	driver := needs.Program(t, "WebKitWebDriver")
	// WebKit has no headless mode. With -displayfd the X server picks a free display, and prints its number.
	screen := harness.Start(t, exec.Command(needs.Program(t, "Xvfb"), "-displayfd", "1", "-nolisten", "tcp"))
	screen.AwaitOutput(t, "\n")
	return drive(t, driver, object{}, "DISPLAY=:"+strings.TrimSpace(screen.Output()))
}

func TestTheMainPathInOtherEngines(t *testing.T) {
	server := harness.Serve(t)
	for name, start := range map[string]func(*testing.T) session{"Firefox": firefox, "WebKit": webKit} {
		t.Run(name, func(t *testing.T) {
			s := start(t)
			inspect := func(state string) {
				assert.Empty(t, s.run("("+layoutFaults+")()"), state)
				if *screenshots != "" {
					var picture []byte
					s.send("GET", "/screenshot", nil, &picture)
					require.NoError(t, os.WriteFile(filepath.Join(*screenshots, name+"-"+state+".png"), picture, 0o600))
				}
			}
			s.send("POST", "/window/rect", object{"width": phone.width, "height": 900}, nil)
			s.send("POST", "/url", object{"url": server.URL}, nil)
			s.enter(`input[type="file"]`, filepath.Join(needs.Root(t), "samples", "risky-villa.pdf"))
			s.click(`[type="submit"]:not([hidden])`)
			s.click(`[value="before_contract"]`)
			s.enter(`input[name="deposit"]`, "18000")
			s.find(".meanings button")
			inspect("ask")
			s.click(".meanings button")
			s.click(`[type="submit"]`)
			s.find(`[data-step="price"]`)
			s.send("POST", "/back", object{}, nil)
			s.click(`[data-step="deposit"] [type="submit"]`)
			s.enter(`input[name="price"]`, "2억 6천만")
			s.click(`[data-step="price"] [type="submit"]`)
			s.click(`[value="strike"]`)
			s.click(`[data-step="ledger"] button[value=""]`)
			s.click(`[data-step="landlordName"] button[value=""]`)
			s.click(`[data-step="summary"] .primary`)
			s.find(`[data-outcome="do_not_pay"]`)
			assert.Contains(t, s.run("document.body.innerText"), "1억 8,000만원")
			inspect("report")

			s.click(`[data-finding="provisional_seizure"] .evidence`)
			s.find(".highlight")
			assert.Greater(t, s.run(fmt.Sprintf("(%s)(345, 410, 466, 420)", shownHeight)), 13.0)
			inspect("evidence")
			s.send("POST", "/back", object{}, nil)
			s.find("body:not(:has(dialog))")
			s.click(`[hreflang="en"]`)
			s.find(`.banner[lang="en"]`)
			s.click(`[href="#/history"]`)
			s.click(".home-card")
			s.click(".records .icon-button")
			s.click("dialog .destructive")
			s.find(".empty")
		})
	}
}
