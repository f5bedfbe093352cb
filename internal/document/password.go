package document

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/deedcheck/deedcheck/internal/document/pdfium"
	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/internal/document/picture"
)

// Decrypt returns a copy of a PDF that opens with no password. Any other file comes back as it is,
// even a damaged one: Read says what is wrong with it.
func Decrypt(ctx context.Context, data []byte, password string) ([]byte, error) {
	if len(data) > pdfpage.MaxFileBytes {
		return nil, pdfpage.Refusal(pdfpage.FileTooLarge)
	}
	// The trailer that names the encryption is never compressed.
	if picture.Is(data) || !bytes.Contains(data, []byte("/Encrypt")) {
		return data, nil
	}
	// A repair would pass off a download that stopped early as a whole file.
	if _, err := pdfpage.Extract(ctx, data); isRefusal(err, pdfpage.TruncatedPDF) {
		return data, nil
	}
	for _, attempt := range passwordVariants(password) {
		plain, encrypted, err := pdfium.Resave(ctx, data, attempt, pdfpage.MaxFileBytes)
		switch {
		case errors.Is(err, pdfium.ErrPassword):
			continue
		case errors.Is(err, pdfium.ErrDamaged), err == nil && !encrypted:
			return data, nil
		}
		return plain, asRefusal(err)
	}
	if password == "" {
		return nil, refuse(PasswordRequired)
	}
	return nil, refuse(WrongPassword)
}

// passwordVariants returns what a password may have been meant as: Hangul typed on a Mac can arrive
// decomposed, a pasted one can bring a space, and a file that asks for none ignores it.
func passwordVariants(password string) []string {
	return slices.Compact([]string{
		password, norm.NFC.String(password), norm.NFC.String(strings.TrimSpace(password)), "",
	})
}
