package brief

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// Draft is what a model answers with. Nothing in it is trusted.
type Draft struct {
	Summary   string     `json:"summary"`
	Story     []Episode  `json:"story"`
	Findings  []Meaning  `json:"findings"`
	Questions []Question `json:"questions"`
	Concerns  []Concern  `json:"concerns"`
}

// Episode tells of the entries with these IDs.
type Episode struct {
	Entries []string `json:"entries"`
	Text    string   `json:"text"`
}

// Meaning explains the finding with this ID.
type Meaning struct {
	ID   string `json:"id"`
	Text string `json:"text"`
}

// Question is for the "landlord" or the "broker".
type Question struct {
	To   string `json:"to"`
	Text string `json:"text"`
}

// Concern is a worry about the words Quote in the entry with this ID.
type Concern struct {
	Entry string `json:"entry"`
	Quote string `json:"quote"`
	Text  string `json:"text"`
}

// schema describes Draft in the strict subset of JSON Schema: every field required, and no others.
var schema = object(map[string]any{
	"summary":  text,
	"story":    array(object(map[string]any{"entries": array(text), "text": text})),
	"findings": array(object(map[string]any{"id": text, "text": text})),
	"questions": array(object(map[string]any{
		"to": map[string]any{"type": "string", "enum": []string{"landlord", "broker"}}, "text": text,
	})),
	"concerns": array(object(map[string]any{"entry": text, "quote": text, "text": text})),
})

var text = map[string]any{"type": "string"}

func array(items map[string]any) map[string]any {
	return map[string]any{"type": "array", "items": items}
}

func object(properties map[string]any) map[string]any {
	return map[string]any{
		"type": "object", "properties": properties,
		"required": slices.Sorted(maps.Keys(properties)), "additionalProperties": false,
	}
}

// ParseDraft reads a reply, and reports whether it has the shape that was asked for. A server that
// ignores the schema may leave its model's reasoning or a code fence around the JSON.
func ParseDraft(reply string) (Draft, bool) {
	if _, answer, found := strings.Cut(reply, "</think>"); found && !strings.HasPrefix(reply, "{") {
		reply = answer
	}
	reply = strings.TrimPrefix(strings.Trim(reply, "` \t\r\n"), "json")
	var draft Draft
	err := json.Unmarshal([]byte(reply), &draft)
	return draft, err == nil && draft.Story != nil && draft.Findings != nil && draft.Questions != nil &&
		draft.Concerns != nil
}
