package assess

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/deedcheck/deedcheck/internal/document/ledger"
	"github.com/deedcheck/deedcheck/internal/document/registry"
)

// Boxes 1 and 8 of the broker's statement: what the home is, and its sums.

// structure is how a 건물내역 begins, as in 철근콘크리트구조.
var structure = regexp.MustCompile(`^\D*조`)

func squareMetres(area float64) string {
	if area == 0 {
		return ""
	}
	return strconv.FormatFloat(area, 'f', -1, 64) + "㎡"
}

// inRecord is a value that was read in a section of a registry.
func (a *assessment) inRecord(r record, section registry.Section, value string) StatementField {
	note := "등기사항증명서(" + string(r.Property.Kind) + ") " + string(section) + ", " + a.date(r.viewedOn()) + " 열람"
	if r.unread(section) || r.OCR {
		note += ". 잘못 읽거나 빠뜨린 부분이 있을 수 있으니 원본과 대조하세요"
	}
	return filled("", value, FromRegistry, note)
}

func (a *assessment) inLedger(p givenLedger, value string) StatementField {
	return filled("", value, FromLedger, "건축물대장("+string(p.Form)+"), "+a.date(p.IssuedOn)+" 발급")
}

func (a *assessment) propertyFields() []StatementField {
	title := a.home.Title
	inTitle := func(value string) StatementField { return a.inRecord(a.home, registry.TitleSection, value) }
	area, year, use := a.approvedFacts()
	areaNote := "건축물대장"
	var share, built string
	switch {
	case a.home.Property.Kind == registry.Unit:
		area, built = append(area, inTitle(squareMetres(title.FloorArea))), title.UnitUse
	case !a.home.isLand():
		areaNote = "임차할 부분의 면적을 적습니다. 등기부에는 건물 전체의 면적만 있습니다"
		built = title.BuildingUse
	}
	if right := title.LandRight; right != nil {
		share = right.Kind + " " + right.Ratio
	}
	return []StatementField{
		firstFilled("소재지", "", inTitle(a.home.Property.Address)),
		a.landField("토지 면적", func(t registry.Title) string { return squareMetres(t.FloorArea) }),
		a.landField("공부상 지목", func(t registry.Title) string { return t.BuildingUse }),
		firstFilled("전용면적", areaNote, area...),
		firstFilled("대지지분", "등기부에서 대지권을 찾지 못했습니다", inTitle(share)),
		firstFilled("구조", "건축물대장", inTitle(structure.FindString(registry.Compact(built)))),
		firstFilled("준공년도", "건축물대장의 사용승인일", year...),
		firstFilled("건축물대장상 용도", "건축물대장", use...),
		a.violationField(),
		leftToBroker("위반내용, 내진설계 적용여부, 내진능력", "건축물대장"),
		leftToBroker("실제 이용 상태, 실제 용도, 방향", "현장 확인"),
	}
}

// approvedFacts lists what the ledgers say of the home, and then what 건축HUB does.
func (a *assessment) approvedFacts() (area, year, use []StatementField) {
	for _, p := range a.ledgers {
		if !p.ApprovedOn.IsZero() {
			year = append(year, a.inLedger(p, strconv.Itoa(p.ApprovedOn.Year)+"년"))
		}
		// A whole 동 may have another use than the unit.
		if p.Form == ledger.UnitForm || p.Form == ledger.HouseForm {
			use = append(use, a.inLedger(p, p.Use))
		}
		if p.Form == ledger.UnitForm {
			area = append(area, a.inLedger(p, squareMetres(p.Area)))
		}
	}
	if m := a.facts.Market; m != nil && m.Building != nil {
		fetched := func(value string) StatementField { return filled("", value, FromLookUp, "건축HUB 조회") }
		use = append(use, fetched(m.Building.Use))
		if !m.Building.ApprovedOn.IsZero() {
			year = append(year, fetched(strconv.Itoa(m.Building.ApprovedOn.Year)+"년"))
		}
	}
	return area, year, use
}

func (a *assessment) landField(label string, read func(registry.Title) string) StatementField {
	var values []string
	lots := a.lots()
	for _, lot := range lots {
		value := read(lot.Title)
		if value != "" && len(lots) > 1 {
			value = lot.Property.Address + ": " + value
		}
		values = append(values, value)
	}
	if a.landUnseen() || len(where(values, func(value string) bool { return value == "" })) > 0 {
		return leftToBroker(label, "토지대장")
	}
	field := a.inRecord(lots[0], registry.TitleSection, strings.Join(values, "\n"))
	field.Label, field.Note = label, field.Note+". 서식은 토지대장을 기준으로 합니다"
	return field
}

func (a *assessment) violationField() StatementField {
	const label = "건축물대장상 위반건축물 여부"
	lawful := a.lawfulCriterion()
	if lawful.Outcome == Unchecked {
		return leftToBroker(label, lawful.Detail)
	}
	return filled(label, map[Outcome]string{Met: "적법", NotMet: "위반"}[lawful.Outcome], FromLedger, lawful.Detail)
}

func (a *assessment) sumFields() []StatementField {
	var deposit, official StatementField
	if a.options.Deposit != nil {
		deposit = filled("", "보증금 "+a.won(*a.options.Deposit), FromTerms, "입력한 보증금. 차임이 있으면 함께 적으세요")
	}
	switch published := a.publishedPrice(a.options.AsOf); {
	case published.from.Ledger != nil:
		official = a.inLedger(published.from, a.won(published.Price)+" ("+a.date(published.Date)+" 기준)")
	case published.Price > 0:
		official = filled("", a.won(published.Price)+" ("+a.date(published.Date)+" 기준)", FromLookUp, "공시가격 조회")
	case a.options.OfficialPrice != nil:
		official = filled("", a.won(*a.options.OfficialPrice), FromTerms, "입력한 공시가격")
	}
	return []StatementField{
		firstFilled("거래예정금액", "", deposit),
		leftToBroker("개별공시지가(㎡당)", ""),
		firstFilled("건물(주택) 공시가격", "", official),
	}
}
