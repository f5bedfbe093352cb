package manifest

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/deedcheck/deedcheck/internal/document"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// separators are tried in turn, since a file's own name may hold any but the first.
var separators = []*regexp.Regexp{
	regexp.MustCompile(`\n`), regexp.MustCompile(`\s\+\s|[;|]|"\s+"`), regexp.MustCompile(`[+,]`),
}

// findFiles returns the files that a cell names. A folder stands for all that is in it.
func findFiles(folder, names string, separators []*regexp.Regexp) (paths []string, cause *locale.Text) {
	// Windows puts quotes around a copied path, and the CSV output an apostrophe before a leading minus.
	if names = strings.Trim(names, " \t\"'"); names == "" {
		return nil, nil
	}
	switch path, info := locate(folder, names); {
	case info != nil && info.IsDir():
		if paths, _ = document.FilesUnder(path); len(paths) == 0 {
			return nil, new(messages.Both("empty_folder", locale.Args{"path": path}))
		}
		return paths, nil
	case info != nil:
		return []string{path}, nil
	case len(separators) == 0:
		return nil, new(messages.Both("not_found", locale.Args{"path": path}))
	}
	for _, part := range separators[0].Split(names, -1) {
		found, cause := findFiles(folder, part, separators[1:])
		if cause != nil {
			return nil, cause
		}
		paths = append(paths, found...)
	}
	return paths, nil
}

// locate allows for Windows, which hides extensions and parts folders with a backslash, and for macOS, which stores
// Hangul in pieces. info is nil if there is no such file.
func locate(folder, name string) (path string, info os.FileInfo) {
	within := func(name string) string {
		if name = filepath.FromSlash(strings.ReplaceAll(name, `\`, "/")); filepath.IsAbs(name) {
			return name
		}
		return filepath.Join(folder, name)
	}
	for _, spelling := range []string{name, norm.NFD.String(name)} {
		for _, extension := range []string{"", ".pdf", ".PDF"} {
			if info, err := os.Stat(within(spelling + extension)); err == nil {
				return within(spelling + extension), info
			}
		}
	}
	return within(name), nil
}
