package ground

import (
	"cmp"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/deedcheck/deedcheck/internal/explain/mask"
	"github.com/deedcheck/deedcheck/internal/registry"
	"github.com/deedcheck/deedcheck/internal/won"
)

type figureKind int

const (
	amount figureKind = iota
	date
	rank
	percentage
	share
	number
)

// figure is a number in a passage, in one spelling.
type figure struct {
	kind  figureKind
	value string
	// section goes with a rank, if the passage gives one.
	section registry.Section
}

// passage is text in lower case, with each figure replaced by a private-use mark. Marks keep the
// digits and full stops of one figure from being read as another, or as the end of a sentence.
type passage struct {
	text    string
	figures []figure
}

const (
	firstMark = 0xF0000
	anyMark   = `[\x{F0000}-\x{FFFFD}]`
	// unreadable is the value of a figure that no fact can match.
	unreadable = "?"
)

func (p *passage) mark(f figure) string {
	p.figures = append(p.figures, f)
	return string(rune(firstMark + len(p.figures) - 1))
}

// figuresIn returns the figures of one kind in a part of the passage's text.
func (p *passage) figuresIn(part string, kind figureKind) []figure {
	var found []figure
	for _, r := range part {
		if i := int(r - firstMark); i >= 0 && i < len(p.figures) && p.figures[i].kind == kind {
			found = append(found, p.figures[i])
		}
	}
	return found
}

var (
	// idiom matches digits that count nothing.
	idiom = regexp.MustCompile(`제 ?3 ?자|4대 ?보험|\bno[ -]one\b|\b(?:this|that|which|the|new|fresh|any|each) one\b`)
	tidy  = strings.NewReplacer("’", "'", "‘", "'", "–", "-", "\n", ". ", "per cent", "percent")
)

func read(text string) *passage {
	text = strings.ToLower(mask.Placeholder.ReplaceAllString(text, "X"))
	p := &passage{text: strings.Join(strings.Fields(tidy.Replace(text)), " ")}
	p.text = inDigits(idiom.ReplaceAllString(p.text, "x"))
	p.readDates()
	p.readAmounts()
	p.readRanks()
	p.readNumbers()
	return p
}

const (
	monthName = `(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|` +
		`oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?`
	dayNumber = `(\d\d?)(?:st|nd|rd|th)?\b`
)

// dateForms go from the fullest to the barest. Each names the groups of its year, month and day; 0 is none.
var dateForms = []struct {
	pattern          *regexp.Regexp
	year, month, day int
}{
	{regexp.MustCompile(`\b(\d{4}) ?[-./] ?(\d\d?) ?[-./] ?(\d\d?)\b`), 1, 2, 3},
	{regexp.MustCompile(`\b(?:(\d{4}|\d\d) ?년 ?)?(\d\d?) ?월(?: ?(\d\d?) ?일)?`), 1, 2, 3},
	{regexp.MustCompile(`\b` + dayNumber + ` (?:of )?` + monthName + `(?:,? (\d{4})\b)?`), 3, 2, 1},
	{regexp.MustCompile(`\b` + monthName + ` ` + dayNumber + `(?:,? (\d{4})\b)?`), 3, 1, 2},
	{regexp.MustCompile(`\b` + monthName + `,? (?:of )?(\d{4})\b`), 2, 1, 0},
	{regexp.MustCompile(`\b(\d{4}) ?년`), 1, 0, 0},
}

func (p *passage) readDates() {
	for _, form := range dateForms {
		p.text = replace(form.pattern, p.text, func(groups []string) string {
			groups[0] = ""
			year, _ := strconv.Atoi(groups[form.year]) // an absent part is 0
			day, _ := strconv.Atoi(groups[form.day])
			if len(groups[form.year]) == 2 {
				short, _ := time.Parse("06", groups[form.year])
				year = short.Year()
			}
			return p.mark(dateFigure(year, monthNumber(groups[form.month]), day))
		})
	}
}

func monthNumber(month string) int {
	if value, err := strconv.Atoi(month); err == nil || month == "" {
		return value
	}
	named, _ := time.Parse("Jan", month[:3]) // monthName has matched it
	return int(named.Month())
}

func dateFigure(year, month, day int) figure {
	return figure{kind: date, value: strconv.Itoa(year) + "-" + strconv.Itoa(month) + "-" + strconv.Itoa(day)}
}

func amountFigure(value int64) figure {
	return figure{kind: amount, value: strconv.FormatInt(value, 10)}
}

const (
	digits     = `\d+(?:,\d{3})*(?:\.\d+)?`
	koreanTerm = `(?:` + digits + ` ?|[일이삼사오육칠팔구])?[십백천만억]`
)

var (
	// vagueSum is a sum that cannot be in the brief: a foreign one, or "millions".
	vagueSum = regexp.MustCompile(
		`(?:^|[^가-힣])(?:수|몇) ?[십백천]*[만억] ?(?:원|대)|\d ?(?:조 ?원|달러|불|엔|유로)|\b(?:thousands|millions|billions|dollars?|` +
			`usd|euros?|yen)\b`)
	koreanSum = regexp.MustCompile(`([가-힣]??)(₩ ?)?(` + koreanTerm + `(?: ?` + koreanTerm + `)*(?: ?(?:` + digits +
		`|[일이삼사오육칠팔구])? ?원)?)`)
	// largeUnit tells 삼억 from the 만 of 만약 and the 천 of 인천.
	largeUnit = regexp.MustCompile(`^\d|^.+억|.[십백천]만|[십백천만억] ?.? ?원$`)
	plainSum  = regexp.MustCompile(`(₩|\bkrw)? ?(` + digits +
		`)(?:[ -]?(thousand|million|billion|trillion|eok|mil|mn|bn|[kmb])\b)?( ?(?:원|won\b|krw\b))?`)
)

func (p *passage) readAmounts() {
	p.text = vagueSum.ReplaceAllStringFunc(p.text, func(string) string {
		return p.mark(figure{kind: amount, value: unreadable})
	})
	p.text = replace(koreanSum, p.text, func(m []string) string {
		before, sum := m[1], m[3]
		insideWord := before != "" && before != "금" && before != "약" && before != "총" && (sum[0] < '0' || sum[0] > '9')
		if !largeUnit.MatchString(sum) || insideWord && len([]rune(sum)) < 4 {
			return m[0]
		}
		return before + p.mark(koreanAmount(sum))
	})
	p.text = replace(plainSum, p.text, func(m []string) string {
		const longestOtherNumber = 4 // digits, as in a year
		whole, _, _ := strings.Cut(m[2], ".")
		if m[1]+m[3]+m[4] == "" && len(whole) <= longestOtherNumber {
			return m[0]
		}
		value, _ := new(big.Rat).SetString(strings.ReplaceAll(m[2], ",", "")) // digits has matched it
		value.Mul(value, big.NewRat(cmp.Or(scales[m[3]], 1), 1))
		return " " + p.mark(figure{kind: amount, value: value.RatString()})
	})
	p.text = strings.ReplaceAll(p.text, "  ", " ")
}

var colloquial = regexp.MustCompile(`억[^만원]*[천백]$`)

func koreanAmount(sum string) figure {
	if colloquial.MatchString(sum) {
		sum += "만" // 2억 5천 is 2억 5천만
	}
	value, err := won.Parse(sum)
	if err != nil {
		value, err = won.Parse(strings.TrimSuffix(sum, "만")) // 3억만 is "only 3억"
	}
	if err != nil {
		return figure{kind: amount, value: unreadable}
	}
	return amountFigure(value)
}

const (
	rankNumber  = `\d+(?:-\d+)*`
	rankList    = `(` + rankNumber + `(?:(?: ?[,·] ?|,? and | 및 )` + rankNumber + `)*)`
	sectionName = `(갑구|을구|gap-?gu|eul-?gu|section [ab]\b)(?: ?\((?:갑구|을구)\))?\)?`
	rankWord    = `(?:\b(?:nos?\.|no\b|numbers?|entry|entries|ranks?|items?)|#|순위 ?번호) ?`
)

var (
	rankInSection = regexp.MustCompile(sectionName + `[,의]? ?(?:순위 ?)?(?:` + rankWord + `)*제?` + rankList +
		`( ?(?:번|건|개|명))?`)
	rankAlone = regexp.MustCompile(`(?:` + rankWord + `)+` + rankList + `(?: ?번)?|` + rankList +
		` ?번(째| 이상| 넘게|이나)?`)
	rankOfSection = regexp.MustCompile(`(` + anyMark + `) (?:in|of) (?:the )?` + sectionName)
	rankInList    = regexp.MustCompile(rankNumber)
	nextRank      = regexp.MustCompile(`(` + anyMark + `)(?:[,·과와]| 및|,? and) ?(` + anyMark + `)`)
)

func (p *passage) readRanks() {
	ranks := func(list string, section registry.Section) string {
		return rankInList.ReplaceAllStringFunc(list, func(value string) string {
			return p.mark(figure{kind: rank, value: value, section: section})
		})
	}
	p.text = replace(rankInSection, p.text, func(m []string) string {
		if unit := strings.TrimSpace(m[3]); unit != "" && unit != "번" {
			return m[0]
		}
		return ranks(m[2], sectionCalled(m[1]))
	})
	p.text = replace(rankAlone, p.text, func(m []string) string {
		if m[3] != "" {
			return m[0] // so many times, not a rank
		}
		return ranks(m[1]+m[2], "")
	})
	p.text = replace(rankOfSection, p.text, func(m []string) string {
		p.figures[[]rune(m[1])[0]-firstMark].section = sectionCalled(m[2])
		return m[1]
	})
	// In 을구 1번과 2번, the second is in 을구 too.
	for at := 0; ; {
		pair := nextRank.FindStringSubmatchIndex(p.text[at:])
		if pair == nil {
			return
		}
		first, second := p.figureAt(at+pair[2]), p.figureAt(at+pair[4])
		if first.kind == rank && second.kind == rank {
			second.section = cmp.Or(second.section, first.section)
		}
		at += pair[4]
	}
}

func (p *passage) figureAt(offset int) *figure {
	return &p.figures[[]rune(p.text[offset : offset+4])[0]-firstMark]
}

func sectionCalled(name string) registry.Section {
	if name == "갑구" || strings.HasPrefix(name, "gap") || name == "section a" {
		return registry.OwnershipSection
	}
	return registry.RightsSection
}

var otherNumber = regexp.MustCompile(`(` + digits + `) ?(?:%|percent|퍼센트|프로)|(` + digits + `) ?분의 ?(` + digits +
	`)|(\d+)/(\d+)|\b((?:19|20)\d\d)\b|(` + digits + `)`)

func (p *passage) readNumbers() {
	p.text = replace(otherNumber, p.text, func(m []string) string {
		switch {
		case m[1] != "":
			value, _ := strconv.ParseFloat(m[1], 64) // anything else reads as 0
			return p.mark(percentFigure(value))
		case m[2]+m[4] != "":
			return p.mark(figure{kind: share, value: m[3] + m[4] + "/" + m[2] + m[5]})
		case m[6] != "":
			year, _ := strconv.Atoi(m[6])
			return p.mark(dateFigure(year, 0, 0))
		}
		return p.mark(figure{kind: number, value: m[7]})
	})
}

func percentFigure(value float64) figure {
	return figure{kind: percentage, value: strconv.FormatFloat(value, 'f', -1, 64)}
}

var (
	sentenceEnd = regexp.MustCompile(`[.?!]+["'”)]?(?: |$)`)
	clauseEnd   = regexp.MustCompile(
		`(?:[었았였됐했졌렸있없이되하않]고|[으이하되]며|지만|으[나니]|하니|므로|[어아해]서|있어|[는인]데|달리|반면),? |[;—] ?|` +
			`,? (?:but|while|whereas|although|though|yet|unlike|because|so) |, (?:and|which) |` +
			` and (?:the|it|is|was|are|were|has|there) `)
)

func (p *passage) sentences() []string { return splitAfter(sentenceEnd, p.text) }

func clauses(sentence string) []string { return splitAfter(clauseEnd, sentence) }

func splitAfter(end *regexp.Regexp, text string) []string {
	var parts []string
	start := 0
	for _, match := range end.FindAllStringIndex(text, -1) {
		cut := match[1]
		if text[match[0]] == ' ' || text[match[0]] == ',' {
			cut = match[0] // an English conjunction opens the next clause
		}
		parts, start = append(parts, text[start:cut]), cut
	}
	if start < len(text) {
		parts = append(parts, text[start:])
	}
	return parts
}

func isQuestion(sentence string) bool {
	return strings.HasSuffix(strings.TrimRight(sentence, ` "')`), "?")
}
