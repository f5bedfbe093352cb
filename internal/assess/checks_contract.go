package assess

import (
	"slices"
	"strings"

	"github.com/deedcheck/deedcheck/internal/assess/names"
	"github.com/deedcheck/deedcheck/internal/assess/pick"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/contract"
	"github.com/deedcheck/deedcheck/internal/document/contract/clause"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/won"
)

// The checks of the lease contract. What may have been misread is asked about, and is never a stop.

// withContract is a check that needs one.
func withContract(run func(*assessment, *property.Contract) *hit) func(*assessment) *hit {
	return func(a *assessment) *hit {
		if a.Contract == nil {
			return nil
		}
		return run(a, a.Contract)
	}
}

// addressUnsure reports whether a difference between the addresses may be a misreading of either.
func (a *assessment) addressUnsure() bool {
	return slices.Contains(a.Contract.Unsure, contract.Address) || slices.Contains(a.Contract.Unsure, contract.Unit) ||
		a.Main.OCR && len(a.Main.Doubts) > 0
}

func (a *assessment) contractAddressMismatch(c *property.Contract) *hit {
	fit := a.ContractFit()
	if fit == property.SameHome || fit == property.Unplaced || a.addressUnsure() {
		return nil
	}
	h := &hit{variant: string(fit), evidence: append(c.CiteFields(contract.Address, contract.Unit),
		a.Main.CiteTitle(nil))}
	if fit == property.MaybeOtherPlace || fit == property.NoUnit {
		h.level = Warn
	}
	return h
}

func (a *assessment) contractSumsDiffer(c *property.Contract) *hit {
	// The deposit may have changed since, and the money has moved.
	if a.Stage.MovedIn() {
		return nil
	}
	d, variant := c.Disagreement(), "parts"
	switch typed := a.Options.Deposit; {
	case d == nil && typed != nil && c.Deposit != nil && *typed != *c.Deposit:
		d = &contract.Disagreement{Fields: []contract.Field{contract.Deposit}, First: *c.Deposit, Second: *typed}
		variant = "typed"
	case d == nil:
		return nil
	case len(d.Fields) == 1:
		variant = "words"
	}
	if slices.ContainsFunc(d.Fields, func(f contract.Field) bool { return !c.Sure(f) }) {
		return nil
	}
	return &hit{
		variant: variant, evidence: c.CiteFields(d.Fields...),
		args: locale.Args{"first": a.Won(d.First), "second": a.Won(d.Second)},
	}
}

func (a *assessment) thirdPartyAccount(c *property.Contract) *hit {
	if a.Stage.MovedIn() || len(a.Main.Owners) == 0 {
		return nil
	}
	h := &hit{level: Warn, variant: "rent"}
	add := func(at *registry.Citation, forRent, unsure bool) {
		if h.evidence = pick.Add(h.evidence, c.Cite(at)); !forRent {
			h.variant = ""
		}
		if !forRent && !unsure {
			h.level = Stop
		}
	}
	for _, account := range a.OthersAccounts() {
		add(account.Cited, account.ForRent,
			account.Unsure || (c.OCR || a.Main.OCR) && names.NearlyMatch(account.Holder, a.Main.Owners))
	}
	// Words alone may mean one who is an owner too, unless the account says who.
	for _, one := range c.ClausesOf(clause.ThirdPartyPayment) {
		if !slices.ContainsFunc(c.Accounts, func(named contract.Account) bool { return *named.Cited == *one.Cited }) {
			add(one.Cited, false, true)
		}
	}
	if h.evidence == nil {
		return nil
	}
	return h
}

// harms returns what is wrong with a clause. An account is a finding of its own.
func harms(one contract.Clause) []clause.Kind {
	return pick.Where(clause.Harmful(), func(k clause.Kind) bool { return one.Is(k) && k != clause.ThirdPartyPayment })
}

// ruinous are the clauses that leave a tenant who obeys them with no rank, or with nobody to claim from.
var ruinous = []clause.Kind{clause.NoRegistration, clause.NewMortgage, clause.TrusteeNotLiable, clause.NoRemedy}

func (a *assessment) harmfulClause(c *property.Contract) *hit {
	h, notes := &hit{level: Warn}, []string{}
	for _, one := range c.Clauses {
		for _, kind := range harms(one) {
			h.evidence = pick.Add(h.evidence, c.Cite(one.Cited))
			notes = pick.Add(notes, a.Say("harm."+string(kind), nil))
			if slices.Contains(ruinous, kind) && !one.Unsure && !a.Stage.MovedIn() {
				h.level = Stop
			}
		}
	}
	if h.note = locale.Sentences(notes...); h.evidence == nil {
		return nil
	}
	return h
}

// contractHas reports whether the contract already does what one of the report's clauses would.
func (a *assessment) contractHas(id string) bool {
	c := a.Contract
	if c == nil {
		return false
	}
	says := func(kind clause.Kind, words ...string) bool {
		return slices.ContainsFunc(c.ClausesOf(kind), func(one contract.Clause) bool {
			return words == nil || slices.ContainsFunc(words, func(w string) bool {
				return strings.Contains(one.Text, w)
			})
		})
	}
	switch id {
	case "K1":
		return says(clause.NoNewCharge)
	case "K2":
		return says(clause.NoTaxArrears) && (!a.MultiTenant() || says(clause.NoTaxArrears, "선순위")) &&
			a.OutgoingDeposits() == 0
	case "K3":
		return says(clause.RefundIfRefused, "보험", "반환보증", "보증 가입", "HUG", "허그")
	case "K4":
		return says(clause.StrikeEntry) && len(a.unwrittenPromises()) == 0 && len(a.promisedBurdens()) > 0
	case "K6":
		return says(clause.NoticeOfSale)
	case "K9":
		return says(clause.RefundIfRefused, "대출", "융자")
	}
	return false
}

// unwrittenPromises are the burdens that the tenant counts on going, though the contract does not say so.
func (a *assessment) unwrittenPromises() []property.Burden {
	written := a.ContractPromises()
	return pick.Where(a.promisedBurdens(), func(b property.Burden) bool {
		to, _ := a.PromisedCut(b)
		return !slices.ContainsFunc(written, func(c terms.Condition) bool {
			return a.IsNamed(b, c.Entry) && won.OrZero(c.ReduceTo) <= to
		})
	})
}

// missingClause warns of the clauses on which the figures rest. Those that not every tenant needs are only noted.
func (a *assessment) missingClause(c *property.Contract) *hit {
	if a.Stage != terms.BeforeContract || slices.Contains(c.Open, contract.Clauses) {
		return nil
	}
	h, titles := &hit{level: Info, evidence: []property.Evidence{c.Cite(nil)}}, []string{}
	for _, rule := range clauseRules {
		needed := rule.always && !a.spares(rule.clause) || rule.clause == clearEntries && len(a.unwrittenPromises()) > 0
		if needed && !a.contractHas(rule.id) {
			titles = append(titles, a.Say("clause."+rule.id+".title", nil))
			if rule.clause&(noNewCharge|clearEntries) != 0 {
				h.level = Warn
			}
		}
	}
	if short := c.ClausesOf(clause.ShortNoNewCharge); len(short) > 0 && !a.contractHas("K1") {
		h.evidence[0], h.note = c.Cite(short[0].Cited), a.Say("note.clause_too_short", nil)
	}
	if h.args = (locale.Args{"clauses": strings.Join(titles, "; ")}); len(titles) == 0 {
		return nil
	}
	return h
}

// openFields returns what the checks could not use, and whether the tenant's answers leave any of it to matter.
func (a *assessment) openFields() (open []contract.Field, matters bool) {
	c, fit := a.Contract, a.ContractFit()
	add := func(applies bool, f contract.Field, weighty bool) {
		if applies {
			open, matters = append(open, f), matters || weighty
		}
	}
	d := c.Disagreement()
	unsureSum := d != nil && slices.ContainsFunc(d.Fields, func(f contract.Field) bool { return !c.Sure(f) })
	typedAlike := a.Options.Deposit != nil && (c.Deposit == nil || *c.Deposit == *a.Options.Deposit)
	add(fit == property.Unplaced || fit != property.SameHome && a.addressUnsure(), contract.Address, true)
	add(!a.ContractLandlordKnown(), contract.Landlords, a.Options.LandlordName == "" || len(c.Landlords) > 0)
	add(!c.Sure(contract.Deposit) || unsureSum, contract.Deposit, !typedAlike || unsureSum)
	add(!c.Sure(contract.BalanceDate), contract.BalanceDate, false)
	add(!c.Sure(contract.EndDate), contract.EndDate, false)
	add(slices.Contains(c.Open, contract.Clauses), contract.Clauses, true)
	return open, matters
}

func (a *assessment) contractUnclear(c *property.Contract) *hit {
	open, matters := a.openFields()
	h := &hit{level: Info, evidence: c.CiteFields(open...)}
	var fields []string
	for _, f := range open {
		fields = append(fields, a.Say("contract.field."+string(f), nil))
	}
	unchecked := pick.Where(c.Clauses, func(one contract.Clause) bool { return one.Effect == clause.Unknown })
	for _, one := range unchecked {
		h.evidence, matters = append(h.evidence, c.Cite(one.Cited)), matters || one.Kind == clause.Weighty
	}
	h.args = locale.Args{"fields": a.List(fields), "count": len(unchecked)}
	switch {
	case a.Stage.MovedIn(), len(open)+len(unchecked) == 0:
		return nil
	case len(open) == 0:
		h.variant = "clauses"
	case len(unchecked) > 0:
		h.note = a.Say("contract_unclear.clauses.why", h.args)
	}
	if matters {
		h.level = Warn
	}
	if h.evidence == nil {
		h.evidence = []property.Evidence{c.Cite(nil)}
	}
	return h
}
