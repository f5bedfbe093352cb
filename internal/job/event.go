package job

import (
	"slices"
	"time"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/refusal"
)

// Event is one step of a job's progress, as stored, queried and streamed.
type Event struct {
	// ID counts a job's events from 1.
	ID        int       `json:"id"`
	JobID     string    `json:"jobId"`
	Status    Status    `json:"status"`
	Step      *Step     `json:"step"`
	Phase     Phase     `json:"phase"`
	Message   string    `json:"message"`
	Timestamp time.Time `json:"timestamp"`
	Code      string    `json:"code,omitempty"`
	// Page of Pages is how far OCR has come.
	Page  int `json:"page,omitempty"`
	Pages int `json:"pages,omitempty"`
	// QueuePosition is about where the job stands among those that wait for the same work. 1 is next.
	QueuePosition int `json:"queuePosition,omitempty"`
	// OptionsVersion is set on the event that tells of a change of options.
	OptionsVersion int `json:"optionsVersion,omitempty"`
}

// Actor is who caused a change.
type Actor string

// The actors. ByCaller is the credential that made the job; another is named by its ID.
const (
	ByCaller   Actor = "caller"
	ByOperator Actor = "operator"
	BySystem   Actor = "system"
)

// Outcome is how a job ends.
type Outcome struct {
	Phase   Phase  `json:"phase"`
	Code    string `json:"code,omitempty"`
	Verdict string `json:"verdict,omitempty"`
	By      Actor  `json:"by,omitempty"`
}

// Finish gives a job that is not final its outcome and last event.
func (j *Job) Finish(outcome Outcome, now time.Time) {
	j.Phase, j.Verdict, j.Waiting = outcome.Phase, outcome.Verdict, Waiting{}
	if outcome.Phase != Completed {
		j.Key, j.Decision = "", ""
	}
	j.addEvent(Event{Code: outcome.Code}, string(outcome.Phase), nil, now)
	if outcome.Phase == Failed {
		j.Events[len(j.Events)-1].Message = j.Failure().Message.In(j.Options.Language)
	}
}

// Failure returns why a job failed, or nil if it has not.
func (j *Job) Failure() *refusal.Error {
	switch code := j.Latest().Code; {
	case j.Phase != Failed:
		return nil
	case j.Refusal == nil || j.Refusal.Code != code:
		return Refuse(code)
	}
	return j.Refusal
}

// Outcome returns how a final job ended.
func (j *Job) Outcome() Outcome {
	return Outcome{Phase: j.Phase, Code: j.Latest().Code, Verdict: j.Verdict}
}

// PublicEvents returns the events with no word from the document, as workflow history may hold them.
func (j *Job) PublicEvents() []Event {
	events := slices.Clone(j.Events)
	if last := &events[len(events)-1]; last.Phase == Failed {
		last.Message = Refuse(last.Code).Message.In(j.Options.Language)
	}
	return events
}

func (j *Job) addEvent(event Event, key string, args locale.Args, now time.Time) {
	var previous *Step
	if len(j.Events) > 0 {
		previous = j.Latest().Step
	}
	event.ID, event.JobID = len(j.Events)+1, j.ID
	event.Phase, event.Status, event.Step = j.Phase, j.Phase.Status(), j.Phase.step(previous)
	event.Message = messages.Say(j.Options.Language, "event."+key, args)
	event.Timestamp = now.In(locale.Seoul)
	j.Events = append(j.Events, event)
}
