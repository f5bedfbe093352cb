package runs

import (
	"regexp"
	"strings"
	"time"

	"go.temporal.io/sdk/converter"

	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/terms"
)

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
