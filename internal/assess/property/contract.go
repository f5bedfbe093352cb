package property

import (
	"regexp"
	"slices"
	"strings"

	"github.com/deedcheck/deedcheck/internal/assess/names"
	"github.com/deedcheck/deedcheck/internal/assess/pick"
	"github.com/deedcheck/deedcheck/internal/document/contract"
	"github.com/deedcheck/deedcheck/internal/document/contract/clause"
	"github.com/deedcheck/deedcheck/internal/document/readers"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/won"
)

// Contract is the lease contract that was given.
type Contract struct {
	*contract.Contract
	// index is its place among the readings.
	index int
}

// ContractIn returns the last that was given, as the latest draft, or nil.
func ContractIn(readings readers.List) (last *Contract) {
	for i, content := range readers.All[*contract.Contract](readings) {
		last = &Contract{content, i}
	}
	return last
}

// Cite points at some words of it, or at its first page if those were not found.
func (c *Contract) Cite(at *registry.Citation) Evidence {
	if at == nil {
		return Evidence{Reading: c.index, Section: contract.Section, Page: 1, Quote: string(contract.Section)}
	}
	return evidenceIn(c.index, at)
}

// CiteFields points at those of some fields that were found.
func (c *Contract) CiteFields(fields ...contract.Field) (evidence []Evidence) {
	for _, f := range fields {
		if c.Cited[f] != nil {
			evidence = pick.Add(evidence, c.Cite(c.Cited[f]))
		}
	}
	return evidence
}

// ClausesOf returns its clauses of a kind.
func (c *Contract) ClausesOf(kind clause.Kind) []contract.Clause {
	return pick.Where(c.Clauses, func(one contract.Clause) bool { return one.Is(kind) })
}

// Landlord is who it says that they are, as a tenant would type it.
func (c *Contract) Landlord() string { return strings.Join(c.Landlords, ", ") }

// ContractLandlordKnown reports whether the contract's landlords are beyond doubt. The owners' names vouch for a
// reading that is the same.
func (h *Home) ContractLandlordKnown() bool {
	if h.Contract == nil {
		return false
	}
	_, areOwners := names.Match(h.Contract.Landlord(), h.Main.Owners)
	return areOwners || h.Contract.Sure(contract.Landlords)
}

// OthersAccounts returns those in the contract that are neither an owner's nor the tenant's own.
func (h *Home) OthersAccounts() []contract.Account {
	return pick.Where(h.Contract.Accounts, func(a contract.Account) bool {
		_, isOwners := names.Match(a.Holder, h.Main.Owners)
		return !isOwners && !slices.Contains(h.Contract.Tenants, a.Holder)
	})
}

// promisable are the rights that a clause may promise to strike, by the words for each.
var promisable = []struct {
	words *regexp.Regexp
	kind  registry.RightKind
}{
	{regexp.MustCompile(`저당|채권최고액|대출|융자`), registry.Mortgage},
	{regexp.MustCompile(`가압류`), registry.ProvisionalSeizure},
	{regexp.MustCompile(`(?:^|[^가])압류`), registry.Seizure},
	{regexp.MustCompile(`가처분`), registry.Injunction},
	{regexp.MustCompile(`가등기`), registry.ProvisionalRegistration},
	{regexp.MustCompile(`임차권`), registry.LeaseRegistration},
	{regexp.MustCompile(`전세권`), registry.JeonseRight},
}

const promisedSum = `(\d[\d,.십백천만억]*|[일이삼사오육칠팔구십백천만억]+[만억])원`

var (
	promisedRank = regexp.MustCompile(`(\d+)번`)
	anySum       = regexp.MustCompile(promisedSum)
	cutTo        = regexp.MustCompile(promisedSum + `정?\)?(?:으로|이하|까지)`)
	isCut        = regexp.MustCompile(`감액|낮[추춘춰]|줄[이인여]|변경등기|일부[를만]?(?:상환|변제)`)
	statesItsSum = regexp.MustCompile(`채권최고액[은이:]?금?` + promisedSum + `(?:[^으이]|의|$)`)
	isEvery      = regexp.MustCompile(`모든|모두|전부|일체`)
	// isLoose is a promise that is not due by the balance, or not firm, or is of the loan and not of the entry's sum.
	isLoose = regexp.MustCompile(`(?:잔금|입주)[^,]{0,8}(?:후|뒤|부터)\d|개월|노력|협의|만료|만기|` +
		`(?:원금|잔액)[을이]?` + promisedSum + `(?:으로|이하)`)
)

// ContractPromises returns what the contract binds the landlord to strike or cut by the balance. A clause counts only
// if it is clear which entries it means, and none is of an entry that came after the contract.
func (h *Home) ContractPromises() (promises []terms.Condition) {
	if h.Contract == nil {
		return nil
	}
	for _, one := range h.Contract.ClausesOf(clause.StrikeEntry) {
		words := registry.Compact(one.Text)
		if one.Unsure || isLoose.MatchString(words) {
			continue
		}
		var to *int64
		if match := cutTo.FindStringSubmatch(words); match != nil && isCut.MatchString(words) {
			sum, err := won.Parse(match[1])
			if to = &sum; err != nil {
				continue
			}
		} else if isCut.MatchString(words) {
			continue
		}
		for _, b := range h.meantBy(words) {
			if b.Name().Valid() && h.IsNamed(b, b.Name()) && (to == nil || *to > 0 && *to < won.OrZero(b.Amount)) &&
				!slices.ContainsFunc(promises, func(c terms.Condition) bool { return c.Entry == b.Name() }) {
				promises = append(promises, terms.Condition{Entry: b.Name(), ReduceTo: to})
			}
		}
	}
	return promises
}

// meantBy goes by the ranks that a clause names, then by its sums and its holders, and else by there being only one.
func (h *Home) meantBy(words string) (meant []Burden) {
	var ranks []string
	for _, match := range promisedRank.FindAllStringSubmatch(words, -1) {
		ranks = append(ranks, match[1])
	}
	hasItsSum := func(b Burden) bool {
		return slices.ContainsFunc(anySum.FindAllString(words, -1), func(printed string) bool {
			sum, err := won.Parse(printed)
			return err == nil && b.Amount != nil && sum == *b.Amount
		})
	}
	hasItsHolder := func(b Burden) bool {
		return b.Holder != "" && strings.Contains(words, strings.ReplaceAll(registry.Compact(b.Holder), "주식회사", ""))
	}
	signed := h.Contract.ContractDate
	for _, p := range promisable {
		live := pick.Where(h.Registered, func(b Burden) bool {
			return b.Kind == p.kind && p.words.MatchString(words) && (signed.IsZero() || !b.ReceivedOn.After(signed))
		})
		switch bySum, byHolder := pick.Where(live, hasItsSum), pick.Where(live, hasItsHolder); {
		case ranks != nil:
			meant = append(meant, pick.Where(live, func(b Burden) bool { return slices.Contains(ranks, b.Rank) })...)
		case len(bySum) > 0:
			meant = append(meant, bySum...)
		case len(byHolder) == 1:
			meant = append(meant, byHolder...)
		case (len(live) == 1 || isEvery.MatchString(words)) && !statesItsSum.MatchString(words):
			meant = append(meant, live...)
		}
	}
	return meant
}
