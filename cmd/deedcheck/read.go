package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"iter"
	"os"
	"runtime"

	"github.com/deedcheck/deedcheck/internal/document"
	"github.com/deedcheck/deedcheck/internal/document/readers"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/refusal"
)

type readCommand struct {
	Files    []string        `arg:"" name:"file" help:"PDFs, or pictures (JPEG, PNG, WebP, HEIC). Pictures named one after another are read together."`
	Password string          `help:"Opens password-protected PDFs."`
	Language locale.Language `default:"ko" enum:"ko,en" help:"Language of error messages: ko or en."`

	AnyDocument bool `help:"Also print a building ledger (건축물대장) or a lease contract, which is otherwise refused."`
}

// refusedFile is the line printed in place of a reading.
type refusedFile struct {
	File  string    `json:"file"`
	Error job.Fault `json:"error"`
}

func (c readCommand) Run(ctx context.Context) error {
	// The heap is so small that it would be collected every few files. This untouched block spaces that out, where
	// a higher GOGC would also multiply what OCR holds.
	defer runtime.KeepAlive(make([]byte, 48<<20))
	out := json.NewEncoder(os.Stdout)
	out.SetEscapeHTML(false)
	var status error
	for read := range document.ReadEach(ctx, c.open(ctx)) {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if !c.AnyDocument && len(read.Readings.Registries()) == 0 {
			read.Readings, read.Err = nil, cmp.Or(read.Err, document.RequireRegistry(read.Readings))
		}
		var lines []any
		if read.Err != nil {
			status, lines = exitCode(1), append(lines, c.refused(read.File, read.Err))
		}
		for _, reading := range read.Readings {
			reading.Content.Where().FileIndex = 0 // there is no upload to count within
			if paper, unread := reading.Content.(*readers.Paper); unread {
				status, lines = exitCode(1), append(lines, c.refused(paper.File, &paper.Cause))
			} else if reading.Kind == readers.Registry {
				lines = append(lines, reading.Content)
			} else if c.AnyDocument {
				lines = append(lines, map[string]any{"file": read.File, reading.Name(): reading.Content})
			}
		}
		for _, line := range lines {
			if err := out.Encode(line); err != nil {
				return err
			}
		}
	}
	return status
}

// open loads each file only when its turn comes.
func (c readCommand) open(ctx context.Context) iter.Seq2[job.File, error] {
	return func(yield func(job.File, error) bool) {
		for _, path := range c.Files {
			content, err := document.Load(path)
			if err == nil && c.Password != "" {
				content, err = document.Decrypt(ctx, content, c.Password)
			}
			if !yield(job.File{Name: path, Content: content}, err) {
				return
			}
		}
	}
}

func (c readCommand) refused(path string, err error) refusedFile {
	line := refusedFile{File: path}
	line.Error.Code, line.Error.Message = job.CodeInternal, err.Error()
	if cause, ok := errors.AsType[*refusal.Error](err); ok {
		line.Error.Code, line.Error.Message = cause.Code, cause.Message.In(c.Language)
	} else if _, ok := errors.AsType[*os.PathError](err); ok {
		line.Error.Code = "FILE_UNREADABLE"
	}
	return line
}
