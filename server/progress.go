package server

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/deedcheck/deedcheck/internal/job"
	"github.com/deedcheck/deedcheck/internal/metrics"
	"github.com/deedcheck/deedcheck/internal/runs"
	"github.com/deedcheck/deedcheck/internal/store"
)

const readTimeout = 5 * time.Second

// progressHub runs one loop for each job that somebody is watching, however many watch it.
type progressHub struct {
	store     *store.Store
	workflows runs.Client
	metrics   *metrics.Metrics

	mu    sync.Mutex
	feeds map[string]*feed
}

// feed is one job's events. Subscribers copy from it at their own pace, so a slow one holds up nobody.
type feed struct {
	jobID       string
	subscribers int // guarded by the hub's lock
	stop        context.CancelFunc
	// woken is for a change that was announced, and stale for one that polling found.
	woken, stale chan struct{}

	mu     sync.Mutex
	events []job.Event
	// grew is closed, and replaced, when events gets longer.
	grew chan struct{}
	// heard is the latest change announced.
	heard store.Change
	// gone is closed if the job's row no longer exists.
	gone chan struct{}
}

func (h *progressHub) subscribe(jobID string) (f *feed, leave func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if f = h.feeds[jobID]; f == nil {
		ctx, stop := context.WithCancel(context.Background())
		f = &feed{
			jobID: jobID, stop: stop, woken: make(chan struct{}, 1), grew: make(chan struct{}),
			stale: make(chan struct{}, 1), gone: make(chan struct{}),
		}
		// The feed can be woken before its first read, so no change falls between the two.
		h.feeds[jobID] = f
		go h.follow(ctx, f)
	}
	f.subscribers++
	return f, func() {
		h.mu.Lock()
		defer h.mu.Unlock()
		if f.subscribers--; f.subscribers == 0 {
			f.stop()
			delete(h.feeds, jobID)
		}
	}
}

func (h *progressHub) wake(change store.Change) {
	h.mu.Lock()
	f := h.feeds[change.JobID]
	h.mu.Unlock()
	if f == nil {
		return
	}
	f.mu.Lock()
	if change.Events > f.heard.Events {
		f.heard = change
	}
	f.mu.Unlock()
	nudge(f.woken)
}

func nudge(channel chan struct{}) {
	select {
	case channel <- struct{}{}:
	default:
	}
}

// poll makes up for lost word of a change. It reads only how many events each watched job has, for all at once.
func (h *progressHub) poll(ctx context.Context, every time.Duration) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(every):
		}
		h.mu.Lock()
		feeds := maps.Clone(h.feeds)
		h.mu.Unlock()
		limited, cancel := context.WithTimeout(ctx, readTimeout)
		counts, err := h.store.EventCounts(limited, slices.Collect(maps.Keys(feeds)))
		cancel()
		for id, f := range feeds {
			count, exists := counts[id]
			if events, _ := f.current(); err == nil && (!exists || len(events) < max(count, 1)) {
				nudge(f.stale)
			}
		}
	}
}

// follow keeps a feed up to date until its job ends. During an outage it just keeps trying.
func (h *progressHub) follow(ctx context.Context, f *feed) {
	for err := h.readRow(ctx, f); !f.ended(); {
		if errors.Is(err, store.ErrNotFound) {
			close(f.gone)
			return
		}
		select {
		case <-ctx.Done():
			return
		case <-f.woken:
			err = h.catchUp(ctx, f)
		case <-f.stale:
			err = h.readRow(ctx, f)
		}
	}
}

// catchUp relays the workflow's progress query. The row has the same events, and stands in when the run is
// closed or no worker answers. A final event always comes from it: only there may its message quote the document.
// So does an update's, which an ordinary activity saves: the workflow hears of that only later.
func (h *progressHub) catchUp(ctx context.Context, f *feed) error {
	f.mu.Lock()
	heard, have := f.heard, len(f.events)
	f.mu.Unlock()
	if heard.Events <= have {
		return nil
	}
	if !heard.Final && !heard.ByUpdate {
		events, err := h.workflows.Progress(ctx, f.jobID)
		if err == nil && len(events) >= heard.Events && !ends(events) {
			h.metrics.ProgressReads.WithLabelValues("query").Inc()
			f.publish(events)
			return nil
		}
	}
	return h.readRow(ctx, f)
}

func (h *progressHub) readRow(ctx context.Context, f *feed) error {
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	j, err := h.store.Job(ctx, f.jobID)
	if err == nil {
		h.metrics.ProgressReads.WithLabelValues("database").Inc()
		f.publish(j.Events)
	}
	return err
}

func (f *feed) publish(events []job.Event) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(events) > len(f.events) {
		f.events = events
		close(f.grew)
		f.grew = make(chan struct{})
	}
}

// current returns the events so far, and a channel that is closed when there are more.
func (f *feed) current() ([]job.Event, <-chan struct{}) {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.events, f.grew
}

func (f *feed) ended() bool {
	events, _ := f.current()
	return ends(events)
}

func ends(events []job.Event) bool {
	return len(events) > 0 && events[len(events)-1].Phase.Final()
}
