package document

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/deedcheck/deedcheck/internal/document/picture"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/refusal"
)

// Upload is one request's files, ready to be stored.
type Upload struct {
	Documents []job.Document
	// Name joins the names of the files, and Size adds their sizes as they were sent.
	Name string
	Size int64
	// Refusal is set if the password does not open a file. That fails the job, as any bad file does.
	Refusal *refusal.Error
}

const maxLookTime = 10 * time.Second

// Receive groups files into documents: those that follow one another and may be parts of a registry make one. It
// replaces each locked file with a decrypted copy, so that the password need not be kept.
func Receive(ctx context.Context, files []job.File, password string) (Upload, error) {
	var upload Upload
	names := make([]string, len(files))
	// The caller is waiting. A file that there is no time to look at is read by itself.
	looking, cancel := context.WithTimeout(ctx, maxLookTime)
	defer cancel()
	lastWasPart, lastWasSummary := false, false
	for i, file := range files {
		if names[i] = file.Name; file.SHA256 == "" {
			file.SHA256 = digestOf(file.Content)
		}
		upload.Size += int64(len(file.Content))
		var effect string
		if password != "" && upload.Refusal == nil {
			var err error
			if effect, err = upload.unlock(ctx, &file, password); err != nil {
				return Upload{}, err
			}
		}
		isPart, isSummary := len(files) > 1, false
		if isPart {
			isPart, isSummary = mayBePart(looking, file)
		}
		if joins := isPart && lastWasPart || isSummary || lastWasSummary; i == 0 || !joins {
			upload.Documents = append(upload.Documents, job.Document{})
		}
		lastWasPart, lastWasSummary = isPart, isSummary
		last := &upload.Documents[len(upload.Documents)-1]
		if picture.Is(file.Content) {
			last.Pictures = append(last.Pictures, len(last.Files))
		}
		// A try with the right password is no repeat of a try without it.
		last.Files, last.Digest = append(last.Files, file), digestOf([]byte(last.Digest+file.SHA256+effect))
	}
	upload.Name = strings.Join(names, ", ")
	return upload, nil
}

// Merge puts added files among those of an earlier upload. Only files that follow one another are read together, so
// they go after the last that may lack pages.
func Merge(ctx context.Context, kept, added []job.File) []job.File {
	ctx, cancel := context.WithTimeout(ctx, maxLookTime)
	defer cancel()
	for i, file := range slices.Backward(kept) {
		if part, _ := mayBePart(ctx, file); part {
			return slices.Concat(kept[:i+1], added, kept[i+1:])
		}
	}
	return slices.Concat(kept, added)
}

// mayBePart reports whether a file is a part of a registry, or cannot be judged without OCR.
func mayBePart(ctx context.Context, file job.File) (part, summary bool) {
	if picture.Is(file.Content) {
		return true, false
	}
	b := bundle{files: []job.File{file}}
	b.read(ctx, readText)
	return b.isPart() || errors.Is(b.err, ErrNeedsOCR), b.isSummary()
}

// unlock returns a word for what the password did to the file, or nothing.
func (u *Upload) unlock(ctx context.Context, file *job.File, password string) (effect string, err error) {
	opened, err := Decrypt(ctx, file.Content, password)
	if refused, ok := errors.AsType[*refusal.Error](refusal.Blame(err, file.SHA256)); ok {
		u.Refusal = refused
		return refused.Code, nil
	}
	if err != nil || bytes.Equal(opened, file.Content) {
		return "", err
	}
	file.Content = opened
	return "decrypted", nil
}

func digestOf(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }
