package assess

import (
	"slices"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess/auction"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// troubles are the findings that show a deposit to be at risk of not being returned.
var troubles = []string{
	"lease_extinguished", "lease_without_authority", "auction_started", "public_sale", "insolvency", "seizure",
	"sold_for_the_deposit", "deposit_overdue",
}

// todo is an action, and whether it applies. Its texts are the catalogue's do.id.title and do.id.
type todo struct {
	applies bool
	id      string
	due     civil.Date
}

// actions lists what to do at the tenant's stage, in order.
func (a *assessment) actions(findings []Finding) []Action {
	todos := a.beforeMovingIn()
	if a.stage.MovedIn() {
		inTrouble := slices.ContainsFunc(findings, func(f Finding) bool { return slices.Contains(troubles, f.ID) })
		todos = a.afterMovingIn(inTrouble)
	}
	act := a.law.VictimsAct
	args := locale.Args{
		"moveIn": a.date(a.options.MoveInDate), "signedBy": a.date(act.SignedBy), "expires": a.date(act.Expires),
		"cap": a.won(act.Cap), "raisedCap": a.won(act.RaisedCap),
	}
	actions := []Action{}
	for _, t := range where(todos, func(t todo) bool { return t.applies }) {
		key := "do." + t.id
		actions = append(actions,
			Action{ID: t.id, Title: a.say(key+".title", args), Text: a.say(key, args), Due: t.due})
	}
	return actions
}

func (a *assessment) beforeMovingIn() []todo {
	unsigned, company := a.stage == terms.BeforeContract, a.options.TenantKind == terms.Company
	promised := slices.ContainsFunc(a.burdens, func(b burden) bool {
		_, promised := a.promisedCut(b)
		return promised
	})
	// The day of assessment is only the default, and no deadline.
	var day civil.Date
	if a.options.MoveInDate.After(a.options.AsOf) {
		day = a.options.MoveInDate
	}
	return []todo{
		{applies: unsigned, id: "check_and_sign"},
		{applies: unsigned && promised, id: "write_the_promise"},
		{applies: true, id: "lease_report"},
		{applies: true, id: "tax_check", due: day},
		{applies: true, id: "balance_day_copy", due: day},
		{applies: promised, id: "pay_the_lender", due: day},
		{applies: promised, id: "get_the_receipts", due: day},
		{applies: company && a.own == nil, id: "jeonse_right", due: day},
		{applies: !company, id: "move_in_report", due: day},
		{applies: true, id: "day_after_copy"},
		{applies: true, id: "guarantee_deadline"},
	}
}

func (a *assessment) afterMovingIn(inTrouble bool) []todo {
	overdue, company := a.stage == terms.Overdue, a.options.TenantKind == terms.Company
	protected, registered := !a.void && !company, a.ownsA(registry.LeaseRegistration)
	victim, act := inTrouble && !company, a.law.VictimsAct
	return []todo{
		{applies: a.void || a.trust != nil && a.trust.live, id: "get_counsel"},
		{applies: !a.void && a.has(registry.Auction), id: "claim_at_auction"},
		{applies: !a.void && a.has(registry.PublicSale), id: "claim_at_public_sale"},
		{applies: protected && !registered, id: "stay_put"},
		{applies: protected && a.priority == auction.Never, id: "get_fixed_date", due: a.options.AsOf},
		{applies: company && !a.void && a.own == nil && !overdue, id: "jeonse_right"},
		{applies: !overdue && !a.void && !inTrouble, id: "guarantee_deadline"},
		{applies: !overdue && !a.void, id: "notice_deadline"},
		{applies: overdue || a.void, id: "demand_in_writing"},
		{applies: protected && !registered, id: "lease_registration_order"},
		{applies: overdue || inTrouble, id: "guarantee_claim"},
		{applies: overdue || a.void, id: "sue"},
		{applies: victim && !a.options.AsOf.After(act.Expires), id: "victims_act", due: act.Expires},
		{applies: victim && a.options.AsOf.After(act.Expires), id: "victims_act_expired"},
	}
}

func (a *assessment) contacts() []Contact {
	contacts := []Contact{}
	for _, helpline := range a.law.Helplines {
		if a.stage.MovedIn() || !helpline.AfterMoveIn {
			contacts = append(contacts, Contact{Name: a.say("contact."+helpline.ID, nil), Phone: helpline.Phone})
		}
	}
	return contacts
}

func (a *assessment) hiddenRisks() []HiddenRisk {
	var risks []HiddenRisk
	for _, s := range []conditional{
		{a.home.isLand(), "building_registry"},
		{a.has(registry.Trust), "trust_terms"},
		{true, "tax_arrears"},
		{true, "senior_tenants"},
		{a.landUnseen() &&
			(a.multiTenant() || a.noLandRight() != nil || a.landSeparateEntry() != nil), "land_registry"},
		{slices.ContainsFunc(a.burdens, isJoint), "other_collateral"},
		{a.corporateOwner() != nil, "unpaid_wages"},
		{a.lawfulCriterion().Outcome == Unchecked, "illegal_building"},
		{true, "repeat_defaulter"},
		{!a.stage.MovedIn(), "identity"},
	} {
		if key := "hidden." + s.key; s.applies {
			risks = append(risks, HiddenRisk{
				ID: s.key, Risk: a.say(key+".risk", nil), Document: a.say(key+".document", nil),
				How: a.say(key+".how", nil),
			})
		}
	}
	return risks
}
