package registry

import (
	"math/big"
	"slices"
	"strings"
)

// summary is the 주요 등기사항 요약. It checks the body and never adds to it.
type summary struct {
	owners []summaryOwner
	rows   []summaryRow
	// complete is set when it was read to its end, so that what it leaves out counts too.
	complete bool
}

type summaryOwner struct {
	name string
	// share is nil for 합유.
	share  *big.Rat
	unsure bool
}

type summaryRow struct {
	place
	receipt receipt
	amount  sum
	page    int
}

// place names an entry.
type place struct {
	section Section
	rank    string
}

// Columns of the summary's tables. Both kinds have five.
const (
	summaryNumberColumn  = 1
	summaryShareColumn   = 2
	summaryDetailsColumn = 3
	summaryRankColumn    = 4
)

// The parts of a summary, in order.
const (
	beforeSummary = iota
	summaryOwners
	summaryOwnership
	summaryRights
	afterSummary
)

func readSummary(sheets []*sheet) *summary {
	var rows [afterSummary + 1][]*row
	part := beforeSummary
	for _, s := range sheets {
		for _, b := range s.bands {
			switch {
			case b.loose() || len(b.cells) == 1:
				part = max(part, s.summaryPart(b.words()))
			case len(b.cells) == entryColumns && !s.isHeader(b):
				if startsSummaryRow(b.cells, part) {
					rows[part] = append(rows[part], &row{})
				}
				if len(rows[part]) > 0 {
					rows[part][len(rows[part])-1].add(s, b)
				}
			}
		}
	}
	last := sheets[len(sheets)-1]
	found := &summary{complete: sheets[0].folio <= 1 && len(sheets) >= last.folios && part >= summaryRights}
	for _, row := range rows[summaryOwners] {
		// Those who hold jointly may share a row.
		names := row.column(0).squeezed().live()
		for name := range strings.Lines(jointCapacities.Replace(names.s)) {
			if name = strings.TrimSpace(name); name != "" {
				found.owners = append(found.owners,
					summaryOwner{withoutCapacity(name), summaryShare(row), names.marked(markUnsure)})
			}
		}
	}
	found.addRows(OwnershipSection, rows[summaryOwnership])
	found.addRows(RightsSection, rows[summaryRights])
	return found
}

// startsSummaryRow tells a new row from the rest of one that a page break cut, in which a long name,
// share or list of ranks may go on.
func startsSummaryRow(cells []cell, part int) bool {
	if len(cells[0]) == 0 {
		return false
	}
	if part != summaryOwners {
		return cells[0][0].s[0] != '('
	}
	share := cells[summaryShareColumn].squeezed().s
	cutShare := strings.Trim(share, "0123456789.,") == "" || strings.HasPrefix(share, "분의")
	return len(cells[summaryNumberColumn]) > 0 || !cutShare ||
		share == "" && len(cells[summaryRankColumn]) > 0 && cells[0][0].s[0] != '('
}

func (m matcher) summaryPart(words string) int {
	switch {
	case m.has(words, "소유지분을제외한"):
		return summaryOwnership
	case m.has(words, "소유지분현황"):
		return summaryOwners
	case m.has(words, "저당권및전세권"):
		return summaryRights
	case len(words) < 40 && m.hasAny(words, "[참고사항]", "개별공시지가", "토지이용계획", "권리변동예정"):
		return afterSummary
	}
	return beforeSummary
}

var jointCapacities = strings.NewReplacer("(합유자)", "(합유자)\n", "(수탁자)", "(수탁자)\n")

// withoutCapacity drops the "(소유자)" that follows a name.
func withoutCapacity(name string) string {
	if at := strings.LastIndexByte(name, '('); at > 0 && !strings.HasPrefix(name[at:], "(주)") {
		return name[:at]
	}
	return name
}

func summaryShare(r *row) *big.Rat {
	printed := r.column(summaryShareColumn).squeezed().s
	if (matcher{tolerant: r.recognised}).has(printed, "단독소유") {
		return whole
	}
	return findShare(printed)
}

func (s *summary) addRows(section Section, rows []*row) {
	for _, r := range rows {
		if rank, struck := readRank(r.column(rankColumn), r.recognised); !struck {
			amount := readFields(r.column(summaryDetailsColumn), r.recognised).debt()
			s.rows = append(s.rows,
				summaryRow{place{section, rank}, readReceipt(r.column(receiptColumn)), amount, r.parts[0].Page})
		}
	}
}

// checkSummary doubts whatever the summary and the body disagree on.
func (r *reader) checkSummary(s *summary, entries []*entry, owners []*holding, rights []right) {
	if (s.complete || len(s.rows) > 0) && !s.agreesOnOwners(owners) {
		r.doubt(Doubt{Code: doubtSummaryOwners}, nil)
	}
	live := make(map[place][]*entry, len(entries))
	for _, e := range entries {
		if e.live() {
			at := place{e.Section, withoutBrackets(e.Rank)}
			live[at] = append(live[at], e)
			if e.restoredBy != nil {
				at.rank = e.restoredBy.Rank
				live[at] = append(live[at], e)
			}
		}
	}
	listed := make(map[*entry]bool, len(s.rows))
	for _, row := range s.rows {
		candidates := live[place{row.section, withoutBrackets(row.rank)}]
		switch {
		case len(candidates) == 0:
			r.doubt(Doubt{Code: doubtSummaryExtra, Section: row.section, Rank: row.rank, Page: row.page}, nil)
		case !slices.ContainsFunc(candidates, row.agreesWith):
			r.doubtEntry(doubtSummaryDiffers, candidates[0])
		}
		for _, e := range candidates {
			listed[e] = true
		}
	}
	for _, right := range rights {
		if s.complete && right.summarised() && !listed[right.entry] {
			r.doubtEntry(doubtSummaryLacks, right.entry)
		}
	}
}

// summarised reports whether a summary always lists the right.
func (r right) summarised() bool {
	return r.entry.parent == nil && r.Kind != Trust && r.Kind != OtherRight && r.Kind != Easement
}

// agreesWith reports whether the row's amount and date are the entry's, as filed or as since changed.
func (row summaryRow) agreesWith(e *entry) bool {
	// Where a lease lists several deposits, the summary may give only the first.
	amounts := row.amount.won == nil ||
		strings.HasPrefix(e.main.amount.printed, strings.TrimSuffix(row.amount.printed, "원")+"원")
	dates := row.receipt.on.IsZero() || e.main.effect != burdens
	for _, stated := range append([]*entry{e}, e.amendments...) {
		for _, f := range stated.filings {
			amounts = amounts || f.amount.won != nil && *f.amount.won == *row.amount.won
			dates = dates || f.receipt.on == row.receipt.on
		}
	}
	return dates && (amounts || !e.main.amount.stated && e.main.effect != burdens)
}

// agreesOnOwners reports whether the same people hold the same shares. One side may give a name with
// a nationality or a second spelling that the other leaves out.
func (s *summary) agreesOnOwners(owners []*holding) bool {
	if len(s.owners) > maxHoldings {
		return false
	}
	balance := make(map[string]*big.Rat, len(owners))
	names := make([]string, len(owners))
	for i, h := range owners {
		names[i] = squeeze(h.Name)
		if balance[names[i]] == nil {
			balance[names[i]] = new(big.Rat)
		}
		balance[names[i]].Add(balance[names[i]], h.share)
	}
	for _, listed := range s.owners {
		i := slices.Index(names, listed.name)
		if i < 0 {
			i = slices.IndexFunc(names, func(name string) bool { return sameName(name, listed.name) })
		}
		if i < 0 {
			return false
		}
		if left := balance[names[i]]; listed.share == nil || owners[i].joint {
			left.SetInt64(0)
		} else if left.Sub(left, listed.share); left.Sign() < 0 {
			return false
		}
	}
	return !slices.ContainsFunc(names, func(name string) bool { return balance[name].Sign() != 0 })
}

func sameName(a, b string) bool {
	a, b = withoutBrackets(a), withoutBrackets(b)
	if len(a) > len(b) {
		a, b = b, a
	}
	rest, found := strings.CutSuffix(b, a)
	return found && a != "" && (rest == "" || strings.HasSuffix(rest, "인"))
}
