package terms

import (
	"cmp"
	"strings"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/refusal"
)

// Stage is how far a lease has come.
type Stage string

// The stages, in order.
const (
	BeforeContract Stage = "before_contract"
	BeforeBalance  Stage = "before_balance"
	Living         Stage = "living"
	// Overdue is a lease that has ended with the deposit unpaid.
	Overdue Stage = "overdue"
)

// Signed reports whether the tenant has signed the contract.
func (s Stage) Signed() bool { return s != "" && s != BeforeContract }

// MovedIn reports whether the tenant has paid the deposit and taken the home.
func (s Stage) MovedIn() bool { return s == Living || s == Overdue }

// TenantKind decides how a tenant gets protection, if at all.
type TenantKind string

// The kinds of tenant.
const (
	Citizen   TenantKind = "citizen"
	Foreigner TenantKind = "foreigner"
	Company   TenantKind = "company"
)

// Signer is who signs on the landlord's side.
type Signer string

// The signers.
const (
	Owner Signer = "owner"
	Agent Signer = "agent"
	// Buyer is one whose purchase is not registered yet.
	Buyer Signer = "buyer"
)

// TaxOwner says whose a tax is, where the home has changed hands since the tenant moved in.
type TaxOwner string

// The owners.
const (
	CurrentOwner  TaxOwner = "current"
	OwnerAtMoveIn TaxOwner = "at_move_in"
)

// DayOrNone is the day on which something happened, or that it has not. The zero value is neither: it was not given.
type DayOrNone struct {
	Day  civil.Date
	None bool
}

const none = "none"

func isNone(text string) bool { return strings.EqualFold(text, none) || text == "없음" }

// MarshalText writes the day, or "none".
func (f DayOrNone) MarshalText() ([]byte, error) {
	if f.None {
		return []byte(none), nil
	}
	return f.Day.MarshalText()
}

// UnmarshalText reads what MarshalText wrote. It does not use the parser of typed text, since workflow
// histories are read with it.
func (f *DayOrNone) UnmarshalText(text []byte) error {
	if *f = (DayOrNone{None: string(text) == none}); f.None {
		return nil
	}
	return f.Day.UnmarshalText(text)
}

func parseDayOrNone(text string) (DayOrNone, error) {
	if isNone(text) {
		return DayOrNone{None: true}, nil
	}
	day, err := parseDate(text)
	return DayOrNone{Day: day}, err
}

// koreanWords are how a broker's sheet would have them.
var koreanWords = map[string]string{
	"계약전": string(BeforeContract), "잔금전": string(BeforeBalance), "거주중": string(Living), "미반환": string(Overdue),
	"내국인": string(Citizen), "외국인": string(Foreigner), "법인": string(Company),
	"소유자": string(Owner), "대리인": string(Agent), "매수인": string(Buyer),
}

// ParseWord reads one of some words, or nothing, in a field of a request that is no option.
func ParseWord[T ~string](field string, typed Typed, words ...T) (word T, err error) {
	if text := tidy(typed); text != "" {
		word, err = oneOf(words...)(text)
	}
	return word, InField(field, err)
}

// oneOf returns a parser of fixed words, in any case and with any separator.
func oneOf[T ~string](words ...T) func(string) (T, error) {
	return func(text string) (T, error) {
		text = strings.NewReplacer("-", "_", " ", "_").Replace(text)
		text = cmp.Or(koreanWords[strings.ReplaceAll(text, "_", "")], text)
		names := make([]string, len(words))
		for i, word := range words {
			if names[i] = string(word); strings.EqualFold(names[i], text) {
				return word, nil
			}
		}
		return "", refusal.New(messages, "invalid.word", locale.Args{"words": strings.Join(names, ", ")})
	}
}
