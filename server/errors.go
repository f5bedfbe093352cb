package server

import (
	"embed"
	"errors"
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"
	"go.temporal.io/sdk/temporal"
	"golang.org/x/text/language"

	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/analysis/casefile"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/refusal"
	"github.com/deedcheck/deedcheck/internal/report"
	"github.com/deedcheck/deedcheck/internal/store"
	"github.com/deedcheck/deedcheck/internal/terms"
)

//go:embed messages
var messageFiles embed.FS

var messages = locale.MustLoad(messageFiles, "messages")

// statusClientGone is logged for a request whose client left, which is no fault of the server's.
const statusClientGone = 499

type success struct {
	Type string `json:"type"`
	Data any    `json:"data"`
}

type failure struct {
	Type    string            `json:"type"`
	Code    string            `json:"code"`
	Message string            `json:"message"`
	Details map[string]string `json:"details"`
}

func succeed(c echo.Context, status int, data any) error {
	return c.JSON(status, success{Type: "success", Data: data})
}

// done answers a request that has no result.
func done(c echo.Context, err error) error {
	if err != nil {
		return err
	}
	return succeed(c, http.StatusOK, struct{}{})
}

// apiError is an error with its public face. The cause is for the log alone.
type apiError struct {
	status  int
	refusal *refusal.Error
	details map[string]string
	// waitSeconds, if set, is sent as Retry-After.
	waitSeconds int
	cause       error
}

func (e *apiError) Error() string { return e.refusal.Code }

func reject(status int, code string, args locale.Args) *apiError {
	return &apiError{status: status, refusal: refusal.New(messages, code, args)}
}

func (e *apiError) retryAfter(seconds int) *apiError {
	e.waitSeconds = seconds
	return e
}

func unavailable(dependency string, cause error) *apiError {
	e := reject(http.StatusServiceUnavailable, "UNAVAILABLE", nil).retryAfter(1)
	e.details, e.cause = map[string]string{"dependency": dependency}, cause
	return e
}

// linkNotFound is the one answer to a token that is wrong, expired or revoked.
const linkNotFound = "LINK_NOT_FOUND"

// notFoundAs gives a code to something missing that is no job. Any other error, nil included, is returned as it is.
func notFoundAs(code string, err error) error {
	if errors.Is(err, store.ErrNotFound) {
		return reject(http.StatusNotFound, code, nil)
	}
	return err
}

func invalidField(field, cause string, args locale.Args) error {
	return &terms.FieldError{Field: field, Cause: messages.Both("invalid."+cause, args)}
}

// refusedByJob is the answer for one of the job package's codes.
func refusedByJob(code string) *apiError {
	status := http.StatusConflict
	switch code {
	case job.CodeInvalidOption:
		status = http.StatusBadRequest
	case job.CodeDailyLimit:
		status = http.StatusTooManyRequests
	case job.CodeFilesGone:
		status = http.StatusGone
	case job.CodeReserveFailed, job.CodeOptionsNotSaved:
		status = http.StatusServiceUnavailable
	}
	return &apiError{status: status, refusal: job.Refuse(code)}
}

// publicError is the one place where errors get their status.
func publicError(err error) *apiError {
	if known, ok := errors.AsType[*apiError](err); ok {
		return known
	}
	if wrong, ok := errors.AsType[*terms.FieldError](err); ok {
		return &apiError{
			status:  http.StatusBadRequest,
			refusal: &refusal.Error{Code: job.CodeInvalidOption, Message: wrong.Message()},
			details: map[string]string{"field": wrong.Field},
		}
	}
	if refused, ok := errors.AsType[*refusal.Error](err); ok {
		return &apiError{status: http.StatusUnprocessableEntity, refusal: refused}
	}
	if rejected, ok := errors.AsType[*temporal.ApplicationError](err); ok && job.KnownCode(rejected.Type()) {
		return refusedByJob(rejected.Type())
	}
	switch {
	case errors.Is(err, store.ErrUnavailable):
		return unavailable("database", err)
	case errors.Is(err, store.ErrDiskFull):
		full := reject(http.StatusServiceUnavailable, "DISK_FULL", nil).retryAfter(300)
		full.details, full.cause = map[string]string{"dependency": "disk"}, err
		return full
	case errors.Is(err, store.ErrSignedOut):
		return reject(http.StatusUnauthorized, "SIGNED_OUT", nil)
	case errors.Is(err, store.ErrTooManyOpen):
		return reject(http.StatusTooManyRequests, "TOO_MANY_OPEN_JOBS", nil)
	case errors.Is(err, store.ErrTooMuchStored):
		return reject(http.StatusTooManyRequests, "TOO_MUCH_STORED", nil)
	case errors.Is(err, casefile.ErrNotReadYet):
		return refusedByJob(job.CodeNotReady)
	case errors.Is(err, casefile.ErrNeverRead):
		return reject(http.StatusConflict, "NO_READING", nil)
	case errors.Is(err, casefile.ErrFilesGone):
		return refusedByJob(job.CodeFilesGone)
	case errors.Is(err, casefile.ErrOlderCopy):
		return reject(http.StatusConflict, "COPY_IS_OLDER", nil)
	case errors.Is(err, account.ErrReadOnly):
		return reject(http.StatusForbidden, "READ_ONLY_KEY", nil)
	case errors.Is(err, store.ErrKeyReused):
		return reject(http.StatusUnprocessableEntity, "IDEMPOTENCY_KEY_REUSED", nil)
	case errors.Is(err, report.ErrNoFont):
		return reject(http.StatusNotImplemented, "NO_PDF_FONT", nil)
	case errors.Is(err, store.ErrFinal):
		return refusedByJob(job.CodeFinished)
	case errors.Is(err, store.ErrNotFound):
		return reject(http.StatusNotFound, "JOB_NOT_FOUND", nil)
	case errors.Is(err, echo.ErrNotFound):
		return reject(http.StatusNotFound, "NOT_FOUND", nil)
	case errors.Is(err, echo.ErrMethodNotAllowed):
		return reject(http.StatusMethodNotAllowed, "METHOD_NOT_ALLOWED", nil)
	default:
		return &apiError{status: http.StatusInternalServerError, refusal: job.Refuse(job.CodeInternal), cause: err}
	}
}

func (s *Server) answerError(err error, c echo.Context) {
	if c.Response().Committed {
		return
	}
	e := publicError(err)
	if e.status == http.StatusRequestTimeout || e.refusal.Code == uploadsBusy {
		// The read that was cut short cancelled the context and may have used up the time to answer, but the client
		// is still there.
		_ = s.renewWriteDeadline(c.Response())
	} else if c.Request().Context().Err() != nil {
		c.Response().WriteHeader(statusClientGone)
		return
	}
	if e.cause != nil {
		s.log.Error("request failed", "route", c.Path(), "job", jobID(c), "error", e.cause)
	}
	if e.waitSeconds > 0 {
		c.Response().Header().Set("Retry-After", strconv.Itoa(e.waitSeconds))
	}
	if e.details == nil {
		e.details = map[string]string{}
	}
	body := failure{
		Type: "error", Code: e.refusal.Code, Message: e.refusal.Message.In(requestLanguage(c)), Details: e.details,
	}
	if err := c.JSON(e.status, body); err != nil {
		s.log.Debug("error not delivered", "route", c.Path(), "error", err)
	}
}

var spokenLanguages = language.NewMatcher([]language.Tag{language.Korean, language.English})

func requestLanguage(c echo.Context) locale.Language {
	_, index := language.MatchStrings(spokenLanguages, c.Request().Header.Get("Accept-Language"))
	return []locale.Language{locale.Korean, locale.English}[index]
}

// preferLanguage makes errors follow a job's language, for a client that states none of its own.
func preferLanguage(c echo.Context, lang string) {
	if header := c.Request().Header; header.Get("Accept-Language") == "" {
		header.Set("Accept-Language", lang)
	}
}
