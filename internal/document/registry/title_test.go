package registry_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

func TestUnitIsMeasuredByItsOwnArea(t *testing.T) {
	printed := specimen.RiskyVilla()
	printed.Title.Unit = []specimen.Row{{"1", "2011년6월2일", "제지하1층 제비01호", "철근콘크리트구조\n29.59㎡"}}
	title := readPrinted(t, printed).Title
	assert.Equal(t, 29.59, title.FloorArea)
	assert.Equal(t, -1, title.Floor)
	assert.Equal(t, "서울특별시 강서구 가상로3길 8", title.RoadAddress)
	assert.Equal(t, &registry.LandRight{Kind: "소유권대지권", Ratio: "199.3분의 24.1"}, title.LandRight)
	assert.Contains(t, title.BuildingUse, "다세대주택")
	assert.Equal(t, "2", title.Building.Rank, "the struck row is not cited")
}

func TestLandRightAndSeparateEntries(t *testing.T) {
	printed := specimen.CleanApartment()
	printed.Title.LandRight = []specimen.Row{
		printed.Title.LandRight[0].Struck(), specimen.Row{"2", "", "", "별도등기 있음\n1토지(을구 1번 근저당권설정등기)"}.Struck(),
		{"3", "", "", "2번 별도등기 말소"}, {"4", "", "", "별도등기 있음\n1토지(갑구 2번 가압류등기)"},
	}
	title := readPrinted(t, printed).Title
	assert.Nil(t, title.LandRight)
	require.Len(t, title.SeparateLandEntries, 1)
	assert.Equal(t, "별도등기 있음 1토지(갑구 2번 가압류등기)", title.SeparateLandEntries[0].Quote)
}

func TestBuildingAndLandShareOneSale(t *testing.T) {
	house, lot := specimen.MultiHousehold()
	building, land := readPrinted(t, house), readPrinted(t, lot)
	assert.Equal(t, registry.Building, building.Property.Kind)
	assert.Equal(t, 330.0, building.Title.FloorArea)
	assert.Equal(t, registry.Land, land.Property.Kind)
	assert.Equal(t, 198.4, land.Title.FloorArea)
	assert.Equal(t, "대", land.Title.BuildingUse)
	for _, reading := range []registry.Reading{building, land} {
		require.Empty(t, reading.Doubts)
		assert.EqualValues(t, 1_500_000_000, *reading.Entries[1].Price)
		assert.Equal(t, "2019-512", reading.Sales[0].Number)
		assert.Len(t, reading.Sales[0].Properties, 2)
	}
}

func TestCollateralListKeepsWhatIsStillOnIt(t *testing.T) {
	printed := specimen.MortgagedApartment()
	list := specimen.CollateralList{Number: "2016-40", Rows: []specimen.Row{
		{"1", "~~[건물] 가상동 1 제101호~~", "가상등기소", "1", "2016년5월20일\n설정계약으로 인하여", "2019년1월2일\n일부포기"},
	}}
	// Enough rows to run over several pages.
	for range 40 {
		list.Rows = append(list.Rows, specimen.Row{"2", "[건물] 가상동 1 제102호", "가상등기소", "1", "2016년5월20일\n설정계약으로 인하여"})
	}
	printed.CollateralLists = []specimen.CollateralList{list}
	reading := readPrinted(t, printed)
	require.Empty(t, reading.Doubts)
	assert.Equal(t, "2016-40", reading.CollateralLists[0].Number)
	require.Len(t, reading.CollateralLists[0].Properties, 40)
	for _, property := range reading.CollateralLists[0].Properties {
		assert.Equal(t, "[건물] 가상동 1 제102호", property)
	}
}
