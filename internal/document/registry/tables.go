package registry

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// table is one of the tables that a registry prints.
type table int

const (
	noTable table = iota
	buildingTable
	landTable
	lotsTable
	unitTable
	landRightTable
	ownershipTable
	rightsTable
	salesTable
	collateralTable
	tableCount
)

// The columns of 갑구 and 을구.
const (
	rankColumn = iota
	purposeColumn
	receiptColumn
	causeColumn
	detailsColumn
	entryColumns
)

// banners name the tables.
var banners = []struct {
	words string
	table table
}{
	{"소유권이외의권리", rightsTable}, {"소유권에관한사항", ownershipTable}, {"【을구】", rightsTable}, {"【갑구】", ownershipTable},
	{"대지권의목적인토지", lotsTable}, {"전유부분의건물", unitTable}, {"대지권의표시", landRightTable},
	{"건물의표시", buildingTable}, {"토지의표시", landTable},
	{"매매목록", salesTable}, {"공동담보목록", collateralTable}, {"공동전세목록", collateralTable},
}

// columns is how many each table has; 0 where its rows differ.
var columns = [tableCount]int{
	buildingTable: 5, landTable: 6, lotsTable: 5, unitTable: 5, landRightTable: 4,
	ownershipTable: entryColumns, rightsTable: entryColumns,
}

// row is a numbered row of a table, with its sub-rows and its continuation on later pages.
type row struct {
	subRows [][]cell
	// parts has one place for each page.
	parts []Part
	bands []bandOn
	// recognised is set when any of it was read by OCR.
	recognised bool
}

type bandOn struct {
	band
	sheet *sheet
}

// column returns one column of all the sub-rows.
func (r *row) column(index int) cell {
	if len(r.subRows) == 1 && index < len(r.subRows[0]) {
		return r.subRows[0][index]
	}
	var lines cell
	for _, cells := range r.subRows {
		if index < len(cells) {
			lines = append(lines, cells[index]...)
		}
	}
	return lines
}

// add appends a band. At the top of a page nothing shows whether it is a new sub-row, so it is
// taken as one only if it brings a second receipt date.
func (r *row) add(s *sheet, b band) {
	r.recognised = r.recognised || s.tolerant
	r.bands = append(r.bands, bandOn{b, s})
	place := s.place(b.area(0, len(b.cells)-1))
	if len(r.parts) > 0 && r.parts[len(r.parts)-1].Page == place.Page {
		box := &r.parts[len(r.parts)-1].Box
		box.Height = rounded(place.Box.Y + place.Box.Height - box.Y)
		r.subRows = append(r.subRows, b.cells)
		return
	}
	r.parts = append(r.parts, place)
	if len(r.subRows) > 0 {
		if last := r.subRows[len(r.subRows)-1]; len(last) == len(b.cells) && (!dated(last) || !dated(b.cells)) {
			for i := range last {
				last[i] = append(last[i], b.cells[i]...)
			}
			return
		}
	}
	r.subRows = append(r.subRows, b.cells)
}

func dated(cells []cell) bool {
	return len(cells) == entryColumns && !readReceipt(cells[receiptColumn]).on.IsZero()
}

// contents is the body of a registry, table by table.
type contents struct {
	rows [tableCount][]*row
	// empty is set for a table that says 기록사항 없음.
	empty [tableCount]bool
	// ended is set when 이하여백 follows the last entry.
	ended bool
}

// tableReader gathers bands into rows.
type tableReader struct {
	*reader
	contents
	table table
	open  *row
	// begun is set for each table whose banner has been seen.
	begun [tableCount]bool
	// afterGap is set from a missing page until the next banner.
	afterGap bool
}

func (r *reader) readTables(body []*sheet) *contents {
	t := tableReader{reader: r}
	previous := 0
	for _, s := range body {
		if s.folio > previous+1 {
			t.open, t.afterGap = nil, true
		}
		previous = max(s.folio, previous+1)
		if looksLikeEntry(s.stamp) {
			r.doubtPage(doubtStrayText, s.number)
		}
		for _, b := range s.bands {
			t.readBand(s, b)
		}
	}
	if !t.begun[rightsTable] &&
		slices.ContainsFunc(body, func(s *sheet) bool { return strings.Contains(s.notices, omittedNote) }) {
		t.empty[rightsTable] = true
	}
	if !t.ended {
		r.doubt(Doubt{Code: doubtEndMissing}, nil)
	}
	return &t.contents
}

func (t *tableReader) readBand(s *sheet, b band) {
	switch {
	case !slices.ContainsFunc(b.cells, func(c cell) bool { return len(c) > 0 }):
		// Only the end of a row that a page break cut can be empty.
		if t.open != nil && t.open.parts[len(t.open.parts)-1].Page == s.number && b.opens && len(b.cells) > 2 {
			t.doubtPage(doubtRowUnread, s.number)
		}
	case b.loose():
		t.readLoose(s, b)
	case len(b.cells) <= 2 && t.readWide(s, b):
	case s.isHeader(b):
		if t.afterGap && t.table < ownershipTable && s.has(b.words(), "등기목적") {
			t.table = ownershipTable
		}
	case len(b.cells[0]) == 0 && t.open == nil && s.has(b.words(), "기록사항없음"):
		t.empty[t.table] = true
	case t.table == noTable || columns[t.table] != 0 && columns[t.table] != len(b.cells):
		t.doubtPage(doubtRowUnread, s.number)
	default:
		t.readRow(s, b)
	}
}

// readLoose accounts for a line outside the tables that is not furniture.
func (t *tableReader) readLoose(s *sheet, b band) {
	words := b.words()
	// No table comes this near the foot, where an issued copy prints its notes and codes.
	outOfBody := t.ended || b.top < s.head || b.top > s.foot-(s.foot-s.head)/12
	switch {
	case s.has(words, "이하여백"):
		t.ended = true
	case s.is(strings.Trim(words, "-"), "기록사항없음"):
		t.empty[t.table] = true
	case outOfBody && !looksLikeEntry(words):
	case !s.isSpeck(words):
		t.doubtPage(doubtStrayText, s.number)
	}
}

// looksLikeEntry reports whether text in a margin or a stamp names a right along with a date or an amount.
func looksLikeEntry(words string) bool {
	return contains(words, "채권최고액", "저당", "압류", "가처분", "가등기", "전세", "임차", "소유권", "경매", "신탁") &&
		(!DateIn(words).IsZero() || strings.Contains(words, "0원"))
}

// readWide reads a band that spans its table, and reports whether it was a banner or a notice.
func (t *tableReader) readWide(s *sheet, b band) bool {
	words := b.words()
	if table := s.bannerIn(words); table != noTable {
		t.table, t.open, t.afterGap, t.begun[table] = table, nil, false, true
		return true
	}
	switch {
	case s.has(words, "기록사항없음"):
		t.empty[t.table] = true
	case s.has(words, "이하여백"):
		t.ended = true
	case s.saysPending(words):
		t.Copy.PendingFiling = true
	case strings.Contains(words, "【"):
		t.table, t.open = noTable, nil
		return false
	default:
		return len(b.cells) == 1 && (t.table == noTable || t.ended) && s.hasAny(words, furniture...)
	}
	return true
}

// bannerIn returns the table whose name words match best: at the greatest length, with the fewest slips.
func (m matcher) bannerIn(words string) table {
	found, best := noTable, 0
	for _, banner := range banners {
		if !m.has(words, banner.words) {
			continue
		}
		if score := utf8.RuneCountInString(banner.words) - editDistance(words, banner.words, true)*3/2; score > best {
			found, best = banner.table, score
		}
	}
	return found
}

var headings = []string{
	"순위번호", "표시번호", "일련번호", "등기명의인", "등기목적", "접수", "접수정보", "등기원인", "권리자및기타사항", "등기원인및기타사항", "건물내역",
	"대지권비율", "최종지분", "주요등기사항", "대상소유자", "(주민)등록번호", "예비란", "경정원인", "기타사항", "생성원인", "변경/소멸",
}

// isHeader reports whether b names the columns, as it does again at the top of each page. The lists
// have a header two bands deep, where one name may be alone in its band.
func (m matcher) isHeader(b band) bool {
	if len(b.cells) < 3 {
		return false
	}
	named, filled := 0, 0
	for _, c := range b.cells {
		if len(c) == 0 {
			continue
		}
		if filled++; len(c) <= 2 && (m.tolerant || !hasDigit(c[0].s)) {
			words := c.squeezed().s
			if slices.ContainsFunc(headings, func(heading string) bool { return m.is(words, heading) }) {
				named++
			}
		}
	}
	return named >= 2 || named == 1 && filled == 1
}

func (t *tableReader) readRow(s *sheet, b band) {
	number := b.cells[0].squeezed().s
	if columns[t.table] != 0 && s.tolerant {
		number = repairFigures(number)
	}
	if number != "" && !strings.HasPrefix(number, "(") && !isRankRemainder(number) {
		t.guessSection(number)
		t.open = &row{}
		t.rows[t.table] = append(t.rows[t.table], t.open)
	}
	if t.open == nil {
		t.doubtPage(doubtRowUnread, s.number)
		return
	}
	// Under a full rule in mid-page a row with a filing of its own is an entry whose rank was not read.
	if parts := t.open.parts; t.table >= ownershipTable && b.opens && len(parts) > 0 &&
		parts[len(parts)-1].Page == s.number &&
		isEntry(b.cells) && !t.open.awaitsCompletion() {
		t.doubtPage(doubtRowUnread, s.number)
	}
	t.open.add(s, b)
	if t.table == ownershipTable || t.table == rightsTable {
		t.ended = false
	}
}

// isEntry reports whether a band is a whole filing, other than a trust that rides on the one above.
func isEntry(cells []cell) bool {
	return dated(cells) && len(cells[purposeColumn]) > 0 && !strings.Contains(cells[purposeColumn].squeezed().s, "신탁")
}

// awaitsCompletion reports whether a row is one under which a second filing is printed without a rank.
func (r *row) awaitsCompletion() bool {
	return contains(r.column(purposeColumn).squeezed().s, "가등기", "회복")
}

// isRankRemainder reports whether number is the end of a "(전 12-1)" that a page break cut.
func isRankRemainder(number string) bool {
	return strings.HasSuffix(number, ")") && !strings.Contains(number, "(")
}

// guessSection moves on to 을구 when ranks start again after a missing page, which held the banner.
func (t *tableReader) guessSection(number string) {
	if rows := t.rows[ownershipTable]; t.afterGap && t.table == ownershipTable && len(rows) > 0 {
		last, _ := leadingNumber(rows[len(rows)-1].column(rankColumn).squeezed().s)
		if next, _ := leadingNumber(number); next < last {
			t.table = rightsTable
		}
	}
}
