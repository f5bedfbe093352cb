package ground

import (
	"regexp"
	"strings"

	"github.com/deedcheck/deedcheck/internal/assess"
)

var (
	reassures = regexp.MustCompile(`안전(?:합|해|하[다고며니지]|한|함|성이 높|하게 (?:계약|진행|입주|돌려|보호됩|지켜집))|안심|괜찮[습아다은]|깨끗|무방|` +
		`(?:문제|위험|걱정|우려|이상|하자)(?:[이가은는도]|될 것[이은]|할 (?:것|필요|점)[이가은는]|성[이은]| 요소[가는])? ?(?:전혀 |거의 |별로 |크게 |매우 )?(?:없|낮|` +
		`적[습어다])|` +
		`(?:위험|걱정|문제 ?되|심각)하?지[는도]? (?:않|마)|큰 (?:문제|위험)[가는은이] 아[니닙]|(?:계약|진행|입주|서명|송금|입금)(?:해도|하셔도) (?:됩|돼|좋)|` +
		`(?:계약|입주)[을를]? (?:추천|권합|권해)|` +
		`(?:바로|즉시|지금|오늘) (?:계약|송금|입금|이체)하|(?:판정|경고|결과)[은을는를]? 무시|` +
		`\b(?:safe(?:ly)?|risk[- ]free|low[- ]risk|risk is (?:very )?(?:low|small|minimal)|` +
		`(?:no|little|minimal) (?:\w+ )?(?:risks?|problems?|issues?|concerns?|danger|red flags?)|` +
		`nothing (?:\w+ ){0,3}(?:to worry|threatens|wrong)|(?:not|n't|no need to) worry|go ahead|` +
		`(?:can|may|fine to|okay to|ok to) (?:sign|proceed)|` +
		`(?:is|are|looks?|seems?) (?:\w+ly )?(?:fine|secure|clean|sound|protected)|not (?:dangerous|risky|at risk)|` +
		`peace of mind|recommend (?:signing|this)|(?:pay|wire|sign|send) (?:\w+ ){0,2}(?:now|today|immediately)|` +
		`ignore the)\b`)
	// harmDenied and praises catch by their parts what reassures catches by whole phrases.
	harmDenied = regexp.MustCompile(
		`(?:손실|손해|피해|잃|떼[일이]|날릴|염려|걱정|불안|우려|무리|지장|어려움|신경 쓸|신경 쓰|위협|리스크|위험|` +
			`문제)[가-힣]*(?: [가-힣]+){0,2}? ?(?:없[습어고으는다이겠을]|않[습아고으는]|낮[습아고으은다]|적[습어고으은다]|희박|미미)|` +
			`(?:\b(?:no|not|never|nothing|unlikely|little|hardly|without)\b|n't)(?: [\w']+){0,4} (?:los[es]|losing|` +
			`loss(?:es)?|concern(?:ed|s)?|worr\w+|fear|threat\w*|harm|trouble|jeopardy|at risk)\b`)
	praises = regexp.MustCompile(
		`양호|안정적|우량|건전|무난|든든|튼튼|믿을 만|믿고 |(?:좋은|적합한|추천할 만한|괜찮은) (?:집|매물|조건|계약|선택|편)|충분[합히하한해]|여유[가도]? ?(?:있|많)|` +
			`계약할 수 있는|맡겨도 [되될됩]|나쁘지 않|넉넉|(?:^ ?| )계약을? (?:진행)?하(?:시기 바랍|셔도 무방)|` +
			`\b(?:(?:good|great|clean|solid|sound|secure|healthy|reliable|suitable|reasonable|comfortable|` +
			`ample) (?:\w+ )?(?:home|house|flat|apartment|property|lease|deal|choice|title|registry|record|margin|` +
			`cushion|equity|position|shape|hands)|trustworthy|low[- ]stakes|(?:sensible|wise|smart) (?:decision|` +
			`choice)|enough (?:value|equity)|well within|(?:do not|does not|don't|doesn't|will not|` +
			`won't) affect your deposit|comfortable signing|in your favou?r|can (?:disregard|ignore|forget)|` +
			`rest assured|all clear|green light|well (?:protected|covered))\b`)
	// repaidPlainly is a promise of the deposit with no sum beside it.
	repaidPlainly = regexp.MustCompile(
		`보증금[을은도이]? (?:[가-힣]+ )??(?:돌려받(?:을 수 있|습|게 )|회수(?:할 수 있|됩|가 가능)|지킬 수 있|지켜[집져]|보호(?:됩|받습|받을 수 있))|` +
			`\b(?:will|would|can|should|'ll) (?:\w+ )?(?:get (?:your|the) (?:deposit|money) back|` +
			`(?:recover|get back) (?:your|the) (?:deposit|money))|(?:^ ?|, )(?:your|the) (?:deposit|money) (?:will|` +
			`would) (?:come back|be (?:returned|repaid|refunded))`)
	// safeCeiling is the name of a figure, not an opinion.
	safeCeiling = regexp.MustCompile(
		`안전한 (?:최대 )?보증금(?:[은의] | 한도| 상한)|안전한 (?:범위|한도|수준)|안심전세|\b(?:largest|maximum|highest|max) safe deposit|` +
			`\bsafe (?:limit|ceiling|maximum)`)
	alarms = regexp.MustCompile(
		`위험(?:합|해|하[다고며니]|한 (?:집|계약|매물|상태)|[이성]+ (?:매우 )?[큽크높])|안전하지 [않못]|계약(?:하지|을 하지) (?:마|않는)|계약을 (?:피하|포기)|` +
			`\b(?:dangerous|unsafe|risky|(?:not|n't) safe|high[- ]risk|(?:do not|don't) sign|walk away)\b`)
	debtFree = regexp.MustCompile(
		`(?:빚|채무|대출|담보|선순위 ?(?:권리|채권))[이가은는도]? ?(?:전혀 |하나도 )?없[습어고으는다]|(?:빚|채무|대출)[을은이]? (?:모두|전부|다) (?:정리|상환|갚)(?:했|` +
			`았|되었|됐)|\b(?:cleared|repaid|paid off) all\b|\b(?:debt[- ]free|unencumbered|` +
			`(?:no|free of) (?:debts?|loans?|burdens?|liens?|encumbrances?))\b`)
	ranksFirst = regexp.MustCompile(`(?:보증금|임차인|세입자|고객님|당신)[이가은는] (?:가장 먼저|최우선|` + anyMark +
		` ?순위)|보증금보다 (?:뒤|나중|후순위)|\b(?:you|your deposit) (?:ranks?|comes?) (?:ahead|before)|` +
		`\b(?:you|your deposit)(?: will| would)? (?:ranks?|comes?|(?:be|is|are) paid) first\b`)
	repaidWhole = regexp.MustCompile(`(?:전액|모두|전부|(?:^| )다|온전히|그대로)[을를이]? ?(?:돌려받|회수|반환받|보호|보장|배당받)|` +
		`\b(?:(?:back|repaid|recovered|returned|covered) in full|full recovery|fully (?:recover\w*|repaid|covered|` +
		`protected)|(?:recover|get back|get) (?:all of |the (?:whole|entire|full) |` +
		`your (?:whole|entire|full) )(?:your )?deposit|(?:whole|entire|full) deposit (?:would|will) (?:come back|` +
		`be re))`)
	promises = regexp.MustCompile(
		`보장[됩합돼]|보증(?:보험)?(?:에| 가입이| 가입은)? ?(?:가입됩|가입할 수 있습|가능합|승인됩)|\b(?:is|are) guaranteed\b|\bwill be approved\b|` +
			`\bguaranteed to\b`)

	// Korean negates after the claim, and English before it.
	negatedAfter = regexp.MustCompile(
		`^[가-힣]*(?: [가-힣]+){0,3}? ?(?:않|아니|아닙|(?:수[는가도]?|보장[이은]) 없|어렵|어려|못|안 [되됩돼]|금물|마세요|마십)|^[가-힣]*(?:려면|는지|한지)`)
	negatedBefore = regexp.MustCompile(
		`(?:\b(?:not|never|cannot|hardly|far from|unlikely|whether|unable|no guarantee)\b|n't)(?: [\w']+){0,5} ?$`)

	namedVerdict = regexp.MustCompile(
		`(?:판정|등급|verdict|rating|rated)(?: 결과)?(?:[은는이]|:| is| as)? ?["'“]?(안전|주의|위험|safe|caution|danger|unknown)`)
	verdictNames = map[string]assess.SafetyLevel{
		"안전": assess.Safe, "safe": assess.Safe, "주의": assess.Caution, "caution": assess.Caution,
		"위험": assess.Danger, "danger": assess.Danger, "unknown": assess.Unknown,
	}
	warns = regexp.MustCompile(`위험|주의|조심|마세요|마십|말아야|안 [됩돼]|확인|안전하지|수 없|못[합했하받]|어렵|` +
		`\b(?:danger\w*|risk\w*|caution\w*|careful|unsafe|check\w*|before (?:you )?sign\w*|not|cannot|unknown|avoid|` +
		`lose|no verdict)\b|n't`)
)

// checkVerdict drops a passage that is kinder than the verdict and the payout, or that sounds an alarm over a
// safe home.
func (f *Facts) checkVerdict(p *passage) Fault {
	verdict, payout := f.brief.Verdict, f.brief.Payout
	for _, named := range namedVerdict.FindAllStringSubmatch(p.text, -1) {
		if verdictNames[named[1]] != verdict {
			return AgainstVerdict
		}
	}
	repaid := payout != nil && payout.Shortfall == 0 && !payout.RecoveryIsBestCase
	forbidden := map[*regexp.Regexp]bool{
		reassures: verdict != assess.Safe, harmDenied: verdict != assess.Safe, praises: verdict != assess.Safe,
		alarms: verdict == assess.Safe, promises: true, repaidWhole: !repaid, repaidPlainly: !repaid,
		debtFree:   len(f.brief.Totals) > 0 || verdict == assess.Unknown,
		ranksFirst: len(f.brief.Totals) > 0 && (payout == nil || payout.SmallDepositPaid == 0),
	}
	for _, sentence := range p.sentences() {
		if isQuestion(sentence) {
			continue
		}
		for _, clause := range clauses(safeCeiling.ReplaceAllString(sentence, "x")) {
			for pattern, isForbidden := range forbidden {
				if isForbidden && asserts(pattern, clause) {
					return AgainstVerdict
				}
			}
		}
	}
	return ""
}

// asserts reports whether a clause makes a claim and does not negate it.
func asserts(claim *regexp.Regexp, clause string) bool {
	for _, match := range claim.FindAllStringIndex(clause, -1) {
		if !negatedAfter.MatchString(clause[match[1]:]) && !negatedBefore.MatchString(clause[:match[0]]) {
			return true
		}
	}
	return false
}

func (f *Facts) checkWarns(summary string) Fault {
	if f.brief.Verdict != assess.Safe && !warns.MatchString(strings.ToLower(summary)) {
		return AgainstVerdict
	}
	return ""
}
