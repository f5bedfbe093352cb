package ground

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/explain/brief"
	"github.com/deedcheck/deedcheck/internal/registry"
)

// figureSet holds facts in each form that a passage may give them.
type figureSet map[figure]bool

func (s figureSet) addAmounts(values ...*int64) {
	for _, value := range values {
		if value != nil {
			s[amountFigure(*value)] = true
		}
	}
}

// addDates also adds each date's year, its month, and its day without the year.
func (s figureSet) addDates(days ...civil.Date) {
	for _, day := range days {
		if month := int(day.Month); !day.IsZero() {
			for _, parts := range [][3]int{{day.Year, month, day.Day}, {day.Year, month, 0}, {day.Year, 0, 0},
				{0, month, day.Day}, {0, month, 0}} {
				s[dateFigure(parts[0], parts[1], parts[2])] = true
			}
		}
	}
}

// addPercents also adds each one rounded to a whole number.
func (s figureSet) addPercents(values ...float64) {
	for _, value := range values {
		s[percentFigure(value)], s[percentFigure(math.Round(value))] = true, true
	}
}

func (s figureSet) addText(text string) {
	if !strings.ContainsAny(text, "0123456789원") {
		return
	}
	for _, found := range read(text).figures {
		if day, err := civil.ParseDate(padded(found.value)); found.kind == date && err == nil {
			s.addDates(day)
		}
		if found.kind != rank && found.value != unreadable {
			s[found] = true
		}
	}
}

var loneDigit = regexp.MustCompile(`\b\d\b`)

func padded(date string) string { return loneDigit.ReplaceAllString(date, "0$0") }

func (f *Facts) addEntry(row brief.Entry) {
	e := &entry{Entry: row, figures: figureSet{}}
	e.figures.addAmounts(row.Amount, row.FirstAmount, row.Price)
	e.figures.addDates(row.Date, row.CancelledOn, row.TrustEndedOn, row.MovedIn, row.FixedDate)
	e.figures.addText(row.Purpose + "; " + row.Cause + "; " + row.Text)
	for found := range e.figures {
		f.all[found] = true
	}
	f.byID[row.ID], f.byRank[row.Rank] = e, append(f.byRank[row.Rank], e)
	if row.Cancelled && row.Kind != "" {
		f.ended[row.Kind]++
	} else if row.Role != registry.RoleCancellation && row.Kind == "" && strings.Contains(row.Purpose, "신탁") &&
		!strings.Contains(row.Purpose, "말소") {
		f.ended[registry.Trust]++ // it was struck under a transfer that stands
	}
}

func (f *Facts) addCase() {
	b, general := f.brief, f.general
	general.addDates(b.Today, b.CopyDate, b.Lease.MoveIn)
	general.addAmounts(b.Lease.Deposit, b.Lease.Price, b.Lease.OfficialPrice, b.Lease.SeniorDeposits,
		b.Lease.TaxArrears)
	for _, owner := range b.Owners {
		general[figure{kind: share, value: owner.Share}] = true
	}
	for _, count := range []int{1, len(b.Owners), len(b.Findings)} {
		general[figure{kind: number, value: strconv.Itoa(count)}] = true
	}
	for _, total := range b.Totals {
		if total.Count > 1 && total.Amount > 0 {
			general.addAmounts(&total.Amount)
		}
	}
	if p := b.Payout; p != nil {
		general.addAmounts(&p.SeniorClaims, &p.SalePrice, &p.Recovery, &p.Shortfall, &p.SmallDepositPaid,
			&p.MaxSafeDeposit, &p.BreakEvenPrice)
		general.addPercents(p.DebtPercent, p.AuctionPercent)
		general.addDates(p.ProtectedFrom)
		for _, scenario := range p.Scenarios {
			general.addAmounts(&scenario.Recovery, &scenario.Shortfall)
			general.addPercents(scenario.Percent)
		}
	}
	worded := figureSet{}
	for _, finding := range b.Findings {
		worded.addText(finding.Title + "; " + finding.Why + "; " + finding.Action)
	}
	for found := range worded {
		// A sum or a date that a finding repeats from an entry still belongs to that entry.
		general[found] = general[found] || !f.all[found] || found.kind != amount && found.kind != date
	}
	for found := range general {
		f.all[found] = true
	}
}

var faultOf = map[figureKind]Fault{amount: WrongAmount, date: WrongDate, percentage: WrongNumber, share: WrongNumber}

// checkFigures requires each figure to exist and, where a sentence is about certain entries, not to be another's.
func (f *Facts) checkFigures(p *passage, about []*entry) Fault {
	for _, sentence := range p.sentences() {
		subjects := slices.Clone(about)
		for _, named := range p.figuresIn(sentence, rank) {
			candidates := f.entriesAt(named)
			if len(candidates) == 0 {
				return WrongRank
			}
			subjects = append(subjects, candidates...)
		}
		for _, kind := range []figureKind{amount, date, percentage, share} {
			for _, found := range p.figuresIn(sentence, kind) {
				if !f.all[found] || len(subjects) > 0 && !f.general[found] && !f.belongs(found, subjects) {
					return faultOf[kind]
				}
			}
		}
		if !f.rolesHold(p, sentence) {
			return WrongAmount
		}
	}
	return ""
}

// entriesAt returns the entries that a rank may mean: several, if it has no section or there are two registries.
func (f *Facts) entriesAt(named figure) []*entry {
	return slices.DeleteFunc(slices.Clone(f.byRank[named.value]), func(e *entry) bool {
		return named.section != "" && e.Section != named.section
	})
}

// belongs reports whether a figure is one of the subjects', or of a 부기 entry under one.
func (f *Facts) belongs(found figure, subjects []*entry) bool {
	for _, e := range f.byID {
		if e.figures[found] && slices.ContainsFunc(subjects, func(subject *entry) bool {
			return e == subject || e.Section == subject.Section && strings.HasPrefix(e.Rank, subject.Rank+"-")
		}) {
			return true
		}
	}
	return false
}
