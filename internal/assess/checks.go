package assess

import (
	"cmp"
	"slices"

	"github.com/deedcheck/deedcheck/internal/assess/pick"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
)

const incompleteDeed = "incomplete_deed"

// check is one rule. Its texts are the catalogue's id.title, id.why and id.action.
type check struct {
	id     string
	level  Level
	topic  topic
	brings sequel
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

// sequel is a set of things that a finding brings with it.
type sequel uint

const (
	// These are clauses of the lease.
	noNewCharge sequel = 1 << iota
	noHiddenDebts
	refundIfRefused
	clearEntries
	trusteeConsents
	noticeOfSale
	ownersSign
	registerJeonse
	refundIfNoLoan
	// recoverySteps are the actions of a tenant whose deposit may not be returned.
	recoverySteps
	// brokersNotice is a warning above a broker's draft that the documents cannot be relied on.
	brokersNotice
)

// LimitsTheDocuments reports whether the finding keeps the documents from being relied on.
func (f Finding) LimitsTheDocuments() bool {
	return slices.ContainsFunc(checks, func(c check) bool { return c.id == f.ID && c.brings&brokersNotice != 0 })
}

// bringing returns the hits that bring something with them.
func (j judgement) bringing(s sequel) []hit {
	return pick.Where(j.hits, func(h hit) bool { return h.check.brings&s != 0 })
}

// hit is what a check found.
type hit struct {
	check    *check
	evidence []property.Evidence
	args     locale.Args
	figures  Figures
	// level, if set, replaces the check's usual one.
	level Level
	// variant, if set, picks the texts id.variant.title and so on, where the catalogue has them.
	variant string
	// note is added to the reason.
	note string
	// onWord marks one whose figures rest on the landlord's total of the other deposits.
	onWord bool
}

// checks are in the order that a tenant should hear of them. Among findings of one level, the first
// is the report's headline.
var checks = []check{
	{"closed_record", Stop, anyStage, brokersNotice,
		copyMarked(registry.ClosedPrinted, "폐쇄", func(c registry.Copy) bool { return c.Closed })},
	{"lease_extinguished", Stop, anyStage, recoverySteps, (*assessment).leaseExtinguished},
	{"lease_without_authority", Stop, anyStage, recoverySteps, (*assessment).leaseWithoutAuthority},
	{"moved_out", Stop, anyStage, recoverySteps, (*assessment).movedOut},
	{"auction_started", Stop, aboutASale, clearEntries | recoverySteps, anyRight(registry.Auction)},
	{"public_sale", Stop, aboutASale, clearEntries | recoverySteps, anyRight(registry.PublicSale)},
	{"trust", Stop, aboutAuthority, trusteeConsents, (*assessment).heldInTrust},
	{"owner_mismatch", Stop, aboutAuthority, ownersSign, (*assessment).ownerMismatch},
	{"contract_address_mismatch", Stop, anyStage, 0, withContract((*assessment).contractAddressMismatch)},
	{"harmful_clause", Stop, anyStage, 0, withContract((*assessment).harmfulClause)},
	{"third_party_account", Stop, anyStage, 0, withContract((*assessment).thirdPartyAccount)},
	{"insolvency", Stop, aboutAuthority, recoverySteps, anyNotice(property.InsolvencyWords)},
	{"other_tenant", Stop, aboutTenants, noHiddenDebts, (*assessment).otherTenant},
	{"lease_registration", Stop, aboutAnEntry, clearEntries, anyRight(registry.LeaseRegistration)},
	{"seizure", Stop, aboutAnEntry, clearEntries | recoverySteps, anyRight(registry.Seizure)},
	{"provisional_seizure", Stop, aboutAnEntry, clearEntries, (*assessment).provisionalSeizure},
	{"injunction", Stop, aboutAnEntry, clearEntries, anyRight(registry.Injunction)},
	{"provisional_registration", Stop, aboutAnEntry, clearEntries, anyRight(registry.ProvisionalRegistration)},
	{"title_notice", Stop, aboutAuthority, 0, anyNotice(property.TitleNoticeWords)},
	{"landlord_in_default", Stop, aboutAnEntry, clearEntries, (*assessment).landlordInDefault},
	{"pending_filing", Stop, anyStage, brokersNotice,
		copyMarked(registry.PendingPrinted, "신청사건 처리중", func(c registry.Copy) bool { return c.PendingFiling })},
	{"owner_name_unclear", Warn, anyStage, 0, (*assessment).ownerNameUnclear},
	{"contract_sums_differ", Warn, anyStage, 0, withContract((*assessment).contractSumsDiffer)},
	{"implausible_terms", Warn, anyStage, 0, (*assessment).implausibleTerms},
	{"seller_as_tenant", Warn, anyStage, 0, (*assessment).sellerAsTenant},
	{"deposit_overdue", Warn, anyStage, recoverySteps, (*assessment).depositOverdue},
	{"payout_shortfall", Stop, aboutMoney, refundIfRefused, (*assessment).payoutShortfall},
	{"high_debt_ratio", Warn, aboutMoney, refundIfRefused, (*assessment).highDebtRatio},
	{incompleteDeed, Stop, anyStage, 0, (*assessment).incompleteDeed},
	{"land_only", Warn, anyStage, brokersNotice, (*assessment).landOnly},
	{"sold_at_auction", Warn, anyStage, 0, (*assessment).soldAtAuction},
	{"company_tenant", Warn, anyStage, registerJeonse, (*assessment).companyTenant},
	{"no_fixed_date", Warn, anyStage, 0, (*assessment).noFixedDate},
	{"illegal_building", Warn, anyStage, refundIfRefused, (*assessment).illegalBuilding},
	{"ledger_mismatch", Warn, anyStage, brokersNotice, (*assessment).ledgerMismatch},
	{"price_inflated", Warn, anyStage, refundIfRefused, (*assessment).priceInflated},
	{"unsafe_at_low", Warn, aboutMoney, refundIfRefused, (*assessment).unsafeAtLow},
	{"sold_for_the_deposit", Warn, anyStage, recoverySteps, (*assessment).soldForTheDeposit},
	{"past_unpaid_deposit", Warn, aboutLandlord, refundIfRefused, (*assessment).pastUnpaidDeposit},
	{"unregistered_buyer", Warn, aboutAuthority, noticeOfSale | ownersSign, (*assessment).unregisteredBuyer},
	{"minor_owner", Warn, aboutAuthority, ownersSign, (*assessment).minorOwner},
	{"signed_by_agent", Warn, anyStage, ownersSign, (*assessment).signedByAgent},
	{"tax_arrears", Warn, aboutLandlord, noHiddenDebts, (*assessment).taxArrears},
	{"non_residential", Warn, anyStage, refundIfRefused, (*assessment).nonResidential},
	{"senior_jeonse_right", Warn, aboutAnEntry, clearEntries, anyRight(registry.JeonseRight)},
	{"multi_tenant_building", Warn, aboutTenants, noHiddenDebts, (*assessment).multiTenantBuilding},
	{"deposit_over_purchase", Warn, aboutLandlord, noticeOfSale, (*assessment).depositOverPurchase},
	{"mortgage", Warn, aboutAnEntry, noNewCharge | clearEntries, (*assessment).mortgage},
	{"co_owned", Warn, aboutAuthority, ownersSign, (*assessment).coOwned},
	{"private_lender", Warn, aboutAnEntry, clearEntries, anyMortgage(property.HeldPrivately)},
	{"joint_collateral", Warn, anyStage, 0, (*assessment).jointCollateral},
	{"share_mortgage", Warn, aboutAnEntry, clearEntries,
		anyMortgage(func(b property.Burden) bool { return b.OnShare })},
	{"repurchase", Warn, aboutAnEntry, clearEntries, anyRight(registry.Repurchase)},
	{"land_use_right", Warn, aboutAnEntry, clearEntries, (*assessment).landUseRight},
	{"disposal_ban", Warn, anyStage, 0, (*assessment).disposalBan},
	{"other_right", Warn, anyStage, 0, (*assessment).otherRight},
	{"no_land_right", Warn, anyStage, 0, (*assessment).noLandRight},
	{"land_separate_entry", Warn, anyStage, 0, (*assessment).landSeparateEntry},
	{"past_distress", Warn, aboutLandlord, refundIfRefused, (*assessment).pastDistress},
	{"recent_cancellation", Warn, anyStage, 0, (*assessment).recentCancellation},
	{"recent_transfer", Warn, aboutLandlord, noticeOfSale, (*assessment).recentTransfer},
	{"frequent_transfers", Warn, aboutLandlord, noticeOfSale, (*assessment).frequentTransfers},
	{"price_over_purchase", Warn, anyStage, 0, (*assessment).priceOverPurchase},
	{"price_unsupported", Warn, anyStage, refundIfRefused, (*assessment).unsupportedPrice},
	{"corporate_owner", Warn, anyStage, noHiddenDebts, (*assessment).corporateOwner},
	{"small_deposit_lost", Warn, aboutMoney, 0, (*assessment).smallDepositLost},
	{"guarantee_ineligible", Warn, anyStage, refundIfRefused, (*assessment).guaranteeIneligible},
	{"missing_clause", Warn, anyStage, 0, withContract((*assessment).missingClause)},
	{"contract_unclear", Warn, anyStage, 0, withContract((*assessment).contractUnclear)},
	{"ledger_unclear", Warn, anyStage, brokersNotice, (*assessment).ledgerUnclear},
	{"unread_paper", Warn, anyStage, 0, (*assessment).unreadPaper},
	{"history_hidden", Warn, anyStage, 0,
		copyMarked(registry.CurrentOnlyPrinted, "현재 유효사항", func(c registry.Copy) bool { return c.CurrentOnly })},
	{"stale_deed", Warn, anyStage, brokersNotice, (*assessment).staleDeed},
	{"owner_changed", Info, anyStage, 0, (*assessment).ownerChanged},
	{"late_protection", Info, anyStage, 0, (*assessment).lateProtection},
	{"foreign_tenant", Info, anyStage, 0, (*assessment).foreignTenant},
	{"registered_rental", Info, anyStage, refundIfRefused, (*assessment).registeredRental},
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
	slices.SortStableFunc(hits, func(x, y hit) int { return GravestFirst(x.level, y.level) })
	return hits
}

// GravestFirst orders levels for sorting.
func GravestFirst(x, y Level) int {
	order := []Level{Stop, Warn, Info}
	return slices.Index(order, x) - slices.Index(order, y)
}

// cited is a hit on the given evidence, or nil if there is none.
func cited(evidence []property.Evidence) *hit {
	if len(evidence) == 0 {
		return nil
	}
	return &hit{evidence: evidence}
}

// onTheHome is a hit that comes from the options and not from any entry, or nil if it does not apply.
func (a *assessment) onTheHome(applies bool, args locale.Args) *hit {
	if !applies {
		return nil
	}
	return &hit{evidence: []property.Evidence{a.Main.CiteTitle(nil)}, args: args}
}
