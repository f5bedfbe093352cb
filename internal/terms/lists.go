package terms

import (
	"encoding/json"
	"errors"
	"strings"

	"cloud.google.com/go/civil"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/refusal"
	"github.com/deedcheck/deedcheck/internal/won"
)

// maxItems is more homes than a 다가구 may have, and keeps a list small enough for workflow history.
const maxItems = 30

// Raise is a part of the deposit that was added later. It ranks from its own 확정일자, and has none
// unless one is given.
type Raise struct {
	Amount    int64     `json:"amount"`
	FixedDate DayOrNone `json:"fixedDate,omitzero"`
}

// Condition is an entry that is promised to be struck, or to be cut to ReduceTo.
type Condition struct {
	Entry    Entry  `json:"entry"`
	ReduceTo *int64 `json:"reduceTo,omitempty"`
}

// Equal reports whether both promise the same.
func (c Condition) Equal(other Condition) bool {
	return c.Entry == other.Entry && won.OrZero(c.ReduceTo) == won.OrZero(other.ReduceTo)
}

// OtherTenant is someone else's lease in the same building. With no MoveInDate it ranks just ahead of the
// tenant's, and with no FixedDate it got one on moving in.
type OtherTenant struct {
	Deposit    int64      `json:"deposit"`
	MoveInDate civil.Date `json:"moveInDate,omitzero"`
	FixedDate  DayOrNone  `json:"fixedDate,omitzero"`
	// Leaving marks the one who has the tenant's home now, and is to be repaid and to move out by balance day.
	Leaving bool `json:"leaving,omitempty"`
}

// Tax is one of the landlord's unpaid taxes. With no DueDate (법정기일) it has the best rank that a tax can.
type Tax struct {
	Amount  int64      `json:"amount"`
	DueDate civil.Date `json:"dueDate,omitzero"`
	// OnThisHome marks a 당해세.
	OnThisHome bool `json:"onThisHome,omitempty"`
	// Owner is empty for the one against whom the 압류 stands.
	Owner TaxOwner `json:"owner,omitempty"`
}

var (
	parseRaises = listOf(
		newField("amount", won.ParseTyped, func(r *Raise) *int64 { return &r.Amount }),
		newField("fixedDate", parseDayOrNone, func(r *Raise) *DayOrNone { return &r.FixedDate }),
	)
	parseConditionList = listOf(
		newField("entry", parseEntry, func(c *Condition) *Entry { return &c.Entry }),
		newField("reduceTo", parseAmount, func(c *Condition) **int64 { return &c.ReduceTo }),
	)
	parseOtherTenants = listOf(
		newField("deposit", won.ParseTyped, func(o *OtherTenant) *int64 { return &o.Deposit }),
		newField("moveInDate", parseDate, func(o *OtherTenant) *civil.Date { return &o.MoveInDate }),
		newField("fixedDate", parseDayOrNone, func(o *OtherTenant) *DayOrNone { return &o.FixedDate }),
		newField("leaving", parseBool, func(o *OtherTenant) *bool { return &o.Leaving }),
	)
	parseTaxes = listOf(
		newField("amount", won.ParseTyped, func(t *Tax) *int64 { return &t.Amount }),
		newField("dueDate", parseDate, func(t *Tax) *civil.Date { return &t.DueDate }),
		newField("onThisHome", parseBool, func(t *Tax) *bool { return &t.OnThisHome }),
		newField("owner", oneOf(CurrentOwner, OwnerAtMoveIn), func(t *Tax) *TaxOwner { return &t.Owner }),
	)
)

// listOf returns a parser of a JSON list of objects with these fields, of which the first is required.
func listOf[T any](known ...field[T]) func(string) ([]T, error) {
	return func(text string) ([]T, error) {
		var items []Patch
		if json.Unmarshal([]byte(text), &items) != nil {
			return nil, refusal.New(messages, "invalid.list", locale.Args{"names": fields[T](known).listed()})
		}
		if len(items) > maxItems {
			return nil, refusal.New(messages, "invalid.too_many", locale.Args{"limit": maxItems})
		}
		list := make([]T, len(items))
		for i, item := range items {
			err := fields[T](known).apply(&list[i], item)
			if err == nil && tidy(item[known[0].Name]) == "" {
				err = InField(known[0].Name, invalid("required"))
			}
			if wrong, ok := errors.AsType[*FieldError](err); ok {
				return nil, refusal.New(messages, "invalid.item", locale.Args{"item": i + 1, "cause": wrong.Message()})
			}
		}
		return list, nil
	}
}

// parseConditions also takes the usual case without JSON: entries to be struck, separated by commas.
func parseConditions(text string) ([]Condition, error) {
	if strings.ContainsAny(text, "{}") || json.Valid([]byte(text)) {
		return parseConditionList(text)
	}
	var conditions []Condition
	for _, name := range strings.SplitN(text, ",", maxItems) {
		entry, err := parseEntry(strings.TrimSpace(name))
		if err != nil {
			return nil, err
		}
		conditions = append(conditions, Condition{Entry: entry})
	}
	return conditions, nil
}
