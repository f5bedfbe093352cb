package document

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"strings"

	"github.com/deedcheck/deedcheck/internal/refusal"
)

// File is one uploaded file.
type File struct {
	Name    string
	Content []byte
	// SHA256 is that of the file as it was sent, in hexadecimal. Receive sets it.
	SHA256 string
}

// Document is what is read as a whole: one PDF, or a run of page images.
type Document struct {
	Files []File
	// Digest identifies the bytes that were sent, and what a password did to them.
	Digest string
}

// Upload is one request's files, ready to be stored.
type Upload struct {
	Documents []Document
	// Name joins the names of the files, and Size adds their sizes as they were sent.
	Name string
	Size int64
	// Refusal is set if the password does not open a file. That fails the job, as any bad file does.
	Refusal *refusal.Error
}

// Receive groups files into documents: images that follow one another are the pages of one. It replaces
// each locked file with a decrypted copy, so that the password need not be kept.
func Receive(ctx context.Context, files []File, password string) (Upload, error) {
	var upload Upload
	names := make([]string, len(files))
	for i, file := range files {
		names[i], file.SHA256 = file.Name, digestOf(file.Content)
		upload.Size += int64(len(file.Content))
		var effect string
		if password != "" && upload.Refusal == nil {
			var err error
			if effect, err = upload.unlock(ctx, &file, password); err != nil {
				return Upload{}, err
			}
		}
		if i == 0 || !IsImage(file.Content) || !IsImage(files[i-1].Content) {
			upload.Documents = append(upload.Documents, Document{})
		}
		last := &upload.Documents[len(upload.Documents)-1]
		// A try with the right password is no repeat of a try without it.
		last.Files, last.Digest = append(last.Files, file), digestOf([]byte(last.Digest+file.SHA256+effect))
	}
	upload.Name = strings.Join(names, ", ")
	return upload, nil
}

// unlock returns a word for what the password did to the file, or nothing.
func (u *Upload) unlock(ctx context.Context, file *File, password string) (effect string, err error) {
	opened, err := Decrypt(ctx, file.Content, password)
	if refused, ok := errors.AsType[*refusal.Error](err); ok {
		u.Refusal = refused
		return refused.Code, nil
	}
	if err != nil || bytes.Equal(opened, file.Content) {
		return "", err
	}
	file.Content = opened
	return "decrypted", nil
}

func digestOf(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])
}

// Read is Read for a document.
func (d Document) Read(ctx context.Context) (Contents, error) {
	return Read(ctx, d.Files[0].Content)
}

// ReadWithOCR is ReadWithOCR for a PDF, and ReadImages for page images.
func (d Document) ReadWithOCR(ctx context.Context, progress func(page, pages int)) (Contents, error) {
	if len(d.Files) == 1 {
		return ReadWithOCR(ctx, d.Files[0].Content, progress)
	}
	images := make([][]byte, len(d.Files))
	for i, file := range d.Files {
		images[i] = file.Content
	}
	return ReadImages(ctx, images, progress)
}
