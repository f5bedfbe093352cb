package broker

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/deedcheck/deedcheck/internal/assess/pick"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/ledger"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/won"
)

// Boxes 1 and 8: what the home is, and its sums.

// structure is how a 건물내역 begins, as in 철근콘크리트구조.
var structure = regexp.MustCompile(`^\D*조`)

func squareMetres(area float64) string {
	if area == 0 {
		return ""
	}
	return strconv.FormatFloat(area, 'f', -1, 64) + "㎡"
}

// inRecord is a value that was read in a section of a registry.
func (d *drafter) inRecord(r property.Record, section registry.Section, value string) Field {
	note := "등기사항증명서(" + string(r.Property.Kind) + ") " + string(section) + ", " + d.Date(r.ViewedOn()) + " 열람"
	if r.Unread(section) || r.OCR {
		note += ". 잘못 읽거나 빠뜨린 부분이 있을 수 있으니 원본과 대조하세요"
	}
	return filled("", value, FromRegistry, note)
}

func (d *drafter) inLedger(p property.Ledger, value string) Field {
	return filled("", value, FromLedger, "건축물대장("+string(p.Form)+"), "+d.Date(p.IssuedOn)+" 발급")
}

func (d *drafter) propertyFields() []Field {
	title := d.Main.Title
	inTitle := func(value string) Field { return d.inRecord(d.Main, registry.TitleSection, value) }
	area, year, use := d.approvedFacts()
	areaNote := "건축물대장"
	var share, built string
	switch {
	case d.Main.IsUnit():
		area, built = append(area, inTitle(squareMetres(title.FloorArea))), title.UnitUse
	case !d.Main.IsLand():
		areaNote = "임차할 부분의 면적을 적습니다. 등기부에는 건물 전체의 면적만 있습니다"
		built = title.BuildingUse
	}
	if right := title.LandRight; right != nil {
		share = right.Kind + " " + right.Ratio
	}
	return []Field{
		firstFilled("소재지", "", inTitle(d.Main.Property.Address)),
		d.landField("토지 면적", func(t registry.Title) string { return squareMetres(t.FloorArea) }),
		d.landField("공부상 지목", func(t registry.Title) string { return t.BuildingUse }),
		firstFilled("전용면적", areaNote, area...),
		firstFilled("대지지분", "등기부에서 대지권을 찾지 못했습니다", inTitle(share)),
		firstFilled("구조", "건축물대장", inTitle(structure.FindString(registry.Compact(built)))),
		firstFilled("준공년도", "건축물대장의 사용승인일", year...),
		firstFilled("건축물대장상 용도", "건축물대장", use...),
		d.violationField(),
		leftToBroker("위반내용, 내진설계 적용여부, 내진능력", "건축물대장"),
		leftToBroker("실제 이용 상태, 실제 용도, 방향", "현장 확인"),
	}
}

// approvedFacts lists what the ledgers say of the home, and then what 건축HUB does.
func (d *drafter) approvedFacts() (area, year, use []Field) {
	for _, p := range d.Ledgers {
		if !p.ApprovedOn.IsZero() {
			year = append(year, d.inLedger(p, strconv.Itoa(p.ApprovedOn.Year)+"년"))
		}
		// A whole 동 may have another use than the unit.
		if p.Form == ledger.UnitForm || p.Form == ledger.HouseForm {
			use = append(use, d.inLedger(p, p.Use))
		}
		if p.Form == ledger.UnitForm {
			area = append(area, d.inLedger(p, squareMetres(p.Area)))
		}
	}
	if m := d.Facts.Market; m != nil && m.Building != nil {
		fetched := func(value string) Field { return filled("", value, FromLookUp, "건축HUB 조회") }
		use = append(use, fetched(m.Building.Use))
		if !m.Building.ApprovedOn.IsZero() {
			year = append(year, fetched(strconv.Itoa(m.Building.ApprovedOn.Year)+"년"))
		}
	}
	return area, year, use
}

func (d *drafter) landField(label string, read func(registry.Title) string) Field {
	var values []string
	lots := d.Lots()
	for _, lot := range lots {
		value := read(lot.Title)
		if value != "" && len(lots) > 1 {
			value = lot.Property.Address + ": " + value
		}
		values = append(values, value)
	}
	if d.LandUnseen() || len(pick.Where(values, func(value string) bool { return value == "" })) > 0 {
		return leftToBroker(label, "토지대장")
	}
	field := d.inRecord(lots[0], registry.TitleSection, strings.Join(values, "\n"))
	field.Label, field.Note = label, field.Note+". 서식은 토지대장을 기준으로 합니다"
	return field
}

func (d *drafter) violationField() Field {
	const label = "건축물대장상 위반건축물 여부"
	shown := d.Lawfulness(d.Options.AsOf)
	note := d.Say("criterion.lawful_building."+string(shown), nil)
	if word := map[property.Lawfulness]string{property.Lawful: "적법", property.Unlawful: "위반"}[shown]; word != "" {
		return filled(label, word, FromLedger, note)
	}
	return leftToBroker(label, note)
}

func (d *drafter) sumFields() []Field {
	var deposit, official Field
	if d.Options.Deposit != nil {
		sums, note := "보증금 "+d.Won(*d.Options.Deposit), "입력한 보증금. 차임이 있으면 함께 적으세요"
		if rent := won.OrZero(d.Options.Rent); rent > 0 {
			sums, note = sums+", 월 차임 "+d.Won(rent), "입력한 보증금과 월세"
		}
		deposit = filled("", sums, FromTerms, note)
	}
	switch published := d.PublishedPrice(d.Options.AsOf); {
	case published.From.Ledger != nil:
		official = d.inLedger(published.From, d.Won(published.Price)+" ("+d.Date(published.Date)+" 기준)")
	case published.Price > 0:
		official = filled("", d.Won(published.Price)+" ("+d.Date(published.Date)+" 기준)", FromLookUp, "공시가격 조회")
	case d.Options.OfficialPrice != nil:
		official = filled("", d.Won(*d.Options.OfficialPrice), FromTerms, "입력한 공시가격")
	}
	return []Field{
		firstFilled("거래예정금액", "", deposit),
		leftToBroker("개별공시지가(㎡당)", ""),
		firstFilled("건물(주택) 공시가격", "", official),
	}
}
