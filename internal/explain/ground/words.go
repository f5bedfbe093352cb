package ground

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/deedcheck/deedcheck/internal/explain/hangul"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// anyOf matches Korean anywhere, since endings attach to it, and English from the start of a word.
func anyOf(korean, english string) *regexp.Regexp {
	return regexp.MustCompile(korean + `|\b(?:` + english + `)`)
}

// These match a passage in lower case, with # in the place of each ID.
var (
	figure = anyOf(`\d|₩|%|[갑을]구|[십백천만] ?원|[일이삼사오육칠팔구십백천몇수]억|[십백천]만|퍼센트|절반|분의 ?[일이삼사]|하나|둘|셋|작년|올해|내년|`+
		`(?:^| )(?:(?:한|두|세|네|다섯|여섯|일곱|여덟|아홉|열|스무|첫) ?(?:건|개|번|명|차례|배|달|해|살|사람)|[일이삼사오육칠팔구십천시유]+ ?(?:년|월|개월|순위|프로))`,
		`(?:zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(?:twen|thir|for|fif|six|seven|`+
			`eigh|nine)ty|half|twice|double|triple|single|both|second|third|fourth|fifth|quarter|january|february|march|`+
			`april|in may|june|july|august|september|october|november|december|(?:last|this|next) (?:year|month))\b|`+
			`hundred|thousand|[mb]illion|dozen|per ?cent`)
	status = anyOf(`말소|해지|해제|소멸|취소|상환|갚았|갚은|완납|정리|끝[난났]|유효|무효|효력|남[아은]|이어지|사라[지졌진]|지워`,
		`cancel|releas|discharg|repaid|paid (?:off|in full)|fully paid|settled|cleared|lifted|removed|void|expired|`+
			`ended|in force|active|outstanding|still|remain|continu|effect\b|valid`)
	verdict = anyOf(`안전|안심|위험|괜찮|양호|안정|우량|건전|무난|깨끗|좋[은습아]|나쁘|충분|넉넉|여유|걱정|염려|믿|추천|적합|든든|유리|무시|신경|문제[가는도]? ?없`,
		`(?:un)?safe|secure\b|risk|danger|fine\b|good|great|clean|sound|solid|healthy|comfort|enough|ample|worr|confiden|`+
			`trustw|reliab|favou?r|sensible|recommend|low\b|minor\b|little|unlikely|harmless|ignore|disregard|no problem`)
	recovery = anyOf(`돌려받|회수|배당|반환|보호|보장|보증보험|반환보증|지[켜킬]|잃|떼[이일]|손실|손해|우선|순위|앞[서섭선]|먼저`,
		`back\b|recover|refund|repay|return|protect|guarantee|los[es]|cover|rank|ahead|priorit|first|before you|unpaid`)
	advice = anyOf(`세요|십시오|바랍니다|야 (?:합|됩|해|한)|셔도|도 (?:됩|돼|될|되)|필요`,
		`should|must|needs? to|ha(?:ve|s) to|please|you (?:can|may)|advis|(?:make|be) sure|ensure|consider\b|go ahead|`+
			`(?:^|\. )(?:sign|pay|send|ask|check|get|walk|avoid|contact|find|look|proceed)\b`)
	// Most false comfort is a harm denied, in words that no list could hold.
	denial = anyOf(`없|않|아[니닙닌]|못[ 하합한]`, `(?:no|not|never|nothing|none|nobody|without|cannot|hardly|free)\b|\w+n['’]t`)

	rightKind = anyOf(`가압류|압류|저당|전세권|임차권|가처분|가등기|경매|공매|신탁|지상권|지역권|환매`,
		`provisional \w{4}|seiz|mortgage|jeonse right|lease regis|injunction|auction|public sale|trust|surface right|`+
			`easement|repurchase`)
	unsigned = anyOf(`계약(?:하기|을 하기|을 맺기)? ?전|계약[을]? ?(?:해도|하면|할 때)`, `(?:before|if|when) (?:you |i |we )?sign(?:ing)?\b`)
	unpaid   = anyOf(`잔금|입주(?:하기)? ?전`, `balance|(?:before|if|when|can) (?:you |i |we )?mov(?:e|ing) in`)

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
		if hangul.Is(r) {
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
