package pdfpage

import (
	"embed"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/refusal"
)

// The codes of the refusals that Extract returns.
const (
	EmptyFile    = "EMPTY_FILE"
	NotPDF       = "NOT_PDF"
	BrokenPDF    = "BROKEN_PDF" // also an encrypted or merely unusual file: PDFium may repair it
	TruncatedPDF = "TRUNCATED_PDF"
	FileTooLarge = "FILE_TOO_LARGE"
	TooManyPages = "TOO_MANY_PAGES"
	TooComplex   = "PDF_TOO_COMPLEX"
)

// The limits, each for the whole file unless it says otherwise. The costliest honest input is a
// print with outlined glyphs, at up to 2.5 MB and 60,000 operators a page.
const (
	MaxFileBytes    = 30 << 20
	MaxPages        = 300
	MaxPageBytes    = 16 << 20  // one page's content, forms and character maps, decompressed; also all object streams
	MaxSyntaxBytes  = 10 << 20  // object text parsed, each time that it is
	MaxDecodedBytes = 256 << 20 // a form counts each time that it is drawn
	MaxOperators    = 20_000_000
	MaxNesting      = 32 // of the page tree, and of forms
	MaxSavedStates  = 1024
	MaxPageMarks    = 100_000   // glyphs, strokes and images on one page
	MaxMarks        = 2_000_000 // glyphs, strokes and images
	MaxObjects      = 500_000   // cross-references and lookups; also the highest object number
	MaxFontEntries  = 2_000_000 // character mappings and widths; a range is one entry
)

//go:embed messages
var messageFiles embed.FS

var messages = locale.MustLoad(messageFiles, "messages")

// Refusal returns the refusal for one of the codes above, other than TooComplex.
func Refusal(code string) *refusal.Error {
	return refusal.New(messages, code, locale.Args{"megabytes": MaxFileBytes >> 20, "pages": MaxPages})
}

func tooComplex(limit string) *refusal.Error {
	return refusal.New(messages, TooComplex, locale.Args{"limit": messages.Both("limit."+limit, nil)})
}

// abort carries an error up to Extract. The object reader reports faults by panicking, from
// inside any call, so this package unwinds the same way and recovers in one place.
type abort struct{ error }

func broken() abort { return abort{Refusal(BrokenPDF)} }

// allowance is what is left of one limit.
type allowance struct {
	left  int
	limit string
}

func (a *allowance) spend(n int) {
	if a.left -= n; a.left < 0 {
		panic(abort{tooComplex(a.limit)})
	}
}
