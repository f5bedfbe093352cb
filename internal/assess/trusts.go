package assess

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/deedcheck/deedcheck/internal/assess/names"
	"github.com/deedcheck/deedcheck/internal/document/registry"
)

// trust is a time for which a trustee held a home.
type trust struct {
	entry *registry.Entry
	live  bool
	// end is the transfer, or else the cancellation, that ended it; nil if it is live or none was found.
	end *registry.Entry
	// returned is set if title then went back to the settlor, and not to a buyer.
	returned bool
}

// beginsTrust reports whether a transfer has a trust as its sub-row. Only the sub-row is struck when it ends.
func beginsTrust(e *registry.Entry) bool {
	return e.Role == registry.RoleOwnership && strings.HasSuffix(e.Purpose, "신탁")
}

func (r record) trustIsLive(e *registry.Entry) bool {
	return slices.ContainsFunc(r.Rights, func(right registry.Right) bool {
		return right.Kind == registry.Trust && right.Rank == e.Rank
	})
}

func (r record) trusts() (trusts []trust) {
	for i := range r.Entries {
		e := &r.Entries[i]
		if e.Section != registry.OwnershipSection {
			continue
		}
		if r.trustIsLive(e) {
			trusts = append(trusts, trust{entry: e, live: true})
		} else if beginsTrust(e) && !e.Cancelled || e.Kind == registry.Trust {
			trusts = append(trusts, r.endedTrust(e))
		}
	}
	return trusts
}

func (r record) endedTrust(e *registry.Entry) trust {
	t := trust{entry: e, end: cmp.Or(r.trustCancellation(e.Rank), r.cancellation(e)), returned: true}
	var settlors []registry.Owner
	for _, transfer := range r.transfers() {
		switch order := receiptOf(transfer).Compare(receiptOf(e)); {
		case order < 0:
			settlors = acquirers(transfer)
		case order > 0 && (t.end == nil || !transfer.ReceivedOn.Before(t.end.ReceivedOn)):
			if t.end == nil || t.end.ReceivedOn.IsZero() || transfer.ReceivedOn == t.end.ReceivedOn {
				t.end = transfer
				t.returned = strings.Contains(transfer.Cause, "귀속") || names.InCommon(acquirers(transfer), settlors) > 0
			}
			return t
		}
	}
	return t
}

var trustEnding = regexp.MustCompile(`(\d+)번신탁(?:등기)?말소`)

func (r record) trustCancellation(rank string) *registry.Entry {
	for i := range r.Entries {
		match := trustEnding.FindStringSubmatch(r.Entries[i].Purpose)
		if match != nil && match[1] == rank && r.Entries[i].Section == registry.OwnershipSection {
			return &r.Entries[i]
		}
	}
	return nil
}

func (w wording) trustName(r record, e *registry.Entry) string {
	return w.entryName(r, e.Section, e.Rank, w.kindName(registry.Trust))
}
