package casefile

import (
	"context"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/document"
	"github.com/deedcheck/deedcheck/internal/document/registry"
)

// ReadFiles returns what one home's files say, as a job on them would have it, and stores nothing. Whatever is wrong
// with them comes back as a *refusal.Error.
func ReadFiles(ctx context.Context, files []document.File, password string) (facts assess.Facts, err error) {
	upload, err := document.Receive(ctx, files, password)
	if err != nil {
		return facts, err
	} else if upload.Refusal != nil {
		return facts, upload.Refusal
	}
	for _, d := range upload.Documents {
		contents, err := d.ReadWithOCR(ctx, nil)
		if err != nil {
			return facts, err
		}
		placeAt(contents, len(facts.Files))
		for _, r := range contents.Registries {
			r.ReaderVersion = registry.Version
			facts.Registries = append(facts.Registries, r)
		}
		facts.Ledgers = append(facts.Ledgers, contents.Ledgers...)
		for _, file := range d.Files {
			facts.Files = append(facts.Files, assess.File{Index: len(facts.Files), SHA256: file.SHA256})
		}
	}
	if err := (document.Contents{Registries: facts.Registries}).RequireRegistry(); err != nil {
		return facts, err
	}
	return facts, assess.CheckOneProperty(facts.Registries)
}
