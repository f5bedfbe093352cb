// Package clause says what a lease's special term (특약) does for the tenant.
//
// Negation decides the meaning, so a clause is first reduced to a gist, in which each negation is one of three signs
// (gist.go). The rules are patterns of topics and those signs (rules.go).
package clause

import (
	"regexp"
	"slices"
	"strings"
)

// Kind is what a clause is about.
type Kind string

// The kinds that harm, gravest first.
const (
	NoRegistration    Kind = "no_registration"
	NewMortgage       Kind = "new_mortgage"
	TrusteeNotLiable  Kind = "trustee_not_liable"
	NoRemedy          Kind = "no_remedy"
	ThirdPartyPayment Kind = "third_party_payment"
	NoRefund          Kind = "no_refund"
	NextTenant        Kind = "next_tenant"
	NoSuccession      Kind = "no_succession"
	NewLandlord       Kind = "new_landlord"
	NoGuarantee       Kind = "no_guarantee"
	NoRenewal         Kind = "no_renewal"
	RentRise          Kind = "rent_rise"
	RepairFund        Kind = "repair_fund"
	SelfHelp          Kind = "self_help"
)

// The kinds that protect.
const (
	NoNewCharge     Kind = "no_new_charge"
	StrikeEntry     Kind = "strike_mortgage"
	RefundIfRefused Kind = "refund_if_refused"
	NoTaxArrears    Kind = "no_tax_arrears"
	NoticeOfSale    Kind = "notice_of_sale"
	// TenantsRight affirms what the law gives anyway.
	TenantsRight Kind = "tenants_right"
)

// The other kinds.
const (
	// ShortNoNewCharge ends before the tenant's rank begins, or does not say when it ends.
	ShortNoNewCharge Kind = "short_no_new_charge"
	Routine          Kind = "routine"
	// Unplaced fits no rule, and Weighty is such a one about the deposit or the tenant's rank.
	Unplaced Kind = "unplaced"
	Weighty  Kind = "unplaced_weighty"
)

// Effect is what a kind means for the tenant.
type Effect string

// The effects.
const (
	Protects Effect = "protects"
	Harms    Effect = "harms"
	Neutral  Effect = "neutral"
	Unknown  Effect = "unknown"
)

// Harmful lists the kinds that harm, gravest first.
func Harmful() []Kind {
	return []Kind{
		NoRegistration, NewMortgage, TrusteeNotLiable, NoRemedy, ThirdPartyPayment, NoRefund, NextTenant, NoSuccession,
		NewLandlord, NoGuarantee, NoRenewal, RentRise, RepairFund, SelfHelp,
	}
}

// Effect returns that of a kind.
func (k Kind) Effect() Effect {
	switch {
	case slices.Contains(Harmful(), k):
		return Harms
	case k == Unplaced, k == Weighty:
		return Unknown
	case k == Routine, k == ShortNoNewCharge:
		return Neutral
	}
	return Protects
}

// rule is a kind's wording. A sentence has it if it matches pattern and not unless, and the party who is its subject
// there is not notBy.
type rule struct {
	kind            Kind
	pattern, unless *regexp.Regexp
	notBy           string
}

func (r rule) matches(sentence string) bool {
	at := r.pattern.FindStringIndex(sentence)
	return at != nil && (r.unless == nil || !r.unless.MatchString(sentence)) &&
		(r.notBy == "" || subjectOf(sentence[:at[1]]) != r.notBy)
}

// Kinds returns all that a clause does, with what the tenant most needs to know first. There is always one.
func Kinds(text string) (kinds []Kind) {
	for _, sentence := range gist(text) {
		var own []Kind
		for _, r := range rules() {
			// A sentence that matches no more than these is only about such things.
			isFallback := r.kind == TenantsRight || r.kind == Weighty || r.kind == Routine
			if isFallback && own != nil {
				break
			}
			if !slices.Contains(own, r.kind) && r.matches(sentence) {
				own = append(own, r.kind)
			}
		}
		if own == nil {
			own = []Kind{Unplaced}
		}
		kinds = append(kinds, own...)
	}
	if slices.Contains(kinds, NoNewCharge) {
		kinds = slices.DeleteFunc(kinds, func(k Kind) bool { return k == ShortNoNewCharge })
	}
	order := append(Harmful(), Weighty, NoNewCharge, StrikeEntry, RefundIfRefused, NoTaxArrears, NoticeOfSale,
		ShortNoNewCharge, Unplaced, TenantsRight, Routine)
	if kinds = slices.DeleteFunc(order, func(k Kind) bool { return !slices.Contains(kinds, k) }); len(kinds) == 0 {
		return []Kind{Unplaced}
	}
	return kinds
}

// Has reports whether some wording is of any of some kinds.
func Has(text string, kinds ...Kind) bool {
	return slices.ContainsFunc(gist(text), func(sentence string) bool {
		return slices.ContainsFunc(rules(), func(r rule) bool {
			return slices.Contains(kinds, r.kind) && r.matches(sentence)
		})
	})
}

// subjectOf returns the party that some words last made their topic, or nothing.
func subjectOf(words string) (party string) {
	last := -1
	for _, one := range []string{landlord, tenant} {
		for _, marker := range []string{"은", "에게는", "께서는"} {
			if at := strings.LastIndex(words, one+marker); at > last {
				last, party = at, one
			}
		}
	}
	return party
}
