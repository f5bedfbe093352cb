// Package explain puts an assessment into plain words, in the built-in wording. Package model may add to them.
package explain

import (
	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// Case is what there is to explain: Report is the assessment of Facts on Options.
type Case struct {
	Facts   property.Facts
	Options terms.Options
	Report  assess.Report
}

// Report is an assessment with its explanation. Its JSON is stored and is part of the API.
type Report struct {
	assess.Report
	Explanation Explanation `json:"explanation"`
}

// Source says who wrote a passage.
type Source string

// The sources.
const (
	FromRules Source = "rules"
	FromModel Source = "model"
)

// Explanation is the report in plain words. A list is empty rather than null.
type Explanation struct {
	// Source is FromModel if any passage is the model's. Label says so in words.
	Source Source `json:"source"`
	Label  string `json:"label"`
	// Model names the model that answered; empty if none did.
	Model string `json:"model"`

	// Summary and Story are the rules'. Only in a report that an earlier release stored may they be the model's.
	Summary       string `json:"summary"`
	SummarySource Source `json:"summarySource"`
	// Overview is the model's note on the home's history.
	Overview string `json:"overview,omitempty"`
	// Story is the property's history, oldest first.
	Story []Episode `json:"story"`
	// Findings has one meaning for each of the report's findings, in their order.
	Findings  []Meaning  `json:"findings"`
	Questions []Question `json:"questions"`
	Concerns  []Concern  `json:"concerns"`
	// RaisedVerdict is set when a concern turned the rules' SAFE into CAUTION.
	RaisedVerdict bool `json:"raisedVerdict"`

	// Notice tells the reader that the model failed, was corrected, or saw only part of the registry.
	Notice string `json:"notice,omitempty"`
	// FailureCause is the Failure.Cause for which there is no answer.
	FailureCause string `json:"failureCause,omitempty"`
	// Kept and Dropped count the model's passages, and DropReasons the dropped ones by ground.Fault.
	Kept        int            `json:"kept"`
	Dropped     int            `json:"dropped"`
	DropReasons map[string]int `json:"dropReasons,omitempty"`
	// Usage is absent unless a model answered.
	Usage *Usage `json:"usage,omitempty"`
}

// Episode is a part of the property's story.
type Episode struct {
	Text   string `json:"text"`
	Source Source `json:"source"`
	// Date is that of the earliest entry in Evidence.
	Date     civil.Date          `json:"date,omitzero"`
	Evidence []property.Evidence `json:"evidence"`
}

// Meaning is what the finding with this ID means for the lease.
type Meaning struct {
	ID     string `json:"id"`
	Text   string `json:"text"`
	Source Source `json:"source"`
}

// Question is something to ask at the tenant's stage.
type Question struct {
	// To is Landlord or Broker.
	To   string `json:"to"`
	Text string `json:"text"`
	// Korean is the text to show to whom it is for. Only a built-in question in another language has it.
	Korean string `json:"korean,omitempty"`
	Source Source `json:"source"`
}

// Whom a question is for.
const (
	Landlord = "landlord"
	Broker   = "broker"
)

// Concern is the model's own worry about an entry's free text. Source is always FromModel, and
// Evidence quotes the words that it rests on.
type Concern struct {
	Text     string            `json:"text"`
	Source   Source            `json:"source"`
	Evidence property.Evidence `json:"evidence"`
}

// Usage is what the answer cost.
type Usage struct {
	InputTokens  int   `json:"inputTokens"`
	OutputTokens int   `json:"outputTokens"`
	LatencyMs    int64 `json:"latencyMs"`
}
