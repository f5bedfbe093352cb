package server

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"strconv"
	"strings"
	"unicode"

	"github.com/labstack/echo/v4"
	"golang.org/x/text/unicode/norm"

	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// The limits of one request. Several files are a building and its lots, or the scanned pages of one registry.
const (
	maxUploadBytes = 2*pdfpage.MaxFileBytes + 1<<20
	maxFiles       = 40
	maxFields      = 32
	maxFieldBytes  = 4 << 10
	maxJSONBytes   = 16 << 10
	maxNameRunes   = 200
)

// fields are the values of a form or a JSON body, as typed.
type fields terms.Patch

// take removes a field that is not an option, so that the options are left.
func (f fields) take(name string) (value terms.Typed, given bool) {
	value, given = f[name]
	delete(f, name)
	return value, given
}

// refuseRest is for when every field that a request may have has been taken.
func (f fields) refuseRest() error {
	for name := range f {
		return invalidField(name, "unknown_field", nil)
	}
	return nil
}

// readJSON reads a JSON object. No body is an empty one.
func readJSON(c echo.Context) (fields, error) {
	body, err := io.ReadAll(http.MaxBytesReader(c.Response().Writer, c.Request().Body, maxJSONBytes))
	values := fields{}
	if err == nil && len(body) > 0 {
		err = json.Unmarshal(body, &values)
	}
	if err != nil {
		return nil, reject(http.StatusBadRequest, "INVALID_JSON", nil)
	}
	preferLanguage(c, string(values["language"]))
	return values, nil
}

// readForm reads an upload into memory. The standard form parser would spill deeds into temporary files.
func readForm(c echo.Context) ([]job.File, fields, error) {
	parts, err := c.Request().MultipartReader()
	if err != nil {
		return nil, nil, formError(err)
	}
	var files []job.File
	values := fields{}
	for {
		part, err := parts.NextPart()
		// A form cut short wraps EOF in another error.
		if err == io.EOF { //nolint:errorlint
			break
		}
		if err != nil {
			return nil, nil, formError(err)
		}
		if part.FormName() == "file" {
			files, err = appendFile(files, part)
		} else {
			err = values.add(part)
		}
		if err != nil {
			return nil, nil, err
		}
	}
	preferLanguage(c, string(values["language"]))
	return files, values, nil
}

func appendFile(files []job.File, part *multipart.Part) ([]job.File, error) {
	if len(files) == maxFiles {
		return nil, tooManyFiles()
	}
	content, err := io.ReadAll(io.LimitReader(part, pdfpage.MaxFileBytes+1))
	switch {
	case err != nil:
		return nil, formError(err)
	case len(content) > pdfpage.MaxFileBytes:
		return nil, &apiError{status: http.StatusRequestEntityTooLarge, refusal: pdfpage.Refusal(pdfpage.FileTooLarge)}
	case len(content) == 0 && part.FileName() == "":
		// This is how a browser sends a file input that was left empty.
		return files, nil
	}
	return append(files, job.File{Name: cleanFileName(part.FileName()), Content: content}), nil
}

func tooManyFiles() error {
	return reject(http.StatusBadRequest, "TOO_MANY_FILES", locale.Args{"limit": maxFiles})
}

func (f fields) add(part *multipart.Part) error {
	name := part.FormName()
	value, err := io.ReadAll(io.LimitReader(part, maxFieldBytes+1))
	switch earlier, repeated := f[name]; {
	case err != nil || len(f) == maxFields:
		return formError(err)
	case part.FileName() != "":
		return invalidField(name, "file_field", nil)
	case len(value) > maxFieldBytes:
		return invalidField(name, "too_long", nil)
	case repeated && earlier != terms.Typed(value):
		return invalidField(name, "repeated", nil)
	}
	f[name] = terms.Typed(value)
	return nil
}

func formError(err error) error {
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return reject(http.StatusRequestEntityTooLarge, "UPLOAD_TOO_LARGE",
			locale.Args{"megabytes": maxUploadBytes >> 20})
	}
	return reject(http.StatusBadRequest, "INVALID_FORM", nil)
}

// cleanFileName drops the folders that Windows may send, and joins the letters that macOS sends apart.
func cleanFileName(name string) string {
	name = name[strings.LastIndexByte(name, '\\')+1:]
	runes := []rune(norm.NFC.String(name))
	for i, r := range runes {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			runes[i] = ' '
		}
	}
	return string(runes[:min(len(runes), maxNameRunes)])
}

// shownLanguage returns the language that the query asks for something in, or else that thing's own.
func shownLanguage(c echo.Context, own locale.Language) (locale.Language, error) {
	asked, err := terms.Options{}.Apply(terms.Patch{"language": terms.Typed(c.QueryParam("language"))})
	return cmp.Or(asked.Language, own), err
}

func wholeNumber(field, text string, fallback, least, most int) (int, error) {
	if text == "" {
		return fallback, nil
	}
	number, err := strconv.Atoi(text)
	if err != nil || number < least || number > most {
		return 0, invalidField(field, "range", locale.Args{"least": least, "most": most})
	}
	return number, nil
}
