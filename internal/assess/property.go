package assess

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/refusal"
	"github.com/deedcheck/deedcheck/internal/registry"
)

// CheckOneProperty refuses readings that are not of one home, with a *refusal.Error of code
// UNRELATED_PROPERTIES that names two of them. One building or unit may come with the lots that it
// stands on. A registry may be given twice: Assess then uses the newer copy.
func CheckOneProperty(readings []registry.Reading) error {
	records := newestCopies(readings)
	home := homeOf(records)
	for _, r := range records {
		if r.index != home.index && !r.sameRegistry(home) && (!r.isLand() || !standsOn(home, r)) {
			return refusal.New(messages, "UNRELATED_PROPERTIES",
				locale.Args{"first": home.title(), "second": r.title()})
		}
	}
	return nil
}

// title is how a record heads its pages, with its number.
func (r record) title() string {
	return sentences("["+string(r.Property.Kind)+"]", r.Property.Address, "("+r.Property.UniqueNumber+")")
}

// standsOn reports whether land may be one of home's lots. A heading gives only the first of several
// ("12-3외 2필지"), so any lot of the same 동 is then let in: a wrong one can only add debts.
func standsOn(home, land record) bool {
	site, lot := siteOf(home.Property.Address), siteOf(land.Property.Address)
	if site.locality == "" || site.locality != lot.locality {
		return false
	}
	return home.isLand() || site.more > 0 || slices.Contains(site.lots, lot.lots[0])
}

// site is the land that an address names.
type site struct {
	// locality is all that comes before the lot numbers, without spaces.
	locality string
	lots     []string
	// more counts the lots that "외 2필지" leaves unnamed.
	more int
}

// Digits within a name, as in 종로1가 or 성수동2가, are not a lot number.
var sitePattern = regexp.MustCompile(
	`^(\D+?(?:\d+가)?)\s*((?:산\s*)?\d+(?:-\d+)?(?:\s*,\s*(?:산\s*)?\d+(?:-\d+)?)*)(?:\s*외\s*(\d+)\s*필지)?(?:$|[^\d가])`)

func siteOf(address string) site {
	match := sitePattern.FindStringSubmatch(address)
	if match == nil {
		return site{}
	}
	more, _ := strconv.Atoi(match[3]) // 0 where there is no such ending
	return site{locality: compact(match[1]), lots: strings.Split(compact(match[2]), ","), more: more}
}
