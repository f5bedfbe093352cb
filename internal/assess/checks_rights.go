package assess

import (
	"regexp"
	"slices"
	"strings"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/registry"
)

// The checks of rights and notices, live and past.

// distressYears is how long a former owner's troubles stay a warning.
const distressYears = 5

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
	}
}

func anyRight(kind registry.RightKind) func(*assessment) *hit {
	return func(a *assessment) *hit { return a.burdenHit(a.burdensOf(kind)) }
}

func anyMortgage(test func(burden) bool) func(*assessment) *hit {
	return func(a *assessment) *hit {
		return a.burdenHit(a.burdensWhere(func(b burden) bool { return b.Kind == registry.Mortgage && test(b) }))
	}
}

func isJoint(b burden) bool {
	return b.Kind == registry.Mortgage && (b.JointCollateral != "" || len(b.filings) > 1)
}

func heldPrivately(b burden) bool {
	return b.Holder != "" && slices.ContainsFunc(strings.Split(b.Holder, ","), func(holder string) bool {
		holder = compact(holder)
		return !institutions.MatchString(holder) || strings.Contains(holder, "대부") || strings.Contains(holder, "유동화")
	})
}

func (a *assessment) mortgage() *hit {
	mortgages := a.burdensOf(registry.Mortgage)
	h := a.burdenHit(mortgages)
	if h == nil {
		return nil
	}
	var total int64
	for _, b := range mortgages {
		total += orZero(b.amount)
		if b.amount == nil {
			h.variant = "unread"
		}
	}
	h.args = locale.Args{"total": a.won(total)}
	if h.variant == "" && len(a.seniorBurdens(registry.Mortgage)) == 0 {
		h.variant = "junior"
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

var distressKinds = []registry.RightKind{
	registry.LeaseRegistration, registry.Seizure, registry.ProvisionalSeizure, registry.Auction, registry.PublicSale,
}

func (a *assessment) pastDistress() *hit {
	h := &hit{level: Info, variant: "old"}
	counts := map[registry.RightKind]int{}
	for _, r := range a.records {
		for i := range r.Entries {
			if e := &r.Entries[i]; slices.Contains(distressKinds, e.Kind) && r.ended(e) {
				h.evidence = append(h.evidence, r.cite(e))
				counts[e.Kind]++
				if a.stillTelling(r, e) {
					h.level, h.variant = Warn, ""
				}
			}
		}
	}
	var tally []string
	for _, kind := range distressKinds {
		if counts[kind] > 0 {
			tally = append(tally, a.say("entry.count", locale.Args{"what": a.kindName(kind), "count": counts[kind]}))
		}
	}
	if tally == nil {
		return nil
	}
	h.args = locale.Args{"entries": a.list(tally), "years": distressYears}
	return h
}

// stillTelling reports whether a struck entry was filed under a current owner, or lasted into recent years.
func (a *assessment) stillTelling(r record, e *registry.Entry) bool {
	lasted := e.ReceivedOn
	if by := r.cancellation(e); by != nil && by.ReceivedOn.After(lasted) {
		lasted = by.ReceivedOn
	}
	return e.ReceivedOn.IsZero() || a.within(lasted, distressYears*12) ||
		slices.ContainsFunc(r.Owners, func(owner registry.Owner) bool { return !e.ReceivedOn.Before(owner.Since) })
}
