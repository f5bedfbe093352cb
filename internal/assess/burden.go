package assess

import (
	"regexp"
	"slices"
	"strings"

	"github.com/deedcheck/deedcheck/internal/address"
	"github.com/deedcheck/deedcheck/internal/assess/auction"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// filing is a live right as one record shows it.
type filing struct {
	*registry.Right
	record record
}

func (f filing) entry() *registry.Entry { return f.record.entryOf(f.Right) }

// securesLoan reports whether f is a 담보가등기, which an auction treats as a mortgage.
func (f filing) securesLoan() bool {
	return f.Kind == registry.ProvisionalRegistration && f.entry() != nil &&
		strings.Contains(f.entry().Purpose, "담보가등기")
}

func (f filing) filedAt() auction.Moment {
	return auction.Moment{Day: f.ReceivedOn, Order: f.ReceiptNumber}
}

// burden is one debt or right, however many records it is filed in. It embeds its earliest filing.
type burden struct {
	filing
	filings []filing
	// amount is the largest that any filing states; nil if none does.
	amount *int64
	// at is its place in the order of priority. An unread date puts it first.
	at       auction.Moment
	evidence []Evidence
}

// mergeBurdens lists the live rights of all records in order of priority, with joint collateral once.
func (a *assessment) mergeBurdens() []burden {
	var burdens []burden
	for _, r := range a.records {
		var unmatched []filing
		for i := range r.Rights {
			unmatched = append(unmatched, filing{Right: &r.Rights[i], record: r})
		}
		// The sure matches go first, so that a likely one cannot take their partner.
		for _, same := range []func(a, b filing) bool{sameApplication, addedCollateral} {
			unmatched = slices.DeleteFunc(unmatched, func(f filing) bool { return join(burdens, f, same) })
		}
		for _, f := range unmatched {
			burdens = append(burdens, burden{filings: []filing{f}})
		}
	}
	for n := range burdens {
		a.complete(&burdens[n])
	}
	slices.SortStableFunc(burdens, func(x, y burden) int { return x.at.Compare(y.at) })
	return burdens
}

// join adds f to the first burden that is the same debt and has no filing in f's record yet.
func join(burdens []burden, f filing, same func(a, b filing) bool) bool {
	for n, b := range burdens {
		if b.filings[0].Kind == f.Kind &&
			!slices.ContainsFunc(b.filings, func(other filing) bool { return other.record.index == f.record.index }) &&
			slices.ContainsFunc(b.filings, func(other filing) bool { return same(other, f) }) {
			burdens[n].filings = append(b.filings, f)
			return true
		}
	}
	return false
}

func (a *assessment) complete(b *burden) {
	b.filing = slices.MinFunc(b.filings, func(x, y filing) int { return x.filedAt().Compare(y.filedAt()) })
	b.at = a.priorityOf(b.filing)
	for _, f := range b.filings {
		if amount := bounded(f.Amount); amount != nil && *amount >= orZero(b.amount) {
			b.amount = amount
		}
		b.evidence = append(b.evidence, f.record.citeRight(f.Right)...)
	}
}

// priorityOf ranks a registered lease by its tenant's own dates, and any other right by its receipt.
func (a *assessment) priorityOf(f filing) auction.Moment {
	if f.Kind == registry.LeaseRegistration && !f.MovedInOn.IsZero() {
		if at := auction.LeasePriority(a.protectionOf(f.MovedInOn), f.FixedDateOn); at.Compare(f.filedAt()) < 0 {
			return at
		}
	}
	return f.filedAt()
}

// sameApplication reports whether one application filed both. Rights of equal rank share a receipt
// number too, so two more things must agree.
func sameApplication(a, b filing) bool {
	if a.ReceiptNumber == 0 || a.filedAt() != b.filedAt() {
		return false
	}
	amount, holder := orZero(a.Amount) == orZero(b.Amount), registry.Compact(a.Holder) == registry.Compact(b.Holder)
	return amount && holder || (amount || holder) && a.JointCollateral != "" && b.JointCollateral != ""
}

// addedCollateral reports whether one mortgage was extended to the other record later, as when a
// house is built on mortgaged land. Equal sums and lenders are not enough: each must point at the other.
func addedCollateral(a, b filing) bool {
	if a.Amount == nil || b.Amount == nil || *a.Amount != *b.Amount ||
		registry.Compact(a.Holder) != registry.Compact(b.Holder) {
		return false
	}
	list := collateralList.FindString(registry.Compact(a.JointCollateral))
	return list != "" && list == collateralList.FindString(registry.Compact(b.JointCollateral)) ||
		a.names(b.record) && b.names(a.record)
}

var collateralList = regexp.MustCompile(`\d{4}-\d+호`)

// names reports whether the filing's 공동담보 text names the record, as in "토지 서울특별시 … 12-3".
func (f filing) names(r record) bool {
	site, kind := address.Parse(r.Property.Address), registry.Building
	if r.isLand() {
		kind = registry.Land
	}
	mentions := strings.Split(registry.Compact(f.JointCollateral), string(kind))[1:]
	return slices.ContainsFunc(mentions, func(text string) bool {
		named := address.Parse(text)
		return named.InTownOf(site) && named.Lots[0] == site.Lots[0]
	})
}

func (a *assessment) burdensOf(kinds ...registry.RightKind) []burden {
	return a.burdensWhere(func(b burden) bool { return slices.Contains(kinds, b.Kind) })
}

func (a *assessment) burdensWhere(keep func(burden) bool) []burden { return where(a.burdens, keep) }

func (a *assessment) has(kinds ...registry.RightKind) bool { return len(a.burdensOf(kinds...)) > 0 }

// seniorBurdens returns the burdens of those kinds that outrank the tenant.
func (a *assessment) seniorBurdens(kinds ...registry.RightKind) []burden {
	return where(a.burdensOf(kinds...), a.isSenior)
}

func evidenceOf(burdens []burden) []Evidence {
	evidence := []Evidence{}
	for _, b := range burdens {
		evidence = append(evidence, b.evidence...)
	}
	return evidence
}

func (w wording) filingName(f filing) string {
	return w.entryName(f.record, f.Section, f.Rank, w.rightName(f.Kind, f.entry()))
}

// kindKey tells a plain 저당권 from a 근저당권, since a clause has to name the entry as it is printed.
func kindKey(kind registry.RightKind, e *registry.Entry) string {
	if kind == registry.Mortgage && e != nil && strings.Contains(e.Purpose, "저당권") &&
		!strings.Contains(e.Purpose, "근저당") {
		return "fixed_mortgage"
	}
	return string(kind)
}

func (w wording) rightName(kind registry.RightKind, e *registry.Entry) string {
	return w.kindName(registry.RightKind(kindKey(kind, e)))
}

// burdenNames lists burdens with their sums, for a sentence.
func (w wording) burdenNames(burdens []burden) string {
	const most = 5
	var names []string
	for _, b := range burdens[:min(most, len(burdens))] {
		name := w.filingName(b.filing)
		if b.amount != nil {
			name = w.say("entry.with_sum", locale.Args{"entry": name, "sum": w.won(*b.amount)})
		}
		names = append(names, name)
	}
	if len(burdens) > most {
		return w.say("entry.and_more", locale.Args{"entries": w.list(names), "more": len(burdens) - most})
	}
	return w.list(names)
}
