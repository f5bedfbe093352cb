package document

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
)

// Load reads a file to just past the size limit, which is enough for the reader to refuse it.
func Load(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, pdfpage.MaxFileBytes+1))
}

// FilesUnder lists a folder and its sub-folders as a file manager would, with 2 before 10 so
// that scanned pages keep their order. Hidden entries, such as macOS's ._ files, are left out.
func FilesUnder(folder string) ([]string, error) {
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
		if !hidden && !entry.IsDir() && HasExtension(path) {
			paths = append(paths, path)
		}
		return nil
	})
	collate.New(language.Korean, collate.Numeric).SortStrings(paths)
	return paths, err
}

// HasExtension reports whether a name ends as that of a PDF or a picture does.
func HasExtension(path string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(path)))
}

var extensions = []string{".pdf", ".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif"}

// SafeName puts _ for the signs that some system refuses in a file's name, or takes for a folder.
func SafeName(name string) string { return notInFileNames.ReplaceAllString(name, "_") }

var notInFileNames = regexp.MustCompile(`[/\\:*?"<>|]`)
