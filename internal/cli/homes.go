package cli

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/deedcheck/deedcheck/internal/document"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/won"
)

// home is the files and the fields of one job.
type home struct {
	paths  []string
	fields map[string]string
	// number is its row if it is inManifest, and else counts from 1.
	number     int
	inManifest bool
}

// title names it above its result.
func (h home) title(language locale.Language) string {
	if h.inManifest {
		return messages.Say(language, "manifest.row", locale.Args{"row": h.number, "file": h.name()})
	}
	return h.name()
}

// name is in NFC, because macOS stores Hangul in pieces that Windows and Excel show apart.
func (h home) name() string {
	return norm.NFC.String(strings.Join(h.paths, " + "))
}

// findHomes groups the arguments into jobs. A wrong path stops the run before any job starts.
func (c *Command) findHomes(fields map[string]string) ([]home, error) {
	var homes []home
	var named []string
	for _, path := range c.Paths {
		info, err := os.Stat(path)
		switch {
		case err != nil:
			return nil, c.pathExit(path, err)
		case info.IsDir():
			found, err := c.homesInFolder(path)
			if err != nil {
				return nil, err
			}
			homes = append(homes, found...)
		case c.Together:
			named = append(named, path)
		default:
			homes = append(homes, home{paths: []string{path}})
		}
	}
	if len(named) > 0 {
		homes = slices.Insert(homes, 0, home{paths: named})
	}
	for i := range homes {
		homes[i].fields, homes[i].number = fields, i+1
	}
	return homes, nil
}

func (c *Command) homesInFolder(folder string) ([]home, error) {
	paths, err := document.FilesUnder(folder)
	switch {
	case err != nil:
		return nil, c.pathExit(folder, err)
	case len(paths) == 0:
		return nil, c.exit(exitUsage, "usage.empty_folder", locale.Args{"path": folder})
	case c.Together:
		return []home{{paths: paths}}, nil
	}
	homes := make([]home, len(paths))
	for i, path := range paths {
		homes[i] = home{paths: []string{path}}
	}
	return homes, nil
}

func (c *Command) pathExit(path string, err error) error {
	if !errors.Is(err, fs.ErrNotExist) {
		return c.exit(exitUsage, "file.unreadable", locale.Args{"cause": err})
	}
	// Without quotes, --deposit 2억 5천만 is a deposit of 2억 and a file called 5천만.
	if _, err := won.Parse(path); err == nil {
		return c.exit(exitUsage, "usage.split_amount", locale.Args{"path": path})
	}
	return c.exit(exitUsage, "usage.no_file", locale.Args{"path": path})
}
