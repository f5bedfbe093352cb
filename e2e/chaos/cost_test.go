//go:build unix

package chaos

import (
	"fmt"
	"strconv"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/job"
)

// BenchmarkScaledOut measures what a job costs each part of the topology, with no model, look-up or webhook. It is
// here for the topology; `make bench` runs it with the rest.
func BenchmarkScaledOut(b *testing.B) {
	const warmUp, jobs, atOnce = 100, 1000, 32
	in := installDependencies(b)
	in.outside = nil
	start(in.deedchecks()...)
	lender, deed := in.newCaller(b), harness.EightPages(b)
	analyze := func(first, count int) {
		var group errgroup.Group
		group.SetLimit(atOnce)
		for i := first; i < first+count; i++ {
			group.Go(func() error {
				fields := harness.Fields{"price": "10억", "deposit": strconv.Itoa(2e8 + i)}
				if last := lender.At(in.gateways[i%2].url()).Analyze(fields, deed).Last(); last.Phase != job.Completed {
					return fmt.Errorf("a job ended on %+v", last)
				}
				return nil
			})
		}
		require.NoError(b, group.Wait())
	}
	used := func() map[string]float64 {
		cpu := func(pids ...int) float64 { return harness.CPU(b, pids...).Seconds() * 1000 }
		kilobytes := func(bytes string) float64 {
			return query(in.postgres, pgx.RowTo[float64], `SELECT (`+bytes+`)::float8 / 1000`)[0]
		}
		return map[string]float64{
			"gateway-cpu-ms":  cpu(in.gateways[0].PID(), in.gateways[1].PID()),
			"worker-cpu-ms":   cpu(in.workers[0].PID(), in.workers[1].PID()),
			"temporal-cpu-ms": cpu(in.temporal.PID()), "postgres-cpu-ms": cpu(in.postgres.processes()...),
			"database-kB": kilobytes(`pg_database_size('deedcheck')`),
			"files-kB":    kilobytes(`pg_total_relation_size('files')`),
			"temporal-kB": kilobytes(`pg_database_size('temporal') + pg_database_size('temporal_visibility')`),
			"wal-kB":      kilobytes(`pg_current_wal_lsn() - '0/0'`),
		}
	}
	analyze(0, warmUp)
	before, started := used(), time.Now()
	analyze(warmUp, jobs)
	b.ReportMetric(jobs/time.Since(started).Seconds(), "jobs/s")
	for unit, after := range used() {
		b.ReportMetric((after-before[unit])/jobs, unit+"/job")
	}
	b.ReportMetric(0, "ns/op")
}
