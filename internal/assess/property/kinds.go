package property

import (
	"slices"
	"strings"

	"github.com/deedcheck/deedcheck/internal/document/registry"
)

// MoneyKinds are the rights that state a sum and are paid from a sale.
var MoneyKinds = []registry.RightKind{
	registry.Mortgage, registry.JeonseRight, registry.LeaseRegistration, registry.ProvisionalSeizure,
}

// baselineKinds are the rights of which the earliest is the 말소기준권리.
var baselineKinds = []registry.RightKind{
	registry.Mortgage, registry.Seizure, registry.ProvisionalSeizure, registry.Auction, registry.PublicSale,
}

// BarringKinds are the entries with which HUG refuses a home.
var BarringKinds = []registry.RightKind{
	registry.Auction, registry.PublicSale, registry.Seizure, registry.ProvisionalSeizure, registry.Injunction,
	registry.ProvisionalRegistration,
}

func isLeaseKind(kind registry.RightKind) bool {
	return kind == registry.LeaseRegistration || kind == registry.JeonseRight
}

// KindKey tells a plain 저당권 from a 근저당권, since a clause has to name the entry as it is printed.
func KindKey(kind registry.RightKind, e *registry.Entry) string {
	if kind == registry.Mortgage && e != nil && strings.Contains(e.Purpose, "저당권") &&
		!strings.Contains(e.Purpose, "근저당") {
		return "fixed_mortgage"
	}
	return string(kind)
}

// IsJoint reports whether a mortgage also binds other property.
func IsJoint(b Burden) bool {
	return b.Kind == registry.Mortgage && (b.JointCollateral != "" || len(b.Filings) > 1)
}

// HeldPrivately is LendsPrivately of a burden's holder.
func HeldPrivately(b Burden) bool { return LendsPrivately(b.Holder) }

// LendsPrivately reports whether any of the holders is no ordinary lender.
func LendsPrivately(holders string) bool {
	return holders != "" && slices.ContainsFunc(strings.Split(holders, ","), func(holder string) bool {
		holder = registry.Compact(holder)
		return !institutions.MatchString(holder) || strings.Contains(holder, "대부") || strings.Contains(holder, "유동화")
	})
}
