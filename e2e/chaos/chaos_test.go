//go:build unix

package chaos

import (
	"flag"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/testkit/modeltest"
)

var (
	waves     = flag.Int("waves", shortRunFaults, "waves of jobs, each with one fault")
	waveSize  = flag.Int("wave-size", 8, "jobs in a wave, at least 8")
	maxOutage = flag.Duration("max-outage", 0, "longest time for which a killed process stays down")
	seed      = flag.Uint64("seed", 1, "fixes the jobs, what their users do, and the faults")
	from      = flag.String("from", "", "a released binary to begin with, which is upgraded in the second wave")
)

// trial is one run of waves against one installation.
type trial struct {
	*installation
	dice     *rand.Rand
	ampleKey string
	tightKey string
	// leaseKey has a webhook of its own. It is empty until today's build runs.
	leaseKey       string
	scan           job.File
	tightQuota     int
	players        []*player
	playing        sync.WaitGroup
	inFlightAtKill map[string][]job.Phase
}

func TestNothingIsLost(t *testing.T) {
	require.True(t, *waves >= shortRunFaults && *waveSize >= 8, "too few jobs to meet every fault")
	scan, in, schedule := scanned(t), installDependencies(t), slices.Repeat(faults, *waves)
	if *from != "" {
		in.binary, schedule = *from, slices.Insert(schedule, 1, upgrade)
	}
	start(in.deedchecks()...)
	total := *waves * *waveSize
	c := &trial{
		installation: in, dice: rand.New(rand.NewPCG(*seed, 0)), tightQuota: total / 20, scan: scan,
		inFlightAtKill: map[string][]job.Phase{},
	}
	c.ampleKey, c.tightKey = in.createKey(total*2), in.createKey(c.tightQuota)
	t.Cleanup(c.playing.Wait)

	started := time.Now()
	for _, fault := range schedule[:*waves] {
		c.wave(c.plan(fault), fault)
	}
	ended := make(chan struct{})
	go func() { c.playing.Wait(); close(ended) }()
	await(t, ended, "every user's job to end")
	require.False(t, t.Failed())
	t.Logf("seed %d: %d jobs and %d faults in %s", *seed, total, *waves, time.Since(started).Round(time.Second))

	records := c.gather()
	c.summarize(records)
	verify(t, records)
	for name, inFlight := range c.inFlightAtKill {
		t.Logf("in flight at the %s faults: %v", name, tally(inFlight))
		assert.NotEmpty(t, inFlight, "no job met a %s fault", name)
	}
}

// plan gives a wave its scan, and its leases if the build has them.
func (c *trial) plan(fault fault) []plan {
	current := c.binary != *from
	if current && c.leaseKey == "" {
		c.leaseKey = c.createKey(0)
		run(c.t, c.command("webhooks", "set", strings.Split(c.leaseKey, "_")[1], c.webhooks.url+organisationPath))
	}
	plans := planWave(len(c.players), *waveSize, c.dice)
	// Reading one takes as long as fifty other jobs.
	if fault.name == workerFault || *waveSize >= 50 {
		plans[2] = plainPlan(len(c.players) + 2)
		plans[2].file.Content, plans[2].scan = c.scan.Content, true
	}
	for i := range plans {
		plans[i].beforeUpgrade, plans[i].lease = !current, plans[i].lease && current
	}
	return plans
}

// wave strikes when some of its jobs have ended, one is in a call to the model, and others are just
// arriving. The rest are uploaded during the outage.
func (c *trial) wave(plans []plan, fault fault) {
	t, size := c.t, len(plans)
	stall := modeltest.NewStall()
	c.model.Script(append([]modeltest.Reply{stall.Reply}, c.unreliableReplies(size)...)...)
	struck := make(chan struct{})

	early := c.launch(plans[:size*5/8], struck)
	await(t, stall.Arrived, "a call to the model")
	early.accepted.await(size * 5 / 8)
	early.ended.await(1 + c.dice.IntN(size/4))
	arriving := c.launch(plans[size*5/8:size*7/8], struck)
	arriving.accepted.await(1)

	inFlight := query(c.postgres, pgx.RowTo[job.Phase],
		`SELECT phase FROM jobs WHERE phase NOT IN ('completed', 'failed', 'cancelled', 'expired')`)
	repair := fault.strike(c.installation, c.dice)
	began := time.Now()
	c.inFlightAtKill[fault.name] = append(c.inFlightAtKill[fault.name], inFlight...)
	close(struck)
	stall.Release()
	late := c.launch(plans[size*7/8:], struck)
	if fault.name == modelFault {
		// The last of them is sure to need the model, and must end without it.
		late.ended.await(len(plans[size*7/8:]))
	}
	// This is the length of the outage, not a wait for anything.
	time.Sleep(max(fault.atLeast, time.Duration(c.dice.Float64()*float64(*maxOutage))))
	repair()
	repaired := time.Now()

	// Jobs that wait for one of Temporal's timeouts are left to meet the next fault too.
	late.ended.await(1)
	awaitReady(append(c.deedchecks(), c.temporal)...)
	t.Logf("%s: %d jobs in flight, down for %.1fs, a new job ended %.1fs later", fault.name, len(inFlight),
		repaired.Sub(began).Seconds(), time.Since(repaired).Seconds())
	require.False(t, t.Failed())
}

// unreliableReplies fail or lie about one time in four.
func (c *trial) unreliableReplies(count int) (replies []modeltest.Reply) {
	for range count {
		reply := modeltest.Well()
		if c.dice.IntN(4) == 0 {
			reply = pick(c.dice, modeltest.RateLimit(time.Second), modeltest.Fail(http.StatusInternalServerError),
				modeltest.HangUp(), modeltest.Lie(), modeltest.Truncate(), modeltest.Refuse())
		}
		replies = append(replies, reply)
	}
	return append(replies, modeltest.Well())
}

// batch is the progress of users who were launched together.
type batch struct{ accepted, ended *milestone }

// milestone gets a value for each user who reaches it.
type milestone struct {
	t       testing.TB
	name    string
	reached chan struct{}
	counted int
}

// await returns once that many users in all have reached it.
func (m *milestone) await(users int) {
	m.t.Helper()
	for ; m.counted < users; m.counted++ {
		await(m.t, m.reached, m.name)
	}
}

func (c *trial) launch(plans []plan, struck <-chan struct{}) batch {
	b := batch{
		accepted: &milestone{t: c.t, name: "an upload to be accepted", reached: make(chan struct{}, len(plans))},
		ended:    &milestone{t: c.t, name: "a job to end", reached: make(chan struct{}, len(plans))},
	}
	for _, plan := range plans {
		p := &player{
			plan: plan, key: c.ampleKey, gateways: [2]string{c.gateways[0].url(), c.gateways[1].url()}, struck: struck,
			turn: len(c.players),
		}
		if plan.tightQuota {
			p.key = c.tightKey
		} else if plan.lease {
			p.key = c.leaseKey
		}
		c.players = append(c.players, p)
		c.playing.Go(func() {
			err := p.play(c.t, func() { b.accepted.reached <- struct{}{} })
			assert.NoError(c.t, err, "%s, job %s, having seen %v", p.file.Name, p.jobID, phases(p.seen[0]))
			b.ended.reached <- struct{}{}
		})
	}
	return b
}

func await(t testing.TB, channel <-chan struct{}, what string) {
	t.Helper()
	select {
	case <-channel:
	case <-time.After(waitLimit):
		require.FailNow(t, "gave up waiting for "+what)
	}
}
