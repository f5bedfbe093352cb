// Package address reads a lot address (지번) as its region, its lots and its unit.
package address

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/deedcheck/deedcheck/internal/registry"
)

// Site is the land that an address names.
type Site struct {
	// Locality is all that comes before the lot numbers, without spaces.
	Locality string
	Lots     []string
	// More counts the lots that "외 2필지" leaves unnamed.
	More int
}

// Digits within a name, as in 종로1가 or 성수동2가, are not a lot number.
var sitePattern = regexp.MustCompile(
	`^(\D+?(?:\d+가)?)\s*((?:산\s*)?\d+(?:-\d+)?(?:\s*,\s*(?:산\s*)?\d+(?:-\d+)?)*)(?:\s*외\s*(\d+)\s*필지)?(?:$|[^\d가])`)

// SiteOf returns the zero Site for an address that names no lot.
func SiteOf(address string) Site {
	match := sitePattern.FindStringSubmatch(address)
	if match == nil {
		return Site{}
	}
	more, _ := strconv.Atoi(match[3]) // 0 where there is no such ending
	return Site{Locality: registry.Compact(match[1]), Lots: strings.Split(registry.Compact(match[2]), ","), More: more}
}
