package assess

import (
	"regexp"
	"slices"
	"strings"

	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// The checks of live rights and notices.

var (
	insolvencyWords  = regexp.MustCompile(`파산|회생|보전처분|회사정리|화의`)
	titleNoticeWords = regexp.MustCompile(`예고등기`)
	disposalBanWords = regexp.MustCompile(`금지사항`)
	rentalWords      = regexp.MustCompile(`임대주택`)
	// harmlessNotices are the boilerplate beside a trust, and co-owners' promise not to divide.
	harmlessNotices = regexp.MustCompile(`주의사항|공유물분할금지|대지권`)
	knownNotices    = []*regexp.Regexp{
		insolvencyWords, titleNoticeWords, disposalBanWords, rentalWords, harmlessNotices,
	}

	// institutions are the banks, mutual lenders, insurers and public bodies that make ordinary home loans.
	institutions = regexp.MustCompile(
		`..은행|뱅크|새마을금고|협동조합|신협|농협|수협|축협|산림조합|보험|주택금융공사|보증공사|토지주택공사|주택공사|공단$|기금$|보증재단|^대한민국$|^국$`)
)

func (a *assessment) burdenHit(burdens []burden) *hit {
	if len(burdens) == 0 {
		return nil
	}
	return &hit{
		evidence: evidenceOf(burdens), note: a.say("note.entries", locale.Args{"entries": a.burdenNames(burdens)}),
		figures: figuresOf(burdens),
	}
}

// anyRight has the variant "junior" if all the rights of its kind came after the tenant.
func anyRight(kind registry.RightKind) func(*assessment) *hit {
	return func(a *assessment) *hit {
		h := a.burdenHit(a.burdensOf(kind))
		if h != nil && len(a.seniorBurdens(kind)) == 0 {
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

func anyMortgage(test func(burden) bool) func(*assessment) *hit {
	return func(a *assessment) *hit {
		return a.burdenHit(a.burdensWhere(func(b burden) bool { return b.Kind == registry.Mortgage && test(b) }))
	}
}

func isJoint(b burden) bool {
	return b.Kind == registry.Mortgage && (b.JointCollateral != "" || len(b.filings) > 1)
}

func heldPrivately(b burden) bool { return lendsPrivately(b.Holder) }

func lendsPrivately(holders string) bool {
	return holders != "" && slices.ContainsFunc(strings.Split(holders, ","), func(holder string) bool {
		holder = registry.Compact(holder)
		return !institutions.MatchString(holder) || strings.Contains(holder, "대부") || strings.Contains(holder, "유동화")
	})
}

func (a *assessment) mortgage() *hit {
	mortgages, senior := a.burdensOf(registry.Mortgage), a.seniorBurdens(registry.Mortgage)
	h := a.burdenHit(mortgages)
	if h == nil {
		return nil
	}
	h.args = locale.Args{"total": a.won(sumOf(mortgages, func(b burden) int64 { return orZero(b.amount) }))}
	if a.mortgagesAreHarmless() {
		h.level, h.variant = Info, "ample"
		h.note = sentences(a.say("note.ample", locale.Args{"drop": locale.Percent(slices.Max(priceDrops))}), h.note)
	}
	switch {
	case slices.ContainsFunc(mortgages, func(b burden) bool { return b.amount == nil }):
		h.variant = "unread"
	case len(senior) == 0:
		h.variant = "junior"
	case !slices.ContainsFunc(senior, func(b burden) bool { return a.precedes(b.at) }):
		h.variant = "between"
	}
	return h
}

// mortgagesAreHarmless reports whether they are ordinary loans that leave the deposit whole after a fall. A deposit
// that only small-deposit priority saves is not enough: the tenant would still lose the home.
func (a *assessment) mortgagesAreHarmless() bool {
	odd := func(b burden) bool {
		return b.Kind == registry.Mortgage && (b.amount == nil || b.Holder == "" || heldPrivately(b))
	}
	return a.wholeAfterAFall() && a.deposit.Amount <= a.deposit.MaxSafeDeposit && !slices.ContainsFunc(a.burdens, odd)
}

// jointCollateral counts in full, so it is no worse than any mortgage of its size.
func (a *assessment) jointCollateral() *hit {
	h := anyMortgage(isJoint)(a)
	if h != nil && a.mortgagesAreHarmless() {
		h.level = Info
	}
	return h
}

// isNotice reports whether e is live and neither a transfer, a change nor a right of a known kind.
// Only such a purpose is searched for words, since the others may have people's names in them.
func isNotice(e *registry.Entry) bool {
	return !e.Cancelled && (e.Role == registry.RoleNotice || e.Role == registry.RoleUnknown ||
		e.Role == registry.RoleRight && e.Kind == registry.OtherRight)
}

func (a *assessment) citeNotices(keep func(*registry.Entry) bool) []Evidence {
	var evidence []Evidence
	for _, r := range a.records {
		for i := range r.Entries {
			if e := &r.Entries[i]; isNotice(e) && keep(e) {
				evidence = append(evidence, r.cite(e))
			}
		}
	}
	return evidence
}

func anyNotice(words *regexp.Regexp) func(*assessment) *hit {
	return func(a *assessment) *hit {
		return cited(a.citeNotices(func(e *registry.Entry) bool { return words.MatchString(e.Purpose) }))
	}
}

func isKnownNotice(e *registry.Entry) bool {
	return e != nil && slices.ContainsFunc(knownNotices, func(words *regexp.Regexp) bool {
		return words.MatchString(e.Purpose)
	})
}

// otherRight catches every live right or notice that no other check speaks of.
func (a *assessment) otherRight() *hit {
	evidence := evidenceOf(a.burdensWhere(func(b burden) bool {
		return b.Kind == registry.Easement || b.Kind == registry.OtherRight && !isKnownNotice(b.entry())
	}))
	for _, notice := range a.citeNotices(func(e *registry.Entry) bool { return !isKnownNotice(e) }) {
		if !slices.Contains(evidence, notice) {
			evidence = append(evidence, notice)
		}
	}
	return cited(evidence)
}
