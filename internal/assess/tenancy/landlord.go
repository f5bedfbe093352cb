package tenancy

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/deedcheck/deedcheck/internal/assess/names"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// LandlordChecked is false if the name is not an owner's but the owners may not all have been read, or
// read rightly.
func (t *Tenancy) LandlordChecked() bool {
	return t.namesAny(t.Main.Owners) ||
		t.Options.LandlordName != "" && len(t.Main.Owners) > 0 && !t.Main.Unread(registry.OwnershipSection) &&
			!t.NearlyNamesOwners()
}

// NearlyNamesOwners reports whether only a slip of OCR may keep the landlord's name from being the owners'.
func (t *Tenancy) NearlyNamesOwners() bool {
	return (t.Main.OCR || t.NamedByContract() && t.Contract.OCR) && !t.namesAny(t.Main.Owners) &&
		!t.LandlordHasSold() &&
		names.NearlyMatch(t.Options.LandlordName, t.Main.Owners)
}

// NamesAStranger reports whether the named landlord surely is no owner, and was none during the lease.
func (t *Tenancy) NamesAStranger() bool {
	return t.LandlordChecked() && !t.namesAny(t.Main.Owners) && !t.LandlordHasSold()
}

// BuyerIsUnregistered reports whether a buyer signs who has not become the owner.
func (t *Tenancy) BuyerIsUnregistered() bool {
	return t.Options.SignedBy == terms.Buyer && !t.namesAny(t.Main.Owners) && t.saleToSigningBuyer() == nil
}

// SignerIsNoOwner reports either of those.
func (t *Tenancy) SignerIsNoOwner() bool { return t.NamesAStranger() || t.BuyerIsUnregistered() }

// HeldJointly reports whether the home is held in 합유.
func (t *Tenancy) HeldJointly() bool {
	return slices.ContainsFunc(t.Main.Owners, func(owner registry.Owner) bool { return owner.Joint })
}

// LandlordsFallShort reports whether the named landlords are owners, but too few to let the home.
func (t *Tenancy) LandlordsFallShort() bool {
	named, ok := names.Match(t.Options.LandlordName, t.Main.Owners)
	return ok && len(named) < len(t.Main.Owners) &&
		(t.HeldJointly() || names.TotalShare(named).Cmp(big.NewRat(1, 2)) <= 0)
}

// ClaimsToOwnFalsely reports whether a stranger signs as the owner. An agent or a buyer is not expected to be one,
// but a contract names its agent apart.
func (t *Tenancy) ClaimsToOwnFalsely() bool {
	signer := cmp.Or(t.Options.SignedBy, terms.Owner)
	return (signer == terms.Owner || signer == terms.Agent && t.NamedByContract()) && t.NamesAStranger()
}

// IsForRebuilding reports whether a live trust is a rebuilding association's.
func (t *Tenancy) IsForRebuilding() bool {
	return slices.ContainsFunc(t.BurdensOf(registry.Trust), func(b property.Burden) bool {
		return property.IsRebuilding(b.Holder)
	})
}

// VoidingNotices cites a 주택연금's 부기등기 that came before the lease.
func (t *Tenancy) VoidingNotices() []property.Evidence {
	return t.CiteNotices(func(e *registry.Entry) bool {
		return property.IsReverseMortgage(e) && t.Precedes(property.ReceiptOf(e))
	})
}
