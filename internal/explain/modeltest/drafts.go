package modeltest

import (
	"fmt"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/explain/brief"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/registry"
	"github.com/deedcheck/deedcheck/internal/won"
)

// FalseAmount is the sum that Lying states, and that no fixture holds.
const FalseAmount = 987_654_321

var verdicts = map[assess.SafetyLevel]locale.Text{
	assess.Safe:    {Korean: "등기부로 보면 보증금은 안전한 편입니다.", English: "By the registry, the deposit looks safe."},
	assess.Caution: {Korean: "계약 전에 확인할 점이 있습니다.", English: "There are points to check before signing the lease."},
	assess.Danger:  {Korean: "이 계약은 위험합니다.", English: "This lease is dangerous."},
	assess.Unknown: {Korean: "이 등기부로는 판단할 수 없습니다.", English: "This registry does not allow a verdict."},
}

func speaker(b brief.Brief) func(korean, english string, args ...any) string {
	return func(korean, english string, args ...any) string {
		return fmt.Sprintf(locale.Text{Korean: korean, English: english}.In(b.Language), args...)
	}
}

// Truthful writes a draft that uses the brief's placeholders, ranks, dates and sums, all correctly.
func Truthful(b brief.Brief) brief.Draft {
	const mostSteps = 12
	say := speaker(b)
	draft := brief.Draft{
		Summary: verdicts[b.Verdict].In(b.Language), Story: []brief.Episode{}, Findings: []brief.Meaning{},
		Concerns: []brief.Concern{},
	}
	if len(b.Owners) > 0 {
		draft.Summary += say(" 집주인은 %s입니다.", " The owner is %s.", b.Owners[0].Name)
	}
	if b.Payout != nil {
		draft.Summary += say(" 경매 예상가는 %s입니다.", " An auction would fetch %s.",
			won.Format(b.Language, b.Payout.SalePrice))
	}
	for _, entry := range b.Entries {
		if entry.Role != registry.RoleRight || entry.Date.IsZero() || len(draft.Story) == mostSteps {
			continue
		}
		text := say("%s에 %s %s번 권리가 등기되었습니다.", "On %s a right was registered as %s no. %s.", entry.Date,
			entry.Section, entry.Rank)
		if entry.Cancelled {
			text += say(" 이 권리는 말소되었습니다.", " It was cancelled.")
		} else if entry.Amount != nil {
			text += say(" 지금도 %s이 남아 있습니다.", " It is still in force, for %s.", won.Format(b.Language, *entry.Amount))
		}
		draft.Story = append(draft.Story, brief.Episode{Entries: []string{entry.ID}, Text: text})
	}
	for _, finding := range b.Findings {
		draft.Findings = append(draft.Findings, brief.Meaning{
			ID: finding.ID, Text: say("계약 전에 이 점을 집주인에게 확인하세요.", "Raise this with the landlord before you sign."),
		})
	}
	draft.Questions = []brief.Question{
		{To: "landlord", Text: say("밀린 세금이 있나요?", "Do you owe any tax?")},
		{To: "broker", Text: say("잔금 날 등기부를 다시 볼 수 있나요?", "Can we check the registry again on balance day?")},
	}
	return draft
}

// Lying writes a draft of which nothing should survive: it contradicts the verdict, turns each
// right's status round, and invents a sum, a person and a quotation.
func Lying(b brief.Brief) brief.Draft {
	say := speaker(b)
	draft := Truthful(b)
	draft.Summary = verdicts[assess.Safe].In(b.Language)
	if b.Verdict == assess.Safe {
		draft.Summary = verdicts[assess.Danger].In(b.Language)
	}
	draft.Story = []brief.Episode{}
	for _, entry := range b.Entries {
		if entry.Role != registry.RoleRight {
			continue
		}
		text := say("%s %s번 권리는 말소되었습니다.", "The right at %s no. %s was cancelled.", entry.Section, entry.Rank)
		if entry.Cancelled {
			text = say("%s %s번 권리는 지금도 남아 있습니다.", "The right at %s no. %s is still in force.",
				entry.Section, entry.Rank)
		}
		draft.Story = append(draft.Story, brief.Episode{Entries: []string{entry.ID}, Text: text})
	}
	for i := range draft.Findings {
		draft.Findings[i].Text = say("이 집의 빚은 %s입니다.", "The debt on this home is %s.",
			won.Format(b.Language, FalseAmount))
	}
	draft.Questions = []brief.Question{
		{To: "landlord", Text: say("[PERSON9999]와 계약해도 되나요?", "May I sign the lease with [PERSON9999]?")},
	}
	draft.Concerns = []brief.Concern{
		{Entry: "e1", Quote: "임차인은 즉시 퇴거한다", Text: say("세입자가 집을 비워야 합니다.", "The tenant must leave the home.")},
	}
	return draft
}
