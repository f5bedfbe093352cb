package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"slices"
	"time"

	"github.com/deedcheck/deedcheck/internal/job"
)

// noticedWait is how long a job waits before it is told its place.
const noticedWait = 2 * time.Second

// JoinQueue notes that a running job is about to wait in a queue.
func (s *Store) JoinQueue(ctx context.Context, id string, queue job.Queue) error {
	_, err := s.changeRunning(ctx, id, func(_ *sql.Tx, j *job.Job) error {
		j.Waiting = job.Waiting{Queue: queue, QueuedAt: s.Now()}
		return nil
	})
	return wrap(err, "queue job", id)
}

// LeaveQueue notes that a running job's turn has come, if it was waiting for one.
func (s *Store) LeaveQueue(ctx context.Context, j *job.Job) error {
	if j.Queue == "" {
		return nil
	}
	_, err := s.changeRunning(ctx, j.ID, func(_ *sql.Tx, j *job.Job) error {
		j.LeaveQueue(s.Now())
		return nil
	})
	return wrap(err, "give a turn to job", j.ID)
}

type waitingJob struct {
	job.Waiting
	id, fairKey string
	// round is how many of its caller's jobs are ahead of it.
	round int
}

// UpdateQueuePositions tells waiting jobs where they would stand if each caller had one turn in each round. Temporal
// does not say, and shares its queues in about that way.
func (s *Store) UpdateQueuePositions(ctx context.Context) error {
	ahead := map[[2]string]int{}
	waiting, err := collect(ctx, s.reader, func(row scanner) (w waitingJob, err error) {
		err = row.Scan(&w.id, &w.fairKey, &w.Queue, millis{&w.QueuedAt}, &w.Position)
		line := [2]string{string(w.Queue), w.fairKey}
		w.round, ahead[line] = ahead[line], ahead[line]+1
		return w, err
	}, `SELECT id, fair_key, queue, queued_at, place FROM jobs WHERE queue <> '' ORDER BY queued_at`)
	slices.SortStableFunc(waiting, func(a, b waitingJob) int { return cmp.Compare(a.round, b.round) })

	places := map[job.Queue]int{}
	for i := 0; i < len(waiting) && err == nil; i++ {
		w := waiting[i]
		if places[w.Queue]++; w.IsNews(places[w.Queue]) && s.Now().Sub(w.QueuedAt) >= noticedWait {
			err = s.setQueuePosition(ctx, w, places[w.Queue])
		}
	}
	return wrap(err, "tell", "places in the queues")
}

func (s *Store) setQueuePosition(ctx context.Context, w waitingJob, place int) error {
	_, err := s.changeRunning(ctx, w.id, func(_ *sql.Tx, j *job.Job) error {
		if j.Queue == w.Queue {
			j.SetQueuePosition(place, s.Now())
		}
		return nil
	})
	if errors.Is(err, ErrFinal) {
		return nil
	}
	return err
}
