package address_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"golang.org/x/text/unicode/norm"

	"github.com/deedcheck/deedcheck/internal/address"
)

func TestAnAddressIsARegionALotAndAUnit(t *testing.T) {
	for text, want := range map[string][6]string{
		"서울특별시 강서구 가상동 27-4 보기빌라 제3층 제301호":         {"서울 강서", "", "가상동", "27-4", "", "301"},
		"서울특별시 마포구 가상동 100외 2필지 보기 제101동 제5층 제502호": {"서울 마포", "", "가상동", "100", "101", "502"},
		"서울 종로구 가상1가 산 13-0번지":                      {"서울 종로", "", "가상1가", "산13"},
		"서울시 중구 가상동2가5－1":                           {"서울 중", "", "가상동2가", "5-1"},
		"경기도 성남시 수정구 가상동 0036-0003":                 {"경기 성남", "수정구", "가상동", "36-3"},
		"경기도 수원시장안구 가상동 BL-3-1":                     {"경기 수원", "장안구", "가상동", "BL-3-1"},
		"강원도 양구군 양구읍 가상리(假想) 7 제에이동 제지층 제비01호":      {"강원 양구", "", "양구읍 가상리", "7", "A", "B1"},
		"세종특별자치시  가상동 12":                           {"세종 세종", "", "가상동", "12"},
		norm.NFD.String("경상남도 김해시 가상동 3"):           {"경남 김해", "", "가상동", "3"},
		"서울특별시강서구가상동27-4":                           {"서울 강서", "", "가상동", "27-4"},
		"경기도 가상시 압구정동 1":                            {"경기 가상", "", "압구정동", "1"},
		"서울특별시 강서구 가상로3길 8":                         {},
		"강서구 가상동 27-4":                              {},
		"경기도 가상동 27-4":                              {},
	} {
		a := address.Parse(text)
		assert.Equal(t, want, [6]string{a.City, a.Ward, a.Town, string(a.Lot), a.Unit.Building, a.Unit.Number}, text)
	}
}

func TestARegionOutlastsItsRenaming(t *testing.T) {
	same := func(a, b string) bool {
		return address.Parse(a + " 가상동").Is(address.Parse(b + " 가상동").Region)
	}
	for before, after := range map[string]string{
		"강원도 춘천시": "강원특별자치도 춘천시", "전라북도 전주시 완산구": "전북특별자치도 전주시 완산구",
		"경기도 화성시": "경기도 화성시 동탄구", "경기도 부천시 소사구": "경기도 부천시", "경기도 여주군": "경기도 여주시",
		"인천광역시 서구": "인천광역시 검단구", "인천직할시 중구": "인천광역시 영종구", "경상북도 군위군": "대구광역시 군위군",
		"광주광역시 동구": "전남광주통합특별시 동구", "전라남도 여수시": "전남광주통합특별시 여수시",
	} {
		assert.True(t, same(before, after), before)
	}
	for one, other := range map[string]string{
		"서울특별시 은평구": "서울특별시 강남구", "서울특별시 강서구": "부산광역시 강서구",
		"경상남도 창원시 진해구": "경상남도 창원시 성산구", "경기도 광주시": "광주광역시 동구",
	} {
		assert.False(t, same(one, other), one)
	}
}

func TestAUnitIsOneHoweverItIsSpelt(t *testing.T) {
	for printed, others := range map[string][]string{
		"제101동 제3층 제301호": {"301", "301호", "3층301호", "101동 301호", "0301", "101-301"},
		"제지하1층 제비01호":     {"B01", "비01호", "b-01", "지하1호", "지층 01호"},
	} {
		for _, other := range others {
			assert.True(t, address.UnitOf(printed).Is(address.UnitOf(other)), other)
		}
	}
	for _, other := range []string{"201", "1301", "102동 301호", "B301", "301-1", "102-301", ""} {
		assert.False(t, address.UnitOf("제101동 제3층 제301호").Is(address.UnitOf(other)), other)
	}
	assert.Empty(t, address.BuildingOf("가상동 보기빌라"), "a town is no building")
}

func TestAnAddressListsItsLots(t *testing.T) {
	for text, want := range map[string]string{
		"서울특별시 마포구 가상동 12-3, 12-4, 산 5 보기빌라 제2층": "[12-3 12-4 산5] 0",
		"서울특별시 마포구 가상동 100외 2필지 보기 제101동":        "[100] 2",
		"서울특별시 종로구 가상1가 7":                       "[7] 0",
		"경기도 가상시 가상2동 7":                         "[7] 0",
		"서울특벌시 마포구 가상동 12-3":                     "[12-3] 0",
		"서울특별시 마포구 가상동":                          "[] 0",
	} {
		a := address.Parse(text)
		assert.Equal(t, want, fmt.Sprint(a.Lots, a.More), text)
	}
}

func TestLotsAreInOneTownUnderAnyOfItsNames(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"강원도 춘천시 가상동 12-3", "강원특별자치도 춘천시 가상동 12-4"}:      true,
		{"전라북도 군산시 가상동 1", "전북특별자치도군산시가상동1의담보물에추가"}:       true,
		{"서울특벌시 마포구 가상동 1", "서울특벌시마포구 가상동 1"}:             true,
		{"경기도 수원시 가상동 BL-3-1", "경기도 수원시 가상동 BL-3-1 보기빌라"}: true,
		{"경기도 수원시 가상동 BL-3-1", "경기도 수원시 가상동 A-3-1"}:       false,
		{"강원도 춘천시 가상동 1", "강원특별자치도 원주시 가상동 1"}:            false,
		{"경기도 가상시 가상1동 7", "경기도 가상시 가상2동 7"}:              false,
		{"어딘가 가상동 1", "다른 곳 가상동 1"}:                       false,
		{"", ""}: false,
	} {
		assert.Equal(t, want, address.Parse(pair[0]).InTownOf(address.Parse(pair[1])), pair)
	}
}
