// Package runs starts and steers the workflows' runs, for the gateway and the activities alike. It has every name that
// Temporal knows them by, and their messages.
package runs

import (
	"regexp"
	"strings"
	"time"

	enumspb "go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/converter"
	"go.temporal.io/sdk/temporal"

	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// The workflows' types.
const (
	DeedAnalysis = "DeedAnalysis"
	LeaseWatch   = "LeaseWatch"
	Delivery     = "Delivery"
	Sweep        = "Sweep"
)

// JobID returns the ID of a job's DeedAnalysis.
func JobID(jobID string) string { return "deed-" + jobID }

// LeaseID returns the ID of a lease's LeaseWatch.
func LeaseID(leaseID string) string { return "lease-" + leaseID }

// DeliveryID returns the ID of a delivery's workflow.
func DeliveryID(deliveryID string) string { return "delivery-" + deliveryID }

// The task queues. Each slow kind of work has its own, so that none starves the rest.
const (
	MainQueue    = "deedcheck"
	ModelQueue   = "deedcheck-model"
	OCRQueue     = "deedcheck-ocr"
	LongOCRQueue = "deedcheck-ocr-long"
	LookUpQueue  = "deedcheck-lookup"
	UpkeepQueue  = "deedcheck-upkeep"
	WebhookQueue = "deedcheck-webhook"
	LeaseQueue   = "deedcheck-lease"
)

// The messages that a DeedAnalysis takes.
const (
	// ProgressQuery returns the job's events so far.
	ProgressQuery = "progress"
	// StateQuery returns its State.
	StateQuery = "state"
	// CancelSignal needs no payload. It is a signal because it cannot be refused, and needs no worker to be accepted.
	CancelSignal = "cancel"
	// SetOptionsUpdate takes a terms.Patch and returns the State.
	SetOptionsUpdate = "set_options"
	// ApproveUpdate takes an Approval, or nothing, and returns the State once the quota is held.
	ApproveUpdate = "approve"
	// OCRProgressSignal is how the activity that reads a scan says how far it has come.
	OCRProgressSignal = "ocr_progress"
)

// ChangedSignal has a LeaseWatch read its lease again. It has no payload.
const ChangedSignal = "changed"

// SweepScheduleID names the Schedule that triggers Sweep.
const SweepScheduleID = "deedcheck-sweep"

// The search attributes by which operators list jobs.
var (
	PhaseAttribute   = temporal.NewSearchAttributeKeyKeyword("DeedPhase")
	VerdictAttribute = temporal.NewSearchAttributeKeyKeyword("DeedVerdict")
)

// SearchAttributes returns those that the namespace must have.
func SearchAttributes() map[string]enumspb.IndexedValueType {
	return map[string]enumspb.IndexedValueType{
		PhaseAttribute.GetName():   enumspb.INDEXED_VALUE_TYPE_KEYWORD,
		VerdictAttribute.GetName(): enumspb.INDEXED_VALUE_TYPE_KEYWORD,
	}
}

// FirstAttributes lists a run as parsing from its start, since that is the first thing it does.
func FirstAttributes() temporal.SearchAttributes {
	return temporal.NewSearchAttributes(PhaseAttribute.ValueSet(string(job.Parsing)))
}

// DefaultApprovalTimeout is how long a job waits for approval unless its Input says otherwise.
const DefaultApprovalTimeout = 24 * time.Hour

// Input starts a DeedAnalysis.
type Input struct {
	JobID           string        `json:"jobId"`
	Review          bool          `json:"review,omitempty"`
	Options         terms.Options `json:"options"`
	ApprovalTimeout time.Duration `json:"approvalTimeout,omitempty"`
}

// Summary is what the UI shows of the run.
func (in Input) Summary() string {
	if in.Review {
		return "Registry analysis, with review"
	}
	return "Registry analysis"
}

// State is where a job stands.
type State struct {
	Phase          job.Phase     `json:"phase"`
	Options        terms.Options `json:"options"`
	OptionsVersion int           `json:"optionsVersion"`
}

// Approval lets a waiting job go on.
type Approval struct {
	// OptionsVersion, if set, is the version that the sender saw.
	OptionsVersion *int `json:"optionsVersion,omitempty"`
	// ID names the landlord's name that the gateway stored for this approval, if it brought one.
	ID string `json:"approvalId,omitempty"`
}

// SweepInput has the settings for the jobs that Sweep starts.
type SweepInput struct {
	ApprovalTimeout time.Duration `json:"approvalTimeout,omitempty"`
}

// callerUpdatePrefix starts the ID of each update that the gateway sends. Any other is an operator's.
// If it is not from the key that made the job, it ends in updateByKey and its own.
const callerUpdatePrefix, updateByKey = "api-", "-by-"

var keyActor = regexp.MustCompile(`^key:[a-z0-9]{1,32}$`)

// ActorOfSignal returns who sent a CancelSignal.
func ActorOfSignal(payload converter.RawValue) job.Actor {
	text := strings.Trim(string(payload.Payload().GetData()), `"`)
	if job.Actor(text) == job.ByCaller || keyActor.MatchString(text) {
		return job.Actor(text)
	}
	return job.ByOperator
}

// ActorOfUpdate returns who sent an update.
func ActorOfUpdate(updateID string) job.Actor {
	switch _, key, _ := strings.Cut(updateID, updateByKey); {
	case !strings.HasPrefix(updateID, callerUpdatePrefix):
		return job.ByOperator
	case keyActor.MatchString(key):
		return job.Actor(key)
	}
	return job.ByCaller
}

// LeaseInput names a lease. All else is read from the database.
type LeaseInput struct {
	LeaseID string `json:"leaseId"`
}
