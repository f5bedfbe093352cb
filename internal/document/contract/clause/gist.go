package clause

import (
	"regexp"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"
)

const landlord, tenant = "임대인", "임차인"

// The signs of a gist.
const (
	not    = "✗" // a sentence says that something is not or must not be so
	ifNot  = "¬" // it only supposes that, or says so of some noun
	always = "✓" // it denies a denial: 거부할 수 없다
)

var synonyms = strings.NewReplacer(
	"집주인", landlord, "세입자분", tenant, "세입자", tenant, "임차인분", tenant, "임대차보증금", "보증금", "임차보증금", "보증금",
	"임대보증금", "보증금", "전세보증금", "보증금", "전세금", "보증금", "장충금", "수선충당금", "퍼센트", "%", "다음날", "익일",
	"이튿날", "익일", "권리사항", "권리관계", "융자", "대출", "뒤순위", "후순위", "수탁사", "수탁자", "입주자는", tenant+"은", "비번", "비밀번호",
	"흡연장", "흡연", "금연장", "금연", not, "", ifNot, "", always, "",
)

// rewrites apply in order, to text without white space.
var rewrites = sync.OnceValue(func() (all []rewrite) {
	for _, r := range [][2]string{
		// Words that only look like a denial.
		{`(?:불가피|불가항력|아니라|뿐만아니라)`, "및"},
		{`금지([급불정연원])`, "금을지$1"},
		{`지불가`, "지급가"},
		// The day after signing is long before the tenant's rank begins.
		{`계약(?:체결)?(?:일|당일|한날)의?익일`, "계약일"},
		{`(\d)프로`, "$1%"},
		{`([제감보불방])안([하한함합해되된])`, "$1$2"},
		{`(?:않|아니하|못하)[으]?면안[되된됨][다]?`, always},
		{`(?:않|없)(?:으면|을(?:경우|시|때)|는(?:경우|때|한|다는)|아[도서]?|어[도서]|더라도|은|았|었|던|다는|고는|을수)|` +
			`아니(?:하면|할(?:경우|시|때)|하더라도|한경우|하여|하는)|` +
			`못(?:하면|하게(?:되면|된경우|될)|하(?:기로|는것으로)확정|할(?:경우|시|때)|하더라도|한경우|하여|해[도서]|하는경우|[치미받]..?면)|` +
			`불가(?:능)?(?:시|할|한|하면|하여|하더라도|인경우|의경우|판정|로)|안(?:되면|된다고|될|되어|돼|되더라도|나[오온와올가갈]|빠[지져]|팔[리려]|구해)`,
			ifNot + "$0"},
		{`(` + ifNot + `)(?:않|없|아니|못|불가|안)`, "$1"},
		{`않|아니[하한할함합되된됩다며]|아님|아닙|못[하한함합해]|없[다음으고습도어는게]|없$|불가|불허|금지|(?:[을를은는]|일체|절대)금[한함합]|` +
			`엄금|말[것고아]|마십|마세|안[되된됨됩돼]|안[하한함합해받올줌준]|못[돌줌준받]|삼가|없기로|[X×]`, not},
		{`(?:거부|거절|반대|방해|제한|금지|배제|지연|몰수|몰취|지체|유예|보류|미루|미룰|미뤄|숨기|숨겨|막|막을|면)` +
			`(?:하지|하지는|할수|하여서는|해서는|지|수|서는|[이은는가도]|을하지|를하지)?` + not, always},
		{`(?:이의|문제)(?:[를가는도]|제기|하|일체|일절|하지|할수|삼지|달지|아무런)*` + not + `|감수|뭐라하지` + not + `|할말` + not, "용인"},
	} {
		all = append(all, rewrite{regexp.MustCompile(r[0]), r[1]})
	}
	return all
})

type rewrite struct {
	from *regexp.Regexp
	to   string
}

var (
	// partyLetter is 갑 or 을 as a word of its own, unlike the 을 that marks an object.
	partyLetter = regexp.MustCompile(`(^|[\s,("'“‘])[갑을]["'”’]?(은|이|의|에게|에|과|을|도)`)
	sentenceEnd = regexp.MustCompile(`([^\d\s]|\d\s)\s*\.|\n`)
)

// gist returns a clause's sentences without white space, with one word for each party, and with signs for negation.
func gist(text string) (sentences []string) {
	text = partyLetter.ReplaceAllStringFunc(norm.NFKC.String(text), func(word string) string {
		parts := partyLetter.FindStringSubmatch(word)
		if strings.Contains(word, "갑") {
			return parts[1] + landlord + parts[2]
		}
		return parts[1] + tenant + parts[2]
	})
	for sentence := range strings.SplitSeq(sentenceEnd.ReplaceAllString(text, "$1\n"), "\n") {
		sentence = synonyms.Replace(strings.Join(strings.Fields(sentence), ""))
		for _, r := range rewrites() {
			sentence = r.from.ReplaceAllString(sentence, r.to)
		}
		if strings.ContainsFunc(sentence, func(char rune) bool { return char >= '가' && char <= '힣' }) {
			sentences = append(sentences, sentence)
		}
	}
	return sentences
}
