package property

import (
	"regexp"
	"slices"
	"strings"

	"github.com/deedcheck/deedcheck/internal/document/registry"
)

// MoneyKinds are the rights that state a sum and are paid from a sale.
var MoneyKinds = []registry.RightKind{
	registry.Mortgage, registry.JeonseRight, registry.LeaseRegistration, registry.ProvisionalSeizure,
}

// baselineKinds are the rights of which the earliest is the 말소기준권리.
var baselineKinds = []registry.RightKind{
	registry.Mortgage, registry.Seizure, registry.ProvisionalSeizure, registry.Auction, registry.PublicSale,
}

// BarringKinds are the entries with which HUG refuses a home.
var BarringKinds = []registry.RightKind{
	registry.Auction, registry.PublicSale, registry.Seizure, registry.ProvisionalSeizure, registry.Injunction,
	registry.ProvisionalRegistration,
}

func isLeaseKind(kind registry.RightKind) bool {
	return kind == registry.LeaseRegistration || kind == registry.JeonseRight
}

// KindKey tells a plain 저당권 from a 근저당권, since a clause has to name the entry as it is printed.
func KindKey(kind registry.RightKind, e *registry.Entry) string {
	if kind == registry.Mortgage && e != nil && strings.Contains(e.Purpose, "저당권") &&
		!strings.Contains(e.Purpose, "근저당") {
		return "fixed_mortgage"
	}
	return string(kind)
}

// IsJoint reports whether a mortgage also binds other property.
func IsJoint(b Burden) bool {
	return b.Kind == registry.Mortgage && (b.JointCollateral != "" || len(b.Filings) > 1)
}

// The words that tell a notice's kind.
var (
	InsolvencyWords  = regexp.MustCompile(`파산|회생|보전처분|회사정리|화의`)
	TitleNoticeWords = regexp.MustCompile(`예고등기`)
	DisposalBanWords = regexp.MustCompile(`금지사항`)
	RentalWords      = regexp.MustCompile(`임대주택`)
	// harmlessNotices are the boilerplate beside a trust, and co-owners' promise not to divide.
	harmlessNotices = regexp.MustCompile(`주의사항|공유물분할금지|대지권`)
	knownNotices    = []*regexp.Regexp{
		InsolvencyWords, TitleNoticeWords, DisposalBanWords, RentalWords, harmlessNotices,
	}
)

// IsNotice reports whether e is live and neither a transfer, a change nor a right of a known kind.
// Only such a purpose is searched for words, since the others may have people's names in them.
func IsNotice(e *registry.Entry) bool {
	return !e.Cancelled && (e.Role == registry.RoleNotice || e.Role == registry.RoleUnknown ||
		e.Role == registry.RoleRight && e.Kind == registry.OtherRight)
}

// CiteNotices cites the live notices that pass a test.
func (h *Home) CiteNotices(keep func(*registry.Entry) bool) []Evidence {
	var evidence []Evidence
	for _, r := range h.Records {
		for i := range r.Entries {
			if e := &r.Entries[i]; IsNotice(e) && keep(e) {
				evidence = append(evidence, r.Cite(e))
			}
		}
	}
	return evidence
}

// IsKnownNotice reports whether a notice has any of those words.
func IsKnownNotice(e *registry.Entry) bool {
	return e != nil && (IsReverseMortgage(e) || slices.ContainsFunc(knownNotices, func(words *regexp.Regexp) bool {
		return words.MatchString(e.Purpose)
	}))
}

// Notices cites the live ones that have some words in their purpose.
func (h *Home) Notices(words *regexp.Regexp) []Evidence {
	return h.CiteNotices(func(e *registry.Entry) bool { return words.MatchString(e.Purpose) })
}

var reverseMortgage = regexp.MustCompile(`주택연금|노후연금|주택금융공사법제?43조의7`)

// IsReverseMortgage reports whether a notice is a 주택연금's 부기등기, which voids a later lease.
func IsReverseMortgage(e *registry.Entry) bool {
	text := e.Purpose + registry.Compact(e.Details)
	return reverseMortgage.MatchString(text) || strings.Contains(text, "주택금융공사") && strings.Contains(text, "임대차")
}
