package terms

import (
	"slices"
	"strings"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/refusal"
)

// options are the terms that a caller can set, under their names in the API.
var options = []option{
	newOption("leaseType", parseLeaseType, func(t *Terms) *string { return &t.LeaseType }),
	newOption("deposit", parseAmount, func(t *Terms) **int64 { return &t.Deposit }),
	newOption("price", parsePrice, func(t *Terms) **int64 { return &t.Price }),
	newOption("officialPrice", parsePrice, func(t *Terms) **int64 { return &t.OfficialPrice }),
	newOption("seniorDeposits", parseAmount, func(t *Terms) **int64 { return &t.SeniorDeposits }),
	newOption("taxArrears", parseAmount, func(t *Terms) **int64 { return &t.TaxArrears }),
	newOption("auctionRate", parseRate, func(t *Terms) **float64 { return &t.AuctionRate }),
	newOption("asOf", parseDate, func(t *Terms) *civil.Date { return &t.AsOf }),
	newOption("moveInDate", parseDate, func(t *Terms) *civil.Date { return &t.MoveInDate }),
	newOption("language", parseLanguage, func(t *Terms) *locale.Language { return &t.Language }),
}

type option struct {
	name string
	// set clears the field if the text is empty.
	set  func(t *Terms, text string) error
	copy func(to *Terms, from Terms)
}

func newOption[T any](name string, parse func(string) (T, error), field func(*Terms) *T) option {
	return option{
		name: name,
		set: func(t *Terms, text string) (err error) {
			var value T
			if text != "" {
				value, err = parse(text)
			}
			*field(t) = value
			return err
		},
		copy: func(to *Terms, from Terms) { *field(to) = *field(&from) },
	}
}

func optionNamed(name string) (option, bool) {
	i := slices.IndexFunc(options, func(o option) bool { return o.name == name })
	if i < 0 {
		return option{}, false
	}
	return options[i], true
}

// Names lists the options.
func Names() []string {
	names := make([]string, len(options))
	for i, o := range options {
		names[i] = o.name
	}
	return names
}

func unknownOption() error {
	return refusal.New(messages, "invalid.unknown_field", locale.Args{"names": strings.Join(Names(), ", ")})
}
