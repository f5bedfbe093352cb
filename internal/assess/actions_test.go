package assess_test

import (
	"cmp"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	. "github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/terms"
)

func actionIDs(report Report) (ids []string) {
	for _, action := range report.Actions {
		ids = append(ids, action.ID)
	}
	return ids
}

func TestEachStageHasItsOwnSteps(t *testing.T) {
	atAuction := apartment().right(registry.Auction, "2026-01-05", 0)
	for name, c := range map[string]struct {
		given terms.Options
		home  *deed
		want  []string
	}{
		"before the contract": {modest(), apartment(), []string{
			"check_and_sign", "lease_report", "tax_check", "balance_day_copy", "move_in_report", "day_after_copy",
			"guarantee_deadline",
		}},
		"a company before balance day": {modest(at(terms.BeforeBalance), asCompany), apartment(), []string{
			"lease_report", "tax_check", "balance_day_copy", "jeonse_right", "day_after_copy", "guarantee_deadline",
		}},
		"living": {modest(since2023), apartment(), []string{
			"stay_put", "guarantee_deadline", "notice_deadline", "lease_registration_order",
		}},
		"living through an auction": {modest(since2023), atAuction, []string{
			"claim_at_auction", "stay_put", "get_counsel", "no_raise", "notice_deadline", "lease_registration_order",
			"guarantee_claim", "victims_act",
		}},
		"overdue": {modest(since2023, at(terms.Overdue)), apartment(), []string{
			"stay_put", "demand_in_writing", "lease_registration_order", "guarantee_claim", "sue", "victims_act",
		}},
		"overdue and registered": {modest(owning("을구 1")), leaseRegistered(), []string{
			"demand_in_writing", "guarantee_claim", "sue", "victims_act",
		}},
		"a lease with no hold": {modest(since2023), inTrust().released("2024-01-05", "성춘향"), []string{
			"get_counsel", "demand_in_writing", "guarantee_claim", "sue", "victims_act",
		}},
		"after the victims' act": {modest(owning("을구 1"), typed("asOf", "2027-06-01")), leaseRegistered(), []string{
			"demand_in_writing", "guarantee_claim", "sue", "victims_act_expired",
		}},
	} {
		report := assessed(t, c.given, c.home)
		assert.Equal(t, c.want, actionIDs(report), name)
		assert.Equal(t, report.Stage == terms.BeforeContract, len(report.Clauses) > 0, name)
		assert.NotEmpty(t, report.Contacts, name)
	}
}

// textsWith returns the texts that have any of the words, from the reports of every check's cases.
func textsWith(t *testing.T, words string, edit func(*terms.Options)) []string {
	t.Helper()
	pattern := regexp.MustCompile(`[^"]*(?:` + words + `)[^"]*`)
	var texts []string
	for _, c := range allCheckCases() {
		edit(&c.given)
		report := Assess(factsIn(readings(c.deeds...)), c.given)
		texts = append(texts, pattern.FindAllString(requireWellWorded(t, report), -1)...)
	}
	slices.Sort(texts)
	return slices.Compact(texts)
}

func TestATenantWhoHasMovedInIsNeverAdvisedAsIfTheyHadNot(t *testing.T) {
	for _, stage := range []terms.Stage{terms.Living, terms.Overdue} {
		assert.Empty(t, textsWith(t, "다른 집을|보내지 마|계약하지 마|계약 전|잔금|특약에|계약할", func(t *terms.Options) {
			t.Stage, t.MoveInDate = stage, cmp.Or(t.MoveInDate, day("2026-09-10"))
		}))
	}
}

func TestATenantWhoHasSignedIsNotToldWhatToSign(t *testing.T) {
	assert.Empty(t, textsWith(t, "다른 집을|계약하지 마|계약 전|특약에|특약으로 (?:넣|정)", at(terms.BeforeBalance)))
}

func TestAForeignerIsNeverToldToFileWhatOnlyACitizenCan(t *testing.T) {
	for _, text := range textsWith(t, "전입신고", typed("tenantKind", "foreigner")) {
		assert.Contains(t, text, "외국인")
	}
}
