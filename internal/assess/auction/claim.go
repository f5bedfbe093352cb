// Package auction divides the proceeds of a court auction among creditors (배당), in whole won.
//
// Claims are paid in order of time, with three exceptions:
//
//   - A small deposit is paid first, up to a protected amount (최우선변제). The limits have risen over
//     the years, and each security right only has to yield to those of its own day, so the
//     protected amount is paid in layers between the rights.
//   - Tax on the property itself (당해세) comes next, whatever its date.
//   - A provisional seizure (가압류) has no priority, but nothing later outranks it. From the first
//     one on, all claims share pro rata, and those with priority then make themselves whole from
//     the shares of their juniors (안분 후 흡수).
//
// The exceptions can make ranks form a circle, which is shared out in the same way (circle.go).
package auction

import (
	"cmp"
	"math"
	"time"

	"cloud.google.com/go/civil"
)

// Class is how the law ranks a claim.
type Class int

// The classes.
const (
	// Security is a mortgage or a 전세권. Its day fixes the small-deposit limit that holds against it.
	Security Class = iota
	// Lease is a deposit with a 확정일자.
	Lease
	// FormerOwners is a 가압류 against a former owner. It does not share with the new owner's creditors,
	// and no small deposit is paid while it waits.
	FormerOwners
	// PropertyTax is 당해세, dated by its 법정기일. With no date it stands for taxes of unknown kind.
	PropertyTax
	// Tax is any other tax, dated by its 법정기일. It also beats every unsecured claim, however old.
	Tax
	// Unsecured is a 가압류, or a deposit with no 확정일자.
	Unsecured
)

// Moment is a place in the order of priority. The zero Moment is before every other.
type Moment struct {
	Day civil.Date
	// Order is the place within the day: a receipt number, StartOfDay or SomeTime.
	Order int
}

// The places within a day other than a receipt number.
const (
	// BeforeDay comes before even a lease that ranks from the day's start, and ties with nothing.
	BeforeDay  = -2
	StartOfDay = -1
	// SomeTime is an unproved time of day. It ties with all that day's filings.
	SomeTime = math.MaxInt
)

// Never is the place of a claim that has no priority.
var Never = Moment{Day: civil.Date{Year: 9999, Month: time.December, Day: 31}}

// Compare orders moments, with SomeTime last in its day.
func (m Moment) Compare(other Moment) int {
	return cmp.Or(m.Day.Compare(other.Day), cmp.Compare(m.Order, other.Order))
}

// tiesWith reports whether m shares its rank with a moment that is no later.
func (m Moment) tiesWith(first Moment) bool {
	if m.Day != first.Day || first.Order == 0 || first.Order == BeforeDay {
		return false
	}
	return m.Order == first.Order || m.Order == SomeTime && first.Order != StartOfDay
}

// ProtectionStart returns when 대항력 begins, if the law delays it by the given days.
func ProtectionStart(movedIn civil.Date, delay int) Moment {
	if delay == 0 {
		return Moment{Day: movedIn, Order: SomeTime}
	}
	return Moment{Day: movedIn.AddDays(delay), Order: StartOfDay}
}

// LeasePriority returns when a deposit's priority begins: with 대항력, or with a 확정일자 taken later.
func LeasePriority(protection Moment, fixedDate civil.Date) Moment {
	if fixedDate.Before(protection.Day) {
		return protection
	}
	return Moment{Day: fixedDate, Order: SomeTime}
}

// Claim is a debt to be paid from the sale.
type Claim struct {
	Class  Class
	Amount int64
	At     Moment
	// MaybeSmall marks a lease that gets small-deposit priority if it is within the ceiling.
	MaybeSmall bool
	// Continues marks a further part of the deposit before it, such as a raise. Their total decides whether
	// the deposit is small, and it is protected once.
	Continues bool
	// Jeonse marks a Security that is a 전세권, which can take a 당해세's slot as a lease can.
	Jeonse bool
	// Own marks the deposit that is being assessed. A disputed point is settled against it.
	Own bool
}

func (c Claim) isTax() bool { return c.Class == Tax || c.Class == PropertyTax }

// Limit says that a deposit of at most Ceiling is paid first, up to Protected.
type Limit struct {
	Ceiling, Protected int64
}

// Ground is why a payment is made when it is.
type Ground int

// The grounds.
const (
	InTurn       Ground = iota
	SmallDeposit        // 최우선변제
	InPlaceOfTax        // a lease takes the slot of a later 당해세
	Shared              // pro rata, after any absorption
)

// Payment is one step of a distribution.
type Payment struct {
	// Claim is an index into the claims.
	Claim  int
	Ground Ground
	// Owed is what was outstanding on this ground, of which Paid was paid.
	Owed, Paid int64
}
