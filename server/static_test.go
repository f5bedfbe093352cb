package server_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/server/web"
)

func TestOnlyThisBuildsAssetsAreCachedForGood(t *testing.T) {
	browser := newSequentialGateway(t, nil).caller()
	page, err := web.Build()
	require.NoError(t, err)
	current := "/assets/" + page.Version
	for path, want := range map[string]string{
		current + "/js/main.js":           "public, max-age=31536000, immutable",
		"/assets/000000000000/js/main.js": "no-cache",
		"/assets/js/main.js":              "no-cache",
		"/":                               "no-cache",
	} {
		answer := browser.Do("GET", path, "")
		require.Equal(t, want, answer.Header.Get("Cache-Control"), path)
		require.Equal(t, 304, browser.With("If-None-Match", answer.Header.Get("ETag")).Do("GET", path, "").Status)
		require.Equal(t, 200, browser.With("If-None-Match", `W/"0"`).Do("GET", path, "").Status)
	}
	for _, path := range []string{current + "/js/none.js", current + "/js", "/assets/js/api.js", "/api/deed/jobs"} {
		require.Equal(t, "no-store", browser.Do("GET", path, "").Header.Get("Cache-Control"), path)
	}
}
