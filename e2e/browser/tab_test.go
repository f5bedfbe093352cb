// Package browser_test drives the page in headless Chromium against the real binary.
//
// To look at every state, on each screen and on paper:
//
//	go test ./e2e/browser -screenshots "$PWD/scratch/screens"
package browser_test

import (
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/launcher"
	"github.com/go-rod/rod/lib/launcher/flags"
	"github.com/go-rod/rod/lib/proto"
	"github.com/go-rod/rod/lib/utils"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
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
	// The default waits up to a second between looks, which adds minutes.
	often := func() utils.Sleeper { return utils.BackoffSleeper(10*time.Millisecond, 100*time.Millisecond, nil) }
	browser := rod.New().ControlURL(address).NoDefaultDevice().Sleeper(often)
	require.NoError(t, browser.Connect())
	return browser
}

// tab is one tenant's phone, with cookies of its own. Its test fails if the page throws, logs an
// error or breaks its Content-Security-Policy.
type tab struct {
	*rod.Page
	t *testing.T
	// untimed is Page without its deadline.
	untimed *rod.Page
	// root is for opening someone else's phone.
	root *rod.Browser

	mu     sync.Mutex
	faults []string
	// refusalsExpected excuses failed requests, which the browser logs as errors.
	refusalsExpected atomic.Bool
}

func open(t *testing.T, browser *rod.Browser, address string) *tab {
	browser = browser.WithPanic(func(cause any) { require.FailNow(t, "the browser could not go on", "%v", cause) })
	private := browser.MustIncognito()
	t.Cleanup(func() { assert.NoError(t, private.Close()) })
	tb := openIn(t, private, address)
	tb.root = browser
	return tb
}

// reopen closes the tab, and opens its address in a new one.
func (tb *tab) reopen() *tab {
	address, browser := tb.MustInfo().URL, tb.Browser()
	tb.MustClose()
	return openIn(tb.t, browser, address)
}

func openIn(t *testing.T, browser *rod.Browser, address string) *tab {
	page := browser.MustPage()
	tb := &tab{Page: page.Timeout(harness.Timeout), t: t, untimed: page}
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
		if !t.Failed() {
			return
		}
		if shown, err := page.Timeout(5 * time.Second).Eval(`() => document.body.innerText`); err == nil {
			t.Log("the page showed:\n" + shown.Value.Str())
		}
	})
	page.MustEvalOnNewDocument(skippableWaits)
	page.MustEvalOnNewDocument(storedJob)
	page.MustEvalOnNewDocument(noShields)
	tb.resize(phone)
	tb.MustNavigate(address).MustWaitLoad()
	return tb
}

// storedJob fetches the job that the address names.
const storedJob = `window.storedJob = async () =>
	(await (await fetch("/api/deed" + location.hash.slice(1))).json()).data`

// noShields spares a test the page's pause after each tap, unless it sets window.keepsShields.
const noShields = `new MutationObserver(() => {
	if (!window.keepsShields) document.querySelector(".shield")?.remove();
}).observe(document, { childList: true, subtree: true })`

// skippableWaits lets a test end the page's long waits at once, by calling timePasses.
const skippableWaits = `{
	const [set, clear, waits] = [setTimeout, clearTimeout, new Map()];
	window.setTimeout = (action, delay) => {
		const id = set(() => waits.delete(id) + action(), delay);
		if (delay >= 10000) waits.set(id, action);
		return id;
	};
	window.clearTimeout = (id) => waits.delete(id) + clear(id);
	window.timePasses = () => [...waits].forEach(([id, action]) => clearTimeout(id) + action());
}`

func (tb *tab) fault(text string) {
	tb.mu.Lock()
	defer tb.mu.Unlock()
	tb.faults = append(tb.faults, text)
}

// view waits for a view, and returns its text.
func (tb *tab) view(name string) string { return tb.text(`[data-view="` + name + `"]`) }

func (tb *tab) text(selector string) string { return tb.MustElement(selector).MustText() }

// see waits until an element shows text that matches a JavaScript regular expression.
func (tb *tab) see(selector, pattern string) { tb.MustElementR(selector, pattern) }

// press taps the control with that label, in the dialog if one is open.
func (tb *tab) press(label string) {
	tb.MustElementR(inFront+":is(button, a, summary)", label).MustClick()
}

const inFront = ":is(dialog, body:not(:has(dialog))) "

func (tb *tab) click(selector string) { tb.MustElement(inFront + selector).MustClick() }

// startOver waits for a start page that is drawn afresh.
func (tb *tab) startOver() {
	tb.MustElement("[data-view]").MustEval(`() => this.classList.add("stale")`)
	tb.press("deedcheck")
	tb.MustElement(`[data-view="start"]:not(.stale)`)
}

func (tb *tab) back() { tb.MustEval(`() => history.back()`) }

// confirm presses a button, and then agrees in the dialog that it opens.
func (tb *tab) confirm(label string) {
	tb.press(label)
	tb.click(".destructive")
	tb.awaitNoDialog()
}

func (tb *tab) closeDialog() {
	tb.Keyboard.MustType(input.Escape)
	tb.awaitNoDialog()
}

// await waits until an async function returns true.
func (tb *tab) await(script string, args ...any) {
	require.NoError(tb.t, tb.Wait(rod.Eval(script, args...).ByPromise()))
}

func (tb *tab) awaitNoDialog() { tb.MustWait(`() => !document.querySelector("dialog")`) }

func (tb *tab) enter(name, text string) {
	field := tb.MustElement(`input[name="` + name + `"]`)
	if !field.MustMatches(`[type="date"]`) {
		field.MustSelectAllText().MustInput(text)
		return
	}
	field.MustEval(`(date) => { this.value = date; this.dispatchEvent(new Event("input", { bubbles: true })); }`, text)
}

func (tb *tab) value(name string) string {
	return tb.MustElement(`input[name="` + name + `"]`).MustProperty("value").Str()
}

// choose picks one file, as the file dialog would.
func (tb *tab) choose(name string, content []byte) {
	path := filepath.Join(tb.t.TempDir(), name)
	require.NoError(tb.t, os.WriteFile(path, content, 0o600))
	tb.MustElement(inFront + `input[type="file"]`).MustSetFiles(path)
}

func (tb *tab) upload(name string, content []byte) {
	tb.choose(name, content)
	tb.submit()
}

func (tb *tab) submit() { tb.click(`[type="submit"]`) }
