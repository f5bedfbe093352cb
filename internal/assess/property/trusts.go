package property

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/deedcheck/deedcheck/internal/assess/names"
	"github.com/deedcheck/deedcheck/internal/document/registry"
)

// Trust is a time for which a trustee held a home.
type Trust struct {
	Entry *registry.Entry
	Live  bool
	// End is the transfer, or else the cancellation, that ended it; nil if it is live or none was found.
	End *registry.Entry
	// Returned is set if title then went back to the settlor, and not to a buyer.
	Returned bool
}

// BeginsTrust reports whether a transfer has a trust as its sub-row. Only the sub-row is struck when it ends.
func BeginsTrust(e *registry.Entry) bool {
	return e.Role == registry.RoleOwnership && strings.HasSuffix(e.Purpose, "신탁")
}

// TrustIsLive reports whether the trust that an entry began still stands.
func (r Record) TrustIsLive(e *registry.Entry) bool {
	return slices.ContainsFunc(r.Rights, func(right registry.Right) bool {
		return right.Kind == registry.Trust && right.Rank == e.Rank
	})
}

// Trusts lists every one, live or ended.
func (r Record) Trusts() (trusts []Trust) {
	for i := range r.Entries {
		e := &r.Entries[i]
		if e.Section != registry.OwnershipSection {
			continue
		}
		if r.TrustIsLive(e) {
			trusts = append(trusts, Trust{Entry: e, Live: true})
		} else if BeginsTrust(e) && !e.Cancelled || e.Kind == registry.Trust {
			trusts = append(trusts, r.EndedTrust(e))
		}
	}
	return trusts
}

// EndedTrust says how the trust that an entry began came to an end.
func (r Record) EndedTrust(e *registry.Entry) Trust {
	t := Trust{Entry: e, End: cmp.Or(r.TrustCancellation(e.Rank), r.Cancellation(e)), Returned: true}
	var settlors []registry.Owner
	for _, transfer := range r.Transfers() {
		switch order := ReceiptOf(transfer).Compare(ReceiptOf(e)); {
		case order < 0:
			settlors = Acquirers(transfer)
		case order > 0 && (t.End == nil || !transfer.ReceivedOn.Before(t.End.ReceivedOn)):
			if t.End == nil || t.End.ReceivedOn.IsZero() || transfer.ReceivedOn == t.End.ReceivedOn {
				t.End = transfer
				t.Returned = strings.Contains(transfer.Cause, "귀속") || names.InCommon(Acquirers(transfer), settlors) > 0
			}
			return t
		}
	}
	return t
}

var trustEnding = regexp.MustCompile(`(\d+)번신탁(?:등기)?말소`)

// TrustCancellation returns the entry that cancelled the trust of a rank, or nil.
func (r Record) TrustCancellation(rank string) *registry.Entry {
	for i := range r.Entries {
		match := trustEnding.FindStringSubmatch(r.Entries[i].Purpose)
		if match != nil && match[1] == rank && r.Entries[i].Section == registry.OwnershipSection {
			return &r.Entries[i]
		}
	}
	return nil
}

var associations = regexp.MustCompile(`(?:재건축|재개발|정비사업|리모델링).*조합`)

// IsRebuilding reports whether a trustee is the association that is to pull the building down.
func IsRebuilding(trustee string) bool { return associations.MatchString(registry.Compact(trustee)) }
