package assess

import (
	"cmp"
	"slices"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/registry"
)

const incompleteDeed = "incomplete_deed"

// check is one rule. Its texts are the catalogue's id.title, id.why and id.action.
type check struct {
	id    string
	level Level
	// run returns nil if the rule does not fire.
	run func(*assessment) *hit
}

// hit is what a check found.
type hit struct {
	evidence []Evidence
	args     locale.Args
	// level, if set, replaces the check's usual one.
	level Level
	// variant, if set, picks the texts id.variant.title and so on, where the catalogue has them.
	variant string
	// note is added to the reason.
	note string
}

// checks are in the order that a tenant should hear of them. Among findings of one level, the first
// is the report's headline.
var checks = []check{
	{"closed_record", Stop, copyMarked("폐쇄", func(c registry.Copy) bool { return c.Closed })},
	{"auction_started", Stop, anyRight(registry.Auction)},
	{"public_sale", Stop, anyRight(registry.PublicSale)},
	{"trust", Stop, anyRight(registry.Trust)},
	{"owner_mismatch", Stop, (*assessment).ownerMismatch},
	{"insolvency", Stop, anyNotice(insolvencyWords)},
	{"lease_registration", Stop, anyRight(registry.LeaseRegistration)},
	{"seizure", Stop, anyRight(registry.Seizure)},
	{"provisional_seizure", Stop, anyRight(registry.ProvisionalSeizure)},
	{"injunction", Stop, anyRight(registry.Injunction)},
	{"provisional_registration", Stop, anyRight(registry.ProvisionalRegistration)},
	{"title_notice", Stop, anyNotice(titleNoticeWords)},
	{"pending_filing", Stop, copyMarked("신청사건 처리중", func(c registry.Copy) bool { return c.PendingFiling })},
	{"payout_shortfall", Stop, (*assessment).payoutShortfall},
	{"high_debt_ratio", Warn, (*assessment).highDebtRatio},
	{incompleteDeed, Stop, (*assessment).incompleteDeed},
	{"land_only", Warn, (*assessment).landOnly},
	{"non_residential", Warn, (*assessment).nonResidential},
	{"senior_jeonse_right", Warn, anyRight(registry.JeonseRight)},
	{"multi_tenant_building", Warn, (*assessment).multiTenantBuilding},
	{"deposit_over_purchase", Warn, (*assessment).depositOverPurchase},
	{"mortgage", Warn, (*assessment).mortgage},
	{"co_owned", Warn, (*assessment).coOwned},
	{"private_lender", Warn, anyMortgage(heldPrivately)},
	{"joint_collateral", Warn, anyMortgage(isJoint)},
	{"share_mortgage", Warn, anyMortgage(func(b burden) bool { return b.OnShare })},
	{"repurchase", Warn, anyRight(registry.Repurchase)},
	{"land_use_right", Warn, anyRight(registry.SurfaceRight)},
	{"disposal_ban", Warn, anyNotice(disposalBanWords)},
	{"other_right", Warn, (*assessment).otherRight},
	{"no_land_right", Warn, (*assessment).noLandRight},
	{"land_separate_entry", Warn, (*assessment).landSeparateEntry},
	{"past_distress", Warn, (*assessment).pastDistress},
	{"recent_transfer", Warn, (*assessment).recentTransfer},
	{"frequent_transfers", Warn, (*assessment).frequentTransfers},
	{"price_over_purchase", Warn, (*assessment).priceOverPurchase},
	{"corporate_owner", Warn, (*assessment).corporateOwner},
	{"small_deposit_lost", Warn, (*assessment).smallDepositLost},
	{"guarantee_ineligible", Warn, (*assessment).guaranteeIneligible},
	{"history_hidden", Warn, copyMarked("현재 유효사항", func(c registry.Copy) bool { return c.CurrentOnly })},
	{"stale_deed", Warn, (*assessment).staleDeed},
	{"registered_rental", Info, anyNotice(rentalWords)},
}

func (a *assessment) findings() []Finding {
	findings := []Finding{}
	for _, c := range checks {
		h := c.run(a)
		if h == nil {
			continue
		}
		text := func(part string) string {
			if key := c.id + "." + h.variant + "." + part; messages.Has(key) {
				return a.say(key, h.args)
			}
			return a.say(c.id+"."+part, h.args)
		}
		findings = append(findings, Finding{
			ID: c.id, Level: cmp.Or(h.level, c.level), Title: text("title"), Why: sentences(text("why"), h.note),
			Action:   text("action"),
			Evidence: append([]Evidence{}, h.evidence...),
		})
	}
	slices.SortStableFunc(findings, func(x, y Finding) int { return gravestFirst(x.Level, y.Level) })
	return findings
}

func gravestFirst(x, y Level) int {
	order := []Level{Stop, Warn, Info}
	return slices.Index(order, x) - slices.Index(order, y)
}

// cited is a hit on the given evidence, or nil if there is none.
func cited(evidence []Evidence) *hit {
	if len(evidence) == 0 {
		return nil
	}
	return &hit{evidence: evidence}
}
