package contract

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/deedcheck/deedcheck/internal/won"
)

const (
	numerals = `일이삼사오육칠팔구십백천만억壹貳參四五六七八九拾百千萬億`
	// amount has a sum as it is written out, and then in figures. OCR takes ₩ for W.
	amount = `[:은는]*(?:\([가-힣]{1,6}\))?[:은는]*(?:매?월|일금|금액|금|金)*:?([\d,.` + numerals + `]*)(?:원정?|정|整)*\)?` +
		`(?:\(?[₩W]([\d,]*)|\(금?([\d,]+)원)?`
	rowStart = `(?m)^[^가-힣\n]{0,4}`
)

var (
	sumPatterns = []struct {
		field   Field
		pattern *regexp.Regexp
	}{
		{Deposit, regexp.MustCompile(rowStart + `(?:(?:임대차|임대|임차|전세|월세)?보증금|전세금)` + amount)},
		{DownPayment, regexp.MustCompile(rowStart + `계약금` + amount)},
		{Interim, regexp.MustCompile(rowStart + `(?:\d차)?중도금` + amount)},
		{Balance, regexp.MustCompile(rowStart + `잔금` + amount)},
		{Rent, regexp.MustCompile(rowStart + `(?:월?차임|월세|월?임대료)` + amount)},
	}
	// A contract with no table gives them in a sentence.
	inProse    = regexp.MustCompile(`(?:보증금|전세금)` + amount)
	oldDeposit = regexp.MustCompile(`보증금` + amount)
)

func (c *Contract) readSums(articles text) {
	if box := articles.find(earlierLease); box != nil {
		c.addSum(OldDeposit, box[0].find(oldDeposit))
	}
	articles = articles.without(earlierLease)
	for _, s := range sumPatterns {
		for _, match := range articles.findAll(s.pattern) {
			if c.addSum(s.field, match) && s.field != Interim {
				break
			}
		}
	}
	if c.Cited[Deposit] == nil {
		for _, match := range articles.flat().findAll(inProse) {
			if c.addSum(Deposit, match) {
				break
			}
		}
	}
	c.Rent = c.sum(Rent).Amount()
	if c.Disagreement() == nil {
		c.Deposit = c.sum(Deposit).Amount()
	}
}

// addSum reports whether a match of amount has one. Words and figures that agree vouch for each other.
func (c *Contract) addSum(f Field, match []text) bool {
	if match == nil {
		return false
	}
	parse := func(t text) *int64 {
		// Less is a stray numeral, such as the 일 of a blank day.
		const least = 1000
		if sum, err := won.Parse(t.s); err == nil && sum >= least && sum <= won.Max {
			return &sum
		}
		return nil
	}
	words, figures := match[1], join(match[2], match[3])
	s := Sum{f, parse(words), parse(figures)}
	if s.Words == nil && s.Figures == nil {
		return false
	}
	c.Sums, c.Cited[f] = append(c.Sums, s), match[0].cite()
	agree := s.Words != nil && s.Figures != nil && s.Amount() != nil
	garbled := s.Words == nil && words.s != "" || s.Figures == nil && figures.s != ""
	// What is before the 원 must have been all of it.
	cutShort := s.Figures == nil && !endsInWon.MatchString(match[0].s)
	if !agree && (garbled || cutShort || join(words, figures).unsure()) {
		c.Unsure = append(c.Unsure, f)
	}
	return true
}

var endsInWon = regexp.MustCompile(`(?:원|정|整)[()₩W]*$`)

func (c *Contract) sum(f Field) Sum {
	if n := slices.IndexFunc(c.Sums, func(s Sum) bool { return s.Of == f }); n >= 0 {
		return c.Sums[n]
	}
	return Sum{}
}

// Amount is nil if the words and the figures differ.
func (s Sum) Amount() *int64 {
	if s.Words != nil && s.Figures != nil && *s.Words != *s.Figures {
		return nil
	}
	return cmp.Or(s.Words, s.Figures)
}

// Disagreement is two sums that should be one.
type Disagreement struct {
	// Fields has the one whose words and figures differ, or else the deposit and its parts.
	Fields        []Field
	First, Second int64
}

// Disagreement returns the first among the contract's own sums, or nil.
func (c *Contract) Disagreement() *Disagreement {
	whole := &Disagreement{Fields: []Field{Deposit}}
	for _, s := range c.Sums {
		switch {
		case s.Amount() == nil:
			return &Disagreement{[]Field{s.Of}, *s.Words, *s.Figures}
		case s.Of == Deposit:
			whole.First = *s.Amount()
		case s.Of == DownPayment, s.Of == Interim, s.Of == Balance:
			whole.Fields, whole.Second = append(whole.Fields, s.Of), whole.Second+*s.Amount()
		}
	}
	// Too little is no fault while the balance is blank. A renewal's parts may be those of its raise.
	raise := whole.First - won.OrZero(c.sum(OldDeposit).Amount())
	if whole.First == 0 || whole.Second == whole.First || whole.Second == raise ||
		whole.Second < whole.First && !slices.Contains(whole.Fields, Balance) {
		return nil
	}
	return whole
}
