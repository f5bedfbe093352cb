// Package job describes one analysis from upload to its final state: its phases, events, quota
// hold and error codes. It does no I/O, so the workflow, the store and the gateway all share it.
package job

import (
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"fmt"
	"strings"
	"time"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/account"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/refusal"
	"github.com/deedcheck/deedcheck/internal/terms"
)

//go:embed messages
var messageFiles embed.FS

var messages = locale.MustLoad(messageFiles, "messages")

// Job is the stored state of one analysis.
type Job struct {
	ID string
	// OwnerID is whose job it is and whose quota it uses, and CredentialID the cookie or key that made it.
	OwnerID, CredentialID string
	// Network is the account.Caller's, at the upload.
	Network string
	// FairKey is the account.Caller's too.
	FairKey string
	// FileName joins the names of the uploaded files, and FileSize adds their sizes.
	FileName string
	FileSize int64
	// Key makes repeats of a request one job. It is empty once the job has given it up.
	Key string
	// Reference is the caller's own name for the job, such as a loan's number.
	Reference string
	// Request is set on a new job whose request had an Idempotency-Key. It is not saved with the job.
	Request Request

	Review bool
	// Sample marks a job on one of the built-in registries. It uses no quota, and so no model.
	Sample bool
	// LandlordName came with the upload. ApprovedName, unless nil, came with the approval and replaces it.
	LandlordName   string
	ApprovedName   *string
	Options        terms.Options
	OptionsVersion int

	Phase Phase
	// Revision is that of the last Snapshot applied.
	Revision int
	// Events is never empty.
	Events []Event
	Waiting
	Hold Hold
	// HoldDay is the quota day that the hold counts against.
	HoldDay string
	// ApprovedOn is nil unless the job has been approved.
	ApprovedOn *civil.Date
	// ApprovedAt is when it last stopped waiting for approval; zero if it never has.
	ApprovedAt time.Time

	// Refusal is why the files cannot be analysed. Its message may quote them.
	Refusal *refusal.Error
	// UniqueNumber and Address are the home's, and ViewedAt is when its copy was issued; nil if unknown.
	UniqueNumber, Address string
	ViewedAt              *time.Time
	MultiTenant           bool
	// Verdict is its report's safetyLevel, and Decision the outcome of its decision.
	Verdict, Decision string
	// CopyDate is the report's, kept here so that a listed verdict has its date. It is nil if unknown.
	CopyDate *civil.Date

	// HomeID is the home that it is about: the one that its request named, or that it was found to be on. It joins that
	// home as it completes, unless it is a Trial. JoinedAt is when, in Unix milliseconds, and 0 until then.
	HomeID    string
	JoinedAt  int64
	Trial     bool
	Inherited Inherited
	// Overall is its home's standing as it completed. Current is read from the home, and is set only while the job has
	// the report on its newest copy.
	Overall, Current Overall

	// SinceID is the job of the earlier copy that its kept comparison is with, and ChangesLevel that comparison's.
	SinceID, ChangesLevel string
	// Leased marks a copy in a lease, which ordinary retention leaves alone.
	Leased bool

	// FilesKept is read from the job's documents, and is not saved with it.
	FilesKept bool
	// WebhookDue says that the operator is yet to be told of its end.
	WebhookDue bool
	// Deleted marks a tombstone: the content is gone, and the row stays to refuse late writes.
	Deleted   bool
	CreatedAt time.Time
}

// Overall is a standing in two words.
type Overall struct{ Level, Outcome string }

// Request stands for a request with an Idempotency-Key: KeyHash for the key, and Hash for what was asked.
type Request struct{ KeyHash, Hash string }

// Hold is a job's claim on one unit of quota.
type Hold string

// The states of a hold.
const (
	NoHold  Hold = ""
	Held    Hold = "held"
	Charged Hold = "charged"
)

// Landlord returns the name that the job is judged on.
func (j *Job) Landlord() string {
	if j.ApprovedName != nil {
		return *j.ApprovedName
	}
	return j.LandlordName
}

// Approve takes the landlord's name from an approval, which is nil if it brought none.
func (j *Job) Approve(landlordName *string) {
	j.ApprovedName = landlordName
	if j.Landlord() != j.LandlordName {
		// The job no longer answers the request that made it.
		j.Key = ""
	}
}

// Day returns the day that the job is judged on unless its options say otherwise.
func (j *Job) Day() civil.Date {
	if j.ApprovedOn != nil {
		return *j.ApprovedOn
	}
	return locale.Day(j.CreatedAt)
}

// ResolvedOptions returns the options with their defaults filled in, and the landlord's name.
func (j *Job) ResolvedOptions() terms.Options {
	resolved := j.Options.Resolve(j.Day())
	resolved.LandlordName = j.Landlord()
	return resolved
}

// ShownHome is HomeID, or nothing for a trial, which joins none.
func (j *Job) ShownHome() string {
	if j.Trial {
		return ""
	}
	return j.HomeID
}

// Latest returns the newest event, which carries the job's status and step.
func (j *Job) Latest() Event {
	return j.Events[len(j.Events)-1]
}

// Identity is what decides a job's answer, beside the job's own fields.
type Identity struct {
	// Digests are those of its documents, in order.
	Digests            []string
	ReaderVersion      int
	RuleVersion, Model string
	// LastImport is when the imported sales last changed.
	LastImport int64
}

// Open gives a new job its first state and its key.
func (j *Job) Open(identity Identity, now time.Time) {
	j.CreatedAt = now
	j.OptionsVersion = 1
	j.Phase = Queued
	j.addEvent(Event{}, "queued", nil, now)

	j.Key = j.hash(j.ResolvedOptions().Canonical(), locale.Day(now), identity)
}

// Identify has a new job answer every request of its owner's that has this Idempotency-Key. Such a request may come
// on another day or to another release, so only what was sent counts.
func (j *Job) Identify(idempotencyKey string, digests []string) {
	keyHash := account.Hash(j.OwnerID + " " + idempotencyKey)
	sent := *j
	if from := j.Inherited; from.Named {
		// The home's answers may have changed since the first attempt.
		sent.Options = terms.Options{}.With(j.Options, j.Options.Differences(from.Options)...)
		sent.LandlordName = strings.TrimPrefix(j.LandlordName, from.Landlord)
	}
	j.Request = Request{KeyHash: keyHash, Hash: sent.hash(sent.Options.Canonical(), digests)}
}

func (j *Job) hash(more ...any) string {
	if j.Trial || j.Inherited.Named {
		more = append(more, j.Trial, j.HomeID)
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %t %t %#v",
		j.OwnerID, j.Reference, j.LandlordName, j.Review, j.Sample, more))
	return hex.EncodeToString(sum[:])
}

// Erase turns a final job into its tombstone.
func (j *Job) Erase() {
	j.Events = j.PublicEvents()
	j.FileName, j.Key, j.LandlordName, j.UniqueNumber, j.Address, j.Network = "", "", "", "", "", ""
	j.Options, j.ApprovedName, j.Refusal, j.ViewedAt, j.CopyDate = terms.Options{}, nil, nil, nil, nil
	j.Reference, j.SinceID, j.ChangesLevel, j.Leased = "", "", "", false
	j.Verdict, j.Decision, j.FairKey, j.FileSize, j.MultiTenant, j.ApprovedOn = "", "", "", 0, false, nil
	j.HomeID, j.JoinedAt, j.Inherited, j.Overall, j.Current = "", 0, Inherited{}, Overall{}, Overall{}
	j.FilesKept, j.Deleted = false, true
}

// File is one uploaded file.
type File struct {
	Name    string
	Content []byte
	// SHA256 is that of the file as it was sent, in hexadecimal. It is set as the file is received.
	SHA256 string
}

// Document is what is read as a whole: one PDF, or files that may hold the pages of one registry.
type Document struct {
	Files []File
	// Digest identifies the bytes that were sent, and what a password did to them.
	Digest string
	// Pictures are the places of those of its files that are pictures, and so one page each.
	Pictures []int
}

// Bytes adds the sizes of its files.
func (d Document) Bytes() (total int64) {
	for _, file := range d.Files {
		total += int64(len(file.Content))
	}
	return total
}
