package registry

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/deedcheck/deedcheck/internal/locale"
)

// printout is the sheets of one registry, in the order of the file.
type printout struct {
	body, summary []*sheet
	// strangers are pages of something else that lie among or beside them.
	strangers []*sheet
}

// splitPrintouts finds the registries in a file. Each begins at a title.
func splitPrintouts(sheets []*sheet) []*printout {
	current := &printout{}
	all := []*printout{current}
	var summaries []*sheet
	for i, s := range sheets {
		switch {
		case s.blank():
		case s.inBody():
			if s.title != "" && len(current.body) > 0 {
				if at := slices.IndexFunc(all, func(p *printout) bool { return p.lacks(s, p == current) }); at >= 0 {
					current = all[at]
				} else {
					current = &printout{}
					all = append(all, current)
				}
			}
			current.body = append(current.body, s)
		case s.summary ||
			i > 0 && sheets[i-1].summary && sheets[i-1].folio < sheets[i-1].folios && s.page.NeedsOCR == "":
			s.summary = true
			current.summary, summaries = append(current.summary, s), append(summaries, s)
		default:
			current.strangers = append(current.strangers, s)
		}
	}
	if len(current.body) == 0 {
		return nil
	}
	if len(all) > 1 {
		dealLoosePages(all)
		dealSummaries(all, summaries)
	}
	return all
}

// first returns the page with the title, if there is one.
func (p *printout) first() *sheet {
	return p.body[max(0, slices.IndexFunc(p.body, func(s *sheet) bool { return s.title != "" }))]
}

// lacks reports whether a first page belongs to this printout, out of order or repeated, and does
// not begin another. open is set if the page follows the printout's own.
func (p *printout) lacks(first *sheet, open bool) bool {
	own := p.first()
	switch {
	case first.page.Loose && own.title == "":
		return open
	case first.page.Loose:
		// The flat next door differs by a digit, so OCR's usual allowance would take it for this one.
		return own.sameCopy(first) && own.property.UniqueNumber == first.property.UniqueNumber
	}
	return open && p.body[0].sameCopy(first) && (len(p.body) < first.folios || p.body[0].title == "")
}

// dealSummaries moves each summary to the registry that it names, since a file may end with all of them.
func dealSummaries(all []*printout, summaries []*sheet) {
	homes := make(map[*sheet]*printout, len(summaries))
	byNumber := make(map[string]*printout, len(all))
	for _, p := range all {
		for _, s := range p.summary {
			homes[s] = p
		}
		p.summary, byNumber[p.first().property.UniqueNumber] = nil, p
	}
	var home *printout
	for _, s := range summaries {
		if number := s.property.UniqueNumber; number != "" || home == nil || s.folio <= 1 {
			home = homes[s]
			if named := byNumber[number]; named != nil && number != "" && home.first().property.UniqueNumber != number {
				home = named
			}
		}
		home.summary = append(home.summary, s)
	}
}

// sameCopy reports whether two pages come from one printing of one registry, as far as they say.
func (s *sheet) sameCopy(other *sheet) bool {
	m := matcher{tolerant: s.tolerant || other.tolerant}
	numbered := s.property.UniqueNumber != "" && other.property.UniqueNumber != ""
	if numbered && !m.is(s.property.UniqueNumber, other.property.UniqueNumber) {
		return false
	}
	if (!numbered || m.tolerant) && !m.sameHeading(s, other) {
		return false
	}
	if m.tolerant {
		// OCR loses a time of day or a page count too often for either to tell copies apart.
		return s.viewedAt.IsZero() || other.viewedAt.IsZero() ||
			m.is(s.viewedAt.Format("20060102"), other.viewedAt.Format("20060102"))
	}
	if a, b := s.viewedAt, other.viewedAt; !a.IsZero() && !b.IsZero() && a.Sub(b).Abs() > time.Minute {
		return false
	}
	return s.summary != other.summary || s.folios == 0 || other.folios == 0 || s.folios == other.folios
}

// sameHeading reports whether two pages are headed by one property, or either by none.
func (m matcher) sameHeading(s, other *sheet) bool {
	if s.property.Kind == "" || other.property.Kind == "" {
		return true
	}
	a, b := squeeze(s.property.Address), squeeze(other.property.Address)
	// The summary of a lot adds its 지목 and area.
	return s.property.Kind == other.property.Kind && !s.differsInADigit(other) &&
		(m.is(a, b) || s.summary && m.has(a, b) || other.summary && m.has(b, a))
}

// readPages numbers the pages, reads their furniture and checks that they run from 1 to N. It
// returns the body and the summary in printed order, without repeats or pages of another copy.
func (r *reader) readPages(p *printout) (body, summary []*sheet) {
	r.PageOffset = p.body[0].index
	if len(p.summary) > 0 && p.summary[0].page.Loose {
		r.PageOffset = min(r.PageOffset, p.summary[0].index)
	}
	// A cover or an attachment outside the numbered pages can hide no entry, if it was read and holds none.
	p.strangers = slices.DeleteFunc(p.strangers, func(s *sheet) bool {
		outside := s.index < p.body[0].index || s.index > p.body[len(p.body)-1].index
		return outside && s.page.NeedsOCR == "" && !s.page.OCR &&
			!contains(s.words(), "순위번호", "등기목적", "채권최고액", "등기사항전부증명서(")
	})
	for _, s := range slices.Concat(p.body, p.summary, p.strangers) {
		s.number = max(0, s.index-r.PageOffset+1)
		r.Pages = max(r.Pages, s.number)
		r.OCR = r.OCR || s.page.OCR || s.page.PixelStrokes
		r.tolerant = r.tolerant || s.tolerant
		if s.page.NeedsOCR != "" {
			r.doubtSheet(doubtPageUnread, s)
		}
		if s.isAltered() {
			r.doubtSheet(doubtPageAltered, s)
		}
	}
	for _, s := range p.strangers {
		if s.page.NeedsOCR == "" {
			r.doubtSheet(doubtForeignPage, s)
		}
	}
	first := p.first()
	body, summary = r.inPrintedOrder(p.body, first), r.inPrintedOrder(p.summary, first)
	r.checkFolios(body)
	r.readFurniture(first, body, summary)
	return body, summary
}

func (r *reader) inPrintedOrder(sheets []*sheet, first *sheet) []*sheet {
	var kept []*sheet
	seen := make(map[int]int, len(sheets)) // where in kept, from 1
	numbered, foreign := true, false
	for _, s := range sheets {
		// The later pages of a summary name no registry, and go with its first.
		foreign = !s.sameCopy(first) || foreign && s.summary && s.folio > 1
		switch {
		case foreign:
			r.doubtSheet(doubtPagesMixed, s)
		case s.folio == 0 || seen[s.folio] == 0:
			kept, seen[s.folio], numbered = append(kept, s), len(kept)+1, numbered && s.folio > 0
		case !s.retakes(kept[seen[s.folio]-1]):
			r.doubtSheet(doubtPageRepeated, s)
		case s.page.UnsureShare() < kept[seen[s.folio]-1].page.UnsureShare():
			kept[seen[s.folio]-1] = s
		}
	}
	byFolio := func(a, b *sheet) int { return cmp.Compare(a.folio, b.folio) }
	if numbered && !slices.IsSortedFunc(kept, byFolio) {
		if !first.page.Loose {
			r.doubt(Doubt{Code: doubtPagesShuffled}, nil)
		}
		slices.SortFunc(kept, byFolio)
	}
	return kept
}

func (r *reader) checkFolios(body []*sheet) {
	folios := 0
	present := make(map[int]bool, len(body))
	for _, s := range body {
		folios, present[s.folio] = max(folios, s.folios), true
		if s.folio == 0 {
			r.doubtSheet(doubtPageUnnumbered, s)
		}
	}
	if len(body) >= folios {
		return
	}
	missing := 1
	for present[missing] {
		missing++
	}
	r.doubt(Doubt{Code: doubtPageMissing}, locale.Args{"first": missing, "count": folios - len(body), "total": folios})
}

func (r *reader) readFurniture(first *sheet, body, summary []*sheet) {
	r.Property = first.property
	for _, s := range slices.Concat(body, summary) {
		r.Property.Kind = cmp.Or(r.Property.Kind, s.property.Kind)
		r.Property.Address = cmp.Or(r.Property.Address, s.property.Address)
		r.Property.UniqueNumber = cmp.Or(r.Property.UniqueNumber, s.property.UniqueNumber)
		if r.ViewedAt.IsZero() {
			r.ViewedAt = s.viewedAt
		}
		r.Copy.Issued = r.Copy.Issued || s.issued || strings.Contains(s.notices, "발급확인번호")
		r.Copy.PendingFiling = r.Copy.PendingFiling || s.saysPending(strings.ReplaceAll(s.notices, "\n", ""))
		r.Copy.Closed = r.Copy.Closed || !s.summary && contains(s.notices, "폐쇄사항", "폐쇄등기", "폐쇄된", "[폐쇄]")
	}
	if r.tolerant {
		r.confirmHeading(slices.Concat(body, summary))
		// A viewing is printed at once, and the summary gives that time in type that is easier to read.
		if r.ViewedAt.IsZero() && !r.Copy.Issued && len(summary) > 0 {
			r.ViewedAt = summary[0].printedAt
		}
	}
	r.Copy.CurrentOnly = first.has(first.title, "유효사항")
	r.Copy.Closed = r.Copy.Closed || strings.Contains(first.title, "폐쇄")
	if contains(first.title, "일부증명서", "초본") || first.hasAny(first.title, "현재소유현황", "특정인지분", "지분취득이력") {
		r.doubt(Doubt{Code: doubtPartialCertificate}, nil)
	}
	if first.title == "" || r.Property.Kind == "" || r.Property.UniqueNumber == "" {
		r.doubt(Doubt{Code: doubtHeadingUnread}, nil)
	}
	if r.ViewedAt.IsZero() {
		r.doubt(Doubt{Code: doubtDateUnread}, nil)
	}
}

func (m matcher) saysPending(words string) bool {
	return m.hasAny(words, "사건처리중", "사건이처리중") || strings.Contains(words, "처리중") && strings.Contains(words, "신청")
}
