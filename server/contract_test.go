package server_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/assess/compare"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

func TestAContractMakesTheLeaseAndItsPromiseIsHeldTo(t *testing.T) {
	g := newSequentialGateway(t, asShipped)
	tenant, today := g.caller(), g.today()
	registry, _ := mortgagedHome()
	signed := specimen.ApartmentContract()
	signed.SignedOn, signed.BalanceOn = today.AddDays(-7).String(), today.String()
	signed.EndsOn = today.AddDays(729).String()
	signed.Clauses = append(signed.Clauses, "근저당은 잔금일에 말소한다.", "텃밭은 박보기(010-9876-5432)와 함께 가꾼다.")
	first := tenant.Ended(tenant.Start(harness.Fields{"price": "10억", "officialPrice": "7억"},
		copyAt(registry, today.AddDays(-7), 9), harness.PDF(signed.PDF())))
	assert.EqualValues(t, 400_000_000, first.Result.Deposit.Amount)
	assert.NotRegexp(t, "9876|1234567|010-0", string(tenant.Do("GET", jobs+first.JobID, "").Body))
	assert.Equal(t, 200, tenant.Do("GET", jobs+first.JobID+"/readings/1/pages/1", "").Status)

	link := harness.Decode[share](t, tenant.Do("POST", jobs+first.JobID+"/shares", ""), 201)
	shared := g.caller().Do("GET", "/api/deed/shared/"+harness.Token(link.URL), "")
	assert.Contains(t, string(shared.Body), "contract_unclear")
	assert.NotRegexp(t, "김가상|이세입|박보기|텃밭", string(shared.Body))

	l := tenant.Do("POST", "/api/deed/leases", `{"jobId":"`+first.JobID+`"}`).Lease(t, 201)
	assert.Equal(t, today.AddDays(729).String(), fmt.Sprint(l.EndDate))
	unchanged := tenant.Ended(tenant.Start(harness.Fields{"homeId": first.HomeID}, copyAt(registry, today, 9)))
	require.Len(t, unchanged.Standing.Alarms, 1)
	assert.Equal(t, compare.UnmetPromise, unchanged.Standing.Alarms[0].Type)
}

func TestAnotherPaperIsNamedAndAContractAloneIsRefused(t *testing.T) {
	tenant := newSequentialGateway(t, asShipped).caller()
	alone := tenant.Ended(tenant.Start(nil, harness.PDF(specimen.ApartmentContract().PDF())))
	assert.Equal(t, "LEASE_CONTRACT", alone.Error.Code)

	paper := job.File{Name: "전입세대.pdf", Content: specimen.Paper("전입세대확인서", "임대차계약서와 건축물대장의 주소가 다를 수 있습니다.")}
	beside := tenant.Ended(tenant.Start(harness.Fields{"deposit": "2억", "price": "10억", "officialPrice": "7억",
		"asOf": "2026-09-14"},
		harness.PDF(specimen.CleanApartment().PDF()), paper))
	assert.Equal(t, "SAFE", beside.SafetyLevel)
	assert.Equal(t, "unread_paper", beside.Result.Findings[0].ID)
	assert.Contains(t, string(tenant.Do("GET", jobs+beside.JobID, "").Body), `"unread":[{"file":"전입세대.pdf"`)
}
