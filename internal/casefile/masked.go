package casefile

import (
	"bytes"
	"encoding/json"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/explain"
)

const maskedName = "○○○"

// masks replace the only fields of a report or a comparison that can hold a third party's name or address. The
// explanation goes whole, since a model's prose may name anyone anywhere.
var masks = map[string]any{
	"holder": maskedName, "previousHolder": maskedName, "quote": "", "files": []assess.File{},
	"explanation": explain.Explanation{
		Source: explain.FromRules, SummarySource: explain.FromRules,
		Story: []explain.Episode{}, Findings: []explain.Meaning{}, Questions: []explain.Question{},
		Concerns: []explain.Concern{},
	},
}

// Masked returns a stored report or comparison as it may be shown to someone else. It works on the JSON, so that
// one by an earlier release loses nothing more.
func Masked(stored json.RawMessage) (masked any, err error) {
	if stored == nil {
		return nil, nil
	}
	decoder := json.NewDecoder(bytes.NewReader(stored))
	decoder.UseNumber()
	err = decoder.Decode(&masked)
	mask(masked)
	return masked, err
}

func mask(value any) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			mask(item)
		}
	case map[string]any:
		for name, field := range value {
			if replacement, personal := masks[name]; personal {
				value[name] = replacement
			} else {
				mask(field)
			}
		}
	}
}
