package bench_test

import (
	"fmt"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/locale"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
	"github.com/deedcheck/deedcheck/internal/testkit/specimen"
)

// BenchmarkWaitingLeases measures the CPU that a whole server, Temporal included, uses in a minute while its leases
// wait. The jobs and owners behind them are past ordinary retention, as they are for most of a lease's life.
func BenchmarkWaitingLeases(b *testing.B) {
	const few, many, leasesAnOwner = 100, 10_000, 20
	s := harness.Serve(b, "--report-retention", "2m")
	db := harness.OpenSQLite(b, filepath.Join(s.Data, "deedcheck.db"))
	deeds, balance := make([]job.File, leasesAnOwner), locale.Day(time.Now()).AddYears(1)
	for i := range deeds {
		deed := specimen.CleanApartment()
		deed.UniqueNumber = fmt.Sprintf("0000-2012-%06d", i)
		deeds[i] = harness.PDF(deed.PDF())
	}
	var made atomic.Int64
	// Temporal works off its own queues meanwhile, and the last report ages. There is no event for either.
	cpuAMinuteAfter := func(settling time.Duration) float64 {
		const minutes = 2
		time.Sleep(settling)
		before := harness.CPU(b, s.PID())
		time.Sleep(minutes * time.Minute)
		return milliseconds(harness.CPU(b, s.PID())-before) / minutes
	}
	add := func(leases int) {
		atOnce(b, 4, (leases-int(made.Load()))/leasesAnOwner, func() error {
			tenant := harness.NewCaller(b, s.URL)
			for i, deed := range deeds {
				tenant.StartLease(tenant.Ended(tenant.Start(nil, deed)).JobID, balance.AddDays(i)).Lease(b, 201)
				made.Add(1)
			}
			return nil
		})
		needs.Until(b, time.Second, func() bool {
			var waiting int
			tomorrow := time.Now().AddDate(0, 0, 1).UnixMilli()
			err := db.QueryRow(`SELECT count(*) FROM leases WHERE watch_due > $1`, tomorrow).Scan(&waiting)
			return err == nil && waiting == leases
		})
	}
	// Leases that have just been made fill Temporal's caches, which a restart empties as time would.
	measure := func(leases int) (fresh, settled float64) {
		add(leases)
		fresh = cpuAMinuteAfter(3 * time.Minute)
		b.ReportMetric((&service{Server: s, b: b}).megabytes("VmRSS"), "fresh-MB")
		s.Restart(b)
		settled = cpuAMinuteAfter(time.Minute)
		b.ReportMetric((&service{Server: s, b: b}).megabytes("VmRSS"), "MB")
		return fresh, settled
	}
	fewFresh, fewSettled := measure(few)
	manyFresh, manySettled := measure(many)
	reportPair(b, "cpu-ms/min", manySettled, fewSettled)
	b.ReportMetric(manyFresh, "fresh-cpu-ms/min")
	b.ReportMetric(fewFresh, "baseline-fresh-cpu-ms/min")
}
