package casefile

import (
	"bytes"
	"encoding/json"
	"errors"

	"github.com/deedcheck/deedcheck/internal/assess"
)

// withDecision adds to a report that an earlier release stored what a page needs to draw it. It works on the JSON, so
// that the report loses nothing and gains no field that it never had a value for.
func withDecision(stored json.RawMessage) (json.RawMessage, error) {
	var report assess.Report
	var fields map[string]any
	decoder := json.NewDecoder(bytes.NewReader(stored))
	decoder.UseNumber()
	if err := errors.Join(json.Unmarshal(stored, &report), decoder.Decode(&fields)); err != nil {
		return nil, err
	}
	report.AddDecision()
	fields["decision"] = report.Decision
	addShown := func(verdict any, deposit *assess.Deposit) {
		if deposit != nil {
			verdict.(map[string]any)["deposit"].(map[string]any)["shown"] = deposit.Shown
		}
	}
	addShown(fields, report.Deposit)
	if met := report.IfConditionsMet; met != nil {
		addShown(fields["ifConditionsMet"], met.Deposit)
	}
	return json.Marshal(fields)
}
