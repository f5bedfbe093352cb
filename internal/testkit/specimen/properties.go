package specimen

import (
	"time"

	"github.com/deedcheck/deedcheck/internal/locale"
)

// ViewedAt is when every ready-made registry was viewed.
var ViewedAt = time.Date(2026, time.September, 14, 10, 30, 0, 0, locale.Seoul)

// Apartment is an 84.97㎡ flat in Seoul, with no entries yet.
func Apartment() Registry {
	return Registry{
		Kind: Unit, UniqueNumber: "0000-2012-000101", ViewedAt: ViewedAt,
		Address: "서울특별시 마포구 가상동 100 보기아파트 제101동 제5층 제502호",
		Title: Title{
			Building: []Row{{
				"1", "2012년4월9일", "서울특별시 마포구 가상동 100\n보기아파트 제101동\n[도로명주소]\n서울특별시 마포구 가상로 10",
				"철근콘크리트구조\n(철근)콘크리트지붕 6층\n공동주택(아파트)\n1층 402.5㎡\n2층 431.18㎡\n3층 431.18㎡\n4층 431.18㎡\n5층 431.18㎡\n" +
					"6층 431.18㎡",
			}},
			Site:      []Row{{"1", "1. 서울특별시 마포구 가상동 100", "대", "9120.4㎡", "2012년4월9일 등기"}},
			Unit:      []Row{{"1", "2012년4월9일", "제5층 제502호", "철근콘크리트구조\n84.97㎡"}},
			LandRight: []Row{{"1", "1 소유권대지권", "9120.4분의 41.25", "2012년3월20일 대지권\n2012년4월9일 등기"}},
		},
	}
}

// Villa is a 42.6㎡ home in a 다세대주택 in Seoul, with no entries yet.
func Villa() Registry {
	const floors = "철근콘크리트구조\n평지붕 4층 다세대주택\n1층 14.4㎡\n2층 118.2㎡\n3층 118.2㎡\n4층 97.06㎡"
	const lot = "서울특별시 강서구 가상동 27-4\n보기빌라"
	return Registry{
		Kind: Unit, UniqueNumber: "0000-2011-000202", ViewedAt: ViewedAt,
		Address: "서울특별시 강서구 가상동 27-4 보기빌라 제3층 제301호",
		Title: Title{
			Building: []Row{
				Row{"1", "2011년6월2일", lot, floors}.Struck(),
				{"2", "", lot + "\n[도로명주소]\n서울특별시 강서구 가상로3길 8", floors, "도로명주소\n2012년7월16일 등기"},
			},
			Site:      []Row{{"1", "1. 서울특별시 강서구 가상동 27-4", "대", "199.3㎡", "2011년6월2일 등기"}},
			Unit:      []Row{{"1", "2011년6월2일", "제3층 제301호", "철근콘크리트구조\n42.6㎡"}},
			LandRight: []Row{{"1", "1 소유권대지권", "199.3분의 24.1", "2011년5월23일 대지권\n2011년6월2일 등기"}},
		},
	}
}

const houseAddress = "서울특별시 관악구 가상동 55-12"

// House is a 다가구주택 of 330㎡ on Lot, with no entries yet.
func House() Registry {
	return Registry{
		Kind: Building, UniqueNumber: "0000-2010-000303", Address: houseAddress, ViewedAt: ViewedAt,
		Title: Title{Building: []Row{{
			"1", "2010년8월17일", houseAddress + "\n[도로명주소]\n서울특별시 관악구 가상로7길 21",
			"철근콘크리트구조\n평지붕 3층\n다가구주택(9가구)\n1층 110㎡\n2층 110㎡\n3층 110㎡",
		}}},
	}
}

// Lot is the 198.4㎡ of land under House, with no entries yet.
func Lot() Registry {
	return Registry{
		Kind: Land, UniqueNumber: "0000-1996-000404", Address: houseAddress, ViewedAt: ViewedAt,
		Title: Title{Land: []Row{{"1", "1996년3월4일", houseAddress, "대", "198.4㎡"}}},
	}
}

// The made-up bodies of the ready-made registries.
const (
	builder = "주식회사보기건설"
	bank    = "주식회사가상은행"
	lender  = "보기캐피탈주식회사"
)

func boughtApartment() *History {
	h := NewHistory(Apartment())
	h.On("2012-04-09").Preserve(builder)
	h.On("2016-05-20").Sell(620_000_000, "김가상")
	return h
}

// CleanApartment has been 김가상's since 2016. Its only mortgage is cancelled.
func CleanApartment() Registry {
	h := boughtApartment()
	loan := h.Mortgage(bank, 240_000_000)
	h.On("2022-11-03").Cancel(loan)
	return h.Registry()
}

// MortgagedApartment is 김가상's, with a live mortgage of 240,000,000 won from 2016-05-20 (을구 1).
func MortgagedApartment() Registry {
	h := boughtApartment()
	h.Mortgage(bank, 240_000_000)
	return h.Registry()
}

// JeonseApartment has a mortgage of 3억 6,000만 (을구 1), and behind it a 전세권 of 2억 9,000만 (을구 2).
func JeonseApartment() Registry {
	h := boughtApartment()
	h.Mortgage(bank, 360_000_000)
	h.On("2024-03-04").Jeonse("이예시", 290_000_000)
	return h.Registry()
}

// SeizedApartment is MortgagedApartment with a live tax seizure (갑구 3) and an auction (갑구 4).
func SeizedApartment() Registry {
	h := boughtApartment()
	h.Mortgage(bank, 240_000_000)
	h.On("2025-10-13").Seize()
	h.On("2026-03-09").Auction(lender)
	return h.Registry()
}

// RiskyVilla was bought by 박보기 ten weeks before it was viewed. It has cancelled entries, a live
// mortgage of 156,000,000 won (을구 3) and a live 가압류 of 38,000,000 won (갑구 6).
func RiskyVilla() Registry {
	h := NewHistory(Villa())
	h.On("2011-06-02").Preserve(builder)
	h.On("2018-03-12").Sell(190_000_000, "이예시")
	loan := h.Mortgage(bank, 108_000_000)
	arrears := h.On("2023-08-21").Seize()
	h.On("2024-01-15").Cancel(arrears)
	h.On("2026-07-06").Cancel(loan)
	h.Sell(260_000_000, "박보기")
	h.Mortgage(lender, 156_000_000)
	h.On("2026-08-24").SeizeProvisionally("주식회사가상카드", 38_000_000)
	return h.Registry()
}

// MultiHousehold returns a 다가구주택 and its land, both 최견본's, bought for 1,500,000,000 won on one
// 매매목록. One mortgage of 480,000,000 won lies on both.
func MultiHousehold() (building, land Registry) {
	sale := Sale{Number: "2019-512", Price: Won(1_500_000_000), Rows: []Row{
		{"1", "[토지] " + houseAddress, "2", "2019년2월18일\n매매"},
		{"2", "[건물] " + houseAddress, "2", "2019년2월18일\n매매"},
	}}
	tell := func(base Registry, firstTitle string, other Kind) Registry {
		base.Sales = []Sale{sale}
		h := NewHistory(base)
		h.On(firstTitle).Preserve("정모형")
		h.On("2019-02-18").Sell(0, "최견본")
		h.Mortgage(bank, 480_000_000, string(other)+" "+houseAddress)
		r := h.Registry()
		r.Ownership[1].Details += "\n매매목록  제" + sale.Number + "호"
		return r
	}
	return tell(House(), "2010-08-17", Land), tell(Lot(), "1996-03-04", Building)
}
