package document

import (
	"embed"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/deedcheck/deedcheck/internal/document/pdfium"
	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/internal/document/readers"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/refusal"
)

// The codes of this package's refusals. Those of pdfpage pass through it. Each ocr.Flaw, and each readers.Kind but
// the registry, is one too, in capitals.
const (
	PasswordRequired = "PASSWORD_REQUIRED"
	WrongPassword    = "WRONG_PASSWORD"
	TooManyScans     = "TOO_MANY_SCANNED_PAGES"
	BrokenImage      = "BROKEN_IMAGE"
	ImageTooLarge    = "IMAGE_TOO_LARGE"
	ImageTooSmall    = "IMAGE_TOO_SMALL"
	OCRTooSlow       = "OCR_TOO_SLOW"
)

// The limits on pages that are read as pictures.
const (
	MaxOCRPages    = 60
	MaxImagePixels = 52_000_000 // a phone's 50-megapixel mode
	MaxOCRTime     = 10 * time.Minute
	MinImageSide   = 700 // A4 at 85 dpi
)

//go:embed messages
var messageFiles embed.FS

var messages = locale.MustLoad(messageFiles, "messages")

func refuse(code string) error { return refuseNamed(code, "") }

// refuseFile is for a message that says which of several files is meant.
func refuseFile(code string, file job.File) error {
	return refusal.Blame(refuseNamed(code, file.Name), file.SHA256)
}

// refuseAll makes one refusal of those of some files, so that all can be taken again at once.
func refuseAll(faults []error) error {
	if len(faults) == 1 {
		return faults[0]
	}
	all := &refusal.Error{Codes: map[string]string{}}
	for _, fault := range faults {
		one, ok := errors.AsType[*refusal.Error](fault)
		if !ok {
			return fault
		}
		if all.Code == "" {
			all.Code = one.Code
			all.Message = messages.Both("several", locale.Args{"count": len(faults), "first": one.Message})
		}
		for _, hash := range one.Files {
			all.Files, all.Codes[hash] = append(all.Files, hash), one.Code
		}
	}
	return all
}

func refuseNamed(code, fileName string) error {
	return refusal.New(messages, code, locale.Args{
		"file":  fileName,
		"pages": MaxOCRPages, "megapixels": MaxImagePixels / 1_000_000, "pixels": MinImageSide,
		"minutes": MaxOCRTime.Minutes(),
	})
}

// asRefusal turns what PDFium found wrong with a file into a refusal, and passes on all else.
func asRefusal(err error) error {
	switch {
	case errors.Is(err, pdfium.ErrPassword):
		return refuse(PasswordRequired)
	case errors.Is(err, pdfium.ErrDamaged), errors.Is(err, pdfium.ErrNoSuchPage):
		return pdfpage.Refusal(pdfpage.BrokenPDF)
	case errors.Is(err, pdfium.ErrTooCostly):
		return refuse(pdfpage.TooComplex)
	}
	return err
}

func refuseKind(kind readers.Kind) error { return refuse(kind.Code()) }

// isAboutThePaper reports whether a refusal is of what a file shows, rather than of the file.
func isAboutThePaper(err error) bool {
	refused, ok := errors.AsType[*refusal.Error](err)
	if !ok {
		return false
	}
	about := func(code string) bool {
		return strings.HasPrefix(code, "PICTURE_") || readers.Paper{Cause: refusal.Error{Code: code}}.IsOther() ||
			code == ImageTooSmall || code == readers.Illegible.Code() || code == readers.SummaryOnly.Code()
	}
	return about(refused.Code) &&
		!slices.ContainsFunc(slices.Collect(maps.Values(refused.Codes)), func(code string) bool { return !about(code) })
}
