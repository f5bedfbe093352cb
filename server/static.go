package server

import (
	_ "embed"
	"io/fs"
	"net/http"
	"path"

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
	".html": "text/html; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".json": "application/json",
	".svg":  "image/svg+xml",
	".png":  "image/png",
	".pdf":  "application/pdf",
	".txt":  "text/plain; charset=utf-8",
}

var reads = []string{http.MethodGet, http.MethodHead}

func addStaticRoutes(e *echo.Echo) {
	compress := middleware.Gzip()
	e.Match(reads, "/", func(c echo.Context) error { return sendFile(c, web.Files, "index.html") }, compress)
	e.Match(reads, "/assets/*", func(c echo.Context) error { return sendFile(c, web.Files, c.Param("*")) }, compress)
	e.Match(reads, "/samples/*", func(c echo.Context) error { return sendFile(c, samples.Files, c.Param("*")) })
	e.Match(reads, "/openapi.yaml",
		func(c echo.Context) error { return c.Blob(http.StatusOK, "application/yaml", openAPI) }, compress)
}

func sendFile(c echo.Context, files fs.FS, name string) error {
	content, err := fs.ReadFile(files, name)
	contentType, known := contentTypes[path.Ext(name)]
	if err != nil || !known {
		return echo.ErrNotFound
	}
	return c.Blob(http.StatusOK, contentType, content)
}
