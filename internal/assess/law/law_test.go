package law

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"cloud.google.com/go/civil"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/address"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
)

func day(t *testing.T, text string) civil.Date {
	d, err := civil.ParseDate(text)
	require.NoError(t, err)
	return d
}

// These guard whoever next edits the tables.
func TestTheTablesAreDatedSourcedAndInOrder(t *testing.T) {
	require.True(t, Current.AsOf.IsValid())
	assert.True(t, slices.IsSortedFunc(Current.Protection, func(a, b ProtectionRule) int {
		return a.From.Compare(b.From)
	}))
	for _, rule := range Current.Protection {
		assert.NotEmpty(t, rule.Source)
	}
	var previous SmallDepositRow
	for _, row := range Current.SmallDeposit {
		assert.True(t, row.From.After(previous.From), row.From)
		assert.NotEmpty(t, row.Source)
		var lower Cell
		for _, tier := range []Tier{Elsewhere, Metropolitan, Overcrowded, Seoul} {
			cell, ok := row.Tiers[tier]
			if !ok && tier == Overcrowded {
				continue
			}
			assert.True(t, 0 < cell.Protected && cell.Protected <= cell.Ceiling, "%s %s", row.From, tier)
			for _, least := range []Cell{lower, previous.Tiers[tier]} {
				assert.True(t, cell.Ceiling >= least.Ceiling &&
					cell.Protected >= least.Protected, "%s %s", row.From, tier)
			}
			lower = cell
		}
		previous = row
	}
	for _, area := range Current.Regions.Overcrowded {
		assert.Contains(t, []membership{inside, outside, uncertain}, area.Is)
	}
	for housing, rates := range Current.Auction.Rates {
		for _, region := range []string{Nationwide, "서울", "경기", "인천"} {
			assert.True(t, 0 < rates[region] && rates[region] <= 1, "%s %s", housing, region)
		}
	}
}

func TestTheTableAgreesWithAnIndependentCopy(t *testing.T) {
	file, err := os.Open(filepath.Join(needs.Shared(t, "law"), "small-deposit.csv"))
	require.NoError(t, err)
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	require.NoError(t, err)
	require.Greater(t, len(rows), 1)
	examples := map[string]string{"seoul": "서울특별시 마포구", "A": "경기도 수원시", "B": "부산광역시 남구", "other": "강원도 춘천시"}
	for _, row := range rows[1:] {
		from, until, tier, cities := row[0], cmp.Or(row[1], row[0]), row[2], row[4]
		addresses := []string{examples[tier]}
		for city := range strings.FieldsFuncSeq(cities, func(r rune) bool { return r == '|' }) {
			addresses = append(addresses, strings.Replace("경기도 "+city, "경기도 세종", "세종", 1))
		}
		for _, text := range addresses {
			for _, on := range []string{from, until} {
				limit := Current.SmallDepositLimit(address.Parse(text+" 가상동 1").Place, day(t, on))
				assert.Equal(t, row[5]+"/"+row[6], fmt.Sprintf("%d/%d", limit.Ceiling, limit.Protected),
					"%s on %s", text, on)
			}
		}
	}
}

func TestARowHoldsFromItsFirstDay(t *testing.T) {
	for on, want := range map[string][2]int64{
		"1984-06-13": {0, 0},
		"1984-06-14": {3_000_000, 3_000_000},
		"2018-09-17": {100_000_000, 34_000_000},
		"2018-09-18": {110_000_000, 37_000_000},
		"2023-02-20": {150_000_000, 50_000_000},
		"2023-02-21": {165_000_000, 55_000_000},
	} {
		limit := Current.SmallDepositLimit(address.Parse("서울특별시 마포구 가상동 1").Place, day(t, on))
		assert.Equal(t, want, [2]int64{limit.Ceiling, limit.Protected}, on)
	}
}

func TestTierFollowsTheAddressAndTheDay(t *testing.T) {
	const now = "2026-09-14"
	for _, c := range []struct {
		text, on string
		want     Tier
		unsure   bool
	}{
		{"서울 특별시마포구 가상동 1", now, Seoul, false},
		{"경기도 성남시 분당구 가상동 1", now, Overcrowded, false},
		{"경기도 성남시 분당구 가상동 1", "2000-01-05", Elsewhere, false},
		{"경기도 군포시 가상동 1", now, Overcrowded, false},
		{"경기도 구리시 가상동 1", now, Overcrowded, false},
		{"경기도 용인시 수지구 가상동 1", "2009-01-05", Elsewhere, false},
		{"경기도 용인시 수지구 가상동 1", "2011-01-05", Metropolitan, false},
		{"경기도 용인시 수지구 가상동 1", "2019-01-05", Overcrowded, false},
		{"경기도 김포시 가상동 1", "2020-01-05", Metropolitan, false},
		{"경기도 김포시 가상동 1", now, Overcrowded, false},
		{"경기도 광주시 가상동 1", "2009-01-05", Elsewhere, false},
		{"경기도 광주시 가상동 1", now, Metropolitan, false},
		{"경기도 양평군 가상면 가상리 1", now, Elsewhere, false},
		{"경기도 시흥시 가상동 1", now, Elsewhere, true},
		{"경기도 남양주시 호평동 1", now, Overcrowded, false},
		{"경기도 남양주시 다산동 1", now, Elsewhere, true},
		{"경기도 남양주시 화도읍 가상리 1", now, Elsewhere, false},
		{"세종특별자치시 가상동 1", "2015-01-05", Elsewhere, false},
		{"세종특별자치시 가상동 1", "2017-01-05", Metropolitan, false},
		{"세종특별자치시 가상동 1", now, Overcrowded, false},
		{"인천광역시 부평구 가상동 1", now, Overcrowded, false},
		{"인천광역시 부평구 가상동 1", "1999-01-05", Metropolitan, false},
		{"인천광역시 연수구 송도동 1", now, Metropolitan, true},
		{"인천광역시 서구 마전동 1", now, Metropolitan, false},
		{"인천광역시 서구 마전동 1", "2005-01-05", Elsewhere, false},
		{"인천광역시 검단구 당하동 1", now, Metropolitan, false},
		{"인천광역시 제물포구 금곡동 1", now, Overcrowded, false},
		{"인천광역시 중구 신흥동1가 1", now, Overcrowded, false},
		{"인천광역시 강화군 강화읍 가상리 1", now, Elsewhere, false},
		{"광주광역시 북구 가상동 1", "2005-01-05", Metropolitan, false},
		{"부산광역시 해운대구 가상동 1", now, Metropolitan, false},
		{"부산광역시 기장군 기장읍 가상리 1", now, Elsewhere, false},
		{"대구광역시 군위군 군위읍 가상리 1", now, Elsewhere, false},
		{"울산광역시 남구 가상동 1", "1996-01-05", Elsewhere, false},
		{"전남광주통합특별시 북구 가상동 1", "2024-01-05", Metropolitan, false},
		{"전남광주통합특별시 북구 가상동 1", now, Elsewhere, true},
		{"전남광주통합특별시 순천시 가상동 1", now, Elsewhere, false},
		{"강원특별자치도 춘천시 가상동 1", now, Elsewhere, false},
		{"전북특별자치도 군산시 가상동 1", now, Elsewhere, false},
		{"어딘가 서울빌라 1", now, Elsewhere, true},
	} {
		limit := Current.SmallDepositLimit(address.Parse(c.text).Place, day(t, c.on))
		assert.Equal(t, c.want, limit.Tier, "%s on %s", c.text, c.on)
		assert.Equal(t, c.unsure, limit.Unsure, "%s on %s", c.text, c.on)
	}
}

func TestATypeWithNoRegionalRateTakesTheNationwideOne(t *testing.T) {
	book := Book{
		Auction: Auction{
			Rates: map[string]map[string]float64{"apartment": {Nationwide: 0.8, "부산": 0.9}, "villa": {Nationwide: 0.6}},
		},
	}
	for _, housing := range []string{"villa", "other"} {
		rate, region := book.AuctionRate(housing, address.Place{Province: "부산"})
		assert.Equal(t, 0.6, rate)
		assert.Equal(t, Nationwide, region)
	}
}

func TestAuctionRateFollowsTypeAndRegion(t *testing.T) {
	for _, c := range []struct {
		housing, province, region string
		want                      float64
	}{
		{"apartment", "서울", "서울", 0.963},
		{"villa", "경기", "경기", 0.602},
		{"officetel", "부산", Nationwide, 0.642},
		{"other", "인천", "인천", 0.493},
		{"other", "", Nationwide, 0.596},
	} {
		rate, region := Current.AuctionRate(c.housing, address.Place{Province: c.province})
		assert.Equal(t, c.want, rate)
		assert.Equal(t, c.region, region)
	}
}
