package property

import (
	"regexp"
	"slices"

	"github.com/deedcheck/deedcheck/internal/document/registry"
)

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
