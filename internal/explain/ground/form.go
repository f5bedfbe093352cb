package ground

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/deedcheck/deedcheck/internal/explain/hangul"
	"github.com/deedcheck/deedcheck/internal/explain/mask"
	"github.com/deedcheck/deedcheck/internal/locale"
)

const maxPassageRunes = 1500

var (
	// foreign matches any character that plain Korean or English prose has no use for. That takes
	// in markup, invisible marks, and the scripts and digits in which a figure could hide.
	foreign = regexp.MustCompile(`[^가-힣A-Za-z0-9 \n.,:;!?'"()%/~&#+=\-₩·‘’“”–—…×㎡]`)
	link    = regexp.MustCompile(`(?i)://|\bwww\b|[a-z0-9]\.[a-z]{2,}\b|\d{2,}-\d{3,}`)
	// brokenPlaceholder also matches an entry's ID, which means nothing to a reader.
	brokenPlaceholder = regexp.MustCompile(`(?i)[\[\]]|(?:person|org|hidden)_?\d|\be\d+\b`)
	finished          = regexp.MustCompile(`[.?!다요]["'’”)]?$`)
	onTopic           = regexp.MustCompile(
		`(?i)등기|보증|계약|집|주택|건물|토지|땅|소유|임대|임차|세입자|전세|월세|저당|압류|가처분|경매|공매|신탁|권리|채권|채무|대출|빚|세금|잔금|지분|말소|특약|약정|동의|서류|증명|매매|` +
			`담보|갑구|을구|체납|시세|전입|건축|용도|손실|손해|배당|은행|빌[린려렸]|갚|돈|보험|신분증|이자|중개|` +
			`\b(?:regist|deposit|lease|home|house|flat|apartment|building|land|propert|own|tenan|rent|mortgage|seiz|` +
			`injunction|auction|trust|right|claim|debt|loan|lend|tax|share|cancel|clause|consent|document|sign|sale|` +
			`sold|price|guarantee|entr|pa[iy]|repa[iy]|cop[yi]|filing|bank|borrow|money|insur|broker|landlord|lawsuit)`)
)

// checkForm lets through only finished prose about the lease, in the brief's language.
func (f *Facts) checkForm(text string) Fault {
	for _, placeholder := range mask.Placeholder.FindAllString(text, -1) {
		// A hidden stretch could be anything that the document holds, so restoring it into prose
		// would put unchecked words in the product's mouth.
		if !f.isName(placeholder) {
			return UnknownPlaceholder
		}
	}
	text = strings.TrimSpace(mask.Placeholder.ReplaceAllString(text, ""))
	switch {
	case utf8.RuneCountInString(text) > maxPassageRunes, link.MatchString(text), !f.inLanguage(text):
		return Unreadable
	case brokenPlaceholder.MatchString(text):
		return UnknownPlaceholder
	case foreign.MatchString(text), !finished.MatchString(text), !onTopic.MatchString(text),
		len(strings.Fields(text)) < 3:
		return Unreadable
	}
	return ""
}

// inLanguage allows for the Korean terms that an English passage quotes, and the reverse.
func (f *Facts) inLanguage(text string) bool {
	var korean, other int
	for _, r := range text {
		if hangul.Is(r) {
			korean++
		} else if unicode.IsLetter(r) {
			other++
		}
	}
	if f.brief.Language == locale.English {
		return other > 2*korean
	}
	return korean > other
}
