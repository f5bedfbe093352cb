// Package web holds the tenant's page: plain ES modules and style sheets, which are bundled as the gateway starts.
//
// The address bar names a job or a lease, the API holds its state, and the browser's storage the answers that have
// not been sent. Every view is drawn from the three, so a reload or a lost connection loses nothing.
package web

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"path"

	"github.com/evanw/esbuild/pkg/api"
)

//go:embed static
var embedded embed.FS

// Files is the page's source, with index.html at its root. Sub fails only on a name that is no valid path.
var Files, _ = fs.Sub(embedded, "static")

// Page is what browsers are sent.
type Page struct {
	// Version changes with any asset. Index links to each at /assets/<Version>/<its name in Assets>.
	Version string
	Index   []byte
	Assets  map[string][]byte
}

// Build bundles the page. It takes milliseconds, which spares the project a build step and a copy that could go stale.
func Build() (Page, error) {
	page := Page{Assets: map[string][]byte{}}
	digest := sha256.New()
	for _, name := range []string{
		"js/main.js", "css/main.css", "messages/ko.json", "messages/en.json",
		"manifest.webmanifest", "icon.svg", "icon-192.png", "icon-512.png",
	} {
		read := func(name string) ([]byte, error) { return fs.ReadFile(Files, name) }
		if _, isBundled := loaders[path.Ext(name)]; isBundled {
			read = bundle
		}
		content, err := read(name)
		if err != nil {
			return page, err
		}
		page.Assets[name] = content
		digest.Write(content)
	}
	page.Version = fmt.Sprintf("%.6x", digest.Sum(nil))
	index, err := fs.ReadFile(Files, "index.html")
	page.Index = bytes.ReplaceAll(index, []byte(`"/assets/`), []byte(`"/assets/`+page.Version+"/"))
	return page, err
}

var loaders = map[string]api.Loader{".js": api.LoaderJS, ".css": api.LoaderCSS}

func bundle(entry string) ([]byte, error) {
	built := api.Build(api.BuildOptions{
		EntryPoints: []string{entry}, Plugins: []api.Plugin{{Name: "embedded", Setup: readEmbedded}},
		Bundle: true, Format: api.FormatESModule, Target: api.ES2022, Charset: api.CharsetUTF8,
		MinifyWhitespace: true, MinifySyntax: true,
	})
	if len(built.Errors) > 0 {
		return nil, fmt.Errorf("bundle the page: %s", api.FormatMessages(built.Errors, api.FormatMessagesOptions{}))
	}
	return built.OutputFiles[0].Contents, nil
}

func readEmbedded(build api.PluginBuild) {
	build.OnResolve(api.OnResolveOptions{Filter: "."}, func(file api.OnResolveArgs) (api.OnResolveResult, error) {
		return api.OnResolveResult{Path: path.Join(path.Dir(file.Importer), file.Path), Namespace: "page"}, nil
	})
	build.OnLoad(api.OnLoadOptions{Filter: "."}, func(file api.OnLoadArgs) (api.OnLoadResult, error) {
		content, err := fs.ReadFile(Files, file.Path)
		return api.OnLoadResult{Contents: new(string(content)), Loader: loaders[path.Ext(file.Path)]}, err
	})
}
