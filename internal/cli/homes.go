package cli

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/won"
)

var registryExtensions = []string{".pdf", ".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif"}

// home is the files of one job.
type home struct {
	paths      []string
	fromFolder bool
}

// name is in NFC, because macOS stores Hangul in pieces that Windows and Excel show apart.
func (h home) name() string {
	return norm.NFC.String(strings.Join(h.paths, " + "))
}

// findHomes groups the arguments into jobs. A wrong path stops the run before any job starts.
func (c *Command) findHomes() ([]home, error) {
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
	return homes, nil
}

func (c *Command) homesInFolder(folder string) ([]home, error) {
	paths, err := registriesUnder(folder)
	switch {
	case err != nil:
		return nil, c.pathExit(folder, err)
	case len(paths) == 0:
		return nil, c.exit(exitUsage, "usage.empty_folder", locale.Args{"path": folder})
	case c.Together:
		return []home{{paths: paths, fromFolder: true}}, nil
	}
	homes := make([]home, len(paths))
	for i, path := range paths {
		homes[i] = home{paths: []string{path}, fromFolder: true}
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

// registriesUnder lists a folder and its sub-folders as a file manager would, with 2 before 10 so
// that scanned pages keep their order. Hidden entries, such as macOS's ._ files, are left out.
func registriesUnder(folder string) ([]string, error) {
	var paths []string
	// The separator makes the walk enter a folder that is itself a link.
	root := folder + string(filepath.Separator)
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		hidden := path != root && strings.HasPrefix(entry.Name(), ".")
		if hidden && entry.IsDir() {
			return fs.SkipDir
		}
		if !hidden && !entry.IsDir() && hasRegistryExtension(path) {
			paths = append(paths, path)
		}
		return nil
	})
	collate.New(language.Korean, collate.Numeric).SortStrings(paths)
	return paths, err
}

func hasRegistryExtension(path string) bool {
	return slices.Contains(registryExtensions, strings.ToLower(filepath.Ext(path)))
}
