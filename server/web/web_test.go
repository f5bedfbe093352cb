package web

import (
	"encoding/json"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/locale"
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

func BenchmarkBuild(b *testing.B) {
	for b.Loop() {
		_, err := Build()
		require.NoError(b, err)
	}
}
