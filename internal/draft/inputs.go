package draft

import (
	"maps"
	"slices"
	"strings"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/won"
)

// Input is a field of a request for a draft. It is used for that answer and kept nowhere.
type Input struct {
	ID    string `json:"id"`
	Label string `json:"label"`
	Type  Type   `json:"type"`
}

// Type is the sort of an input's value.
type Type string

// The types.
const (
	Text   Type = "text"
	Date   Type = "date"
	Amount Type = "amount"
)

// inputTypes has every input. Any draft takes them all, so a caller can send one set for each. The 주민등록번호 is
// never asked for.
var inputTypes = map[string]Type{
	"tenantName": Text, "tenantAddress": Text, "tenantPhone": Text, "account": Text,
	"landlordName": Text, "landlordAddress": Text, "heirs": Text, "deceased": Text,
	"buyerName": Text, "buyerAddress": Text, "part": Text, "court": Text, "caseNumber": Text,
	"creditor": Text, "debtor": Text,
	"contractDate": Date, "startDate": Date, "endDate": Date, "registrationDate": Date, "possessionDate": Date,
	"fixedDate": Date, "noticeDate": Date, "learntDate": Date, "payBy": Date, "handoverDate": Date, "asOf": Date,
	"deposit": Amount, "unpaid": Amount, "rent": Amount,
}

// inputs are those that were given.
type inputs struct {
	texts   map[string]string
	dates   map[string]civil.Date
	amounts map[string]*int64
}

func readInputs(typed terms.Patch) (in inputs, err error) {
	in = inputs{map[string]string{}, map[string]civil.Date{}, map[string]*int64{}}
	if typed, err = typed.WithRentApart(); err != nil {
		return in, err
	}
	for _, id := range slices.Sorted(maps.Keys(typed)) {
		switch value := typed[id]; {
		case inputTypes[id] == "":
			names := strings.Join(slices.Sorted(maps.Keys(inputTypes)), ", ")
			err = invalid(id, "unknown_field", locale.Args{"names": names})
		case strings.TrimSpace(string(value)) == "":
		case inputTypes[id] == Text:
			// A list that is pasted has a name on each line.
			in.texts[id], err = terms.ParseText(id, terms.Typed(lineBreaks.Replace(strings.TrimSpace(string(value)))))
		case inputTypes[id] == Date:
			in.dates[id], err = terms.ParseDate(id, value)
		default:
			parse := won.ParseTyped
			if id == "rent" {
				parse = won.ParseRent
			}
			amount, wrong := parse(string(value))
			in.amounts[id], err = &amount, terms.InField(id, wrong)
		}
		if err != nil {
			return in, err
		}
	}
	return in, nil
}

var lineBreaks = strings.NewReplacer("\r\n", ", ", "\n", ", ")

// names returns those that an input lists.
func (in inputs) names(id string) []string { return namesIn(in.texts[id]) }

func namesIn(list string) (names []string) {
	separates := func(r rune) bool { return strings.ContainsRune(",，、;/·", r) }
	for name := range strings.FieldsFuncSeq(list, separates) {
		if name = strings.TrimSpace(name); name != "" && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

func invalid(field, cause string, args locale.Args) error {
	return &terms.FieldError{Field: field, Cause: messages.Both("invalid."+cause, args)}
}
