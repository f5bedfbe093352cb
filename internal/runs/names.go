// Package runs starts and steers the workflows' runs, for the gateway and the activities alike. It has every name that
// Temporal knows them by, and their messages.
package runs

import (
	enumspb "go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/temporal"

	"github.com/deedcheck/deedcheck/internal/job"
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
