// Package browser_test drives the page in headless Chromium against the real binary.
//
// To look at every state, at both widths and on paper:
//
//	go test ./e2e/browser -screenshots "$PWD/scratch/screens"
package browser_test

import (
	"flag"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/launcher"
	"github.com/go-rod/rod/lib/launcher/flags"
	"github.com/go-rod/rod/lib/proto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/needs"
)

var screenshots = flag.String("screenshots", "", "save a picture of every state in this `folder`")

type screen struct {
	name          string
	width, height int
}

var (
	phone   = screen{"phone", 360, 740}
	desktop = screen{"desktop", 1280, 800}
)

// launch starts the Chromium on PATH, able to reach nothing but this machine.
func launch(t *testing.T) *rod.Browser {
	chromium := launcher.New().Bin(needs.Program(t, "chromium")).Leakless(false).NoSandbox(os.Geteuid() == 0).
		Set("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
	for _, name := range []flags.Flag{
		"disable-gpu", "disable-quic", "no-first-run", "disable-background-networking", "disable-component-update",
		"disable-sync", "hide-scrollbars",
	} {
		chromium.Set(name)
	}
	address, err := chromium.Launch()
	require.NoError(t, err)
	t.Cleanup(func() {
		chromium.Kill()
		chromium.Cleanup()
	})
	browser := rod.New().ControlURL(address).NoDefaultDevice()
	require.NoError(t, browser.Connect())
	return browser
}

// tab is one tenant's phone, with cookies of its own. Its test fails if the page throws, logs an
// error or breaks its Content-Security-Policy.
type tab struct {
	*rod.Page
	t *testing.T

	mu     sync.Mutex
	faults []string
	// refusalsExpected excuses failed requests, which the browser logs as errors.
	refusalsExpected atomic.Bool
}

func open(t *testing.T, browser *rod.Browser, address string) *tab {
	browser = browser.WithPanic(func(cause any) { require.FailNow(t, "the browser could not go on", "%v", cause) })
	private := browser.MustIncognito()
	page := private.MustPage()
	tb := &tab{Page: page.Timeout(harness.Timeout), t: t}
	go page.Context(t.Context()).EachEvent(
		func(e *proto.RuntimeExceptionThrown) { tb.fault(e.ExceptionDetails.Exception.Description) },
		func(e *proto.RuntimeConsoleAPICalled) { tb.fault("console." + string(e.Type)) },
		func(e *proto.LogEntryAdded) {
			excused := tb.refusalsExpected.Load() && e.Entry.Source == proto.LogLogEntrySourceNetwork
			if e.Entry.Level == proto.LogLogEntryLevelError && !excused {
				tb.fault(e.Entry.Text + " " + e.Entry.URL)
			}
		},
	)()
	t.Cleanup(func() {
		tb.mu.Lock()
		defer tb.mu.Unlock()
		assert.Empty(t, tb.faults, "errors in the page")
		if shown, err := page.Eval(`() => document.body.innerText`); t.Failed() && err == nil {
			t.Log("the page showed:\n" + shown.Value.Str())
		}
		assert.NoError(t, private.Close())
	})
	tb.resize(phone)
	tb.MustNavigate(address).MustWaitLoad()
	return tb
}

func (tb *tab) fault(text string) {
	tb.mu.Lock()
	defer tb.mu.Unlock()
	tb.faults = append(tb.faults, text)
}

func (tb *tab) resize(s screen) { tb.MustSetViewport(s.width, s.height, 1, false) }

// view waits for a view, and returns its text.
func (tb *tab) view(name string) string { return tb.text(`[data-view="` + name + `"]`) }

func (tb *tab) text(selector string) string { return tb.MustElement(selector).MustText() }

// see waits until an element shows text that matches a JavaScript regular expression.
func (tb *tab) see(selector, pattern string) { tb.MustElementR(selector, pattern) }

func (tb *tab) press(label string) {
	tb.MustElementR("button, a, summary", label).MustClick()
}

func (tb *tab) enter(name, text string) {
	tb.MustElement(`[name="` + name + `"]`).MustSelectAllText().MustInput(text)
}

func (tb *tab) value(name string) string {
	return tb.MustElement(`[name="` + name + `"]`).MustProperty("value").Str()
}

// asks reports whether a field is shown without unfolding anything.
func (tb *tab) asks(name string) bool {
	return tb.MustElement(`[name="` + name + `"]`).MustEval(`() => this.checkVisibility()`).Bool()
}

// choose picks one file, as the file dialog would.
func (tb *tab) choose(name string, content []byte) {
	path := filepath.Join(tb.t.TempDir(), name)
	require.NoError(tb.t, os.WriteFile(path, content, 0o600))
	tb.MustElement(`input[type="file"]`).MustSetFiles(path)
}

func (tb *tab) upload(name string, content []byte) {
	tb.choose(name, content)
	tb.submit()
}

func (tb *tab) submit() { tb.MustElement(`[type="submit"]`).MustClick() }

// layoutFaults lists what would trouble someone on a small screen or with a screen reader. The
// registry's page and the table of contents are meant to scroll sideways.
const layoutFaults = `() => {
	const faults = [];
	const shown = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility());
	for (const e of shown("body *:not(.frame *, .contents *)")) {
		if (e.getBoundingClientRect().right > innerWidth + 1)
				faults.push("off the screen: " + e.outerHTML.slice(0, 120));
	}
	for (const e of shown("a, button, input, progress")) {
		if (!(e.ariaLabel || e.innerText || e.labels?.[0]?.innerText)) faults.push("no name: " + e.outerHTML);
	}
	if (shown("h1").length !== 1) faults.push("not exactly one h1");
	return faults.concat(document.body.innerText.match(/\{\w+\}|undefined|\bnull\b|NaN|\[object/g) ?? []);
}`

// inspect checks the current state at both widths, and photographs it if asked to.
func (tb *tab) inspect(state string) {
	for _, s := range []screen{desktop, phone} {
		tb.resize(s)
		assert.Empty(tb.t, tb.MustEval(layoutFaults).Arr(), "%s on a %s", state, s.name)
		if *screenshots == "" {
			continue
		}
		path := filepath.Join(*screenshots, state+"-"+s.name+".png")
		if tb.MustHas("dialog[open]") {
			tb.MustScreenshot(path)
		} else {
			tb.MustScreenshotFullPage(path)
		}
	}
}
