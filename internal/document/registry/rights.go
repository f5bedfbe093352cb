package registry

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/deedcheck/deedcheck/internal/locale"
)

// right is a Right with the rows that it rests on.
type right struct {
	Right
	entry *entry
	// amountFrom is the entry that states its present amount.
	amountFrom *entry
}

func (r *reader) readRights(entries []*entry, owners []*holding) []right {
	assumeTrust(entries, owners)
	var rights []right
	for _, e := range entries {
		if !e.live() {
			continue
		}
		if e.statesLooseSum() {
			r.doubtEntry(doubtUnknownPurpose, e)
		}
		for _, f := range e.filings {
			// A 본등기 spends its 가등기, unless it is for only a part of what that reserved.
			spent := f == e.filings[0] && e.main != f &&
				(!strings.Contains(e.main.purpose, "일부") || strings.Contains(f.purpose, "일부"))
			if f.effect == burdens && e.inForce(f) && !spent {
				rights = append(rights, r.readRight(e, f, owners))
			}
		}
	}
	for _, right := range rights {
		r.Rights = append(r.Rights, right.Right)
		if right.Kind == Mortgage && right.Amount != nil {
			r.MortgageTotal += min(*right.Amount, math.MaxInt64-r.MortgageTotal)
		}
	}
	return rights
}

// statesLooseSum reports whether an entry states a debt, yet neither sets a right to money nor changes a live one.
func (e *entry) statesLooseSum() bool {
	explains := func(f *filing) bool {
		return isMoneyRight(f.kind) || f.kind == ProvisionalRegistration || f.kind == Auction ||
			f.effect == encumbers || f.effect == restores
	}
	return slices.ContainsFunc(e.filings, func(f *filing) bool { return f.amount.won != nil && !f.amount.struck }) &&
		!slices.ContainsFunc(e.filings, explains) && !slices.ContainsFunc(e.targets, (*entry).live)
}

// assumeTrust records a trust where a 수탁자 owns the home and the copy shows no live trust, nor one
// that ended while they held it.
func assumeTrust(entries []*entry, owners []*holding) {
	trustee := slices.IndexFunc(owners, isTrustee)
	if trustee < 0 {
		return
	}
	gained, since := owners[trustee].entry, false
	for _, e := range entries {
		since = since || e == gained
		if slices.ContainsFunc(e.filings,
			func(f *filing) bool { return f.kind == Trust && (since || e.live() && e.inForce(f)) }) {
			return
		}
	}
	gained.filings = append(gained.filings,
		&filing{purpose: "신탁", effect: burdens, kind: Trust, receipt: gained.main.receipt})
}

func isTrustee(h *holding) bool { return h.Label == "수탁자" }

// trustees returns who holds the trust of an entry: those who own by that entry or, once the trustee
// has changed or where the trust has a rank of its own, every 수탁자.
func trustees(e *entry, owners []*holding) string {
	var byEntry, all []string
	for _, h := range owners {
		if h.entry == e {
			byEntry = append(byEntry, h.Name)
		}
		if isTrustee(h) {
			all = append(all, h.Name)
		}
	}
	return cmp.Or(strings.Join(byEntry, ", "), strings.Join(all, ", "))
}

func (r *reader) readRight(e *entry, f *filing, owners []*holding) right {
	received := f.receipt
	if f == e.main {
		received = e.filings[0].receipt // A 본등기 ranks from its 가등기.
	}
	found := right{entry: e, Right: Right{
		Section: e.Section, Rank: e.Rank, Kind: f.kind, ReceivedOn: received.on, ReceiptNumber: received.number,
		OnShare: bindsShare(f.purpose) || f.kind == Trust && bindsShare(e.main.purpose),
	}}
	changes := e.changes()
	all := slices.Clone(f.fields)
	for _, change := range changes {
		found.AmendedBy = append(found.AmendedBy, change.Rank)
		all = append(all, change.main.fields...)
		narrowed := strings.Contains(change.Purpose, "지분") && strings.Contains(change.Purpose, "저당권으로")
		found.OnShare = (found.OnShare || narrowed) && !strings.Contains(change.Purpose, "전부에미치게")
	}
	if aim := squeeze(all.live("목적")); f.kind == Mortgage && aim != "" {
		found.OnShare = bindsShare(aim)
	}
	found.JointCollateral = strings.Join(all.jointCollateral(), ", ")
	found.Holder, found.Debtor = e.current(f, changes, holderLabels), e.current(f, changes, debtorLabels)
	switch f.kind {
	case Trust:
		found.Holder = cmp.Or(trustees(e, owners), e.current(e.main, changes, ownerLabels))
	case LeaseRegistration:
		found.MovedInOn = locale.Later(all.date("주민등록일자", "사업자등록신청일자"), all.date("점유개시일자"))
		found.FixedDateOn = all.date("확정일자")
	}
	r.readAmount(&found, f, changes)
	if received.on.IsZero() && isMoneyRight(f.kind) {
		r.doubtEntry(doubtReceiptUnread, e)
	}
	return found
}

func isMoneyRight(kind RightKind) bool {
	return kind == Mortgage || kind == JeonseRight || kind == LeaseRegistration || kind == ProvisionalSeizure
}

// readAmount sets the right's amount to the last one stated that is not struck.
func (r *reader) readAmount(found *right, f *filing, changes []*entry) {
	if !isMoneyRight(f.kind) {
		return
	}
	e, amount := found.entry, f.amount
	found.amountFrom = e
	for _, change := range changes {
		if stated := change.main.amount; stated.stated && (!stated.struck || e.revived()) && !change.aboutPart {
			amount, found.amountFrom = stated, change
		}
	}
	found.Amount = amount.won
	_, rent := f.fields.find("차임")
	// Old provisional seizures state no claim, and a lease may be for rent alone.
	optional := f.kind == ProvisionalSeizure && !strings.Contains(e.Details, "0원") ||
		f.kind == LeaseRegistration && rent
	switch {
	case amount.foreign:
		r.doubtEntry(doubtForeignCurrency, found.amountFrom)
	case amount.struck && !e.revived(), amount.partial,
		amount.won == nil && (amount.stated || !optional || e.recognised):
		r.doubtEntry(doubtAmountUnread, found.amountFrom)
	}
}

// current returns who now stands under one of the labels, after every transfer and change of name.
func (e *entry) current(f *filing, changes []*entry, labels []string) string {
	var present []party
	add := func(parties []party, replace bool) {
		for _, p := range parties {
			if slices.Contains(labels, p.Label) {
				if replace {
					present, replace = nil, false
				}
				present = append(present, p)
			}
		}
	}
	add(f.parties, false)
	for _, change := range changes {
		for _, renamed := range change.renames {
			for i, p := range present {
				if squeeze(p.Name) == squeeze(renamed.from) {
					present[i].Name, present[i].Struck = renamed.to, false
				}
			}
		}
		purpose := change.main.purpose
		add(change.main.parties, passesRight(purpose) && !contains(purpose, "일부", "지분"))
	}
	var names []string
	for _, p := range present {
		if !p.Struck {
			names = append(names, p.Name)
		}
	}
	if names == nil && len(present) > 0 {
		return present[len(present)-1].Name
	}
	return strings.Join(slices.Compact(names), ", ")
}
