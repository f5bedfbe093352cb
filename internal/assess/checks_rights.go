package assess

import (
	"regexp"
	"slices"

	"github.com/deedcheck/deedcheck/internal/assess/pick"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// The checks of live rights and notices.

func (a *assessment) burdenHit(burdens []property.Burden) *hit {
	if len(burdens) == 0 {
		return nil
	}
	return &hit{
		evidence: property.EvidenceOf(burdens),
		note:     a.Say("note.entries", locale.Args{"entries": a.BurdenNames(burdens)}),
		figures:  figuresOf(burdens),
	}
}

// anyRight has the variant "junior" if all the rights of its kind came after the tenant.
func anyRight(kind registry.RightKind) func(*assessment) *hit {
	return func(a *assessment) *hit {
		h := a.burdenHit(a.BurdensOf(kind))
		if h != nil && len(a.SeniorBurdens(kind)) == 0 {
			h.variant = "junior"
		}
		return h
	}
}

// heldInTrust is only a warning for a trust that came after the tenant, whose trustee becomes the landlord.
func (a *assessment) heldInTrust() *hit {
	h := anyRight(registry.Trust)(a)
	if h != nil && h.variant == "junior" {
		h.level = Warn
	}
	return h
}

func anyMortgage(test func(property.Burden) bool) func(*assessment) *hit {
	return func(a *assessment) *hit { return a.burdenHit(pick.Where(a.BurdensOf(registry.Mortgage), test)) }
}

func (a *assessment) mortgage() *hit {
	mortgages, senior := a.BurdensOf(registry.Mortgage), a.SeniorBurdens(registry.Mortgage)
	h := a.burdenHit(mortgages)
	if h == nil {
		return nil
	}
	h.args = locale.Args{"total": a.Won(pick.Sum(mortgages, property.Burden.Sum))}
	if a.mortgagesAreHarmless() {
		h.level, h.variant = Info, "ample"
		h.note = locale.Sentences(a.Say("note.ample", locale.Args{"drop": locale.Percent(slices.Max(priceDrops))}),
			h.note)
	}
	switch {
	case slices.ContainsFunc(mortgages, property.Burden.SumUnread):
		h.variant = "unread"
	case len(senior) == 0:
		h.variant = "junior"
	case !slices.ContainsFunc(senior, func(b property.Burden) bool { return a.Precedes(b.At) }):
		h.variant = "between"
	}
	return h
}

// mortgagesAreHarmless reports whether they are ordinary loans that leave the deposit whole after a fall. A deposit
// that only small-deposit priority saves is not enough: the tenant would still lose the home.
func (a *assessment) mortgagesAreHarmless() bool {
	odd := func(b property.Burden) bool {
		return b.Kind == registry.Mortgage && (b.Amount == nil || b.Holder == "" || property.HeldPrivately(b))
	}
	return a.wholeAfterAFall() && a.deposit.Amount <= a.deposit.MaxSafeDeposit && !slices.ContainsFunc(a.Burdens, odd)
}

// jointCollateral counts in full, so it is no worse than any mortgage of its size.
func (a *assessment) jointCollateral() *hit {
	h := anyMortgage(property.IsJoint)(a)
	if h != nil && a.mortgagesAreHarmless() {
		h.level = Info
	}
	return h
}

func anyNotice(words *regexp.Regexp) func(*assessment) *hit {
	return func(a *assessment) *hit { return cited(a.Notices(words)) }
}

// otherRight catches every live right or notice that no other check speaks of.
func (a *assessment) otherRight() *hit {
	evidence := property.EvidenceOf(a.BurdensWhere(func(b property.Burden) bool {
		return b.Kind == registry.Easement || b.Kind == registry.OtherRight && !property.IsKnownNotice(b.Entry())
	}))
	notices := a.CiteNotices(func(e *registry.Entry) bool { return !property.IsKnownNotice(e) })
	return cited(pick.Add(evidence, notices...))
}
