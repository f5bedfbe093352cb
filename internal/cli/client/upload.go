package client

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"mime/multipart"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode"
)

// answerGrace is how long an upload may go on after its context ends.
const answerGrace = 3 * time.Second

// Upload sends the files of one home with the form's fields, and returns the job's ID. A file that
// cannot be read is an *fs.PathError.
//
// An upload that has begun outlives ctx by a few seconds: the server may already have started the
// job, and the caller needs its ID to cancel it.
func (c *Client) Upload(ctx context.Context, paths []string, fields map[string]string) (string, error) {
	if err := c.uploading.Acquire(ctx, 1); err != nil {
		return "", err
	}
	defer c.uploading.Release(1)

	sending, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer stop()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(answerGrace, stop) })()

	var accepted struct {
		JobID string `json:"jobId"`
	}
	err := c.call(sending, func() *http.Request {
		body, pipe := io.Pipe()
		form := multipart.NewWriter(pipe)
		go func() { pipe.CloseWithError(writeForm(form, paths, fields)) }()
		request := c.request(sending, http.MethodPost, "api/deed/upload")
		request.Body = body
		request.Header.Set("Content-Type", form.FormDataContentType())
		return request
	}, &accepted)
	if unreadable, ok := errors.AsType[*fs.PathError](err); ok {
		return "", unreadable
	}
	return accepted.JobID, err
}

func writeForm(form *multipart.Writer, paths []string, fields map[string]string) error {
	for name, value := range fields {
		if err := form.WriteField(name, value); err != nil {
			return err
		}
	}
	for _, path := range paths {
		if err := writeFile(form, path); err != nil {
			return err
		}
	}
	return form.Close()
}

func writeFile(form *multipart.Writer, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	// A header cannot carry control characters, which a file's name can.
	name := strings.Join(strings.FieldsFunc(filepath.Base(path), unicode.IsControl), " ")
	part, err := form.CreateFormFile("file", name)
	if err != nil {
		return err
	}
	_, err = io.Copy(part, file)
	return err
}
