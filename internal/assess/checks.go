package assess

import (
	"cmp"
	"slices"

	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
)

const incompleteDeed = "incomplete_deed"

// check is one rule. Its texts are the catalogue's id.title, id.why and id.action.
type check struct {
	id    string
	level Level
	topic topic
	// run returns nil if the rule does not fire.
	run func(*assessment) *hit
}

// topic picks a finding's advice once the contract is signed, when its own would come too late.
type topic string

const (
	// anyStage is for a check whose own advice always holds.
	anyStage       topic = ""
	aboutASale     topic = "sale"
	aboutAnEntry   topic = "entry"
	aboutAuthority topic = "authority"
	aboutMoney     topic = "money"
	aboutLandlord  topic = "landlord"
	aboutTenants   topic = "tenants"
)

// hit is what a check found.
type hit struct {
	check    *check
	evidence []Evidence
	args     locale.Args
	figures  Figures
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
	{"closed_record", Stop, anyStage, copyMarked("폐쇄", func(c registry.Copy) bool { return c.Closed })},
	{"lease_extinguished", Stop, anyStage, (*assessment).leaseExtinguished},
	{"lease_without_authority", Stop, anyStage, (*assessment).leaseWithoutAuthority},
	{"auction_started", Stop, aboutASale, anyRight(registry.Auction)},
	{"public_sale", Stop, aboutASale, anyRight(registry.PublicSale)},
	{"trust", Stop, aboutAuthority, (*assessment).heldInTrust},
	{"owner_mismatch", Stop, aboutAuthority, (*assessment).ownerMismatch},
	{"insolvency", Stop, aboutAuthority, anyNotice(insolvencyWords)},
	{"other_tenant", Stop, aboutTenants, (*assessment).otherTenant},
	{"lease_registration", Stop, aboutAnEntry, anyRight(registry.LeaseRegistration)},
	{"seizure", Stop, aboutAnEntry, anyRight(registry.Seizure)},
	{"provisional_seizure", Stop, aboutAnEntry, anyRight(registry.ProvisionalSeizure)},
	{"injunction", Stop, aboutAnEntry, anyRight(registry.Injunction)},
	{"provisional_registration", Stop, aboutAnEntry, anyRight(registry.ProvisionalRegistration)},
	{"title_notice", Stop, aboutAuthority, anyNotice(titleNoticeWords)},
	{"pending_filing", Stop, anyStage, copyMarked("신청사건 처리중", func(c registry.Copy) bool { return c.PendingFiling })},
	{"owner_name_unclear", Warn, anyStage, (*assessment).ownerNameUnclear},
	{"implausible_terms", Warn, anyStage, (*assessment).implausibleTerms},
	{"deposit_overdue", Warn, anyStage, (*assessment).depositOverdue},
	{"payout_shortfall", Stop, aboutMoney, (*assessment).payoutShortfall},
	{"high_debt_ratio", Warn, aboutMoney, (*assessment).highDebtRatio},
	{incompleteDeed, Stop, anyStage, (*assessment).incompleteDeed},
	{"land_only", Warn, anyStage, (*assessment).landOnly},
	{"sold_at_auction", Warn, anyStage, (*assessment).soldAtAuction},
	{"company_tenant", Warn, anyStage, (*assessment).companyTenant},
	{"no_fixed_date", Warn, anyStage, (*assessment).noFixedDate},
	{"illegal_building", Warn, anyStage, (*assessment).illegalBuilding},
	{"ledger_mismatch", Warn, anyStage, (*assessment).ledgerMismatch},
	{"price_inflated", Warn, anyStage, (*assessment).priceInflated},
	{"unsafe_at_low", Warn, aboutMoney, (*assessment).unsafeAtLow},
	{"sold_for_the_deposit", Warn, anyStage, (*assessment).soldForTheDeposit},
	{"past_unpaid_deposit", Warn, aboutLandlord, (*assessment).pastUnpaidDeposit},
	{"unregistered_buyer", Warn, aboutAuthority, (*assessment).unregisteredBuyer},
	{"minor_owner", Warn, aboutAuthority, (*assessment).minorOwner},
	{"signed_by_agent", Warn, anyStage, (*assessment).signedByAgent},
	{"tax_arrears", Warn, aboutLandlord, (*assessment).taxArrears},
	{"non_residential", Warn, anyStage, (*assessment).nonResidential},
	{"senior_jeonse_right", Warn, aboutAnEntry, anyRight(registry.JeonseRight)},
	{"multi_tenant_building", Warn, aboutTenants, (*assessment).multiTenantBuilding},
	{"deposit_over_purchase", Warn, aboutLandlord, (*assessment).depositOverPurchase},
	{"mortgage", Warn, aboutAnEntry, (*assessment).mortgage},
	{"co_owned", Warn, aboutAuthority, (*assessment).coOwned},
	{"private_lender", Warn, aboutAnEntry, anyMortgage(heldPrivately)},
	{"joint_collateral", Warn, anyStage, (*assessment).jointCollateral},
	{"share_mortgage", Warn, aboutAnEntry, anyMortgage(func(b burden) bool { return b.OnShare })},
	{"repurchase", Warn, aboutAnEntry, anyRight(registry.Repurchase)},
	{"land_use_right", Warn, aboutAnEntry, anyRight(registry.SurfaceRight)},
	{"disposal_ban", Warn, anyStage, anyNotice(disposalBanWords)},
	{"other_right", Warn, anyStage, (*assessment).otherRight},
	{"no_land_right", Warn, anyStage, (*assessment).noLandRight},
	{"land_separate_entry", Warn, anyStage, (*assessment).landSeparateEntry},
	{"past_distress", Warn, aboutLandlord, (*assessment).pastDistress},
	{"recent_cancellation", Warn, anyStage, (*assessment).recentCancellation},
	{"recent_transfer", Warn, aboutLandlord, (*assessment).recentTransfer},
	{"frequent_transfers", Warn, aboutLandlord, (*assessment).frequentTransfers},
	{"price_over_purchase", Warn, anyStage, (*assessment).priceOverPurchase},
	{"price_unsupported", Warn, anyStage, (*assessment).unsupportedPrice},
	{"corporate_owner", Warn, anyStage, (*assessment).corporateOwner},
	{"small_deposit_lost", Warn, aboutMoney, (*assessment).smallDepositLost},
	{"guarantee_ineligible", Warn, anyStage, (*assessment).guaranteeIneligible},
	{"ledger_unclear", Warn, anyStage, (*assessment).ledgerUnclear},
	{"history_hidden", Warn, anyStage, copyMarked("현재 유효사항", func(c registry.Copy) bool { return c.CurrentOnly })},
	{"stale_deed", Warn, anyStage, (*assessment).staleDeed},
	{"owner_changed", Info, anyStage, (*assessment).ownerChanged},
	{"late_protection", Info, anyStage, (*assessment).lateProtection},
	{"foreign_tenant", Info, anyStage, (*assessment).foreignTenant},
	{"registered_rental", Info, anyStage, anyNotice(rentalWords)},
}

// FindingIDs lists those of all the checks.
func FindingIDs() (ids []string) {
	for _, c := range checks {
		ids = append(ids, c.id)
	}
	return ids
}

// runChecks returns the hits, gravest first.
func (a *assessment) runChecks() (hits []hit) {
	for i, c := range checks {
		if h := c.run(a); h != nil {
			h.check, h.level = &checks[i], cmp.Or(h.level, c.level)
			hits = append(hits, *h)
		}
	}
	slices.SortStableFunc(hits, func(x, y hit) int { return gravestFirst(x.level, y.level) })
	return hits
}

func (a *assessment) findings(hits []hit) []Finding {
	findings := []Finding{}
	for _, h := range hits {
		findings = append(findings, Finding{
			ID: h.check.id, Level: h.level, Title: a.say(h.key("title"), h.args),
			Why: sentences(a.say(h.key("why"), h.args), h.note), Action: a.advice(h),
			Figures: h.figures, Evidence: append([]Evidence{}, h.evidence...),
		})
	}
	return findings
}

// key returns the catalogue's key for a part of a hit's text.
func (h hit) key(part string) string {
	if key := h.check.id + "." + h.variant + "." + part; messages.Has(key) {
		return key
	}
	return h.check.id + "." + part
}

// advice returns a finding's own until the contract is signed. After that it is the finding's for the stage,
// as id.balance or id.living, if it has one, and otherwise its topic's.
func (a *assessment) advice(h hit) string {
	stage := "balance"
	if a.stage.MovedIn() {
		stage = "living"
	}
	switch key := h.key("action"); {
	case a.stage == terms.BeforeContract && !messages.Has(key):
		return a.depositAdvice()
	case a.stage == terms.BeforeContract:
		return a.say(key, h.args)
	case messages.Has(h.key(stage)):
		return a.say(h.key(stage), h.args)
	case h.check.topic == anyStage:
		return a.say(key, h.args)
	case h.level == Info:
		return a.say("advice.nothing_now", nil)
	}
	return a.say("advice."+string(h.check.topic)+"."+stage, nil)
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

// onTheHome is a hit that comes from the terms and not from any entry, or nil if it does not apply.
func (a *assessment) onTheHome(applies bool, args locale.Args) *hit {
	if !applies {
		return nil
	}
	return &hit{evidence: []Evidence{a.home.citeTitle(nil)}, args: args}
}
