package assess

import (
	"regexp"
	"slices"
	"strings"

	"github.com/deedcheck/deedcheck/internal/assess/auction"
	"github.com/deedcheck/deedcheck/internal/assess/names"
	"github.com/deedcheck/deedcheck/internal/assess/use"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
)

// alarmingKinds are the rights whose arrival is a stop even behind the tenant.
var alarmingKinds = append([]registry.RightKind{registry.Trust, registry.LeaseRegistration}, barringKinds...)

// differences lists what happened to one registry between two copies.
func (a *assessment) differences(pair recordPair) []Change {
	changes := a.ownerChanges(pair)
	for i := range pair.after.Rights {
		now := filing{Right: &pair.after.Rights[i], record: pair.after}
		if was := pair.before.sameRight(now); was == nil {
			change := a.newRight(now)
			change.unread = pair.before.unread(now.Section)
			changes = append(changes, change)
		} else if change, ok := a.amendment(was, now); ok {
			change.unread = pair.before.unread(now.Section) || pair.after.unread(now.Section)
			changes = append(changes, change)
		}
	}
	for i := range pair.before.Rights {
		if was := (filing{Right: &pair.before.Rights[i], record: pair.before}); pair.after.sameRight(was) == nil {
			changes = append(changes, a.goneRight(was, pair.after))
		}
	}
	return slices.Concat(changes, a.newNotices(pair), a.titleChanges(pair))
}

// sameRight finds another copy's right in this one.
func (r record) sameRight(f filing) *registry.Right {
	for i := range r.Rights {
		if other := &r.Rights[i]; sameRank(other, f.Right) && twinMark(r.entryOf(other)) == twinMark(f.entry()) {
			return other
		}
	}
	return nil
}

var twinMarks = regexp.MustCompile(`^\(\d+\)`)

// twinMark returns the (1) or (2) that tells apart entries of one rank.
func twinMark(e *registry.Entry) string {
	if e == nil {
		return ""
	}
	return twinMarks.FindString(e.Purpose)
}

// ranked completes a change that is against the tenant: a stop if it comes before them, else a warning.
func (a *assessment) ranked(change Change, outranks bool, detail string) Change {
	change.Date, change.OutranksTenant, change.Level = change.receipt.Day, outranks, Warn
	standing := "change.behind"
	if outranks {
		change.Level, standing = Stop, "change.ahead"
	}
	if change.Type == NewOwner {
		standing += ".owner"
	}
	if a.protection == auction.Never || a.priority != a.protection && change.Type != NewOwner {
		// These words give no date, since the deposit does not simply rank from the start of protection.
		standing = map[bool]string{true: "change.ahead.undated", false: "change.behind.undated"}[outranks]
	}
	change.Detail = sentences(detail, a.say(standing, locale.Args{"date": a.date(a.protection.Day)}))
	return change
}

func (a *assessment) newRight(f filing) Change {
	change := a.ranked(Change{
		Type: NewRight, Kind: f.Kind, Amount: f.Amount, Holder: f.Holder, Evidence: f.record.citeRight(f.Right),
		receipt: f.filedAt(),
		Title:   a.say("change.new", locale.Args{"entry": a.filingName(f)}),
	}, a.isSenior(burden{filing: f, at: a.priorityOf(f)}), a.filingInFull(f)+".")
	if slices.Contains(alarmingKinds, f.Kind) {
		change.Level = Stop
	}
	if a.own != nil && a.own.Right == f.Right {
		change.Level, change.OutranksTenant, change.Detail = Info, false, a.say("change.own", nil)
	}
	if f.Kind == registry.Seizure && !change.OutranksTenant {
		change.Detail = sentences(change.Detail, a.say("change.tax_may_be_older", nil))
	}
	return change
}

func (a *assessment) amendment(was *registry.Right, now filing) (Change, bool) {
	added := slices.DeleteFunc(slices.Clone(now.AmendedBy), func(rank string) bool {
		return slices.Contains(was.AmendedBy, rank)
	})
	sumChanged := (was.Amount == nil) != (now.Amount == nil) || orZero(was.Amount) != orZero(now.Amount)
	details := a.applicable([]conditional{
		{sumChanged && was.Amount != nil && now.Amount != nil, "change.amount"},
		{sumChanged && (was.Amount == nil || now.Amount == nil), "change.amount_unread"},
		{registry.Compact(was.Holder) != registry.Compact(now.Holder), "change.holder"},
		{registry.Compact(was.Debtor) != registry.Compact(now.Debtor), "change.debtor"},
		{registry.Compact(was.JointCollateral) != registry.Compact(now.JointCollateral), "change.collateral"},
	}, locale.Args{"from": a.won(orZero(was.Amount)), "to": a.won(orZero(now.Amount))})
	if len(details) == 0 && len(added) == 0 {
		return Change{}, false
	}
	if len(details) == 0 {
		details = append(details, a.say("change.other_terms", nil))
	}
	change := Change{
		Type: AmendedRight, Level: Info, Kind: now.Kind,
		Title: a.say("change.amended", locale.Args{"entry": a.filingName(now)}), Detail: sentences(details...),
		Amount: now.Amount, PreviousAmount: was.Amount, Holder: now.Holder, PreviousHolder: was.Holder,
		OutranksTenant: a.outranks(a.priorityOf(now)), Evidence: now.record.citeRight(now.Right),
	}
	// An increase has its right's rank if it came by 부기, and otherwise its own.
	ownRank := len(added) > 0 && !slices.ContainsFunc(added, isAddendum)
	if len(added) > 0 {
		if e := now.record.entry(now.Section, added[0]); e != nil {
			change.receipt, change.Date = receiptOf(e), e.ReceivedOn
		}
	}
	if sumChanged && (now.Amount == nil || *now.Amount > orZero(was.Amount)) {
		return a.ranked(change, change.OutranksTenant && (!ownRank || a.outranks(change.receipt)), change.Detail), true
	}
	// A loan sold to a private lender, or left with less collateral, is worse though no larger.
	if was.Holder != now.Holder && heldPrivately(burden{filing: now}) ||
		was.JointCollateral != "" && now.JointCollateral == "" {
		change.Level = Warn
	}
	return change, true
}

// goneRight calls a right cancelled only if the newer copy strikes it, or is whole and omits what is cancelled.
func (a *assessment) goneRight(was filing, after record) Change {
	args := locale.Args{"entry": a.filingName(was)}
	change := Change{
		Type: CancelledRight, Level: Info, Kind: was.Kind, Title: a.say("change.cancelled", args),
		Detail:         a.say("change.cancelled.detail", nil),
		PreviousAmount: was.Amount, PreviousHolder: was.Holder, OutranksTenant: a.outranks(a.priorityOf(was)),
		Evidence: []Evidence{},
	}
	n := slices.IndexFunc(after.Entries, func(e registry.Entry) bool {
		return e.Section == was.Section && e.Rank == was.Rank && twinMark(&e) == twinMark(was.entry())
	})
	var by *registry.Entry
	cancelled := after.Copy.CurrentOnly && len(after.Doubts) == 0
	if n >= 0 {
		e := &after.Entries[n]
		change.Evidence = append(change.Evidence, after.cite(e))
		if by = after.cancellation(e); was.Kind == registry.Trust {
			by = after.trustCancellation(e.Rank)
		}
		if e.Role == registry.RoleOwnership && was.Kind == registry.ProvisionalRegistration {
			change.Type, change.Level = AmendedRight, Stop
			change.Title, change.Detail = a.say("change.completed", args), a.say("change.completed.detail", nil)
			return change
		}
		cancelled = e.Cancelled || by != nil || len(after.Doubts) == 0
	}
	if by != nil {
		change.receipt, change.Date = receiptOf(by), by.ReceivedOn
		change.Evidence = append(change.Evidence, after.cite(by))
	}
	if !cancelled {
		change.Type, change.Level = NewNotice, Warn
		change.Title, change.Detail = a.say("change.missing", args), a.say("change.missing.detail", nil)
	}
	return change
}

func (a *assessment) ownerChanges(pair recordPair) []Change {
	was, now := pair.before.Owners, pair.after.Owners
	// A new name under the same entry is a corrected or changed name, and not a new owner.
	sameHolding := func(x, y registry.Owner) bool {
		return x.Share == y.Share && x.Rank == y.Rank
	}
	gained := slices.DeleteFunc(slices.Clone(now), func(owner registry.Owner) bool {
		return slices.ContainsFunc(was, func(other registry.Owner) bool { return sameHolding(owner, other) })
	})
	if len(was) == 0 || len(now) == 0 || len(gained) == 0 && names.InCommon(now, was) == len(now) {
		return nil
	}
	change := Change{
		Type: NewOwner, Title: a.say("change.owner", nil), Holder: ownerNames(now), PreviousHolder: ownerNames(was),
	}
	ownersUnread := pair.before.unread(registry.OwnershipSection) || pair.after.unread(registry.OwnershipSection)
	if pair.after.oneOfSeveral && pair.after.isLand() {
		change.Title = a.say("change.owner.land", nil)
	}
	if len(gained) == 0 {
		change.Type, change.Level, change.Evidence = NewNotice, Warn, pair.after.citeOwners(now)
		change.unread = ownersUnread
		change.Title, change.Detail = a.say("change.renamed", nil), a.say("change.renamed.detail", nil)
		return []Change{change}
	}
	change.Evidence = pair.after.citeOwners(gained)
	forced := false
	for _, owner := range gained {
		e := pair.after.entry(registry.OwnershipSection, owner.Rank)
		if e != nil && receiptOf(e).Compare(change.receipt) > 0 {
			change.receipt, change.Amount = receiptOf(e), e.Price
			forced = isForced(e)
		}
	}
	change = a.ranked(change, a.precedes(change.receipt), "")
	change.unread = ownersUnread
	// A buyer at auction does not simply step into the lease: that turns on the rights that forced the sale.
	if forced {
		change.Level, change.Detail = Stop, a.say("change.owner.forced", nil)
	}
	return []Change{change}
}

func ownerNames(owners []registry.Owner) string {
	var names []string
	for _, owner := range owners {
		names = append(names, owner.Name)
	}
	return strings.Join(names, ", ")
}

// newNotices lists new entries that are not live rights: notices, and rights that came and went in between.
func (a *assessment) newNotices(pair recordPair) []Change {
	var changes []Change
	for i := range pair.after.Entries {
		e := &pair.after.Entries[i]
		if pair.before.entry(e.Section, e.Rank) != nil {
			continue
		}
		args := locale.Args{"entry": a.entryLabel(pair.after, e)}
		change := Change{
			Type: NewNotice, Level: Warn, Kind: e.Kind, Date: e.ReceivedOn, Evidence: []Evidence{pair.after.cite(e)},
			receipt: receiptOf(e),
		}
		switch {
		case isNotice(e) && e.Role != registry.RoleRight:
			change.Title, change.Detail = a.say("change.new", args), a.say("change.notice.detail", nil)
			change.OutranksTenant = a.precedes(change.receipt)
			if insolvencyWords.MatchString(e.Purpose) || titleNoticeWords.MatchString(e.Purpose) {
				change.Level = Stop
			}
		// An older copy of current entries only would lack it even if it was filed long before.
		case e.Cancelled && e.Role == registry.RoleRight &&
			change.receipt.Compare(auction.Moment{Day: pair.before.viewedOn()}) >= 0:
			change.Title, change.Detail, change.Amount = a.say("change.passing", args),
				a.say("change.passing.detail", nil), e.Amount
		default:
			continue
		}
		change.unread = pair.before.unread(e.Section)
		changes = append(changes, change)
	}
	return changes
}

// noticeOf is a change that is told in the words of a finding.
func (w wording) noticeOf(level Level, id string, evidence ...Evidence) Change {
	return Change{
		Type: NewNotice, Level: level, Title: w.say(id+".title", nil), Detail: w.say(id+".why", nil),
		Evidence: append([]Evidence{}, evidence...),
	}
}

// copyWarnings lists what the newer copy's heading says that makes it unsafe to pay on.
func (w wording) copyWarnings(newer record) (changes []Change) {
	if newer.Copy.PendingFiling {
		changes = append(changes, w.noticeOf(Stop, "pending_filing"))
	}
	if newer.Copy.Closed {
		changes = append(changes, w.noticeOf(Stop, "closed_record"))
	}
	return changes
}

// titleChanges lists how the 표제부 has changed for the worse.
func (w wording) titleChanges(pair recordPair) (changes []Change) {
	was, now := pair.before, pair.after
	if notes := now.Title.SeparateLandEntries; len(notes) > len(was.Title.SeparateLandEntries) {
		changes = append(changes, w.noticeOf(Warn, "land_separate_entry", now.citeTitle(&notes[len(notes)-1])))
	}
	if was.Title.LandRight != nil && now.Title.LandRight == nil {
		changes = append(changes, w.noticeOf(Warn, "no_land_right", now.citeTitle(now.Title.Unit)))
	}
	if u := use.Of(now.Reading); u.Flaw == use.Commercial && use.Of(was.Reading).Flaw != use.Commercial {
		changes = append(changes, w.noticeOf(Warn, "non_residential", now.citeTitle(u.Source)))
	}
	for n := range changes {
		changes[n].unread = was.unread(registry.TitleSection) || now.unread(registry.TitleSection)
	}
	return changes
}
