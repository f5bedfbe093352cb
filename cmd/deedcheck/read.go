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
	"github.com/deedcheck/deedcheck/internal/document/ledger"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/refusal"
)

type readCommand struct {
	Files    []string        `arg:"" name:"file" help:"PDFs, or pictures (JPEG, PNG, WebP, HEIC). Pictures named one after another are read together."`
	Password string          `help:"Opens password-protected PDFs."`
	Language locale.Language `default:"ko" enum:"ko,en" help:"Language of error messages: ko or en."`

	AnyDocument bool `help:"Also print a building ledger (건축물대장), which is otherwise refused."`
}

// ledgerFile is the line printed for a building ledger.
type ledgerFile struct {
	File   string        `json:"file"`
	Ledger ledger.Ledger `json:"ledger"`
}

// refusedFile is the line printed in place of a reading.
type refusedFile struct {
	File  string `json:"file"`
	Error struct {
		Code    string `json:"code"`
		Message string `json:"message"`
	} `json:"error"`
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
		if !c.AnyDocument {
			read.Err, read.Ledgers = cmp.Or(read.Err, read.RequireRegistry()), nil
		}
		if read.Err != nil {
			status = exitCode(1)
			if err := out.Encode(c.refused(read.File, read.Err)); err != nil {
				return err
			}
		}
		for _, reading := range read.Registries {
			reading.FileIndex = 0 // there is no upload to count within
			if err := out.Encode(reading); err != nil {
				return err
			}
		}
		for _, found := range read.Ledgers {
			found.FileIndex = 0
			if err := out.Encode(ledgerFile{found.File, found}); err != nil {
				return err
			}
		}
	}
	return status
}

// open loads each file only when its turn comes.
func (c readCommand) open(ctx context.Context) iter.Seq2[document.File, error] {
	return func(yield func(document.File, error) bool) {
		for _, path := range c.Files {
			content, err := document.Load(path)
			if err == nil && c.Password != "" {
				content, err = document.Decrypt(ctx, content, c.Password)
			}
			if !yield(document.File{Name: path, Content: content}, err) {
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
