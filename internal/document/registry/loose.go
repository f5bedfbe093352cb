package registry

import (
	"cmp"
	"slices"
)

// Pages that were photographed or sent one by one come in any order, and some come twice.

// dealLoosePages moves each loose page to the registry whose heading is most like its own.
func dealLoosePages(all []*printout) {
	heading := func(s *sheet) string { return string(s.property.Kind) + squeeze(s.property.Address) }
	const mostRegistries = 20 // each page is compared with each
	all = all[:min(len(all), mostRegistries)]
	for _, p := range all {
		for _, s := range slices.Clone(p.body) {
			if !s.page.Loose || s.title != "" || s.property.Kind == "" || p.first().title == "" {
				continue
			}
			apart := func(other *printout) int { return editDistance(heading(s), heading(other.first()), false) }
			home := slices.MinFunc(all, func(a, b *printout) int { return apart(a) - apart(b) })
			if apart(home) < apart(p) {
				p.body = slices.DeleteFunc(p.body, func(other *sheet) bool { return other == s })
				home.body = append(home.body, s)
			}
		}
	}
	for _, p := range all {
		slices.SortFunc(p.body, func(a, b *sheet) int { return cmp.Compare(a.index, b.index) })
	}
}

// retakes reports whether a loose page has the same rows as another of its number. A later copy may have one more.
func (s *sheet) retakes(other *sheet) bool {
	rows := func(s *sheet) (ranks []string) {
		for _, b := range s.bands {
			if len(b.cells) > 2 && !s.isHeader(b) {
				rank, struck := readRank(b.cells[0], s.tolerant)
				if struck {
					rank = "struck"
				}
				ranks = append(ranks, rank)
			}
		}
		return ranks
	}
	return s.page.Loose && slices.Equal(rows(s), rows(other)) &&
		(s.tolerant || other.tolerant || s.words() == other.words())
}

// Unusable returns the places in the file of the pages that cannot be relied on as pages of a registry: their
// heading or their number was not read, or much of their text was not.
func (l Layout) Unusable() (indexes []int) {
	for _, s := range l.sheets {
		if !s.summary && (s.property.Kind == "" || s.folio == 0) || s.page.IsIllegible() {
			indexes = append(indexes, s.index)
		}
	}
	return indexes
}

// LacksPages reports whether pages of the registry are missing.
func (r Reading) LacksPages() bool { return r.hasDoubt(doubtPageMissing) }

// MixesCopies reports whether a page of another property or printing was among the registry's.
func (r Reading) MixesCopies() bool { return r.hasDoubt(doubtPagesMixed) }

func (r Reading) hasDoubt(code string) bool {
	return slices.ContainsFunc(r.Doubts, func(d Doubt) bool { return d.Code == code })
}
