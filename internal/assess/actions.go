package assess

import (
	"slices"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess/auction"
	"github.com/deedcheck/deedcheck/internal/assess/pick"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/assess/wording"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// todo is an action, and whether it applies. Its texts are the catalogue's do.id.title and do.id.
type todo struct {
	applies bool
	id      string
	due     civil.Date
}

// actions lists what to do at the tenant's stage, in order.
func (a *assessment) actions(findings []Finding) []Action {
	todos := a.beforeMovingIn()
	if a.Stage.MovedIn() {
		inTrouble := slices.ContainsFunc(findings, func(f Finding) bool { return f.brings(recoverySteps) })
		todos = a.afterMovingIn(inTrouble)
	}
	act := a.Law.VictimsAct
	args := locale.Args{
		"moveIn": a.Date(a.Options.MoveInDate), "signedBy": a.Date(act.SignedBy), "expires": a.Date(act.Expires),
		"cap": a.Won(act.Cap), "raisedCap": a.Won(act.RaisedCap),
	}
	actions := []Action{}
	for _, t := range pick.Where(todos, func(t todo) bool { return t.applies }) {
		key := "do." + t.id
		actions = append(actions,
			Action{ID: t.id, Title: a.Say(key+".title", args), Text: a.Say(key, args), Due: t.due})
	}
	return actions
}

func (a *assessment) beforeMovingIn() []todo {
	unsigned, company := a.Stage == terms.BeforeContract, a.Options.TenantKind == terms.Company
	promised := slices.ContainsFunc(a.Burdens, func(b property.Burden) bool {
		_, promised := a.PromisedCut(b)
		return promised
	})
	// The day of assessment is only the default, and no deadline.
	var day civil.Date
	if a.Options.MoveInDate.After(a.Options.AsOf) {
		day = a.Options.MoveInDate
	}
	return []todo{
		{applies: unsigned, id: "check_and_sign"},
		{applies: unsigned && promised, id: "write_the_promise"},
		{applies: true, id: "lease_report"},
		{applies: true, id: "tax_check", due: day},
		{applies: true, id: "balance_day_copy", due: day},
		{applies: promised, id: "pay_the_lender", due: day},
		{applies: promised, id: "get_the_receipts", due: day},
		{applies: company && a.Own == nil, id: "jeonse_right", due: day},
		{applies: !company, id: "move_in_report", due: day},
		{applies: true, id: "day_after_copy"},
		{applies: true, id: "guarantee_deadline"},
	}
}

func (a *assessment) afterMovingIn(inTrouble bool) []todo {
	overdue, company := a.Stage == terms.Overdue, a.Options.TenantKind == terms.Company
	protected, registered := !a.Void && !company, a.OwnsA(registry.LeaseRegistration)
	victim, act := inTrouble && !company, a.Law.VictimsAct
	return []todo{
		{applies: a.Void || a.Trust != nil && a.Trust.Live, id: "get_counsel"},
		{applies: !a.Void && a.Has(registry.Auction), id: "claim_at_auction"},
		{applies: !a.Void && a.Has(registry.PublicSale), id: "claim_at_public_sale"},
		{applies: protected && !registered, id: "stay_put"},
		{applies: protected && a.Priority == auction.Never, id: "get_fixed_date", due: a.Options.AsOf},
		{applies: company && !a.Void && a.Own == nil && !overdue, id: "jeonse_right"},
		{applies: !overdue && !a.Void && !inTrouble, id: "guarantee_deadline"},
		{applies: !overdue && !a.Void, id: "notice_deadline"},
		{applies: overdue || a.Void, id: "demand_in_writing"},
		{applies: protected && !registered, id: "lease_registration_order"},
		{applies: overdue || inTrouble, id: "guarantee_claim"},
		{applies: overdue || a.Void, id: "sue"},
		{applies: victim && !a.Options.AsOf.After(act.Expires), id: "victims_act", due: act.Expires},
		{applies: victim && a.Options.AsOf.After(act.Expires), id: "victims_act_expired"},
	}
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
		{true, "tax_arrears"},
		{true, "senior_tenants"},
		{a.LandUnseen() &&
			(a.MultiTenant() || a.noLandRight() != nil || a.landSeparateEntry() != nil), "land_registry"},
		{slices.ContainsFunc(a.Burdens, property.IsJoint), "other_collateral"},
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
