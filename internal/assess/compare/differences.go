package compare

import (
	"slices"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/auction"
	"github.com/deedcheck/deedcheck/internal/assess/names"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/assess/use"
	"github.com/deedcheck/deedcheck/internal/assess/wording"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/won"
)

// alarmingKinds are the rights whose arrival is a stop even behind the tenant.
var alarmingKinds = append([]registry.RightKind{registry.Trust, registry.LeaseRegistration}, property.BarringKinds...)

// differences lists what happened to one registry between two copies.
func (c *comparer) differences(pair recordPair) []Change {
	changes := c.ownerChanges(pair)
	for i := range pair.after.Rights {
		now := property.Filing{Right: &pair.after.Rights[i], Record: pair.after}
		if was := pair.before.SameRight(now); was == nil {
			change := c.newRight(now)
			change.unread = pair.before.Unread(now.Section)
			changes = append(changes, change)
		} else if change, ok := c.amendment(was, now); ok {
			change.unread = pair.before.Unread(now.Section) || pair.after.Unread(now.Section)
			changes = append(changes, change)
		}
	}
	for i := range pair.before.Rights {
		if was := (property.Filing{Right: &pair.before.Rights[i],
			Record: pair.before}); pair.after.SameRight(was) == nil {
			changes = append(changes, c.goneRight(was, pair.after))
		}
	}
	return slices.Concat(changes, c.newNotices(pair), c.titleChanges(pair))
}

// ranked completes a change that is against the tenant: a stop if it comes before them, else a warning.
func (c *comparer) ranked(change Change, outranks bool, detail string) Change {
	change.Date, change.OutranksTenant, change.Level = change.receipt.Day, outranks, assess.Warn
	standing := "change.behind"
	if outranks {
		change.Level, standing = assess.Stop, "change.ahead"
	}
	if change.Type == NewOwner {
		standing += ".owner"
	}
	if c.Protection == auction.Never || c.Priority != c.Protection && change.Type != NewOwner {
		// These words give no date, since the deposit does not simply rank from the start of protection.
		standing = map[bool]string{true: "change.ahead.undated", false: "change.behind.undated"}[outranks]
	}
	change.Detail = locale.Sentences(detail, c.Say(standing, locale.Args{"date": c.Date(c.Protection.Day)}))
	return change
}

func (c *comparer) newRight(f property.Filing) Change {
	change := c.ranked(Change{
		Type: NewRight, Kind: f.Kind, Amount: f.Amount, Holder: f.Holder, Evidence: f.Record.CiteRight(f.Right),
		receipt: f.FiledAt(),
		Title:   c.Say("change.new", locale.Args{"entry": c.FilingName(f)}),
	}, c.IsSenior(property.Burden{Filing: f, At: c.PriorityOf(f)}), c.FilingInFull(f)+".")
	if slices.Contains(alarmingKinds, f.Kind) {
		change.Level = assess.Stop
	}
	if c.Own != nil && c.Own.Right == f.Right {
		change.Level, change.OutranksTenant, change.Detail = assess.Info, false, c.Say("change.own", nil)
	}
	if f.Kind == registry.Seizure && !change.OutranksTenant {
		change.Detail = locale.Sentences(change.Detail, c.Say("change.tax_may_be_older", nil))
	}
	return change
}

func (c *comparer) amendment(was *registry.Right, now property.Filing) (Change, bool) {
	added := slices.DeleteFunc(slices.Clone(now.AmendedBy), func(rank string) bool {
		return slices.Contains(was.AmendedBy, rank)
	})
	sumChanged := (was.Amount == nil) != (now.Amount == nil) || won.OrZero(was.Amount) != won.OrZero(now.Amount)
	details := c.Applicable([]wording.Conditional{
		{sumChanged && was.Amount != nil && now.Amount != nil, "change.amount"},
		{sumChanged && (was.Amount == nil || now.Amount == nil), "change.amount_unread"},
		{registry.Compact(was.Holder) != registry.Compact(now.Holder), "change.holder"},
		{registry.Compact(was.Debtor) != registry.Compact(now.Debtor), "change.debtor"},
		{registry.Compact(was.JointCollateral) != registry.Compact(now.JointCollateral), "change.collateral"},
	}, locale.Args{"from": c.Won(won.OrZero(was.Amount)), "to": c.Won(won.OrZero(now.Amount))})
	if len(details) == 0 && len(added) == 0 {
		return Change{}, false
	}
	if len(details) == 0 {
		details = append(details, c.Say("change.other_terms", nil))
	}
	change := Change{
		Type: AmendedRight, Level: assess.Info, Kind: now.Kind,
		Title: c.Say("change.amended", locale.Args{"entry": c.FilingName(now)}), Detail: locale.Sentences(details...),
		Amount: now.Amount, PreviousAmount: was.Amount, Holder: now.Holder, PreviousHolder: was.Holder,
		OutranksTenant: c.Outranks(c.PriorityOf(now)), Evidence: now.Record.CiteRight(now.Right),
	}
	// An increase has its right's rank if it came by 부기, and otherwise its own.
	ownRank := len(added) > 0 && !slices.ContainsFunc(added, property.IsAddendum)
	if len(added) > 0 {
		if e := now.Record.Entry(now.Section, added[0]); e != nil {
			change.receipt, change.Date = property.ReceiptOf(e), e.ReceivedOn
		}
	}
	if sumChanged && (now.Amount == nil || *now.Amount > won.OrZero(was.Amount)) {
		return c.ranked(change, change.OutranksTenant && (!ownRank || c.Outranks(change.receipt)), change.Detail), true
	}
	// A loan sold to a private lender, or left with less collateral, is worse though no larger.
	if was.Holder != now.Holder && property.HeldPrivately(property.Burden{Filing: now}) ||
		was.JointCollateral != "" && now.JointCollateral == "" {
		change.Level = assess.Warn
	}
	return change, true
}

// goneRight calls a right cancelled only if the newer copy strikes it, or is whole and omits what is cancelled.
func (c *comparer) goneRight(was property.Filing, after property.Record) Change {
	args := locale.Args{"entry": c.FilingName(was)}
	change := Change{
		Type: CancelledRight, Level: assess.Info, Kind: was.Kind, Title: c.Say("change.cancelled", args),
		Detail:         c.Say("change.cancelled.detail", nil),
		PreviousAmount: was.Amount, PreviousHolder: was.Holder, OutranksTenant: c.Outranks(c.PriorityOf(was)),
		Evidence: []property.Evidence{},
	}
	n := slices.IndexFunc(after.Entries, func(e registry.Entry) bool {
		return e.Section == was.Section && e.Rank == was.Rank && property.TwinMark(&e) == property.TwinMark(was.Entry())
	})
	var by *registry.Entry
	cancelled := after.Copy.CurrentOnly && len(after.Doubts) == 0
	if n >= 0 {
		e := &after.Entries[n]
		change.Evidence = append(change.Evidence, after.Cite(e))
		if by = after.Cancellation(e); was.Kind == registry.Trust {
			by = after.TrustCancellation(e.Rank)
		}
		if e.Role == registry.RoleOwnership && was.Kind == registry.ProvisionalRegistration {
			change.Type, change.Level = AmendedRight, assess.Stop
			change.Title, change.Detail = c.Say("change.completed", args), c.Say("change.completed.detail", nil)
			return change
		}
		cancelled = e.Cancelled || by != nil || len(after.Doubts) == 0
	}
	if by != nil {
		change.receipt, change.Date = property.ReceiptOf(by), by.ReceivedOn
		change.Evidence = append(change.Evidence, after.Cite(by))
	}
	if !cancelled {
		change.Type, change.Level = NewNotice, assess.Warn
		change.Title, change.Detail = c.Say("change.missing", args), c.Say("change.missing.detail", nil)
	}
	return change
}

func (c *comparer) ownerChanges(pair recordPair) []Change {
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
		Type: NewNotice, Level: assess.Warn, Title: c.Say("change.renamed", nil),
		Detail: c.Say("change.renamed.detail", nil), Holder: property.OwnerNames(now),
		Evidence: pair.after.CiteOwners(now),
	}
	if len(gained) > 0 {
		change = c.newOwners(pair.after, gained)
	}
	change.PreviousHolder = property.OwnerNames(was)
	change.unread = pair.before.Unread(registry.OwnershipSection) || pair.after.Unread(registry.OwnershipSection)
	return []Change{change}
}

func (c *comparer) newOwners(r property.Record, gained []registry.Owner) Change {
	change := Change{
		Type: NewOwner, Title: c.Say("change.owner", nil), Holder: property.OwnerNames(r.Owners),
		Evidence: r.CiteOwners(gained),
	}
	if r.OneOfSeveral && r.IsLand() {
		change.Title = c.Say("change.owner.land", nil)
	}
	forced := false
	for _, owner := range gained {
		e := r.Entry(registry.OwnershipSection, owner.Rank)
		if e != nil && property.ReceiptOf(e).Compare(change.receipt) > 0 {
			change.receipt, change.Amount = property.ReceiptOf(e), e.Price
			forced = property.IsForced(e)
		}
	}
	change = c.ranked(change, c.Precedes(change.receipt), "")
	// A buyer at auction does not simply step into the lease: that turns on the rights that forced the sale.
	if forced {
		change.Level, change.Detail = assess.Stop, c.Say("change.owner.forced", nil)
	}
	return change
}

// newNotices lists new entries that are not live rights: notices, and rights that came and went in between.
func (c *comparer) newNotices(pair recordPair) []Change {
	var changes []Change
	for i := range pair.after.Entries {
		e := &pair.after.Entries[i]
		if pair.before.Entry(e.Section, e.Rank) != nil {
			continue
		}
		change := c.newNotice(pair.after, e)
		switch {
		case property.IsNotice(e) && e.Role != registry.RoleRight:
		// An older copy of current entries only would lack it even if it was filed long before.
		case e.Cancelled && e.Role == registry.RoleRight &&
			change.receipt.Compare(auction.Moment{Day: pair.before.ViewedOn()}) >= 0:
			change.Title = c.Say("change.passing", locale.Args{"entry": c.EntryLabel(pair.after, e)})
			change.Detail, change.Amount = c.Say("change.passing.detail", nil), e.Amount
			change.Level, change.OutranksTenant = assess.Warn, false
		default:
			continue
		}
		change.unread = pair.before.Unread(e.Section)
		changes = append(changes, change)
	}
	return changes
}

func (c *comparer) newNotice(r property.Record, e *registry.Entry) Change {
	change := Change{
		Type: NewNotice, Level: assess.Warn, Kind: e.Kind, Date: e.ReceivedOn, Evidence: []property.Evidence{r.Cite(e)},
		Title:          c.Say("change.new", locale.Args{"entry": c.EntryLabel(r, e)}),
		Detail:         c.Say("change.notice.detail", nil),
		OutranksTenant: c.Precedes(property.ReceiptOf(e)), receipt: property.ReceiptOf(e),
	}
	if property.InsolvencyWords.MatchString(e.Purpose) || property.TitleNoticeWords.MatchString(e.Purpose) {
		change.Level = assess.Stop
	}
	return change
}

// noticeOf is a change that is told in the words of a finding.
func (c *comparer) noticeOf(level assess.Level, id string, evidence ...property.Evidence) Change {
	return Change{
		Type: NewNotice, Level: level, Title: c.Say(id+".title", nil), Detail: c.Say(id+".why", nil),
		Evidence: append([]property.Evidence{}, evidence...),
	}
}

// copyWarnings lists what the newer copy's heading says that makes it unsafe to pay on.
func (c *comparer) copyWarnings(newer property.Record) (changes []Change) {
	if newer.Copy.PendingFiling {
		changes = append(changes, c.noticeOf(assess.Stop, "pending_filing"))
	}
	if newer.Copy.Closed {
		changes = append(changes, c.noticeOf(assess.Stop, "closed_record"))
	}
	return changes
}

// titleChanges lists how the 표제부 has changed for the worse.
func (c *comparer) titleChanges(pair recordPair) (changes []Change) {
	was, now := pair.before, pair.after
	if notes := now.Title.SeparateLandEntries; len(notes) > len(was.Title.SeparateLandEntries) {
		changes = append(changes, c.noticeOf(assess.Warn, "land_separate_entry", now.CiteTitle(&notes[len(notes)-1])))
	}
	if was.Title.LandRight != nil && now.Title.LandRight == nil {
		changes = append(changes, c.noticeOf(assess.Warn, "no_land_right", now.CiteTitle(now.Title.Unit)))
	}
	if u := use.Of(now.Reading); u.Flaw == use.Commercial && use.Of(was.Reading).Flaw != use.Commercial {
		changes = append(changes, c.noticeOf(assess.Warn, "non_residential", now.CiteTitle(u.Source)))
	}
	for n := range changes {
		changes[n].unread = was.Unread(registry.TitleSection) || now.Unread(registry.TitleSection)
	}
	return changes
}
