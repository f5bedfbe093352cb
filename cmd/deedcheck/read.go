package main

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"

	"github.com/deedcheck/deedcheck/internal/document"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/pdfpage"
	"github.com/deedcheck/deedcheck/internal/refusal"
)

type readCommand struct {
	Files    []string        `arg:"" name:"file" help:"PDFs, or JPEG or PNG scans. Scans named one after another are the pages of one registry."`
	Password string          `help:"Opens password-protected PDFs."`
	Language locale.Language `default:"ko" enum:"ko,en" help:"Language of error messages: ko or en."`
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
	out := json.NewEncoder(os.Stdout)
	out.SetEscapeHTML(false)
	var status error
	for paths := c.Files; len(paths) > 0; {
		contents, used, err := c.readNext(ctx, paths)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			status = exitCode(1)
			if err := out.Encode(c.refused(paths[0], err)); err != nil {
				return err
			}
		}
		for _, reading := range contents.Registries {
			reading.File = paths[0]
			if err := out.Encode(reading); err != nil {
				return err
			}
		}
		paths = paths[used:]
	}
	return status
}

// readNext reads the first document among paths, and says how many files that took.
func (c readCommand) readNext(ctx context.Context, paths []string) (contents document.Contents, used int, err error) {
	content, err := readFile(paths[0])
	if err != nil {
		return contents, 1, err
	}
	if document.IsImage(content) {
		scans := [][]byte{content}
		for _, path := range paths[1:] {
			// A file that cannot be opened ends the run, and is reported in its turn.
			if content, _ = readFile(path); !document.IsImage(content) {
				break
			}
			scans = append(scans, content)
		}
		contents, err = document.ReadImages(ctx, scans, nil)
		return contents, len(scans), err
	}
	if c.Password != "" {
		if content, err = document.Decrypt(ctx, content, c.Password); err != nil {
			return contents, 1, err
		}
	}
	contents, err = document.ReadWithOCR(ctx, content, nil)
	return contents, 1, err
}

// readFile reads just past the size limit, which is enough for the reader to refuse the file.
func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, pdfpage.MaxFileBytes+1))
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
