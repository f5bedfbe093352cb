package server_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"cloud.google.com/go/civil"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/assess"
	"github.com/deedcheck/deedcheck/internal/assess/compare"
	"github.com/deedcheck/deedcheck/internal/assess/property"
	"github.com/deedcheck/deedcheck/internal/document"
	"github.com/deedcheck/deedcheck/internal/home"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/lease"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/terms"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

var modelRuns = flag.Uint64("model-runs", 6, "how many seeds TestEverySurfaceShowsOneStanding plays")

// filing is an entry against the tenant, as the registry's author knows it. At most one is filed on a day.
type filing struct {
	day    civil.Date
	burden *specimen.Burden
}

// issuedCopy is a copy, with the filings that were live in it.
type issuedCopy struct {
	file  job.File
	day   civil.Date
	facts property.Facts
	live  []filing
}

type playedJob struct {
	home.Document
	copy int
}

// player is one tenant and one registry. It keeps its own account of the home, in memory, beside the gateway's.
type player struct {
	*testing.T
	*rand.Rand
	g      *gateway
	tenant *harness.Caller
	isBank bool

	history *specimen.History
	live    []filing
	copies  []issuedCopy

	homeID  string
	jobs    []playedJob
	answers home.Answers
	lease   *lease.Lease
	shares  map[string]string

	// These are what the tenant did, which owes nothing to package home. Copies are given by their place.
	deposit               int64
	signed                civil.Date
	firstCopy, newestCopy int
	accepted              []string
	warnedByDeleted       bool
}

func (p *player) documents() (all home.Documents) {
	for i, j := range p.jobs {
		if !slices.ContainsFunc(p.jobs[i+1:], func(later playedJob) bool { return later.copy == j.copy }) {
			all = append(all, j.Document)
		}
	}
	return all
}

func (p *player) standing() home.Standing {
	return home.StandingOf(p.documents(), p.answers, p.lease, p.g.today())
}

// pass lets a day or more go by, on which the registry may gain or lose an entry, and issues that evening's copy.
func (p *player) pass() {
	p.g.ahead.Add(int64(day) * []int64{1, 1, 1, 2, 9}[p.IntN(5)])
	today := p.g.today()
	p.history.On(today.String())
	switch n := p.IntN(8); {
	case n < 2:
		p.live = append(p.live, filing{today, p.history.Mortgage("주식회사나중은행", 5_000_000)})
	case n < 3 && p.IntN(2) == 0:
		p.live = append(p.live, filing{today, p.history.SeizeProvisionally("최채권", 3_000_000)})
	case n < 5 && len(p.live) > 0:
		p.history.Cancel(p.live[0].burden)
		p.live = p.live[1:]
	}
	p.issue()
}

func (p *player) issue() {
	file := copyAt(p.history, p.g.today(), 11)
	readings, err := document.Read(p.Context(), file)
	require.NoError(p, err)
	facts := property.Facts{Readings: readings}
	p.copies = append(p.copies, issuedCopy{file, p.g.today(), facts, slices.Clone(p.live)})
}

// upload sends the newest copy or an older one, either into the home or with a deal of its own.
func (p *player) upload() {
	if p.homeID != "" && p.IntN(3) > 0 {
		p.pass()
	}
	n := len(p.copies) - 1
	if p.IntN(5) == 0 {
		n = p.IntN(n + 1)
	}
	fields, named := harness.Fields{"homeId": p.homeID}, p.homeID != "" && p.IntN(2) == 0
	said := p.answers.On(p.lease, p.g.today())
	told := said
	if !named {
		p.deposit = p.someDeposit()
		fields = harness.Fields{"deposit": fmt.Sprint(p.deposit), "price": "10억", "officialPrice": "7억"}
		options, err := terms.FromFields(fields)
		require.NoError(p, err)
		said, told, fields["reference"] = home.Said{Options: options}, home.Said{}, "L-1"
	}
	answer := p.tenant.Upload(fields, p.copies[n].file)
	j := p.tenant.Ended(answer.Job(p, answer.Status).JobID)
	require.Equal(p, job.Completed, j.Phase, j.Error)
	if p.homeID == "" {
		p.homeID = j.HomeID
	}
	require.Equal(p, p.homeID, j.HomeID)

	d := home.Document{JobID: j.JobID, Facts: p.copies[n].facts, Day: p.g.today(), SentAt: p.g.work.Store.Now()}
	p.forget(j.JobID)
	p.jobs, p.firstCopy, p.newestCopy = append(p.jobs, playedJob{d, n}), min(p.firstCopy, n), max(p.newestCopy, n)
	p.answers.Take(d, said, told, named, p.lease)
	if p.isBank && answer.Status == 202 {
		all := deliveries(p.T, p.tenant, "")
		sent := all[slices.IndexFunc(all, func(d delivery) bool { return d.Event.JobID == j.JobID })].Event
		require.EqualValues(p, p.standing().Level, sent.OverallLevel, "the webhook")
	}
}

func (p *player) someDeposit() int64 { return []int64{1, 2, 2, 3, 9}[p.IntN(5)] * 100_000_000 }

func (p *player) someJob() string { return p.jobs[p.IntN(len(p.jobs))].JobID }

func (p *player) forget(id string) {
	p.jobs = slices.DeleteFunc(p.jobs, func(j playedJob) bool { return j.JobID == id })
}

func (p *player) trial() {
	body := fmt.Sprintf(`{"trial":true,"deposit":%d,"conditions":[],"contractDate":"%s"}`, p.someDeposit(), p.g.today())
	answer := p.tenant.Do("POST", jobs+p.someJob()+"/reanalyze", body)
	require.Empty(p, p.tenant.Ended(answer.Job(p, answer.Status).JobID).HomeID)
}

func (p *player) change(name string, value any) {
	body, err := json.Marshal(map[string]any{name: value})
	require.NoError(p, err)
	harness.Decode[harness.Home](p, p.tenant.Do("PATCH", harness.Homes+p.homeID, string(body)), 200)
	var patch terms.Patch
	require.NoError(p, json.Unmarshal(body, &patch))
	require.NoError(p, p.answers.Change(patch, p.documents(), p.lease, p.g.work.Store.Now()))
}

func (p *player) answer() {
	p.deposit = p.someDeposit()
	p.change("deposit", p.deposit)
}

func (p *player) accept() {
	if alarms := p.standing().Alarms; len(alarms) > 0 && alarms[0].ID != "" {
		p.accepted = append(p.accepted, alarms[0].ID)
		p.warnedByDeleted = p.warnedByDeleted && !strings.HasPrefix(alarms[0].ID, "deleted")
		p.change("accepted", append(slices.Clone(p.answers.Accepted), alarms[0].ID))
	}
}

// redate sets the day of signing, starts a lease or moves its balance day.
func (p *player) redate() {
	if p.lease == nil {
		p.signed = p.copies[p.IntN(min(3, len(p.copies)))].day
		if p.change("contractDate", p.signed); p.IntN(2) == 0 {
			return
		}
	}
	balance := p.g.today().AddDays(p.IntN(10))
	dates := map[string]string{
		"contractDate": p.signed.String(), "balanceDate": balance.String(), "endDate": balance.AddYears(2).String(),
	}
	method, path, status := "POST", "/api/deed/leases", 201
	patch := terms.Patch{}
	for name, date := range dates {
		patch[name] = terms.Typed(date)
	}
	if p.lease == nil {
		p.lease, dates["jobId"] = &lease.Lease{}, p.someJob()
	} else {
		method, path, status = "PATCH", leases+p.lease.ID, 200
	}
	body, err := json.Marshal(dates)
	require.NoError(p, err)
	p.lease.ID = p.tenant.Do(method, path, string(body)).Lease(p, status).LeaseID
	require.NoError(p, p.lease.Apply(patch, p.g.work.Store.Now()))
}

func (p *player) share() {
	id := p.someJob()
	p.shares = map[string]string{id: harness.Token(p.tenant.Do("POST", jobs+id+"/shares", `{"days":30}`).URL(p))}
}

func (p *player) delete() {
	if len(p.jobs) > 1 {
		id := p.jobs[max(p.IntN(len(p.jobs)), p.IntN(len(p.jobs)))].JobID
		p.tenant.Do("DELETE", jobs+id, "").Job(p, 200)
		p.forget(id)
	}
}

// held returns the places of the copies that some job still has, oldest first.
func (p *player) held() (copies []int) {
	for _, j := range p.jobs {
		copies = append(copies, j.copy)
	}
	slices.Sort(copies)
	return slices.Compact(copies)
}

// mustWarn reports whether the tenant has been shown a live entry from after they committed, and not accepted it.
func (p *player) mustWarn() bool {
	since, held := p.signed, p.held()
	if since.IsZero() {
		since = p.copies[p.firstCopy].day
	}
	newest := held[len(held)-1]
	late := slices.ContainsFunc(p.copies[newest].live, func(f filing) bool {
		return f.day.After(since) &&
			!slices.ContainsFunc(p.accepted, func(id string) bool { return strings.HasPrefix(id, f.day.String()) })
	})
	if newest == p.newestCopy {
		p.warnedByDeleted = late
	}
	return late || p.warnedByDeleted
}

// releasedLevel is the rule of d0b2b82: the newest copy's own verdict, raised by what changed since the copy before.
func (p *player) releasedLevel() assess.SafetyLevel {
	copies := p.documents().Copies()
	last := copies[len(copies)-1].JobID
	level := assess.SafetyLevel(p.tenant.Job(last).SafetyLevel)
	if len(copies) == 1 {
		return level
	}
	changes := p.tenant.Do("GET", jobs+last+"/changes?since="+copies[len(copies)-2].JobID, "")
	return level.With(harness.Decode[compare.Changes](p, changes, 200).Level)
}

func gist(s home.Standing) string {
	words := fmt.Sprintln(s.Level, s.Outcome, s.Stage, s.Title, s.CopyDate)
	for _, alarm := range s.Alarms {
		words += fmt.Sprintln(alarm.Type, alarm.Level)
	}
	return words
}

func (p *player) checkSurfaces(want home.Standing) {
	h := p.tenant.Home(p.homeID)
	require.Equal(p, p.deposit, *h.Answers.Deposit)
	require.Len(p, h.Copies, len(p.held()))
	listed := everyPage[harness.Home](p.T, p.tenant, "homes", "reference=L-1&level="+string(want.Level))
	require.Len(p, listed, 1)
	shown := map[string]home.Standing{"home": h.Standing, "list": listed[0].Standing}
	shown["report"] = *p.tenant.Job(p.someJob()).Standing
	if p.lease != nil {
		shown["lease"] = p.tenant.Do("GET", leases+p.lease.ID, "").Lease(p, 200).Standing
	}
	for _, token := range p.shares {
		if answer := p.g.caller().Do("GET", "/api/deed/shared/"+token, ""); answer.Status != 404 {
			shown["share"] = *answer.Job(p, 200).Standing
			require.EqualValues(p, want.Level, answer.Job(p, 200).OverallLevel, "share")
		}
	}
	for surface, s := range shown {
		require.Equal(p, gist(want), gist(s), surface)
	}
	require.Equal(p, want.Headline, h.Standing.Headline)
	history := everyPage[harness.Job](p.T, p.tenant, "jobs", "")
	newest := history[slices.IndexFunc(history, func(j harness.Job) bool { return j.JobID == want.JobID })]
	require.Equal(p, fmt.Sprint(want.Level, " ", want.Outcome), newest.OverallLevel+" "+newest.Outcome, "history")
}

// play returns how often the standing was SAFE, and how often the released rule would wrongly have been.
func play(t *testing.T, seed uint64) (safe, releasedFaults int64) {
	g := newSequentialGateway(t, asShipped)
	p := &player{T: t, Rand: rand.New(rand.NewPCG(29, seed)), g: g, tenant: g.caller(), isBank: seed%2 == 1}
	if p.isBank {
		bank := g.organisation(0)
		bank.webhook()
		p.tenant = bank.Caller
	}
	p.history = specimen.NewHistory(specimen.Apartment())
	p.history.On("2016-05-20").Preserve("김가상")
	p.issue()
	p.upload()
	steps := map[string]func(){
		"upload": p.upload, "trial": p.trial, "answer": p.answer, "accept": p.accept, "redate": p.redate,
		"share": p.share, "delete": p.delete, "pass": p.pass,
	}
	names := strings.Fields("upload upload upload upload trial answer accept redate share delete delete pass")
	for range 40 {
		want := p.standing()
		p.answers.Remember(p.documents(), want)
		p.checkSurfaces(want)
		if p.mustWarn() {
			require.NotEqual(t, assess.Safe, want.Level)
			if p.releasedLevel() == assess.Safe {
				releasedFaults++
			}
		} else if want.Level == assess.Safe {
			safe++
		}
		name := names[p.IntN(len(names))]
		t.Log(g.work.Store.Now().In(locale.Seoul).Format(time.DateOnly), want.Level, "then", name)
		steps[name]()
	}
	return safe, releasedFaults
}

func TestEverySurfaceShowsOneStanding(t *testing.T) {
	alsoOnPostgres(t)
	t.Parallel()
	var played, safe, releasedFaults atomic.Int64
	t.Run("seed", func(t *testing.T) {
		for seed := range *modelRuns {
			t.Run(fmt.Sprint(seed), func(t *testing.T) {
				good, bad := play(t, seed)
				played.Add(1)
				safe.Add(good)
				releasedFaults.Add(bad)
			})
		}
	})
	if played.Load() > 1 {
		t.Log("SAFE", safe.Load(), "times; the released rule was wrongly SAFE", releasedFaults.Load(), "times")
		require.Positive(t, safe.Load(), "a rule that never says SAFE would pass")
		require.Positive(t, releasedFaults.Load(), "the runs are too tame to catch the rule of d0b2b82")
	}
}
