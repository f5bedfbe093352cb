package contract

import (
	"regexp"
	"slices"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/document/contract/clause"
)

var (
	specialHeading = regexp.MustCompile(
		`(?m)^[^가-힣\n]{0,4}(?:제\d+조[(\[]?|별지[^가-힣\n]{0,4})?(?:추가|기타)?특약(?:사항[\])>】:]*|[\])>】:]+|조건$|$)`)
	bullet = regexp.MustCompile(`^(?:\d{1,2}[.)]\D|\(\d{1,2}\)|[①-⑳•·\-*※○●■□▶▷◆◇★]|[가나다라마바사아자차][.)])`)
	// filler is a row that says nothing.
	filler = regexp.MustCompile(`^[^가-힣]*(?:기타(?:사항)?|이하여백|이상|없음|별지참조|특약사항)?[^가-힣]*$`)
	// ended is the end of a sentence or of some boxes, and proviso the start of one that belongs to the last.
	ended      = regexp.MustCompile(`(?:\.|[다함됨음임것요]|불가|금지|조건|□[^□]{1,4}\))[.)]*$`)
	proviso    = regexp.MustCompile(`^\(?(?:단[,.]|다만|이경우|이때|이를|위반시|만약|만일|그러나)`)
	graveTopic = regexp.MustCompile(`전입|저당|(?:새|새로운|다음|신규|후속)(?:임차인|세입자)`)
	article    = regexp.MustCompile(`제\d+조[(\[]`)
)

// maxClauses is far more than any lease has.
const maxClauses = 100

func (c *Contract) readClauses(articles text, sections ...text) {
	// The printed articles are much alike, but a made-up form may hide the worst terms among them.
	_, rest, _ := articles.flat().cut(article)
	for rest.s != "" {
		var one text
		one, rest, _ = rest.cut(article)
		if graveTopic.MatchString(one.s) && clause.Has(one.String(), clause.NoRegistration, clause.NewMortgage,
			clause.NextTenant) {
			c.addClause(one)
		}
	}
	for _, section := range sections {
		for _, one := range split(section) {
			if len(c.Clauses) == maxClauses {
				c.Open = append(c.Open, Clauses)
				return
			}
			c.addClause(one)
		}
	}
}

// split parts special terms at their numbers or bullets, and where they have none at the ends of sentences and of
// short rows.
func split(section text) (clauses []text) {
	rows := slices.DeleteFunc(section.rows(), func(row text) bool { return filler.MatchString(row.s) })
	margin := 0.0
	for _, row := range rows {
		margin = max(margin, row.at[len(row.s)-1].Right)
	}
	for i, row := range rows {
		if i == 0 || bullet.MatchString(row.s) {
			clauses = append(clauses, row)
			continue
		}
		last, first := &clauses[len(clauses)-1], row.at[0]
		end := last.at[len(last.s)-1]
		hangs := bullet.MatchString(last.s) && first.page == end.page && first.Left > last.at[0].Left+first.Size/2
		isShort := end.Right < margin-8*end.Size
		if proviso.MatchString(row.s) || !isShort && (hangs || !ended.MatchString(last.s)) {
			// Korean wraps within a word as readily as between two.
			first.spaced = ended.MatchString(last.s) || wordEnd.MatchString(last.s)
			*last = join(*last, row)
		} else {
			clauses = append(clauses, row)
		}
	}
	return clauses
}

var wordEnd = regexp.MustCompile(`(?:[,은는을를의에와과로며고한할및등\d)]|까지|경우)$`)

var numbering = regexp.MustCompile(`^(?:\d{1,2}[.)]|\(\d{1,2}\)|※기타:?|[①-⑳•·\-*※○●■▶▷◆◇★])`)

func (c *Contract) addClause(printed text) {
	if bullet.MatchString(printed.s) {
		printed = printed.without(numbering)
	}
	added := Clause{Text: printed.String(), Unsure: printed.unsure(), Cited: printed.cite()}
	kinds := clause.Kinds(added.Text)
	if n := slices.Index(kinds, clause.NoNewCharge); n >= 0 && c.endsTooSoon(printed.s) {
		kinds[n] = clause.ShortNoNewCharge
	} else if n := slices.Index(kinds, clause.ShortNoNewCharge); n >= 0 && c.lastsPastBalance(printed.s) {
		kinds[n] = clause.NoNewCharge
	}
	if blankThreshold.MatchString(printed.s) {
		kinds = []clause.Kind{clause.Routine}
	}
	// One misread syllable can turn a sentence round.
	if kinds[0].Effect() != clause.Harms && kinds[0] != clause.Weighty && isGarbled(printed) {
		kinds = []clause.Kind{clause.Unplaced}
	}
	added.Kind, added.Effect, added.Also = kinds[0], kinds[0].Effect(), kinds[1:]
	c.Clauses = append(c.Clauses, added)
}

// The standard form prints these on every copy, and they say nothing until their blanks are filled.
var (
	blankDay       = regexp.MustCompile(`(?:^|\D)년\D{0,2}월\D{0,2}일까지`)
	blankThreshold = regexp.MustCompile(`지방세가원을초과`)
)

// until returns the latest day that a clause runs to, or zero.
func until(words string) (last civil.Date) {
	for _, match := range untilDay.FindAllStringSubmatch(words, -1) {
		if d := dayIn(match[1]); d.After(last) {
			last = d
		}
	}
	return last
}

var untilDay = regexp.MustCompile(day + `\)?까지`)

// endsTooSoon reports whether a ban that runs to the day after some date has that date blank, or before the balance.
func (c *Contract) endsTooSoon(words string) bool {
	last := until(words)
	return blankDay.MatchString(words) || !last.IsZero() && last.Before(c.BalanceDate)
}

func (c *Contract) lastsPastBalance(words string) bool {
	return !c.BalanceDate.IsZero() && until(words).After(c.BalanceDate)
}

// isGarbled reports whether OCR was unsure of a fifth of the syllables, or of the last few, where the negation is. The
// 다 that ends a sentence says nothing.
func isGarbled(t text) bool {
	chars := slices.DeleteFunc(t.chars(), func(c *char) bool { return c.Char < '가' && c.Char != '□' || c.Char > '힣' })
	unsure := 0
	for i, c := range chars {
		if c.Unsure && c.Char != '다' {
			if unsure++; i >= len(chars)-3 {
				return true
			}
		}
	}
	return 5*unsure > len(chars)
}
