package property

import (
	"regexp"
	"slices"
	"strings"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/address"
	"github.com/deedcheck/deedcheck/internal/assess/auction"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/won"
)

// Filing is a live right as one record shows it.
type Filing struct {
	*registry.Right
	Record Record
}

// Entry returns the row that filed it, or nil.
func (f Filing) Entry() *registry.Entry { return f.Record.EntryOf(f.Right) }

// SecuresLoan reports whether f is a 담보가등기, which an auction treats as a mortgage.
func (f Filing) SecuresLoan() bool {
	return f.Kind == registry.ProvisionalRegistration && f.Entry() != nil &&
		strings.Contains(f.Entry().Purpose, "담보가등기")
}

// FiledAt is the moment of its receipt.
func (f Filing) FiledAt() auction.Moment {
	return auction.Moment{Day: f.ReceivedOn, Order: f.ReceiptNumber}
}

// IsLease reports whether it is a 임차권등기 or a 전세권.
func (f Filing) IsLease() bool { return isLeaseKind(f.Kind) }

// Name is how an option would name it.
func (f Filing) Name() terms.Entry { return f.Record.NameOf(f.Section, f.Rank) }

// CanBeBaseline reports whether it is of a kind that can be the 말소기준권리.
func (f Filing) CanBeBaseline() bool {
	return slices.Contains(baselineKinds, f.Kind) || f.SecuresLoan()
}

// Burden is one debt or right, however many records it is filed in. It embeds its earliest filing.
type Burden struct {
	Filing
	Filings []Filing
	// Amount is the largest that any filing states; nil if none does.
	Amount *int64
	// At is its place in the order of priority. An unread date puts it first.
	At       auction.Moment
	Evidence []Evidence
}

// SumUnread reports whether no filing states an amount.
func (b Burden) SumUnread() bool { return b.Amount == nil }

// Sum is its amount, or 0.
func (b Burden) Sum() int64 { return won.OrZero(b.Amount) }

// EvidenceOf cites every filing of the burdens.
func EvidenceOf(burdens []Burden) []Evidence {
	evidence := []Evidence{}
	for _, b := range burdens {
		evidence = append(evidence, b.Evidence...)
	}
	return evidence
}

// mergeBurdens lists the live rights of all records in order of priority, with joint collateral once.
func (h *Home) mergeBurdens() []Burden {
	var burdens []Burden
	for _, r := range h.Records {
		var unmatched []Filing
		for i := range r.Rights {
			unmatched = append(unmatched, Filing{Right: &r.Rights[i], Record: r})
		}
		// The sure matches go first, so that a likely one cannot take their partner.
		unmatched = join(burdens, unmatched, Filing.FiledAt, sameApplication)
		unmatched = join(burdens, unmatched, func(f Filing) int64 { return won.OrZero(f.Amount) }, addedCollateral)
		for _, f := range unmatched {
			burdens = append(burdens, Burden{Filings: []Filing{f}})
		}
	}
	for n := range burdens {
		h.complete(&burdens[n])
	}
	slices.SortStableFunc(burdens, func(x, y Burden) int { return x.At.Compare(y.At) })
	return burdens
}

// join adds each of a record's filings to the first burden that is the same debt and has none from that record yet,
// and returns the rest. Only filings with the same key can be the same debt.
func join[K comparable](burdens []Burden, filings []Filing, key func(Filing) K, same func(a, b Filing) bool) []Filing {
	byKey := map[K][]*Burden{}
	for n := range burdens {
		for _, f := range burdens[n].Filings {
			byKey[key(f)] = append(byKey[key(f)], &burdens[n])
		}
	}
	return slices.DeleteFunc(filings, func(f Filing) bool {
		for _, b := range byKey[key(f)] {
			if b.Filings[0].Kind == f.Kind && b.Filings[len(b.Filings)-1].Record.Index != f.Record.Index &&
				slices.ContainsFunc(b.Filings, func(other Filing) bool { return same(other, f) }) {
				b.Filings = append(b.Filings, f)
				return true
			}
		}
		return false
	})
}

func (h *Home) complete(b *Burden) {
	b.Filing = slices.MinFunc(b.Filings, func(x, y Filing) int { return x.FiledAt().Compare(y.FiledAt()) })
	b.At = h.PriorityOf(b.Filing)
	for _, f := range b.Filings {
		if amount := won.Bounded(f.Amount); amount != nil && *amount >= won.OrZero(b.Amount) {
			b.Amount = amount
		}
		b.Evidence = append(b.Evidence, f.Record.CiteRight(f.Right)...)
	}
}

// PriorityOf ranks a registered lease by its tenant's own dates, and any other right by its receipt.
func (h *Home) PriorityOf(f Filing) auction.Moment {
	if f.Kind == registry.LeaseRegistration && !f.MovedInOn.IsZero() {
		if at := auction.LeasePriority(h.ProtectionOf(f.MovedInOn), f.FixedDateOn); at.Compare(f.FiledAt()) < 0 {
			return at
		}
	}
	return f.FiledAt()
}

// ProtectionOf returns when the 대항력 of someone who moved in on a day begins.
func (h *Home) ProtectionOf(movedIn civil.Date) auction.Moment {
	return auction.ProtectionStart(movedIn, h.Law.ProtectionDelay(movedIn))
}

// sameApplication reports whether one application filed both. Rights of equal rank share a receipt
// number too, so two more things must agree.
func sameApplication(a, b Filing) bool {
	if a.ReceiptNumber == 0 || a.FiledAt() != b.FiledAt() {
		return false
	}
	amount, holder := won.OrZero(a.Amount) == won.OrZero(b.Amount),
		registry.Compact(a.Holder) == registry.Compact(b.Holder)
	return amount && holder || (amount || holder) && a.JointCollateral != "" && b.JointCollateral != ""
}

// addedCollateral reports whether one mortgage was extended to the other record later, as when a
// house is built on mortgaged land. Equal sums and lenders are not enough: each must point at the other.
func addedCollateral(a, b Filing) bool {
	if a.Amount == nil || b.Amount == nil || *a.Amount != *b.Amount ||
		registry.Compact(a.Holder) != registry.Compact(b.Holder) {
		return false
	}
	list := collateralList.FindString(registry.Compact(a.JointCollateral))
	return list != "" && list == collateralList.FindString(registry.Compact(b.JointCollateral)) ||
		a.names(b.Record) && b.names(a.Record)
}

var collateralList = regexp.MustCompile(`\d{4}-\d+호`)

// names reports whether the filing's 공동담보 text names the record, as in "토지 서울특별시 … 12-3".
func (f Filing) names(r Record) bool {
	site, kind := address.Parse(r.Property.Address), registry.Building
	if r.IsLand() {
		kind = registry.Land
	}
	mentions := strings.Split(registry.Compact(f.JointCollateral), string(kind))[1:]
	return slices.ContainsFunc(mentions, func(text string) bool {
		named := address.Parse(text)
		return named.InTownOf(site) && named.Lots[0] == site.Lots[0]
	})
}

// LateIncrease returns how much of a right was added by an entry with a main rank of its own, and
// when. That part ranks from then. It is 0 unless the entries account for the whole amount.
func LateIncrease(b Burden) (increase int64, at auction.Moment) {
	first := b.Entry()
	if first == nil || first.Amount == nil || b.Amount == nil {
		return 0, at
	}
	amount := *first.Amount
	for _, rank := range b.AmendedBy {
		e := b.Record.Entry(b.Section, rank)
		if e == nil || e.Amount == nil || strings.HasSuffix(e.Purpose, "이전") {
			continue
		}
		change := *e.Amount - amount
		amount = *e.Amount
		if change > 0 && increase == 0 {
			at = ReceiptOf(e)
		}
		if change < 0 || !IsAddendum(e.Rank) {
			increase = max(0, increase+change)
		}
	}
	if amount != *b.Amount || increase > amount || at.Compare(b.At) < 0 {
		return 0, at
	}
	return increase, at
}

// HomesUnder counts the buildings and units that a joint mortgage binds, its own among them. It is 0 if the burden is
// no such mortgage, or names a 공동담보목록 that the copy leaves out.
func HomesUnder(b Burden) int {
	if !IsJoint(b) {
		return 0
	}
	text := registry.Compact(b.JointCollateral)
	number := strings.TrimSuffix(collateralList.FindString(text), "호")
	if number == "" {
		return 1 + strings.Count(text, string(registry.Building))
	}
	homes := 0
	for _, list := range b.Record.CollateralLists {
		for _, listed := range list.Properties {
			if list.Number == number && !strings.Contains(listed, "[토지]") {
				homes++
			}
		}
	}
	return homes
}
