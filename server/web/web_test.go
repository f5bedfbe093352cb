package web

import (
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
)

// sources returns the text of every embedded file whose name ends in suffix.
func sources(t *testing.T, suffix string) string {
	var all strings.Builder
	require.NoError(t, fs.WalkDir(Files, ".", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, suffix) {
			return err
		}
		data, err := fs.ReadFile(Files, path)
		all.Write(data)
		return err
	}))
	require.NotZero(t, all.Len())
	return all.String()
}

func TestBothLanguagesHaveEveryMessageWithTheSameArguments(t *testing.T) {
	_, err := locale.Load(Files, "messages")
	require.NoError(t, err)
}

// The type check finds a key that is used and missing; this finds one that is there and unused.
func TestEveryMessageIsUsed(t *testing.T) {
	var catalogue map[string]string
	require.NoError(t, json.Unmarshal([]byte(sources(t, "ko.json")), &catalogue))
	scripts := sources(t, ".js")
	var built []*regexp.Regexp
	for _, template := range regexp.MustCompile("\\bt\\(`(.+?)`").FindAllStringSubmatch(scripts, -1) {
		pattern := regexp.MustCompile(`\$\{.+?\}`).ReplaceAllString(strings.ReplaceAll(template[1], ".", "[.]"),
			"[^.]+")
		built = append(built, regexp.MustCompile("^"+pattern+"$"))
	}
	for key := range catalogue {
		matches := func(pattern *regexp.Regexp) bool { return pattern.MatchString(key) }
		assert.True(t, strings.Contains(scripts, `"`+key+`"`) || slices.ContainsFunc(built, matches), key)
	}
}

func TestThePageLinksOnlyToItsAssets(t *testing.T) {
	page, err := Build()
	require.NoError(t, err)
	links := regexp.MustCompile(`(?:src|href)="([^#"]+)"`).FindAllSubmatch(page.Index, -1)
	require.NotEmpty(t, links)
	for _, link := range links {
		assert.Contains(t, page.Assets, strings.TrimPrefix(string(link[1]), "/assets/"+page.Version+"/"))
	}
}

func TestThePagesState(t *testing.T) {
	files, err := filepath.Glob("test/*.test.js")
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, name := range files {
		// Go's cache of results watches only the files that the test itself opens.
		_, err := os.ReadFile(name)
		require.NoError(t, err)
	}
	output, err := exec.Command(needs.Program(t, "node"), append([]string{"--test"}, files...)...).CombinedOutput()
	require.NoError(t, err, "%s", output)
}

// Every sheet is on every view, so a class that two of them name would carry one view's style into the other.
func TestAClassBelongsToOneSheetOrToAll(t *testing.T) {
	classesIn := func(sheet string) []string {
		text, err := fs.ReadFile(Files, sheet)
		require.NoError(t, err)
		selectors := regexp.MustCompile(`(?s)/\*.*?\*/|\{[^{}]*\}|@import.*?;`).ReplaceAllString(string(text), " ")
		return regexp.MustCompile(`\.[a-z][\w-]*`).FindAllString(selectors, -1)
	}
	shared, owners := append(classesIn("css/base.css"), classesIn("css/controls.css")...), map[string]string{}
	sheets, err := fs.Glob(Files, "css/*.css")
	require.NoError(t, err)
	// The one for paper is about every view.
	for _, sheet := range slices.DeleteFunc(sheets, func(name string) bool { return name == "css/print.css" }) {
		for _, class := range classesIn(sheet) {
			if owner, taken := owners[class]; taken && !slices.Contains(shared, class) {
				assert.Equal(t, owner, sheet, class)
			}
			owners[class] = sheet
		}
	}
	assert.Equal(t, "css/market.css", owners[".plot"])
}

func BenchmarkBuild(b *testing.B) {
	for b.Loop() {
		_, err := Build()
		require.NoError(b, err)
	}
}
