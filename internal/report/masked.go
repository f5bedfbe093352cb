package report

import (
	"bytes"
	"encoding/json"
	"errors"

	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/explain"
)

const maskedName = "○○○"

// masks replace the only fields of a report, a standing or a comparison that can hold a third party's name or address,
// or lead to a job. The explanation goes whole, since a model's prose may name anyone anywhere.
var masks = map[string]any{
	"holder": maskedName, "previousHolder": maskedName, "quote": "", "contract": nil, "jobId": "",
	"files": []property.File{},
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

// withoutThirdParties masks as for a share link, but keeps the files' hashes and which copies were read.
func (s Subject) withoutThirdParties() (Subject, error) {
	masked := Subject{Reference: s.Reference, Office: s.Office, Masked: true}
	for _, r := range s.Readings {
		masked.Readings = append(masked.Readings, registry.Reading{
			Property: r.Property, ViewedAt: r.ViewedAt, Owners: []registry.Owner{{Name: maskedName}},
		})
	}
	err := errors.Join(maskInto(&masked.Report, s.Report), maskInto(&masked.Changes, s.Changes),
		maskInto(&masked.Standing, s.Standing))
	masked.Report.Files = s.Report.Files
	return masked, err
}

func maskInto[T any](into *T, value T) error {
	whole, err := json.Marshal(value)
	if err != nil {
		return err
	}
	masked, err := Masked(whole)
	if err == nil {
		whole, err = json.Marshal(masked)
	}
	if err != nil {
		return err
	}
	return json.Unmarshal(whole, into)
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
