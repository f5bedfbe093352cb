package contract

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/deedcheck/deedcheck/internal/document/contract/clause"
)

var (
	named = regexp.MustCompile(`(?m)(임대인|임차인)\(((?:\(주\)|[^()\n])*)\)[과와은는]|` +
		`^(임대인|임차인)(?:\([갑을]\))?:([^\n]+?)(?:$|\(이하|\([갑을인]\))`)
	role      = regexp.MustCompile(`(?:공동)?임대인|(?:공동)?임차인|중개사|중개업자|사무소`)
	nameLabel = regexp.MustCompile(`(?:성명|법인명|상호)(?:\((?:법인명?|상호|명칭)\))?:?`)
	// afterName is the seal, or the next cell's label.
	afterName = regexp.MustCompile(`\(?서명|\(?날인|\(인|\(印|[㊞印□(]$|㊞|□|주민|생년|전화|연락처|주소|대표|임[대차]인|\d{6}|이름또는`)
	separator = regexp.MustCompile(`[,·/]|및`)
	isName    = regexp.MustCompile(`^[\p{Hangul}A-Za-z㈜(][\p{Hangul}A-Za-z\d㈜().&\-]{1,39}$`)
	nameHint  = regexp.MustCompile(`이름|또는법인명기재`)
)

func (c *Contract) readParties(articles, signatures text) {
	sure := map[string]bool{}
	add := func(party string, printed text) {
		field, list := Tenants, &c.Tenants
		if strings.HasSuffix(party, "임대인") {
			field, list = Landlords, &c.Landlords
		}
		for printed, _, _ = withoutSeal(printed).without(nameHint).cut(afterName); printed.s != ""; {
			var name text
			if name, printed, _ = printed.cut(separator); !isName.MatchString(name.s) {
				continue
			}
			if !slices.Contains(*list, name.s) {
				*list = append(*list, name.s)
			}
			if sure[name.s] = sure[name.s] || !name.unsure(); c.Cited[field] == nil || sure[name.s] && len(*list) == 1 {
				c.Cited[field] = name.cite()
			}
		}
	}
	head, _, _ := articles.cut(opening)
	for _, match := range head.findAll(named) {
		add(match[1].s+match[3].s, join(match[2], match[4]))
	}
	var roles []text
	for _, row := range signatures.rows() {
		// The closing sentence names every party.
		found := row.findAll(role)
		if found != nil && !strings.Contains(row.s, "증명") && !strings.Contains(row.s, "보관") {
			roles = slices.Concat(found...)
		}
		if match := row.find(named); match != nil && !nameLabel.MatchString(row.s) {
			add(match[3].s, match[4])
		}
		for before, after, ok := row.cut(nameLabel); ok && roles != nil; before, after, ok = after.cut(nameLabel) {
			name, _, _ := after.cut(nameLabel)
			switch party := roleOf(name, roles); {
			case !strings.HasSuffix(party, "인"):
			case !strings.Contains(before.s, "대리인"):
				add(party, name)
			case strings.HasSuffix(party, "임대인"):
				c.addAgent(name)
			}
		}
		if match := row.find(bareAgent); match != nil && roles != nil && roles[0].s == "임대인" {
			c.addAgent(match[1])
		}
	}
	if slices.ContainsFunc(c.Landlords, func(name string) bool { return !sure[name] }) {
		c.Unsure = append(c.Unsure, Landlords)
	}
}

// withoutSeal leaves out the ㊞ that stands well after a name, which OCR takes for some other character.
func withoutSeal(name text) text {
	chars := name.chars()
	if n := len(chars); n > 2 && chars[n-1].page.OCR && chars[n-1].Left-chars[n-2].Right > 1.5*chars[n-2].Size {
		return name.slice(0, slices.Index(name.at, chars[n-1]))
	}
	return name
}

var bareAgent = regexp.MustCompile(`^대리인:?(\p{Hangul}{2,4})(?:\(인\)|㊞)?$`)

func (c *Contract) addAgent(name text) {
	if name, _, _ = name.cut(afterName); isName.MatchString(name.s) && name.s != "성명" {
		c.Agent = name.s
		c.note(Agent, name, name)
	}
}

// roleOf returns the party whose name it is. Where they sign side by side, that is the nearest that begins left of it.
func roleOf(name text, roles []text) string {
	party, nearest := roles[0].s, math.Inf(1)
	for _, r := range roles {
		if chars := name.chars(); len(chars) > 0 {
			if apart := chars[0].Left - r.at[0].Left; apart > -4*chars[0].Size && math.Abs(apart) < nearest {
				party, nearest = r.s, math.Abs(apart)
			}
		}
	}
	return party
}

const (
	holder = `((?:\(주\)|㈜|주식회사 ?)?[\p{Hangul}A-Za-z]{2,20}(?:\(주\)| 주식회사)?)`
	bank   = `(?:은행|뱅크|농협|신협|수협|금고|우체국|국민|신한|우리|하나|기업|증권)`
)

var (
	// These match words as String gives them, in which an account's number is stars.
	holders = []*regexp.Regexp{
		regexp.MustCompile(`예금주(?:명|는|가)? ?[:)]? ?(?:임대인 )?` + holder),
		regexp.MustCompile(holder + ` ?(?:본인 )?명의(?:의|로 된)? ?(?:\S*` + bank + ` ?)?(?:계좌|통장|\*{4})`),
		regexp.MustCompile(`(?:` + bank + `|계좌\S*)[^*]{0,12}\*{4}[ ,/()]*(?:임대인 )?` + holder),
		regexp.MustCompile(bank + `[ ,/(]+` + holder + `[ ,/)]*\*{4}`),
	}
	// A name of three syllables may itself end in 로.
	particle = regexp.MustCompile(`(?:명의.*|에게|으로|입니다|이다|님|씨)$|^(.{2,}[^으의])로$`)
	noName   = regexp.MustCompile(`^(?:임[대차]인.*|소유[자주].*|집주인.*|본인|예금주.*|계좌.*|통장.*|입금.*|송금.*|` +
		`이체.*|명의.*|지[급불정].*|동일|등기부상|으?로|제\d|법인|개인|.*[는를]|.*금[은을]|)$`)
	// Paying off the landlord's loan, or the building's fees, is rightly done to others.
	toOthers        = regexp.MustCompile(`상환|말소|반환|환불|중개보수`)
	mentionsAccount = regexp.MustCompile(`계좌|예금주|통장|` + bank)
	forFees         = regexp.MustCompile(`관리비|공과금`)
	forRent         = regexp.MustCompile(`차임|월세|임대료`)
	forAll          = regexp.MustCompile(`보증금|계약금|중도금|잔금|전세금`)
)

// readAccounts needs the clauses to have been read.
func (c *Contract) readAccounts(articles, signatures text) {
	add := func(words string, account Account) {
		compact := strings.ReplaceAll(words, " ", "")
		account.ForRent = !forAll.MatchString(compact) && forRent.MatchString(compact)
		if toOthers.MatchString(compact) || forFees.MatchString(compact) && !forAll.MatchString(compact) &&
			!account.ForRent {
			return
		}
		for _, pattern := range holders {
			for _, match := range pattern.FindAllStringSubmatch(words, -1) {
				account.Holder = particle.ReplaceAllString(match[1], "$1")
				same := func(a Account) bool { return a.Holder == account.Holder && a.Cited == account.Cited }
				if !noName.MatchString(account.Holder) && !slices.ContainsFunc(c.Accounts, same) {
					c.Accounts = append(c.Accounts, account)
				}
			}
		}
	}
	for _, row := range join(articles, signatures).rows() {
		if mentionsAccount.MatchString(row.s) {
			add(row.String(), Account{Unsure: row.unsure(), Cited: row.cite()})
		}
	}
	for i, special := range c.Clauses {
		known := len(c.Accounts)
		// One that only gives an account is checked as that.
		if add(special.Text, Account{Unsure: special.Unsure, Cited: special.Cited}); len(c.Accounts) > known &&
			special.Kind == clause.Unplaced {
			c.Clauses[i].Kind, c.Clauses[i].Effect = clause.Routine, clause.Neutral
		}
	}
}
