package compare

import (
	"fmt"
	"slices"
	"strings"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/auction"
	"github.com/deedcheck/deedcheck/internal/assess/pick"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// Since lists what is live in one copy, is against the tenant and was filed after a moment, and then each promise that
// is due and not kept. A registry dates its own entries, so this needs no earlier copy. overdue is the outcome of a
// promise whose entry still stands in this copy once its day has come.
func Since(
	facts property.Facts, options terms.Options, since auction.Moment, overdue PromiseOutcome,
) ([]Change, []Promise) {
	c := newComparer(facts, options)
	if c.unmet == Broken {
		c.unmet = overdue
	}
	var changes []Change
	for _, r := range c.Records {
		changes = mergeChanges(changes, c.filedSince(r, since))
	}
	promises, unmet := c.checkPromises(nil)
	if c.unmet != Pending {
		changes = append(changes, unmet...)
	}
	return pick.Where(changes, func(change Change) bool { return change.Level != assess.Info }), promises
}

// Receipt names the filing that made a change, or is empty if none did. Unlike a rank it is the same in a building's
// registry and its land's.
func (c Change) Receipt() string {
	if c.receipt.Day.IsZero() {
		return ""
	}
	return fmt.Sprint(c.receipt.Day, "/", c.receipt.Order)
}

func (c *comparer) filedSince(r property.Record, since auction.Moment) (changes []Change) {
	isNew := func(e *registry.Entry) bool { return e != nil && property.ReceiptOf(e).Compare(since) > 0 }
	gained := pick.Where(r.Owners, func(o registry.Owner) bool {
		return isNew(r.Entry(registry.OwnershipSection, o.Rank))
	})
	if len(gained) > 0 {
		changes = append(changes, c.newOwners(r, gained))
	}
	for i := range r.Rights {
		f := property.Filing{Right: &r.Rights[i], Record: r}
		if f.FiledAt().Compare(since) > 0 {
			changes = append(changes, c.newRight(f))
		}
		if slices.ContainsFunc(f.AmendedBy, func(rank string) bool { return isNew(r.Entry(f.Section, rank)) }) {
			change, _ := c.amendment(unamended(f, isNew), f)
			// The latest amendment names it, so that accepting one does not accept the next.
			if last := r.Entry(f.Section, f.AmendedBy[len(f.AmendedBy)-1]); last != nil {
				change.receipt = property.ReceiptOf(last)
			}
			changes = append(changes, change)
		}
	}
	for i := range r.Entries {
		if e := &r.Entries[i]; isNew(e) && property.IsNotice(e) && e.Role != registry.RoleRight {
			changes = append(changes, c.newNotice(r, e))
		}
	}
	return changes
}

// unamended returns a right as it stood before its new amendments, as far as its entries say.
func unamended(f property.Filing, isNew func(*registry.Entry) bool) *registry.Right {
	was := *f.Right
	was.AmendedBy = nil
	var stated *int64
	if first := f.Entry(); first != nil {
		stated = first.Amount
	}
	for _, rank := range f.AmendedBy {
		e := f.Record.Entry(f.Section, rank)
		if !isNew(e) {
			was.AmendedBy = append(was.AmendedBy, rank)
		}
		switch {
		case e == nil:
		case strings.HasSuffix(e.Purpose, "이전"):
			if isNew(e) {
				was.Holder = ""
			}
		case e.Amount == nil || strings.Contains(e.Purpose, "질권"):
		case isNew(e):
			was.Amount = stated
		default:
			stated = e.Amount
		}
	}
	return &was
}
