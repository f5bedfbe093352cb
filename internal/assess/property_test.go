package assess_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/assess/wording"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/refusal"
)

func (d *deed) at(address string) *deed {
	d.Property.Address = address
	return d
}

func (d *deed) numbered(number string) *deed {
	d.Property.UniqueNumber = number
	return d
}

func TestABuildingMayComeWithItsOwnLand(t *testing.T) {
	const street = "서울특별시 성동구 성수동2가 "
	for name, deeds := range map[string][]*deed{
		"one registry":        {apartment()},
		"building and land":   {house(), land()},
		"land first":          {land(), house()},
		"a unit and its land": {apartment(), land()},
		"a building's name":   {house().at(lot + " 가상빌 제1동"), land()},
		"several lots":        {house().at(lot + "외 1필지"), land(), land().numbered("2").at("서울특별시 마포구 가상동 12-4")},
		"listed lots":         {house().at(lot + ", 12-4"), land().at("서울특별시 마포구 가상동 12-4")},
		"a numbered street":   {house().at(street + "7"), land().at(street + "7")},
		"the same one twice":  {apartment(), apartment().viewed(9)},
	} {
		assert.NoError(t, property.CheckOneProperty(factsOf(deeds...).Readings), name)
	}
}

func TestOneLotDoesNotVouchForTheOthers(t *testing.T) {
	unseen := wording.Wording{}.Say("note.land_unseen", nil)
	second := land().numbered("2").at("서울특별시 마포구 가상동 12-4")
	for _, address := range []string{lot + "외 1필지", lot + ", 12-4"} {
		assert.Contains(t, finding(assessed(t, modest(), house().at(address), land()), "multi_tenant_building").Why,
			unseen)
		assert.NotContains(t,
			finding(assessed(t, modest(), house().at(address), land(), second), "multi_tenant_building").Why, unseen)
	}
}

func TestUnrelatedPropertiesAreRefusedByName(t *testing.T) {
	const street = "서울특별시 성동구 성수동2가 "
	for name, deeds := range map[string][]*deed{
		"two units":           {apartment(), apartment().numbered("2").at(lot + " 가상아파트 제1동 제3층 제302호")},
		"a unit and a house":  {apartment(), house()},
		"the next lot":        {house(), land().at(lot + "4")},
		"the same lot number": {house(), land().at("부산광역시 남구 가상동 12-3")},
		"a hill lot":          {house(), land().at("서울특별시 마포구 가상동 산12-3")},
		"a numbered street":   {house().at(street + "7"), land().at(street + "8")},
		"two distant lots":    {land(), land().numbered("2").at("부산광역시 남구 가상동 1")},
	} {
		var refused *refusal.Error
		require.ErrorAs(t, property.CheckOneProperty(factsOf(deeds...).Readings), &refused, name)
		assert.Equal(t, "UNRELATED_PROPERTIES", refused.Code)
		for _, d := range deeds {
			assert.Contains(t, refused.Message.Korean, d.Property.Address, name)
			assert.Contains(t, refused.Message.English, d.Property.Address, name)
		}
	}
}

func TestOfTwoCopiesOfOneRegistryTheNewerIsUsed(t *testing.T) {
	older, newer := apartment().viewed(30).mortgage("2020-01-06", eok),
		apartment().mortgage("2020-01-06", eok).mortgage("2026-09-01", eok)
	for _, deeds := range [][]*deed{{older, newer}, {newer, older}, {newer, newer}} {
		report := assessed(t, modest(), deeds...)
		assert.EqualValues(t, 2*eok, report.Deposit.SeniorClaims)
		assert.Equal(t, today, report.CopyDate)
		assert.Contains(t, report.CopyNotice, "두 통")
	}
}

func TestAWholeCopyReplacesABrokenOneThatShowsNothingLater(t *testing.T) {
	undated := func(d *deed) { d.ViewedAt = time.Time{} }
	headless := func(d *deed) { d.ViewedAt, d.Property.UniqueNumber = time.Time{}, "" }
	for _, spoil := range []func(*deed){func(*deed) {}, undated, headless} {
		broken := apartment().doubted().with(spoil)
		assert.Equal(t, Safe, assessed(t, modest(), broken, apartment()).SafetyLevel)
		assert.Equal(t, Safe, assessed(t, modest(), apartment(), broken).SafetyLevel)
		assert.Equal(t, []property.SetAside{{Why: "replaced"}}, Ask(factsOf(broken, apartment()), today).SetAside)

		later := apartment().mortgage("2026-09-10", 9*eok).doubted().with(spoil)
		assert.NotEqual(t, Safe, Assess(factsOf(later, apartment().viewed(10)), modest()).SafetyLevel)
	}
}

func TestThePDFReplacesPicturesOfTheSamePrintoutUnlessTheyShowARightMore(t *testing.T) {
	byOCR := func(d *deed) { d.OCR = true }
	whole := func() *deed { return apartment().mortgage("2020-09-10", eok) }
	misread := apartment().mortgage("2026-09-10", 9*eok).with(byOCR).doubted()
	assert.NotEqual(t, Safe, Assess(factsOf(misread, apartment()), modest()).SafetyLevel)

	misread.Property.UniqueNumber = "8888-8888-888888"
	for _, pictures := range []*deed{misread, whole().with(byOCR)} {
		facts := factsOf(pictures, whole())
		require.NoError(t, property.CheckOneProperty(facts.Readings))
		assert.Equal(t, []property.SetAside{{Why: "replaced"}}, Ask(facts, today).SetAside)
	}
	assert.Error(t, property.CheckOneProperty(factsOf(misread, whole().viewed(1)).Readings))
}

// A 발급용 copy prints no time of day.
func TestOfTwoCopiesOfOneDayTheOneWithTheLaterFilingIsUsed(t *testing.T) {
	issued := func(d *deed) { d.Copy.Issued, d.ViewedAt = true, today.In(locale.Seoul) }
	for _, later := range []*deed{
		apartment().with(issued).mortgage("2026-09-14", 9*eok),
		apartment().with(issued).with(func(d *deed) { d.Copy.PendingFiling = true }),
	} {
		for _, earlier := range []*deed{apartment(), apartment().with(issued)} {
			assert.NotEqual(t, Safe, assessed(t, modest(), earlier, later).SafetyLevel)
			assert.NotEqual(t, Safe, assessed(t, modest(), later, earlier).SafetyLevel)
			assert.Equal(t, Stop, compared(t, modest(), readings(later), readings(earlier)).Level)
		}
	}
}

func TestJointCollateralCountsOnceAndOnlyWhenItIsOneDebt(t *testing.T) {
	const filed, later = "2020-01-06", "2021-01-06"
	toLand, toHouse := jointWith("토지 "+lot+"의 담보물에 추가"), jointWith("건물 "+lot)
	list := jointWith("공동담보목록 제2020-1호")
	for name, c := range map[string]struct {
		building, land *deed
		want           int64
	}{
		"one application": {
			house().mortgage(filed, 3*eok, toLand), land().mortgage(filed, 3*eok, toHouse), 3 * eok,
		},
		"added later": {
			house().mortgage(later, 3*eok, toLand), land().mortgage(filed, 3*eok, toHouse), 3 * eok,
		},
		"one list": {house().mortgage(later, 3*eok, list), land().mortgage(filed, 3*eok, list), 3 * eok},
		"reduced on one only": {
			house().mortgage(filed, 2*eok, toLand), land().mortgage(filed, 3*eok, toHouse), 3 * eok,
		},
		"a joint one and another": {
			house().mortgage(filed, 3*eok, toLand).mortgage(later, 3*eok), land().mortgage(filed, 3*eok, toHouse),
			6 * eok,
		},
		"two joint ones": {
			house().mortgage(filed, 3*eok, list).mortgage(later, 3*eok, list),
			land().mortgage(filed, 3*eok, list).mortgage(later, 3*eok, list), 6 * eok,
		},
		"merely alike": {house().mortgage(later, 3*eok), land().mortgage(filed, 3*eok), 6 * eok},
		"joint with another lot": {
			house().mortgage(later, 3*eok, jointWith("토지 "+lot+"4")), land().mortgage(filed, 3*eok, toHouse), 6 * eok,
		},
		"equal rank, two lenders": {
			house().mortgage(filed, 3*eok), land().mortgage(filed, 3*eok, heldBy("변학도")), 6 * eok,
		},
		"one provisional seizure": {
			house().right(registry.ProvisionalSeizure, filed, eok),
			land().right(registry.ProvisionalSeizure, filed, eok), eok,
		},
	} {
		assert.Equal(t, c.want, assessed(t, modest(), c.building, c.land).Deposit.SeniorClaims, name)
		assert.Equal(t, c.want, assessed(t, modest(), c.land, c.building).Deposit.SeniorClaims, name)
	}
}

func TestABuildingGoesWithItsLandAcrossARenamedProvince(t *testing.T) {
	const was, is = "강원도 춘천시 가상동 12-3", "강원특별자치도 춘천시 가상동 12-3"
	building := house().mortgage("2024-01-08", eok, jointWith("공동담보 토지 "+is))
	plot := land().mortgage("2020-01-06", eok, jointWith("공동담보 건물 "+is))
	building.Property.Address, plot.Property.Address = was, is
	require.NoError(t, property.CheckOneProperty(factsOf(building, plot).Readings))
	assert.Len(t, assessed(t, modest(), building, plot).Rights, 1, "the joint mortgage counts once")
}
