package draft

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/assess/names"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// Person is someone whom a draft names. An empty part is a blank.
type Person struct {
	name, address string
	// heirOf is set for an heir whom the registry does not show.
	heirOf    string
	corporate bool
	// role begins the IDs of their inputs.
	role string
}

// Name writes a person's.
func (f *form) Name(p Person) string {
	name := f.Printed(p.name, p.role+"Name")
	if p.heirOf != "" {
		name = "망 " + p.heirOf + "의 상속인 " + name
	}
	return name
}

// Named writes it as a party, with the one who acts for a company.
func (f *form) Named(p Person) string {
	if p.corporate {
		return f.Name(p) + " 대표자 " + f.Blank("representative")
	}
	return f.Name(p)
}

// Names lists several.
func (f *form) Names(people []Person) string {
	var all []string
	for _, p := range people {
		all = append(all, f.Name(p))
	}
	return strings.Join(all, ", ")
}

// Residence writes a person's address. One input cannot stand for several.
func (f *form) Residence(p Person, among []Person) string {
	id := p.role + "Address"
	if len(among) > 1 {
		return f.Printed(p.address, "address")
	}
	f.offer(id)
	return f.Printed(cmp.Or(f.in.texts[id], p.address), id)
}

// peopleIn gives owners the addresses that the registry has for them.
func (f *form) peopleIn(owners []registry.Owner, role string) (people []Person) {
	for _, owner := range owners {
		party := f.Main.PartyOf(owner.Name)
		people = append(people,
			Person{name: owner.Name, address: party.Address, corporate: party.Corporate, role: role})
	}
	return people
}

// typedPeople returns those whom some names stand for, as the registry has them if it does.
func (f *form) typedPeople(typed []string, role string) (people []Person) {
	known := f.Main.OwnersEver()
	for _, name := range typed {
		owners, ok := names.Match(name, known)
		if !ok {
			owners = []registry.Owner{{Name: name}}
		}
		people = append(people, f.peopleIn(owners, role)...)
	}
	return people
}

// since returns the first day on which the lease is known to have been, or zero.
func (f *form) since() civil.Date {
	return cmp.Or(f.in.dates["contractDate"], f.in.dates["possessionDate"], f.in.dates["startDate"])
}

// sale returns the last one since then, or nil. An heir is no buyer.
func (f *form) sale() *registry.Entry {
	since := f.since()
	for _, e := range slices.Backward(f.Main.SalesAfter(since)) {
		if !property.IsInheritance(e) && !since.IsZero() {
			return e
		}
	}
	return nil
}

// ownersAreLiable is false where a buyer did not take the lease over, or the landlord never owned the home.
func (f *form) ownersAreLiable() bool {
	unprotected := f.Options.TenantKind == terms.Company && f.Own == nil && f.sale() != nil
	_, onceOwner := names.Match(f.Options.LandlordName, f.Main.OwnersEver())
	return !f.Void && !unprotected && (onceOwner || !f.NamesAStranger()) && len(f.SeniorBurdens(registry.Trust)) == 0
}

// findLandlords returns every owner, unless the lease does not bind them. An objection is against those who sold.
func (f *form) findLandlords() []Person {
	const role = "landlord"
	people := f.typedPeople(f.in.names("landlordName"), role)
	switch sale := f.sale(); {
	case people != nil:
	case f.kind == Objection && sale != nil:
		people = f.peopleIn(f.Main.OwnersBefore(sale), role)
	// With no date to go by, the present owner may be the buyer.
	case f.ownersAreLiable() && (f.kind != Objection || !f.since().IsZero()):
		people = f.peopleIn(f.Main.Owners, role)
	default:
		people = f.typedPeople(namesIn(f.Options.LandlordName), role)
	}
	if people == nil {
		people = []Person{{role: role}}
	}
	return f.withHeirs(people)
}

// withHeirs puts the heirs that were typed in place of a landlord who has died. If the registry shows some heirs
// already, the rest are added.
func (f *form) withHeirs(people []Person) []Person {
	heirs := f.in.names("heirs")
	if heirs == nil {
		return people
	}
	deceased := f.deceased(people)
	people = slices.DeleteFunc(people, func(p Person) bool { return sameName(p.name, deceased) || p.name == "" })
	for _, heir := range heirs {
		if !slices.ContainsFunc(people, func(p Person) bool { return sameName(p.name, heir) }) {
			people = append(people, Person{name: heir, heirOf: f.Printed(deceased, "deceased"), role: "landlord"})
		}
	}
	return people
}

func sameName(x, y string) bool { return registry.Compact(x) == registry.Compact(y) }

// deceased is empty if the registry leaves more than one that it could be.
func (f *form) deceased(landlords []Person) string {
	if passed := f.inheritance(); passed != nil {
		landlords = f.peopleIn(f.Main.OwnersBefore(passed), "")
	}
	if len(landlords) == 1 {
		return cmp.Or(f.in.texts["deceased"], landlords[0].name)
	}
	return f.in.texts["deceased"]
}

// inheritance returns the entry by which the present owners inherited during the lease, or nil.
func (f *form) inheritance() *registry.Entry {
	since, all := f.since(), f.Main.Transfers()
	if len(all) == 0 || since.IsZero() {
		return nil
	}
	if last := all[len(all)-1]; property.IsInheritance(last) && last.ReceivedOn.After(since) {
		return last
	}
	return nil
}

// Succession says how those who are named came to be the landlords, if they were not from the start.
func (f *form) Succession() string {
	switch sale := f.sale(); {
	case f.inheritance() != nil || f.in.names("heirs") != nil:
		return "임대인이 사망하여 그 상속인이 임대인의 지위를 승계하였습니다."
	case sale != nil && f.ownersAreLiable() && f.in.names("landlordName") == nil:
		return "현재의 소유자는 계약 뒤인 " + date(sale.ReceivedOn) + " 소유권이전등기를 마치고 임대인의 지위를 승계하였습니다."
	}
	return ""
}

// Buyers are those to whom the home was sold. A sale that the copy does not show leaves them to be typed.
func (f *form) Buyers() []Person {
	const role = "buyer"
	f.offer("buyerName")
	if typed := f.typedPeople(f.in.names("buyerName"), role); typed != nil {
		return typed
	}
	if sale := f.sale(); sale != nil {
		return f.peopleIn(property.Acquirers(sale), role)
	}
	return []Person{{role: role}}
}

// Owners are the present ones.
func (f *form) Owners() []Person {
	if len(f.Main.Owners) == 0 {
		return []Person{{role: "landlord"}}
	}
	return f.peopleIn(f.Main.Owners, "landlord")
}

var (
	caseNumber = regexp.MustCompile(`\d{4}타경\d+`)
	courtName  = regexp.MustCompile(`일(\p{Hangul}+?법원)(\p{Hangul}+?지원)?의?(?:임의|강제)`)
)

// auctionFacts returns the inputs that the first live auction's entry gives. Later ones join its case.
func (f *form) auctionFacts() map[string]string {
	auctions := f.BurdensOf(registry.Auction)
	if f.kind != DistributionClaim || len(auctions) == 0 || auctions[0].Entry() == nil {
		return nil
	}
	first := auctions[0]
	cause := registry.Compact(first.Entry().Cause)
	facts := map[string]string{"caseNumber": caseNumber.FindString(cause), "creditor": first.Holder}
	if court := courtName.FindStringSubmatch(cause); court != nil {
		facts["court"] = strings.TrimSpace(court[1] + " " + court[2])
	}
	// A judgment is enforced against the owner. A mortgage may secure someone else's debt.
	enforced := f.BurdensWhere(func(b property.Burden) bool {
		return b.Kind == registry.Mortgage && sameName(b.Holder, first.Holder)
	})
	if forced := strings.Contains(first.Entry().Purpose, "강제"); forced && !first.OnShare {
		facts["debtor"] = property.OwnerNames(f.Main.OwnersBefore(first.Entry()))
	} else if !forced && len(enforced) == 1 {
		facts["debtor"] = enforced[0].Debtor
	}
	return facts
}

// OwnRight writes whether the tenant has an entry of their own. One that may be theirs is a blank until they say.
func (f *form) OwnRight() string {
	switch {
	case f.Own != nil && !f.Own.ReceivedOn.IsZero():
		return "있음 (" + date(f.Own.ReceivedOn) + " 접수, " + string(f.Own.Name()) + "번)"
	case f.Own != nil || f.Options.OwnEntry == "" && slices.ContainsFunc(f.Burdens, property.Burden.IsLease):
		return f.Blank("ownEntry")
	}
	return "없음"
}

// Signers writes who signed the lease as its landlord.
func (f *form) Signers() string {
	if f.Options.LandlordName != "" {
		return f.Printed(f.Options.LandlordName, "signer")
	}
	if f.Succession() == "" && f.ownersAreLiable() && !f.in.dates["contractDate"].IsZero() {
		return f.Names(f.Owners())
	}
	return f.Blank("signer")
}
