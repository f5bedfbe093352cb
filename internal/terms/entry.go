package terms

import (
	"regexp"
	"strings"
)

// Entry names a row of a registry, always spelt as "을구 5", or as "토지 을구 5" to say which record it is in.
type Entry string

var entryPattern = regexp.MustCompile(
	`^(?:\[?(토지|건물)\]?\s*)?([갑을])\s*구?\s*(?:순위\s*번호|제|no\.?|#)?\s*0*(\d{1,4}(?:-\d{1,3})*)\s*번?$`)

// NoEntry says that none of the entries is the tenant's own.
const NoEntry Entry = none

func parseOwnEntry(text string) (Entry, error) {
	if isNone(text) {
		return NoEntry, nil
	}
	return parseEntry(text)
}

func parseEntry(text string) (Entry, error) {
	parts := entryPattern.FindStringSubmatch(strings.ToLower(text))
	if parts == nil {
		return "", invalid("entry")
	}
	return Entry(strings.TrimSpace(parts[1] + " " + parts[2] + "구 " + parts[3])), nil
}

// Valid reports whether an option could be set to the entry.
func (e Entry) Valid() bool { return entryPattern.MatchString(string(e)) }

// Parts returns 토지, 건물 or nothing; 갑구 or 을구; and the rank.
func (e Entry) Parts() (record, section, rank string) {
	parts := append([]string{"", "", ""}, strings.Fields(string(e))...)
	parts = parts[len(parts)-3:]
	return parts[0], parts[1], parts[2]
}
