package job

// Phase is the state of a job. What a message may do depends on it.
type Phase string

// The phases, in order.
const (
	Queued           Phase = "queued"
	Parsing          Phase = "parsing"
	AwaitingApproval Phase = "awaiting_approval"
	Reserving        Phase = "reserving"
	Analyzing        Phase = "analyzing"
	PostProcessing   Phase = "post_processing"
	Finishing        Phase = "finishing"
	Completed        Phase = "completed"
	Failed           Phase = "failed"
	Cancelled        Phase = "cancelled"
	Expired          Phase = "expired"
)

// Status is the coarse state that clients switch on.
type Status string

// The statuses.
const (
	StatusPending    Status = "PENDING"
	StatusInProgress Status = "IN_PROGRESS"
	StatusCompleted  Status = "COMPLETED"
	StatusFailed     Status = "FAILED"
	StatusCancelled  Status = "CANCELLED"
)

// Step is the stage of the work that clients show.
type Step string

// The steps.
const (
	StepParsing        Step = "PDF_PARSING"
	StepAnalysis       Step = "LLM_ANALYSIS"
	StepPostProcessing Step = "POST_PROCESSING"
)

// Final reports whether the job has ended.
func (p Phase) Final() bool {
	return p == Completed || p == Failed || p == Cancelled || p == Expired
}

// Status returns the status shown in this phase.
func (p Phase) Status() Status {
	switch p {
	case Queued:
		return StatusPending
	case Completed:
		return StatusCompleted
	case Failed:
		return StatusFailed
	case Cancelled, Expired:
		return StatusCancelled
	default:
		return StatusInProgress
	}
}

// step returns the step shown in this phase. A job that ends keeps the step it was in.
func (p Phase) step(previous *Step) *Step {
	switch p {
	case Parsing, AwaitingApproval, Reserving:
		return new(StepParsing)
	case Analyzing:
		return new(StepAnalysis)
	case PostProcessing:
		return new(StepPostProcessing)
	default:
		return previous
	}
}

// RefusesOptions returns the code with which this phase refuses a change of options, or "".
func (p Phase) RefusesOptions() string {
	switch p {
	case Queued, Parsing, AwaitingApproval:
		return ""
	case Reserving, Analyzing, PostProcessing:
		return CodeOptionsFrozen
	default:
		return CodeFinished
	}
}

// RefusesApproval returns the code with which this phase refuses an approval, or "".
func (p Phase) RefusesApproval() string {
	switch p {
	case AwaitingApproval:
		return ""
	case Queued, Parsing:
		return CodeNotReady
	case Reserving:
		return CodeBusy
	case Analyzing, PostProcessing:
		return CodeAlreadyApproved
	default:
		return CodeFinished
	}
}
