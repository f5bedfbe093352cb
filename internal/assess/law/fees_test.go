package law_test

import (
	"testing"

	"cloud.google.com/go/civil"
	"github.com/stretchr/testify/assert"

	"github.com/deedcheck/deedcheck/internal/address"
	"github.com/deedcheck/deedcheck/internal/assess/law"
)

func TestTheConversionCapFollowsTheBaseRate(t *testing.T) {
	for text, want := range map[string]law.Rate{
		"2020-09-28": 0, "2020-09-29": 250, "2023-01-13": 550, "2026-11-25": 500, "2026-11-26": 525,
	} {
		day, _ := civil.ParseDate(text)
		assert.Equal(t, want, law.Current.Conversion.On(day), text)
	}
}

func TestTheRaiseCapWhenBothSumsChange(t *testing.T) {
	const rate law.Rate = 525
	now := law.Sums{Deposit: 100_000_000, Rent: 500_000}
	assert.EqualValues(t, 214_285_714, rate.AsDeposit(now))
	for asked, want := range map[law.Sums]bool{
		{Deposit: 80_000_000, Rent: 634_375}: true, {Deposit: 80_000_000, Rent: 634_376}: false,
		{Deposit: 225_000_000}: true, {Deposit: 225_000_001}: false,
	} {
		_, within := law.Current.RaiseCap.MostAfterRaise(now, asked, rate)
		assert.Equal(t, want, within, asked)
	}
	most, _ := law.Current.RaiseCap.MostAfterRaise(now, law.Sums{Deposit: 80_000_000}, rate)
	assert.Equal(t, law.Sums{Deposit: 225_000_000, Rent: 634_375}, most)
	most, _ = law.Current.RaiseCap.MostAfterRaise(law.Sums{Deposit: 300_000_000}, law.Sums{}, rate)
	assert.EqualValues(t, 315_000_000, most.Deposit)
}

func TestTheBrokersCeiling(t *testing.T) {
	fees := law.Current.Brokerage
	for sums, want := range map[law.Sums]int64{
		{Deposit: 5_000_000, Rent: 400_000}: 165_000, {Deposit: 10_000_000, Rent: 400_000}: 200_000,
		{Deposit: 10_000_000, Rent: 600_000}: 280_000, {Deposit: 49_000_000}: 200_000, {Deposit: 99_000_000}: 300_000,
		{Deposit: 300_000_000}: 900_000, {Deposit: 600_000_000}: 2_400_000, {Deposit: 1_200_000_000}: 6_000_000,
		{Deposit: 1_500_000_000}: 9_000_000,
	} {
		assert.Equal(t, want, fees.Housing.On(fees.Base(sums)), sums)
	}
}

func TestCourtFees(t *testing.T) {
	court := law.Current.Court
	assert.Equal(t, law.Fees{Stamp: 2000, Service: 33_840, Tax: 7200, Registry: 4000, Total: 47_040},
		court.ForRegistrationOrder(2))
	assert.Equal(t, law.Fees{Stamp: 85_500, Service: 67_680, Total: 153_180}, court.ForPaymentOrder(200_000_000, 2))
	for claim, stamp := range map[int64]int64{
		1_000_000: 1000, 9_990_000: 4900, 10_000_000: 5000, 55_550_000: 25_400, 1_000_000_000: 405_500,
	} {
		assert.Equal(t, stamp, court.ForPaymentOrder(claim, 2).Stamp, claim)
	}
}

func TestTheDutyToReportCountsTheRent(t *testing.T) {
	duty := func(place string, deposit int64, rent *int64) law.Duty {
		return law.Current.LeaseReport.Duty(address.Parse(place+" 1").Place, &deposit, rent)
	}
	const seoul = "서울특별시 마포구 가상동"
	assert.Equal(t, law.Exempt, duty(seoul, 60_000_000, new(int64(300_000))))
	assert.Equal(t, law.Due, duty(seoul, 10_000_000, new(int64(300_001))))
	assert.Equal(t, law.Due, duty(seoul, 60_000_001, nil))
	assert.Equal(t, law.MayBeDue, duty(seoul, 10_000_000, nil))
	assert.Equal(t, law.Exempt, duty("충청남도 가상군 가상읍 가상리", 300_000_000, nil))
}
