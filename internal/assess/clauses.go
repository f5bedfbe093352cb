package assess

import (
	"slices"
	"strings"

	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// clauseRule says when a 특약 belongs in the lease.
type clauseRule struct {
	id       string
	always   bool
	findings []string
}

var clauseRules = []clauseRule{
	{"K1", true, []string{"mortgage"}},
	{"K2", true, []string{"multi_tenant_building", "corporate_owner", "tax_arrears", "other_tenant"}},
	{"K3", false,
		[]string{"guarantee_ineligible", "past_distress", "high_debt_ratio", "non_residential", "registered_rental",
			"past_unpaid_deposit", "price_inflated", "price_unsupported", "unsafe_at_low", "illegal_building"}},
	{"K4", false, []string{
		"mortgage", "share_mortgage", "private_lender", "senior_jeonse_right", "land_use_right", "repurchase",
		"seizure", "provisional_seizure", "injunction", "provisional_registration", "lease_registration",
		"auction_started", "public_sale",
	}},
	{"K5", false, []string{"trust"}},
	{"K6", false, []string{"recent_transfer", "frequent_transfers", "deposit_over_purchase", "unregistered_buyer"}},
	{"K7", false, []string{"owner_mismatch", "co_owned", "signed_by_agent", "unregistered_buyer", "minor_owner"}},
	{"K8", false, []string{"company_tenant"}},
}

// clearableKinds are the rights that K4 binds the landlord to have cancelled.
var clearableKinds = []registry.RightKind{
	registry.Mortgage, registry.JeonseRight, registry.SurfaceRight, registry.Repurchase, registry.Seizure,
	registry.ProvisionalSeizure, registry.Injunction, registry.ProvisionalRegistration, registry.LeaseRegistration,
	registry.Auction, registry.PublicSale,
}

func (a *assessment) clauses(findings []Finding) []Clause {
	clauses := []Clause{}
	if a.stage != terms.BeforeContract {
		return clauses
	}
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
	w := wording{lang: lang, foreigner: a.foreigner}
	switch id {
	case "K2":
		// What the landlord has declared goes into the lease, so that anything more is a breach.
		tenants, taxes := a.declaredDeposits(), a.declaredTaxes()
		return sentences(w.applicable([]conditional{
			{tenants != nil && *tenants == 0, "clause.K2.no_deposits"},
			{orZero(tenants) > 0, "clause.K2.deposits"},
			{taxes != nil && *taxes == 0, "clause.K2.no_taxes"},
			{orZero(taxes) > 0, "clause.K2.taxes"},
			{true, "clause.K2"},
		}, locale.Args{"tenants": w.won(orZero(tenants)), "taxes": w.won(orZero(taxes))})...)
	case "K4":
		return a.clearingClause(w)
	case "K7":
		return sentences(w.applicable([]conditional{
			{len(a.home.Owners) == 1 && !a.has(registry.Trust) && !a.buyerIsUnregistered(), "clause.K7.owner"},
			{len(a.home.Owners) > 1, "clause.K7.co_owners"},
			{len(a.lotsOfOtherOwners()) > 0, "clause.K7.land"},
			{a.minorOwner() != nil, "clause.K7.minor"},
			{a.buyerIsUnregistered(), "clause.K7.buyer"},
			{true, "clause.K7"},
		}, nil)...)
	}
	return w.say("clause."+id, nil)
}

// clearingClause asks for each burden to be struck, unless the landlord has promised only to cut it.
func (a *assessment) clearingClause(w wording) string {
	var struck, cut []string
	for _, b := range a.burdensOf(clearableKinds...) {
		for _, f := range b.filings {
			if to, _ := a.promisedCut(b); to > 0 {
				cut = append(cut, w.say("clause.K4.cut", locale.Args{"entry": w.filingInFull(f), "sum": w.won(to)}))
			} else {
				struck = append(struck, w.filingInFull(f))
			}
		}
	}
	if struck != nil {
		cut = slices.Insert(cut, 0, w.say("clause.K4.strike", locale.Args{"entries": w.list(struck)}))
	}
	return sentences(append(cut, w.say("clause.K4", nil))...)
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
