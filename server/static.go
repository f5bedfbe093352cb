package server

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"github.com/deedcheck/deedcheck/samples"
	"github.com/deedcheck/deedcheck/server/web"
)

//go:embed openapi.yaml
var openAPI []byte

// contentTypes is fixed because the system's table can be wrong: on Windows .js is often text/plain,
// which a browser will not run.
var contentTypes = map[string]string{
	".html":        "text/html; charset=utf-8",
	".css":         "text/css; charset=utf-8",
	".js":          "text/javascript; charset=utf-8",
	".json":        "application/json",
	".svg":         "image/svg+xml",
	".webmanifest": "application/manifest+json",
	".png":         "image/png",
	".yaml":        "application/yaml",
	".pdf":         "application/pdf",
	".txt":         "text/plain; charset=utf-8",
}

var reads = []string{http.MethodGet, http.MethodHead}

const (
	cacheForGood = "public, max-age=31536000, immutable"
	cacheAndAsk  = "no-cache"
)

func addStaticRoutes(e *echo.Echo, page web.Page) {
	compress := middleware.Gzip()
	e.Match(reads, "/", func(c echo.Context) error { return send(c, "index.html", page.Index, cacheAndAsk) }, compress)
	e.Match(reads, "/openapi.yaml", func(c echo.Context) error { return send(c, c.Path(), openAPI, cacheAndAsk) },
		compress)
	e.Match(reads, "/assets/*", func(c echo.Context) error { return sendAsset(c, page) }, compress)
	e.Match(reads, "/samples/*", func(c echo.Context) error { return sendFile(c, samples.Files, c.Param("*")) })
	// A service worker's address is its identity and its scope, so it has no version.
	e.Match(reads, "/worker.js", func(c echo.Context) error { return sendFile(c, web.Files, "js/worker.js") })
}

// sendAsset takes a name with or without a version before it. The service worker knows none.
func sendAsset(c echo.Context, page web.Page) error {
	name, caching := c.Param("*"), cacheAndAsk
	if version, rest, _ := strings.Cut(name, "/"); page.Assets[name] == nil {
		// During a rolling upgrade another build's is asked for, and today's is better than none.
		if name = rest; version == page.Version {
			caching = cacheForGood
		}
	}
	if page.Assets[name] == nil {
		return echo.ErrNotFound
	}
	return send(c, name, page.Assets[name], caching)
}

func sendFile(c echo.Context, files fs.FS, name string) error {
	content, err := fs.ReadFile(files, name)
	if err != nil {
		return echo.ErrNotFound
	}
	return send(c, name, content, cacheAndAsk)
}

func send(c echo.Context, name string, content []byte, caching string) error {
	contentType, known := contentTypes[path.Ext(name)]
	if !known {
		return echo.ErrNotFound
	}
	// The tag is weak because the body may be compressed.
	c.Response().Header().Set("ETag", fmt.Sprintf(`W/"%.8x"`, sha256.Sum256(content)))
	c.Response().Header().Set(echo.HeaderCacheControl, caching)
	c.Response().Header().Set(echo.HeaderContentType, contentType)
	// A range would count the bytes before they are compressed.
	c.Request().Header.Del("Range")
	http.ServeContent(c.Response(), c.Request(), name, time.Time{}, bytes.NewReader(content))
	return nil
}
