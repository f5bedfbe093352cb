package registry

import (
	"slices"
	"strings"
	"time"

	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
)

// sheet is a page cut into bands, with what its heading and foot say.
type sheet struct {
	matcher
	page pdfpage.Page
	// index counts the pages of the file from 0, and number those of the registry from 1.
	index, number int
	// bands holds the tables, and the loose lines that are not furniture.
	bands []band
	// notices is all text outside the tables, and stamp the large or slanting part of it, without white space.
	notices, stamp string

	// title is the certificate's name, on its first page.
	title    string
	summary  bool
	property Property
	// heading is the lines above the tables, without white space. It is kept only where OCR may be unsure of them.
	heading  textBuilder
	viewedAt time.Time
	issued   bool
	// printTimed is set by a 출력일시, and printedAt if its time was read.
	printTimed bool
	printedAt  time.Time
	// folio and folios are the printed "2/5".
	folio, folios int
	// Text above head or below foot is in the margin, where printers add their own.
	head, foot float64
}

// omittedNote ends the note by which older copies say that they leave out an empty section.
const omittedNote = "을구는생략"

// furniture is wording found only in the fixed notes and in the certification of an issued copy.
var furniture = []string{
	"실선으로그어진", "기록사항없는", omittedNote, "컬러또는흑백", "열람용이므로", "법적인효력", "관할등기소", "발행등기소", "수수료",
	"인터넷발급", "인터넷등기소", "바코드", "변조여부", "발급확인", "발행번호", "3개월까지", "가능합니다", "증명합니다",
	"법원행정처", "전산운영책임관", "제출용", "신청사건", "처리중",
}

func newSheet(grid *gridder, page pdfpage.Page, index int) *sheet {
	bands, stamp := grid.cut(page)
	s := &sheet{matcher: matcher{tolerant: page.OCR}, page: page, index: index, foot: page.Height, bands: bands[:0]}
	s.stamp = stamp + squeeze(page.Aslant)
	notices := []string{s.stamp}
	// A line above wrapsTo carries on the address.
	const widestLeading = 2.2
	inHeading, wrapsTo := true, 0.0
	for _, b := range bands {
		if page.PixelStrokes && s.isUnruledBanner(b) {
			b.edges = []float64{0, page.Width}
		}
		if !b.loose() {
			s.bands, wrapsTo = append(s.bands, b), 0
			// A boxed notice may stand above the address, but no table does.
			inHeading = inHeading && len(b.cells) == 1
			continue
		}
		printed := b.cells[0][0].s
		words := squeeze(printed)
		if notices = append(notices, words); inHeading && s.tolerant {
			s.heading.add(b.cells[0].squeezed())
		}
		switch {
		case inHeading && s.property.Address == "" && s.readAddress(printed):
			wrapsTo = b.top + widestLeading*grid.em
			if s.head == 0 {
				s.head = b.top
			}
		case b.top < wrapsTo && s.extendAddress(printed):
			wrapsTo = b.top + widestLeading*grid.em
		case inHeading && s.readHeading(words, b.top), s.readFoot(printed, words, b.top):
		case s.hasAny(words, furniture...) || words == "열람용":
		default:
			s.bands, wrapsTo = append(s.bands, b), 0
		}
	}
	// A summary gives only its time of printing. A page of the body may give that too.
	s.summary = s.summary || s.printTimed && (s.viewedAt.IsZero() || s.property.Kind == "")
	s.notices = strings.Join(notices, "\n")
	return s
}

// isUnruledBanner reports whether a loose line is a banner. Some copies paint a banner's shading over
// its rules, so a picture of the page has none.
func (s *sheet) isUnruledBanner(b band) bool {
	if !b.loose() || s.summary {
		return false
	}
	words := b.words()
	return s.bannerIn(words) != noTable && s.summaryPart(words) == beforeSummary && !s.hasAny(words, furniture...)
}

// readAddress reads the line that heads every page: "[건물] 서울특별시 …".
func (s *sheet) readAddress(printed string) bool {
	label, address, found := strings.Cut(printed, "]")
	if s.tolerant && (!found || len(label) > len("[ 집 합 건 물 ")) {
		label, address, found = strings.Cut(printed, " ")
	}
	kind := s.kindIn(strings.TrimPrefix(squeeze(label), "["))
	if !found || kind == "" || !strings.ContainsFunc(address, isHangul) {
		return false
	}
	s.property.Kind, s.property.Address = kind, s.cutUniqueNumber(address)
	return true
}

// extendAddress adds a line that lies just under the address, and reports whether it was a part of it.
func (s *sheet) extendAddress(printed string) bool {
	words := squeeze(printed)
	if s.summaryPart(words) != beforeSummary || s.has(words, "이하여백") ||
		s.hasAny(words, furniture...) || words == "열람용" ||
		s.tolerant && findUniqueNumber(words) != "" {
		return false
	}
	s.property.Address = strings.TrimSpace(s.property.Address + " " + s.cutUniqueNumber(printed))
	return true
}

// cutUniqueNumber reads the 고유번호 that older copies print at the end of a line of the address, and returns the rest.
func (s *sheet) cutUniqueNumber(printed string) string {
	address, number, found := strings.Cut(printed, "고유번호")
	if found {
		s.property.UniqueNumber = findUniqueNumber(squeeze(number))
	}
	return strings.TrimSpace(address)
}

func (s *sheet) kindIn(word string) PropertyKind {
	for _, kind := range []PropertyKind{Unit, Building, Land} {
		if s.is(word, string(kind)) {
			return kind
		}
	}
	return ""
}

// readHeading reads a line of the heading of a first page, and reports whether it was one.
func (s *sheet) readHeading(words string, y float64) bool {
	switch {
	case s.title == "" && s.isTitle(words):
		s.title, s.head = words, y
	case s.has(words, "주요등기사항요약") && len(words) < len("주요등기사항요약")*2:
		s.summary = true
	case s.has(words, "고유번호") || s.tolerant && findUniqueNumber(words) != "":
		s.property.UniqueNumber = findUniqueNumber(words)
	case s.title != "" && s.kindIn(strings.Trim(words, "-")) != "":
	case s.title != "" && s.property.Address == "" && contains(words, "폐쇄", "말소사항", "유효사항"):
		s.title += words
	default:
		return false
	}
	return true
}

func (s *sheet) isTitle(words string) bool {
	return !contains(words, "열람용이므로", "니다") &&
		(s.hasAny(words, "등기사항전부증명서", "등기사항일부증명서") || hasPrefix(words, "등기부등본(", "등기부초본("))
}

// readFoot reads the time of viewing and the page number, and reports whether the line held either.
func (s *sheet) readFoot(printed, words string, y float64) bool {
	found := false
	if folio, folios := findFolio(printed); folios > 0 && y > s.page.Height/2 {
		if s.folios == 0 {
			s.folio, s.folios = folio, folios
		}
		found = true
	}
	switch {
	case s.has(words, "출력일시") && !strings.Contains(words, "열람"):
		s.printTimed, s.printedAt, found = true, findTime(printed), true
	case s.has(words, "열람일시"):
		s.viewedAt, found = findTime(printed), true
	case strings.Contains(words, "발행일"):
		// The note on checking a copy has the same word, with no date.
		if at := findTime(printed[max(0, strings.Index(printed, "발행일")):]); !at.IsZero() {
			s.viewedAt, s.issued, found = at, true, true
		}
	}
	if found {
		s.foot = min(s.foot, y)
	}
	return found
}

// inBody reports whether the sheet is a page of a registry proper.
func (s *sheet) inBody() bool {
	if s.summary {
		return false
	}
	return s.property.Kind != "" || slices.ContainsFunc(s.bands, func(b band) bool {
		return len(b.cells) == entryColumns && s.isHeader(b) && s.has(b.words(), "및기타사항")
	})
}

// words returns all the text of the page without white space.
func (s *sheet) words() string {
	var all strings.Builder
	all.WriteString(s.notices)
	for _, b := range s.bands {
		if !b.loose() {
			all.WriteString(b.words())
		}
	}
	return all.String()
}

// isAltered reports whether an alteration touches the page's tables or text. One in the margin changes nothing.
func (s *sheet) isAltered() bool {
	const mostInMargins = 2000
	if len(s.page.Altered) == 0 || len(s.page.Altered) > mostInMargins {
		return len(s.page.Altered) > 0
	}
	var printed []pdfpage.Area
	for _, b := range s.bands {
		if !b.loose() {
			printed = append(printed, b.area(0, len(b.cells)-1))
		}
	}
	for _, g := range s.page.Glyphs {
		if g.IsType() {
			printed = append(printed, g.Area())
		}
	}
	return slices.ContainsFunc(s.page.Altered, func(area pdfpage.Area) bool {
		return slices.ContainsFunc(printed, area.Overlaps)
	})
}

func (s *sheet) blank() bool {
	return s.page.NeedsOCR == "" && len(s.bands) == 0 && strings.TrimSpace(s.notices) == ""
}

// findUniqueNumber returns the first 0000-0000-000000 in words.
func findUniqueNumber(words string) string {
	const shape = "0000-0000-000000"
	if at := findShape(words, shape); at >= 0 {
		return words[at : at+len(shape)]
	}
	return ""
}

// findFolio returns the numbers of the first word of the form 2/5.
func findFolio(printed string) (folio, folios int) {
	if !strings.Contains(printed, "/") {
		return 0, 0
	}
	for word := range strings.FieldsSeq(strings.ReplaceAll(strings.ReplaceAll(printed, " /", "/"), "/ ", "/")) {
		folio, rest := leadingNumber(word)
		if rest, ok := strings.CutPrefix(rest, "/"); ok && folio > 0 {
			if folios, rest := leadingNumber(rest); rest == "" && folio <= folios && folios < 10000 {
				return folio, folios
			}
		}
	}
	return 0, 0
}
