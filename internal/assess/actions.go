package assess

import (
	"slices"
	"strings"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess/auction"
	"github.com/deedcheck/deedcheck/internal/assess/pick"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/assess/wording"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/lease"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// todo is an action, and whether it applies. Its texts are the catalogue's do.id.title and do.id.
type todo struct {
	applies bool
	id      string
	// variant, if set, picks the texts do.id.variant.title and do.id.variant.
	variant string
	due     civil.Date
	// later keeps it out of the next steps.
	later bool
}

// todos lists what to do at the tenant's stage, in order.
func (v adviser) todos() []todo {
	var all []todo
	switch outcome := v.outcome(); {
	case v.Stage.MovedIn():
		all = v.afterMovingIn()
	case outcome == DoNotPay:
		all = v.insteadOfPaying()
	default:
		all = v.beforeMovingIn(outcome == FindOut)
	}
	return pick.Where(all, func(t todo) bool { return t.applies })
}

func (v adviser) actions() []Action {
	act := v.Law.VictimsAct
	args := locale.Args{
		"signedBy": v.Date(act.SignedBy), "expires": v.Date(act.Expires),
		"cap": v.Won(act.Cap), "raisedCap": v.Won(act.RaisedCap),
		"depositOver": v.Won(v.Law.LeaseReport.DepositOver), "rentOver": v.Won(v.Law.LeaseReport.RentOver),
	}
	actions := []Action{}
	for _, t := range v.todos() {
		key := strings.TrimSuffix("do."+t.id+"."+t.variant, ".")
		actions = append(actions, Action{ID: t.id, Title: v.Say(key+".title", nil), Text: v.Say(key, args), Due: t.due})
	}
	return actions
}

func (v adviser) insteadOfPaying() []todo {
	unsigned, onlyMoney := v.Stage == terms.BeforeContract, !v.blocked()
	return []todo{
		{applies: onlyMoney && len(slices.DeleteFunc(v.SeniorBurdens(property.MoneyKinds...), v.beyondAsking)) > 0,
			id: "ask_to_clear"},
		{applies: v.loweringHelps(), id: "ask_for_less"},
		{applies: unsigned, id: "look_elsewhere"},
		{applies: !unsigned, id: "counsel_before_balance"},
	}
}

func (v adviser) beforeMovingIn(waiting bool) []todo {
	unsigned, company := v.Stage == terms.BeforeContract, v.Options.TenantKind == terms.Company
	promised := len(v.promised) > 0
	duty := v.Law.LeaseReport.Duty(v.Address.Place, v.Options.Deposit, v.Options.Rent)
	// The day of assessment is only the default, and no deadline.
	var day civil.Date
	if v.Options.MoveInDate.After(v.Options.AsOf) {
		day = v.Options.MoveInDate
	}
	return []todo{
		{applies: waiting, id: "find_out_first"},
		{applies: unsigned, id: "check_and_sign", later: waiting},
		{applies: unsigned && promised, id: "write_the_promise", later: true},
		{applies: true, id: "lease_report", variant: string(duty), later: true},
		{applies: !v.short(), id: "tax_check", due: day, later: waiting || unsigned || promised},
		{applies: true, id: "balance_day_copy", due: day, later: waiting},
		{applies: promised, id: "pay_the_lender", due: day, later: waiting || unsigned},
		{applies: promised, id: "get_the_receipts", due: day, later: true},
		{applies: company && v.Own == nil, id: "jeonse_right", due: day, later: waiting},
		{applies: !company, id: "move_in_report", due: day, later: waiting},
		{applies: true, id: "day_after_copy", later: true},
		{applies: !v.short(), id: "guarantee_deadline", later: true},
	}
}

func (v adviser) afterMovingIn() []todo {
	overdue, company := v.Stage == terms.Overdue, v.Options.TenantKind == terms.Company
	protected, registered := !v.Void && !company, v.OwnsA(registry.LeaseRegistration)
	inTrouble, running := len(v.bringing(recoverySteps)) > 0, !overdue && !v.Void && !v.MovedOut()
	victim, act := inTrouble && !company, v.Law.VictimsAct
	// Here a day's delay, or a signature, can lose a remedy.
	counselFirst := v.Void || v.Left || v.anyHides(theStanding) && v.level() == Danger ||
		v.found("sold_for_the_deposit")
	return []todo{
		{applies: counselFirst, id: "get_counsel"},
		{applies: !v.Void && v.Has(registry.Auction), id: "claim_at_auction"},
		{applies: !v.Void && v.Has(registry.PublicSale), id: "claim_at_public_sale"},
		{applies: protected && !registered && !v.Left, id: "stay_put"},
		{applies: protected && !registered && v.Left, id: "register_now"},
		{applies: protected && v.Priority == auction.Never && !v.Left, id: "get_fixed_date", due: v.Options.AsOf},
		{applies: company && running && v.Own == nil, id: "jeonse_right"},
		{applies: !counselFirst && v.level() == Danger, id: "get_counsel", later: overdue},
		{applies: running && !inTrouble && v.insurable() && !v.short(), id: "guarantee_deadline"},
		{applies: running && v.level() != Safe, id: "no_raise"},
		{applies: running, id: "notice_deadline", due: v.noticeDeadline()},
		{applies: protected && v.lateSale(), id: "object_to_sale", later: true},
		{applies: !running, id: "demand_in_writing"},
		{applies: protected && !registered && !v.Left, id: "lease_registration_order", later: running},
		{applies: overdue || inTrouble, id: "guarantee_claim"},
		{applies: !running, id: "sue"},
		{applies: victim && !v.Options.AsOf.After(act.Expires), id: "victims_act", due: act.Expires},
		{applies: victim && v.Options.AsOf.After(act.Expires), id: "victims_act_expired"},
	}
}

// noticeDeadline is zero if the end is not known, or the day has passed.
func (a *situation) noticeDeadline() civil.Date {
	if _, deadline := lease.NoticeWindow(a.Options.EndDate); !deadline.Before(a.Options.AsOf) {
		return deadline
	}
	return civil.Date{}
}

// lateSale reports whether someone else sold the home so lately that the tenant may only now have learnt of it.
func (a *situation) lateSale() bool {
	sale := a.SaleSinceMovingIn()
	return sale != nil && a.OwnSale() == nil && sale != a.TitleFrom && !property.IsForced(sale) &&
		a.Within(sale.ReceivedOn, recentOwnerMonths)
}

func (a *assessment) contacts() []Contact {
	contacts := []Contact{}
	for _, helpline := range a.Law.Helplines {
		if a.Stage.MovedIn() || !helpline.AfterMoveIn {
			contacts = append(contacts, Contact{Name: a.Say("contact."+helpline.ID, nil), Phone: helpline.Phone})
		}
	}
	return contacts
}

func (a *assessment) hiddenRisks() []HiddenRisk {
	var risks []HiddenRisk
	for _, s := range []wording.Conditional{
		{a.Main.IsLand(), "building_registry"},
		{a.Has(registry.Trust), "trust_terms"},
		{!a.short(), "tax_arrears"},
		{true, "senior_tenants"},
		{a.LandUnseen() &&
			(a.MultiTenant() || a.noLandRight() != nil || a.LandMayOwe()), "land_registry"},
		{slices.ContainsFunc(a.Burdens, property.IsJoint) && !a.short(), "other_collateral"},
		{a.corporateOwner() != nil, "unpaid_wages"},
		{a.lawfulCriterion().Outcome == Unchecked, "illegal_building"},
		{true, "repeat_defaulter"},
		{!a.Stage.MovedIn(), "identity"},
	} {
		if key := "hidden." + s.Key; s.Applies {
			risks = append(risks, HiddenRisk{
				ID: s.Key, Risk: a.Say(key+".risk", nil), Document: a.Say(key+".document", nil),
				How: a.Say(key+".how", nil),
			})
		}
	}
	return risks
}
