package assess

import (
	"slices"

	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/assess/wording"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/won"
)

// clauseRules are the 특약. One that is not always needed belongs in the lease if a finding brings it.
var clauseRules = []struct {
	id     string
	clause sequel
	always bool
}{
	{"K1", noNewCharge, true}, {"K2", noHiddenDebts, true}, {"K3", refundIfRefused, false},
	{"K4", clearEntries, false}, {"K5", trusteeConsents, false}, {"K6", noticeOfSale, false},
	{"K7", ownersSign, false}, {"K8", registerJeonse, false}, {"K9", refundIfNoLoan, true},
}

// cures are the clauses that could remove a stop. No other is offered beside "do not pay".
const cures = clearEntries | trusteeConsents | ownersSign

// clearableKinds are the rights that K4 binds the landlord to have cancelled.
var clearableKinds = []registry.RightKind{
	registry.Mortgage, registry.JeonseRight, registry.SurfaceRight, registry.Repurchase, registry.Seizure,
	registry.ProvisionalSeizure, registry.Injunction, registry.ProvisionalRegistration, registry.LeaseRegistration,
	registry.Auction, registry.PublicSale,
}

// clearable returns the burdens of those kinds that it is of use to ask about.
func (a *situation) clearable() []property.Burden {
	return slices.DeleteFunc(a.BurdensOf(clearableKinds...), a.beyondAsking)
}

func (j judgement) clauses(outcome Outcome) []Clause {
	clauses := []Clause{}
	if j.Stage != terms.BeforeContract {
		return clauses
	}
	for _, rule := range clauseRules {
		reasons := []string{}
		for _, h := range j.bringing(rule.clause) {
			reasons = append(reasons, h.check.id)
		}
		if !rule.always && len(reasons) == 0 || outcome == DoNotPay && rule.clause&cures == 0 ||
			j.spares(rule.clause) || j.contractHas(rule.id) {
			continue
		}
		clause := Clause{
			ID: rule.id, Title: j.Say("clause."+rule.id+".title", nil), Text: j.clauseText(rule.id, locale.Korean),
			Findings: reasons,
		}
		if j.Lang != locale.Korean {
			clause.Translation = j.clauseText(rule.id, j.Lang)
		}
		clauses = append(clauses, clause)
	}
	return clauses
}

// spares reports whether a clause is of no use to this tenant.
func (a *assessment) spares(clause sequel) bool {
	return clause == refundIfNoLoan && (a.Options.TenantKind == terms.Company || a.smallRent()) ||
		clause == clearEntries && a.smallRent() && len(a.clearable()) == 0 ||
		clause&(refundIfRefused|noticeOfSale) != 0 && a.short()
}

func (a *assessment) clauseText(id string, lang locale.Language) string {
	w := wording.Wording{Lang: lang, Foreigner: a.Foreigner}
	switch id {
	case "K2":
		// What the landlord has declared goes into the lease, so that anything more is a breach.
		tenants, taxes := a.DeclaredDeposits(), a.DeclaredTaxes()
		return locale.Sentences(w.Applicable([]wording.Conditional{
			{tenants != nil && *tenants == 0 && a.OutgoingDeposits() == 0, "clause.K2.no_deposits"},
			{won.OrZero(tenants) > 0, "clause.K2.deposits"},
			{a.OutgoingDeposits() > 0, "clause.K2.leaving"},
			{taxes != nil && *taxes == 0, "clause.K2.no_taxes"},
			{won.OrZero(taxes) > 0, "clause.K2.taxes"},
			{true, "clause.K2"},
		}, locale.Args{"tenants": w.Won(won.OrZero(tenants)), "taxes": w.Won(won.OrZero(taxes))})...)
	case "K4":
		return a.clearingClause(w)
	case "K7":
		return locale.Sentences(w.Applicable([]wording.Conditional{
			{len(a.Main.Owners) == 1 && !a.Has(registry.Trust) && !a.BuyerIsUnregistered(), "clause.K7.owner"},
			{len(a.Main.Owners) > 1, "clause.K7.co_owners"},
			{len(a.LotsOfOtherOwners()) > 0, "clause.K7.land"},
			{a.minorOwner() != nil, "clause.K7.minor"},
			{a.BuyerIsUnregistered(), "clause.K7.buyer"},
			{true, "clause.K7"},
		}, nil)...)
	}
	return w.Say("clause."+id, nil)
}

// clearingClause asks for each burden to be struck, unless the landlord has promised only to cut it.
func (a *assessment) clearingClause(w wording.Wording) string {
	var struck, cut []string
	for _, b := range a.clearable() {
		for _, f := range b.Filings {
			if to, _ := a.PromisedCut(b); to > 0 {
				cut = append(cut, w.Say("clause.K4.cut", locale.Args{"entry": w.FilingInFull(f), "sum": w.Won(to)}))
			} else {
				struck = append(struck, w.FilingInFull(f))
			}
		}
	}
	if struck != nil {
		cut = slices.Insert(cut, 0, w.Say("clause.K4.strike", locale.Args{"entries": w.List(struck)}))
	}
	return locale.Sentences(append(cut, w.Say("clause.K4", nil))...)
}
