package store

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/deedcheck/deedcheck/internal/job"
)

// RunningJob is as much of a job that has not ended as upkeep needs.
type RunningJob struct {
	ID        string
	Phase     job.Phase
	Revision  int
	CreatedAt time.Time
}

// RunningJobs returns those that were made before a time.
func (s *Store) RunningJobs(ctx context.Context, before time.Time) ([]RunningJob, error) {
	jobs, err := collect(ctx, s.reader, func(row scanner) (j RunningJob, err error) {
		err = row.Scan(&j.ID, &j.Phase, &j.Revision, millis{&j.CreatedAt})
		return j, err
	}, `SELECT id, phase, revision, created_at FROM jobs WHERE `+isRunning+` AND created_at <= $1 ORDER BY id`,
		before.UnixMilli())
	return jobs, wrap(err, "list", "running jobs")
}

// Backlog is the jobs that have not ended.
type Backlog struct {
	AwaitingApproval int
	// ByQueue counts the others, under the empty queue if they wait in none. Oldest is how long one of them has been
	// at work, since its upload or its approval.
	ByQueue map[job.Queue]int
	Oldest  time.Duration
}

// Backlog counts them.
func (s *Store) Backlog(ctx context.Context) (Backlog, error) {
	b := Backlog{ByQueue: map[job.Queue]int{}}
	_, err := collect(ctx, s.reader, func(row scanner) (phase job.Phase, err error) {
		var queue job.Queue
		var count int
		var since time.Time
		if err = row.Scan(&phase, &queue, &count, millis{&since}); phase == job.AwaitingApproval {
			b.AwaitingApproval += count
		} else {
			b.ByQueue[queue], b.Oldest = b.ByQueue[queue]+count, max(b.Oldest, s.Now().Sub(since))
		}
		return phase, err
	}, `SELECT phase, queue, count(*), min(coalesce(approved_at, created_at)) FROM jobs WHERE `+isRunning+`
		GROUP BY phase, queue`)
	return b, wrap(err, "count", "running jobs")
}

// EventCounts returns how many events each of some jobs has, leaving out those that do not exist. The count is 0
// for a job that has not changed since schema 6.
func (s *Store) EventCounts(ctx context.Context, ids []string) (map[string]int, error) {
	counts := map[string]int{}
	for some := range slices.Chunk(ids, 500) {
		args := make([]any, len(some))
		for i, id := range some {
			args[i] = id
		}
		_, err := collect(ctx, s.reader, func(row scanner) (id string, err error) {
			var count int
			err = row.Scan(&id, &count)
			counts[id] = count
			return id, err
		}, `SELECT id, event_count FROM jobs WHERE id IN (`+placeholders(strings.Join(some, ","), 1)+`)`, args...)
		if err != nil {
			return nil, wrap(err, "count", "events")
		}
	}
	return counts, nil
}
