package assess

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/deedcheck/deedcheck/internal/assess/pick"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/won"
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
	if h != nil && a.IsForRebuilding() {
		h.variant = "rebuilding"
	}
	return h
}

// smallSeizure is the share of the deposit up to which a 가압류 is taken for a disputed bill.
const smallSeizure = 0.1

// provisionalSeizure is only a warning if it came after the tenant, and is small or leaves the owner a margin.
func (a *assessment) provisionalSeizure() *hit {
	h := anyRight(registry.ProvisionalSeizure)(a)
	seizures := a.BurdensOf(registry.ProvisionalSeizure)
	if h == nil || h.variant != "junior" || h.figures.Amount == nil ||
		slices.ContainsFunc(seizures, property.ClaimsWages) {
		return h
	}
	deposit := won.OrZero(a.Options.Deposit)
	debts := deposit + pick.Sum(a.sale.Claims, amountOf)
	if *h.figures.Amount <= fraction(deposit, smallSeizure) || debts <= fraction(a.price.supported, dangerDebtRatio) {
		h.level = Warn
	}
	return h
}

// landlordInDefault stops a new lease, since an auction is the creditor's next step. It warns a tenant who is in.
func (a *assessment) landlordInDefault() *hit {
	troubled := a.BurdensWhere(func(b property.Burden) bool { return b.Trouble() != "" })
	h := a.burdenHit(troubled)
	if h == nil {
		return nil
	}
	inDefault := slices.IndexFunc(troubled, func(b property.Burden) bool { return b.Trouble().IsDefault() })
	worst := troubled[max(0, inDefault)]
	if h.variant = string(worst.Trouble()); a.Stage.MovedIn() || !worst.Trouble().IsDefault() {
		h.level = Warn
	}
	return h
}

// landUseRight takes a 구분지상권 for what it nearly always is: a subway or a power line.
func (a *assessment) landUseRight() *hit {
	h := anyRight(registry.SurfaceRight)(a)
	onTheSurface := func(b property.Burden) bool {
		return b.Entry() == nil || !strings.Contains(b.Entry().Purpose, "구분지상권")
	}
	if h != nil && !slices.ContainsFunc(a.BurdensOf(registry.SurfaceRight), onTheSurface) {
		h.level, h.variant = Info, "stratum"
	}
	return h
}

func (a *assessment) disposalBan() *hit {
	if voiding := a.VoidingNotices(); voiding != nil {
		return &hit{evidence: voiding, level: Stop, variant: "pension"}
	}
	return cited(pick.Add(a.Notices(property.DisposalBanWords), a.CiteNotices(property.IsReverseMortgage)...))
}

// registeredRental warns of a raise beyond the law's cap.
func (a *assessment) registeredRental() *hit {
	h := cited(a.Notices(property.RentalWords))
	if h == nil {
		return nil
	}
	h.args = locale.Args{"cap": locale.Percent(a.Law.RaiseCap.Share)}
	before := won.OrZero(a.Options.Deposit) - a.Options.Raised()
	for _, raise := range a.Options.Raises {
		if before > 0 && raise.Amount > fraction(before, a.Law.RaiseCap.Share) {
			h.level, h.variant = Warn, "raised"
			h.args["ratio"] = locale.Percent(float64(raise.Amount) / float64(before))
		}
		before += raise.Amount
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
	case len(senior) == 0 && a.LooksLikeTheSeller():
		h.variant = "unless_seller"
	case len(senior) == 0:
		h.variant = "junior"
	case !slices.ContainsFunc(senior, func(b property.Burden) bool { return a.Precedes(b.At) }):
		h.variant = "between"
	case h.level != Info && slices.ContainsFunc(senior, a.beyondAsking):
		h.variant = "small_rent"
	}
	return h
}

// mortgagesAreHarmless reports whether they are ordinary loans that leave the deposit whole after a fall. A deposit
// that only small-deposit priority saves is not enough: the tenant would still lose the home.
func (a *assessment) mortgagesAreHarmless() bool {
	odd := func(b property.Burden) bool {
		return b.Kind == registry.Mortgage && (b.Amount == nil || b.Holder == "" || property.HeldPrivately(b))
	}
	return a.wholeAfterAFall() && cmp.Or(a.deposit, a.lowDeposit()).fairRatio() && !slices.ContainsFunc(a.Burdens, odd)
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
