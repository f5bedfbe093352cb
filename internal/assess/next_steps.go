package assess

import (
	"slices"
	"strings"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/registry"
)

// clauseRule says when a 특약 belongs in the lease.
type clauseRule struct {
	id       string
	always   bool
	findings []string
}

var clauseRules = []clauseRule{
	{"K1", true, []string{"mortgage"}},
	{"K2", true, []string{"multi_tenant_building", "corporate_owner"}},
	{"K3", false,
		[]string{"guarantee_ineligible", "past_distress", "high_debt_ratio", "non_residential", "registered_rental"}},
	{"K4", false, []string{
		"mortgage", "share_mortgage", "private_lender", "senior_jeonse_right", "land_use_right", "repurchase",
		"seizure", "provisional_seizure", "injunction", "provisional_registration", "lease_registration",
		"auction_started", "public_sale",
	}},
	{"K5", false, []string{"trust"}},
	{"K6", false, []string{"recent_transfer", "frequent_transfers", "deposit_over_purchase"}},
	{"K7", false, []string{"owner_mismatch", "co_owned"}},
}

// clearableKinds are the rights that K4 binds the landlord to have cancelled.
var clearableKinds = []registry.RightKind{
	registry.Mortgage, registry.JeonseRight, registry.SurfaceRight, registry.Repurchase, registry.Seizure,
	registry.ProvisionalSeizure, registry.Injunction, registry.ProvisionalRegistration, registry.LeaseRegistration,
	registry.Auction, registry.PublicSale,
}

func (a *assessment) clauses(findings []Finding) []Clause {
	var clauses []Clause
	for _, rule := range clauseRules {
		reasons := []string{}
		for _, finding := range findings {
			if slices.Contains(rule.findings, finding.ID) {
				reasons = append(reasons, finding.ID)
			}
		}
		if !rule.always && len(reasons) == 0 {
			continue
		}
		clause := Clause{
			ID: rule.id, Title: a.say("clause."+rule.id+".title", nil), Text: a.clauseText(rule.id, locale.Korean),
			Findings: reasons,
		}
		if a.lang != locale.Korean {
			clause.Translation = a.clauseText(rule.id, a.lang)
		}
		clauses = append(clauses, clause)
	}
	return clauses
}

func (a *assessment) clauseText(id string, lang locale.Language) string {
	w := wording{lang: lang}
	switch id {
	case "K2":
		// What the landlord has declared goes into the lease, so that anything more is a breach.
		tenants, taxes := a.terms.SeniorDeposits, a.terms.TaxArrears
		return sentences(w.applicable([]statement{
			{tenants != nil && *tenants == 0, "clause.K2.no_deposits"},
			{orZero(tenants) > 0, "clause.K2.deposits"},
			{taxes != nil && *taxes == 0, "clause.K2.no_taxes"},
			{orZero(taxes) > 0, "clause.K2.taxes"},
			{true, "clause.K2"},
		}, locale.Args{"tenants": w.won(orZero(tenants)), "taxes": w.won(orZero(taxes))})...)
	case "K4":
		var entries []string
		for _, b := range a.burdensOf(clearableKinds...) {
			for _, f := range b.filings {
				entries = append(entries, w.filingInFull(f))
			}
		}
		return w.say("clause.K4", locale.Args{"entries": w.list(entries)})
	case "K7":
		return sentences(w.applicable([]statement{
			{len(a.home.Owners) == 1 && !a.has(registry.Trust), "clause.K7.owner"},
			{len(a.home.Owners) > 1, "clause.K7.co_owners"},
			{len(a.lotsOfOtherOwners()) > 0, "clause.K7.land"},
			{true, "clause.K7"},
		}, nil)...)
	}
	return w.say("clause."+id, nil)
}

// filingInFull names an entry beyond doubt, as a contract must.
func (w wording) filingInFull(f filing) string {
	var details []string
	if !f.ReceivedOn.IsZero() && f.ReceiptNumber > 0 {
		details = append(details, w.say("entry.receipt",
			locale.Args{"date": w.date(f.ReceivedOn), "number": f.ReceiptNumber}))
	}
	if f.Amount != nil {
		details = append(details, w.sumInFull(f))
	}
	if len(details) == 0 {
		return w.filingName(f)
	}
	return w.say("entry.with_sum", locale.Args{"entry": w.filingName(f), "sum": strings.Join(details, ", ")})
}

// sumInFull gives a right's sum under the name that the registry prints before it.
func (w wording) sumInFull(f filing) string {
	key := "sum." + kindKey(f.Kind, f.entry())
	if !messages.Has(key) {
		return w.won(*f.Amount)
	}
	return w.say(key, locale.Args{"sum": w.won(*f.Amount)})
}

func (a *assessment) hiddenRisks() []HiddenRisk {
	var risks []HiddenRisk
	for _, s := range []statement{
		{a.home.isLand(), "building_registry"},
		{a.has(registry.Trust), "trust_terms"},
		{true, "tax_arrears"},
		{true, "senior_tenants"},
		{a.landUnseen() &&
			(a.multiTenant() || a.noLandRight() != nil || a.landSeparateEntry() != nil), "land_registry"},
		{slices.ContainsFunc(a.burdens, isJoint), "other_collateral"},
		{a.corporateOwner() != nil, "unpaid_wages"},
		{true, "illegal_building"},
		{true, "repeat_defaulter"},
		{true, "identity"},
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
