package assess

import (
	"cmp"
	"slices"

	"github.com/deedcheck/deedcheck/internal/assess/auction"
	"github.com/deedcheck/deedcheck/internal/assess/pick"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/assess/use"
	"github.com/deedcheck/deedcheck/internal/assess/wording"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// need is what a warning asks of the tenant. Its text is the catalogue's need.id.
type need string

// Terms are needs that a deal can be made on. Any other is a question, to be answered before money moves.
const (
	keepPromise    need = "keep_promise"
	takeGuarantee  need = "guarantee"
	lowerDeposit   need = "lower_deposit"
	registerInTime need = "register_in_time"
	strikeEntries  need = "strike_entries"
	ownersAgree    need = "owners_sign"
	payTaxes       need = "pay_taxes"
	confirmTenants need = "confirm_tenants"
	tenantLeaves   need = "tenant_leaves"
	jeonseRight    need = "jeonse_right"
	amendContract  need = "amend_contract"
	fixedDate      need = "fixed_date"

	askGuarantor  need = "ask_guarantor"
	officialPrice need = "official_price"
	freshCopy     need = "fresh_copy"
	otherTenants  need = "other_tenants"
	landRegistry  need = "land_registry"
	wasOwner      need = "was_owner"
	hasLeft       need = "has_left"
	checkAnswers  need = "check_answers"
	enterDeposit  need = "deposit"

	// forTheMoney stands for whichever need protects the deposit in this home: see moneyNeed.
	forTheMoney need = "money"
)

func (n need) isTerm() bool {
	return slices.Contains([]need{
		keepPromise, takeGuarantee, lowerDeposit, registerInTime, strikeEntries, ownersAgree, payTaxes, confirmTenants,
		tenantLeaves, jeonseRight, fixedDate, amendContract,
	}, n)
}

// turn puts the questions first, and last among them the one that another may make needless.
func (n need) turn() int {
	switch {
	case n.isTerm():
		return 2
	case n == askGuarantor:
		return 1
	}
	return 0
}

// stillOpenAfterMovingIn reports whether the answer could change what a tenant who is in should do.
func (n need) stillOpenAfterMovingIn() bool {
	return slices.Contains([]need{officialPrice, freshCopy, otherTenants, landRegistry, checkAnswers, enterDeposit}, n)
}

// needOf is by a finding's ID. One that is not here asks what its own advice says.
var needOf = map[string]need{
	"payout_shortfall": forTheMoney, "high_debt_ratio": forTheMoney, "unsafe_at_low": forTheMoney,
	"small_deposit_lost": forTheMoney, "guarantee_ineligible": forTheMoney,
	"mortgage": forTheMoney, "joint_collateral": forTheMoney, "deposit_over_purchase": forTheMoney,
	"past_distress": forTheMoney, "past_unpaid_deposit": forTheMoney, "recent_transfer": forTheMoney,
	"frequent_transfers": forTheMoney, "corporate_owner": forTheMoney,

	"senior_jeonse_right": strikeEntries, "private_lender": strikeEntries, "share_mortgage": strikeEntries,
	"repurchase": strikeEntries, "land_use_right": strikeEntries,
	"co_owned": ownersAgree, "owner_mismatch": ownersAgree, "tax_arrears": payTaxes,
	"other_tenant": tenantLeaves, "company_tenant": jeonseRight, "no_fixed_date": fixedDate,
	"harmful_clause": amendContract, "missing_clause": amendContract,

	"price_unsupported": officialPrice, "multi_tenant_building": otherTenants, "land_separate_entry": landRegistry,
	"stale_deed": freshCopy, "history_hidden": freshCopy, incompleteDeed: freshCopy,
	"seller_as_tenant": wasOwner, "implausible_terms": checkAnswers,
}

// moneyNeed prefers what costs the tenant least.
func (v adviser) moneyNeed() need {
	switch {
	case v.level() == Danger:
		return lowerDeposit
	case v.short(), cmp.Or(v.atLow, v.assessment).coveredAsSmall():
		return registerInTime
	case !v.refused():
		return takeGuarantee
	case v.shownLimit() != nil:
		return lowerDeposit
	}
	return askGuarantor
}

// wanted is a need, and the hit that raised it if any did.
type wanted struct {
	need
	by *hit
}

// needs lists each once, the questions first.
func (v adviser) needs() (all []wanted) {
	add := func(applies bool, n need, by *hit) {
		if applies && !slices.ContainsFunc(all, func(w wanted) bool { return w.need == n }) {
			all = append(all, wanted{n, by})
		}
	}
	add(len(v.promised) > 0 && !v.Stage.MovedIn(), keepPromise, nil)
	add(v.mayHaveLeft(), hasLeft, nil)
	for i, h := range v.hits {
		n := cmp.Or(needOf[h.check.id], need(h.check.id))
		switch {
		case h.variant == "unread":
			n = need(h.check.id)
		case n == otherTenants && v.short():
			n = forTheMoney
		case n == otherTenants && !v.tenantsUnknown():
			n = confirmTenants
		case n == landRegistry && !v.LandUnseen(), n == officialPrice && v.price.support != byNothing,
			n == strikeEntries && len(v.oddEntries()) == 0:
			n = forTheMoney
		}
		if n == forTheMoney {
			n = v.moneyNeed()
		}
		add(h.level != Info, n, &v.hits[i])
	}
	add(v.LacksLand(), landRegistry, nil)
	add(v.Options.Deposit == nil, enterDeposit, nil)
	add(v.Options.Deposit != nil && v.deposit == nil && !v.surelyRepaid(), officialPrice, nil)
	// Small tenants who come later can be kept out by no term of the lease.
	add(v.deposit != nil && v.deposit.UpperBound && v.Priority != auction.Never && len(v.unknowns) == 0,
		v.moneyNeed(), nil)
	slices.SortStableFunc(all, func(x, y wanted) int { return x.turn() - y.turn() })
	return all
}

func (v adviser) conditions() []Item {
	outcome, items := v.outcome(), []Item{}
	for _, w := range v.needs() {
		switch {
		// The 공시가격 would give a deposit to ask for.
		case outcome == DoNotPay && (w.need != officialPrice || v.blocked()):
		case !v.Stage.MovedIn(), w.need == wasOwner, w.need == hasLeft,
			outcome == StayAlert && w.stillOpenAfterMovingIn():
			items = append(items, Item{ID: string(w.need), Text: v.sayNeed(w)})
		}
	}
	return items
}

func (v adviser) sayNeed(w wanted) string {
	key := "need." + string(w.need)
	switch {
	case !wording.Has(key):
		return v.advice(*w.by)
	case w.need == takeGuarantee && v.Stage != terms.BeforeContract:
		key += ".signed"
	case w.need == confirmTenants && v.Options.OtherTenants != nil:
		key += ".listed"
	case w.need == officialPrice && v.Use.Kind == use.Officetel:
		key += ".officetel"
	}
	var promises []string
	for _, b := range v.promised {
		promise := "need.keep_promise.strike"
		to, _ := v.PromisedCut(b)
		if to > 0 {
			promise = "need.keep_promise.cut"
		}
		promises = append(promises, v.Say(promise, locale.Args{"entry": v.FilingName(b.Filing), "sum": v.Won(to)}))
	}
	text := v.Say(key, locale.Args{"promises": v.List(promises), "entries": v.BurdenNames(v.oddEntries())})
	if w.need == confirmTenants {
		return locale.Sentences(text, v.sayAccounted())
	}
	return text
}

// oddEntries are those to have struck that are no ordinary loans.
func (a *situation) oddEntries() []property.Burden {
	return pick.Where(a.clearable(), func(b property.Burden) bool {
		return b.Kind != registry.Mortgage || b.OnShare || property.HeldPrivately(b)
	})
}

// promisedBurdens are the live ones that the landlord has promised to strike or cut.
func (a *situation) promisedBurdens() []property.Burden {
	return a.BurdensWhere(func(b property.Burden) bool {
		to, promised := a.PromisedCut(b)
		return promised && (to == 0 || b.Amount == nil || to < *b.Amount)
	})
}
