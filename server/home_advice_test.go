package server_test

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/draft"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

const homesPath = "/api/deed/homes/"

func TestARenewalCheckAgreesWithTheStandingAndChangesNothing(t *testing.T) {
	g := newGateway(t, asShipped)
	tenant, today := g.caller(), g.today()
	home := specimen.NewHistory(specimen.Apartment()).On("2016-05-20")
	home.Preserve("김가상")
	id := reported(tenant, harness.Fields{"price": "10억", "officialPrice": "7억"}, copyAt(home, today, 9))
	path := homesPath + tenant.Job(id).HomeID
	ask := func(body string) harness.Answer { return tenant.Do("POST", path+"/renewal-check", body) }
	ask(`{"deposit":"1억"}`).Refused(t, 409, "SUMS_UNKNOWN")

	said := `{"deposit":"1억/50","stage":"living","moveInDate":"` + today.AddYears(-2).String() + `"}`
	before := tenant.Do("PATCH", path, said).Data
	var shown struct{ Standing assess.Decision }
	require.NoError(t, json.Unmarshal(before, &shown))
	check := harness.Decode[assess.RenewalCheck](t, ask(`{"deposit":80000000,"rent":634375,"asOf":"2026-12-26"}`), 200)
	assert.True(t, check.WithinCap)
	assert.EqualValues(t, 634_375, check.MaxRent)
	require.NotNil(t, check.SafeDeposit)
	assert.Equal(t, shown.Standing.SafeDeposit, check.SafeDeposit)

	fallen := harness.Decode[assess.RenewalCheck](t, ask(`{"price":"1억","language":"en"}`), 200)
	assert.Contains(t, fallen.Headline, "ask for ₩30,000,000")
	for _, body := range []string{`{"rent":"5000"}`, `{"asOf":"2019-01-01"}`, `{"stage":"living"}`} {
		ask(body).Refused(t, 400, "INVALID_OPTION")
	}
	assert.JSONEq(t, string(before), string(tenant.Do("GET", path, "").Data))
}

func TestADraftComesAsTextAndPDFAndKeepsNothingOfTheTenant(t *testing.T) {
	g := printingGateway(t)
	tenant, today := g.caller(), g.today()
	home, _ := mortgagedHome()
	id := reported(tenant, harness.Fields{"deposit": "2억"}, copyAt(home, today, 9))
	l := tenant.StartLease(id, today.AddYears(-3)).Lease(t, 201)
	path := homesPath + tenant.Job(id).HomeID + "/drafts/"
	const typed = `{"tenantName":"박세입","tenantAddress":"부산광역시 비밀로 7"}`

	for _, kind := range draft.Kinds {
		d := harness.Decode[draft.Draft](t, tenant.Do("POST", path+string(kind)+"?language=en", typed), 200)
		assert.Regexp(t, "(?s)박세입.*비밀로", d.Text, kind)
		assert.Contains(t, d.Notice, "no lawyer")
		assert.NotContains(t, d.Text, "[빈칸: 임대차 종료일]", "the lease %s has it", l.LeaseID)

		pdf := tenant.Do("POST", path+string(kind)+"?format=pdf", typed)
		require.Equal(t, 200, pdf.Status, "%s", pdf.Body)
		assert.Regexp(t, "박세입.*200,000,000원.*변호사의 검토.*내기 전에|200,000,000원.*박세입.*변호사의 검토.*내기 전에",
			needs.PDFText(t, pdf.Body), kind)
	}
	order := harness.Decode[draft.Draft](t, tenant.Do("POST", path+"registration_order", ""), 200)
	assert.EqualValues(t, 47_040, order.Fees.Total)
	assert.Contains(t, order.Text, "주민등록일자: [빈칸", "a balance day does not show when the tenant registered")

	tenant.Do("POST", path+"lawsuit", typed).Refused(t, 404, "NO_SUCH_DRAFT")
	tenant.Do("POST", path+"demand", `{"payBy":"곧"}`).Refused(t, 400, "INVALID_OPTION")
	assert.False(t, bytes.Contains(tenant.Do("GET", harness.Account+"/export", "").Body, []byte("박세입")))
}

func TestAnAmountIsEchoedWithItsRent(t *testing.T) {
	tenant := newGateway(t, nil).caller()
	assert.JSONEq(t, `{"won":10000000,"text":"1,000만원","rent":600000}`,
		string(tenant.Do("GET", "/api/deed/amount?text=1000/60", "").Data))
	tenant.Do("GET", "/api/deed/amount?option=price&text=1000/60", "").Refused(t, 400, "AMOUNT_WITH_RENT")
}
