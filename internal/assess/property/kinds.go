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

// HeldPrivately is LendsPrivately of a burden's holder.
func HeldPrivately(b Burden) bool { return LendsPrivately(b.Holder) }

// LendsPrivately reports whether any of the holders is no ordinary lender.
func LendsPrivately(holders string) bool {
	return holders != "" && slices.ContainsFunc(strings.Split(holders, ","), func(holder string) bool {
		holder = registry.Compact(holder)
		return !institutions.MatchString(holder) || strings.Contains(holder, "대부") || strings.Contains(holder, "유동화")
	})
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

	// institutions are the banks, mutual lenders, insurers and public bodies that make ordinary home loans.
	institutions = regexp.MustCompile(
		`..은행|뱅크|새마을금고|협동조합|신협|농협|수협|축협|산림조합|보험|주택금융공사|보증공사|토지주택공사|주택공사|공단$|기금$|보증재단|^대한민국$|^국$`)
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
	return e != nil && slices.ContainsFunc(knownNotices, func(words *regexp.Regexp) bool {
		return words.MatchString(e.Purpose)
	})
}

// Notices cites the live ones that have some words in their purpose.
func (h *Home) Notices(words *regexp.Regexp) []Evidence {
	return h.CiteNotices(func(e *registry.Entry) bool { return words.MatchString(e.Purpose) })
}
