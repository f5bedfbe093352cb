package server_test

import (
	"fmt"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/compare"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

// deal is a tenant on balance day. A week ago they signed on a copy with one mortgage, which is safe even if it stays.
type deal struct {
	*harness.Caller
	*gateway
	registry      *specimen.History
	loan          *specimen.Burden
	first, homeID string
}

func newDeal(t *testing.T, conditions string) deal {
	g := newSequentialGateway(t, asShipped)
	d := deal{Caller: g.caller(), gateway: g}
	d.registry, d.loan = mortgagedHome()
	d.first = reported(d.Caller, harness.Fields{
		"deposit": "2억", "price": "10억", "officialPrice": "7억", "taxArrears": "0", "conditions": conditions,
		"contractDate": g.today().AddDays(-7).String(), "moveInDate": g.today().String(),
	}, copyAt(d.registry, g.today().AddDays(-7), 9))
	d.homeID = d.Job(d.first).HomeID
	d.registry.On(g.today().AddDays(-1).String())
	return d
}

func (d deal) check(file job.File) harness.Job {
	return d.Ended(d.Start(harness.Fields{"homeId": d.homeID}, file))
}

func (d deal) alarms() (types []compare.ChangeType) {
	for _, alarm := range d.Home(d.homeID).Standing.Alarms {
		types = append(types, alarm.Type)
	}
	return types
}

func TestAFreshCopyHidesNothingThatIsStillThere(t *testing.T) {
	for want, change := range map[compare.ChangeType]func(deal){
		compare.NewRight:     func(d deal) { d.registry.Cancel(d.loan); d.registry.Mortgage("주식회사나중은행", 10_000_000) },
		compare.NewOwner:     func(d deal) { d.registry.Cancel(d.loan); d.registry.Sell(1_000_000_000, "박새주인") },
		compare.UnmetPromise: func(deal) {},
	} {
		t.Run(string(want), func(t *testing.T) {
			d := newDeal(t, "을구 1")
			change(d)
			for _, file := range []job.File{copyAt(d.registry, d.today(), 9), copyAt(d.registry, d.today(), 10)} {
				j := d.check(file)
				assert.Equal(t, "DANGER do_not_pay", j.OverallLevel+" "+j.Outcome)
				assert.Equal(t, []compare.ChangeType{want}, d.alarms())
			}
		})
	}
}

func TestAnAlarmEndsWhenItsEntryIsStruckOrAccepted(t *testing.T) {
	d := newDeal(t, "")
	late := d.registry.Mortgage("주식회사나중은행", 10_000_000)
	d.check(copyAt(d.registry, d.today(), 9))
	accept := func(ids string) harness.Answer { return d.Do("PATCH", harness.Homes+d.homeID, `{"accepted":`+ids+`}`) }
	accept(`["2030-01-01/1"]`).Refused(t, 400, "INVALID_OPTION")
	accept(fmt.Sprintf("[%q]", d.Home(d.homeID).Standing.Alarms[0].ID))
	assert.Equal(t, assess.Safe, d.Home(d.homeID).Standing.Level)
	accept(`[]`)
	assert.Equal(t, assess.Danger, d.Home(d.homeID).Standing.Level)

	d.registry.On(d.today().String()).Cancel(late)
	clean := d.check(copyAt(d.registry, d.today(), 10))
	assert.Empty(t, clean.Standing.Alarms)
	assert.NotEmpty(t, clean.Standing.Passed)
}

func TestACopyLeftAtTheQuestionsStillWarns(t *testing.T) {
	d := newDeal(t, "")
	l := d.StartLease(d.first, d.today()).Lease(t, 201)
	d.registry.Mortgage("주식회사나중은행", 10_000_000)
	id, _ := d.Reviewing(copyAt(d.registry, d.today(), 9))
	standing := d.Do("GET", leases+l.LeaseID, "").Lease(t, 200).Standing
	assert.Equal(t, assess.Danger, standing.Level)
	assert.Equal(t, id, standing.Waiting.JobID)
	d.Do("POST", jobs+id+"/cancel", "")
	d.Ended(id)
	assert.Equal(t, assess.Danger, d.Home(d.homeID).Standing.Level, "cancelling it unsees nothing")
}

func TestDeletingACopyKeepsItsWarningAndNeitherItsNamesNorItsTick(t *testing.T) {
	alsoOnPostgres(t)
	d := newDeal(t, "을구 1")
	l := d.StartLease(d.first, d.today()).Lease(t, 201)
	d.registry.Mortgage("주식회사나중은행", 10_000_000)
	morning := d.check(copyAt(d.registry, d.today(), 9)).JobID
	addCopy(d.Caller, l.LeaseID, morning).Lease(t, 201)
	d.Do("DELETE", jobs+morning+"?scope=copy", "").Job(t, 200)

	row, err := d.work.Store.Home(t.Context(), d.homeID)
	require.NoError(t, err)
	answer := d.Do("GET", leases+l.LeaseID, "")
	assert.NotContains(t, fmt.Sprintf("%s %s %s", row.Judged, row.Answers, answer.Body), "나중은행")
	l = answer.Lease(t, 200)
	assert.Equal(t, assess.Danger, l.Standing.Level)
	for _, step := range l.Steps {
		assert.False(t, step.Done, step.ID)
	}

	d.Do("DELETE", jobs+d.first, "").Job(t, 200)
	d.check(copyAt(d.registry, d.today(), 10))
	assert.ElementsMatch(t, []compare.ChangeType{compare.NewRight, compare.UnmetPromise}, d.alarms(),
		"the promise and the day of signing are the home's")
}

func TestOtherSumsThatAreTriedChangeNoHome(t *testing.T) {
	d := newDeal(t, "을구 1")
	id := d.check(copyAt(d.registry, d.today(), 9)).JobID
	link := harness.Decode[share](t, d.Do("POST", jobs+id+"/shares", ""), 201)
	before := d.Home(d.homeID)
	trial := d.Ended(d.Do("POST", jobs+id+"/reanalyze", `{"trial":true,"deposit":"1억"}`).Job(t, 202).JobID)
	assert.Equal(t, before, d.Home(d.homeID))
	assert.Equal(t, "DANGER", trial.OverallLevel, "a smaller deposit keeps no promise")
	d.StartLease(trial.JobID, d.today()).Refused(t, 400, "INVALID_OPTION")

	again := d.Ended(d.Do("POST", jobs+id+"/reanalyze", `{"deposit":"1억"}`).Job(t, 202).JobID).JobID
	assert.EqualValues(t, 100_000_000, *d.Home(d.homeID).Answers.Deposit)
	assert.Len(t, harness.Decode[[]share](t, d.Do("GET", jobs+again+"/shares", ""), 200), 1)
	d.Do("DELETE", jobs+again+"/shares/"+link.ShareID, "").Job(t, 200)
}

func TestTwoIssuedCopiesOfOneDayAreOrderedByTheirLastFiling(t *testing.T) {
	d := newDeal(t, "")
	d.registry.Base.Issued = true
	morning := copyAt(d.registry, d.today(), 0)
	d.registry.On(d.today().String()).Mortgage("주식회사나중은행", 10_000_000)
	d.check(copyAt(d.registry, d.today(), 0))
	assert.Equal(t, "DANGER", d.check(morning).OverallLevel)
	assert.Len(t, d.Home(d.homeID).Copies, 3)
}

func TestANewerLandCopyAloneReplacesTheLandsPart(t *testing.T) {
	g := newSequentialGateway(t, asShipped)
	tenant, today := g.caller(), g.today()
	building, plot := specimen.MultiHousehold()
	building.ViewedAt, plot.Ownership, plot.Rights = g.work.Store.Now().Add(-2*day), nil, nil
	land := specimen.NewHistory(plot)
	land.On("2016-05-20").Preserve("김가상")
	both := tenant.Ended(tenant.Start(nil, harness.PDF(building.PDF()), copyAt(land, today.AddDays(-2), 9)))
	land.On(today.AddDays(-1).String()).Seize()
	alone := tenant.Ended(tenant.Start(nil, copyAt(land, today, 9)))
	assert.Equal(t, both.HomeID, alone.HomeID)
	require.Len(t, alone.Standing.Alarms, 1)
	assert.Equal(t, alone.JobID, alone.Standing.Alarms[0].JobID)
	assert.Equal(t, both.JobID, alone.Standing.JobID, "the building's report is still the one to read")
}

func TestAHomeHasOneLeaseWhichKnowsItsNewestCopyAndSetsItsDates(t *testing.T) {
	alsoOnPostgres(t)
	d := newDeal(t, "을구 1")
	d.Do("PATCH", harness.Homes+d.homeID, fmt.Sprintf(`{"moveInDate":"%s"}`, d.today().AddDays(20)))
	newer := d.check(copyAt(d.registry, d.today(), 9))
	require.Empty(t, d.alarms(), "there is still time")

	var tabs sync.WaitGroup
	for _, id := range []string{d.first, d.first, newer.JobID} {
		tabs.Go(func() { d.StartLease(id, d.today()) })
	}
	tabs.Wait()
	all := harness.Decode[struct{ Items []harness.Lease }](t, d.Do("GET", "/api/deed/leases", ""), 200).Items
	require.Len(t, all, 1)
	assert.Len(t, all[0].Copies, 2)
	assert.Equal(t, []compare.ChangeType{compare.UnmetPromise}, d.alarms(), "the lease's balance day is today")
	refused := d.StartLease(d.first, d.today().AddDays(1)).Refused(t, 409, "LEASE_EXISTS")
	assert.Equal(t, all[0].LeaseID, refused.Details["leaseId"])

	d.Do("DELETE", harness.Homes+d.homeID, "").Job(t, 200)
	for _, path := range []string{harness.Homes + d.homeID, leases + all[0].LeaseID, jobs + d.first} {
		assert.Equal(t, 404, d.Do("GET", path, "").Status, path)
	}
}

func TestARaiseAtRenewalRanksBehindWhatWasFiledBeforeIt(t *testing.T) {
	d := newDeal(t, "")
	l := d.StartLease(d.first, d.today()).Lease(t, 201)
	d.Do("PATCH", harness.Homes+d.homeID, fmt.Sprintf(`{"fixedDate":"%s"}`, d.today().AddDays(-7)))
	d.registry.On(d.today().AddDays(100).String()).Mortgage("주식회사나중은행", 700_000_000)
	d.ahead.Store(int64(700 * day))
	before := d.check(copyAt(d.registry, d.today(), 9))
	for _, deposit := range []string{"9억", "3억"} {
		body := fmt.Sprintf(`{"endDate":"%s","deposit":%q}`, l.EndDate.AddYears(2), deposit)
		d.Do("POST", leases+l.LeaseID+"/renewals", body).Lease(t, 200)
	}
	after := d.check(copyAt(d.registry, d.today(), 10))
	assert.EqualValues(t, 300_000_000, *after.Options.Deposit)
	assert.Equal(t, []string{"CAUTION", "DANGER"}, []string{before.OverallLevel, after.OverallLevel})
}

func TestAnswersAboutOneHomeDoNotFollowItsFilesToAnother(t *testing.T) {
	d := newDeal(t, "을구 1")
	villa, replace := harness.PDF(specimen.RiskyVilla().PDF()), harness.Fields{"remove": "0"}
	other := d.Ended(d.ChangeFiles(d.first, replace, villa).Job(t, 202).JobID)
	require.Equal(t, job.Completed, other.Phase)
	assert.NotEqual(t, d.homeID, other.HomeID)
	assert.EqualValues(t, 200_000_000, *other.Options.Deposit)
	assert.Nil(t, other.Options.Price)
	assert.Empty(t, other.Options.Conditions)
	assert.Equal(t, job.CodeDifferentRegistry, d.check(villa).Error.Code)

	sample := d.Ended(d.Do("POST", "/api/deed/samples/safe-apartment.pdf", "").Job(t, 202).JobID).JobID
	own := d.Ended(d.ChangeFiles(sample, replace, villa).Job(t, 202).JobID)
	assert.Equal(t, d.today(), own.Options.AsOf)
	assert.Nil(t, own.Options.Deposit)
}

func TestAnOrganisationsTenantsShareAHomeOnlyByReference(t *testing.T) {
	alsoOnPostgres(t)
	g := newSequentialGateway(t, asShipped)
	bank := g.organisation(0)
	homeOf := func(reference, deposit string, file job.File) string {
		return bank.Ended(bank.Start(harness.Fields{"reference": reference, "deposit": deposit}, file)).HomeID
	}
	first, seized := homeOf("L-1", "1억", cleanDeed), homeOf("L-3", "1억", seizedDeed)
	assert.Equal(t, first, homeOf("L-1", "2억", cleanDeed))
	second, third, fourth := homeOf("L-2", "1억", cleanDeed), homeOf("", "1억", cleanDeed), homeOf("", "2억", cleanDeed)
	number := specimen.CleanApartment().UniqueNumber
	for query, want := range map[string][]string{
		"reference=L-1": {first}, "level=DANGER": {seized}, "stage=living": nil,
		"level=DANGER&stage=before_contract&reference=L-3": {seized},
		"reference=L-2&uniqueNumber=" + number:             {second},
		"size=2":                                           {fourth, third, second, seized, first},
	} {
		var got []string
		for _, h := range everyPage[harness.Home](t, bank.Caller, "homes", query) {
			got = append(got, h.HomeID)
		}
		assert.Equal(t, want, got, query)
	}
	bank.Do("GET", "/api/deed/homes?level=RED", "").Refused(t, 400, "INVALID_OPTION")
}
