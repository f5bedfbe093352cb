package terms

import (
	"slices"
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

// FixedDate is the day of a 확정일자, or that there is none. The zero value is neither: it was not given.
type FixedDate struct {
	Day  civil.Date
	None bool
}

const none = "none"

func isNone(text string) bool { return strings.EqualFold(text, none) || text == "없음" }

// MarshalText writes the day, or "none".
func (f FixedDate) MarshalText() ([]byte, error) {
	if f.None {
		return []byte(none), nil
	}
	return f.Day.MarshalText()
}

// UnmarshalText reads what MarshalText wrote. It does not use the parser of typed text, since workflow
// histories are read with it.
func (f *FixedDate) UnmarshalText(text []byte) error {
	if *f = (FixedDate{None: string(text) == none}); f.None {
		return nil
	}
	return f.Day.UnmarshalText(text)
}

func parseFixedDate(text string) (FixedDate, error) {
	if isNone(text) {
		return FixedDate{None: true}, nil
	}
	day, err := parseDate(text)
	return FixedDate{Day: day}, err
}

// oneOf returns a parser of fixed words, in any case and with any separator.
func oneOf[T ~string](words ...T) func(string) (T, error) {
	return func(text string) (T, error) {
		word := T(strings.NewReplacer("-", "_", " ", "_").Replace(strings.ToLower(text)))
		if slices.Contains(words, word) {
			return word, nil
		}
		names := make([]string, len(words))
		for i, word := range words {
			names[i] = string(word)
		}
		return "", refusal.New(messages, "invalid.word", locale.Args{"words": strings.Join(names, ", ")})
	}
}
