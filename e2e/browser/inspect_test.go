package browser_test

import (
	_ "embed"
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/go-rod/rod/lib/proto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
)

var screenshots = flag.String("screenshots", "", "save a picture of every state in this `folder`")

type screen struct {
	name          string
	width, height int
	// textPixels is the browser's setting for the size of text, which is 16 unless it has been changed.
	textPixels int
}

var (
	phone   = screen{"phone", 360, 740, 16}
	screens = []screen{{"desktop", 1280, 800, 16}, {"large", 360, 740, 24}, {"largest", 360, 740, 32}, phone}
)

func (tb *tab) resize(s screen) {
	tb.MustSetViewport(s.width, s.height, 1, false)
	require.NoError(tb.t, proto.PageSetFontSizes{FontSizes: &proto.PageFontSizes{Standard: &s.textPixels}}.Call(tb))
	tb.MustWait(`(size) => parseFloat(getComputedStyle(document.documentElement).fontSize) === size`, s.textPixels)
}

// layoutFaults lists what would trouble someone on a small screen.
//
//go:embed testdata/layout_faults.js
var layoutFaults string

// inspect checks the current state on each screen, and photographs it if asked to.
func (tb *tab) inspect(state string) {
	// Inspections take seconds, and a test may have many.
	tb.Page = tb.untimed.Timeout(harness.Timeout)
	tb.MustWait(`() => !document.querySelector(".loading")`)
	for _, s := range screens {
		tb.resize(s)
		assert.Empty(tb.t, tb.MustEval(layoutFaults).Arr(), "%s on the screen %s", state, s.name)
		tb.photograph(state + "-" + s.name)
	}
	tb.t.Run("axe-core on "+state, func(t *testing.T) { assert.Empty(t, tb.axeViolations(t)) })
}

func (tb *tab) photograph(name string) {
	switch path := filepath.Join(*screenshots, name+".png"); {
	case *screenshots == "":
	case tb.MustHas("dialog[open]"):
		tb.MustScreenshot(path)
	default:
		tb.MustScreenshotFullPage(path)
	}
}

const runAxe = `async () => (await axe.run({ preload: false, resultTypes: ["violations"] })).violations
	.flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => id + ": " + html + " " + failureSummary))`

func (tb *tab) axeViolations(t *testing.T) (violations []string) {
	if !tb.MustEval(`() => "axe" in window`).Bool() {
		axe, err := os.ReadFile(filepath.Join(needs.Root(t), "server/web/node_modules/axe-core/axe.min.js"))
		if err != nil {
			needs.Missing(t, "axe-core, from npm ci in server/web")
		}
		_, err = proto.RuntimeEvaluate{Expression: string(axe)}.Call(tb)
		require.NoError(t, err)
	}
	found, err := tb.Eval(runAxe)
	require.NoError(t, err)
	require.NoError(t, found.Value.Unmarshal(&violations))
	return violations
}

func TestTheInspectionFindsWhatItIsFor(t *testing.T) {
	tb := open(t, launch(t), "about:blank")
	tb.MustEval(`() => document.body.innerHTML = '<div style="overflow-wrap: anywhere">' +
		'<p style="width: 4em">₩140,000,000</p><p style="width: 1em">보증금 한도</p>' +
		'<p style="width: 500px">property. {count}</p><button></button></div>'`)
	faults := tb.MustEval(layoutFaults).JSON("", "")
	for _, fault := range []string{"broken sum", "squeezed", "off the screen", "property.", "{count}", "one h1"} {
		assert.Contains(t, faults, fault)
	}
	assert.Contains(t, tb.axeViolations(t)[0], "button-name")
}
