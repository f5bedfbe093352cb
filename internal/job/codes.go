package job

import "github.com/deedcheck/deedcheck/internal/refusal"

// Codes with which a job ends, beside those of a refused document.
const (
	CodeDailyLimit        = "DAILY_LIMIT_EXCEEDED"
	CodeApprovalExpired   = "APPROVAL_EXPIRED"
	CodeTerminated        = "TERMINATED"
	CodeEntryNotFound     = "ENTRY_NOT_FOUND"
	CodeDifferentRegistry = "DIFFERENT_REGISTRY"
	CodeFilesGone         = "FILES_GONE"
	CodeReadTimeout       = "READ_TIMEOUT"
	CodeInternal          = "INTERNAL_ERROR"
)

// Codes with which a message to a job is refused.
const (
	CodeInvalidOption   = "INVALID_OPTION"
	CodeOptionsFrozen   = "OPTIONS_FROZEN"
	CodeTooManyChanges  = "TOO_MANY_CHANGES"
	CodeOptionsNotSaved = "OPTIONS_NOT_SAVED"
	CodeNotReady        = "NOT_READY"
	CodeBusy            = "APPROVAL_IN_PROGRESS"
	CodeAlreadyApproved = "ALREADY_APPROVED"
	CodeStaleOptions    = "STALE_OPTIONS"
	CodeReserveFailed   = "RESERVATION_FAILED"
	CodeFinished        = "JOB_FINISHED"
)

// Refuse returns the refusal for one of this package's codes. Any other code is a document's, and
// gets a message that says nothing of the document.
func Refuse(code string) *refusal.Error {
	if KnownCode(code) {
		return refusal.New(messages, code, nil)
	}
	return &refusal.Error{Code: code, Message: messages.Both("document_refused", nil)}
}

// KnownCode reports whether code is one of this package's.
func KnownCode(code string) bool {
	return messages.Has(code)
}
