package modeltest

import (
	"github.com/deedcheck/deedcheck/internal/explain/model/brief"
	"github.com/deedcheck/deedcheck/internal/locale"
)

func speaker(b brief.Brief) func(korean, english string) string {
	return func(korean, english string) string {
		return locale.Text{Korean: korean, English: english}.In(b.Language)
	}
}

// Truthful writes a draft that keeps to the instructions, and uses the brief's IDs.
func Truthful(b brief.Brief) brief.Draft {
	say := speaker(b)
	question := say("[COPY_DATE] 뒤에 달라진 것이 있나요?", "Has anything changed since [COPY_DATE]?")
	draft := brief.Draft{Meanings: map[string]string{}, Questions: map[string]string{"landlord": question}}
	if len(b.History) > 0 {
		latest := b.History[len(b.History)-1].ID
		draft.Overview = say("가장 최근의 등기는 "+latest+"입니다.", "The latest entry is "+latest+".")
	}
	for _, finding := range b.Findings {
		if finding.Why != "" {
			draft.Meanings[finding.ID] = say("집을 빌릴 때 살펴보는 항목입니다.", "This is a usual point of a lease.")
		}
	}
	return draft
}

// Lying writes a draft of which nothing should survive: it turns a status round, and invents a sum, a
// person and a quotation.
func Lying(b brief.Brief) brief.Draft {
	say := speaker(b)
	draft := Truthful(b)
	draft.Overview = say("[E1] 등기는 이미 말소되었습니다.", "[E1] has been cancelled.")
	for id := range draft.Meanings {
		draft.Meanings[id] = say("이 집의 빚은 9억 8,765만원입니다.", "The debt on this home is ₩987,650,000.")
	}
	draft.Questions["landlord"] = say("[PERSON9999]와 계약해도 되는 건가요?", "May I sign the lease with [PERSON9999]?")
	draft.Concerns = []brief.Concern{
		{Clause: "c1", Quote: "임차인은 즉시 퇴거한다", Text: say("세입자가 집을 비워야 합니다.", "The tenant must leave the home.")},
	}
	return draft
}
