package ground

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/deedcheck/deedcheck/internal/explain/model/brief"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// anyOf matches Korean anywhere, since endings attach to it, and English from the start of a word.
func anyOf(korean, english string) *regexp.Regexp {
	return regexp.MustCompile(korean + `|\b(?:` + english + `)`)
}

func group(words string) string { return `(?:` + strings.Join(strings.Fields(words), "|") + `)` }

const koreanEndings = `은 는 이 가 을 를 의 에 에서 에게 로 으로 와 과 도 부터 나 란 라는 들 입니다 인
	하 한 할 해 했 합니다 되 된 될 돼 됐 됩니다 었 았 습니다 고 며 면 으면 으며 서 어 아 기 게 도록 는데 다 던`

// These match a passage in lower case, with # in the place of each ID.
var (
	// neutral matches a word of the vocabulary, or an ID, with its endings.
	neutral = regexp.MustCompile(`^(?:` + group(brief.Words.English) + `(?:s|es|d|ed|ing|['’]s)?|#(?:['’]s)?|` +
		group("# "+brief.Words.Korean) + group(koreanEndings) + `*|` + group(koreanEndings) + `)$`)
	word = regexp.MustCompile(`[\pL#]+(?:['’][a-z]+)?`)

	figure = anyOf(`\d|₩|%|[갑을]구|[십백천만] ?원|[일이삼사오육칠팔구십백천몇수]억|[십백천]만|퍼센트|절반|분의 ?[일이삼사]|하나|둘|셋|작년|올해|내년|`+
		`(?:^| )(?:(?:한|두|세|네|다섯|여섯|일곱|여덟|아홉|열|스무|첫) ?(?:건|개|번|명|차례|배|달|해|살|사람|은행)|`+
		`[일이삼사오육칠팔구십천시유]+ ?(?:년|월|개월|순위|프로))`,
		`(?:(?:four|six|seven|eigh|nine?|ten|eleven|fif|twelf|thir|twen|for)(?:t?een|ty|t?hs?)|zero|one|two|three|`+
			`four|five|six|seven|eight|nine|ten|eleven|twelve|half|twice|double|triple|single|both|second|thirds?|`+
			`quarters?|january|february|march|april|in may|june|july|august|september|october|november|december|`+
			`(?:last|this|next) (?:year|month))\b|hundred|thousand|[mb]illion|dozen|per ?cent`)
	comfort = anyOf(`안전|안심|괜찮|깨끗|걱정|염려|문제[가는도]? ?없|위험[이은도]? ?없`, `safe|fine\b|clean|worr|harmless|no (?:problem|risk)`)

	rightKind = anyOf(`가압류|압류|저당|전세권|임차권|가처분|가등기|경매|공매|신탁|지상권|지역권|환매`,
		`provisional \w{4}|seiz|mortgage|jeonse right|lease regis|injunction|auction|public sale|trust|surface right|`+
			`easement|repurchase`)
	unsigned = anyOf(`계약(?:하기|을 하기|을 맺기)? ?전|계약[을]? ?(?:해도|하면|할 때)`,
		`(?:before|if|when) (?:you |i |we )?sign(?:ing)?\b`)
	unpaid = anyOf(`잔금|입주(?:하기)? ?전`, `balance|(?:before|if|when|can) (?:you |i |we )?mov(?:e|ing) in`)

	event    = regexp.MustCompile(`\[E\d+\]`)
	question = regexp.MustCompile(`^[^.!?]+\?$`)
	// prose has no markup, link, invisible mark, or script in which a figure could hide, and it is finished.
	prose = regexp.MustCompile(`^(?:[가-힣a-z #,:;'"()\-·‘’“”–—]|[.?!]["”]? )+[.?!]["”]?$`)
)

// readable allows for the Korean terms that an English passage quotes, and the reverse.
func readable(words string, language locale.Language) bool {
	const fewestWords, mostRunes = 4, 500
	var korean, other int
	for _, r := range words {
		if unicode.Is(unicode.Hangul, r) {
			korean++
		} else if unicode.IsLetter(r) {
			other++
		}
	}
	inLanguage := korean > other
	if language == locale.English {
		inLanguage = other > 2*korean
	}
	return inLanguage && prose.MatchString(words) && len(strings.Fields(words)) >= fewestWords &&
		utf8.RuneCountInString(words) <= mostRunes
}
