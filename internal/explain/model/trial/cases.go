package trial

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/deedcheck/deedcheck/internal/document"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// Case is one home to ask about.
type Case struct {
	Name    string
	Files   []string
	Options terms.Options
}

// FindPDFs makes a case of each named file, whatever it is called, and of each PDF in a named folder.
func FindPDFs(paths []string, options terms.Options) (cases []Case, err error) {
	for _, path := range paths {
		files := []string{path}
		if info, err := os.Stat(path); err != nil {
			return nil, err
		} else if info.IsDir() {
			if files, err = document.FilesUnder(path); err != nil {
				return nil, err
			}
		}
		for _, file := range files {
			if file == path || strings.EqualFold(filepath.Ext(file), ".pdf") {
				cases = append(cases, Case{Name: file, Files: []string{file}, Options: options})
			}
		}
	}
	if len(cases) == 0 {
		return nil, fmt.Errorf("no PDF in %s", strings.Join(paths, ", "))
	}
	return cases, nil
}

// ReadCasebook reads JSON lines, whose files are in folder. A case that gives no language or stage takes that of
// options.
func ReadCasebook(path, folder string, options terms.Options) (cases []Case, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	for lines := json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(data, []byte("\uFEFF")))); lines.More(); {
		var line struct {
			Name, File string
			With       []string
			Options    terms.Patch
		}
		fields := map[string]string{"language": string(options.Language), "stage": string(options.Stage)}
		undecoded := lines.Decode(&line)
		for name, value := range line.Options {
			fields[name] = string(value)
		}
		c := Case{Name: cmp.Or(line.Name, line.File)}
		c.Options, err = terms.FromFields(fields)
		if wrong, ok := errors.AsType[*terms.FieldError](err); ok {
			err = errors.New(wrong.Message().English)
		}
		if undecoded != nil || err != nil {
			return nil, fmt.Errorf("%s, case %d: %w", path, len(cases)+1, cmp.Or(undecoded, err))
		}
		for _, file := range append([]string{line.File}, line.With...) {
			c.Files = append(c.Files, filepath.Join(folder, file))
		}
		cases = append(cases, c)
	}
	return cases, nil
}
