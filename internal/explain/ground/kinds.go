package ground

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/deedcheck/deedcheck/internal/registry"
)

// kindWords name each kind of right. An auction counts only as one that has begun, since every
// report speaks of what would happen at one.
var kindWords = []struct {
	kind  registry.RightKind
	words string
}{
	{registry.ProvisionalSeizure, `가압류|provisional (?:seizure|attachment)s?`},
	{registry.Seizure, `압류|(?:tax )?seizures?|seized`},
	{registry.Mortgage, `근?저당권?|mortgage[sd]?`},
	{registry.JeonseRight, `전세권|jeonse rights?`},
	{registry.LeaseRegistration, `임차권 ?등기|주택임차권|lease(?:hold)? registrations?`},
	{registry.Injunction, `가처분|injunctions?`},
	{registry.ProvisionalRegistration, `가등기|provisional registrations?`},
	{registry.Auction,
		`경매 ?개시(?: ?결정)?|(?:임의|강제) ?경매|경매(?: 절차)?[가는]? (?:이미 |현재 )?(?:진행|시작)|auction (?:orders?|proceedings?)|` +
			`auction (?:has|is) (?:already )?(?:begun|started|under ?way|ongoing)`},
	{registry.PublicSale, `공매(?: ?공고)?|public sale(?: notices?)?`},
	{registry.Trust, `신탁|(?:a|the|in|no) trust\b|trusts\b`},
	{registry.SurfaceRight, `지상권|surface rights?`},
	{registry.Easement, `지역권|easements?`},
	{registry.Repurchase, `환매(?:특약)?|repurchase(?: options?)?`},
	{registry.OtherRight, `기타 권리|other rights?`},
}

// kindPattern has one group for each of kindWords, and anyKind none.
var kindPattern, anyKind = func() (*regexp.Regexp, string) {
	var words []string
	for _, entry := range kindWords {
		words = append(words, entry.words)
	}
	return regexp.MustCompile("(" + strings.Join(words, ")|(") + ")"), "(?:" + strings.Join(words, "|") + ")"
}()

func kindsIn(text string) []registry.RightKind {
	var kinds []registry.RightKind
	for _, groups := range kindPattern.FindAllStringSubmatch(text, -1) {
		kind := kindWords[slices.IndexFunc(groups[1:], func(group string) bool { return group != "" })].kind
		if !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

var counted = regexp.MustCompile(anyKind + `(?: ?(?:설정|등기))?[이가은는도만]? ?(?:총 |모두 |현재 |아직 )?` +
	anyMark + ` ?(?:건|개|차례)|` +
	anyMark + ` ?(?:건|개)의 (?:[가-힣]+ ){0,2}?` + anyKind + `|` + anyMark +
	` (?:(?:live|active|registered|existing|separate|earlier|past|old|cancell?ed|more|bank) )*` + anyKind)

// checkCounts holds "3 mortgages" to the true count, and any other bare number to the brief.
func (f *Facts) checkCounts(p *passage, about []*entry) Fault {
	for _, sentence := range p.sentences() {
		past := statesEnd(sentence) || pastWords.MatchString(sentence)
		for _, phrase := range counted.FindAllString(sentence, -1) {
			for _, count := range p.figuresIn(phrase, number) {
				if !f.countHolds(count.value, kindsIn(phrase)[0], about, past) {
					return WrongNumber
				}
			}
		}
		for _, found := range p.figuresIn(counted.ReplaceAllString(sentence, ""), number) {
			if !f.all[found] {
				return WrongNumber
			}
		}
	}
	return ""
}

func (f *Facts) countHolds(stated string, kind registry.RightKind, about []*entry, past bool) bool {
	counts := []int{f.live[kind]}
	if past {
		counts = append(counts, f.ended[kind], f.live[kind]+f.ended[kind])
	}
	if len(about) > 0 {
		counts = append(counts,
			len(slices.DeleteFunc(slices.Clone(about), func(e *entry) bool { return e.Kind != kind })))
	}
	return slices.ContainsFunc(counts, func(count int) bool { return strconv.Itoa(count) == stated })
}
