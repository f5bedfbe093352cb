package brief

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// Draft is what a model answers with. Nothing in it is trusted, and an empty passage says nothing.
type Draft struct {
	Overview string `json:"overview"`
	// Meanings are by the finding's ID.
	Meanings map[string]string `json:"meanings"`
	// Questions are by whom they are for: "landlord" or "broker".
	Questions map[string]string `json:"questions"`
	Concerns  []Concern         `json:"concerns"`
}

// Concern is a worry about the words Quote in the clause with this ID.
type Concern struct {
	Clause string `json:"clause"`
	Quote  string `json:"quote"`
	Text   string `json:"text"`
}

// schema has a key for each passage that this brief calls for. Given a list to fill, a small model never ends it.
func (b Brief) schema() map[string]any {
	draft := map[string]any{"questions": texts("landlord", "broker")}
	if b.Stage.MovedIn() {
		draft["questions"] = texts("landlord")
	}
	if len(b.History) > 0 {
		draft["overview"] = text
	}
	var asked []string
	for _, finding := range b.Findings {
		if finding.Why != "" {
			asked = append(asked, finding.ID)
		}
	}
	if len(asked) > 0 {
		draft["meanings"] = texts(asked...)
	}
	if len(b.Clauses) > 0 {
		draft["concerns"] = map[string]any{"type": "array", "items": texts("clause", "quote", "text")}
	}
	return object(draft)
}

var text = map[string]any{"type": "string"}

func texts(names ...string) map[string]any {
	properties := map[string]any{}
	for _, name := range names {
		properties[name] = text
	}
	return object(properties)
}

// object keeps to the strict subset of JSON Schema: every field required, and no others.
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
	return draft, err == nil && draft.Questions != nil
}
