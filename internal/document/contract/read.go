package contract

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/internal/document/registry"
)

// A contract has a few pages with a few thousand characters each. Far more is something else.
const maxPages, maxGlyphs = 20, 12_000

// signs are a lease's own wording. Titles are too often decorative to go by.
var signs = strings.Fields(`임대차계약을체결 임대할부분 임차할부분 임차주택의표시 부동산의표시 특약사항 계약을증명 매장마다 영수자 원정은
	인도일로부터 계약의해제 계약의종료 임대인과임차인 임대인은 임차인은 중요확인사항 갱신거절통지서 임대차목적물
	임대차계약서 전세계약서 월세계약서 표준계약서`)

// IsPage reports whether a page is one of a lease's.
func IsPage(page pdfpage.Page) bool {
	// Most pages are a registry's, and few of those have this syllable often.
	count := 0
	for _, g := range page.Glyphs {
		if g.Char == '임' {
			count++
		}
	}
	if count < 2 || len(page.Glyphs) > maxGlyphs {
		return false
	}
	var drawn strings.Builder
	for _, g := range page.Glyphs {
		if g.Char != ' ' {
			drawn.WriteRune(g.Char)
		}
	}
	words := drawn.String()
	has := func(word string) bool { return strings.Contains(words, word) }
	isRegistry := has("순위번호") && (has("등기원인") || has("등기목적"))
	isDisclosure := has("근거자료") || has("중개보수등에관한사항") || has("내부") && has("벽면")
	isSale := strings.Count(words, "매도인")+strings.Count(words, "매수인") > count
	return !isRegistry && !isDisclosure && !isSale &&
		len(slices.DeleteFunc(slices.Clone(signs), func(sign string) bool { return !has(sign) })) >= 2
}

var (
	opening = regexp.MustCompile(`(?m)^[^가-힣\n]{0,4}(?:임대주택의?|임차주택의?|목적물의?|부동산의?)?(?:소재지|소재)`)
	closing = regexp.MustCompile(`계약.?(?:증명|증하|성립을증명)|(?m)^임대인[^\n]{0,8}(?:주소|성명)`)
	// annex begins the standard form's advice and its notice of refusal, which repeat the labels of a lease.
	annex = regexp.MustCompile(`^(?:[^\n]*\n){0,2}[^\n]{0,12}(?:법의보호를받기위한중요사항|갱신거절통지서)`)
	folio = regexp.MustCompile(`(?m)^[-(\[]?\d{1,2}(?:/\d{1,2})?[-)\]]?\n\z`)
)

// Read returns the contract that some pages are, none of which may be of another document but for blank ones.
func Read(pages []pdfpage.Page) []Contract {
	c := &Contract{
		Landlords: []string{}, Tenants: []string{}, Sums: []Sum{}, Accounts: []Account{}, Clauses: []Clause{},
		Cited: map[Field]*registry.Citation{}, Open: []Field{}, Unsure: []Field{},
	}
	c.PageOffset = max(0, slices.IndexFunc(pages, func(p pdfpage.Page) bool { return len(p.Glyphs) > 0 }))
	var first, middle, last []text
	whole := true
	for i, page := range pages[c.PageOffset:] {
		if len(page.Glyphs) == 0 {
			whole = whole && page.NeedsOCR == ""
			continue
		}
		if c.Pages = i + 1; len(first)+len(middle)+len(last) == maxPages || len(page.Glyphs) > maxGlyphs {
			whole = false
			continue
		}
		c.OCR = c.OCR || page.OCR
		// Photos come in any order.
		switch t := textOf(&sheet{page, i + 1}).without(folio); {
		case annex.MatchString(t.s):
		case !page.Loose:
			middle = append(middle, t)
		case opening.MatchString(t.s) && strings.Contains(t.s, "보증금"):
			first = append(first, t)
		case closing.MatchString(t.s):
			last = append(last, t)
		default:
			middle = append(middle, t)
		}
	}
	c.read(join(slices.Concat(first, middle, last)...), whole)
	return []Contract{*c}
}

func (c *Contract) read(all text, whole bool) {
	body, signatures := all, text{}
	// The opening may name the parties in the same way, so the closing is sought after the sums.
	start := max(0, strings.Index(all.s, "보증금"))
	if at := closing.FindStringIndex(all.s[start:]); at != nil {
		row := strings.LastIndexByte(all.s[:start+at[0]], '\n') + 1
		body, signatures = all.slice(0, row), all.from(row)
	}
	articles, special, hasSpecial := body.cut(specialHeading)
	signatures, annexed, _ := signatures.cut(specialHeading)
	c.readHome(articles)
	c.readParties(articles, signatures)
	c.readSums(articles)
	c.readDates(articles, signatures)
	c.readClauses(articles, special, annexed)
	c.readAccounts(articles, signatures)
	for _, f := range []Field{Address, Landlords, Deposit, ContractDate, BalanceDate, EndDate} {
		if c.Cited[f] == nil {
			c.Open = append(c.Open, f)
		}
	}
	// Special terms come last, so without their heading and the closing some may be missing.
	if !whole || !hasSpecial || signatures.s == "" {
		c.Open = append(c.Open, Clauses)
	}
}

// note records where a field is printed, and whether the words that give its value may be misread.
func (c *Contract) note(f Field, printed, value text) {
	if c.Cited[f] = printed.cite(); value.unsure() {
		c.Unsure = append(c.Unsure, f)
	}
}

var (
	partLabel = regexp.MustCompile(`임[대차](?:할|하는)?부분|(?m)^[^가-힣\n]{0,4}(?:동·?호수?|호실|호수)`)
	nextLabel = regexp.MustCompile(`(?m)^[^가-힣\n]{0,4}(?:토지|지목|건물|구조|면적|임[대차](?:할|하는)?부분|동·?호|호[실수]|계약|보증금|` +
		`임대|임차|전세|제\d+조|[q□■]|미납|주택유형)`)
	areaLabel = regexp.MustCompile(`(?:전용|임대|임차)?면적`)
	areaValue = regexp.MustCompile(`^[^\d\n]{0,6}(\d+(?:\.\d+)?)`)
	// hints are the standard form's grey words, which stay in a copy that is typed into.
	hints = regexp.MustCompile(`^:|\(도로명주소\)|상세주소가있는경우동·층·호정확히기재|^\(지번\)`)
)

func (c *Contract) readHome(articles text) {
	value := func(label *regexp.Regexp) text {
		_, after, _ := articles.cut(label)
		rows := after.rows()
		// A value runs on for a row or two, up to the next label.
		count := min(len(rows), 1)
		for count < min(len(rows), 3) && !nextLabel.MatchString(rows[count].s) {
			count++
		}
		if len(rows) > 0 && after.s[0] == '\n' && nextLabel.MatchString(rows[0].s) {
			count = 0
		}
		return join(rows[:count]...).without(hints)
	}
	if address := value(opening); strings.ContainsAny(address.s, "0123456789") {
		c.Address = address.String()
		c.note(Address, address, address)
	}
	unit, rest, _ := value(partLabel).cut(areaLabel)
	if c.Unit = unit.String(); c.Unit != "" {
		c.note(Unit, unit, unit)
	}
	if area := rest.find(areaValue); area != nil {
		c.Area, _ = strconv.ParseFloat(area[1].s, 64) // the pattern has checked it
		c.note(Area, area[1], area[1])
	}
}

const day = `((?:19|20)\d\d[년.\-/]\d{1,2}[월.\-/]\d{1,2}[일.]?)`

// dayIn also takes 2027-02-15, which in a registry would be a lot or a number.
func dayIn(words string) civil.Date { return registry.DateIn(strings.ReplaceAll(words, "-", ".")) }

var (
	notDigit     = regexp.MustCompile(`\D`)
	anyDay       = regexp.MustCompile(day)
	balanceDay   = regexp.MustCompile(`(?m)^[^가-힣\n]{0,4}잔금(?:[^\n]*?|[^\n]*\n[^가-힣\n]{0,3})` + day)
	signingDay   = regexp.MustCompile(`(?:계약일자?|계약체결일|작성일자?):?` + day)
	partyDetails = regexp.MustCompile(`주소|주민등록|생년월일`)
	termLabel    = regexp.MustCompile(`존속기간|임대차?기간|계약기간`)
	termEnd      = regexp.MustCompile(`제\d+조[(\[]|특약사항`)
	lastDay      = regexp.MustCompile(`(?:부터|~)[^\d]{0,12}(?:\d+(?:개월|년)[간인]?)?[^\d]{0,4}` + day)
	// earlierLease is the standard form's box for the lease that is being renewed.
	earlierLease = regexp.MustCompile(`갱신전[^\n]*\n[^\n]*\n`)
)

func (c *Contract) readDates(articles, signatures text) {
	take := func(f Field, into *civil.Date, match []text) {
		if match != nil && into.IsZero() {
			if *into = dayIn(match[1].s); !into.IsZero() {
				c.note(f, match[1], match[1].without(notDigit))
			}
		}
	}
	articles = articles.without(earlierLease)
	take(BalanceDate, &c.BalanceDate, articles.find(balanceDay))
	_, term, _ := articles.flat().cut(termLabel)
	term, _, _ = term.cut(termEnd)
	take(EndDate, &c.EndDate, term.find(lastDay))
	// A renewal has no balance, and begins on the day of handing over.
	if first := term.find(anyDay); first != nil && dayIn(first[1].s) != c.EndDate {
		take(BalanceDate, &c.BalanceDate, first)
	}
	take(ContractDate, &c.ContractDate, join(articles, signatures).find(signingDay))
	// Further down, a date is someone's birthday.
	beforeParties, _, _ := signatures.cut(partyDetails)
	take(ContractDate, &c.ContractDate, beforeParties.find(anyDay))
}
