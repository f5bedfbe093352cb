package assess_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document/registry"
	"github.com/deedcheck/deedcheck/internal/terms"
)

const silent Level = ""

type checkCase struct {
	id, when string
	want     Level
	given    terms.Options
	deeds    []*deed
}

func on(deeds ...*deed) []*deed { return deeds }

func usedAs(building string) *deed {
	return apartment().with(func(d *deed) { d.Title.BuildingUse = building })
}

// unsold is an apartment whose registry states no price.
func unsold() *deed { return apartment().with(func(d *deed) { d.last().Price = nil }) }

func sized(d *deed, area float64) *deed { return d.with(func(d *deed) { d.Title.FloorArea = area }) }

func monthly(t *terms.Options) { t.LeaseType = terms.MonthlyRent }

func rightCases() []checkCase {
	var cases []checkCase
	for _, c := range []struct {
		id    string
		kind  registry.RightKind
		level Level
	}{
		{"trust", registry.Trust, Stop},
		{"auction_started", registry.Auction, Stop},
		{"public_sale", registry.PublicSale, Stop},
		{"seizure", registry.Seizure, Stop},
		{"provisional_seizure", registry.ProvisionalSeizure, Stop},
		{"injunction", registry.Injunction, Stop},
		{"provisional_registration", registry.ProvisionalRegistration, Stop},
		{"lease_registration", registry.LeaseRegistration, Stop},
		{"repurchase", registry.Repurchase, Warn},
		{"senior_jeonse_right", registry.JeonseRight, Warn},
		{"land_use_right", registry.SurfaceRight, Warn},
		{"other_right", registry.Easement, Warn},
		{"other_right", registry.OtherRight, Warn},
	} {
		cases = append(cases,
			checkCase{c.id, "live", c.level, modest(), on(apartment().right(c.kind, "2024-01-05", eok))},
			checkCase{c.id, "on the land", c.level, modest(), on(house(), land().right(c.kind, "2024-01-05", eok))},
			checkCase{
				c.id, "cancelled", silent, modest(),
				on(apartment().right(c.kind, "2024-01-05", eok).cancel("2024-06-01")),
			})
	}
	for _, c := range []struct {
		id, purpose string
		level       Level
	}{
		{"insolvency", "파산선고", Stop},
		{"insolvency", "회생절차개시", Stop},
		{"title_notice", "2번소유권말소예고등기", Stop},
		{"disposal_ban", "금지사항등기", Warn},
		{"registered_rental", "민간임대주택등기", Info},
		{"other_right", "약정", Warn},
	} {
		cases = append(cases,
			checkCase{c.id, c.purpose, c.level, modest(), on(apartment().notice(c.purpose))},
			checkCase{
				c.id, c.purpose + " struck", silent, modest(),
				on(apartment().notice(c.purpose).with(func(d *deed) { d.last().Cancelled = true })),
			})
	}
	return cases
}

func copyCases() []checkCase {
	mixed := "철근콘크리트구조 5층 다세대주택 및 제2종근린생활시설 1층 90.1㎡ 주차장 2층 97.06㎡ 제2종근린생활시설 3층 97.06㎡ 다세대주택"
	return []checkCase{
		{"closed_record", "폐쇄", Stop, modest(), on(apartment().with(func(d *deed) { d.Copy.Closed = true }))},
		{"pending_filing", "처리중", Stop, modest(), on(apartment().with(func(d *deed) { d.Copy.PendingFiling = true }))},
		{"history_hidden", "현재 유효사항", Warn, modest(),
			on(apartment().with(func(d *deed) { d.Copy.CurrentOnly = true }))},
		{"incomplete_deed", "a doubt", Stop, modest(), on(apartment().doubted())},
		{"incomplete_deed", "a doubt about the land", Stop, modest(), on(house(), land().doubted())},
		{"incomplete_deed", "no owner", Stop, modest(), on(apartment().ownedBy())},
		{"stale_deed", "yesterday", Info, modest(), on(apartment().viewed(1))},
		{"stale_deed", "7 days", Info, modest(), on(apartment().viewed(7))},
		{"stale_deed", "8 days", Warn, modest(), on(apartment().viewed(8))},
		{"stale_deed", "only the land is old", Warn, modest(), on(house(), land().viewed(30))},
		{"stale_deed", "after the day of assessment", Info, modest(), on(apartment().viewed(-3))},
		{"stale_deed", "today in Seoul but yesterday in UTC", silent, modest(),
			on(apartment().with(func(d *deed) { d.ViewedAt = d.ViewedAt.Add(-1).UTC() }))},
		{"land_only", "land alone", Warn, modest(), on(land())},
		{"land_only", "land and building", silent, modest(), on(land(), house())},
		{"no_land_right", "a unit without", Warn, modest(),
			on(apartment().with(func(d *deed) { d.Title.LandRight = nil }))},
		{"no_land_right", "a lease of the land", Warn, modest(),
			on(apartment().with(func(d *deed) { d.Title.LandRight.Kind = "임차권대지권" }))},
		{"guarantee_ineligible", "a surface right over the land", Warn, modest(),
			on(apartment().with(func(d *deed) { d.Title.LandRight.Kind = "지상권대지권" }))},
		{"no_land_right", "a house", silent, modest(), on(house())},
		{"land_separate_entry", "별도등기", Warn, modest(), on(apartment().with(func(d *deed) {
			d.Title.SeparateLandEntries = []registry.Citation{
				{Section: registry.TitleSection, Rank: "2", Page: 1, Quote: "별도등기 있음"},
			}
		}))},
		{"multi_tenant_building", "a house", Warn, modest(), on(house())},
		{"multi_tenant_building", "deposits given", Warn, modest(seniors(0)), on(house(), land())},
		{"non_residential", "the unit's own use", Warn, modest(),
			on(apartment().with(func(d *deed) { d.Title.UnitUse = "철근콘크리트구조 29.5㎡ 제2종 근린생활시설" }))},
		{"non_residential", "the unit's floor", Warn, modest(),
			on(usedAs(mixed).with(func(d *deed) { d.Title.Floor = 2 }))},
		{"non_residential", "another floor", silent, modest(), on(usedAs(mixed))},
		{"non_residential", "the top floor, whose number also gives the height", silent, modest(),
			on(usedAs("3층 근린생활시설 및 공동주택 1층 80㎡ 근린생활시설 3층 80㎡ 공동주택"))},
		{"non_residential", "mixed use, and floors with no use", Warn, modest(),
			on(usedAs("4층 다세대주택 및 제2종근린생활시설 1층 80㎡ 2층 80㎡ 3층 80㎡ 4층 80㎡"))},
		{"non_residential", "part lodging, and floors with no use", Warn, modest(),
			on(usedAs("12층 업무시설(오피스텔) 및 생활숙박시설 2층~12층 각 300㎡"))},
		{"non_residential", "high above the shops of a block of flats", silent, modest(),
			on(usedAs("20층 아파트 및 판매시설 2층~20층 각 300㎡").with(func(d *deed) { d.Title.Floor = 12 }))},
		{"non_residential", "a floor with a use that is not known", Warn, modest(),
			on(usedAs("4층 다세대주택 2층 80㎡ 3층 80㎡ 체력단련장"))},
		{"non_residential", "a floor that names only its stairs", silent, modest(),
			on(usedAs("15층 아파트 3층 400㎡ (계단실 포함)"))},
		{"no_land_right", "a unit whose 표제부 may be on a missing page", silent, modest(),
			on(apartment().with(func(d *deed) { d.Title.LandRight = nil }).doubted())},
		{"non_residential", "an outbuilding after the top floor", silent, modest(),
			on(usedAs("3층 연립주택 3층 80㎡ 부속건물 창고 5㎡"))},
		{"non_residential", "a floor of both homes and shops", Warn, modest(),
			on(usedAs("4층 다세대주택 3층 40㎡ 근린생활시설 3층 50㎡ 다세대주택"))},
		{"non_residential", "a floor in a list", Warn, modest(),
			on(usedAs("5층 다세대주택 2층, 3층, 4층 각 90㎡ 근린생활시설 5층 90㎡ 다세대주택"))},
		{"non_residential", "a floor in a short list", Warn, modest(),
			on(usedAs("5층 다세대주택 2,3,4층 각 90㎡ 근린생활시설 5층 90㎡ 다세대주택"))},
		{"non_residential", "a floor in a range", Warn, modest(),
			on(usedAs("5층 다세대주택 2~4층 각 90㎡ 근린생활시설 5층 90㎡ 다세대주택"))},
		{"non_residential", "a floor in a range in words", Warn, modest(),
			on(usedAs("5층 다세대주택 2층 내지 4층 각 90㎡ 근린생활시설"))},
		{"non_residential", "a floor above the range", silent, modest(),
			on(usedAs("5층 다세대주택 1~2층 각 90㎡ 근린생활시설 3~5층 각 90㎡"))},
		{"non_residential", "an office", Warn, modest(), on(usedAs("9층 업무시설(오피스텔) 3층 90㎡ 업무시설(사무소)"))},
		{"non_residential", "the estate office on the same floor", silent, modest(),
			on(usedAs("15층 아파트 3층 400㎡ (관리사무소 포함)"))},
		{"non_residential", "an 아파트형공장", Warn, modest(), on(usedAs("9층 아파트형공장"))},
		{"non_residential", "some other use", Warn, modest(), on(usedAs("5층 노유자시설"))},
		{"non_residential", "no use, but named 아파트", silent, modest(), on(usedAs("철근콘크리트조 5층"))},
		{"non_residential", "the whole building", Warn, modest(), on(usedAs("5층 제2종근린생활시설"))},
		{"non_residential", "part of a house", Warn, modest(),
			on(house().with(func(d *deed) { d.Title.BuildingUse = "3층 다가구주택 및 근린생활시설" }))},
	}
}

func ownerCases() []checkCase {
	born := func(number string) *deed {
		return apartment().sold("2021-01-04", "성춘향", 0).with(func(d *deed) { d.last().Parties[0].Number = number })
	}
	couple := apartment().ownedBy(landlord, "1/2", "성춘향", "1/2")
	byOCR := func(d *deed) { d.OCR = true }
	return []checkCase{
		{"owner_mismatch", "a stranger", Stop, modest(signedBy("임꺽정")), on(apartment())},
		{"owner_mismatch", "the former owner", Stop, modest(signedBy(landlord)),
			on(apartment().sold("2020-01-02", "임꺽정", 0))},
		{"owner_mismatch", "the owner", silent, modest(signedBy(landlord)), on(apartment())},
		{"owner_mismatch", "another's land", Stop, modest(), on(house(), land().ownedBy("임꺽정", "1/1"))},
		{"owner_mismatch", "a stranger on another's land", Stop, modest(signedBy("성춘향")),
			on(house(), land().ownedBy("임꺽정", "1/1"))},
		{"owner_mismatch", "shared land", Warn, modest(), on(house(), land().ownedBy(landlord, "1/2", "임꺽정", "1/2"))},
		{"owner_mismatch", "own land", silent, modest(), on(house(), land())},
		{"owner_mismatch", "the builder's name on land under 대지권", silent, modest(),
			on(apartment(), land().ownedBy("임꺽정", "1/1"))},
		{"owner_mismatch", "one syllable off in a text layer", Stop, modest(signedBy("홍길둥")), on(apartment())},
		{"owner_mismatch", "one syllable off by OCR", silent, modest(signedBy("홍길둥")), on(apartment().with(byOCR))},
		{"owner_mismatch", "a stranger by OCR", Stop, modest(signedBy("임꺽정")), on(apartment().with(byOCR))},
		{"owner_mismatch", "the land's owner misread", silent, modest(),
			on(house(), land().ownedBy("홍길둥", "1/1").with(byOCR))},
		{"owner_name_unclear", "one syllable off", Warn, modest(signedBy("홍길둥")), on(apartment().with(byOCR))},
		{"owner_name_unclear", "a syllable unread", Warn, modest(signedBy("홍길동, 성춘향")),
			on(apartment().ownedBy("홍\ufffd동", "1/2", "성춘항", "1/2").with(byOCR))},
		{"owner_name_unclear", "the land's owner misread", Warn, modest(),
			on(house(), land().ownedBy("홍길둥", "1/1").with(byOCR))},
		{"owner_name_unclear", "the same name", silent, modest(signedBy(landlord)), on(apartment().with(byOCR))},
		{"owner_name_unclear", "a text layer", silent, modest(signedBy("홍길둥")), on(apartment())},
		{"co_owned", "공유", Warn, modest(), on(apartment().ownedBy(landlord, "1/2", "성춘향", "1/2"))},
		{"co_owned", "all sign", Info, modest(signedBy("홍길동, 성춘향")), on(couple)},
		{"co_owned", "one signs", Warn, modest(signedBy(landlord)), on(couple)},
		{"owner_mismatch", "a name that may be on a missing page", silent, modest(signedBy("임꺽정")),
			on(apartment().doubted())},
		{"minor_owner", "aged 11", Warn, modest(), on(born("150301-*******"))},
		{"minor_owner", "19 tomorrow", Warn, modest(), on(born("070915-*******"))},
		{"minor_owner", "19 today", silent, modest(), on(born("070914-*******"))},
		{"minor_owner", "born in 1975", silent, modest(), on(born("750301-*******"))},
		{"minor_owner", "born in 1925, as the purchase shows", silent, modest(), on(born("250301-*******"))},
		{"minor_owner", "born in 1915, as the number shows", silent, modest(), on(born("150301-2******"))},
		{"minor_owner", "a minor when the lease began", Warn, modest(movedIn("2024-01-02")),
			on(born("060301-*******"))},
		{"signed_by_agent", "an agent", Warn, modest(signer(terms.Agent)), on(apartment())},
		{"owner_mismatch", "the agent's own name", silent, modest(signer(terms.Agent), signedBy("임꺽정")),
			on(apartment())},
		{"unregistered_buyer", "not yet the owner", Warn, modest(signer(terms.Buyer), signedBy("임꺽정")),
			on(apartment())},
		{"unregistered_buyer", "registered since", silent, modest(signer(terms.Buyer), signedBy(landlord)),
			on(apartment())},
		{"co_owned", "합유", Warn, modest(signedBy(landlord)),
			on(apartment().ownedBy(landlord, "", "성춘향", "").with(func(d *deed) { d.Owners[0].Joint = true }))},
		{"corporate_owner", "법인", Warn, modest(), on(apartment().with(func(d *deed) { d.Owners[0].Corporate = true }))},
		{"recent_transfer", "a day short of 6 months", Warn, modest(), on(apartment().sold("2026-03-15", "성춘향", 0))},
		{"recent_transfer", "6 months", silent, modest(), on(apartment().sold("2026-03-14", "성춘향", 0))},
		{"frequent_transfers", "2 in 3 years", Warn, modest(),
			on(apartment().sold("2023-09-15", "성춘향", 0).sold("2025-01-02", "임꺽정", 0))},
		{"frequent_transfers", "2 in a day", Warn, modest(),
			on(apartment().sold("2025-01-02", "성춘향", 0).sold("2025-01-02", "임꺽정", 0))},
		{"frequent_transfers", "one is older", silent, modest(),
			on(apartment().sold("2023-09-14", "성춘향", 0).sold("2025-01-02", "임꺽정", 0))},
		{"frequent_transfers", "one is an inheritance", silent, modest(), on(apartment().sold("2024-01-02", "성춘향", 0).
			sold("2025-01-02", "임꺽정", 0).with(func(d *deed) { d.last().Cause = "상속" }))},
		{"insolvency", "a name that spells 회생", silent, modest(), on(apartment().right(registry.ProvisionalSeizure,
			"2024-01-05", eok).with(func(d *deed) { d.last().Purpose = "2번김회생지분가압류" }))},
		{"other_right", "a trust's boilerplate", silent, modest(), on(apartment().notice("주의사항"))},
	}
}

func moneyCases() []checkCase {
	owing := func(amount int64, edits ...func(*registry.Right)) []*deed {
		return on(apartment().mortgage("2020-01-06", amount, edits...))
	}
	bought := func(on string, price int64) *deed { return apartment().sold(on, "성춘향", price) }
	return []checkCase{
		{"mortgage", "whole after a 30% fall", Info, modest(rate(1)), owing(48600 * man)},
		{"mortgage", "a won short after a 30% fall", Warn, modest(rate(1)), owing(48600*man + 1)},
		{"mortgage", "small, but private", Warn, modest(), owing(eok, heldBy("변학도"))},
		{"mortgage", "small, but with no price", Warn, lease(eok, 0), on(villa().mortgage("2020-01-06", man))},
		{"mortgage", "small at any price", Info, lease(eok, 0), owing(man)},
		{"mortgage", "on the land", Warn, modest(), on(house(), land().mortgage("2024-01-05", eok))},
		{"mortgage", "cancelled", silent, modest(), on(apartment().mortgage("2024-01-05", eok).cancel("2024-06-01"))},
		{"mortgage", "behind the tenant", Info, modest(movedIn("2019-01-02")), owing(9 * eok)},
		{"mortgage", "in dollars", Warn, modest(), owing(0)},
		{"joint_collateral", "a list", Warn, modest(), owing(5*eok, jointWith("공동담보목록 제2020-1호"))},
		{"joint_collateral", "harmless in full", Info, modest(), owing(eok, jointWith("공동담보목록 제2020-1호"))},
		{"joint_collateral", "this home alone", silent, modest(), owing(eok)},
		{"share_mortgage", "a share", Warn, modest(), owing(eok, func(r *registry.Right) { r.OnShare = true })},
		{"share_mortgage", "the whole", silent, modest(), owing(eok)},
		{"private_lender", "a person", Warn, modest(), owing(eok, heldBy("변학도"))},
		{"private_lender", "a person whose name spells 은행", Warn, modest(), owing(eok, heldBy("김은행"))},
		{"private_lender", "a money lender", Warn, modest(), owing(eok, heldBy("가나보험대부 주식회사"))},
		{"private_lender", "a bank and a person", Warn, modest(), owing(eok, heldBy(bank+", 변학도"))},
		{"private_lender", "a bank", silent, modest(), owing(eok)},
		{"private_lender", "a mutual", silent, modest(), owing(eok, heldBy("가상 새마을금고"))},
		{"high_debt_ratio", "70%", silent, modest(), owing(5 * eok)},
		{"high_debt_ratio", "a won over 70%", Warn, modest(), owing(5*eok + 1)},
		{"high_debt_ratio", "a 월세 that 최우선변제 covers", Warn, lease(1000*man, 3*eok, monthly), owing(3 * eok)},
		{"high_debt_ratio", "a cheap 전세 that a court may not cover", Stop, lease(1000*man, 3*eok), owing(3 * eok)},
		{"high_debt_ratio", "90%, and insurable", Warn, lease(45000*man, 5*eok), on(apartment())},
		{"high_debt_ratio", "a won over 90%", Stop, lease(45000*man+1, 5*eok), on(apartment())},
		{"high_debt_ratio", "85%, and too much for HUG at the low end", Stop, lease(85*eok/10, 10*eok),
			on(apartment().worth(10*eok, 0.1))},
		{"high_debt_ratio", "85% of a price that nothing backs", Stop, lease(85*eok/100, eok), on(villa())},
		{"payout_shortfall", "first in rank, and insurable", Warn, lease(2*eok, 0, official(16000*man)), on(villa())},
		{"payout_shortfall", "first in rank, but over HUG's line", Stop,
			lease(20161*man, 27000*man, official(16000*man)),
			on(villa())},
		{"payout_shortfall", "first in rank, but too late to insure", Stop,
			lease(2*eok, 0, official(16000*man), since2023, at(terms.Overdue)), on(villa())},
		{"high_debt_ratio", "80%", Warn, modest(), owing(6 * eok)},
		{"high_debt_ratio", "a won over 80%", Stop, modest(), owing(6*eok + 1)},
		{"payout_shortfall", "just repaid", silent, modest(rate(0.5)), owing(29000 * man)},
		{"payout_shortfall", "a won short", Stop, modest(rate(0.5)), owing(29000*man + 1)},
		{"small_deposit_lost", "only today's row fits", Warn, lease(11000*man+1, 3*eok), owing(eok)},
		{"small_deposit_lost", "a right older than the table", Warn, lease(eok, 10*eok),
			on(apartment().mortgage("1983-01-05", 6*eok))},
		{"small_deposit_lost", "not needed", Info, lease(15000*man, 10*eok), owing(eok)},
		{"small_deposit_lost", "the old row fits", silent, lease(11000*man, 10*eok), owing(eok)},
		{"small_deposit_lost", "no row fits", silent, lease(16500*man+1, 10*eok), owing(eok)},
		{"guarantee_ineligible", "senior claims of 60%", silent, lease(eok, 10*eok), owing(6 * eok)},
		{"guarantee_ineligible", "a won over 60%", Warn, lease(eok, 10*eok), owing(6*eok + 1)},
		{"guarantee_ineligible", "a seizure, with no figures", Warn, lease(0, 0),
			on(apartment().right(registry.Seizure, "2024-01-05", 0))},
		{"guarantee_ineligible", "at the cap", silent, lease(7*eok, 20*eok), on(apartment())},
		{"guarantee_ineligible", "only the cap", Info, lease(7*eok+1, 20*eok), on(apartment())},
		{"guarantee_ineligible", "the cap outside the capital area", Info, lease(5*eok+1, 20*eok),
			on(apartment().with(func(d *deed) { d.Property.Address = "부산광역시 남구 가상동 1" }))},
		{"deposit_over_purchase", "equal", Warn, modest(), on(bought("2024-01-02", 2*eok))},
		{"deposit_over_purchase", "under", silent, modest(), on(bought("2024-01-02", 2*eok+1))},
		{"deposit_over_purchase", "3 years old", silent, modest(), on(bought("2023-09-14", 2*eok))},
		{"deposit_over_purchase", "the price of a share", silent, modest(),
			on(bought("2024-01-02", eok).with(func(d *deed) { d.last().Purpose = "소유권일부이전" }))},
		{"price_inflated", "a villa at over 182% of its 공시가격", Warn, lease(2*eok, 364*eok/100+1, official(2*eok)),
			on(villa())},
		{"price_inflated", "a villa at 182%", silent, lease(eok, 364*eok/100, official(2*eok)), on(villa())},
		{"price_inflated", "an apartment at 224%", silent, lease(eok, 448*eok/100, official(2*eok)), on(apartment())},
		{"price_inflated", "an apartment at more", Warn, lease(2*eok, 448*eok/100+1, official(2*eok)), on(apartment())},
		{"price_inflated", "safe at the lower price too", Info, lease(eok, 10*eok, official(2*eok)), on(apartment())},
		{"price_unsupported", "an apartment", Warn, modest(), on(unsold())},
		{"price_unsupported", "insurable only at the typed price", Warn, lease(6*eok, 8*eok, official(4*eok)),
			on(apartment())},
		{"price_unsupported", "a house", Warn, modest(seniors(0)), on(house(), land())},
		{"price_unsupported", "within an old sale, less a fall", silent, lease(49*eok/10, 12*eok),
			on(bought("2018-01-02", 10*eok))},
		{"price_unsupported", "a won more", Warn, lease(49*eok/10+1, 12*eok), on(bought("2018-01-02", 10*eok))},
		{"price_unsupported", "safe at any plausible price", silent, lease(1000*man, 10*eok), on(sized(unsold(), 20))},
		{"price_unsupported", "over 70% of what the 공시가격 backs", Warn, lease(5*eok, 10*eok, official(5*eok)),
			on(apartment())},
		{"guarantee_ineligible", "a villa at 126% of its 공시가격", silent,
			lease(25199*man, 36000*man, official(2*eok)), on(villa().mortgage("2020-01-06", man))},
		{"guarantee_ineligible", "a won more", Warn,
			lease(25199*man+1, 36000*man, official(2*eok)), on(villa().mortgage("2020-01-06", man))},
		{"price_unsupported", "a villa", Warn, modest(), on(villa())},
		{"price_unsupported", "an officetel", Warn, modest(), on(usedAs("20층 업무시설(오피스텔)"))},
		{"price_unsupported", "with its 공시가격", silent, modest(official(7 * eok)), on(villa())},
		{"price_unsupported", "sold within a year", silent, modest(), on(villa().sold("2025-12-01", "성춘향", 10*eok))},
		{"price_unsupported", "whole only above what the 공시가격 backs", Warn,
			lease(2*eok, 29000*man, official(16000*man)), on(villa())},
		{"price_unsupported", "whole at what it backs", silent,
			lease(15000*man, 29000*man, official(16000*man)), on(villa())},
		{"price_unsupported", "whole only above the last sale", Warn,
			lease(2*eok, 3*eok), on(villa().sold("2025-12-01", "성춘향", 24000*man))},
		{"price_unsupported", "sold longer ago", Warn, modest(), on(villa().sold("2025-09-01", "성춘향", 10*eok))},
		{"implausible_terms", "a 전세 of 25,000원", Warn, lease(25000, 10*eok), on(apartment())},
		{"implausible_terms", "a 월세 of 100만원", silent,
			lease(100*man, 10*eok, monthly), on(apartment())},
		{"implausible_terms", "a price a zero short", Warn, lease(6*eok, eok), on(apartment())},
		{"implausible_terms", "a price a zero over", Warn, lease(eok, 100*eok), on(bought("2022-01-03", 9*eok))},
		{"implausible_terms", "living there since no day", Warn, modest(at(terms.Living)), on(apartment())},
		{"price_over_purchase", "over 130%", Warn, lease(eok, 13*eok+1), on(bought("2025-01-02", 10*eok))},
		{"price_over_purchase", "130%", silent, lease(eok, 13*eok), on(bought("2025-01-02", 10*eok))},
		{"price_over_purchase", "2 years old", silent, lease(eok, 14*eok), on(bought("2024-09-14", 10*eok))},
	}
}

func allCheckCases() []checkCase {
	return slices.Concat(rightCases(), copyCases(), ownerCases(), moneyCases(), historyCases(), tenantCases(),
		ledgerCases(), marketCases(), adviserCases(), contractCases())
}

func TestEachCheckFiresOnlyWhenItShould(t *testing.T) {
	fired := map[string]bool{}
	for _, c := range allCheckCases() {
		t.Run(c.id+"/"+c.when, func(t *testing.T) {
			report := assessed(t, c.given, c.deeds...)
			got := finding(report, c.id)
			require.Equal(t, c.want, got.Level)
			if c.want == silent {
				return
			}
			fired[c.id] = true
			assert.NotContains(t, []string{got.Title, got.Why, got.Action}, "")
			assert.Equal(t, c.want == Info, report.SafetyLevel == Safe, findingIDs(report))
			if c.id != IncompleteDeed && c.want != Info {
				require.NotEmpty(t, got.Evidence)
				assert.NotEmpty(t, got.Evidence[0].Quote)
				assert.Positive(t, got.Evidence[0].Page)
			}
		})
	}
	for _, id := range FindingIDs() {
		assert.True(t, fired[id], "no case fires %s", id)
	}
}

func TestNoCheckFiresOnACleanApartment(t *testing.T) {
	report := assessed(t, modest(signedBy(landlord)), apartment())
	assert.Empty(t, report.Findings)
	assert.Equal(t, Safe, report.SafetyLevel)
}

func TestEvidencePointsAtTheRowInItsOwnReading(t *testing.T) {
	plot := land().mortgage("2020-01-06", eok)
	plot.last().Details = "채권최고액 금100,000,000원\n근저당권자 " + bank
	assert.Equal(t, []property.Evidence{{
		Reading: 1, Section: registry.RightsSection, Rank: "1", Page: 2, Box: plot.last().Box,
		Quote: "근저당권 채권최고액 금100,000,000원 근저당권자 " + bank,
	}}, finding(assessed(t, modest(), house(), plot), "mortgage").Evidence)
}
