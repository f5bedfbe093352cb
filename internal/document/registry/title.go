package registry

import "strings"

// Columns of the 표제부 tables.
const (
	placeColumn       = 2 // 소재지번, or the 건물번호 of a unit
	descriptionColumn = 3 // 건물내역, or the 지목 of land
	lotAreaColumn     = 4

	landRightKindColumn  = 1
	landRightRatioColumn = 2
)

func (r *reader) readTitle(body *contents) {
	main := buildingTable
	if len(body.rows[landTable]) > 0 && len(body.rows[buildingTable]) == 0 {
		main = landTable
	}
	if len(body.rows[main]) == 0 || r.Property.Kind == Unit && len(body.rows[unitTable]) == 0 {
		r.doubt(Doubt{Code: doubtSectionMissing, Section: TitleSection}, nil)
	}
	title := &r.Title
	if row := presentRow(body.rows[main], descriptionColumn); row != nil {
		title.BuildingUse, title.Building = row.live(descriptionColumn), row.cite(placeColumn, descriptionColumn)
		if main == landTable {
			title.FloorArea = row.area(lotAreaColumn)
		} else if r.Property.Kind != Unit {
			title.FloorArea = row.area(descriptionColumn)
		}
	}
	if row := presentRow(body.rows[main], placeColumn); row != nil {
		_, road, _ := strings.Cut(row.live(placeColumn), "도로명주소")
		title.RoadAddress = strings.TrimLeft(road, "] ")
	}
	if row := presentRow(body.rows[unitTable], descriptionColumn); row != nil {
		title.UnitUse, title.Unit = row.live(descriptionColumn), row.cite(placeColumn, descriptionColumn)
		title.FloorArea, title.Floor = row.area(descriptionColumn), floor(squeeze(row.live(placeColumn)))
	}
	if row := presentRow(body.rows[landRightTable], landRightRatioColumn); row != nil {
		title.LandRight = &LandRight{
			Kind: landRightKind(row.live(landRightKindColumn)), Ratio: row.live(landRightRatioColumn),
		}
	}
	for _, table := range []table{main, lotsTable, unitTable, landRightTable} {
		r.readRemarks(body.rows[table], table)
	}
}

// readRemarks looks in a table's last column for 별도등기 and for the closing of the record.
func (r *reader) readRemarks(rows []*row, table table) {
	remarks := columns[table] - 1
	for i, row := range rows {
		if row.cancelled() {
			continue
		}
		words := squeeze(row.live(remarks))
		if r.has(words, "별도등기") && (r.has(words, "별도등기있음") || !strings.Contains(words, "말소")) {
			r.Title.SeparateLandEntries = append(r.Title.SeparateLandEntries, *row.cite(remarks))
		}
		if i == len(rows)-1 && table != lotsTable && table != landRightTable && strings.HasSuffix(words, "폐쇄") {
			r.Copy.Closed = true
		}
	}
}

// presentRow returns the last row that is in force and has something in a column.
func presentRow(rows []*row, column int) *row {
	for i := len(rows) - 1; i >= 0; i-- {
		if !rows[i].cancelled() && rows[i].live(column) != "" {
			return rows[i]
		}
	}
	return nil
}

func (r *row) cancelled() bool {
	_, struck := readRank(r.column(rankColumn), r.recognised)
	return struck
}

func (r *row) live(column int) string { return r.column(column).prose().live().s }

// cite quotes the live text of some columns of a 표제부 row.
func (r *row) cite(columns ...int) *Citation {
	quotes := make([]string, len(columns))
	for i, column := range columns {
		quotes[i] = r.live(column)
	}
	rank, _ := readRank(r.column(rankColumn), r.recognised)
	at := r.placeOf(columns[0], columns[len(columns)-1])
	return &Citation{
		Section: TitleSection, Rank: rank, Page: at.Page, Box: at.Box,
		Quote: strings.TrimSpace(strings.Join(quotes, " ")),
	}
}

// floor reads the floor from a 건물번호 such as 제13층제1306호 or 제지하1층제비01호.
func floor(number string) int {
	before, _, found := strings.Cut(number, "층")
	if !found {
		return 0
	}
	lead := strings.TrimRight(before, "0123456789")
	level, _ := leadingNumber(before[len(lead):])
	if hasSuffix(lead, "지", "지하", "비", "B") {
		return -max(level, 1)
	}
	return level
}

// landRightKind drops the lot numbers from "1, 2 소유권대지권".
func landRightKind(printed string) string {
	kind, _, found := strings.Cut(squeeze(printed), "대지권")
	if !found {
		return printed
	}
	return kind[strings.LastIndexAny(kind, "0123456789,.")+1:] + "대지권"
}
