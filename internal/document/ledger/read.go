package ledger

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/deedcheck/deedcheck/internal/address"
	"github.com/deedcheck/deedcheck/internal/document/pdfpage"
	"github.com/deedcheck/deedcheck/internal/document/registry"
)

var (
	title = regexp.MustCompile(`건축물대장(총괄표제부)?\((?:(전유부|표제부)[,.]?)?([갑을])?\)`)
	folio = regexp.MustCompile(`(\d+)쪽중제?(\d+)쪽`)
	signs = []string{"건축물대장", "대지위치", "호명칭", "소유자현황", "건축물현황", "변동사항", "변동내용", "그밖의기재사항"}
)

// IsPage reports whether a page is one of a ledger's.
func IsPage(page pdfpage.Page) bool {
	// A registry is upright, and most pages are a registry's.
	if page.Width < page.Height || len(page.Glyphs) > maxGlyphs {
		return false
	}
	words := wordsOf(page.Glyphs)
	// OCR loses some of them, and any one may be quoted elsewhere.
	missing := slices.DeleteFunc(slices.Clone(signs), func(sign string) bool { return strings.Contains(words, sign) })
	return len(signs)-len(missing) >= 2
}

// Read returns one Ledger for each that begins among the pages, none of which may be of another document but for
// blank ones. It returns at least one.
func Read(pages []pdfpage.Page) (ledgers []Ledger) {
	var r *reader
	left := maxPages
	for i, page := range pages {
		if len(page.Glyphs) == 0 && page.NeedsOCR == "" {
			continue
		}
		if left--; left < 0 {
			page = pdfpage.Page{}
		}
		s := newSheet(page)
		named := title.FindStringSubmatch(s.head())
		if r == nil || named != nil && named[3] != "을" {
			if r != nil {
				ledgers = append(ledgers, r.read())
			}
			r = &reader{Ledger: Ledger{Source: registry.Source{PageOffset: i}, Form: formOf(named)}}
		}
		s.number = i - r.PageOffset + 1
		r.sheets, r.Pages = append(r.sheets, s), s.number
	}
	if r == nil {
		r = &reader{Ledger: Ledger{Source: registry.Source{Pages: len(pages)}}, sheets: []*sheet{{}}}
	}
	return append(ledgers, r.read())
}

func formOf(title []string) Form {
	if title == nil || title[1] != "" || title[3] == "을" {
		return ""
	}
	return cmp.Or(Form(title[2]), HouseForm)
}

// headGlyphs are those above the row with the address. Some are in boxes of their own.
func (s *sheet) headGlyphs() []pdfpage.Glyph {
	bottom := s.page.Height / 4
	if first := s.find(func(c cell) bool { return c.begins("대지위치") }); first != nil {
		bottom = first.Y0
	}
	return slices.DeleteFunc(slices.Clone(s.page.Glyphs), func(g pdfpage.Glyph) bool { return g.Baseline > bottom })
}

func (s *sheet) head() string { return wordsOf(s.headGlyphs()) }

type reader struct {
	Ledger
	sheets []*sheet
}

func (r *reader) read() Ledger {
	r.Rows, r.Prices, r.Doubts = []Row{}, []Price{}, []registry.Doubt{}
	r.readHead()
	for _, s := range r.sheets {
		r.readRows(s)
		r.readPrices(s)
		r.readMark(s)
		r.readDates(s)
	}
	r.readUse()
	// A row that was not read may be the latest.
	if len(r.Prices) > 0 && !r.doubts(doubtPrice) {
		slices.SortStableFunc(r.Prices, func(a, b Price) int { return b.Date.Compare(a.Date) })
		r.OfficialPrice = &r.Prices[0].Price
	}
	r.doubt(r.Form == "", doubtForm)
	r.doubt(r.IssuedOn.IsZero(), doubtDate)
	r.doubt(!r.Violation && r.sheets[0].mayShowMark(), doubtMark)
	r.doubt(!r.Violation && r.lastListedAsViolation(), doubtViolation)
	r.checkPages()
	return r.Ledger
}

func (r *reader) doubts(code string) bool {
	return slices.ContainsFunc(r.Doubts, func(d registry.Doubt) bool { return d.Code == code })
}

func (r *reader) doubt(applies bool, code string) {
	if applies && !r.doubts(code) {
		text := messages.Both(code, nil)
		r.Doubts = append(r.Doubts, registry.Doubt{Code: code, Message: text.Korean, MessageEn: text.English})
	}
}

func (r *reader) readHead() {
	s := r.sheets[0]
	place, _ := s.field("대지위치")
	lot, _ := s.field("지번")
	name, _ := s.field("명칭")
	unit, _ := s.field("호명칭")
	place, lot, name, unit = place.sure(), lot.sure(), name.sure(), unit.sure()
	if place.words == "" {
		lot = cell{}
	}
	r.Address = strings.Join(place.lines, " ") + " " + lot.words
	// A copy that was printed again can have gaps within its words.
	if address.Parse(r.Address).Lot == "" {
		r.Address = strings.TrimSpace(place.words + " " + lot.words)
	}
	r.Name, r.Unit = strings.Join(name.lines, " "), strings.Join(unit.lines, " ")
	r.Cited.Address, r.Cited.Unit = s.cite(place, lot), s.cite(name, unit)
	r.doubt(address.Parse(r.Address).Lot == "" || r.Form == UnitForm && r.Unit == "", doubtAddress)
}

// readRows reads each table of uses but that of the 공용부분.
func (r *reader) readRows(s *sheet) {
	headers := slices.DeleteFunc(slices.Clone(s.cells), func(c cell) bool {
		return c.words != "용도" || !slices.Contains([]string{"전유부분", "건축물현황"}, s.heading(c))
	})
	// Two may stand side by side.
	for _, header := range headers[:min(len(headers), 2)] {
		for _, use := range s.column(header) {
			if strings.Contains(use.words, "이하여백") || strings.HasPrefix(s.beside(use, header, "구분").words, "부") {
				continue
			}
			floor, area := s.beside(use, header, "층별").sure(), s.beside(use, header, "면적").sure()
			row := Row{Floor: floorOf(floor.words), Use: use.words, Area: areaOf(area), Cited: s.cite(floor, use, area)}
			r.Rows = append(r.Rows, row)
			r.doubt(row.Area == 0 && r.Form == UnitForm, doubtUse)
		}
	}
}

func (r *reader) readUse() {
	if r.Form != UnitForm {
		use, _ := r.sheets[0].field("주용도")
		area, _ := r.sheets[0].field("연면적")
		r.Use, r.Area, r.Cited.Use = use.words, areaOf(area.sure()), r.sheets[0].cite(use)
		r.doubt(r.Use == "" || len(r.Rows) == 0, doubtUse)
		return
	}
	var uses []string
	for _, row := range r.Rows {
		if !slices.Contains(uses, row.Use) {
			uses = append(uses, row.Use)
		}
		r.Area, r.Cited.Use = math.Round((r.Area+row.Area)*1e4)/1e4, cmp.Or(r.Cited.Use, row.Cited)
	}
	r.Use = strings.Join(uses, ", ")
	r.doubt(r.Use == "", doubtUse)
}

var (
	floorPattern = regexp.MustCompile(`^제?(지하|지|B)?(\d*)층?$`)
	areaPattern  = regexp.MustCompile(`^(\d{1,3}(?:,?\d{3}){0,2}(?:\.\d+)?)(?:㎡|m2|m²)?$`)
	pricePattern = regexp.MustCompile(`^\d{1,3}(?:,\d{3}){2,3}$`)
)

func floorOf(words string) int {
	match := floorPattern.FindStringSubmatch(strings.TrimPrefix(words, "지상"))
	if match == nil {
		return 0
	}
	level, _ := strconv.Atoi(match[2]) // 0 for a bare 지층
	if match[1] != "" {
		return -max(level, 1)
	}
	return level
}

// areaOf returns 0 for anything but one figure.
func areaOf(c cell) float64 {
	match := areaPattern.FindStringSubmatch(c.words)
	if match == nil {
		return 0
	}
	area, _ := strconv.ParseFloat(strings.ReplaceAll(match[1], ",", ""), 64) // the pattern has checked it
	return area
}

func (r *reader) readPrices(s *sheet) {
	header := s.find(func(c cell) bool { return c.words == "기준일" })
	if header == nil {
		return
	}
	for _, day := range s.column(*header) {
		if strings.Contains(day.words, "이하여백") {
			continue
		}
		price := s.beside(day, *header, "공동주택").sure()
		date := registry.DateIn(day.sure().words)
		won, err := strconv.ParseInt(strings.ReplaceAll(price.words, ",", ""), 10, 64)
		unread := date.IsZero() || err != nil || !pricePattern.MatchString(price.words)
		if r.doubt(unread, doubtPrice); !unread {
			r.Prices = append(r.Prices, Price{Date: date, Price: won, Cited: s.cite(day, price)})
		}
	}
}

const violation = "위반건축물"

// readMark looks everywhere but in the tables, where the word tells of the past.
func (r *reader) readMark(s *sheet) {
	for _, glyphs := range [][]pdfpage.Glyph{s.headGlyphs(), s.stamps, s.outside} {
		if r.Violation || !strings.Contains(wordsOf(glyphs), violation) {
			continue
		}
		glyphs = slices.DeleteFunc(slices.Clone(glyphs), func(g pdfpage.Glyph) bool {
			return !strings.ContainsRune(violation, g.Char)
		})
		// The title has some of the same characters, so only those beside its 반 are kept.
		first := glyphs[slices.IndexFunc(glyphs, func(g pdfpage.Glyph) bool { return g.Char == '반' })]
		mark := cell{lines: []string{violation}, glyphs: slices.DeleteFunc(glyphs, func(g pdfpage.Glyph) bool {
			return math.Abs(g.Baseline-first.Baseline) > first.Size/2 || math.Abs(g.Left-first.Left) > 5*first.Size
		})}
		r.Violation, r.Cited.Violation = true, s.cite(mark)
	}
	if !r.Violation && strings.Contains(registry.Compact(s.page.Aslant), violation) {
		r.Violation, r.Cited.Violation = true, &registry.Citation{Section: Section, Page: s.number, Quote: violation}
	}
}

// mayShowMark reports whether a picture is where the mark goes, above the right end of the tables, or is anywhere
// above them and as long as a word. A square one elsewhere is an emblem or a barcode.
func (s *sheet) mayShowMark() bool {
	const markWidth, markHeight = 180, 40
	first := s.find(func(c cell) bool { return c.begins("고유번호") || c.begins("대지위치") })
	if first == nil {
		return false
	}
	right := 0.0
	for _, stroke := range s.page.Strokes {
		right = max(right, stroke.X1)
	}
	place := pdfpage.Area{X0: right - markWidth, Y0: first.Y0 - markHeight, X1: right, Y1: first.Y0}
	return slices.ContainsFunc(s.page.Pictures, func(a pdfpage.Area) bool {
		width, height := a.X1-a.X0, a.Y1-a.Y0
		return height < s.page.Height/4 && (a.Overlaps(place) || a.Y0 < first.Y0 && height > 8 && width > 2*height)
	})
}

var (
	issued = regexp.MustCompile(`(?:발급|열람)일[자시]?:?.{8,}`)
	cured  = regexp.MustCompile(`해제|해지|시정(?:완료|되|됨|으로)|말소|삭제|취소|철거완료|원상복구(?:완료|되|됨|로)`)
	// inPart qualifies a cure, or denies it.
	inPart = regexp.MustCompile(
		`일부(?:만|분)?(?:해제|해지|시정|말소|철거|원상복구)|물부분(?:해제|시정)|잔존|잔여|존치|미(?:시정|해제|철거|이행)|남음|남아`)
)

func (r *reader) readDates(s *sheet) {
	if r.IssuedOn.IsZero() {
		r.IssuedOn = registry.DateIn(issued.FindString(wordsOf(s.page.Glyphs)))
	}
	if approved, found := s.field("사용승인일"); found {
		r.ApprovedOn = registry.DateIn(approved.words)
		if below := s.column(approved); r.ApprovedOn.IsZero() && len(below) > 0 {
			r.ApprovedOn = registry.DateIn(below[0].words)
		}
	}
}

// lastListedAsViolation reports whether the history's last word on a violation is not its whole cure. The mark
// should then be there, and may be a picture.
func (r *reader) lastListedAsViolation() bool {
	var history strings.Builder
	for _, s := range r.sheets {
		for _, header := range s.cells {
			if strings.HasPrefix(header.words, "변동내용") {
				for _, c := range s.column(header) {
					history.WriteString(c.words)
				}
			}
		}
	}
	at := strings.LastIndex(history.String(), violation)
	if at < 0 {
		return false
	}
	last := history.String()[at:]
	return !cured.MatchString(last) || inPart.MatchString(last)
}

func (r *reader) checkPages() {
	id, _ := r.sheets[0].field("고유번호")
	seen, pages := map[string]bool{}, 0
	for _, s := range r.sheets {
		if match := folio.FindStringSubmatch(s.head()); match != nil {
			count, _ := strconv.Atoi(match[1]) // 0 only if it is absurdly long
			seen[match[2]], pages = true, max(pages, count)
		}
		ownID, hasID := s.field("고유번호")
		unit, hasUnit := s.field("호명칭")
		r.doubt(hasID && ownID.words != id.words || hasUnit && unit.words != registry.Compact(r.Unit), doubtMixed)
		r.doubt(s.altered(), doubtAltered)
		r.doubt(len(s.cells) == 0, doubtPages)
	}
	r.doubt(len(seen) < pages, doubtPages)
	// That is then the cause of any other doubt.
	if slices.ContainsFunc(r.sheets, func(s *sheet) bool { return s.page.OCR || s.page.NeedsOCR != "" }) {
		r.Doubts = nil
		r.doubt(true, doubtPicture)
	}
}
