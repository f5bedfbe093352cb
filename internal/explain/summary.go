package explain

import (
	"cmp"
	"slices"
	"strings"

	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
)

// summary says whose the home is and what is owed on it. The decision has all the rest, and is not said again.
func (c Case) summary() string {
	return cmp.Or(locale.Sentences(c.owners(), c.burdens()), c.Say("summary.unread", nil))
}

func (c Case) unsigned() bool { return c.Report.Stage == terms.BeforeContract }

// PartlyRead reports whether what the reading lacks may not be taken as absent.
func (c Case) PartlyRead() bool {
	return c.Report.SafetyLevel == assess.Unknown || len(c.Report.Doubts) > 0 ||
		slices.ContainsFunc(c.Report.Findings, func(f assess.Finding) bool { return f.ID == "incomplete_deed" })
}

func (c Case) owners() string {
	const mostNamed = 3
	if len(c.Facts.Readings) == 0 || c.PartlyRead() {
		return ""
	}
	owners := property.MainRegistry(c.Facts.Readings).Owners
	var names []string
	for _, owner := range owners[:min(len(owners), mostNamed)] {
		names = append(names, owner.Name)
	}
	switch {
	case len(owners) == 0:
		return ""
	case len(owners) > mostNamed:
		more := c.Say("summary.more", locale.Args{"names": strings.Join(names, ", "), "count": len(owners) - mostNamed})
		return c.Say("summary.owners", locale.Args{"names": more})
	case len(owners) > 1:
		return c.Say("summary.owners", locale.Args{"names": c.list(names)})
	case owners[0].Since.IsZero():
		return c.Say("summary.owner", locale.Args{"names": names[0]})
	}
	return c.Say("summary.owner.since", locale.Args{"names": names[0], "date": c.Date(owners[0].Since)})
}

func (c Case) burdens() string {
	var kinds []registry.RightKind
	for _, right := range c.Report.Rights {
		if !right.Own {
			kinds = append(kinds, right.Kind)
		}
	}
	switch {
	case c.PartlyRead() && len(kinds) > 0:
		return c.Say("summary.burdens.read", locale.Args{"list": c.tally(kinds)})
	case len(kinds) == 0 && (c.PartlyRead() || c.Report.SafetyLevel == assess.Danger):
		return "" // beside a pending filing or a closed record, "no debts" would mislead
	case len(kinds) == 0:
		return c.Say("summary.clear", nil)
	}
	text := c.Say("summary.burdens", locale.Args{"list": c.tally(kinds)})
	if total := c.mortgaged(); total > 0 {
		return locale.Sentences(text, c.Say("summary.mortgages", locale.Args{"amount": c.Won(total)}))
	}
	return text
}

// mortgaged adds up the live mortgages, and gives 0 if one has no known sum.
func (c Case) mortgaged() (total int64) {
	for _, right := range c.Report.Rights {
		if right.Kind != registry.Mortgage {
			continue
		}
		if right.Amount == nil {
			return 0
		}
		total += *right.Amount
	}
	return total
}
