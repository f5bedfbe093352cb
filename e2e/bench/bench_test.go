// Package bench_test measures the built binary beside its baselines. Run it with `make bench`, on Linux;
// docs/performance.md explains each figure.
package bench_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/deedcheck/deedcheck/e2e/harness"
	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/runs"
	"github.com/deedcheck/deedcheck/internal/testkit/needs"
)

// The two sides of a pair take turns this many times, so that a slow spell of the machine falls on both.
const rounds = 5

func BenchmarkReadAgainstPdftotext(b *testing.B) {
	pdftotext := needs.Program(b, "pdftotext")
	for name, registries := range map[string]func(*testing.B) []string{"generated": generatedRegistries,
		"corpus": corpusTenTimes, "contracts": contractsTenTimes} {
		b.Run(name, func(b *testing.B) {
			paths := registries(b)
			var ours, theirs time.Duration
			for range rounds {
				ours += cpuOf(b, harness.Command(b, append([]string{"read", "--any-document"}, paths...)...))
				for _, path := range paths {
					theirs += cpuOf(b, exec.Command(pdftotext, "-layout", path, "-"))
				}
			}
			files := time.Duration(rounds * len(paths))
			reportPair(b, "cpu-ms/file", milliseconds(ours/files), milliseconds(theirs/files))
		})
	}
}

func corpusTenTimes(b *testing.B) []string { return tenTimes(b, "corpus/registries") }

func contractsTenTimes(b *testing.B) []string { return tenTimes(b, "cases/contracts") }

func tenTimes(b *testing.B, folder string) []string {
	paths, err := filepath.Glob(filepath.Join(needs.Shared(b, folder), "*.pdf"))
	require.NoError(b, err)
	return slices.Repeat(paths, 10)
}

func cpuOf(b *testing.B, command *exec.Cmd) time.Duration {
	require.NoError(b, command.Run())
	return command.ProcessState.UserTime() + command.ProcessState.SystemTime()
}

func BenchmarkThroughputAt32(b *testing.B) {
	const perRound = 200
	s := startService(b)
	var ours, bare time.Duration
	for range rounds {
		ours += atOnce(b, 32, perRound, s.analyze)
		bare += atOnce(b, 32, perRound, s.runBareWorkflow)
	}
	reportPair(b, "jobs/s", rounds*perRound/ours.Seconds(), rounds*perRound/bare.Seconds())
}

func BenchmarkLatencyOneAtATime(b *testing.B) {
	s := startService(b)
	var ours, bare []time.Duration
	for range rounds {
		for range 40 {
			ours = append(ours, atOnce(b, 1, 1, s.analyze))
		}
		for range 40 {
			bare = append(bare, atOnce(b, 1, 1, s.runBareWorkflow))
		}
	}
	reportPair(b, "p50-ms", percentile(ours, 50), percentile(bare, 50))
}

func BenchmarkStateChangeWith1000Streams(b *testing.B) {
	const streams = 1000
	s := startService(b)
	delays := make(chan time.Duration, 1)
	waiting := make(chan string, streams)
	open := func() error {
		return s.follow("true", func(event job.Event) {
			if event.OptionsVersion > 0 {
				delays <- time.Since(event.Timestamp)
			} else if event.Phase == job.AwaitingApproval {
				waiting <- event.JobID
			}
		})
	}

	var ids []string
	var idleQueries, changes []time.Duration
	for range streams {
		go open() //nolint:errcheck // The stream ends with the benchmark, and a failure shows as a missing event.
		ids = append(ids, harness.Await(b, waiting, "a waiting job"))
		if len(ids) > 1 {
			continue
		}
		for range 300 {
			idleQueries = append(idleQueries, atOnce(b, 1, 1, func() error {
				_, err := s.temporal.QueryWorkflow(b.Context(), runs.JobID(ids[0]), "",
					runs.ProgressQuery)
				return err
			}))
		}
	}
	for _, id := range ids {
		require.NoError(b, s.changeOptions(id))
		changes = append(changes, harness.Await(b, delays, "the event"))
	}
	reportPair(b, "ms", percentile(changes, 99), percentile(idleQueries, 50))
	b.ReportMetric(s.megabytes("VmHWM"), "peak-MB")
}

func BenchmarkMemoryOver5000Jobs(b *testing.B) {
	s := serve(b)
	// Idle means settled, and there is no event for that.
	time.Sleep(10 * time.Second)
	b.ReportMetric(s.megabytes("VmRSS"), "idle-MB")
	for thousands := 1; thousands <= 5; thousands++ {
		atOnce(b, 32, 1000, s.analyze)
		b.ReportMetric(s.megabytes("VmRSS"), fmt.Sprintf("MB-after-%d000", thousands))
	}
	b.ReportMetric(s.megabytes("VmHWM"), "peak-MB")
	b.ReportMetric(0, "ns/op")
}

// atOnce does work count times, on that many goroutines, and returns how long it all took.
func atOnce(b *testing.B, goroutines, count int, work func() error) time.Duration {
	var taken atomic.Int64
	var workers sync.WaitGroup
	started := time.Now()
	for range goroutines {
		workers.Go(func() {
			for taken.Add(1) <= int64(count) && !b.Failed() {
				assert.NoError(b, work())
			}
		})
	}
	workers.Wait()
	require.False(b, b.Failed())
	return time.Since(started)
}

func reportPair(b *testing.B, unit string, ours, baseline float64) {
	b.ReportMetric(ours, unit)
	b.ReportMetric(baseline, "baseline-"+unit)
	b.ReportMetric(ours/baseline, "ratio")
	b.ReportMetric(0, "ns/op")
}

func percentile(samples []time.Duration, p int) float64 {
	slices.Sort(samples)
	return milliseconds(samples[len(samples)*p/100])
}

func milliseconds(d time.Duration) float64 {
	return d.Seconds() * 1000
}
